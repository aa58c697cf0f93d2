"""Carry out the winter's orders. Builds and disbands are made in the order given, while any are due."""

from collections.abc import Sequence
from functools import partial
from operator import itemgetter

from strategikon.core.events import Event
from strategikon.diplomacy.board import Board
from strategikon.diplomacy.events import Reason, Report, Verdict, shared_cause
from strategikon.diplomacy.orders import BUILD, CONVERT, DISBAND, SCUTTLE, WAIVE, Order, Orders
from strategikon.diplomacy.position import Position, Unit
from strategikon.diplomacy.variant import Variant
from strategikon.diplomacy.winter.accounts import Drowned, balances, farthest_first, shared_ships, without

_BUILT, _REMOVED = Reason.BUILT, Reason.REMOVED  # an enum's members are slow to look up
_POWER = itemgetter(0)
Verdicts = list[tuple[str, Order, Reason]]  # each with its power


def resolve(variant: Variant, position: Position, orders: Orders) -> tuple[Position, Report]:
    verdicts: Verdicts = []
    news: list[Event] = []
    if variant.rules:  # the regular game has no such orders
        position = _scuttle_and_convert(variant, position, orders, verdicts, news)
    built, owing = _build(variant, position, orders, verdicts)
    if variant.rules:
        verdicts += _needless_disbands(orders, owing)
    while owing:
        position = _disband(variant.board, position, orders, owing, verdicts, news)
    if position.memory:
        position = position.remembering(Drowned())
    units, spring = position.units | built, position.phase.next_spring()
    after = Position(spring, units, position.owners, position.aboard, {}, position.memory)
    return after, partial(_report, verdicts, news)


def _report(verdicts: Verdicts, news: list[Event]) -> list[Event]:
    by_power = sorted(verdicts, key=_POWER)
    return [*[Verdict(power, order, shared_cause(reason)) for power, order, reason in by_power], *news]


def _scuttle_and_convert(
    variant: Variant, position: Position, orders: Orders, verdicts: Verdicts, news: list[Event]
) -> Position:
    given = [(power, order) for power in variant.powers for order in orders.get(power, ())]
    for verb in (SCUTTLE, CONVERT):
        for power, order in given:
            unit = position.named(order.sign, order.province) if order.verb == verb else None
            if unit is None or unit.sign != order.sign:
                continue  # it may have been ordered twice, or sunk with its fleet
            if verb == CONVERT:
                position = variant.converted(position, unit)
            else:
                sunk = without(variant.board, position, [unit], news)
                position = sunk.remembering(position.recall(Drowned))  # this army does earn a build
            verdicts.append((power, order, Reason.CONVERTED if verb == CONVERT else Reason.SCUTTLED))
    return position


def _build(
    variant: Variant, position: Position, orders: Orders, verdicts: Verdicts
) -> tuple[dict[str, Unit], dict[str, int]]:
    """The new units by province, and the number of disbands that are due from each power that has any."""
    due, owing = balances(position), {}
    built: dict[str, Unit] = {}
    for power in variant.powers:
        left = due.get(power, 0)
        if left < 0:
            owing[power] = -left
        for order in orders.get(power, ()):
            verb = order.verb
            if verb not in (BUILD, WAIVE):
                continue
            if left <= 0:
                reason = Reason.NO_BUILD_LEFT
            elif verb == WAIVE:
                reason, left = Reason.WAIVED, left - 1
            elif (code := variant.board.province[order.place]) in built:
                reason = Reason.SITE_TAKEN
            elif unit := variant.new_unit(position, power, order, built):
                reason, left, built[code] = _BUILT, left - 1, unit
            else:
                reason = Reason.NO_SUPPLY_LEFT
            verdicts.append((power, order, reason))
    return built, owing


def _needless_disbands(orders: Orders, owing: dict[str, int]) -> Verdicts:
    """A disband was due when it was ordered, but a scuttling may have taken its place."""
    given = [(power, order) for power, own in orders.items() if power not in owing for order in own]
    return [(power, order, Reason.NO_DISBAND_LEFT) for power, order in given if order.verb == DISBAND]


def _disband(
    board: Board,
    position: Position,
    orders: Orders,
    owing: dict[str, int],
    verdicts: Verdicts,
    news: list[Event],
) -> Position:
    """Some of the powers make their disbands, and are taken out of `owing`.

    An army lost at sea counts as a disband, so a power chooses after those who carry its armies.
    """
    choosing, ships = list(owing), shared_ships(board, position)
    if ships:
        carried = {army.power for fleet, army in ships if fleet.power in owing}
        choosing = [power for power in owing if power not in carried] or choosing
    gone: list[Unit] = []
    for power in choosing:
        gone += _choose(board, position, power, orders.get(power, ()), owing.pop(power), verdicts)
    for fleet, army in ships:
        if fleet in gone and army.power in owing:
            owing[army.power] -= 1
    return without(board, position, gone, news)


def _choose(
    board: Board, position: Position, power: str, orders: Sequence[Order], due: int, verdicts: Verdicts
) -> list[Unit]:
    gone: list[Unit] = []
    lost: set[Unit] = set()
    for order in orders:
        unit = position.named(order.sign, board.province[order.place]) if order.verb == DISBAND else None
        if unit is None or unit in lost:
            continue
        if len(lost) < due:
            gone.append(unit)
            lost |= _lost_with(board, position, unit)
            verdicts.append((power, order, _REMOVED))
        else:
            verdicts.append((power, order, Reason.NO_DISBAND_LEFT))
    for unit in farthest_first(board, position, power) if len(lost) < due else ():
        if len(lost) < due and unit not in lost:
            gone.append(unit)
            lost |= _lost_with(board, position, unit)
            verdicts.append((power, Order(DISBAND, unit.sign, unit.place), Reason.FARTHEST))
    return gone


def _lost_with(board: Board, position: Position, unit: Unit) -> set[Unit]:
    """What a power loses by disbanding a unit."""
    army = position.aboard.get(unit.place)
    return {unit, army} if army and army.power == unit.power and unit.place in board.seas else {unit}
