"""Line charts of how the seats stood, as points for a template to draw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import TypeVar

_FULL = 100  # the plot is drawn in percentages of its box, so that its words keep their size
_GRID = 4  # bands
_APART = 0.7  # between lines of equal value, or one would hide the rest
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    lines: dict[str, str]  # each seat's points
    latest: Mapping[str, int]
    levels: list[int]  # from the top
    times: list[str]


def spread(items: Sequence[T], most: int) -> list[T]:
    """At most so many, evenly spaced, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[round(place * (len(items) - 1) / (most - 1))] for place in range(most)]


def chart(title: str, figures: Sequence[tuple[str, Mapping[str, int]]]) -> Chart:
    """From each seat's figure in each of some phases."""
    figures = figures if len(figures) > 1 else [*figures, *figures]
    values = [value for _, then in figures for value in then.values()]
    low = min(0, *values)
    band = max(1, ceil((max(values) - low) / _GRID))
    latest = dict(sorted(figures[-1][1].items(), key=lambda item: -item[1]))
    across, up = _FULL / (len(figures) - 1), _FULL / (band * _GRID)
    middle = (len(latest) - 1) / 2
    lines = {
        seat: " ".join(
            f"{x * across:.1f},{_FULL - (then[seat] - low) * up + (rank - middle) * _APART:.1f}"
            for x, (_, then) in enumerate(figures)
        )
        for rank, seat in enumerate(latest)
    }
    levels = [low + band * level for level in range(_GRID, -1, -1)]
    return Chart(title, lines, latest, levels, [figures[0][0], figures[-1][0]])
