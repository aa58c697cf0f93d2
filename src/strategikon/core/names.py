"""Names as people type them: in any letter case, without accents, cut short or misspelt."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from strategikon.core.errors import Ambiguous, Mistake, Unreadable
from strategikon.core.words import listed, quoted

_WORD = re.compile(r"[^\W_]+")
_MOST_LISTED = 12
LONGEST_NAME = 40
_RESERVED = ("umpire", "all", "neutral", "nobody", "spectator")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The words of a text, lower case, with no accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join(_WORD.findall("".join(c for c in letters if not unicodedata.combining(c))))


def matches(text: str, names: Iterable[str]) -> list[str]:
    """The names that a text may stand for. A whole name is best, then its start, then some of its words."""
    typed = fold(text)
    if not typed:
        return []
    folded = {name: fold(name) for name in names}
    return (
        [name for name, plain in folded.items() if plain == typed]
        or [name for name, plain in folded.items() if _begins(plain, typed)]
        or [name for name, plain in folded.items() if _abbreviates(typed, plain)]
    )


def _begins(name: str, typed: str) -> bool:
    """A number is never cut short: A1 is not the start of A11."""
    cuts_a_number = typed[-1].isdigit() and name[len(typed) : len(typed) + 1].isdigit()
    return name.startswith(typed) and not cuts_a_number


def _abbreviates(typed: str, name: str) -> bool:
    words = iter(name.split())
    return all(any(_begins(word, part) for word in words) for part in typed.split())


def find(text: str, names: Iterable[str], what: str) -> str:
    """The one name that a text stands for. `what` is the kind of name, such as "region"."""
    known = list(names)
    if text in known:
        return text
    found = matches(text, known)
    if len(found) == 1:
        return found[0]
    if found:
        raise Ambiguous(f"{quoted(text)} could be {listed(found, 'or')}. Say which.")
    problem = f"There is no {what} called {quoted(text)}." if text.strip() else f"Say which {what}."
    raise Unreadable(f"{problem} {suggestion(text, known)}".strip())


def usable_name(typed: str, taken: Iterable[str]) -> str:
    """A new name for a realm, region or army, which can be typed in an order and is like no other."""
    name = " ".join(typed.split())
    if not fold(name) or len(name) > LONGEST_NAME or not name.isprintable() or re.search(r"[,;/|:{}]", name):
        raise Mistake(f"{quoted(name)}: use 1 to {LONGEST_NAME} letters, and none of , ; / | : {{ }}")
    if fold(name) in _RESERVED or fold(name) in map(fold, taken):
        raise Mistake(f"{quoted(name)}: that name is taken. Choose another.")
    return name


def closest(text: str, names: Iterable[str], cutoff: float, longest: int | None = None) -> str | None:
    """The name that a text may be a slip for. Only the first `longest` letters of each are compared."""
    folded = {fold(name)[:longest]: name for name in names}
    close = get_close_matches(fold(text)[:longest], folded, n=1, cutoff=cutoff)
    return folded[close[0]] if close else None


def suggestion(text: str, names: Iterable[str]) -> str:
    """A "did you mean" for a near miss, else the names themselves if they are few."""
    folded = {fold(name): name for name in names}
    if (meant := closest(text, folded.values(), 0.65)) is not None:
        return f"Did you mean {quoted(meant)}?"
    if 0 < len(folded) <= _MOST_LISTED:
        return f"Choose from: {', '.join(folded.values())}."
    return ""
