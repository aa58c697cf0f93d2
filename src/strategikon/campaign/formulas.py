"""Rules as functions of plain values. The campaign and its bots both call them, so that they agree."""

from collections.abc import Collection, Sequence

from strategikon.campaign.world import Settings


def has_storms(rules: Settings, in_summer: bool) -> bool:
    """C5: summer is calm, unless the scenario says otherwise."""
    return rules.storm_in_summer or not in_summer


def siege_needs(rules: Settings, army_inside: bool, failed_rolls: int) -> int:
    """C10: the total that takes the city."""
    base = rules.siege_needs_against_army if army_inside else rules.siege_needs
    return base - rules.siege_eases_by * failed_rolls


def chances_in_six(lowest_roll: int) -> int:
    return max(0, min(6, 7 - lowest_roll))


def divide_tributaries(tributaries: Sequence[str], new_lords: Collection[str]) -> tuple[list[str], list[str]]:
    """C11: which tributaries go free when their overlord submits, and which are handed over.

    One of its new lords goes free, because handing it over would make a ring with nobody at its head.
    """
    freed = [name for name in tributaries if name in new_lords]
    return freed, [name for name in tributaries if name not in freed]


def roughly(size: int) -> int:
    """F2: an army's size to the nearest 3, and never none."""
    return max(3, (size + 1) // 3 * 3)


def seems_ahead_by(rules: Settings, size: int, enemy_size: int) -> int:
    """W4, F4: an army's lead in elements, as its instructions judge it."""
    return size - (roughly(enemy_size) if rules.fog else enemy_size)
