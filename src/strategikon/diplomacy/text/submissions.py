"""Read all the orders that a power submits for a phase, in a case or in a stored game."""

from collections.abc import Container, Iterable, Iterator
from operator import attrgetter

from strategikon.core.errors import Ambiguous, Illegal, Mistake, Unreadable
from strategikon.core.prompts import Answer
from strategikon.core.reading import lines_of
from strategikon.core.words import counted, listed, quoted
from strategikon.diplomacy.orders import BUILD, DISBAND, HOLD, WAIVE, Order, OrdersToCheck, standard_order
from strategikon.diplomacy.position import AUTUMN, WINTER, Phase, power_name
from strategikon.diplomacy.ruling import Refusal
from strategikon.diplomacy.text.lines import GREETING
from strategikon.diplomacy.text.reading import as_spelt, read_order
from strategikon.diplomacy.text.sheets import CENTRES, UNITS, Item, Sheet
from strategikon.diplomacy.variant import Turn
from strategikon.diplomacy.winter.accounts import balance, most_builds

_PLACE = attrgetter("place")
_QUOTED_ADVICE = "Type it as your own, or delete it."


def read_orders(
    turn: Turn, given: OrdersToCheck, earlier: dict[str, list[Order]] | None = None
) -> tuple[dict[str, list[Order]], list[Refusal]]:
    """Every power's legal orders, added to any `earlier`, and those refused. A unit with two has none."""
    orders = earlier or {}
    refusals: list[Refusal] = []
    step = turn.position.phase.step
    for power, texts in given.items():
        own = orders.setdefault(power, [])
        for text in texts:
            if order := as_spelt(turn, power, text):
                own.append(order)
            else:
                own += _read_text(turn, power, str(text), refusals)
        if step != WINTER and len(own) > 1 and len(set(map(_PLACE, own))) < len(own):
            orders[power] = _without_clashes(power, own, refusals)
    return orders, refusals


def _read_text(turn: Turn, power: str, text: str, refusals: list[Refusal]) -> Iterator[Order]:
    try:
        sheet = Sheet(turn.variant, text.splitlines(), turn.position.phase)
    except Mistake as mistake:
        refusals.append(Refusal(power, text, mistake))
        return
    for item in sheet.items or sheet.remarks:  # a text with nothing else in it was meant as an order
        try:
            yield _read_item(turn, power, item)
        except Mistake as mistake:
            refusals.append(Refusal(power, item.text, mistake))


def _read_item(turn: Turn, power: str, item: Item) -> Order:
    _check_date(item, turn.position.phase)
    if item.under.power not in (None, power):
        whose = f"You give {power_name(power)}'s orders"
        raise Illegal(f"{quoted(item.text)} is listed under another power's name. {whose}.", "P2")
    if item.under.section in (UNITS, CENTRES):
        raise Unreadable(f'{quoted(item.text)} is in a list of units or centres. Put it under "Orders".')
    return read_order(turn, power, item.text)


def _check_date(item: Item, now: Phase) -> None:
    """Late orders must not be taken for the next turn's. A season's name covers the phases that end it."""
    dated = item.under.phase
    if dated > now or (dated.year, dated.step < AUTUMN) != (now.year, now.step < AUTUMN):
        raise Illegal(f"These orders are headed {dated.words()}, but it is {now.words()}.", "P1")


def _without_clashes(power: str, orders: list[Order], refusals: list[Refusal]) -> list[Order]:
    slots: dict[tuple[str, str, bool], list[Order]] = {}
    for order in dict.fromkeys(orders):
        slots.setdefault(order.slot, []).append(order)
    for rivals in slots.values():
        if len(rivals) > 1:
            refusals.append(Refusal(power, "; ".join(sorted(map(str, rivals))), clash(rivals)))
    return [order for order, *others in slots.values() if not others]


def clash(orders: Iterable[Order]) -> Ambiguous:
    return Ambiguous(f"{listed(sorted(map(str, orders)))} conflict. Give only one of them.")


def orders_of(answer: Answer) -> list[Order]:
    return [order for order in map(standard_order, answer) if order]


def still_legal(turn: Turn, power: str, orders: Iterable[Order]) -> list[Order]:
    """The orders that still mean what they did. A correction or a rewind may have changed the position."""
    return [order for order in orders if as_spelt(turn, power, order) == order]


def read_answer(turn: Turn, power: str, text: str, earlier: Answer) -> tuple[Order, ...]:
    """A power's orders in a stored game, which amend the earlier ones unit by unit."""
    new: dict[tuple[str, str, bool], Order] = {}
    waivers = []
    sheet = Sheet(turn.variant, lines_of(text), turn.position.phase)
    if not any(item.under.dated for item in sheet.items):
        for title in sheet.titles:
            if not title.depth:
                _check_date(title, turn.position.phase)
    # A closing that follows "done" arrives alone, and is harmless. Other text was meant as an order.
    is_closing = bool(earlier) and any(GREETING.match(remark.text) for remark in sheet.remarks)
    for item in sheet.items or ([] if is_closing else sheet.remarks):
        order = _read_item(turn, power, item)
        # What a reply quotes below its "done" arrives alone, and must not undo the reply.
        if item.depth and any(old.slot == order.slot and old != order for old in orders_of(earlier)):
            raise Ambiguous(f"{quoted(item.text)} is quoted, and would replace an order. {_QUOTED_ADVICE}")
        if order.verb == WAIVE:
            waivers.append(order)
        elif new.setdefault(order.slot, order) != order:
            raise clash([new[order.slot], order])
    kept, given = [order for order in orders_of(earlier) if order.slot not in new], [*new.values(), *waivers]
    if turn.position.phase.step == WINTER:
        builds = most_builds(turn.board, turn.position, power)
        kept = _without_oldest(kept, given, (BUILD, WAIVE), builds, "P10")
        kept = _without_oldest(kept, given, (DISBAND,), max(0, -balance(turn.position, power)), "P11")
    _check_quoted(turn, power, sheet.quoted, {order.slot for order in (*kept, *given)})
    return (*kept, *given)


def _check_quoted(turn: Turn, power: str, quoted_items: list[Item], ordered: Container[object]) -> None:
    """A quoted order is ignored, unless it is the only one for its unit and so might be meant."""
    for item in quoted_items if turn.position.phase.step != WINTER else ():
        try:
            order = _read_item(turn, power, item)
        except Mistake:
            continue
        if order.verb != HOLD and order.slot not in ordered:
            raise Ambiguous(f"{quoted(item.text)} is quoted, and its unit has no order. {_QUOTED_ADVICE}")


def _without_oldest(
    kept: list[Order], given: list[Order], verbs: tuple[str, ...], most: int, rule: str
) -> list[Order]:
    """If there are too many builds or disbands, new ones replace the oldest."""
    wanted = sum(order.verb in verbs for order in given)
    if wanted > most:
        raise Illegal(f"You have {counted(most, verbs[0])}, not {wanted}.", rule)
    rivals = [index for index, order in enumerate(kept) if order.verb in verbs]
    pushed_out = rivals[: max(0, len(rivals) + wanted - most)]
    return [order for index, order in enumerate(kept) if index not in pushed_out]
