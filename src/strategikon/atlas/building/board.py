"""The board: a Diplomacy map as facts, for the rules."""

from typing import Any

from strategikon.atlas.building.adjacency import Adjacency
from strategikon.atlas.building.plan import Plan


def board_of(plan: Plan, adjacency: Adjacency) -> dict[str, Any]:
    homes = {unit.province: unit.power for unit in plan.units}
    provinces = {}
    for key in sorted(plan.keys("land", "sea")):
        coasts = list(adjacency.coasts.get(key, ()))
        provinces[key] = {
            "name": plan.name(key),
            "kind": "sea" if key in adjacency.seas else "coast" if coasts else "land",
            "supply_center": key in plan.centres,
            "home": homes.get(key),
            "coasts": coasts if len(coasts) > 1 else [],
        }
    return {
        "provinces": provinces,
        "impassable": sorted(plan.keys("impassable")),
        "army_adjacency": adjacency.army(),
        "fleet_adjacency": adjacency.fleet(),
        "start_units": {
            power: sorted(f"{unit.letters} {unit.place}" for unit in plan.units if unit.power == power)
            for power in sorted(set(homes.values()))
        },
        "victory_centers": plan.file.victory or len(plan.centres) // 2 + 1,
        "aliases": dict(plan.aliases),
        "borders": {power.upper(): sorted(keys) for power, keys in plan.borders.items()},
    }
