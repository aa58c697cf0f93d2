"""A position written out as lists of units and centres."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from strategikon.diplomacy.position import Position, Unit


def listing(position: Position) -> dict[str, Any]:
    """A position in the form that `set_up` reads, with its dislodged units and winner."""
    units: defaultdict[str, list[str]] = defaultdict(list)
    dislodged: defaultdict[str, list[str]] = defaultdict(list)
    for power, text in map(_owned, map(position.units.__getitem__, sorted(position.units))):
        units[power].append(text)
    for army in sorted(position.aboard.values()):
        units[army.power].append(f"{army} aboard")
    for _, (unit, _, passenger) in sorted(position.dislodged.items()):
        dislodged[unit.power].append(str(unit))
        if passenger:
            dislodged[passenger.power].append(f"{passenger} aboard")
    centres = _centres(tuple(position.owners), tuple(position.owners.values()))
    return {"units": dict(units), "dislodged": dict(dislodged), "centers": centres, "winner": position.winner}


@lru_cache(maxsize=4096)
def _owned(unit: Unit) -> tuple[str, str]:
    return unit.power, str(unit)


@lru_cache(maxsize=1)  # they change hands in one phase of five
def _centres(centres: tuple[str, ...], owners: tuple[str, ...]) -> Mapping[str, Sequence[str]]:
    by_power: dict[str, list[str]] = {}
    for owner, centre in sorted(zip(owners, centres, strict=True)):
        by_power.setdefault(owner, []).append(centre)
    return by_power
