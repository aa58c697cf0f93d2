"""From a plan to a picture and its board, which come from the same shapes and so cannot differ."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from strategikon.atlas.building.adjacency import Adjacency, length_of
from strategikon.atlas.building.board import board_of
from strategikon.atlas.building.crowding import crowded
from strategikon.atlas.building.engraving import picture_of
from strategikon.atlas.building.expected import Expected
from strategikon.atlas.building.faults import SHORTEST_BORDER, Fault, Inspector
from strategikon.atlas.building.plan import Plan, Way
from strategikon.atlas.building.projection import Projection
from strategikon.atlas.building.provinces import provinces_of
from strategikon.atlas.building.terrain import Terrain, terrain_for
from strategikon.core.errors import Mistake
from strategikon.scenarios.picture import Picture


@dataclass(frozen=True, slots=True)
class Built:
    plan: Plan
    terrain: Terrain
    picture: Picture
    board: dict[str, Any] | None  # for Diplomacy
    ways: list[Way]  # a campaign's routes, or else every move on the board
    remarks: list[str]
    faults: list[Fault]

    def picture_file(self) -> bytes:
        return self.picture.model_dump_json(exclude_defaults=True).encode() + b"\n"

    def board_file(self) -> bytes:
        """One line to a province, to be easy to read and to compare."""
        tables = (f"  {json.dumps(key)}: {_by_lines(value)}" for key, value in (self.board or {}).items())
        return ("{\n" + ",\n".join(tables) + "\n}\n").encode()


def _by_lines(value: object) -> str:
    if not isinstance(value, dict) or not value:
        return json.dumps(value)
    return "{\n" + ",\n".join(f"    {json.dumps(k)}: {json.dumps(v)}" for k, v in value.items()) + "\n  }"


def build(plan: Plan, expected: Expected | None = None) -> Built:
    projection = Projection(plan)
    terrain = terrain_for(plan, projection)
    provinces = provinces_of(plan, terrain, projection)
    playing = plan.keys("land", "sea") if plan.is_board else plan.keys("land")
    if squeezed := [key for key in playing if provinces.shapes[key].is_empty]:
        raise Mistake(
            f"{plan.source}: {plan.name(squeezed[0])} is on top of another place. Move one of them."
        )
    inspector = Inspector(plan, projection, terrain, provinces)
    adjacency = Adjacency(plan, provinces, terrain.cities, projection)
    ways = _moves(adjacency) if plan.is_board else plan.ways or _roads(plan, adjacency)
    faults = [*inspector.cut_in_two(), *inspector.unreachable(playing, _neighbours(ways))]
    if plan.is_board:
        faults += [*inspector.short_borders(adjacency), *inspector.misplaced_units(adjacency)]
    if expected:
        faults += inspector.disagreements(adjacency, expected)

    picture = picture_of(plan, projection, terrain, provinces, adjacency, ways)
    board = board_of(plan, adjacency) if plan.is_board else None
    return Built(
        plan, terrain, picture, board, ways, [*terrain.remarks, *crowded(plan, provinces, picture)], faults
    )


def _moves(adjacency: Adjacency) -> list[Way]:
    return [
        Way((place[:3], other[:3]), by_sea)
        for by_sea, moves in ((False, adjacency.army()), (True, adjacency.fleet()))
        for place, others in moves.items()
        for other in others
    ]


def _roads(plan: Plan, adjacency: Adjacency) -> list[Way]:
    """For a campaign that lists no routes: by land over each border, and by sea over each strait."""
    return [
        Way(ends)
        for ends, edges in sorted(adjacency.borders.items())
        if ends[0] < ends[1] and not adjacency.seas & set(ends) and length_of(edges) >= SHORTEST_BORDER
    ] + [Way(ends, by_sea=True) for ends in plan.straits]


def _neighbours(ways: Sequence[Way]) -> dict[str, set[str]]:
    neighbours: dict[str, set[str]] = defaultdict(set)
    for way in ways:
        for end in way.ends:
            neighbours[end] |= set(way.ends)
    return neighbours
