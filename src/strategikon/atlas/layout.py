"""Where the cards of a diagram go, so that their routes are short and seldom cross."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import combinations
from math import isqrt
from random import Random

from strategikon.atlas.svg import Point
from strategikon.scenarios.picture import MOST_PLACES

CELL = 410  # between the middles of neighbouring cards, at least
MOST_UNTANGLED = 1000  # routes; more are a tangle however they run, and are drawn straight across a grid
_ROUNDS = 30
_EFFORT = 3000  # pairs of places, over all tries

Pair = tuple[int, int]


@lru_cache(maxsize=16)
def layout(count: int, joined: tuple[Pair, ...]) -> list[Point]:
    """Of several tries, the one with the fewest crossings. Too many places or routes get a plain grid."""
    if count > MOST_PLACES or len(joined) > MOST_UNTANGLED:
        across = isqrt(count) + 1
        return [((place % across + 0.5) * CELL, (place // across + 0.5) * CELL) for place in range(count)]
    steps = _steps_between(count, joined)
    tries = max(1, min(12, _EFFORT // max(1, len(steps))))
    layouts = (_settled(count, steps, Random(seed)) for seed in range(tries))
    return _spread(_levelled(min(layouts, key=lambda points: _crossings(points, joined))))


def _steps_between(count: int, joined: Sequence[Pair]) -> dict[Pair, float]:
    """How far apart each two places are by route. A hub's routes are longer, to make room around it."""
    neighbours: list[list[int]] = [[] for _ in range(count)]
    for first, second in joined:
        neighbours[first].append(second)
        neighbours[second].append(first)
    steps: dict[Pair, float] = {}
    for start in range(count):
        found: dict[int, float] = {}
        edge = [(0.0, start)]
        while edge:
            far, place = heappop(edge)
            if place not in found:
                found[place] = far
                for other in neighbours[place]:
                    crowd = max(len(neighbours[place]), len(neighbours[other]))
                    heappush(edge, (far + max(1, crowd / 4 - 1), other))
        steps |= {(start, end): found.get(end, max(found.values()) + 2) for end in range(start)}
    return steps


def _settled(count: int, steps: dict[Pair, float], chance: Random) -> list[complex]:
    """Places pulled in pairs, ever more gently, to lie as far apart as the routes between them."""
    points = [complex(chance.random(), chance.random()) for _ in range(count)]
    pairs = list(steps.items())
    first_pull = max(steps.values(), default=1) ** 2
    for turn in range(_ROUNDS):
        pull = first_pull * (0.01 / first_pull) ** (turn / (_ROUNDS - 1))
        chance.shuffle(pairs)
        for (first, second), apart in pairs:
            gap = points[first] - points[second]
            shift = min(1, pull / apart**2) * gap * (1 - apart / (abs(gap) or 1)) / 2
            points[first] -= shift
            points[second] += shift
    return points


def _crossings(points: Sequence[complex], joined: Sequence[Pair]) -> int:
    def parts(line: Pair, other: Pair) -> bool:
        way = (points[line[1]] - points[line[0]]).conjugate()
        first, second = ((way * (points[end] - points[line[0]])).imag for end in other)
        return first * second < -1e-9

    return sum(parts(first, second) and parts(second, first) for first, second in combinations(joined, 2))


def _levelled(points: Sequence[complex]) -> list[complex]:
    """Turned so that the long way lies across the page."""
    middle = sum(points) / len(points)
    lean = sum((point - middle) ** 2 for point in points) ** 0.5 or 1
    return [(point - middle) * abs(lean) / lean for point in points]


def _spread(settled: Sequence[complex]) -> list[Point]:
    """In the picture's units, with no card too near another."""
    points = [point * CELL for point in settled]
    for _ in range(10 * _ROUNDS):
        close = [
            (a, b) for a, b in combinations(range(len(points)), 2) if abs(points[a] - points[b]) < CELL - 20
        ]
        for first, second in close:
            gap = points[first] - points[second] or 1
            shift = gap * (CELL / abs(gap) - 1) / 2
            points[first] += shift
            points[second] -= shift
        if not close:
            break
    left, top = min(point.real for point in points), min(point.imag for point in points)
    return [(point.real - left + CELL / 2, point.imag - top + CELL / 2) for point in points]
