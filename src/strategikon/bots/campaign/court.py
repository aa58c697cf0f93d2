"""Dealings with other realms: contingents, tribute and leave."""

from strategikon.bots.bot import Decision
from strategikon.bots.campaign import judgement
from strategikon.bots.campaign.army import pool
from strategikon.bots.campaign.council import Council
from strategikon.campaign.elements import elements_of
from strategikon.campaign.state import Proposal

_SURE_THING = 0.85
_TOO_CLOSE = 4  # points behind, at which a tributary is a rival


def contingent(council: Council) -> Decision:
    battle, menu = council.state.battles[council.task.region], council.prompt.menus[0]
    orders = pool(council)
    sides = [side for side in battle.sides if any(order.partition(" to ")[2] == side for order in orders)]
    if not sides:
        return Decision(council.prompt.default, "There is no side that we may help.")
    sketch, hosts = council.sketch, council.sketch.hosts
    gladly = {
        side: judgement.contingent(sketch, council.host, hosts[side], hosts[battle.enemy_of(side)])
        for side in sides
    }
    side = max(sides, key=gladly.__getitem__)
    count = max(menu.least, min(menu.most, gladly[side]))
    if not count:
        return Decision((), "This battle is not worth our elements.")
    willing = count > menu.least
    orders = [order for order in orders if order.partition(" to ")[2] == side]
    orders.sort(key=lambda order: council.worth(elements_of([order])[0]), reverse=willing)
    why = f"Better that {side} win than {battle.enemy_of(side)}." if willing else "No more than duty demands."
    return Decision(tuple(orders[:count]), why)


def call(council: Council) -> Decision:
    sketch, battle = council.sketch, council.state.battles[council.task.region]
    needed = sketch.lands.chance(council.host, sketch.hosts[battle.enemy_of(council.seat)]) < _SURE_THING
    orders = tuple(order for order in council.offered if order.startswith("call " if needed else "spare "))
    return Decision(orders, "The battle is in doubt." if needed else "The battle can be won without them.")


def renounce(council: Council) -> Decision:
    lord = council.position.realm(council.realm.overlord or "")
    if len(council.realm.army) * council.temper.pride * 1.5 >= len(lord.army):
        return Decision(("renounce",), f"{lord.name} can no longer hold us.")
    return Decision(("remain loyal",), f"{lord.name} would only conquer us again.")


def capital(council: Council) -> Decision:
    return Decision(("submit",), "A tributary can still win; a realm that is out can't.")


def leave(council: Council, proposal: Proposal) -> tuple[bool, str]:
    """Whether to grant it, and why."""
    position, scores = council.position, council.rules.scores(council.state)
    if friend := next((name for name in proposal.asked if position.allied(council.seat, name)), None):
        return False, f"{friend} is a friend of ours."
    if scores[proposal.by] + _TOO_CLOSE > scores[council.seat]:
        return False, f"{proposal.by} is too great already."
    return True, "What a tributary takes, its overlord shares in."
