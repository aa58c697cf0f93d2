"""Finding the names of realms and regions in an order, whatever words and digits they are made of."""

import re
from collections.abc import Iterable
from functools import lru_cache

from strategikon.core.names import fold

_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")


def lowered(text: str) -> str:
    """Folded as names are, but with its punctuation."""
    return _WORD.sub(lambda word: fold(word[0]), text.replace("_", " "))


def any_of(names: Iterable[str]) -> str:
    """A pattern for whole names in a lowered text. The longest wins, so Kent doesn't hide Kent rebels."""
    return _any_of(tuple(names))


@lru_cache(maxsize=256)
def _any_of(names: tuple[str, ...]) -> str:
    spelt = (r"[^\w,:]+".join(name.split()) for name in sorted(map(fold, names), key=len, reverse=True))
    return rf"\b(?:{'|'.join(spelt) or '(?!)'})\b"


def mentioned(text: str, names: Iterable[str]) -> set[str]:
    """The names, folded, that a text spells out in full."""
    return set(re.findall(any_of(names), fold(text)))


def take_name(text: str, names: Iterable[str]) -> tuple[str, str]:
    """Any name that follows "to", "with" or the like, or else begins the text; and the other words."""
    by_words = {fold(name): name for name in names}
    name, plain = any_of(by_words), lowered(text).strip()
    after = re.search(rf"\b(?:to|with|from|in) (?:the )??({name})", plain)
    found = after or re.match(rf"(?:the )??({name})(?=\W+\w)", plain)
    return (
        (by_words[fold(found[1])], f"{plain[: found.start()]} {plain[found.end() :]}")
        if found
        else ("", text)
    )
