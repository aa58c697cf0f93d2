"""Borders: halfway between the points of different provinces, and then bent as rivers and ridges are."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import shapely
from shapely import LineString

from strategikon.atlas.building.shapes import Points, lines_of
from strategikon.atlas.building.terrain import Seed

_WAVES = ((330, 10), (150, 6.5), (68, 3.3), (31, 1.3))  # the length and height of each
_RIPPLES = 5  # of each length, in different directions
_STEP = 5


class Meander:
    """A smooth, seeded displacement of the whole sheet. Borders that it bends still meet as they did."""

    def __init__(self, seed: int) -> None:
        chance = np.random.RandomState(seed % 2**32)  # its numbers are the same in every NumPy
        lengths, heights = np.repeat(np.array(_WAVES), _RIPPLES, axis=0).T
        turns = (np.arange(len(lengths)) + chance.random_sample(len(lengths))) * np.pi / _RIPPLES
        ways = np.stack([np.cos(turns), np.sin(turns)])
        self._waves = ways * 2 * np.pi / (lengths * chance.uniform(0.8, 1.25, len(lengths)))
        self._phases = chance.uniform(0, 2 * np.pi, len(lengths))
        self._sways = np.stack([-ways[1], ways[0]], axis=1) * heights[:, None] * 0.75

    def bent(self, points: Points) -> Points:
        # In small moves, each across its wave, which can't fold the sheet.
        for _ in range(2):
            points = points + np.sin(points @ self._waves + self._phases) @ self._sways / 2
        return points

    def unbent(self, points: Points) -> Points:
        """The points that bending takes to these."""
        guess = points
        for _ in range(12):
            guess = guess + (points - self.bent(guess)) / 2
        return guess


def borders_among(seeds: Sequence[Seed], sheet: shapely.Polygon, meander: Meander | None) -> list[LineString]:
    """With no meander they run in calm curves, as at sea."""
    if len({seed.key for seed in seeds}) < 2:
        return []
    points = shapely.get_coordinates([seed.at for seed in seeds])
    points, kept = np.unique(
        np.round(meander.unbent(points) if meander else points, 1), axis=0, return_index=True
    )
    beyond = sheet.buffer(100, join_style="mitre")
    cells = shapely.voronoi_polygons(shapely.MultiPoint(points), extend_to=beyond, ordered=True)
    held = defaultdict(list)
    for index, cell in zip(kept, cells.geoms, strict=True):
        held[seeds[index].key].append(cell)
    edges = shapely.union_all([shapely.union_all(own).boundary for own in held.values()], grid_size=0.01)
    lines = [_softened(line, 4 if meander else 9) for line in lines_of(edges & beyond)]
    return [shapely.simplify(LineString(meander.bent(line) if meander else line), 0.9) for line in lines]


def _softened(line: LineString, reach: int) -> Points:
    """Each point averaged with those within `reach` steps of it. The ends stay where they are."""
    shares = np.linspace(0, 1, max(2, round(line.length / _STEP)) + 1)
    points = shapely.get_coordinates(shapely.line_interpolate_point(line, shares, normalized=True))
    index = np.arange(len(points))
    half = np.minimum(reach, np.minimum(index, index[::-1]))
    sums = np.concatenate([np.zeros((1, 2)), np.cumsum(points, axis=0)])
    softened: Points = (sums[index + half + 1] - sums[index - half]) / (2 * half + 1)[:, None]
    softened[[0, -1]] = np.array(line.coords)[[0, -1]]
    return softened
