"""All that the powers submit for a phase, parted into legal orders and refusals."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from strategikon.core.errors import Ambiguous, Mistake, Unreadable
from strategikon.core.words import listed, quoted
from strategikon.diplomacy.movement.sight import sift
from strategikon.diplomacy.orders import Given, Order
from strategikon.diplomacy.position import WINTER
from strategikon.diplomacy.text.reading import as_spelt, read_order
from strategikon.diplomacy.text.sheets import sheet
from strategikon.diplomacy.turn import Turn


class Refusal(NamedTuple):
    power: str
    text: str
    mistake: Mistake


def read_orders(turn: Turn, given: Given) -> tuple[dict[str, list[Order]], list[Refusal]]:
    """Every power's legal orders, and those that were refused. A unit with two orders has none."""
    orders, rest = sift(turn, given)
    refusals: list[Refusal] = []
    for power, texts in rest.items():
        own = orders.setdefault(power, [])
        for text in texts:
            if order := as_spelt(turn, power, text):
                own.append(order)
            else:
                own += _read_text(turn, power, str(text), refusals)
        if len(own) > 1 and turn.position.phase.step != WINTER and len({o.place for o in own}) < len(own):
            orders[power] = _without_clashes(power, own, refusals)
    return orders, refusals


def _read_text(turn: Turn, power: str, text: str, refusals: list[Refusal]) -> Iterator[Order]:
    for heading, item in sheet(turn.variant, text.splitlines()):
        try:
            if heading not in (None, power):
                raise Unreadable(f"{quoted(item)} stands under another power's name.")
            yield read_order(turn, power, item)
        except Mistake as mistake:
            refusals.append(Refusal(power, item, mistake))


def _without_clashes(power: str, orders: list[Order], refusals: list[Refusal]) -> list[Order]:
    slots: dict[tuple[str, str, bool], list[Order]] = {}
    for order in dict.fromkeys(orders):
        slots.setdefault(order.slot, []).append(order)
    for rivals in slots.values():
        if len(rivals) > 1:
            refusals.append(Refusal(power, "; ".join(sorted(map(str, rivals))), clash(rivals)))
    return [order for order, *others in slots.values() if not others]


def clash(orders: Iterable[Order]) -> Ambiguous:
    return Ambiguous(f"{listed(sorted(map(str, orders)))} rule each other out. Give one of them.")
