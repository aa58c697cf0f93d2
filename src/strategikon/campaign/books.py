"""Modules keep their numbers in books: gold by realm, say, or blight by region."""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from itertools import repeat
from typing import Any, Literal, TypeVar, cast

from strategikon.core.events import News
from strategikon.core.frozen import dataclass

F = TypeVar("F", bound=Callable[..., Any])
Page = Mapping[str, int]  # one book's figures, by holder; none of them is 0


@dataclass(frozen=True, slots=True)
class Book:
    """Declares a book or a page of notes. Unless it is public, a realm sees only its own line."""

    name: str
    kept_for: Literal["realm", "region", "army"]
    public: bool = False
    of_words: bool = False  # notes, as against numbers
    accounted: bool = True  # whether its numbers are in the yearly account
    in_plain_sight: bool = False  # a public book that even the fog of war does not hide


@dataclass(frozen=True, slots=True)
class Posting:
    book: str
    holder: str
    amount: int
    cause: str = ""  # for the yearly account, where the event's own words would not do


@dataclass(frozen=True, slots=True)
class Booked(News):
    """An event that changes books. Nothing else can, so the log always accounts for every figure."""

    postings: tuple[Posting, ...]


def holdings(postings: Iterable[Posting]) -> str:
    """Such as "French 4, Poles 2"."""
    return ", ".join(f"{posting.holder} {posting.amount}" for posting in postings)


def causes(postings: Iterable[Posting]) -> str:
    """Such as "+1 battle, +2 plague"."""
    return ", ".join(f"{posting.amount:+} {posting.cause}" for posting in postings)


def pages_of(books: Mapping[str, Page], names: Iterable[str]) -> list[Page]:
    return list(map(books.get, names, repeat({})))


def last_kept(work: F) -> F:
    """For a function of pages that seldom change. It is called again only when its arguments differ.

    Unlike `lru_cache`, this takes arguments that have no hash. Nobody may change what it returns.
    """
    last: tuple[object, Any] = None, None

    @wraps(work)
    def answer(*arguments: Any) -> Any:
        nonlocal last
        known = last  # another thread may replace it
        if known[0] != arguments:
            known = last = arguments, work(*arguments)
        return known[1]

    return cast(F, answer)
