"""The words of orders that are the same on every board."""

import re
from collections.abc import Container

from strategikon.core.names import fold

_KEYWORDS_WRITTEN = {
    "go": "m, mv, move, moves, moving, go, goes, attack, attacks, attacking, march, marches, sail, sails, "
    "advance, advances, send",
    "hold": "h, hold, holds, holding, stand, stands, stay, stays, remain, remains, wait, waits, xxx, "
    "unordered, in place, hold in place, holds in place, hold position, holds position, stays put",
    "support": "s, sm, sh, sup, spt, supp, sups, support, supports, supporting, suport, suports",
    "convoy": "c, cv, con, conv, convoy, convoys, convoying, transport, transports, carries, ferries",
    "via": "via, by, through, c, convoy, convoys, convoyed, via c, via convoy, by convoy, by sea, "
    "convoyed by",
    "overland": "overland, via land, by land",
    "from": "from, by, with",
    "retreat": "r, rt, ret, retreat, retreats, retreating, withdraw, withdraws",
    "disband": "d, dis, disband, disbands, disbanded, rem, remove, removes, removed, destroy, otb, off board",
    "build": "b, build, builds, built, build one, build 1, raise, raises",
    "waive": "waive, waives, waived, waive build, waive a build, waive one, waive 1, waive one build, "
    "build waived, no build, no builds, postpone build",
    "board": "e, board, boards, boarding, embark, embarks, get on, gets on, take, takes, carry, carries, "
    "pick up, picks up, load, loads, accept, accepts, form a f, forms a f",
    "off": "off, get off, gets off, getting off, disembark, disembarks, debark, debarks, land, lands, "
    "landing, unload, unloads, go ashore, goes ashore",
    "scuttle": "scuttle, scuttles, scuttled",
    "convert": "convert, converts, converted, convert double, converts double",
}
_SIGNS_WRITTEN = {
    "A": "a, army, sa, single a, single army",
    "F": "f, fleet, sf, single f, single fleet, a f, af, army fleet",
    "DA": "da, 2a, double a, double army",
    "DF": "df, 2f, double f, double fleet",
    "TF": "tf, 3f, triple f, triple fleet",
    "SdA": "sda, sd a, sd army",
    "SdF": "sdf, sd f, sd fleet",
}
COMPASS = {"north": "NC", "south": "SC", "east": "EC", "west": "WC"}
_LINKS = ("to", "into", "onto", "towards", "in", "at", "on", "of", "aboard", "and")
FILLERS = frozenset((*_LINKS, "the", "an", "my", "unit", "is", "will", "please"))
_POSSESSIVE = re.compile(r"(?<=\w)['’]s\b", re.IGNORECASE)
_ONE_LETTER_COAST = re.compile(r"(?<=\w\w)\s*(?:/\s*([nsew])\b(?!\W?c\b)|\(([nsew])\))", re.IGNORECASE)
_GLUED_SIGN = re.compile(r"\b([AF])(?=[A-Z][a-z]{2}\b)")  # as in APar


def words_of(text: str, fillers: Container[str] = FILLERS) -> list[str]:
    """Dashes, arrows and brackets carry no meaning: a move is one place after another."""
    text = _ONE_LETTER_COAST.sub(lambda coast: f" {coast[1] or coast[2]}c ", _POSSESSIVE.sub("", text))
    return [word for word in fold(_GLUED_SIGN.sub(r"\1 ", text)).split() if word not in fillers]


def _spellings(phrases: str) -> list[str]:
    return [" ".join(words_of(phrase)) for phrase in phrases.split(",")]


def _phrases(table: dict[str, str]) -> dict[str, str]:
    return {phrase: key for key, phrases in table.items() for phrase in _spellings(phrases)}


def _meanings(table: dict[str, str]) -> dict[str, list[str]]:
    """A phrase may have several: "by" begins a convoy's route, or names who attacks."""
    meanings: dict[str, list[str]] = {}
    for key, phrases in table.items():
        for phrase in _spellings(phrases):
            meanings.setdefault(phrase, []).append(key)
    return meanings


KEYWORDS = _meanings(_KEYWORDS_WRITTEN)
SIGN_WORDS = _phrases(_SIGNS_WRITTEN)
COAST_WORDS = _phrases(
    {
        code: f"{code}, {code[0]} c, {code[0]} coast, {side} coast, {side}ern coast"
        for side, code in COMPASS.items()
    }
)
