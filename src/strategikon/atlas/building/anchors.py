"""Where each name, piece and city goes: inside its province if it can, and never over anything else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import shapely
from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry

from strategikon.atlas.building.adjacency import Coast
from strategikon.atlas.building.plan import Plan
from strategikon.atlas.building.provinces import Provinces
from strategikon.atlas.building.room import CELL, TAKEN, Costs, Footprint, Room
from strategikon.atlas.building.shapes import Points, outline, polygons_of
from strategikon.atlas.drawing import note_box
from strategikon.atlas.lettering import Face, extent, ways_to_break
from strategikon.atlas.marks import BOARD_NOTES, CENTRE_RADIUS, CITY_RADIUS, NOTES
from strategikon.atlas.pieces import RADIUS, SPARE_SCALE
from strategikon.scenarios.picture import Label, Place

# What each size and slant of type costs, on the scale of the costs below.
_SIZES = {54: 0, 49: 0.2, 45: 0.45, 41: 0.8, 38: 1.3, 35: 2}
_CODE_SIZES = {84: 0, 74: 0.6, 66: 1.3, 58: 2.2, 50: 3.4, 42: 5}
_ANGLES = {0: 0, -25: 1, 25: 1, -45: 1.3, 45: 1.3, -65: 1.7, 65: 1.7, -90: 2}
_SECOND_LINE = 0.25
# What it costs for a thing to lie wholly over each kind of ground, and to lie 100 units from its ideal.
_OFFSHORE, _TRESPASS, _ON_BORDER, _ON_ROUTE, _ASTRAY = 10, 400, 5, 16, 0.45
_SHORTLIST = 40

_PIECE = Footprint(RADIUS)


@dataclass(frozen=True, slots=True)
class _Setting:
    """One way to set a name."""

    lines: tuple[str, ...]
    size: int
    footprint: Footprint
    cost: float

    def label(self, at: Points) -> Label:
        return Label(lines=self.lines, at=_whole(at), size=self.size, angle=int(self.footprint.angle))


class Anchors:
    def __init__(
        self,
        plan: Plan,
        provinces: Provinces,
        cities: Mapping[str, Point],
        room: Room,
        lines: Sequence[LineString],
    ) -> None:
        """`lines` are the routes and crossings, which things should keep off."""
        self.plan, self.cities, self.room, self.shapes = plan, cities, room, provinces.shapes
        self.dry = room.mask([provinces.land])
        self.clutter = _ON_ROUTE * room.mask(line.buffer(8) for line in lines).astype(float)
        if plan.file.note:
            width, height = room.extent
            room.taken |= room.mask([shapely.box(*note_box(plan.file.note, width, height)).buffer(CELL)])
        self.lettered = np.zeros_like(room.taken)
        self.homes = {key: self._home(key) for key in self.shapes}

    def places(self, coasts: Mapping[str, Mapping[str, Coast]]) -> dict[str, Place]:
        """The small choose first, and nothing that is seldom needed chooses before anything that often is."""
        board = self.plan.is_board
        keys = sorted(self.shapes if board else self.plan.keys("land"), key=lambda key: self.homes[key].area)
        for key in () if board else keys:
            self.room.take(Footprint(CITY_RADIUS), np.array(self.cities[key].coords[0]))
        places = {key: self._place(key) for key in keys}
        for key in keys:
            split = coasts[key] if board and len(coasts.get(key, ())) > 1 else {}
            berths = {name: self._berth(key, coast) for name, coast in split.items()}
            places[key] = places[key].model_copy(update={"coasts": berths})
        for key in self.plan.keys("land") if board else ():
            ideal = np.array(places[key].city or places[key].spots[0], dtype=float)
            at = self._settle(Footprint(2, *BOARD_NOTES), ideal, self._field(key, 4 * _OFFSHORE))
            places[key] = places[key].model_copy(update={"notes": at})
        for key in keys * (1 if board else 2):
            spots = (*places[key].spots, self._spare(key, places[key].spots[0]))
            places[key] = places[key].model_copy(update={"spots": spots})
        if board:
            self.room.taken &= ~self.lettered
            places = {
                key: places[key].model_copy(update={"code": self._code(key, places[key])}) for key in keys
            }
        else:
            places |= {key: self._sea_name(key) for key in self.plan.keys("sea") if key in self.cities}
        return {key: places[key] for key in self.plan.sites if key in places}

    def _home(self, key: str) -> BaseGeometry:
        """The piece of a province that holds its first point."""
        city = self.cities.get(key, Point(0, 0))
        return min(polygons_of(self.shapes[key]), key=city.distance, default=city).simplify(4)

    def _field(self, key: str, trespass: float = _TRESPASS) -> Costs:
        """What it costs for one of a province's things to cover each cell."""
        room, is_sea = self.room, self.plan.sites[key].kind == "sea"
        by_owner = np.full(len(room.numbers) + 1, trespass if is_sea else _OFFSHORE, dtype=float)
        for other, number in room.numbers.items():
            if is_sea or self.plan.sites[other].kind == "land":
                by_owner[number] = 0 if other == key else trespass
        field = by_owner[room.owners] + self.clutter
        field[room.taken] = TAKEN
        return np.asarray(field)

    def _face(self, key: str) -> Face:
        return "italic" if self.plan.sites[key].kind == "sea" else "regular"

    def _settings(
        self, key: str, name: str, sizes: Mapping[int, float], *, notes: bool = False
    ) -> list[_Setting]:
        """The cheapest first. A region's name lies level, with room below for its marks."""
        settings = []
        for lines, size, angle in product(ways_to_break(name), sizes, [0] if notes else _ANGLES):
            width, height = extent(lines, size, self._face(key))
            if notes:
                width, height = max(width, NOTES[0]), height + NOTES[1]
            cost = sizes[size] + _ANGLES[angle] + _SECOND_LINE * (len(lines) - 1)
            settings.append(_Setting(lines, size, Footprint(CELL, width, height - CELL, angle), cost))
        return sorted(settings, key=lambda setting: setting.cost)

    def _place(self, key: str) -> Place:
        """A name, its piece and its centre are placed together, since each leaves the rest less room."""
        board, home, field = self.plan.is_board, self.homes[key], self._field(key)
        city = np.array(self.cities[key].coords[0])
        heart = _heart(home) if board else city
        sites = self.room.sites(home.buffer(110, quad_segs=2) & Point(heart).buffer(520), 1100)
        astray = _ASTRAY * np.linalg.norm(sites - heart, axis=1) / 100 * (1 if board else 4)
        inside = shapely.contains_xy(home, *sites.T)
        things = [(_PIECE, self._cost(_PIECE, sites, field) + 2 * astray + 3 * ~inside)]
        if board and key in self.plan.centres:
            centre = Footprint(CENTRE_RADIUS + 2)
            away = _ASTRAY * np.linalg.norm(sites - city, axis=1) / 100
            things.append((centre, 2 * self._cost(centre, sites, field) + 2 * away + 20 * ~inside))
        best = None
        for setting in self._settings(key, self.plan.name(key), _SIZES, notes=not board):
            if best and setting.cost + sum(costs.min() for _, costs in things) >= best[0]:
                break
            costs = setting.cost + self.room.cost(setting.footprint, sites, field) + astray
            cost, chosen = _together(setting.footprint, costs, things, sites)
            if best is None or cost < best[0]:
                best = cost, setting, chosen
        assert best
        _, setting, (middle, spot, *centres) = best
        for (footprint, _), at in zip(things, (spot, *centres), strict=True):
            self.room.take(footprint, at)
        before = self.room.taken.copy()
        self.room.take(setting.footprint, middle)
        self.lettered |= self.room.taken & ~before
        return Place(
            sea=self.plan.sites[key].kind == "sea",
            outline=outline(self.shapes[key]),
            label=setting.label(middle - (0, 0 if board else NOTES[1] / 2)),
            spots=(_whole(spot),),
            city=next(map(_whole, centres), None) if board else _whole(city),
            notes=None if board else _whole(middle + np.array([0, setting.footprint.height - NOTES[1]]) / 2),
        )

    def _cost(self, disc: Footprint, sites: Points, field: Costs) -> Costs:
        """Of a disc, which would rather not graze a border either."""
        wider = self.room.cost(Footprint(disc.margin + 2 * CELL), sites, np.minimum(field, _ON_BORDER))
        return self.room.cost(disc, sites, field) + wider

    def _nearest(
        self, footprint: Footprint, ideal: Points, field: Costs, pull: float
    ) -> tuple[float, Points]:
        sites = self.room.sites(Point(ideal).buffer(330), 1200)
        costs = self.room.cost(footprint, sites, field) + pull * np.linalg.norm(sites - ideal, axis=1) / 100
        return float(costs.min()), sites[costs.argmin()]

    def _settle(self, footprint: Footprint, ideal: Points, field: Costs) -> tuple[int, int]:
        _, at = self._nearest(footprint, ideal, field, pull=6)
        self.room.take(footprint, at)
        return _whole(at)

    def _berth(self, key: str, coast: Coast) -> tuple[int, int]:
        """Where a fleet stands on one of several coasts."""
        middle = shapely.shortest_line(coast.line, coast.line.centroid).coords[0]
        return self._settle(_PIECE, np.array(middle), self._field(key))

    def _spare(self, key: str, spot: tuple[int, int]) -> tuple[int, int]:
        """For a dislodged unit, or another army. It matters most that it is near."""
        radius = (RADIUS + 8) * SPARE_SCALE if self.plan.is_board else RADIUS
        return self._settle(Footprint(radius), np.array(spot, dtype=float), self._field(key, 1.5 * _OFFSHORE))

    def _lettered_near(self, settings: Sequence[_Setting], ideal: Points, field: Costs) -> Label:
        found: list[tuple[float, _Setting, Points]] = []
        for setting in settings:
            if found and setting.cost >= min(cost for cost, *_ in found):
                break
            cost, at = self._nearest(setting.footprint, ideal, field, pull=1.2)
            found.append((cost + setting.cost, setting, at))
        _, setting, at = min(found, key=lambda entry: entry[0])
        self.room.take(setting.footprint, at)
        return setting.label(at)

    def _code(self, key: str, place: Place) -> Label:
        level = [setting for setting in self._settings(key, key, _CODE_SIZES) if not setting.footprint.angle]
        return self._lettered_near(level, np.array(place.label.at, dtype=float), self._field(key))

    def _sea_name(self, key: str) -> Place:
        field = np.where(self.room.taken, TAKEN, _TRESPASS * self.dry + 8 * self.clutter)
        settings = self._settings(key, self.plan.name(key), _SIZES)
        label = self._lettered_near(settings, np.array(self.cities[key].coords[0]), field)
        return Place(sea=True, outline="", label=label, spots=(label.at,))


def _together(
    name: Footprint, costs: Costs, things: Sequence[tuple[Footprint, Costs]], sites: Points
) -> tuple[float, list[Points]]:
    """The least cost of a name and some discs that don't overlap, and where each goes."""
    shortlist = np.argsort(costs, kind="stable")[:_SHORTLIST]
    total, placed = costs[shortlist], [(name, sites[shortlist])]
    for disc, own_costs in things:
        good = np.argsort(own_costs, kind="stable")[: 8 * _SHORTLIST]
        clashes = sum(other.distance(sites[good] - at[:, None]) < disc.margin + 3 for other, at in placed)
        choices = own_costs[good] + TAKEN * clashes
        total = total + choices.min(axis=1)
        placed.append((disc, sites[good[choices.argmin(axis=1)]]))
    return float(total.min()), [at[total.argmin()] for _, at in placed]


def _heart(shape: BaseGeometry) -> Points:
    """Between the middle of its widest part and the middle of the whole."""
    widest = shapely.get_coordinates(shapely.maximum_inscribed_circle([shape], 5))[0]
    middle = shapely.get_coordinates(shape.centroid)[0]
    return np.asarray((widest + middle) / 2 if shape.contains(shape.centroid) else widest)


def _whole(point: Points) -> tuple[int, int]:
    return round(point[0]), round(point[1])
