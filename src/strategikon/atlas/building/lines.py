"""The lines drawn over provinces: routes, crossings, frontiers and the graticule."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import shapely
from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry

from strategikon.atlas.building.plan import Way
from strategikon.atlas.building.projection import Projection
from strategikon.atlas.building.provinces import Provinces
from strategikon.atlas.building.shapes import lines_of, polygons_of, rounded

_BOWS = (0.04, -0.04, 0.12, -0.12, 0.22, -0.22, 0.34, -0.34, 0.5, -0.5)
_CLEARANCE = 85  # between a route and a city that it only passes
_LANDING = 12  # how far a crossing runs onto each shore


def courses(
    ways: Sequence[Way], cities: Mapping[str, Point], land: BaseGeometry, projection: Projection
) -> dict[Way, LineString]:
    """Each route bows as little as keeps it on its element, and clear of other cities and routes."""
    shapely.prepare(land)
    drawn: dict[Way, LineString] = {}

    def cost(line: LineString, way: Way) -> float:
        points = shapely.get_coordinates(line.segmentize(15))
        adrift = float(np.mean(shapely.contains_xy(land, *points.T) == way.by_sea))
        passed = [city for key, city in cities.items() if key not in way.ends]
        grazed = float(np.maximum(_CLEARANCE - shapely.distance(line, passed), 0).sum())
        middle = LineString(points[len(points) // 6 : max(2, len(points) * 5 // 6)])
        beside = sum(
            (middle & other.buffer(22)).length for other in drawn.values() if other.dwithin(middle, 22)
        )
        return line.length * (1 + 1.2 * adrift) + 9 * grazed + 1.2 * beside

    for way in sorted(ways, key=lambda way: (not way.via, cities[way.ends[0]].distance(cities[way.ends[1]]))):
        start, end = shapely.get_coordinates([cities[key] for key in way.ends])
        aside = (end - start)[::-1] * (1, -1)
        vias = [projection.to_sheet(way.via)] if way.via else [[(start + end) / 2 + aside * b] for b in _BOWS]
        lines = [LineString(rounded(np.array([start, *via, end]), 4)) for via in vias]
        drawn[way] = shapely.simplify(min(lines, key=lambda line: cost(line, way)), 0.6)
    return drawn


def crossing(first: BaseGeometry, second: BaseGeometry) -> LineString:
    """Over a strait, where it is narrowest."""
    return shapely.shortest_line(*(_inland(shape) for shape in (first, second)))


def _inland(shape: BaseGeometry) -> BaseGeometry:
    return shape.buffer(-_LANDING) or shape


def frontier(keys: Sequence[str], provinces: Provinces) -> list[LineString]:
    """Where some provinces meet other land."""
    inside = shapely.union_all([provinces.shapes[key] for key in keys])
    return lines_of(shapely.MultiPolygon(polygons_of(inside)).boundary - provinces.land.boundary)


def graticule(projection: Projection) -> Iterator[LineString]:
    west, south, east, north = projection.window()
    step = next((degrees for degrees in (1, 2, 5, 10) if (north - south) / degrees < 9), 20)
    sheet = shapely.box(0, 0, projection.width, projection.height)
    parallels = (((at, west), (at, east)) for at in range(-80, 81, step) if south < at < north)
    meridians = (((south, at), (north, at)) for at in range(-360, 361, step) if west < at < east)
    for start, end in (*parallels, *meridians):
        yield from lines_of(
            LineString(projection.to_sheet(np.linspace(start, end, 80))).simplify(0.7) & sheet
        )
