"""Modules keep their numbers in books: gold by realm, say, or blight by region."""

from collections.abc import Iterable, Mapping
from itertools import repeat
from typing import Literal

from strategikon.core.events import News
from strategikon.core.frozen import dataclass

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
