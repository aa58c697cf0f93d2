"""Choosing among courses by playouts, within a budget of work."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from strategikon.bots.campaign.playout import Luck, play_year, prospect
from strategikon.bots.campaign.sketch import Sketch
from strategikon.bots.halving import best_course

C = TypeVar("C")
Seasons = Sequence[Sequence[str]]  # the realms yet to move in each


class Fortunes:
    """The dice of each numbered trial."""

    _GOLDEN = 0.6180339887

    def __init__(self, sketch: Sketch, chance: Random) -> None:
        self._chance = chance
        self._slots = [(season, name) for season in range(sketch.seasons + 1) for name in sketch.hosts]
        self._drawn: list[Luck] = []
        self._first = chance.random()

    def luck(self, number: int) -> Luck:
        while len(self._drawn) <= number:
            self._drawn.append({slot: self._chance.random() for slot in self._slots})
        return self._drawn[number]

    def first_die(self, number: int) -> float:
        """For the decision itself. It matters most, so its faces are spread evenly over the trials."""
        return (self._first + number * self._GOLDEN) % 1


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
