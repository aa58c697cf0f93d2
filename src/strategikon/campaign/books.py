"""Modules keep their numbers in books: gold by realm, say, or blight by region."""

from dataclasses import dataclass
from typing import Literal

from strategikon.core.events import News


@dataclass(frozen=True, slots=True)
class Book:
    """Declares a book or a page of notes. Unless it is public, a realm sees only its own line."""

    name: str
    kept_for: Literal["realm", "region"]
    public: bool = False
    of_words: bool = False  # notes, as against numbers


@dataclass(frozen=True, slots=True)
class Posting:
    book: str
    holder: str
    amount: int


@dataclass(frozen=True, slots=True)
class Booked(News):
    """An event that changes books. Nothing else can, so the log always accounts for every figure."""

    postings: tuple[Posting, ...]
