"""Decisions in the field: moving, and answering invaders and attackers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from strategikon.bots.bot import Decision
from strategikon.bots.campaign import judgement, playout, regrouping, resources
from strategikon.bots.campaign.context import Context, decision
from strategikon.bots.campaign.judgement import ATTACK, BESIEGE, FIGHT, HOLD, MARCH, STAND, SUBMIT, WITHDRAW
from strategikon.bots.campaign.sketch import SIZE, SimArmy, Sketch
from strategikon.bots.racing import best_option
from strategikon.campaign.army_orders import ArmyOrder, unwrapped
from strategikon.campaign.commands import Defence, FallBack, March, Stay, Tribute
from strategikon.campaign.formulas import chances_in_six
from strategikon.campaign.pacts import trespasses
from strategikon.campaign.tasks import AttackTask, FieldTask, SubmissionTask
from strategikon.core.words import counted

C = TypeVar("C")

_DEFENCES = {STAND: Defence.STAND_SIEGE, SUBMIT: Defence.SUBMIT}
_STAYS: Mapping[str, tuple[object, ...]] = {
    HOLD: (Stay.LIFT_SIEGE, Stay.HOLD, Stay.OCCUPY),
    BESIEGE: (Stay.BESIEGE,),
}
_MOST_OPTIONS = 6
_HOPELESS = 5  # points behind the best
_NOISE = 0.15  # the random share added to each worth, so that the bot can't be predicted


def _choose(context: Context, worths: Mapping[C, float], begin: Callable[[Sketch, C, float], None]) -> C:
    """`begin` plays an option on a sketch, with a die."""
    if len(worths) == 1:
        return next(iter(worths))
    return best(context, worths, lambda copy, each, number, dice: begin(copy, each, dice.first_die(number)))


def best(
    context: Context,
    worths: Mapping[C, float],
    begin: Callable[[Sketch, C, int, playout.TrialDice], None],
    seasons: Sequence[Sequence[str]] | None = None,
) -> C:
    """Take the best option, by playouts if the bot searches. Each runs `begin`, and then plays `seasons`."""
    noisy = {each: worth * (1 + context.chance.uniform(-_NOISE, _NOISE)) for each, worth in worths.items()}
    ranked = sorted(noisy, key=noisy.__getitem__, reverse=True)[:_MOST_OPTIONS]
    options = [option for option in ranked if noisy[option] > noisy[ranked[0]] - _HOPELESS]
    if not context.work or len(options) == 1:
        return options[0]
    sketch, ahead = context.sketch, _movers(context)
    dice = playout.TrialDice(sketch, context.chance)
    work = context.work // len(context.realm.armies)  # a realm's move takes as long, however many it has
    trials = work // (sum(map(len, ahead)) + len(sketch.realms))
    trust = playout.trust(sketch, trials // len(options))

    def trial(option: C, number: int) -> float:
        copy = sketch.copy()
        begin(copy, option, number, dice)
        playout.play_year(copy, ahead if seasons is None else seasons, dice.luck(number))
        return playout.prospect(copy, context.seat) + trust * worths[option]

    return best_option(options, trial, trials)


def _movers(context: Context) -> list[tuple[str, ...]]:
    """The armies that move in a playout. Of many, only the near ones and the enemies do."""
    sketch, realm, seasons = context.sketch, context.own, context.seasons_ahead()
    if not context.rules.world.has_several_armies:
        return seasons
    stages = sketch.facts.settings.stages
    near = {r for army in realm.armies if army.region for r in sketch.facts.reach.within(army.region, stages)}
    moving = {
        name
        for name, army in sketch.armies.items()
        if army.region in near or army.realm.name in realm.enemies
    }
    return [tuple(name for name in season if name in moving) for season in seasons]


def move(context: Context) -> Decision:
    """G2: the largest army moves first, so that the others can keep near it."""
    named = {each.army for each in context.offered if isinstance(each, ArmyOrder)}
    if not named:
        decided = _move(context)
        return Decision(decided.orders, decided.why, regrouping.beforehand(context))
    army = max((army for army in context.realm.armies if army.name in named), key=SIZE)
    context = replace(context, chosen=army.name)
    decided = _move(context)
    orders = [ArmyOrder(army.name, order) for order in decided.orders]
    return decision(orders, decided.why, regrouping.beforehand(context))


def move_options(context: Context, army: SimArmy) -> dict[judgement.ArmyMove, float]:
    sketch, realm = context.sketch, context.own
    worths = judgement.move_worths(sketch, army)
    if context.work and realm.enemies:  # only a search can tell what a quiet march is worth
        ways = sketch.ways(army, army.region or "", sketch.facts.settings.stages)
        own = context.position.cities(realm.name)
        worths = {(MARCH, region): -1.0 - way.seas for region, way in ways.items() if region in own} | worths
    return worths


def _move(context: Context) -> Decision:
    sketch, army = context.sketch, context.own_army
    if not army.size:  # asked only so that it can play its cards
        return decision(context.prompt.default, "There is no army to move.")
    worths = move_options(context, army)
    orders = {move: order for move in worths if (order := _order_for(context, move))}
    move = _choose(
        context,
        {move: worths[move] for move in orders},
        lambda copy, move, die: playout.make_move(copy, copy.armies[army.name], move, die),
    )
    if move[0] == HOLD and (pillage := resources.pillage(context)):
        return pillage
    return decision((orders[move],), why_move(sketch, army, move))


def _order_for(context: Context, move: judgement.ArmyMove) -> object:
    """The command for a move, or None if the prompt doesn't list it or it would break a pact."""
    verb, region = move
    commands = _STAYS.get(verb) or (March(region, verb == ATTACK),)
    if verb == ATTACK and region == context.army.region:
        commands += (Stay.SALLY,)
    order = next(filter(context.offered.__contains__, commands), None)
    if context.closed and trespasses(context.position, context.army, order, context.closed):
        return None
    return order


def _odds(sketch: Sketch, army: SimArmy, foe: SimArmy) -> str:
    chance = sketch.facts.chance(army, foe)
    return f"{army.size:.0f} elements against {foe.size:.0f} win about {round(chance * 10)} times in 10"


def why_move(sketch: Sketch, army: SimArmy, move: judgement.ArmyMove) -> str:
    verb, region = move
    if verb == HOLD:
        return "Nothing within reach is worth the risk."
    realm = army.realm
    owner, foe = sketch.holder(region), sketch.enemy_in(realm, region)
    if verb == BESIEGE:
        chances = chances_in_six(judgement.lowest_siege_roll(sketch, region, bool(sketch.inside(region))))
        return f"{region} is worth a siege, with {counted(chances, 'chance')} in 6 this season."
    if foe and foe is sketch.garrison(region):
        return f"{region} is worth a battle with its garrison: {_odds(sketch, army, foe)}."
    if foe:
        return f"{foe.name} can be driven from {region}: {_odds(sketch, army, foe)}."
    if not sketch.is_hostile(realm, region):
        return f"The army is better placed in {region} for what is to come."
    if owner is None:
        return f"{region} is neutral, and no army guards it."
    if defender := sketch.defender(owner, region):
        return f"{region} is worth a battle with {owner.name}: {_odds(sketch, army, defender)}."
    return f"No army of {owner.name} can reach {region}."


def invasion(context: Context) -> Decision:
    sketch, task = context.sketch, context.task(FieldTask)
    invader, region = sketch.armies[task.army], task.region
    orders, army = _answers(context, invader)
    worths = judgement.defences(sketch, context.own, invader, region, army)

    def begin(copy: Sketch, answer: str, die: float) -> None:
        playout.invade(copy, copy.armies[invader.name], answer, die, army and copy.armies[army.name])

    answer = _choose(context, {answer: worth for answer, worth in worths.items() if answer in orders}, begin)
    odds = _odds(sketch, army, invader) if army else "the army can't give battle"
    why = {
        FIGHT: f"{region} is worth a battle: {odds}.",
        STAND: f"The walls are the best hope: {odds}.",
        WITHDRAW: f"The army is worth more than {region}: {odds}.",
        SUBMIT: f"Tribute is better than ruin: {odds}.",
    }
    return decision((orders[answer],), why[answer])


def confront(context: Context) -> Decision:
    sketch, task = context.sketch, context.task(FieldTask)
    foe = sketch.armies[task.army]
    orders, army = _answers(context, foe)
    assert army  # an army that is confronted may always fight
    worths = {FIGHT: judgement.battle_worth(sketch, army, foe, task.region), WITHDRAW: 0.0}
    answer = _choose(
        context,
        {answer: worths[answer] for answer in orders},
        lambda copy, answer, die: playout.meet(
            copy, copy.armies[foe.name], copy.armies[army.name], answer, die
        ),
    )
    verdict = "The odds are good enough" if answer == FIGHT else "A battle here is not worth it"
    return decision((orders[answer],), f"{verdict}: {_odds(sketch, army, foe)}.")


def _answers(context: Context, foe: SimArmy) -> tuple[dict[str, object], SimArmy | None]:
    """The command for each answer that the prompt allows, and the army that would best give battle."""
    sketch, fights = context.sketch, {}
    for command in context.offered:
        name, plain = unwrapped(command, "")
        if plain is Defence.GIVE_BATTLE:
            fights[sketch.armies[name or _lone_fighter(context)]] = command
    army = max(fights, key=lambda each: sketch.facts.chance(each, foe), default=None)
    orders: dict[str, object] = {FIGHT: fights[army]} if army else {}
    orders |= {name: each for name, each in _DEFENCES.items() if each in context.offered}
    ways_back = [command for command in context.offered if isinstance(command, FallBack)]
    return orders | ({WITHDRAW: _safest(context, ways_back)} if ways_back else {}), army


def _lone_fighter(context: Context) -> str:
    """The choice of giving battle names no army if only one can. Its road begins where that army stands."""
    start = next(each.places[0] for each in context.prompt.choices if each.command is Defence.GIVE_BATTLE)
    return next(army.name for army in context.realm.armies if army.region == start)


def fight_with(context: Context) -> Decision:
    """G3: which of several armies in a region attacks."""
    sketch = context.sketch
    foe = sketch.armies[context.task(AttackTask).defender]
    order = max(context.offered, key=lambda each: sketch.facts.chance(sketch.armies[each.army], foe))
    return decision(
        [order], f"{order.army} has the best chance: {_odds(sketch, sketch.armies[order.army], foe)}."
    )


def _safest(context: Context, orders: list[FallBack]) -> FallBack:
    """Prefer a region within reach of the capital, then one of the realm's own, and then one near help."""
    sketch, realm, army = context.sketch, context.own, context.own_army

    def safety(order: FallBack) -> tuple[bool, bool, int]:
        region = order.region
        covered = (region, *sketch.ways(army, region, sketch.facts.settings.reach))
        helpers = sum(other.region in covered for other in realm.armies if other.region != army.region)
        return realm.actual.capital in covered, sketch.owners.get(region) == realm.name, helpers

    return max(orders, key=safety)


def retreat(context: Context) -> Decision:
    order = _safest(context, context.offered)
    return decision((order,), f"From {order.region} the army can best guard the realm.")


def submission(context: Context) -> Decision:
    sketch, realm, task = context.sketch, context.own, context.task(SubmissionTask)
    army, vassal, region = context.own_army, sketch.realms[task.owner], task.region
    worths = {
        SUBMIT: judgement.vassal_worth(sketch, realm, vassal) + sketch.tribute(vassal),
        STAND: judgement.siege_worth(sketch, army, region, bool(sketch.inside(region))),
    }
    answer = _choose(
        context, worths, lambda copy, answer, die: playout.invade(copy, copy.armies[army.name], answer, die)
    )
    if answer == SUBMIT:
        return decision([Tribute.ACCEPT], f"The tribute of {vassal.name} is worth more than a siege.")
    return decision([Tribute.REFUSE], f"{region} is worth more than the tribute of {vassal.name}.")
