"""The words of orders, and what each run of them might mean."""

import re
from collections.abc import Container, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from strategikon.core.names import fold, matches
from strategikon.diplomacy.variant import Variant

EXACT, SHORTENED, MISSPELT = range(3)  # how loosely a name is taken

_KEYWORDS = {
    "go": "m, move, moves, moving, go, goes, attack, attacks, march, marches, sail, sails",
    "hold": "h, hold, holds, holding, stand, stands, stay, stays, remain, remains, xxx, unordered",
    "support": "s, sup, supp, sups, support, supports, supporting",
    "convoy": "c, con, conv, convoy, convoys, convoying, transport, transports",
    "via": "via, via convoy, by convoy, via c, convoyed, by sea",
    "retreat": "r, ret, retreat, retreats, retreating",
    "disband": "d, disband, disbands, disbanded, remove, removes, removed, destroy, otb, off board",
    "build": "b, build, builds, built",
    "waive": "waive, waives, waived, waive build, waive a build, waive one, build waived, no build",
    "board": "e, board, boards, boarding, embark, embarks, get on, gets on, take, takes, carry, carries, "
    "pick up, picks up, load, loads",
    "off": "get off, gets off, getting off, disembark, disembarks, land, lands, go ashore, goes ashore",
    "scuttle": "scuttle, scuttles, scuttled",
    "convert": "convert, converts, converted, convert double, converts double",
}
_SIGNS = {
    "A": "a, army, sa, single a, single army",
    "F": "f, fleet, sf, single f, single fleet, a f, af, army fleet",
    "DA": "da, 2a, double a, double army",
    "DF": "df, 2f, double f, double fleet",
    "TF": "tf, 3f, triple f, triple fleet",
    "SdA": "sda, sd a, sd army",
    "SdF": "sdf, sd f, sd fleet",
}
_COMPASS = {"north": "NC", "south": "SC", "east": "EC", "west": "WC"}
_FILLERS = frozenset(("to", "into", "onto", "in", "at", "on", "the", "an", "of", "from", "aboard", "and"))
_ONE_LETTER_COAST = re.compile(r"(?<=\w\w)\s*(?:/\s*([nsew])\b(?!\W?c\b)|\(([nsew])\))", re.IGNORECASE)
_GLUED_SIGN = re.compile(r"\b([AF])(?=[A-Z][a-z]{2}\b)")  # as in APar
_LONGEST_NAME = 5  # words
_SHORTEST_START = 3  # letters


class Token(NamedTuple):
    kind: str  # a keyword, or sign, place, sea or power
    value: str
    end: int  # the word after it


def _words(text: str, fillers: Container[str] = _FILLERS) -> list[str]:
    """Dashes, arrows and brackets carry no meaning: a move is one place after another."""
    text = _ONE_LETTER_COAST.sub(lambda coast: f" {coast[1] or coast[2]}c ", text)
    return [word for word in fold(_GLUED_SIGN.sub(r"\1 ", text)).split() if word not in fillers]


def _phrases(table: dict[str, str]) -> dict[str, str]:
    return {" ".join(_words(phrase)): key for key, phrases in table.items() for phrase in phrases.split(",")}


_KEYWORD, _SIGN = _phrases(_KEYWORDS), _phrases(_SIGNS)
_COAST = _phrases(
    {code: f"{code}, {code[0]} c, {code[0]} coast, {side} coast" for side, code in _COMPASS.items()}
)


class Vocabulary:
    def __init__(self, variant: Variant) -> None:
        self.board = board = variant.board
        self._fillers = _FILLERS - {code.lower() for code in board.provinces}  # THE may be Thessaly
        names = {**board.aliases, **{p.name: code for code, p in board.provinces.items()}}
        self.names = {" ".join(self.words(name)): code for name, code in names.items()}
        self.places = {place.lower().replace("/", ""): [place] for place in board.province}
        for name, code in self.names.items():  # an alias may be another's code, as Tyr is
            self.places.setdefault(name, []).append(code)
        powers = {**variant.power_aliases, **{power: power for power in variant.powers}}
        self.powers = {" ".join(self.words(name)): power for name, power in powers.items()}

    def words(self, text: str) -> list[str]:
        return _words(text, self._fillers)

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
            if phrase in _KEYWORD:
                yield Token(_KEYWORD[phrase], "", end)
            if phrase in _SIGN:
                yield Token("sign", _SIGN[phrase], end)
            before_sign = end < len(words) and words[end] in _SIGN
            if (before_sign or phrase not in self.places) and self.power(phrase):
                yield Token("power", "", end)
            for place in self._places(phrase, looseness):
                yield Token("place", place, end)
                yield from self._with_coast(place, words, end, looseness)
                if place in self.board.seas:
                    yield Token("sea", place, end)
            if phrase in _COAST:  # as in "the north coast of Spain"
                for name, after in _runs(words, end):
                    coasts = (f"{place}/{_COAST[phrase]}" for place in self._places(name, looseness))
                    yield from (
                        Token("place", coast, after) for coast in coasts if coast in self.board.province
                    )

    def _with_coast(self, place: str, words: Sequence[str], start: int, looseness: int) -> Iterator[Token]:
        """A coast that the province lacks is a loose reading, and a bare compass point none."""
        for phrase, end in _runs(words, start):
            coast = f"{place}/{_COAST.get(phrase) or _COMPASS.get(phrase)}"
            if coast in self.board.province or (phrase in _COAST and looseness > EXACT):
                yield Token("place", coast, end)

    def _with_word(self, start: str) -> list[str]:
        return [name for name in self.names if f" {start}" in f" {name}"]

    def _places(self, phrase: str, looseness: int) -> list[str]:
        if phrase in self.places:
            return self.places[phrase]
        found = []
        if looseness >= SHORTENED and len(phrase) >= _SHORTEST_START:
            found += [self.names[name] for name in matches(phrase, self._with_word(phrase.split()[0]))]
        if looseness >= MISSPELT and not found and phrase not in _KEYWORD and phrase not in _SIGN:
            alike = [name for name in self.names if name.count(" ") == phrase.count(" ")]
            found += [self.names[name] for name in get_close_matches(phrase, alike, cutoff=0.8)]
        return list(dict.fromkeys(found))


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
