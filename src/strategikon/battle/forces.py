"""The two sides of a battle, their losses, and who has won."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from strategikon.battle.combat_table import CombatTable
from strategikon.core.frozen import dataclass
from strategikon.core.words import listed


@dataclass(frozen=True, slots=True)
class Contingent:
    realm: str
    elements: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Force:
    """One side of a battle."""

    name: str
    general: str
    elements: tuple[str, ...]  # not counting the general's
    contingents: tuple[Contingent, ...] = ()
    camp_followers: bool = True
    # +1, 0 or -1 for the general's element and each of the rest, in turn; empty if all are ordinary.
    quality: tuple[int, ...] = ()
    types: tuple[tuple[str, str], ...] = ()  # each troop that is a form of a type, with that type

    def typed(self, table: CombatTable) -> "Force":
        """The same force with its `types`, which its elements are named after."""
        forms = table.types.forms
        types = [
            (troop, forms[troop]) for troop in sorted(forms.keys() & {self.general, *all_elements(self)})
        ]
        return replace(self, types=tuple(types)) if types else self

    @property
    def size(self) -> int:
        return 1 + len(all_elements(self))


@dataclass(frozen=True, slots=True)
class Losses:
    """What one side lost on the field."""

    elements: tuple[str, ...] = ()  # its own, beside the general's
    general: bool = False
    camp: bool = False  # the enemy holds it
    contingents: tuple[Contingent, ...] = ()
    city: bool = False  # the enemy holds it; one that serves as the camp is both

    @property
    def count(self) -> int:
        """The elements that were really destroyed."""
        return self.general + len(all_elements(self))


@dataclass(frozen=True, slots=True)
class Result:
    winner: str | None  # a force's name; None for a draw
    attacker: Losses
    defender: Losses


BREAKING_POINT = 4


def all_elements(side: Force | Losses) -> list[str]:
    """Its own and its contingents', but not the general's."""
    elements = list(side.elements)
    for sent in side.contingents:
        elements += sent.elements
    return elements


def toward_defeat(table: CombatTable, force: Force, lost: Losses) -> int:
    """K6, E5: what a side's losses count."""
    rules, general = table.losses, [force.general] if lost.general else []
    count = count_of(table, [*general, *all_elements(lost)], lost.camp)
    if lost.general and not table.troops[force.general].sub_general:  # who has his extra already
        count += rules.general
    return count + (rules.city if lost.city else 0)


def count_of(table: CombatTable, elements: list[str], camp: bool) -> int:
    """What these elements and the camp count, without the extra for the general."""
    rules, count, has_double = table.losses, 0, False
    for element in elements:
        troop = table.troops[element]
        count += troop.counts + troop.sub_general * rules.general
        has_double |= troop.double
    return count + (rules.first_double if has_double else 0) + (rules.camp if camp else 0)


def breaks_at(table: CombatTable, force: Force, breaking_point: int) -> int:
    """A big army breaks at a share of its size, unless the scenario has a breaking point of its own."""
    size, rules = 1 + len(force.elements), table.losses
    big = size >= rules.share_from or not table.types.sub_generals.isdisjoint(force.elements)
    return ceil(size * rules.share) if big and breaking_point == BREAKING_POINT else breaking_point


def verdict(
    table: CombatTable, forces: Sequence[Force], losses: Sequence[Losses], breaking_point: int
) -> Result | None:
    """The result by C8, if there is one. An army with no elements has lost, even if it broke the other."""
    counts = [toward_defeat(table, force, lost) for force, lost in zip(forces, losses, strict=True)]

    def is_broken(side: int) -> bool:
        leaderless = losses[side].general and table.losses.general_ends_battle
        return leaderless or counts[side] >= breaks_at(table, forces[side], breaking_point)

    beaten = [i for i in (0, 1) if losses[i].count == forces[i].size] or [
        i for i in (0, 1) if counts[i] > counts[1 - i] and is_broken(i)
    ]
    return Result(forces[1 - beaten[0]].name if len(beaten) == 1 else None, *losses) if beaten else None


def defeat_in_words(table: CombatTable, forces: Sequence[Force], breaking_point: int) -> str:
    """How these forces are beaten, for a battle sheet."""
    rules, points = table.losses, {f.name: breaks_at(table, f, breaking_point) for f in forces}
    limit = listed(f"{point} for {name}" for name, point in points.items())
    limit = str(max(points.values())) if len(set(points.values())) == 1 else limit
    general = "it has lost its general or " if rules.general_ends_battle else ""
    free = listed(table.types.names[troop] for troop in table.types.main if not table.troops[troop].counts)
    counts = [
        f"A lost camp counts {rules.camp}",
        f"a lost city {rules.city}" if rules.city else "",
        f"a general {rules.general} extra" if rules.general else "",
        f"the first double element {rules.first_double} extra" if rules.first_double else "",
        f"{free} nothing" if free else "",
    ]
    return (
        f"A side is beaten when {general}its losses count {limit}, and they count more than the enemy's. "
        f"{', '.join(filter(None, counts))}."
    )
