"""Retreats and winters, which both bots settle by rule of thumb."""

from collections import Counter
from random import Random

from strategikon.bots.diplomacy.outlook import Outlook
from strategikon.diplomacy.orders import CONVERT, DISBAND, RETREAT, Order
from strategikon.diplomacy.position import ATTACK, Unit
from strategikon.diplomacy.winter.accounts import account

_GRADE = {"D": 1.0, "S": 0.6}  # a double, or a unit that will become one
_SAMENESS = 0.35  # against building more of the kind that a power mostly has
_GUARD = 0.15  # for a build in a threatened centre
_NUDGE = 0.06


def retreats(outlook: Outlook) -> list[Order]:
    province, taken = outlook.board.province, set[str]()
    orders = []
    beaten = [each for each in outlook.position.dislodged.values() if each.unit.power == outlook.power]
    for unit, places, _ in sorted(beaten, key=lambda each: (-ATTACK[each.unit.sign], len(each.retreats))):
        values = {
            place: outlook.pull(unit.kind, place) + outlook.prize.get(province[place], 0.0)
            for place in places
            if province[place] not in taken
        }
        if values:
            place = max(values, key=values.__getitem__)
            taken.add(province[place])
            orders.append(Order(RETREAT, unit.sign, unit.place, place))
        else:
            orders.append(Order(DISBAND, unit.sign, unit.place))
    return orders


def winter(outlook: Outlook, chance: Random) -> list[Order]:
    due = account(outlook.survey.variant, outlook.position, outlook.power)
    disbands = _disbands(outlook, -due.balance) if due.balance < 0 else []
    gone = {order.slot for order in disbands}
    conversions = [order for order in due.others if order.verb == CONVERT and order.slot not in gone]
    return [*_builds(outlook, list(due.builds), due.balance, chance), *disbands, *conversions]


def _builds(outlook: Outlook, choices: list[Order], count: int, chance: Random) -> list[Order]:
    kinds = Counter(unit.kind for unit in outlook.position.everyone() if unit.power == outlook.power)

    def value(order: Order) -> float:
        kind = order.sign[-1]
        return (
            outlook.pull(kind, order.place)
            + _GRADE.get(order.sign[0], 0.0)
            + _GUARD * (order.province in outlook.threat)
            - _SAMENESS * kinds[kind] / (kinds.total() + 1)
            + _NUDGE * chance.random()
        )

    builds: list[Order] = []
    while choices and len(builds) < count:
        best = max(choices, key=value)
        builds.append(best)
        kinds[best.sign[-1]] += 1
        # A centre supplies one Sd, though it may be built in any home centre (M4).
        spent = "Sd" if best.sign.startswith("Sd") else "none"
        choices = [o for o in choices if o.province != best.province and not o.sign.startswith(spent)]
    return builds


def _disbands(outlook: Outlook, count: int) -> list[Order]:
    def value(unit: Unit) -> float:
        loaded = unit.kind == "F" and unit.province in outlook.position.aboard
        return outlook.staying(unit) + bool(unit.tie) + outlook.survey.attack[unit] + loaded

    units = sorted((unit for unit in outlook.position.everyone() if unit.power == outlook.power), key=value)
    return [Order(DISBAND, unit.sign, unit.place) for unit in units[:count]]
