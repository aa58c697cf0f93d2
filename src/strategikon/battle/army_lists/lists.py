"""An army list: entries, each of which a player takes in one of several ways."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat

from strategikon.battle.troops import written

FULL_ARMY = 12


@dataclass(frozen=True, slots=True)
class Option:
    elements: tuple[str, ...]  # beside the general's
    general: str | None = None

    @property
    def size(self) -> int:
        return len(self.elements) + (self.general is not None)

    def words(self) -> str:
        return written(self.elements, self.general)

    def plus(self, other: "Option") -> "Option":
        return Option(self.elements + other.elements, self.general or other.general)

    def led(self) -> "Option":
        """The same elements with a general among them: the first, unless one is marked."""
        return self if self.general else Option(self.elements[1:], self.elements[0])


@dataclass(frozen=True, slots=True)
class ListEntry:
    text: str
    options: tuple[Option, ...]


@dataclass(frozen=True, slots=True)
class ArmyList:
    entries: tuple[ListEntry, ...]
    warnings: tuple[str, ...] = ()

    def pick(self, choices: Sequence[int] = ()) -> Option:
        """The whole army, given which option of each entry is taken, from 0. Missing choices are 0."""
        army = Option(())
        for entry, choice in zip(self.entries, chain(choices, repeat(0)), strict=False):
            army = army.plus(entry.options[choice])
        return army
