"""X1, X2: a table of events, as data. `scenarios/tables.py` reads and checks it."""

import re
from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from strategikon.core.frozen import dataclass
from strategikon.core.words import counted

Scope = Literal["realm", "army", "region", "once"]

BATTLE_WON, BATTLE_LOST = "battle won", "battle lost"
CITY_TAKEN, CITY_LOST = "city taken", "city lost"
GENERAL_KILLED = "general killed"
TRIGGERS = (BATTLE_WON, BATTLE_LOST, CITY_TAKEN, CITY_LOST, GENERAL_KILLED)
BLANKS = ("realm", "region", "army", "ruler", "general", "year")
BLANK = re.compile(rf"\{{({'|'.join(BLANKS)})\}}")
# Numbers that a table can read besides the figures in the books.
COUNTS = ("prestige", "cities", "elements")
ENDLESS = 10**9  # the open end of a range such as 11+


@dataclass(frozen=True, slots=True)
class Numbers:
    """Some whole numbers, as ranges that include both their ends."""

    ranges: tuple[tuple[int, int], ...] = ((-ENDLESS, ENDLESS),)

    def __contains__(self, number: int) -> bool:
        return any(low <= number <= high for low, high in self.ranges)

    def overlaps(self, other: "Numbers") -> bool:
        return any(a <= d and c <= b for a, b in self.ranges for c, d in other.ranges)

    def covers(self, other: "Numbers") -> bool:
        return all(any(a <= c and d <= b for a, b in self.ranges) for c, d in other.ranges)

    def __str__(self) -> str:
        return ", ".join(_range_in_words(*each) for each in self.ranges)


def _range_in_words(low: int, high: int) -> str:
    if high == ENDLESS:
        return "any roll" if low == -ENDLESS else f"{low} or more"
    if low == -ENDLESS:
        return f"{high} or less"
    return str(low) if low == high else f"{low} to {high}"


ANY = Numbers()


@dataclass(frozen=True, slots=True)
class Conditions:
    """An `if`. All of it must hold, and an empty part always does."""

    years: Numbers | None = None
    realms: tuple[str, ...] = ()
    at_war: bool | None = None
    land: Literal["friendly", "hostile"] | None = None  # where the army stands
    of_realm: Mapping[str, Numbers] = field(default_factory=dict)  # by figure
    regions: tuple[str, ...] = ()
    terrains: tuple[str, ...] = ()
    of_region: Mapping[str, Numbers] = field(default_factory=dict)

    @property
    def is_about_a_region(self) -> bool:
        return bool(self.regions or self.terrains or self.of_region)

    def words(self) -> list[str]:
        figures = {**self.of_realm, **self.of_region}
        parts = [f"{name} {numbers}" for name, numbers in figures.items()]
        named = {"the realm": self.realms, "the region": self.regions, "the terrain": self.terrains}
        parts += [f"{what} is {' or '.join(names)}" for what, names in named.items() if names]
        if self.years:
            parts.append(f"the year is {self.years}")
        if self.land:
            parts.append(f"the army is in {self.land} land")
        if self.at_war is not None:
            parts.append("at war" if self.at_war else "at peace")
        return parts


ALWAYS = Conditions()


@dataclass(frozen=True, slots=True)
class Effects:
    """What a row or a choice does. An unanswered choice is stored, so a new field needs a default."""

    figures: Mapping[str, int] = field(default_factory=dict)  # by book
    prestige: int = 0
    elements: int = 0
    halt: bool = False
    rebel: bool = False
    invade: str = ""
    ruler_dies: bool = False
    roll: str = ""

    def words(self, army: str = "") -> list[str]:
        words = [f"{amount:+} {name}" for name, amount in self.amounts.items()]
        if count := self.elements:
            words.append(f"{counted(abs(count), 'element')} {'regained' if count > 0 else 'lost'}")
        return words + self.happenings(army)

    @property
    def amounts(self) -> dict[str, int]:
        return {name: n for name, n in {**self.figures, "prestige": self.prestige}.items() if n}

    def happenings(self, army: str = "") -> list[str]:
        """The effects that are not numbers, in words."""
        others = {
            f"{army or 'the army'} misses its next move": self.halt,
            "the region rebels": self.rebel,
            f"an invasion by {self.invade}": self.invade,
            "the ruler dies": self.ruler_dies,
            f"a roll on {self.roll}": self.roll,
        }
        return [words for words, happens in others.items() if happens]


@dataclass(frozen=True, slots=True)
class Option:
    """One of the things that a player may choose."""

    say: str
    effects: Effects
    conditions: Conditions = ALWAYS


@dataclass(frozen=True, slots=True)
class Row:
    on: Numbers
    say: str
    effects: Effects
    conditions: Conditions = ALWAYS
    options: tuple[Option, ...] = ()

    @property
    def parts(self) -> tuple["Row | Option", ...]:
        return self, *self.options

    @property
    def blanks(self) -> set[str]:
        return {blank for part in self.parts for blank in BLANK.findall(part.say)}


@dataclass(frozen=True, slots=True)
class Throw:
    """Such as 2d6+1."""

    count: int = 1
    sides: int = 6
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{f'{self.bonus:+}' if self.bonus else ''}"


@dataclass(frozen=True, slots=True)
class EventTable:
    name: str
    rows: tuple[Row, ...]
    when: tuple[str, ...] = ()  # seasons and triggers
    scope: Scope = "realm"
    conditions: Conditions = ALWAYS
    dice: Throw | None = Throw()  # None if no row depends on a roll
    add: str = ""  # a figure
    sign: int = 1  # -1 if that figure is taken from the roll

    @property
    def all_effects(self) -> list[Effects]:
        return [part.effects for row in self.rows for part in row.parts]
