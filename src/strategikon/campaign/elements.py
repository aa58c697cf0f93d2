"""Prompts that pick elements, such as `lose 2 Ax, 1 Ps` or `rebuild 2 Bw`."""

from collections import Counter
from collections.abc import Iterable

from strategikon.battle.results import read_elements
from strategikon.battle.troops import written
from strategikon.core.errors import Illegal
from strategikon.core.prompts import Choice


def element_choices(template: str, elements: Iterable[str], ending: str = "") -> tuple[Choice, ...]:
    return tuple(
        Choice(template.format(troop) + ending, times=count) for troop, count in Counter(elements).items()
    )


def elements_of(answer: Iterable[str]) -> list[str]:
    """The second word of each order."""
    return [order.split()[1] for order in answer]


def picked(text: str, pool: Iterable[str], holder: str, rule: str) -> list[str]:
    """The elements that a text names, all of which must be in the pool. `holder` is what to call it."""
    named, have = read_elements(text), list(pool)
    if named.camp or named.general or Counter(named.troops) - Counter(have):
        raise Illegal(f"That is more than {holder} has to choose from: {written(have)}.", rule)
    return list(named.troops)
