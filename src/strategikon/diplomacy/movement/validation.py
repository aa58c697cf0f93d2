"""Check orders in a movement phase. An order is legal if it could succeed with others' help (P2).

This finds the units that an order names, and deals with armies aboard. `reach` has the rules of the board.
"""

from strategikon.core.errors import Illegal
from strategikon.diplomacy.movement import reach
from strategikon.diplomacy.orders import BOARD, CONVOY, HOLD, MOVE, SUPPORT, TAKE, VIA, Order
from strategikon.diplomacy.position import Unit
from strategikon.diplomacy.variant import Turn


def check(turn: Turn, power: str, order: Order) -> Order:
    """Return the order in its standard form, or raise a Mistake."""
    unit, verb = turn.own_unit(power, order), order.verb
    if unit.sign != order.sign or unit.place != order.place:
        order = order._replace(sign=unit.sign, place=unit.place)
    if verb == HOLD:
        return order
    if verb not in reach.CHECKS and verb not in (BOARD, TAKE):
        raise Illegal(f"This is a movement phase: a unit can't {verb} now.", "P1")
    if ban := turn.frozen.get(unit):
        raise Illegal(f"{unit} can only hold: {ban.why}.", ban.rule)
    if turn.position.is_aboard(unit):
        return _get_off(turn, unit, order)
    if verb in (BOARD, TAKE):
        return _board(turn, unit, order)
    if verb == CONVOY:  # this fault is named before any of the army's
        reach.check_carrier(turn.variant, unit.sign, unit.place)
    if verb in (SUPPORT, CONVOY):
        helped = turn.unit(order.helped_sign, order.helped)
        if helped.sign != order.helped_sign or helped.place != order.helped:
            order = order._replace(helped_sign=helped.sign, helped=helped.place)
        if turn.position.is_aboard(helped):
            return _support_landing(turn, helped, order)
    return reach.CHECKS[verb](turn.variant, order, turn.fleets)


def _support_landing(turn: Turn, army: Unit, order: Order) -> Order:
    aim = reach.aim_of_support(turn.board, order.sign, order.place, order.target or army.place)
    if not order.target:
        raise Illegal("An army aboard holds nothing: support its fleet.", "A3")
    return order._replace(target=_landing(turn, army, aim))


def _get_off(turn: Turn, army: Unit, order: Order) -> Order:
    if order.verb == BOARD:
        raise Illegal("An army aboard can't change ships.", "A2")
    if order.verb == VIA:
        raise reach.no_convoys()
    if order.verb != MOVE:
        raise Illegal("An army aboard can only stay aboard or get off.", "A3")
    return order._replace(target=_landing(turn, army, turn.board.code(order.target)))


def _landing(turn: Turn, army: Unit, target: str) -> str:
    if target not in turn.board.landings(army.place):
        raise Illegal(f"{army} can't get off in {turn.board.name(target)} from there.", "A4")
    return target


def _board(turn: Turn, unit: Unit, order: Order) -> Order:
    """Check an army's order to board, or a fleet's order to be boarded."""
    if not turn.variant.army_fleets:
        raise Illegal("Armies don't board fleets in this game: they are convoyed.", "P6")
    other = turn.unit("F", order.target or order.helped)
    army, fleet = (unit, other) if unit.kind == "A" else (other, unit)
    if army.kind == fleet.kind:
        raise Illegal("Boarding takes an army ashore and a fleet.", "A2")
    if fleet.province not in turn.board.gangways(army.place):
        raise Illegal(f"{army} is not next to {fleet}.", "A2")
    if fleet.province in turn.aboard:
        raise Illegal(f"{fleet} carries an army already.", "A2")
    if unit is army:
        return Order(BOARD, army.sign, army.place, fleet.province)
    return Order(TAKE, fleet.sign, fleet.place, "", army.sign, army.place)
