"""C4 for playouts: where a march can go. A set of regions is the bits of a number, to be quick to compare."""

from collections.abc import Iterable
from typing import NamedTuple

from strategikon.campaign.world import World


class Way(NamedTuple):
    stages: int
    seas: int
    halt: str  # where this season's march along it ends


class Ways:
    def __init__(self, world: World) -> None:
        self._regions = world.regions
        self._in_a_season = world.settings.stages
        self.bit = {region: 1 << place for place, region in enumerate(world.regions)}
        self._nearby: dict[tuple[str, int], int] = {}
        self._found: dict[tuple[str, int, int, bool], dict[str, Way]] = {}

    def bits(self, regions: Iterable[str]) -> int:
        return sum(self.bit[region] for region in regions)

    def starting(self, start: str, stages: int, friendly: int, sails: bool) -> dict[str, Way]:
        """To each region that a march through friendly ones comes to, with as little sea as may be."""
        if (start, stages) not in self._nearby:
            self._nearby[start, stages] = self.bits(self._find(start, stages - 1, -1, True))
        # Only the regions on the way matter, so most changes of borders leave the answer as it was.
        key = start, stages, friendly & self._nearby[start, stages], sails
        if key not in self._found:
            self._found[key] = self._find(*key)
        return self._found[key]

    def _find(self, start: str, stages: int, friendly: int, sails: bool) -> dict[str, Way]:
        ways, frontier = {start: Way(0, 0, start)}, {start: Way(0, 0, start)}
        for stage in range(1, stages + 1):
            reached = {}
            for region, (_, seas, halt) in frontier.items():
                for onward, by_sea in self._regions[region].routes.items():
                    known = ways.get(onward)
                    if (sails or not by_sea) and (known is None or seas + by_sea < known.seas):
                        way = Way(stage, seas + by_sea, onward if stage <= self._in_a_season else halt)
                        ways[onward] = reached[onward] = way
            frontier = {region: way for region, way in reached.items() if friendly & self.bit[region]}
        del ways[start]
        return ways
