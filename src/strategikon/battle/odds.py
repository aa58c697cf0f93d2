"""Exact odds, by counting the 36 ways that two dice fall."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from strategikon.battle.combat import Combat, Fighter, fates, terms_of, total_of
from strategikon.battle.combat_table import FATES, CombatTable, Fate
from strategikon.battle.troops import in_order
from strategikon.core.prompts import Table

WAYS = 36


@dataclass(frozen=True, slots=True)
class Odds:
    """The ways out of 36 that each element meets each fate."""

    first: Mapping[Fate, int]
    second: Mapping[Fate, int]


@lru_cache(maxsize=4096)
def odds(table: CombatTable, combat: Combat) -> Odds:
    first, second = map(total_of, terms_of(table, combat))
    ends = [fates(table, combat, first + a, second + b) for a, b in product(range(1, 7), repeat=2)]
    counts = [Counter(column) for column in zip(*ends, strict=True)]
    return Odds(*({fate: count[fate] for fate in FATES} for count in counts))


def odds_table(title: str, names: tuple[str, str], chances: Odds) -> Table:
    rows = (
        (name, *(f"{ways[fate]} ({ways[fate] / WAYS:.0%})" for fate in FATES))
        for name, ways in zip(names, (chances.first, chances.second), strict=True)
    )
    return Table(title, ("Out of 36", *(fate.capitalize() for fate in FATES)), tuple(rows))


def kinds_in(general: str | None, elements: Iterable[str]) -> dict[str, Fighter]:
    """One fighter for each kind of element in an army, by its name."""
    led = {f"{general}G": Fighter(general, general=True)} if general else {}
    return led | {troop: Fighter(troop) for troop in in_order(elements)}


def army_odds(
    table: CombatTable, own: dict[str, Fighter], enemy: dict[str, Fighter]
) -> dict[str, dict[str, Odds]]:
    """Each of one army's fighters against each of the other's."""
    return {
        name: {other: odds(table, Combat(fighter, foe)) for other, foe in enemy.items()}
        for name, fighter in own.items()
    }


def army_table(title: str, chances: dict[str, dict[str, Odds]]) -> Table:
    rows = (
        (name, *(f"{pair.second['destroyed']}:{pair.first['destroyed']}" for pair in row.values()))
        for name, row in chances.items()
    )
    columns = ("Against", *next(iter(chances.values()), ()))
    return Table(f"{title}: ways out of 36 to destroy : to be destroyed", columns, tuple(rows))
