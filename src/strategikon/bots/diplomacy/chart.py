"""How near each place lies to each centre, for an army and for a fleet. Worked out once for a board."""

from collections.abc import Mapping
from functools import lru_cache
from heapq import heappop, heappush

from strategikon.diplomacy.board import Board

_FADE = 0.35  # what is left of a centre's attraction with each step away from it
_EMBARKING = 2.5  # steps: an army has to wait for a fleet

Links = Mapping[str, Mapping[str, float]]


class Chart:
    """An army's places include the seas, where it is aboard a fleet."""

    def __init__(self, board: Board) -> None:
        self.centres = tuple(sorted(board.centres))
        self.nearness = {
            kind: {place: self._nearness(board, links, place) for place in links}
            for kind, links in (("A", _army_links(board)), ("F", _fleet_links(board)))
        }
        by_land = {code: dict.fromkeys(reach, 1.0) for code, reach in board.steps["A"].items()}
        self.overland = {code: board.centres.intersection(_distances(by_land, code)) for code in by_land}

    def _nearness(self, board: Board, links: Links, start: str) -> tuple[float, ...]:
        nearness: dict[str, float] = {}
        for place, steps in _distances(links, start).items():
            # Next to a centre is as near as in it: what taking it is worth is counted elsewhere.
            nearness.setdefault(board.province[place], _FADE ** max(steps - 1, 0))
        return tuple(nearness.get(centre, 0.0) for centre in self.centres)


@lru_cache(maxsize=16)
def chart_of(board: Board) -> Chart:
    return Chart(board)


def _fleet_links(board: Board) -> Links:
    return {
        place: {to: 1.0 for places in reach.values() for to in places}
        for place, reach in board.steps["F"].items()
    }


def _army_links(board: Board) -> Links:
    ashore = {
        code: dict.fromkeys(reach, 1.0) | dict.fromkeys(board.waters[code], _EMBARKING)
        for code, reach in board.steps["A"].items()
    }
    return ashore | {sea: dict.fromkeys(board.neighbours[sea], 1.0) for sea in sorted(board.seas)}


def _distances(links: Links, start: str) -> dict[str, float]:
    """The places within reach, nearest first."""
    distances: dict[str, float] = {}
    queue = [(0.0, start)]
    while queue:
        steps, place = heappop(queue)
        if place not in distances:
            distances[place] = steps
            for near, cost in links[place].items():
                if near not in distances:
                    heappush(queue, (steps + cost, near))
    return distances
