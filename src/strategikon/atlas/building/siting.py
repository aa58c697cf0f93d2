"""Finding room for a name or a sign: inside its province if it can be, and never over anything else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from shapely import LineString

from strategikon.atlas.building.plan import Plan
from strategikon.atlas.building.room import CELL, TAKEN, Costs, Footprint, Room
from strategikon.atlas.building.shapes import Points
from strategikon.atlas.lettering import extent, ways_to_break
from strategikon.scenarios.picture import Label

# Everything is weighed on one scale. These are the costs of each size and slant of type,
NAME_SIZES = {54: 0, 49: 0.2, 45: 0.45, 41: 0.8, 38: 1.3, 35: 2}
CITY_SIZES = {52: 0, 48: 0.7, 44: 1.6, 40: 3}
CODE_SIZES = {84: 0, 74: 0.6, 66: 1.3, 58: 2.2, 50: 3.4, 42: 5}
SLANTS = {0: 0, -25: 1, 25: 1, -45: 1.3, 45: 1.3, -65: 1.7, 65: 1.7, -90: 2}
_SECOND_LINE = 0.25
# and of lying wholly over each kind of ground.
OFFSHORE, TRESPASS, _ON_BORDER, _ON_ROUTE = 10, 400, 5, 130

_SHORTLIST = 40
_LONGEST_NAME = 800

Spot = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Setting:
    """One way to set a name."""

    lines: tuple[str, ...]
    size: int
    footprint: Footprint
    cost: float

    def label(self, at: Points) -> Label:
        return Label(lines=self.lines, at=whole(at), size=self.size, angle=int(self.footprint.angle))


def settings(name: str, sizes: Mapping[int, float], *, sea: bool, slanted: bool) -> list[Setting]:
    """The cheapest first."""
    found = []
    for lines, size, angle in product(ways_to_break(name), sizes, SLANTS if slanted else [0]):
        width, height = extent(lines, size, "italic" if sea else "regular")
        shrink = min(1, _LONGEST_NAME / max(width, 1))
        footprint = Footprint(CELL, width * shrink, height * shrink - CELL, angle)
        cost = sizes[size] + SLANTS[angle] + _SECOND_LINE * (len(lines) - 1)
        found.append(Setting(lines, int(size * shrink), footprint, cost))
    return sorted(found, key=lambda setting: setting.cost)


class Surveyor:
    def __init__(self, plan: Plan, room: Room, lines: Sequence[LineString]) -> None:
        """`lines` are the routes and crossings, which things should keep off."""
        self.plan, self.room = plan, room
        self._routes = room.mask(line.buffer(8) for line in lines)

    def field(self, key: str, trespass: float = TRESPASS, on_route: float = _ON_ROUTE) -> Costs:
        """What it costs for one of a province's things to cover each cell."""
        room, is_sea = self.room, self.plan.sites[key].kind == "sea"
        by_owner = np.full(len(room.numbers) + 1, trespass if is_sea else OFFSHORE, dtype=float)
        for other, number in room.numbers.items():
            if is_sea or self.plan.sites[other].kind == "land":
                by_owner[number] = 0 if other == key else trespass
        return self.costed(by_owner[room.owners], on_route)

    def costed(self, ground: Costs, on_route: float = _ON_ROUTE) -> Costs:
        ground[self._routes] += on_route
        ground[self.room.taken] = TAKEN
        return ground

    def disc_costs(self, disc: Footprint, sites: Points, field: Costs) -> Costs:
        """A disc would rather not graze a border either."""
        wider = self.room.cost(Footprint(disc.margin + 2 * CELL), sites, np.minimum(field, _ON_BORDER))
        return self.room.cost(disc, sites, field) + wider

    def settle(self, footprint: Footprint, ideal: Spot, field: Costs) -> Spot:
        """Take the best room near a point."""
        sites = self.room.sites_near(ideal)
        costs = self.room.cost(footprint, sites, field) + 6 * hundreds(sites - ideal)
        self.room.take(footprint, sites[costs.argmin()])
        return whole(sites[costs.argmin()])

    def letter(self, choices: Sequence[Setting], ideal: Spot, field: Costs, pull: float = 1.2) -> Label:
        """Take the best room for a name near a point. `pull` is the cost of each 100 units away from it."""
        sites = self.room.sites_near(ideal)
        least, best, at = np.inf, choices[0], sites[0]
        for setting in choices:
            if setting.cost >= least:
                break
            away = (
                hundreds(sites - ideal) / 3 + np.maximum(setting.footprint.distance(ideal - sites), 0) / 100
            )
            costs = setting.cost + self.room.cost(setting.footprint, sites, field) + pull * away
            if costs.min() < least:
                least, best, at = costs.min(), setting, sites[costs.argmin()]
        self.room.take(best.footprint, at)
        return best.label(at)

    def together(
        self,
        choices: Sequence[Setting],
        discs: Mapping[Footprint, Costs],
        sites: Points,
        field: Costs,
        away: Costs,
    ) -> tuple[Setting, list[Points]]:
        """The best room for a name and some discs at once, since each leaves the rest less."""
        floor = sum(costs.min() for costs in discs.values())
        found: list[tuple[float, Setting, list[Points]]] = []
        for setting in choices:
            if found and setting.cost + floor >= min(cost for cost, *_ in found):
                break
            costs = setting.cost + self.room.cost(setting.footprint, sites, field) + away
            cost, points = _apart(setting.footprint, costs, discs, sites)
            found.append((cost, setting, points))
        return min(found, key=lambda entry: entry[0])[1:]


def _apart(
    name: Footprint, costs: Costs, discs: Mapping[Footprint, Costs], sites: Points
) -> tuple[float, list[Points]]:
    shortlist = np.argsort(costs, kind="stable")[:_SHORTLIST]
    total, placed = costs[shortlist], [(name, sites[shortlist])]
    for disc, own_costs in discs.items():
        good = np.argsort(own_costs, kind="stable")[: 8 * _SHORTLIST]
        clashes = sum(other.distance(sites[good] - at[:, None]) < disc.margin + 3 for other, at in placed)
        choices = own_costs[good] + TAKEN * clashes
        total = total + choices.min(axis=1)
        placed.append((disc, sites[good[choices.argmin(axis=1)]]))
    return float(total.min()), [at[total.argmin()] for _, at in placed]


def hundreds(offsets: Points) -> Costs:
    return np.asarray(np.linalg.norm(offsets, axis=1) / 100)


def whole(point: Sequence[float] | Points) -> Spot:
    return round(point[0]), round(point[1])
