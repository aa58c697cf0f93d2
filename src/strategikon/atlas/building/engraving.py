"""Putting shapes, lines and anchors together as a picture."""

from collections.abc import Sequence

import shapely

from strategikon.atlas.building import lines
from strategikon.atlas.building.adjacency import Adjacency
from strategikon.atlas.building.anchors import board_places, campaign_places
from strategikon.atlas.building.plan import Plan, Way
from strategikon.atlas.building.projection import Projection
from strategikon.atlas.building.provinces import Provinces
from strategikon.atlas.building.room import CELL, Room
from strategikon.atlas.building.shapes import lines_of, outline, traced
from strategikon.atlas.building.siting import Surveyor
from strategikon.atlas.building.terrain import Terrain
from strategikon.atlas.drawing import note_box
from strategikon.scenarios.picture import Course, Picture


def picture_of(
    plan: Plan,
    projection: Projection,
    terrain: Terrain,
    provinces: Provinces,
    adjacency: Adjacency,
    ways: Sequence[Way],
) -> Picture:
    width, height = projection.width, projection.height
    shapes = {key: shape - terrain.lakes for key, shape in provinces.shapes.items()}
    room = Room(width, height, shapes)
    if plan.file.note:
        room.taken |= room.mask([shapely.box(*note_box(plan.file.note, width, height)).buffer(CELL)])
    if plan.is_board:
        courses, canals = {}, terrain.canals
        straits = [lines.crossing(shapes[first], shapes[second]) for first, second in plan.straits]
        places = board_places(
            Surveyor(plan, room, straits + canals), provinces, terrain.cities, adjacency.coasts
        )
    else:
        cities = {key: terrain.cities[key] for key in plan.keys("land")}
        courses, canals, straits = lines.courses(ways, cities, provinces.land, projection), [], []
        places = campaign_places(Surveyor(plan, room, list(courses.values())), provinces, terrain.cities)
    shore = (provinces.land - terrain.lakes).boundary - shapely.box(0, 0, width, height).exterior
    return Picture(
        format=1,
        kind="board" if plan.is_board else "campaign",
        width=width,
        height=height,
        note=plan.file.note,
        colours=plan.file.colours,
        places=places,
        wilds=outline(provinces.wilds),
        lakes=outline(terrain.lakes),
        shore=traced(lines_of(shore)),
        graticule="" if plan.is_board else traced(lines.graticule(projection)),
        canals=traced(canals),
        straits=traced(straits),
        frontiers={
            seat.upper(): traced(lines.frontier(keys, provinces)) for seat, keys in plan.borders.items()
        },
        courses=tuple(Course(ends=way.ends, line=traced([line])) for way, line in courses.items()),
    )
