"""Finding the best of a few courses from noisy trials."""

from collections.abc import Callable, Sequence
from math import ceil, log2
from typing import TypeVar

C = TypeVar("C")

_FEWEST_TRIALS = 2  # of each course in a round


def best_course(courses: Sequence[C], trial: Callable[[C, int], float], trials: int) -> C:
    """Sequential halving: the trials are shared among rounds, and after each the worse half drops out.

    Every course meets the same numbered trials, so luck cancels. Of equals, the earlier stays.
    """
    left, totals, tried = list(range(len(courses))), [0.0] * len(courses), 0
    rounds = ceil(log2(len(courses)))
    for _ in range(rounds):
        more = max(_FEWEST_TRIALS, trials // rounds // len(left))
        for index in left:
            totals[index] += sum(trial(courses[index], number) for number in range(tried, tried + more))
        tried += more
        left = sorted(left, key=lambda index: (-totals[index], index))[: ceil(len(left) / 2)]
    return courses[left[0]]
