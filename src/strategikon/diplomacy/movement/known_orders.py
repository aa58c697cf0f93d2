"""The movement orders that `reach` has passed. The same few thousand recur, so they are remembered.

Such an order is legal again whenever the units that it names are there, and so are the fleets that the
check found, unless a variant rule restrains its unit.
"""

from collections.abc import Container
from functools import lru_cache

from strategikon.core.errors import Mistake
from strategikon.diplomacy.movement.reach import CHECKS
from strategikon.diplomacy.orders import CONVOY, MOVE, SUPPORT, VIA, WAIVE, Order, parse_order
from strategikon.diplomacy.position import ATTACK
from strategikon.diplomacy.variant import Variant

_MOST_KNOWN = 1 << 16
_HELPING = (SUPPORT, CONVOY)
_NOWHERE = ("", "")


class Plan:
    """An order with its provinces looked up. Positions share it, so it never changes once it is in use."""

    __slots__ = (
        "coast",
        "fleets",
        "helped",
        "helped_coast",
        "helped_sign",
        "is_via",
        "order",
        "origin",
        "sign",
        "strength",
        "target",
        "target_coast",
        "verb",
    )

    def __init__(self, order: Order, parts: dict[str, tuple[str, str]]) -> None:
        self.order = order
        verb, self.sign, place, target, self.helped_sign, helped = order
        self.is_via = verb == VIA
        self.verb = MOVE if self.is_via else verb
        self.strength = ATTACK[self.sign]
        # A coast is empty unless its province has several. Then it is the place as the order writes it.
        self.origin, self.coast = parts[place]
        self.target, self.target_coast = parts.get(target, _NOWHERE)
        self.helped, self.helped_coast = parts[helped] if verb in _HELPING else _NOWHERE
        self.fleets: tuple[str, ...] = ()


_OF_NO_UNIT = Plan(Order(WAIVE, "A"), {"": _NOWHERE})
Known = dict[str | Order, Plan]


class NotedFleets:
    """A position's fleets that could convoy. It notes each one that a check finds."""

    __slots__ = ("fleets", "found")

    def __init__(self, fleets: Container[str]) -> None:
        self.fleets = fleets
        self.found: set[str] = set()

    def __contains__(self, sea: object) -> bool:
        is_there = sea in self.fleets
        if is_there:
            self.found.add(str(sea))
        return is_there


@lru_cache(maxsize=16)
def known_orders(variant: Variant) -> Known:
    """A dict is read faster than a cached function."""
    return {}


def learn(variant: Variant, known: Known, text: str | Order, fleets: NotedFleets) -> Plan:
    """Unless `reach` passes the order just as it is written, its plan fits no unit."""
    order = parse_order(text) if isinstance(text, str) else text
    if order is None:
        return _OF_NO_UNIT
    fleets.found.clear()
    try:
        if CHECKS[order.verb](variant, order, fleets) != order:
            return _OF_NO_UNIT
        plan = Plan(order, variant.board.parts)
    except (LookupError, Mistake):
        return _OF_NO_UNIT
    if len(known) >= _MOST_KNOWN:
        known.clear()
    plan.fleets = tuple(fleets.found)
    known[text] = plan
    return plan
