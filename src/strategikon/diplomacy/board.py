"""The board: its provinces, and where armies and fleets can move from each."""

from collections.abc import Collection, Container, Iterable, Mapping
from sys import intern
from typing import Literal

from strategikon.core.errors import Illegal
from strategikon.core.frozen import dataclass
from strategikon.diplomacy.position import SIGNS, Unit

# For each place (a province or a coast): the provinces next to it, and their places that it can reach.
Steps = dict[str, dict[str, tuple[str, ...]]]


@dataclass(frozen=True, slots=True)
class Province:
    name: str
    kind: Literal["land", "coast", "port", "sea"]  # a port is a coast in which a fleet can convoy (P16)
    centre: bool = False
    home: str | None = None
    coasts: tuple[str, ...] = ()  # such as STP/NC, where there are several


class Board:
    def __init__(
        self,
        provinces: Mapping[str, Province],
        armies: Mapping[str, Collection[str]],
        fleets: Mapping[str, Collection[str]],
        aliases: Mapping[str, str],
        impassable: tuple[str, ...],
        realms: Mapping[str, Collection[str]],
    ) -> None:
        self.provinces = {intern(code): provinces[code] for code in sorted(provinces)}
        self.aliases = aliases
        self.impassable = impassable
        self.realms = realms  # the provinces within a power's borders, where the map marks them
        self.province = {place: code for code, p in self.provinces.items() for place in (code, *p.coasts)}
        # For each place: its province, and the place again if that province has several coasts.
        self.parts = {
            place: (code, place if provinces[code].coasts else "") for place, code in self.province.items()
        }
        self.names = {code: p.name for code, p in self.provinces.items()}
        self.seas = frozenset(code for code, p in provinces.items() if p.kind == "sea")
        self.ports = frozenset(code for code, p in provinces.items() if p.kind == "port")
        self.waterways = self.seas | self.ports  # where a fleet can convoy
        self.centres = frozenset(code for code, p in self.provinces.items() if p.centre)
        self.homes = {code: p.home for code, p in self.provinces.items() if p.home}

        by_land = self._steps(armies, (code for code in self.provinces if code not in self.seas))
        by_sea = self._steps(fleets, (place for code in self.provinces for place in self.fleet_places(code)))
        self.steps = {sign: by_land if sign.endswith("A") else by_sea for sign in SIGNS}

        afloat = {p: {to for at in self.fleet_places(p) for to in by_sea[at]} for p in self.provinces}
        self.waters = {code: tuple(sorted(near & self.waterways)) for code, near in afloat.items()}
        self.shores = {sea: tuple(sorted(afloat[sea] - self.seas)) for sea in self.waterways}
        self.neighbours = {p: tuple(sorted({*near, *by_land.get(p, ())})) for p, near in afloat.items()}

    def _steps(self, borders: Mapping[str, Collection[str]], places: Iterable[str]) -> Steps:
        steps: Steps = {intern(place): {} for place in places}
        for place, reach in steps.items():
            for to in map(intern, sorted(borders.get(place, ()))):
                reach[self.province[to]] = (*reach.get(self.province[to], ()), to)
        return steps

    def code(self, place: str) -> str:
        """The province of a place that an order names, whether or not it has such a coast."""
        if place in self.province:
            return self.province[place]
        code = place.partition("/")[0]
        if code not in self.provinces:
            raise Illegal(f"There is no province {code} on this board.", "P2")
        return code

    def fleet_places(self, code: str) -> tuple[str, ...]:
        """The places where a fleet can lie in a province."""
        province = self.provinces[code]
        return () if province.kind == "land" else province.coasts or (code,)

    def suits(self, sign: str, place: str) -> bool:
        """Whether this kind of unit can be in a province."""
        kind = self.provinces[place.partition("/")[0]].kind
        return kind != {"A": "sea", "F": "land"}.get(sign[-1:])

    def convoy_fleets(self, units: Mapping[str, Unit]) -> Container[str]:
        """Of the waterways, this holds those that have a fleet. A unit in a port may be an army."""
        return {code for code, unit in units.items() if unit.kind == "F"} if self.ports else units

    def landings(self, code: str) -> tuple[str, ...]:
        """Where an army can get off a fleet in this province (A4, A5)."""
        if code in self.seas:
            return self.shores[code]
        return tuple(dict.fromkeys((code, *self.steps["A"][code], *self.shores.get(code, ()))))

    def gangways(self, code: str) -> tuple[str, ...]:
        """Where an army in this province can board a fleet (A2)."""
        return tuple(dict.fromkeys((*self.waters[code], *self.steps["A"][code])))

    def name(self, place: str) -> str:
        if place in self.names:
            return self.names[place]
        code, _, coast = place.partition("/")
        return self.names[code] + (f" ({coast.lower()})" if coast else "")

    def distances(self, starts: Iterable[str], wanted: Iterable[str] | None = None) -> dict[str, int]:
        """Each province's distance from the nearest start, by land or sea. Stops once `wanted` are found."""
        distances = dict.fromkeys(starts, 0)
        missing = set(self.provinces if wanted is None else wanted) - distances.keys()
        queue = list(distances)
        for code in queue:
            if not missing:
                break
            for near in self.neighbours[code]:
                if near not in distances:
                    distances[near] = distances[code] + 1
                    missing.discard(near)
                    queue.append(near)
        return distances
