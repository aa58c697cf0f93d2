"""Finding the best of a few courses from noisy trials."""

from collections.abc import Callable, Sequence
from math import ceil, sqrt
from typing import TypeVar

C = TypeVar("C")

_HEAT = 8  # trials of each course between two looks
_CONVINCING = 2.0  # standard errors behind the leader


def best_course(courses: Sequence[C], trial: Callable[[C, int], float], trials: int) -> C:
    """A race: a course drops out once it is clearly behind, and the field narrows as the trials run out.

    Every course meets the same numbered trials, so luck cancels. Of equals, the earlier stays.
    """
    results: list[list[float]] = [[] for _ in courses]
    heat, spent = max(2, min(_HEAT, trials // (3 * len(courses)))), 0
    while True:
        for index, so_far in enumerate(results):
            so_far.extend([trial(courses[index], len(so_far) + number) for number in range(heat)])
        spent += heat * len(courses)
        first, *others = sorted(range(len(courses)), key=lambda index: -sum(results[index]))
        rivals = [index for index in others if _may_catch_up(results[index], results[first])]
        room = min(ceil((trials - spent) / (4 * heat)), (trials - spent) // heat - 1)
        if not rivals or room < 1:
            return courses[first]
        left = sorted([first, *rivals[:room]])
        courses, results = [courses[index] for index in left], [results[index] for index in left]


def _may_catch_up(results: Sequence[float], leaders: Sequence[float]) -> bool:
    gaps = [ahead - behind for ahead, behind in zip(leaders, results, strict=True)]
    return sum(gaps) < _CONVINCING * sqrt(sum(gap * gap for gap in gaps))
