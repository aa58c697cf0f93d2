"""What a player is asked, and may enter, while the battle is on the table."""

from collections.abc import Callable, Iterable
from enum import StrEnum

from strategikon.battle.combat import QUALITY_NAMES, gives_side_support
from strategikon.battle.combat_table import CombatTable
from strategikon.battle.companion import labels, orders, rolls
from strategikon.battle.companion.orders import (
    DESTROY,
    FIGHT,
    FOLLOWERS,
    INCOMING,
    LOSE,
    LOSSES,
    SHOOT,
    Loss,
    has_followers,
)
from strategikon.battle.companion.state import Setup, TableBattle
from strategikon.battle.forces import Result
from strategikon.battle.line.plans import PLAN, UsePlan, plan_choices
from strategikon.battle.roster import CAMP, CITY, Stand
from strategikon.core.prompts import Choice, Menu, Prompt
from strategikon.core.reading import verb_of
from strategikon.core.words import capitalised

TABLE, RESULT, REGRET, EVENT = "table", "result", "regret", "event"  # how the names of steps begin

_NOTES = {
    orders.FLANKED: "an enemy is on its flank or rear",
    orders.UPHILL: "or defending a bank",
    orders.CHARGING: "it moved into contact this bound",
}


class Say(StrEnum):
    """The commands that are a single word or phrase."""

    DRAW = "draw"
    PROGRAM = "program"
    CONFIRM = "confirm"
    AGREE = "agree"
    REFUSE = "refuse"
    TAKE_BACK = "take back"
    CONCEDE = "concede"
    RETAKE_CAMP = "retake camp"
    RETURN_CAMP = "return camp"
    RETAKE_CITY = "retake city"
    RETURN_CITY = "return city"


# Each order that gives a place back to its owner: the place, and whether it is the player's own.
RETAKINGS = {
    Say.RETAKE_CAMP: (CAMP, True),
    Say.RETURN_CAMP: (CAMP, False),
    Say.RETAKE_CITY: (CITY, True),
    Say.RETURN_CITY: (CITY, False),
}


def prompts(setup: Setup, state: TableBattle) -> list[Prompt]:
    if state.regretted_by:
        return [_take_back(state, state.regretted_by)]
    if verdict := state.verdict(setup):
        return [_confirmation(state, side, verdict) for side in setup.sides]
    return [_at_the_table(state, side) for side in setup.sides]


def _at_the_table(state: TableBattle, side: str) -> Prompt:
    choices = [Choice.of(Say.DRAW, note="night falls, if both sides say so")]
    if not state.entries:
        note = f"the program fights if both sides say so; your plan is to {state.plan_of(side).title.lower()}"
        choices.insert(0, Choice.of(Say.PROGRAM, note=note))
    own, enemy = state.surviving(side)[0], state.surviving(state.enemy_of(side))[-1]
    example = f"{FIGHT} {own.name} v {enemy.name} {orders.ONCE}"
    return Prompt(
        step=f"{TABLE}/{state.turn}",
        seat=side,
        kind="table",
        question=f'Enter each combat as it comes, such as "{example}". Or end the battle another way.',
        rule="C8",
        menus=(Menu("By agreement", choices),),
        default=(choices[0].order,),
        verbs=tuple(choice.order for choice in choices),
        patient=True,
        public=True,  # each answer is an offer to the other side
    )


def _confirmation(state: TableBattle, side: str, verdict: Result) -> Prompt:
    ending = f"Victory for {verdict.winner}" if verdict.winner else "A draw"
    question = f"{ending}. Enter any combats left in this bound, and then confirm."
    menus = (Menu("The result", [Choice.of(Say.CONFIRM)]),)
    step = f"{RESULT}/{state.turn}"
    return Prompt(step, side, "result", question, "C8", menus, ("confirm",), verbs=("confirm",))


def _take_back(state: TableBattle, asker: str) -> Prompt:
    return Prompt(
        step=f"{REGRET}/{state.turn}",
        seat=state.enemy_of(asker),
        kind="take back",
        question=f"{asker} asks to take back {state.entries[state.regretted].summary}. Do you agree?",
        rule="",
        menus=(Menu("Take it back", [Choice.of(Say.AGREE), Choice.of(Say.REFUSE)]),),
        default=("agree",),
        verbs=("agree", "refuse"),
        patient=True,  # nothing is taken back unless the other player agrees
    )


def offers(setup: Setup, state: TableBattle, seat: str) -> list[Prompt]:
    table, enemy = setup.table, state.enemy_of(seat)
    forms = [_combat(table, state, seat, enemy)] if state.surviving(seat) and state.surviving(enemy) else []
    for verb, side, other in ((SHOOT, seat, enemy), (INCOMING, enemy, seat)):
        if shooters(table, state, side) and state.surviving(other):
            forms.append(_shot(table, state, seat, verb))
    forms += rolls.arrival_offers(setup, state, seat)
    forms += [_losses(table, state, seat), _event(state, seat, enemy), labels.offer(state, seat)]
    return forms if state.entries else [*forms, _plan(state, seat)]


def _plan(state: TableBattle, seat: str) -> Prompt:
    plan, menus = state.plan_of(seat), (Menu("Choose", plan_choices()),)
    question, default = f"Your plan if the program fights: {plan.title.lower()}", (str(UsePlan(plan.key)),)
    return Prompt(f"{PLAN}/{state.turn}/{seat}", seat, PLAN, question, "K7", menus, default, verbs=(PLAN,))


def _part(words: str, label: str, note: str = "") -> Choice:
    """One part of a combat or a shot. The parts that are picked are read together, as one `Clash`."""
    return Choice(words, note, label=capitalised(label), can_undo=True)


def _elements(
    table: CombatTable, title: str, verb: str, state: TableBattle, side: str, stands: Iterable[Stand]
) -> Menu:
    def note(stand: Stand) -> str:
        quality = state.quality_of(side, stand.name)
        return f"{QUALITY_NAMES[quality] if quality else ''} {described(table, stand)}".strip()

    return Menu(title, [_part(f"{verb} {stand.name}", stand.name, note(stand)) for stand in stands])


def described(table: CombatTable, stand: Stand) -> str:
    name: str = table.types.names[stand.troop]
    return f"{name} of {stand.realm}" if stand.realm else name


def shooters(table: CombatTable, state: TableBattle, side: str) -> list[Stand]:
    return [stand for stand in state.surviving(side) if table.troops[stand.troop].range]


def _defends(state: TableBattle, side: str) -> bool:
    """E5: the defender lays out the table, so only the defender is offered a city."""
    return side == state.forces[1].name


def targets(table: CombatTable, state: TableBattle, side: str) -> list[Stand]:
    followers = [FOLLOWERS] if has_followers(state, side) else []
    denizens = [orders.DENIZENS] if _defends(state, side) and orders.has_denizens(table, state, side) else []
    return [*state.surviving(side), *followers, *denizens]


def losable(table: CombatTable, state: TableBattle, side: str) -> list[Stand]:
    places = [CAMP, CITY] if table.losses.city and _defends(state, side) else [CAMP]
    return [*state.surviving(side), *(Stand(place, "") for place in places if place not in state.lost(side))]


def _checkboxes(title: str, choices: list[Choice]) -> Menu:
    return Menu(title, choices, 0, len(choices))


def _circumstances(words: list[str]) -> list[Menu]:
    return [
        _checkboxes(title, [_part(f"{whose} {word}", word, _NOTES.get(word, "")) for word in words])
        for title, whose in (("Yours is", "own"), ("The enemy's is", "enemy"))
    ]


def _die(title: str, whose: str) -> Menu:
    faces = [_part(f"{whose} rolled {n}", str(n)) for n in range(1, 7)]
    return Menu(f"{title}, if thrown at the table", tuple(faces), 0, 1)


_DICE = _die("Your die", "own"), _die("The enemy's die", "enemy")


def second_ranks(table: CombatTable, state: TableBattle, side: str) -> dict[str, list[str]]:
    return _helpers(state.surviving(side), lambda friend, troop: (troop, friend) in table.support)


def side_supports(table: CombatTable, state: TableBattle, side: str) -> dict[str, list[str]]:
    return _helpers(state.surviving(side), lambda friend, troop: gives_side_support(table, friend, troop))


def _helpers(stands: list[Stand], helps: Callable[[str, str], bool]) -> dict[str, list[str]]:
    """Each element that could support some others, with their names."""
    helped = {
        friend.name: [own.name for own in stands if own is not friend and helps(friend.troop, own.troop)]
        for friend in stands
    }
    return {name: names for name, names in helped.items() if names}


def _support(table: CombatTable, state: TableBattle, owner: str, whose: str, side: str) -> list[Menu]:
    ways = (
        ("second rank", "supported by", second_ranks(table, state, side)),
        ("side support", "beside", side_supports(table, state, side)),
    )
    return [
        Menu(f"{owner} {title}", [_part(f"{whose} {words} {name}", name) for name in able], 0, 1)
        for title, words, able in ways
        if able
    ]


def _combat(table: CombatTable, state: TableBattle, seat: str, enemy: str) -> Prompt:
    menus = (
        _elements(table, "Your element", FIGHT, state, seat, targets(table, state, seat)),
        _elements(table, "The enemy's", "against", state, enemy, targets(table, state, enemy)),
        _checkboxes("Going", [_part(orders.BAD_GOING, orders.BAD_GOING, "both are in it")]),
        *_circumstances(orders.circumstances(table, shooting=False)),
        *_support(table, state, "Your", "own", seat),
        *_support(table, state, "The enemy's", "enemy", enemy),
        *_DICE,
    )
    verbs = (FIGHT, "against", "bad", "own", "enemy")
    return Prompt(f"{FIGHT}/{state.turn}/{seat}", seat, "combat", "A close combat", "K1", menus, verbs=verbs)


def _shot(table: CombatTable, state: TableBattle, seat: str, verb: str) -> Prompt:
    side = seat if verb == SHOOT else state.enemy_of(seat)
    other = state.enemy_of(side)
    menus = (
        _elements(table, "The shooter", verb, state, side, shooters(table, state, side)),
        _elements(table, "The target", "at", state, other, targets(table, state, other)),
        Menu("More shooters", [_part(f"with {n} shooters", str(n)) for n in (2, 3)], 0, 1),
        _checkboxes(
            "The reply", [_part(orders.SHOT_BACK, orders.SHOT_BACK, "the target shoots at this shooter")]
        ),
        *_circumstances(orders.circumstances(table, shooting=True)),
        *_DICE,
    )
    kind, question = ("shot", "You shoot") if verb == SHOOT else ("incoming", "The enemy shoots")
    verbs = (verb, "at", "with", "shot", "bad", "own", "enemy")
    return Prompt(f"{verb}/{state.turn}/{seat}", seat, kind, question, "K4", menus, verbs=verbs)


def _losses(table: CombatTable, state: TableBattle, seat: str) -> Prompt:
    menus = []
    for title, verb, side in (("Yours", LOSE, seat), ("The enemy's", DESTROY, state.enemy_of(seat))):
        names = [stand.name for stand in losable(table, state, side)]
        choices = [Choice.of(Loss(verb, side, name), capitalised(name), can_undo=True) for name in names]
        menus.append(_checkboxes(title, choices))
    question = "A loss with no combat: an element driven off the table, or an empty camp entered"
    return Prompt(f"{LOSSES}/{state.turn}/{seat}", seat, LOSSES, question, "C8", menus, verbs=(LOSE, DESTROY))


def _event(state: TableBattle, seat: str, enemy: str) -> Prompt:
    choices = [Choice.of(Say.CONCEDE, note="you lose the battle", grave=True)]
    if state.entries and not state.regretted_by:
        note = f"{state.entries[-1].summary}, if {enemy} agrees"
        choices.insert(0, Choice.of(Say.TAKE_BACK, note=note, can_undo=True))
    retaken = [
        Choice.of(say, f"{'Your' if own else 'Their'} {place} is retaken", can_undo=True)
        for say, (place, own) in RETAKINGS.items()
        if place in state.lost(seat if own else enemy)
    ]
    question = f"{'Retake a camp, take' if retaken else 'Take'} back a mistake, or give up"
    menus, step = (Menu("Choose", [*retaken, *choices]),), f"{EVENT}/{state.turn}/{seat}"
    verbs = ("take", "concede", *(verb_of(choice.order) for choice in retaken))
    return Prompt(step, seat, EVENT, question, "", menus, verbs=verbs)
