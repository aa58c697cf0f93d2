"""Figures with their 95% intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def words(self, style: str) -> str:
        return f"{self.value:{style}} ({self.low:{style}} to {self.high:{style}})"


def share(outcomes: Sequence[float]) -> Estimate:
    """Wilson's interval, which holds near 0 and 1 too. Split ties only make it a little wide."""
    games = len(outcomes)
    if not games:
        return Estimate(0.0, 0.0, 1.0)
    value, prior = fmean(outcomes), _Z * _Z / games
    middle = (value + prior / 2) / (1 + prior)
    reach = sqrt(prior * value * (1 - value) + prior * prior / 4) / (1 + prior)
    return Estimate(value, max(0.0, min(value, middle - reach)), min(1.0, max(value, middle + reach)))


def mean(values: Sequence[float]) -> Estimate:
    """By the normal approximation, which wants some thirty games or more."""
    value = fmean(values)
    reach = _Z * stdev(values) / sqrt(len(values)) if len(values) > 1 else 0.0
    return Estimate(value, value - reach, value + reach)


@dataclass(frozen=True, slots=True)
class Measure:
    """Something that has a value in each game: a share from 0 to 1, or a count."""

    figure: str
    of: str  # a seat, a bot or a rule; empty for the game as a whole
    values: Sequence[float]
    is_share: bool = False

    @property
    def name(self) -> str:
        return f"{self.of}: {self.figure}" if self.of else self.figure.capitalize()

    @property
    def style(self) -> str:
        return ".1%" if self.is_share else ".1f"

    @property
    def estimate(self) -> Estimate:
        if self.is_share:
            return share(self.values)
        value, low, high = mean(self.values)
        return Estimate(value, max(low, min(0.0, *self.values)), high)

    def brief(self) -> str:
        return f"{self.estimate.value:{self.style}}"

    def words(self) -> str:
        return self.estimate.words(self.style)
