"""The troop types, and the ways that players write them."""

from collections import Counter
from collections.abc import Iterable

from strategikon.core.errors import Unreadable
from strategikon.core.names import fold, suggestion
from strategikon.core.words import quoted

NAMES = {
    "El": "elephants",
    "Kn": "knights",
    "Cv": "cavalry",
    "Cm": "camelry",
    "LH": "light horse",
    "SCh": "scythed chariots",
    "Bd": "blades",
    "Sp": "spears",
    "Pk": "pikes",
    "Ax": "auxilia",
    "Wb": "warband",
    "Bw": "bows",
    "Ps": "psiloi",
    "Hd": "hordes",
    "WWg": "war wagons",
    "Art": "artillery",
}
MOUNTED = frozenset({"El", "Kn", "Cv", "Cm", "LH", "SCh"})

_ALSO = {"cb": "Bw", "lb": "Bw", "lch": "Cv", "hch": "Kn", "lit": "WWg", "aux": "Ax"}
SPELLINGS = {
    **{name.removesuffix("s"): troop for troop, name in NAMES.items()},
    **{name: troop for troop, name in NAMES.items()},
    **{troop.lower(): troop for troop in NAMES},
    **_ALSO,
}
_RANK = {troop: rank for rank, troop in enumerate(NAMES)}


def troop_named(text: str) -> str:
    if troop := SPELLINGS.get(fold(text)):
        return troop
    hint = suggestion(text, [*NAMES, *NAMES.values()]) or f"The types are {', '.join(NAMES)}."
    raise Unreadable(f"{quoted(text)} is not a troop type. {hint}")


def in_order(elements: Iterable[str]) -> tuple[str, ...]:
    """Mounted first, as lists are written."""
    return tuple(sorted(elements, key=_RANK.__getitem__))


def written(elements: Iterable[str], general: str | None = None) -> str:
    """Such as "KnG, 2 Kn, 1 Ps". The general's element is not among `elements`."""
    counts = [f"{count} {troop}" for troop, count in Counter(in_order(elements)).items()]
    return ", ".join([f"{general}G", *counts] if general else counts) or "nothing"
