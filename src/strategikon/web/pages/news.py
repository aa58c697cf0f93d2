"""A stretch of the chronicle, laid out by phase."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from strategikon.core.events import PhaseBegan
from strategikon.umpire.steps import Entry, Step


@dataclass(frozen=True, slots=True)
class Item:
    entry: Entry
    step: Step
    last: bool  # of its step


def told(step: Step) -> list[Entry]:
    return [entry for entry in step.events if entry.type != PhaseBegan.__name__]


def by_phase(steps: Iterable[Step]) -> list[tuple[str, list[Item]]]:
    stories = [(step, told(step)) for step in steps]
    items = [Item(entry, step, entry is story[-1]) for step, story in stories for entry in story]
    return [(phase, list(group)) for phase, group in groupby(items, lambda item: item.entry.phase)]
