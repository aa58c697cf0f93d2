"""Prompts that pick elements, such as `lose 2 Ax, 1 Ps` or `rebuild 2 Bw`."""

from collections import Counter
from collections.abc import Iterable

from strategikon.battle.results import read_elements
from strategikon.battle.troops import written
from strategikon.campaign.state import Realm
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


def from_army(text: str, realm: Realm, rule: str) -> tuple[list[str], bool]:
    """The elements of an army that a text names, beside the general's; and whether that one is named."""
    named = read_elements(text)
    troops, general = list(named.troops), named.general is not None
    # The general's element may be counted among its type, with no G.
    if realm.general and not general and troops.count(realm.general) > realm.troops.count(realm.general):
        troops.remove(realm.general)
        general = True
    wrong_general = general and (realm.general is None or named.general not in (None, "G", realm.general))
    if wrong_general or named.camp or not (troops or general) or Counter(troops) - Counter(realm.troops):
        raise Illegal(f"Choose from the army of {realm.name}: {written(realm.troops, realm.general)}.", rule)
    return troops, general
