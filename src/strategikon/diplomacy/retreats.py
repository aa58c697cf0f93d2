"""The retreat phase (P8)."""

from collections.abc import Iterator
from functools import partial

from strategikon.core.errors import Illegal
from strategikon.core.events import Event
from strategikon.core.words import listed
from strategikon.diplomacy.board import Board
from strategikon.diplomacy.events import LostWithFleet, Reason, Report, Verdict, shared_cause
from strategikon.diplomacy.orders import DISBAND, MOVE, RETREAT, Order, Orders, new_order
from strategikon.diplomacy.position import Position, Unit
from strategikon.diplomacy.variant import Turn, coast_among, not_yours


def options(turn: Turn, power: str | None) -> dict[Unit, list[Order]]:
    return {
        unit: [
            *(Order(RETREAT, unit.sign, unit.place, to) for to in places),
            Order(DISBAND, unit.sign, unit.place),
        ]
        for unit, places, _ in turn.position.dislodged.values()
        if power is None or unit.power == power
    }


def check(turn: Turn, power: str, order: Order) -> Order:
    verb, sign, place, target, _, _ = order
    if verb not in (RETREAT, MOVE, DISBAND):
        raise Illegal("This is a retreat phase: a dislodged unit retreats or disbands.", "P8")
    code = turn.board.code(place)
    if code not in turn.position.dislodged:
        raise Illegal(f"No unit has to retreat from {turn.board.name(code)}.", "P8")
    unit, places, passenger = turn.position.dislodged[code]
    if passenger and sign.endswith("A"):
        raise Illegal("An army aboard retreats with its fleet, and takes no order.", "A6")
    if unit.power != power:
        raise not_yours(unit)
    if verb == DISBAND:
        return new_order((DISBAND, unit.sign, unit.place, "", "", ""))
    if target in places:
        return new_order((RETREAT, unit.sign, unit.place, target, "", ""))
    aim = turn.board.code(target)
    if coast := coast_among(tuple(to for to in places if turn.board.province[to] == aim), target, order):
        return Order(RETREAT, unit.sign, unit.place, coast)
    ways = listed([*(f"retreat to {turn.board.name(place)}" for place in places), "disband"], "or")
    raise Illegal(f"{unit} can only {ways}.", "P8")


def resolve(
    board: Board, position: Position, orders: Orders
) -> tuple[dict[str, Unit], dict[str, Unit], Report]:
    """The units on the board and the armies aboard, after the retreats."""
    given: dict[str, Order] = {}
    into: dict[str, list[str]] = {}
    for own in orders.values():
        for order in own:
            code = board.province[order.place]
            given[code] = order
            if order.verb == RETREAT:
                into.setdefault(board.province[order.target], []).append(code)
    units, aboard = position.units.copy(), position.aboard.copy()
    for target, codes in into.items():
        if len(codes) == 1:
            unit, _, passenger = position.dislodged[codes[0]]
            units[target] = unit.at(given[codes[0]].target)
            if passenger:
                aboard[target] = passenger.at(target)
    return units, aboard, partial(_report, board, position, given, into)


def _report(
    board: Board, position: Position, given: dict[str, Order], into: dict[str, list[str]]
) -> Iterator[Event]:
    for code, (unit, _, passenger) in sorted(position.dislodged.items(), key=lambda item: item[1].unit):
        order = given.get(code) or Order(DISBAND, unit.sign, unit.place)
        if order.verb == DISBAND:
            cause = shared_cause(Reason.DISBANDED if code in given else Reason.NO_RETREAT_ORDERED)
        else:
            rivals = into[board.province[order.target]]
            others = sorted(board.name(other) for other in rivals if other != code)
            cause = shared_cause(Reason.COLLIDED if others else Reason.RETREATED, tuple(others))
        yield Verdict(unit.power, order, cause)
        if passenger and cause.reason != Reason.RETREATED:
            yield LostWithFleet(passenger)
