"""Dealings with other realms: contingents, tribute and leave."""

from strategikon.bots.bot import Decision
from strategikon.bots.campaign import judgement
from strategikon.bots.campaign.army import pool
from strategikon.bots.campaign.context import Context, decision
from strategikon.bots.campaign.sketch import SimArmy
from strategikon.campaign.army_orders import unwrapped
from strategikon.campaign.commands import Tribute
from strategikon.campaign.state import Proposal
from strategikon.campaign.steps.contingents import helpers
from strategikon.campaign.tasks import BattleTask

_SURE_THING = 0.85
_TOO_CLOSE = 4  # points behind, at which a tributary is a rival


def contingent(context: Context) -> Decision:
    sketch, battle = context.sketch, context.state.battles[context.task(BattleTask).region]
    own = context.realm.armies
    near = helpers(context.position, battle)[context.seat].armies if len(own) > 1 else own
    lenders = [sketch.armies[army.name] for army in near]
    offered = {unwrapped(command, "")[1].side for command in context.offered}
    sides = [side for side in battle.sides if side in offered]
    if not sides:
        return decision(context.prompt.default, "There is no side that we may help.")

    def gladly(army: SimArmy, side: str) -> int:
        friend, foe = sketch.armies[side].realm, sketch.armies[battle.enemy_of(side)].realm
        return judgement.contingent(sketch, army, friend, foe)

    side = max(sides, key=lambda side: sum(gladly(army, side) for army in lenders))
    orders, willing = [], False
    for army, menu in zip(lenders, context.prompt.menus, strict=True):
        if not (count := max(menu.least, min(menu.most, gladly(army, side)))):
            continue
        willing |= count > menu.least
        troops = {each: unwrapped(each, "")[1] for each in pool(menu.choices)}
        able = [each for each in pool(menu.choices) if troops[each].side == side]
        able.sort(key=lambda each: context.worth(troops[each].troop), reverse=count > menu.least)
        orders += able[:count]
    if not orders:
        return decision((), "This battle is not worth our elements.")
    why = f"Better that {side} win than {battle.enemy_of(side)}." if willing else "We send only what we must."
    return decision(orders, why)


def call(context: Context) -> Decision:
    sketch, battle = context.sketch, context.state.battles[context.task(BattleTask).region]
    army, foe = sorted(
        (sketch.armies[side] for side in battle.sides), key=lambda a: a.realm is not context.own
    )
    needed = sketch.facts.chance(army, foe) < _SURE_THING
    orders = tuple(order for order in context.offered if order.verb == ("call" if needed else "spare"))
    return decision(orders, "The battle is in doubt." if needed else "The battle can be won without them.")


def renounce(context: Context) -> Decision:
    lord = context.position.realm(context.realm.overlord or "")
    if len(context.realm.elements) * context.traits.pride * 1.5 >= len(lord.elements) or _must_be_free(
        context
    ):
        return decision([Tribute.RENOUNCE], f"{lord.name} can no longer hold us.")
    return decision([Tribute.REMAIN], f"{lord.name} would only conquer us again.")


def _must_be_free(context: Context) -> bool:
    goals = context.sketch.facts.goals
    return goals is not None and goals.of_freedom(context.seat, context.own.land) > 0


def capital(context: Context) -> Decision:
    return decision([Tribute.SUBMIT], "A tributary can still win; a realm that is out can't.")


def leave(context: Context, proposal: Proposal) -> tuple[bool, str]:
    """Whether to grant it, and why."""
    position, scores = context.position, context.rules.scores(context.state)
    if friend := next((name for name in proposal.asked if position.allied(context.seat, name)), None):
        return False, f"{friend} is a friend of ours."
    if scores[proposal.by] + _TOO_CLOSE > scores[context.seat]:
        return False, f"{proposal.by} is too great already."
    return True, "What a tributary takes, its overlord shares in."
