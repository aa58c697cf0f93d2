"""C2, C4: the armies move one after another, but a locked one waits for its battle (C14)."""

import re
from collections.abc import Sequence
from functools import lru_cache

from strategikon.campaign.army_orders import (
    ArmyOrder,
    army_verbs,
    full_name,
    naming,
    split_army,
    unwrapped,
    your_army,
)
from strategikon.campaign.commands import March, Stay
from strategikon.campaign.module import FieldCommand
from strategikon.campaign.parsing import (
    army_first,
    goal_of,
    object_of,
    plain,
    split_outside_names,
    with_synonyms,
    without_start,
)
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.roads import Road, is_way_locked
from strategikon.campaign.state import Army
from strategikon.campaign.steps import sieges
from strategikon.campaign.steps.losses import storms
from strategikon.campaign.steps.marching import march, march_choices, marches, why_no_march
from strategikon.campaign.tasks import ConfrontTask, InvadersMoveTask, MovesTask, MoveTask
from strategikon.campaign.turn import Turn
from strategikon.core.errors import Ambiguous, Illegal
from strategikon.core.events import News, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.names import fold, matches
from strategikon.core.prompts import Choice, Menu, Prompt
from strategikon.core.reading import choose
from strategikon.core.words import counted, listed, quoted

MoveCommand = Stay | March | FieldCommand


@dataclass(frozen=True, slots=True)
class Held(News):
    RULE = "C4"
    WEIGHT = Weight.ROUTINE
    DECISION = True
    realm: str
    army: str
    region: str
    stance: str

    def words(self) -> str:
        return f"{full_name(self.army, self.realm)} {self.stance} {self.region}."


class Move(Procedure[MoveTask]):
    """An army's move, or what is left of it."""

    kind, rule = MoveTask.kind, "C4"
    verbs = with_synonyms("march", "attack", "sally", "hold", "occupy", "besiege", "lift", "then")
    when = "on your move"

    def applies(self, position: Position, task: MoveTask) -> bool:
        army = position.army(task.army)
        return army.region is not None and not position.is_locked(army)

    def ask(self, position: Position, task: MoveTask) -> Sequence[Prompt]:
        return (
            [self.prompt(position, position.step(task), task)] if position.realm_of(task.army).seated else []
        )

    def prompt(self, position: Position, step: str, task: MoveTask) -> Prompt:
        army = position.army(task.army)
        if (here := army.region) is None:
            return self.one_of(step, army.realm, "Your move. You have no army.", [Choice.of(Stay.HOLD)])
        choices = move_choices(position, task)
        if task.progress == "fresh":
            question = f"Your move. {your_army(army)} of {army.size} is in {here}."
        elif task.progress == "arrived":
            question = f"Nobody gives battle in {here}. Will you lay siege?"
        else:
            question = f"{your_army(army)} in {here} has {counted(task.stages, 'stage')} left."
        default, verbs = default_move(position, task), move_verbs(position, army.realm)
        return self.form(step, army.realm, question, [Menu("Choose", choices)], [default], verbs=verbs)

    def orders_in(self, position: Position, task: MoveTask, prompt: Prompt, line: str) -> Sequence[object]:
        army = position.army(task.army)
        realm = position.realm(army.realm)
        named, line = split_army(realm, army_first(position, realm, line, self.verbs), move_verbs(position))
        if named and named.name != army.name:
            raise _not_its_move(position, named, [army])
        line, *later = steps_of(position, line) or [line]
        if later:
            raise Illegal(
                f"Moves are made in turn here, so give one step at a time. Write {quoted(line)} first. "
                "Only written orders can say what to do next.",
                "C4",
            )
        order = without_start(plain(line, position), army.region or "")
        verb, name = order.partition(" ")[0], object_of(order)
        if not army.region and order != "hold":
            raise Illegal("Your army has no elements, so it is off the map.", "C1")
        if verb in ("march", "attack") and name:
            return [_read_march(position, task, army, verb, name)]
        if module := position.house.field_verbs.get(verb):
            return [choose(prompt, str(module.read_field_order(position, army, task.stages, order)))]
        if verb in ("hold", "occupy", "besiege", "sally") and army.region in matches(
            name, position.world.regions
        ):
            order = verb
        if order in ("hold", "occupy"):
            if position.is_besieging(army) and fold(line) != "hold":
                raise Ambiguous("To keep up the siege, write: besiege. To give it up and stay, write: hold.")
            return [prompt.choices[0].command]
        return super().orders_in(position, task, prompt, order)

    def explain(self, position: Position, task: MoveTask, seat: str, order: str) -> None:
        verb = order.partition(" ")[0]
        if verb == "besiege":
            raise sieges.why_no_siege(position, position.army(task.army), object_of(order))
        if verb == "sally":
            raise Illegal("Only an army that is besieged can sally.", "C6")
        if verb == "lift":
            raise Illegal("Your army is not besieging a city.", "C10")

    def run(self, turn: Turn, task: MoveTask, answers: Answers[MoveCommand]) -> None:
        if answers:
            self.carry_out(turn, task, *answers[turn.army(task.army).realm])
        else:
            turn.then(InvadersMoveTask(task.army, task))

    def carry_out(self, turn: Turn, task: MoveTask, command: MoveCommand) -> None:
        army = turn.army(task.army)
        here = army.region or ""
        if command is Stay.BESIEGE:
            sieges.besiege(turn, army, here)
            return
        road = _marches(turn, task, army).get(command) if isinstance(command, March) else None
        if turn.is_besieging(army):
            sieges.lift(turn, here)
        if road:
            _set_out(turn, task, army, road)
        elif isinstance(command, March) or command is Stay.SALLY:  # the enemy is in its own region
            turn.then(ConfrontTask(army.name, here, sally=command is Stay.SALLY))
        elif command is Stay.LIFT_SIEGE:
            turn.then(task)
        elif isinstance(command, FieldCommand):
            if left := task.stages - command.carry_out(turn, army):
                turn.then(MoveTask(army.name, left, "spent"))
        elif task.progress != "spent":
            stance = "held out in" if turn.is_besieged(army) else "stayed in"
            turn.tell(
                Held(army.realm, army.name, here, "occupied" if turn.is_hostile(army.realm, here) else stance)
            )


def move_verbs(position: Position, realm: str = "") -> tuple[str, ...]:
    """The first words of a move's orders. With a realm, these include the names of its armies."""
    return *Move.verbs, *position.house.field_verbs, *(army_verbs(position.realm(realm)) if realm else ())


def steps_of(position: Position, order: str) -> list[str]:
    """The parts of an order such as "march Flanders then besiege" or "march Flanders and besiege"."""
    verbs = "|".join(map(re.escape, move_verbs(position)))
    joint = rf"(?:^|[,\s]\s*)(?:and\s+)?then\s+|(?:,\s*|\s+and\s+)(?=(?:{verbs})\b)"
    return list(filter(str.strip, split_outside_names(position, joint, order)))


def move_choices(position: Position, task: MoveTask, named: bool = False) -> list[Choice]:
    """If they are `named`, each begins with the army's name."""
    army = position.army(task.army)
    choices, name = staying(position, task, army, army.region or ""), army.name if named else ""
    if named:
        choices = [naming(name, choice) for choice in choices]
    return choices + march_choices(position, army, _marches(position, task, army), name)


def default_move(position: Position, task: MoveTask) -> Stay:
    """C15."""
    army = position.army(task.army)
    if position.is_besieging(army):
        return Stay.BESIEGE if army.size > position.settings.keep_siege_above else Stay.HOLD
    return Stay.OCCUPY if task.progress == "arrived" else Stay.HOLD


def _not_its_move(position: Position, army: Army, moving: Sequence[Army]) -> Illegal:
    if army.region is None:
        return Illegal(f"{army.name} has no elements, so it is off the map.", "C1")
    if position.is_locked(army):
        return Illegal(f"{army.name} is locked until the battle in {army.region} has been fought.", "C14")
    return Illegal(
        f"{army.name} can't act now. Give an order to {listed((a.name for a in moving), 'or')}.", "G2"
    )


def _marches(position: Position, task: MoveTask, army: Army) -> dict[March, Road]:
    return (
        {} if task.progress == "arrived" else marches(position, army, task.stages, task.progress == "fresh")
    )


def staying(position: Position, task: MoveTask, army: Army, here: str) -> list[Choice]:
    """What an army can do where it stands. Doing nothing comes first."""
    places = (here,)
    if position.is_besieging(army):
        return [
            Choice.of(Stay.HOLD, "Give up the siege and stay", "ends your move"),
            Choice.of(Stay.BESIEGE, "Keep up the siege", sieges.odds(position, here), places),
            Choice.of(Stay.LIFT_SIEGE, "Lift the siege and move", "you choose where next"),
        ]
    choices = [_doing_nothing(here, task.progress == "arrived")]
    if position.is_hostile(army.realm, here):
        if task.progress != "spent" and here not in position.state.sieges:
            choices.append(Choice.of(Stay.BESIEGE, note=sieges.odds(position, here), places=places))
        for module in position.house.modules:
            choices += module.field_choices(position, army, task.stages)
    elif task.progress == "fresh" and (enemies := position.enemies_in(army.realm, here)):
        note = f"against the army of {listed(enemies)}"
        choices.append(Choice.of(_attack_here(position, army, here), note=note, places=places))
    return choices


@lru_cache(maxsize=1024)
def _doing_nothing(here: str, has_arrived: bool) -> Choice:
    if has_arrived:
        return Choice.of(Stay.OCCUPY, note="stay without a siege; the city is not taken", places=(here,))
    return Choice.of(Stay.HOLD, note=f"stay in {here}", places=(here,))


def _attack_here(position: Position, army: Army, here: str) -> MoveCommand:
    return Stay.SALLY if position.is_besieged(army) else March(here, attack=True)


def _goal_and_way(position: Position, words: str) -> tuple[str, str, bool]:
    """Where a march goes, what it goes through, and whether by sea. Shoreham by Sea is only a name."""
    names = [name for name in map(fold, position.world.regions) if f"{words} ".startswith(f"{name} ")]
    whole = max(names, key=len, default="")
    rest, _, through = re.sub(r"\bthrough\b", "via", words.removeprefix(whole)).partition(" via ")
    return whole + rest.removesuffix(" by sea").removesuffix(" by land"), through, rest.endswith(" by sea")


def _read_march(position: Position, task: MoveTask, army: Army, verb: str, name: str) -> MoveCommand:
    legal, fresh = _marches(position, task, army), task.progress == "fresh"
    name, through, by_sea = _goal_and_way(position, name)
    candidates = matches(name, position.world.regions)
    reachable = [region for region in candidates if any(road.end == region for road in legal.values())]
    region = reachable[0] if len(reachable) == 1 else position.region_named(name)
    if task.progress == "arrived":
        raise Illegal("Entering a hostile region ends the march.", "C4")
    if verb == "attack" and region == army.region and fresh:
        if position.is_friendly(army.realm, region) and position.enemies_in(army.realm, region):
            return _attack_here(position, army, region)
        raise Illegal(f"There is no invader to attack in {region}.", "C6")
    command = March(region, attack=March(region, attack=True) in legal)
    if verb == "march" and command.attack:
        raise Illegal(f"An enemy army is in {region}. To march against it, write: attack {region}.", "C6")
    sailing = command._replace(by_sea=True)
    if by_sea and command in legal and (sailing in legal or not legal[command].sea_stages):
        command = sailing
    if command not in legal:
        raise why_no_march(position, army, region, task.stages, fresh)
    if through and not matches(through, legal[command].regions[1:-1]):
        way = " to ".join(legal[command].regions)
        raise Illegal(f"An army takes the safest road, here {way}. Write: {command}.", "C4")
    return command


def _set_out(turn: Turn, task: MoveTask, army: Army, road: Road) -> None:
    purpose, after = "", []
    if not turn.is_friendly(army.realm, road.end):
        purpose = f", invading {turn.owner(road.end) or 'neutral land'}"
        after = [ConfrontTask(army.name, road.end, task.stages - road.stages)]
    elif enemies := turn.enemies_in(army.realm, road.end):
        purpose = f", against the army of {listed(enemies)}"
        after = [ConfrontTask(army.name, road.end)]
    turn.then(*storms(turn, army, road), *after)
    march(turn, army, road, purpose, "C4")


class Moves(Procedure[MovesTask]):
    """A season's moves."""

    kind, rule, verbs, when = MovesTask.kind, Move.rule, Move.verbs, Move.when
    move = Move()

    def new_task(self, realm: str = "") -> MovesTask:
        return MovesTask()

    def ask(self, position: Position, task: MovesTask) -> Sequence[Prompt]:
        if position.settings.written or not (armies := to_move(position, task)):
            return ()
        realm, moves = armies[0].realm, [MoveTask(army.name, position.settings.stages) for army in armies]
        if not position.realm(realm).seated or not (armies[0].region or stops_for(position, realm)):
            return ()
        step = position.step(task, realm)
        if len(moves) == 1:
            return [self.move.prompt(position, step, moves[0])]
        choices = [choice for move in moves for choice in move_choices(position, move, named=True)]
        places = listed(f"{army.name} ({army.size}) in {army.region}" for army in armies)
        question = f"Your move. Give an order to one of your armies: {places}."
        default = ArmyOrder(moves[0].army, default_move(position, moves[0]))
        verbs = move_verbs(position, realm)
        return [self.form(step, realm, question, [Menu("Choose", choices)], [default], verbs=verbs)]

    def waits(self, position: Position, task: MovesTask) -> bool:
        return bool(position.state.battles) and not to_move(position, task)

    def orders_in(self, position: Position, task: MovesTask, prompt: Prompt, line: str) -> Sequence[object]:
        armies, stages = to_move(position, task), position.settings.stages
        if len(armies) == 1:
            return self.move.orders_in(position, MoveTask(armies[0].name, stages), prompt, line)
        realm = position.realm(prompt.seat)
        army, order = split_army(realm, army_first(position, realm, line, self.verbs), move_verbs(position))
        if army is None:
            raise Ambiguous(f"Say which army: {listed((f'{each.name}: {line}' for each in armies), 'or')}.")
        if army not in armies:
            raise _not_its_move(position, army, armies)
        move = MoveTask(army.name, stages)
        commands = self.move.orders_in(position, move, self.move.prompt(position, prompt.step, move), order)
        return [ArmyOrder(army.name, command) for command in commands]

    def run(self, turn: Turn, task: MovesTask, answers: Answers[MoveCommand | ArmyOrder]) -> None:
        if not (armies := to_move(turn, task)):
            return
        realm = turn.realm(armies[0].realm)
        name, command = unwrapped(answers[realm.name][0] if answers else None, armies[0].name)
        done = [name, *[army.name for army in realm.armies if army.region is None]]
        # It goes back on the plan, so that a table result can come in between two moves.
        turn.change(plan=(MovesTask(tuple([n for n in task.waiting if n not in done])), *turn.state.plan))
        move = MoveTask(name, turn.settings.stages)
        if turn.army(name).region and command is not None:
            self.move.carry_out(turn, move, command)
        elif turn.army(name).region:
            turn.then(move)


def to_move(position: Position, task: MovesTask) -> list[Army]:
    """One realm's armies that may act next. One that is off the map is given only if no other is."""
    for first in map(position.army, task.waiting):
        if not _must_wait(position, first):
            break
    else:
        return []
    own = position.realm(first.realm).armies
    if len(own) == 1:
        return [first]
    armies = [a for a in own if a.region and a.name in task.waiting and not _must_wait(position, a)]
    if position.settings.written:
        armies.sort(key=lambda army: task.waiting.index(army.name))
    return armies or [first]


def _must_wait(position: Position, army: Army) -> bool:
    """C14, W5: a battle locks the army, or the way of its written march."""
    if not position.state.battles:
        return False
    order = position.state.orders.get(army.name)
    goal = goal_of(position, order.steps[0]) if order else None
    return position.is_locked(army) or bool(goal and is_way_locked(position, army, goal))


def armies_on_move(position: Position) -> list[Army]:
    """The armies of the realm whose move it is, until they act."""
    match next(iter(position.state.tasks or position.state.plan), None):
        case MovesTask() as task:
            return to_move(position, task)
        case MoveTask(army=name, progress="fresh"):
            return [position.army(name)]
    return []


def mover(position: Position) -> str | None:
    return next((army.realm for army in armies_on_move(position)), None)


def stops_for(position: Position, realm: str) -> bool:
    """Whether a module has something for a realm to do on this move, whatever its army can do."""
    playing = not position.realm(realm).out
    return playing and mover(position) == realm and position.house.has_business(position, realm)
