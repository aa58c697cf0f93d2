"""The world's land, from Natural Earth's 1:10m coastlines (public domain), as it falls on one sheet."""

import json
import lzma
from functools import cache
from pathlib import Path

import numpy as np
import shapely
from shapely import Polygon, STRtree
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from strategikon.atlas.building.projection import Projection
from strategikon.atlas.building.shapes import polygons_of

# Made by scripts/coastlines.py: polygons, of rings, of steps east and north.
COASTLINES = Path(__file__).parent / "coastlines.json.xz"
STEP = 0.01  # degrees

_FINEST = 3  # half the width of the narrowest inlet or spit that is kept, in the sheet's units
_ROUGHNESS = 1.6


@cache
def _world() -> STRtree:
    polygons = []
    for packed in json.loads(lzma.decompress(COASTLINES.read_bytes())):
        shell, *holes = (np.cumsum(np.reshape(ring, (-1, 2)), axis=0) * STEP for ring in packed)
        polygons.append(Polygon(shell, holes))
    return STRtree(polygons)


def land_on(projection: Projection) -> list[Polygon]:
    """Each landmass, with no more detail than the sheet can show. They run on beyond its edges."""
    west, south, east, north = projection.window()
    pieces = []
    for turn in (-360, 0, 360):
        window = shapely.box(west - turn, south, east - turn, north)
        found = _world().geometries[_world().query(window)]
        pieces += [translate(piece, turn) for piece in map(window.intersection, map(_mended, found))]
    land = shapely.segmentize(shapely.union_all(pieces, grid_size=STEP), 0.5)
    flat = _mended(shapely.transform(land, lambda points: projection.to_sheet(points[:, ::-1])))
    near = flat & shapely.box(-50, -50, projection.width + 50, projection.height + 50)
    return [_smoothed(mass) for mass in polygons_of(near) if mass.area > 1]


def _mended(shape: BaseGeometry) -> BaseGeometry:
    return shape if shape.is_valid else shapely.make_valid(shape, method="structure", keep_collapsed=False)


def _smoothed(mass: Polygon) -> Polygon:
    """Without its narrowest inlets."""
    closed = mass.simplify(_ROUGHNESS / 2).buffer(_FINEST, quad_segs=2).buffer(-_FINEST, quad_segs=2)
    return max(polygons_of(closed.simplify(_ROUGHNESS)), key=shapely.area, default=mass)
