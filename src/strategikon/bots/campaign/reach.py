"""C4 for playouts: the rules' own search for roads, with its results cached."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import NamedTuple

from strategikon.campaign.roads import search, within
from strategikon.campaign.world import World


class Way(NamedTuple):
    stages: int
    seas: int
    halt: str  # where this season's march along it ends


class Reach:
    """A set of regions is kept as the bits of an integer, which is quick to compare."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.bit = {region: 1 << place for place, region in enumerate(world.regions)}
        self._nearby: dict[tuple[str, int], int] = {}
        self.within = partial(within, world)
        self._find = lru_cache(maxsize=2048)(self._search)

    def bits(self, regions: Iterable[str]) -> int:
        return sum(map(self.bit.__getitem__, regions))

    def starting(self, start: str, stages: int, friendly: int, sails: bool) -> dict[str, Way]:
        """The way with the fewest sea stages to each region within reach. Callers must not change it."""
        if (start, stages) not in self._nearby:
            self._nearby[start, stages] = self.bits(self.within(start, stages - 1))
        # Only the regions on the way matter, so most changes of borders leave the answer as it was.
        return self._find(start, stages, friendly & self._nearby[start, stages], sails)

    def _search(self, start: str, stages: int, friendly: int, sails: bool) -> dict[str, Way]:
        roads = search(self._world, start, stages, lambda region: friendly & self.bit[region], sails)
        season = self._world.settings.stages
        return {r.end: Way(r.stages, r.sea_stages, r.regions[min(r.stages, season)]) for r in roads}
