"""What each run of words in an order might mean on one board."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from strategikon.core.names import matches
from strategikon.diplomacy.text.keywords import COAST_WORDS, COMPASS, FILLERS, KEYWORDS, SIGN_WORDS, words_of
from strategikon.diplomacy.variant import Variant

EXACT, SHORTENED, MISSPELT = range(3)  # how loosely a name is taken

_LONGEST_NAME = 5  # words
_SHORTEST_START = 3  # letters
_SHORTEST_MISSPELT = 4  # any shorter word is one letter from too many others


class Token(NamedTuple):
    kind: str  # a keyword, or sign, place, sea or power
    value: str
    end: int  # the word after it


class Vocabulary:
    def __init__(self, variant: Variant) -> None:
        self.board = board = variant.board
        self._fillers = FILLERS - {code.lower() for code in board.provinces}  # THE may be Thessaly
        names = {**board.aliases, **{p.name: code for code, p in board.provinces.items()}}
        self.names = {" ".join(self.words(name)): code for name, code in names.items()}
        self.places = {place.lower().replace("/", ""): [place] for place in board.province}
        for name, code in self.names.items():  # an alias may be another's code, as Tyr is
            self.places.setdefault(name, []).append(code)
        self._initials: dict[str, list[str]] = {}
        for name, code in self.names.items():
            for short in _initials(name.split()):
                self._initials.setdefault(short, []).append(code)
        powers = {**variant.power_aliases, **{power: power for power in variant.powers}}
        self.powers = {" ".join(self.words(name)): power for name, power in powers.items()}

    def words(self, text: str) -> list[str]:
        return words_of(text, self._fillers)

    def power(self, phrase: str) -> str | None:
        """The power that a name, its start or its adjective stands for."""
        if phrase in self.powers:
            return self.powers[phrase]
        found = {power for name, power in self.powers.items() if _akin(phrase, name)}
        return found.pop() if len(found) == 1 else None

    def tokens(self, words: Sequence[str], looseness: int) -> list[list[Token]]:
        """All that might begin at each word."""
        return [list(self._starting(words, start, looseness)) for start in range(len(words) + 1)]

    def _starting(self, words: Sequence[str], start: int, looseness: int) -> Iterator[Token]:
        for phrase, end in _runs(words, start):
            yield from (Token(kind, "", end) for kind in KEYWORDS.get(phrase, ()))
            if phrase in SIGN_WORDS:
                yield Token("sign", SIGN_WORDS[phrase], end)
            before_sign = end < len(words) and words[end] in SIGN_WORDS
            if (before_sign or phrase not in self.places) and self.power(phrase):
                yield Token("power", "", end)
            for place in self._places(phrase, looseness):
                yield Token("place", place, end)
                yield from self._with_coast(place, words, end, looseness)
                if place in self.board.seas:
                    after = end + (words[end : end + 1] == ["sea"])  # as in "Nwg Sea"
                    yield from (Token(kind, place, after) for kind in ("place", "sea"))
            if side := COAST_WORDS.get(phrase) or COMPASS.get(phrase):  # as in "the north coast of Spain"
                for name, after in _runs(words, end):
                    coasts = (f"{place}/{side}" for place in self._places(name, looseness))
                    yield from (
                        Token("place", coast, after) for coast in coasts if coast in self.board.province
                    )

    def _with_coast(self, place: str, words: Sequence[str], start: int, looseness: int) -> Iterator[Token]:
        """A coast that the province lacks is a loose reading, and a bare compass point none."""
        for phrase, end in _runs(words, start):
            coast = f"{place}/{COAST_WORDS.get(phrase) or COMPASS.get(phrase)}"
            if coast in self.board.province or (phrase in COAST_WORDS and looseness > EXACT):
                yield Token("place", coast, end)

    def _with_word(self, start: str) -> list[str]:
        return [name for name in self.names if f" {start}" in f" {name}"]

    def _places(self, phrase: str, looseness: int) -> list[str]:
        if phrase in self.places:
            return self.places[phrase]
        found = []
        if looseness >= SHORTENED and len(phrase) >= _SHORTEST_START:
            found += [self.names[name] for name in matches(phrase, self._with_word(phrase.split()[0]))]
        if looseness >= SHORTENED and phrase not in KEYWORDS and phrase not in SIGN_WORDS:
            found += self._initials.get(phrase, ())
            if looseness >= MISSPELT and not found and len(phrase) >= _SHORTEST_MISSPELT:
                alike = [name for name in self.names if name.count(" ") == phrase.count(" ")]
                found += [self.names[name] for name in get_close_matches(phrase, alike, cutoff=0.8)]
        return list(dict.fromkeys(found))


def _initials(words: list[str]) -> tuple[str, ...]:
    """Such as "ec", "ech" and "enc" for "english channel"."""
    if len(words) < 2:
        return ()
    first, last = words[0], words[-1]
    return "".join(word[0] for word in words), first[0] + last[:2], first[:2] + last[0]


def _akin(phrase: str, name: str) -> bool:
    """Such as "turk" or "turkish" to "turkey"."""
    if phrase[:_SHORTEST_START] != name[:_SHORTEST_START] or phrase.count(" ") > name.count(" "):
        return False
    shared = max(size for size in range(len(name) + 1) if phrase[:size] == name[:size])
    return _SHORTEST_START <= shared == len(phrase) or (
        shared >= max(4, len(name) - 3) and len(phrase) - shared <= 3
    )


def _runs(words: Sequence[str], start: int) -> Iterator[tuple[str, int]]:
    for end in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
        yield " ".join(words[start:end]), end


vocabulary = lru_cache(maxsize=16)(Vocabulary)
