"""Figures with their 95% intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, stdev

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    low: float
    high: float

    def as_share(self) -> str:
        return f"{self.value:.1%} ({self.low:.1%} to {self.high:.1%})"

    def as_number(self) -> str:
        return f"{self.value:.2f} ({self.low:.2f} to {self.high:.2f})"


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


def mean_count(counts: Sequence[int]) -> Estimate:
    estimate = mean(counts)
    return Estimate(estimate.value, max(0.0, estimate.low), estimate.high)
