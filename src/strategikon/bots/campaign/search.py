"""Choosing among courses by playouts, within a budget of work."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from strategikon.bots.campaign.playout import Luck, play_year, prospect
from strategikon.bots.campaign.sketch import Sketch
from strategikon.bots.racing import best_course

C = TypeVar("C")
Seasons = Sequence[Sequence[str]]  # the realms yet to move in each

_STRIDES, _EVENEST_STRIDE = (0.1, 0.45), 0.6180339887


class Fortunes:
    """The dice of each numbered trial.

    Each die steps round its faces by a stride of its own, so that a few trials are as even as many at random.
    """

    def __init__(self, sketch: Sketch, chance: Random) -> None:
        slots = [(season, name) for season in range(sketch.seasons + 1) for name in sketch.hosts]
        self._dice = {slot: (chance.random(), chance.uniform(*_STRIDES)) for slot in slots}
        self._first = chance.random()

    def luck(self, number: int) -> Luck:
        return {slot: (start + number * stride) % 1 for slot, (start, stride) in self._dice.items()}

    def first_die(self, number: int) -> float:
        """For the decision itself."""
        return (self._first + number * _EVENEST_STRIDE) % 1


def search(
    sketch: Sketch,
    seat: str,
    courses: Sequence[C],
    begin: Callable[[Sketch, C, float], None],
    seasons: Seasons,
    work: int,
    chance: Random,
) -> C:
    """`begin` takes a course on a copy of the sketch, with a die. `work` counts realms' moves."""
    fortunes = Fortunes(sketch, chance)

    def trial(course: C, number: int) -> float:
        copy = sketch.copy()
        begin(copy, course, fortunes.first_die(number))
        play_year(copy, seasons, fortunes.luck(number))
        return prospect(copy, seat)

    return best_course(courses, trial, work // (sum(map(len, seasons)) + len(sketch.hosts)))
