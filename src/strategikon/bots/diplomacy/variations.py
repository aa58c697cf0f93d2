"""The plans that differ from a given one by a single idea."""

from collections.abc import Iterator

from strategikon.bots.diplomacy.planner import Planner, advance
from strategikon.bots.diplomacy.survey import Plan, convoy, hold, support
from strategikon.diplomacy.orders import BOARD, CONVOY, MOVE, SUPPORT, VIA, Order
from strategikon.diplomacy.position import Unit

_SACRIFICE = 0.3  # the most that a unit is asked to give up in making way, in centres


def changes(planner: Planner, plan: Plan) -> list[Plan]:
    """Each change has new orders for a few units."""
    ideas = (*_lone_orders(planner, plan), *_operations(planner, plan))
    found = ({unit: order for unit, order in idea.items() if plan[unit] != order} for idea in ideas)
    return list({frozenset(change.values()): change for change in found if change}.values())


def _lone_orders(planner: Planner, plan: Plan) -> Iterator[Plan]:
    survey = planner.survey
    boarded = {order.target for order in plan.values() if order.verb == BOARD}
    for unit in plan:
        yield {unit: hold(unit)}
        for fleet in survey.berths_for(unit):
            if fleet.province not in boarded:
                boarding = {unit: Order(BOARD, unit.sign, unit.place, fleet.province)}
                yield boarding
                yield from (boarding | advance(step) for step in planner.steps.get(fleet, ()))
    for helped, order in plan.items():
        target = _target(planner, order)
        if target or (order.verb != BOARD and helped not in survey.passengers):
            for helper in planner.helpers.get(target or helped.province, ()):
                if helper != helped:
                    yield {helper: support(helper, helped, target)}


def _operations(planner: Planner, plan: Plan) -> Iterator[Plan]:
    """Every move: alone, behind a friend who makes way, and with one supporter or with all."""
    holders = planner.survey.position.units
    for code, steps in planner.leads.items():
        bound_there = [unit for unit, order in plan.items() if _aim(planner, order) == code]
        for step in steps:
            move = advance(step)
            yield move
            if (friend := holders.get(code)) and friend in plan and not _target(planner, plan[friend]):
                yield from (move | advance(way) for way in planner.steps[friend] if way.gain > -_SACRIFICE)
            if code in planner.objectives:
                helpers = [unit for unit in planner.helpers.get(code, ()) if unit not in move]
                supports = {helper: support(helper, step.unit, code) for helper in helpers}
                yield move | supports
                yield move | {unit: supports[unit] for unit in bound_there if unit in supports}
                yield from (move | {helper: order} for helper, order in supports.items())


def _target(planner: Planner, order: Order) -> str:
    return planner.survey.board.province[order.target] if order.verb in (MOVE, VIA) else ""


def _aim(planner: Planner, order: Order) -> str:
    return order.target if order.verb == SUPPORT else _target(planner, order)


def tidied(planner: Planner, plan: Plan) -> Plan:
    """A plan without the supports and convoys that changes have left with no purpose."""
    by_name = {(unit.sign, unit.place): order for unit, order in plan.items()}

    def purposeful(unit: Unit, order: Order) -> bool:
        if order.verb == VIA:
            fleets = planner.survey.crossings(unit)[order.target]
            return all(plan[fleet] == convoy(fleet, unit, order.target) for fleet in fleets)
        if order.verb not in (SUPPORT, CONVOY):
            return True
        helped = by_name[order.helped_sign, order.helped]
        return helped.verb != BOARD and _target(planner, helped) == order.target

    idle = {unit: hold(unit) for unit, order in plan.items() if not purposeful(unit, order)}
    return tidied(planner, plan | idle) if idle else plan
