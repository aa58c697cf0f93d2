"""A position: the phase, the units and who owns what. Nothing here is changed once it is made."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Final, NamedTuple, TypeVar, cast

from strategikon.core.tagged import Tagged
from strategikon.core.years import add_years, year_words

# A unit's sign is the letters before its place. An Sd is single until it converts to a double (S1).
ATTACK: Final = {"A": 1, "F": 1, "DA": 2, "DF": 2, "TF": 2, "SdA": 1, "SdF": 1}
DEFENCE: Final = ATTACK | {"TF": 3}
SIGNS: Final = tuple(ATTACK)

SPRING, SPRING_RETREATS, AUTUMN, AUTUMN_RETREATS, WINTER = range(5)
MOVEMENT: Final = (SPRING, AUTUMN)
_SEASONS, _KINDS = "SSFFW", "MRMRA"
_WORDS = ("Spring {}", "Spring {} retreats", "Autumn {}", "Autumn {} retreats", "Winter {}")
_new = tuple.__new__  # takes half the time of calling a NamedTuple's class


class Phase(NamedTuple):
    year: int
    step: int  # SPRING to WINTER

    @property
    def kind(self) -> str:
        """M for movement, R for retreats, A for adjustments."""
        return _KINDS[self.step]

    def following(self) -> "Phase":
        """The next step of the same year."""
        return _new(Phase, (self.year, self.step + 1))

    def next_spring(self) -> "Phase":
        return _new(Phase, (add_years(self.year, 1), SPRING))

    def words(self) -> str:
        return _WORDS[self.step].format(year_words(self.year))

    def __str__(self) -> str:
        return f"{_SEASONS[self.step]}{year_words(self.year).replace(' ', '')}{self.kind}"


class Unit(NamedTuple):
    power: str
    sign: str
    place: str
    tie: str = ""  # the centre that supplies it (M1)
    built: int = 0  # the year in which an Sd was built (M2)

    @property
    def kind(self) -> str:
        """A or F."""
        return self.sign[-1]

    @property
    def province(self) -> str:
        return self.place.partition("/")[0]

    def at(self, place: str) -> "Unit":
        return _new(Unit, (self.power, self.sign, place, self.tie, self.built))

    def __str__(self) -> str:
        return f"{self.sign} {self.place}"


# It takes all five fields, and half the time of calling the class.
new_unit: Callable[[tuple[str, str, str, str, int]], Unit] = partial(tuple.__new__, Unit)


class Dislodged(NamedTuple):
    unit: Unit
    retreats: tuple[str, ...]
    passenger: Unit | None = None


class Memory(Tagged):
    """What a variant rule keeps from phase to phase: a frozen dataclass whose fields all have defaults."""


M = TypeVar("M", bound=Memory)


@dataclass  # not frozen, because that would make each phase 5% slower
class Position:
    """Units, armies aboard and dislodged units are each keyed by their province."""

    phase: Phase
    units: dict[str, Unit]
    owners: dict[str, str]
    aboard: dict[str, Unit] = field(default_factory=dict)
    dislodged: dict[str, Dislodged] = field(default_factory=dict)
    memory: dict[str, Memory] = field(default_factory=dict)  # by the name of each record's class
    winner: str | None = None

    def recall(self, kind: type[M]) -> M:
        """A variant rule's record. One that was never stored has its defaults."""
        return cast(M, self.memory.get(kind.__name__) or kind())

    def remembering(self, record: Memory) -> "Position":
        """The position with a new record. An empty one is left out, so that equal positions compare equal."""
        kind = type(record)
        others = {name: each for name, each in self.memory.items() if name != kind.__name__}
        return replace(self, memory=others if record == kind() else others | {kind.__name__: record})

    def everyone(self) -> Iterator[Unit]:
        """All the units in play: on the board, aboard fleets and dislodged."""
        yield from self.units.values()
        yield from self.aboard.values()
        for unit, _, passenger in self.dislodged.values():
            yield unit
            if passenger:
                yield passenger

    def named(self, sign: str, code: str) -> Unit | None:
        """The unit in a province. In an army/fleet, the sign says which is meant (A3)."""
        return self.aboard[code] if code in self.aboard and sign.endswith("A") else self.units.get(code)

    def is_aboard(self, unit: Unit) -> bool:
        return self.aboard.get(unit.place) == unit

    @cached_property
    def scores(self) -> Counter[str]:
        """How many centres each power owns."""
        return Counter(self.owners.values())

    @cached_property
    def spare(self) -> dict[str, int]:
        """Each power's centres less its units."""
        spare = dict(self.scores)
        for units in (self.units, self.aboard):
            for unit in units.values():
                power = unit.power
                spare[power] = spare.get(power, 0) - 1
        return spare

    def centres(self, power: str) -> list[str]:
        return sorted([centre for centre, owner in self.owners.items() if owner == power])


def unit_name(sign: str) -> str:
    """A kind of unit in words, such as "double army" for DA."""
    grades = {"": "", "D": "double ", "T": "triple ", "Sd": "Sd "}
    return grades[sign[:-1]] + ("army" if sign.endswith("A") else "fleet")


def power_name(power: str) -> str:
    """A power as a sentence spells it."""
    return power.title()
