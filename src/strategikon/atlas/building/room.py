"""The sheet as a grid of cells, for finding where a thing of a given size lies best."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from strategikon.atlas.building.shapes import Points

CELL = 6
TAKEN = 1e5  # the cost of a cell that something else has
_PAD = 100  # cells beyond each edge, all taken

Costs = NDArray[np.float64]
Cells = NDArray[np.int_]


@dataclass(frozen=True)
class Footprint:
    """A box, turned by an angle, with a rounded margin. With no width or height it is a disc."""

    margin: float
    width: float = 0
    height: float = 0
    angle: float = 0

    def distance(self, offsets: Points) -> Costs:
        """From its edge to points that are given from its middle."""
        turned = (offsets[..., 0] + 1j * offsets[..., 1]) * np.exp(-1j * np.radians(self.angle))
        across, down = abs(turned.real) - self.width / 2, abs(turned.imag) - self.height / 2
        return np.asarray(np.hypot(np.maximum(across, 0), np.maximum(down, 0)) - self.margin)

    @cached_property
    def cells(self) -> Cells:
        """Those that it covers, counted from its middle."""
        reach = min(_PAD - 1, int((np.hypot(self.width, self.height) / 2 + self.margin) / CELL) + 1)
        square = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
        return np.asarray(square[self.distance(square * float(CELL)) <= CELL / 3])

    @cached_property
    def samples(self) -> Cells:
        """Its rim and some of the rest, which is enough to feel anything beneath it."""
        beside = (self.cells[:, None] + [(1, 0), (-1, 0), (0, 1), (0, -1)]) * float(CELL)
        rim = (self.distance(beside) > CELL / 3).any(axis=1)
        return np.asarray(self.cells[rim | (self.cells % 3 == 0).all(axis=1)])


class Room:
    def __init__(self, width: int, height: int, shapes: Mapping[str, BaseGeometry]) -> None:
        self.size = width // CELL + 2 * _PAD, height // CELL + 2 * _PAD
        self.numbers = {key: number for number, key in enumerate(shapes)}
        self.owners = np.full(self.size, len(shapes))
        for key, shape in shapes.items():
            self.owners[self.mask([shape])] = self.numbers[key]
        self.taken = ~self.mask([shapely.box(CELL, CELL, width - 2 * CELL, height - 2 * CELL)])

    def mask(self, shapes: Iterable[BaseGeometry]) -> NDArray[np.bool_]:
        covered = np.zeros(self.size, dtype=bool)
        for shape in shapes:
            if not shape.is_empty:
                low, high = np.clip(_cells(np.reshape(shape.bounds, (2, 2))), 0, np.subtract(self.size, 1))
                window = np.s_[low[0] : high[0] + 1, low[1] : high[1] + 1]
                across, down = (np.mgrid[window] - _PAD) * CELL
                shapely.prepare(shape)
                covered[window] |= shapely.contains_xy(shape, across, down)
        return covered

    def sites(self, area: BaseGeometry, most: int) -> Points:
        """Evenly spread points to try, in an area."""
        step = CELL * max(1, round(np.sqrt(area.area / most) / CELL))
        left, top, right, bottom = (round(bound / CELL) * CELL for bound in area.bounds)
        points = np.mgrid[left : right + 1 : step, top : bottom + 1 : step].reshape(2, -1).T.astype(float)
        shapely.prepare(area)
        return np.asarray(points[shapely.contains_xy(area, *points.T)])

    def sites_near(self, point: tuple[int, int]) -> Points:
        return self.sites(shapely.Point(point).buffer(330, quad_segs=4), 2200)

    def cost(self, footprint: Footprint, sites: Points, field: Costs) -> Costs:
        """The mean of a field under a footprint, at each site."""
        stride = np.array([self.size[1], 1])
        under = (_cells(sites) @ stride)[:, None] + footprint.samples @ stride
        return np.asarray(field.take(under, mode="clip").mean(axis=1))

    def take(self, footprint: Footprint, at: Points) -> None:
        self.taken[self._under(footprint, at)] = True

    def release(self, footprint: Footprint, at: Points) -> None:
        self.taken[self._under(footprint, at)] = False

    def _under(self, footprint: Footprint, at: Points) -> tuple[Cells, ...]:
        return tuple(np.clip(_cells(at) + footprint.cells, 0, np.subtract(self.size, 1)).T)


def _cells(points: Points) -> Cells:
    return np.asarray(np.round(points / CELL).astype(int) + _PAD)
