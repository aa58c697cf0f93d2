"""W2, W3: a season's orders, as they are written and as each army then follows its own."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import cast

from strategikon.campaign.army_orders import ArmyOrder, naming, split_army, unwrapped, your_army
from strategikon.campaign.commands import March, Stay
from strategikon.campaign.module import FieldCommand
from strategikon.campaign.parsing import army_first, object_of, plain, split_outside_names
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.state import Army, Realm, WrittenMove
from strategikon.campaign.steps import moves, sieges
from strategikon.campaign.steps.marching import march_choices, marches
from strategikon.campaign.steps.moves import Move, MoveCommand
from strategikon.campaign.tasks import MovesTask, MoveTask, PlainTask
from strategikon.campaign.turn import Turn, changed, trial_of
from strategikon.campaign.visibility import known_to
from strategikon.core.errors import Ambiguous, Illegal, Mistake, Unreadable
from strategikon.core.events import News, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.prompts import Answer, Choice, Commands, Menu, Prompt
from strategikon.core.reading import lines_of, verb_of
from strategikon.core.words import listed, quoted

_THEN = " then "
_MOVE = Move()


@dataclass(frozen=True)
class Order:
    """An army's whole move, such as "march Flanders then besiege"."""

    steps: tuple[MoveCommand, ...]

    def __str__(self) -> str:
        return _THEN.join(map(str, self.steps))


@dataclass(frozen=True, slots=True)
class MoversDrawn(News):
    RULE = "W3"
    WEIGHT = Weight.ROUTINE
    IN_FOG = "all"
    movers: tuple[str, ...]

    def words(self) -> str:
        return f"The orders were in, and the dice gave the order of moving: {', '.join(self.movers)}."


def _fresh(position: Position, army: Army) -> MoveTask:
    return MoveTask(army.name, position.settings.stages)


def _usual(position: Position, army: Army) -> Order:
    return Order((moves.default_move(position, _fresh(position, army)),))


def _due(position: Position) -> tuple[str, ...]:
    """The armies that have a move this season. A table may have halted some (X2)."""
    return next(task.waiting for task in position.state.plan if isinstance(task, MovesTask))


def to_order(position: Position, realm: str) -> list[Army]:
    due = _due(position)
    return [army for army in position.realm(realm).armies if army.region and army.name in due]


def _choices(position: Position, army: Army) -> Iterator[Choice]:
    """Each march into a hostile region is offered once for each thing that can be done on arrival."""
    task = _fresh(position, army)
    for choice in moves.staying(position, task, army, army.region or ""):
        if choice.command is not Stay.LIFT_SIEGE:  # a march lifts it
            yield _alone(choice)
    legal = marches(position, army, task.stages, True)
    for (march, road), way in zip(legal.items(), march_choices(position, army, legal), strict=True):
        if position.is_friendly(army.realm, march.region):
            yield _march_alone(way)
            continue
        arrived = MoveTask(army.name, task.stages - road.stages, "arrived")
        _, *then = moves.staying(position, arrived, changed(army, region=road.end), road.end)
        yield from [_followed_by(way, each) for each in then]
        yield _march_alone(way, " without a siege")


def _followed_by(way: Choice, then: Choice) -> Choice:
    label = f"{way.label} and {then.label[:1].lower()}{then.label[1:]}"
    text, note = f"{way.order}{_THEN}{then.order}", f"{way.note}; {then.note}"
    return Choice(text, note, way.places, 1, label, True, Order((way.command, then.command)))


def _alone(choice: Choice, ending: str = "") -> Choice:
    """A step of a move as a whole order."""
    order, label = Order((choice.command,)), choice.label + ending
    return Choice(choice.order, choice.note, choice.places, choice.times, label, True, order, choice.grave)


_march_alone = lru_cache(maxsize=4096)(_alone)  # the same marches are offered season after season


class SeasonOrders(Procedure[PlainTask]):
    """A wait asks it of each realm. It then runs once, for all of them."""

    kind, rule = "orders", "W2"

    def ask(self, position: Position, task: PlainTask) -> Sequence[Prompt]:
        if not task.realm:
            return ()
        position = known_to(position, task.realm)
        armies, menus, default = to_order(position, task.realm), [], list[object]()
        for army in armies:
            choices, usual = list(_choices(position, army)), _usual(position, army)
            if len(armies) > 1:
                choices = [naming(army.name, choice, in_label=False) for choice in choices]
            name = "Your army" if army.name == army.realm else army.name
            menus.append(Menu(f"{name} ({army.size}) in {army.region}", choices))
            default.append(ArmyOrder(army.name, usual) if len(armies) > 1 else usual)
        whom = "each army" if len(armies) > 1 else "your army"
        question = f"In secret, write this {position.state.season}'s order for {whom}."
        step, verbs = position.step(task), moves.move_verbs(position, task.realm)
        return (
            [self.form(step, task.realm, question, menus, default, sealed=True, verbs=verbs)] if menus else []
        )

    def read(
        self, position: Position, task: PlainTask, prompt: Prompt, text: str, earlier: Answer
    ) -> Commands:
        """G2: armies act in the order in which they are first named."""
        offered = prompt.offered()
        lines = [*earlier, *lines_of(text)]
        named = [unwrapped(offered[line], "") for line in lines if line in offered]
        if len(named) == len(lines) == len(dict(named)) == len(prompt.menus):
            return prompt.commands(tuple(lines))
        position = known_to(position, task.realm)
        armies, orders = to_order(position, task.realm), dict[str, Order]()
        for given in (earlier, lines_of(text)):
            for name, steps in _steps_by_army(position, armies, given).items():
                orders[name] = _amended(position, position.army(name), steps, orders.get(name))
        orders |= {army.name: _usual(position, army) for army in armies if army.name not in orders}
        return tuple(ArmyOrder(*each) for each in orders.items()) if len(armies) > 1 else (*orders.values(),)

    def warnings(
        self, position: Position, task: PlainTask, prompt: Prompt, commands: Commands
    ) -> Sequence[str]:
        position = known_to(position, task.realm)
        first = to_order(position, task.realm)[0].name
        orders = (unwrapped(each, first) for each in commands)
        return [slip for name, order in orders for slip in _slips(position, position.army(name), order)]

    def run(self, turn: Turn, task: PlainTask, answers: Answers) -> None:
        given = {each.seat: each for each in turn.state.written if each.task.kind == self.kind}
        orders, waiting = dict[str, WrittenMove](), list[str]()
        for name in _draw_movers(turn):
            own = _as_written(turn, name, given[name].answer or ()) if name in given else {}
            orders |= {army: order for army, order in own.items() if order}
            waiting += dict.fromkeys([*own, *(army.name for army in turn.realm(name).armies)])
        at = next(n for n, each in enumerate(turn.state.plan) if isinstance(each, MovesTask))
        plan = (
            *turn.state.plan[:at],
            MovesTask(tuple(filter(_due(turn).__contains__, waiting))),
            *turn.state.plan[at + 1 :],
        )
        written = tuple(each for each in turn.state.written if each.task.kind != self.kind)
        turn.change(orders=orders, plan=plan, written=written)


def _steps_by_army(position: Position, armies: Sequence[Army], lines: Sequence[str]) -> dict[str, list[str]]:
    """A line that names no army goes on with the order before it."""
    realm, verbs = position.realm(armies[0].realm), moves.move_verbs(position)
    army, steps = armies[0] if len(armies) == 1 else None, dict[str, list[str]]()
    for line in _one_army_to_a_line(position, realm, lines):
        named, order = split_army(realm, line, verbs)
        if named and not named.region:
            raise Illegal(f"{named.name} has no elements, so it is off the map.", "C1")
        if named and named not in armies:
            raise Illegal(f"{named.name} misses this season's move.", "X2")
        if (army := named or army) is None:
            raise Ambiguous(f"Say which army: {listed((f'{each.name}: {line}' for each in armies), 'or')}.")
        steps.setdefault(army.name, []).extend(moves.steps_of(position, order))
    return steps


def _one_army_to_a_line(position: Position, realm: Realm, lines: Sequence[str]) -> Iterator[str]:
    """Part "West marches, East holds" in two, and begin "march West to Spain" with its army."""
    names = "|".join(re.escape(army.name) for army in realm.armies)
    verb = "|".join(map(re.escape, moves.move_verbs(position)))
    named = rf"(?:{names})(?:\s*:|\s+(?:{verb})\b)|(?:{verb})\s+(?:{names})\b"
    between = rf"(?:,\s*(?:and\s+)?|\s+and\s+)(?={named})"
    for line in lines:
        for part in split_outside_names(position, between, line):
            yield army_first(position, realm, part, Move.verbs)


def _amended(position: Position, army: Army, steps: Sequence[str], earlier: Order | None) -> Order:
    """A later order replaces a march. One that can't be carried out here is for the end of that march."""
    if earlier and isinstance(earlier.steps[0], March) and len(steps) == 1:
        if verb_of(plain(steps[0], position)) != "occupy":  # which could be, as another word for "hold"
            with suppress(Mistake):
                return _read_order(position, army, steps)
        with suppress(Mistake):
            return _read_order(position, army, [str(earlier.steps[0]), *steps])
    return _read_order(position, army, steps)


def _read_order(position: Position, army: Army, steps: Sequence[str]) -> Order:
    """Each step is read as a move in turn would be, as if the steps before it had gone well."""
    turn, commands = trial_of(position), list[MoveCommand]()
    task: MoveTask | None = _fresh(position, army)
    for step in steps:
        if task is None:
            raise Illegal(f"{quoted(str(commands[-1]))} ends the move, so {quoted(step)} can't follow.", "W2")
        commands.append(read_step(turn, task, _MOVE.prompt(turn, "", task), step))
        task = _rest_of_move(turn, task, commands[-1])
    if not commands:
        raise Unreadable(f"Say what {army.name} is to do, such as: hold.")
    if commands[0] is Stay.LIFT_SIEGE and not any(isinstance(each, FieldCommand) for each in commands):
        commands = commands[1:] or [Stay.HOLD]  # which lifts it too
    return Order(tuple(each for each in commands if each is not Stay.OCCUPY))


def read_step(position: Position, task: MoveTask, prompt: Prompt, step: str) -> MoveCommand:
    """The writer can't know where an enemy will be, so a march goes against any that it finds."""
    try:
        return cast(MoveCommand, _MOVE.orders_in(position, task, prompt, step)[0])
    except Illegal as refusal:
        if refusal.rule != "C6" or not plain(step, position).startswith("march"):
            raise
        with suppress(Mistake):
            attack = f"attack {object_of(plain(step, position))}"
            return cast(MoveCommand, _MOVE.orders_in(position, task, prompt, attack)[0])
        raise


def _rest_of_move(turn: Turn, task: MoveTask, command: MoveCommand) -> MoveTask | None:
    army = turn.army(task.army)
    if command is Stay.LIFT_SIEGE:
        sieges.lift(turn, army.region or "")
        return task
    if isinstance(command, FieldCommand):
        left = task.stages - command.carry_out(turn, army)
        return MoveTask(army.name, left, "spent") if left else None
    if isinstance(command, March) and not turn.is_friendly(army.realm, command.region):
        road = marches(turn, army, task.stages, True)[command]
        turn.change_army(army.name, region=road.end)
        return MoveTask(army.name, task.stages - road.stages, "arrived")
    return None


def _slips(position: Position, army: Army, order: Order) -> Iterator[str]:
    first, who = order.steps[0], your_army(army)
    if isinstance(first, March) and not position.is_friendly(army.realm, first.region):
        if len(order.steps) == 1 and first.region not in position.state.sieges:
            yield f"{who} will not besiege {first.region}. To take the city, write: {first}; besiege."
        foes = position.enemies_in(army.realm, first.region)
        if stronger := [name for name in foes if position.army(name).size > army.size + 1]:
            yield f"{who} marches against {listed(stronger)}, which is stronger."
    if position.is_besieging(army) and first is not Stay.BESIEGE:
        yield f"{who} will give up the siege of {army.region}."


def _as_written(position: Position, realm: str, answer: Answer) -> dict[str, WrittenMove | None]:
    """By army, from orders in their standard spelling. None is for an army that does what it would anyway."""
    armies, orders = to_order(position, realm), dict[str, WrittenMove | None]()
    for line in answer if armies else ():
        name, _, order = line.rpartition(": ")
        army = position.army(name) if name else armies[0]
        is_usual = order == str(_usual(position, army))
        steps = () if is_usual else tuple(split_outside_names(position, _THEN, order))
        orders[army.name] = WrittenMove(steps, army.region or "") if steps else None
    return orders


def _draw_movers(turn: Turn) -> tuple[str, ...]:
    """Every place is drawn. If only the first were, a realm would nearly always follow its neighbour."""
    left, drawn = [realm.name for realm in turn.playing()], []
    while len(left) > 1:
        drawn.append(turn.by_lot(left, "mover"))
        left.remove(drawn[-1])
    invaders = [name for name in turn.state.movers if not turn.realm(name).seated]
    turn.change(movers=(*invaders, *drawn, *left))
    if drawn:
        turn.tell(MoversDrawn((*drawn, *left)))
    return turn.state.movers
