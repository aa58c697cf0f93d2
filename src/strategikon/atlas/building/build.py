"""From a plan to a picture and its board, which come from the same shapes and so cannot differ."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import shapely

from strategikon.atlas.building import lines
from strategikon.atlas.building.adjacency import Adjacency, length_of
from strategikon.atlas.building.anchors import Anchors
from strategikon.atlas.building.board import board_of
from strategikon.atlas.building.expected import Expected
from strategikon.atlas.building.faults import SHORTEST_BORDER, Fault, Inspector
from strategikon.atlas.building.plan import Plan, Way
from strategikon.atlas.building.projection import Projection
from strategikon.atlas.building.provinces import provinces_of
from strategikon.atlas.building.room import Room
from strategikon.atlas.building.shapes import lines_of, outline, traced
from strategikon.atlas.building.terrain import Terrain, terrain_for
from strategikon.core.errors import Mistake
from strategikon.scenarios.picture import Course, Picture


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

    cities = {key: terrain.cities[key] for key in playing}
    courses = {} if plan.is_board else lines.courses(ways, cities, provinces.land, projection)
    straits = [
        lines.crossing(*(provinces.shapes[key] for key in ends)) for ends in plan.straits if plan.is_board
    ]
    room = Room(
        projection.width, projection.height, {k: s - terrain.lakes for k, s in provinces.shapes.items()}
    )
    anchors = Anchors(plan, provinces, terrain.cities, room, [*courses.values(), *straits, *terrain.canals])
    frame = shapely.box(0, 0, projection.width, projection.height).exterior
    picture = Picture(
        format=1,
        kind="board" if plan.is_board else "campaign",
        width=projection.width,
        height=projection.height,
        note=plan.file.note,
        colours=plan.file.colours,
        places=anchors.places(adjacency.coasts),
        wilds=outline(provinces.wilds),
        lakes=outline(terrain.lakes),
        shore=traced(lines_of((provinces.land - terrain.lakes).boundary - frame)),
        graticule="" if plan.is_board else traced(lines.graticule(projection)),
        canals=traced(terrain.canals),
        straits=traced(straits),
        frontiers={
            power.upper(): traced(lines.frontier(keys, provinces)) for power, keys in plan.borders.items()
        },
        courses=tuple(Course(ends=way.ends, line=traced([line])) for way, line in courses.items()),
    )
    board = board_of(plan, adjacency) if plan.is_board else None
    return Built(plan, terrain, picture, board, ways, terrain.remarks, faults)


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
