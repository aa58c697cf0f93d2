"""K2 and K3 as data: an edition's factors, outcomes and modifiers."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Final, Literal, cast

from strategikon.battle.troops import MOUNTED, NAMES, troop_named
from strategikon.core.errors import Unreadable
from strategikon.core.names import fold
from strategikon.core.words import listed, quoted

Fate = Literal["destroyed", "flees", "recoils", "stands"]
FATES: Final[tuple[Fate, ...]] = ("destroyed", "flees", "recoils", "stands")

CAMP_FOLLOWERS: Final = "camp followers"
ALL_TROOPS = frozenset({*NAMES, CAMP_FOLLOWERS})
_CLASSES = {"mounted": MOUNTED, "foot": ALL_TROOPS - MOUNTED, CAMP_FOLLOWERS: frozenset({CAMP_FOLLOWERS})}

_CONDITIONS = ("in good going", "in bad going", "in close combat", "when shot", "when charging")
_CONDITION = re.compile("|".join(_CONDITIONS))
_VERDICT = re.compile(rf"({'|'.join(FATES)})(?: (?:by|from) (.+?))?((?: (?:{_CONDITION.pattern}))*)\.?")


@dataclass(frozen=True, slots=True)
class Verdict:
    """An exception to "beaten recoils, doubled is destroyed"."""

    fate: Fate
    enemies: frozenset[str]
    conditions: frozenset[str]


@dataclass(frozen=True, slots=True)
class Troop:
    foot: int
    mounted: int
    shooting: int | None = None
    range: int = 0
    ignores_bad_going: bool = False
    tied: tuple[Verdict, ...] = ()
    beaten: tuple[Verdict, ...] = ()
    doubled: tuple[Verdict, ...] = ()


@dataclass(frozen=True, slots=True)
class Support:
    bonus: int
    against: frozenset[str]
    in_bad_going: bool
    dies_too: bool


@dataclass(frozen=True, slots=True)
class Modifiers:
    general: int
    uphill: int
    camp: int
    overlap: int
    bad_going: int
    extra_shooter: int


@dataclass(frozen=True, slots=True, eq=False)  # hashed by identity, so that odds can be cached by table
class CombatTable:
    name: str
    modifiers: Modifiers
    troops: Mapping[str, Troop]
    support: Mapping[tuple[str, str], Support]  # by the types in front and behind


def standard_text() -> str:
    return files(__package__).joinpath("dba-2.2.toml").read_text(encoding="utf-8")


@cache
def standard_table() -> CombatTable:
    return table_from(tomllib.loads(standard_text()))


def table_from(data: Mapping[str, Any]) -> CombatTable:
    """A whole table, from data that has the shape of the standard file."""
    return CombatTable(
        name=data["name"],
        modifiers=Modifiers(**data["modifiers"]),
        troops={name: _troop(entry) for name, entry in data["troops"].items()},
        support={
            (front, behind): _support(entry)
            for entry in data["support"]
            for front in sorted(troops_in(entry["front"]))
            for behind in sorted(troops_in(entry["behind"]))
        },
    )


def _troop(entry: Mapping[str, Any]) -> Troop:
    verdicts = {key: tuple(map(read_verdict, entry.get(key, ()))) for key in ("tied", "beaten", "doubled")}
    return Troop(**{**entry, **verdicts})


def _support(entry: Mapping[str, Any]) -> Support:
    against = (troops_in(entry.get("against", "")) or ALL_TROOPS) - troops_in(entry.get("not_against", ""))
    return Support(entry["bonus"], against, entry.get("in_bad_going", False), entry.get("dies_too", False))


def troops_in(text: str) -> frozenset[str]:
    """The types in a text such as "mounted, Bw or Ps"."""
    names = filter(None, map(fold, re.split(r",|\bor\b|\band\b", text, flags=re.IGNORECASE)))
    return frozenset(troop for name in names for troop in _CLASSES.get(name) or (troop_named(name),))


def read_verdict(text: str) -> Verdict:
    """Such as "destroyed by Kn, SCh in good going"."""
    found = _VERDICT.fullmatch(" ".join(text.lower().split()))
    if not found:
        raise Unreadable(
            f"{quoted(text)} is not an outcome. Begin with {listed(FATES, 'or')}; then, if they matter, "
            f'"by" and some types, and any of: {", ".join(_CONDITIONS)}.'
        )
    enemies = troops_in(found[2] or "") or ALL_TROOPS
    return Verdict(cast(Fate, found[1]), enemies, frozenset(_CONDITION.findall(found[3])))
