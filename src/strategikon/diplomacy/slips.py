"""Orders that are legal, but probably not what was meant. Only the power's own orders are looked at."""

from collections.abc import Callable, Iterator, Sequence

from strategikon.core.words import capitalised, counted, listed
from strategikon.diplomacy import convoys
from strategikon.diplomacy.events import Reason, Verdict
from strategikon.diplomacy.movement.field import Field
from strategikon.diplomacy.orders import BOARD, BUILD, CONVOY, DISBAND, RETREAT, TAKE, WAIVE, Order
from strategikon.diplomacy.position import Position, Unit
from strategikon.diplomacy.variant import Variant
from strategikon.diplomacy.winter import adjustments
from strategikon.diplomacy.winter.accounts import account

Say = Callable[[Unit | Order], str]


def slips(
    variant: Variant, position: Position, power: str, orders: Sequence[Order], say: Say = str
) -> list[str]:
    """Units and orders are written as they are typed, unless `say` puts them in words."""
    if position.phase.kind != "M":
        check = _winter if position.phase.kind == "A" else _retreats
        return list(map(capitalised, check(variant, position, power, orders, say)))
    # An army that boards another power's fleet has a warning of its own, and is then taken to leave.
    agreements = [_agreement(position, order) for order in orders if _boards_foreign(position, power, order)]
    field = Field(variant, position, {power: [*orders, *agreements]})
    checks = (_unordered, _moves, _supports, _convoys, _boardings)
    return [capitalised(slip) for each in checks for slip in each(field, power, orders, say)]


def _unordered(field: Field, power: str, orders: Sequence[Order], say: Say) -> Iterator[str]:
    ordered = {order.slot for order in orders}
    for unit in sorted(field.position.everyone()):
        free = unit.power == power and unit not in field.restraints.frozen
        if free and (unit.province, unit.kind, False) not in ordered:
            fate = "stay aboard" if field.position.is_aboard(unit) else "hold"
            yield f"{say(unit)} has no order, and will {fate}."


def _moves(field: Field, power: str, orders: Sequence[Order], say: Say) -> Iterator[str]:
    for target, moves in field.into.items():
        name, holder = field.board.name(target), field.units.get(target)
        if len(moves) > 1:
            yield f"{listed(say(move.unit) for move in moves)} are sent to the same place, {name}."
        if holder and holder.power == power and target not in field.moves:
            yield f"{say(moves[0].plan.order)} runs into your own {say(holder)}, which is not leaving."
        yield from (
            f"{say(move.unit)} and {say(move.opponent.unit)} will bounce: units can't trade places over land."
            for move in moves
            if move.opponent and move.origin < target
        )
    for origin, landing in field.landings.items():
        if field.units[origin].power == power and field.is_void(origin):
            yield f"{say(landing.plan.order)} is void: the fleet is ordered to be there too."


def _unmatched(order: Order, helped: Unit, say: Say) -> str:
    return f"{say(order)} matches no order of your {say(helped)}."


def _supports(field: Field, power: str, orders: Sequence[Order], say: Say) -> Iterator[str]:
    for support in field.unmatched:
        order = support.order
        helped = field.position.named(order.helped_sign, field.board.province[order.helped])
        if helped and helped.power == power:
            yield _unmatched(order, helped, say)


def _convoys(field: Field, power: str, orders: Sequence[Order], say: Say) -> Iterator[str]:
    for crossing in field.crossings:
        origin, target, order = crossing.origin, crossing.target, field.moves[crossing.origin].plan.order
        foreign = {code for code, unit in field.units.items() if unit.power != power and unit.kind == "F"}
        if not convoys.carries(field.board, origin, target, foreign.union(crossing.fleets)):
            yield f"{say(order)} has no convoy: order your fleets to carry it."
        elif not convoys.carries(field.board, origin, target, crossing.fleets):
            yield f"{say(order)} has no convoy unless another power's fleet carries it."
    for order in orders:
        if order.verb == CONVOY and field.units[order.helped].power == power:
            move = field.moves.get(order.helped)
            if not move or move.target != order.target:
                yield _unmatched(order, field.units[order.helped], say)


def _boards_foreign(position: Position, power: str, order: Order) -> bool:
    return order.verb == BOARD and position.units[order.target].power != power


def _agreement(position: Position, boarding: Order) -> Order:
    fleet, army = position.units[boarding.target], position.units[boarding.place]
    return Order(TAKE, fleet.sign, fleet.place, helped_sign=army.sign, helped=army.place)


def _boardings(field: Field, power: str, orders: Sequence[Order], say: Say) -> Iterator[str]:
    units = field.position.units
    for order in orders:
        if _boards_foreign(field.position, power, order):
            yield f"{say(order)} needs the fleet to agree: {say(_agreement(field.position, order))}."
        elif order.verb == BOARD and order.place in field.units:
            why = "two armies are ordered aboard, and the fleet does not name this one"
            yield f"{say(order)} will fail: {why}."
        elif order.verb == TAKE and units[order.helped].power == power:
            army = units[order.helped]
            if Order(BOARD, army.sign, army.place, order.province) not in orders:
                yield _unmatched(order, army, say)


def _retreats(
    variant: Variant, position: Position, power: str, orders: Sequence[Order], say: Say
) -> Iterator[str]:
    ordered = {order.province for order in orders}
    for code, (unit, _, _) in position.dislodged.items():
        if unit.power == power and code not in ordered:
            yield f"{say(unit)} has no order, and will be disbanded."
    targets = [variant.board.province[order.target] for order in orders if order.verb == RETREAT]
    for target in sorted({target for target in targets if targets.count(target) > 1}):
        yield f"The units that you send to {variant.board.name(target)} will all be disbanded."


def _winter(
    variant: Variant, position: Position, power: str, orders: Sequence[Order], say: Say
) -> Iterator[str]:
    due = account(variant, position, power)
    sites = len({order.province for order in due.builds})
    if (unused := min(due.balance, sites) - sum(order.verb in (BUILD, WAIVE) for order in orders)) > 0:
        yield f"You leave {counted(unused, 'build')} unused."
    for event in adjustments.resolve(variant, position, {power: orders})[1]():
        if isinstance(event, Verdict) and event.power == power:
            if event.cause.reason == Reason.FARTHEST:
                unit = position.named(event.order.sign, event.order.province)
                yield f"A disband is missing: {say(unit or event.order)} will go."
            elif not event.succeeded:
                yield f"As things stand, {say(event.order)} will have no effect."
    for order in orders:
        if order.verb == DISBAND and order.sign.endswith("F") and order.place in variant.board.seas:
            yield from (
                f"{say(order)} drowns {say(army)}." for army in [position.aboard.get(order.place)] if army
            )
