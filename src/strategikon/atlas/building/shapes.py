"""Small pieces of geometry."""

from collections.abc import Iterable

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from strategikon.atlas.svg import path_through

Points = NDArray[np.float64]  # a row of x and y for each


def polygons_of(shape: BaseGeometry) -> list[Polygon]:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def lines_of(shape: BaseGeometry) -> list[LineString]:
    """Its lines, joined end to end wherever just two meet."""
    parts = [part for part in shapely.get_parts(shapely.get_parts(shape)) if isinstance(part, LineString)]
    return list(
        shapely.get_parts(shapely.line_merge(shapely.MultiLineString([p for p in parts if p.length])))
    )


def outline(shape: BaseGeometry) -> str:
    rings = [ring for polygon in polygons_of(shape) for ring in shapely.get_rings(polygon)]
    return "".join(path_through(shapely.get_coordinates(ring)[:-1].tolist(), closed=True) for ring in rings)


def traced(lines: Iterable[LineString]) -> str:
    return "".join(path_through(shapely.get_coordinates(line).tolist()) for line in lines)


def rounded(points: Points, passes: int = 3) -> Points:
    """A line with its corners cut again and again, and its ends where they were."""
    for _ in range(passes):
        cuts = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], 1)
        points = np.concatenate([points[:1], cuts.reshape(-1, 2), points[-1:]])
    return points
