"""K7: choosing a plan by trial battles."""

from collections import Counter
from collections.abc import Sequence

from strategikon.battle.line import LINE, PLANS, Plan
from strategikon.battle.line.battle import fight
from strategikon.battle.line.plans import PLAN, UsePlan
from strategikon.bots.bot import Decision
from strategikon.bots.campaign import judgement
from strategikon.bots.campaign.context import Context, decision
from strategikon.bots.matchups import OURS, best_plan, trial_battle
from strategikon.bots.racing import best_option
from strategikon.campaign.state import Battle
from strategikon.campaign.steps.aftermath import prestige_parts
from strategikon.campaign.steps.battles import forces, plan_of, realms_in
from strategikon.campaign.steps.table_battles import on_table
from strategikon.campaign.tasks import BattleTask
from strategikon.campaign.written.instructing import Instruct
from strategikon.core.dice import Dice
from strategikon.core.prompts import Answer, spelling

_QUICK_TRIALS, _CAREFUL_TRIALS = 80, 400
_WORK_FOR_A_BATTLE = 8  # Trials count for little work, because a standing plan is chosen only once.
_WORK_FOR_A_SEASONS_BATTLE = 32

Meeting = tuple[str, str, str]  # an attacker, a defender and a region


def beforehand(context: Context) -> Answer:
    """A bot that searches keeps the plan that suits its armies best against all those of the campaign."""
    world, rules, seat = context.rules.world, context.position.settings, context.seat
    if not context.work or rules.written or rules.battles != "program" or rules.plans == "asked":
        return ()
    others = [army.army_list for name, realm in world.realms.items() if name != seat for army in realm.armies]
    others += [people.army_list for people in world.invaders.values()]
    others += [region.garrison for region in world.regions.values() if region.garrison]
    own = [army.army_list for army in world.realms[seat].armies]
    if not others:
        return ()
    ours, theirs = (tuple(each.pick().with_general for each in lists) for lists in (own, others))
    best = best_plan(world.combat_table, ours, theirs, context.work // _WORK_FOR_A_BATTLE)
    if best == plan_of(context.position, seat):
        return ()
    return spelling([UsePlan(best.key)])


def for_season(context: Context, meetings: Counter[Meeting]) -> Answer:
    """W4: instruct the plan that gains the most points in the battles that the realm expects this season."""
    sketch, realm, world = context.sketch, context.own, context.rules.world
    own = {army.name for army in realm.armies}
    likely = [each for each in meetings.elements() if own.intersection(each[:2])]
    if not likely:
        return ()
    context.chance.shuffle(likely)
    rules, stake = world.settings, judgement.city_worth(sketch, realm)

    def trial(plan: Plan, number: int) -> float:
        *names, region = likely[number % len(likely)]
        attacks = names[0] in own
        army, foe = (sketch.armies[name].actual.elements for name in names[:: 1 if attacks else -1])
        terrain = world.regions[region].terrain
        result = trial_battle(world.combat_table, army, foe, plan, 2 * number + attacks, terrain)
        lost, destroyed = (result.attacker, result.defender)[:: 1 if attacks else -1]
        deserters = lost.general * rules.lost_with_general + lost.camp * rules.lost_with_camp
        gain = stake * (result.winner == OURS) + sum(prestige_parts(rules, lost, destroyed))
        return gain - (lost.count + deserters) * realm.element

    now = plan_of(context.position, context.seat)
    plans = sorted(PLANS.values(), key=lambda plan: plan != now)  # a tie changes nothing
    best = best_option(plans, trial, context.work // _WORK_FOR_A_SEASONS_BATTLE)
    return () if best == now else spelling([Instruct(PLAN, best.key)])


def plan(context: Context) -> Decision:
    """For one battle, on the ground that has been laid out."""
    best = _best_for(context, [context.state.battles[context.task(BattleTask).region]])
    return decision([UsePlan(best.key)], "This plan won the most trial battles on this ground.")


def table_battle(context: Context) -> Decision:
    """C14: a bot agrees to whatever is asked. One that searches first chooses a plan for the program.

    A realm has one plan, so it is chosen for all its battles that wait.
    """
    agreed, position, seat = context.prompt.default, context.position, context.seat
    if not context.work or position.settings.written:
        return Decision(agreed)
    waiting = [each for each in on_table(position) if not each.claim and seat in realms_in(position, each)]
    if not waiting or (best := _best_for(context, waiting)) == plan_of(position, seat):
        return Decision(agreed)
    return Decision(agreed, beforehand=spelling([UsePlan(best.key)]), final=True)


def _best_for(context: Context, battles: Sequence[Battle]) -> Plan:
    """The battles take turns. If the ground is not laid out yet, each trial rolls its own."""
    position, rules = context.position, context.position.settings
    dice = Dice(context.chance.randbytes(16).hex())
    fights = [
        (each, forces(position, each), realms_in(position, each).index(context.seat)) for each in battles
    ]

    def trial(plan: Plan, number: int) -> float:
        battle, sides, side = fights[number % len(fights)]
        report = fight(
            *sides,
            dice,
            str(number),
            position.world.combat_table,
            breaking_point=rules.breaking_point,
            contingents_arrive_on=rules.contingents_arrive_on,
            ground=battle.ground,
            terrain=position.world.regions[battle.region].terrain,
            plans=(LINE, plan) if side else (plan, LINE),
        )
        return report.result.winner == sides[side].name

    return best_option(list(PLANS.values()), trial, _CAREFUL_TRIALS if context.work else _QUICK_TRIALS)
