"""What is wrong with a map, with where it is and the cure."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Point

from strategikon.atlas.building.adjacency import Adjacency, length_of
from strategikon.atlas.building.coordinates import written
from strategikon.atlas.building.expected import Expected
from strategikon.atlas.building.plan import Plan
from strategikon.atlas.building.projection import Projection
from strategikon.atlas.building.provinces import Edge, Provinces
from strategikon.atlas.building.shapes import polygons_of
from strategikon.atlas.building.terrain import Terrain
from strategikon.core.words import listed

SHORTEST_BORDER = 22  # about a quarter of the width of a piece


@dataclass(frozen=True, slots=True)
class Fault:
    text: str
    at: Point | None = None

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Inspector:
    plan: Plan
    projection: Projection
    terrain: Terrain
    provinces: Provinces

    def cut_in_two(self) -> Iterator[Fault]:
        """A province may have islands, but only one piece of any one landmass or body of water."""
        for mass in self.terrain.masses:
            for key in dict.fromkeys(seed.key for seed in mass.seeds if seed.key in self.provinces.shapes):
                pieces = polygons_of(self.provinces.shapes[key])
                own = shapely.MultiPoint([seed.at for seed in mass.seeds if seed.key == key])
                here = [piece for piece in pieces if piece.intersects(own)]
                if len(here) > 1:
                    at = min(here, key=shapely.area).representative_point()
                    yield Fault(
                        f"{self.plan.name(key)} is cut in two: a part near {self._where(at)} lies apart. "
                        "Add a point between the parts, or take one away.",
                        at,
                    )

    def short_borders(self, adjacency: Adjacency) -> Iterator[Fault]:
        split = {
            (place, sea): edges
            for coasts in adjacency.coasts.values()
            for place, coast in coasts.items()
            for sea, edges in coast.shores.items()
            if len(coasts) > 1
        }
        borders = {pair: edges for pair, edges in adjacency.borders.items() if pair[0] < pair[1]} | split
        for (first, second), edges in borders.items():
            if length_of(edges) < SHORTEST_BORDER:
                at = _middle(edges)
                channel = " If it is a strait, widen it under [channels]." * (
                    {first, second} <= adjacency.seas
                )
                yield Fault(
                    f"The border of {self.plan.name(first)} and {self.plan.name(second)}, "
                    f"near {self._where(at)}, is too short to see. Move a point of one of them towards "
                    f"there, or a third place's, to part them.{channel}",
                    at,
                )

    def unreachable(self, keys: Sequence[str], neighbours: Mapping[str, set[str]]) -> Iterator[Fault]:
        groups: list[set[str]] = []
        for key in keys:
            near = {key} | neighbours.get(key, set())
            groups = [g for g in groups if not g & near] + [near.union(*(g for g in groups if g & near))]
        for group in sorted(groups, key=len)[:-1]:
            cut_off = [key for key in keys if key in group]
            cure = "Add a sea or a strait." if self.plan.is_board else "Add a strait or a route."
            names = listed(map(self.plan.name, cut_off))
            yield Fault(f"{names} can't be reached from the rest. {cure}", self.terrain.cities[cut_off[0]])

    def misplaced_units(self, adjacency: Adjacency) -> Iterator[Fault]:
        crowds = Counter(unit.province for unit in self.plan.units)
        for unit in self.plan.units:
            name, at = self.plan.name(unit.province), self.terrain.cities[unit.province]
            berths = list(adjacency.coasts[unit.province]) if unit.letters.endswith("F") else [unit.province]
            if crowds.pop(unit.province, 0) > 1:
                yield Fault(f"{name} has more than one starting unit. Keep one.", at)
            elif not berths:
                yield Fault(
                    f"{name} has a fleet, and no coast. Give it a point on the shore, or an army.", at
                )
            elif unit.place not in berths:
                yield Fault(f"The unit in {name} must stand at {listed(berths, 'or')}. Say so.", at)

    def disagreements(self, adjacency: Adjacency, expected: Expected) -> Iterator[Fault]:
        lists = (
            ("An army", adjacency.army(), expected.army_adjacency),
            ("A fleet", adjacency.fleet(), expected.fleet_adjacency),
        )
        for unit, drawn, given in lists:
            on_picture, on_list = _pairs(drawn), _pairs(given)
            for first, second in sorted(on_picture ^ on_list):
                has, lacks = ("picture", "list") if (first, second) in on_picture else ("list", "picture")
                edges = adjacency.borders.get((first[:3], second[:3]))
                at = _middle(edges) if edges else None
                near = f", near {self._where(at)}" if at else ""
                yield Fault(
                    f"{unit} can go between {first} and {second} on the {has}{near}, but not on the {lacks}.",
                    at,
                )

    def _where(self, at: Point) -> str:
        latitude, longitude = self.projection.to_globe(np.array(at.coords))[0]
        return written((latitude, longitude))


def _middle(edges: Sequence[Edge]) -> Point:
    return shapely.MultiLineString(edges).centroid


def _pairs(adjacency: Mapping[str, list[str]]) -> set[tuple[str, str]]:
    moves = ((place.upper(), other.upper()) for place, others in adjacency.items() for other in others)
    return {(min(move), max(move)) for move in moves}
