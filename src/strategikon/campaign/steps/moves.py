"""C2, C4: the realms move one after another, but a locked one waits for its battle (C14)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from strategikon.campaign.orders import object_of, plain, with_synonyms, without_start
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.roads import Road
from strategikon.campaign.state import Task
from strategikon.campaign.steps import sieges
from strategikon.campaign.steps.losses import storms
from strategikon.campaign.steps.marching import march, march_choice, marches, why_no_march
from strategikon.campaign.turn import Turn, without
from strategikon.core.errors import Ambiguous, Illegal
from strategikon.core.events import News
from strategikon.core.names import fold, matches
from strategikon.core.prompts import Choice, Prompt
from strategikon.core.reading import choose
from strategikon.core.words import counted, listed

# How a move stands when it is asked about.
FRESH, ARRIVED, SPENT = "", "arrived", "spent"
SALLY = "sally"  # marks an attack from inside the walls


@dataclass(frozen=True, slots=True)
class Held(News):
    RULE = "C4"
    realm: str
    region: str
    stance: str

    def words(self) -> str:
        return f"{self.realm} {self.stance} {self.region}."


class Move(Procedure):
    """A realm's move, or what is left of it: `count` stages, and `how` it stands."""

    kind, rule = "move", "C4"
    verbs = with_synonyms("march", "attack", "sally", "hold", "occupy", "besiege", "lift")
    when = "on your move"

    def applies(self, position: Position, task: Task) -> bool:
        return position.realm(task.realm).region is not None and not position.is_locked(task.realm)

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        return [self.prompt(position, position.step(task), task)]

    def prompt(self, position: Position, step: str, task: Task) -> Prompt:
        realm = position.realm(task.realm)
        if (here := realm.region) is None:
            return self.one_of(step, realm.name, "Your move. You have no army.", [Choice("hold")])
        choices = _staying(position, task, here)
        choices += [march_choice(position, realm.name, *way) for way in _marches(position, task).items()]
        strong = len(realm.army) > position.settings.keep_siege_above
        default = "besiege" if position.is_besieging(realm.name) and strong else ""
        question = {
            FRESH: f"Your move. Your army of {len(realm.army)} is in {here}.",
            ARRIVED: f"Nobody gives battle in {here}. Will you lay siege?",
            SPENT: f"Your army in {here} has {counted(task.count, 'stage')} left.",
        }[task.how]
        prompt = self.one_of(step, realm.name, question, choices, default)
        return replace(prompt, verbs=(*self.verbs, *position.house.field_verbs))

    def orders_in(self, position: Position, task: Task, prompt: Prompt, line: str) -> list[str]:
        here = position.realm(task.realm).region or ""
        order = without_start(plain(line, position), here)
        verb, name = order.partition(" ")[0], object_of(order)
        if not here and order != "hold":
            raise Illegal("Your army has no elements, so it is off the map.", "C1")
        if verb in ("march", "attack") and name:
            return [_march_order(position, task, verb, name)]
        if module := position.house.field_verbs.get(verb):
            return [choose(prompt, module.read_field_order(position, task.realm, task.count, order))]
        if verb in ("hold", "occupy", "besiege", "sally") and here in matches(name, position.world.regions):
            order = verb
        if order in ("hold", "occupy"):
            if position.is_besieging(task.realm) and fold(line) != "hold":
                raise Ambiguous("To keep up the siege, write: besiege. To give it up and stay, write: hold.")
            return [prompt.menus[0].choices[0].order]
        return super().orders_in(position, task, prompt, order)

    def explain(self, position: Position, task: Task, seat: str, order: str) -> None:
        verb = order.partition(" ")[0]
        if verb == "besiege":
            raise sieges.why_no_siege(position, seat, object_of(order))
        if verb == "sally":
            raise Illegal("Only an army that is besieged can sally.", "C6")
        if verb == "lift":
            raise Illegal("Your army is not besieging a city.", "C10")

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        name, order = task.realm, answers[task.realm][0]
        here, verb = turn.realm(name).region or "", order.partition(" ")[0]
        if verb == "besiege":
            sieges.besiege(turn, name, here)
            return
        road = _marches(turn, task).get(order)
        if turn.is_besieging(name):
            sieges.lift(turn, here)
        if road:
            _set_out(turn, task, road)
        elif verb in ("sally", "attack"):
            turn.then(Task("confront", name, here, how=SALLY if verb == "sally" else ""))
        elif verb == "lift":
            turn.then(replace(task, kind=Move.kind))
        elif module := turn.house.field_verbs.get(verb):
            if left := task.count - module.field_order(turn, name, order):
                turn.then(Task(Move.kind, name, count=left, how=SPENT))
        elif task.how != SPENT:
            stance = "held out in" if turn.is_besieged(name) else "stayed in"
            turn.tell(Held(name, here, "occupied" if turn.is_hostile(name, here) else stance))


def _marches(position: Position, task: Task) -> dict[str, Road]:
    return {} if task.how == ARRIVED else marches(position, task.realm, task.count, task.how == FRESH)


def _staying(position: Position, task: Task, here: str) -> list[Choice]:
    """What an army can do where it stands. Doing nothing comes first."""
    name, places = task.realm, (here,)
    if position.is_besieging(name):
        keep = Choice("besiege", sieges.odds(position, here), places)
        return [Choice("hold", "gives up the siege"), keep, Choice("lift siege", "and then choose again")]
    choices = [Choice("occupy" if task.how == ARRIVED else "hold", places=places)]
    if position.is_hostile(name, here):
        if task.how != SPENT and here not in position.state.sieges:
            choices.append(Choice("besiege", sieges.odds(position, here), places))
        for module in position.house.modules:
            choices += module.field_choices(position, name, task.count)
    elif task.how == FRESH and (enemies := position.enemies_in(name, here)):
        order = "sally" if position.is_besieged(name) else f"attack {here}"
        choices.append(Choice(order, f"against the army of {listed(enemies)}", places))
    return choices


def _march_order(position: Position, task: Task, verb: str, name: str) -> str:
    legal, realm = _marches(position, task), task.realm
    name, _, through = re.sub(r"\bthrough\b", "via", name).partition(" via ")
    by_sea = " by sea" if name.endswith(" by sea") else ""
    name = name.removesuffix(" by sea").removesuffix(" by land")
    candidates = matches(name, position.world.regions)
    reachable = [region for region in candidates if any(road.end == region for road in legal.values())]
    region = reachable[0] if len(reachable) == 1 else position.region_named(name)
    if task.how == ARRIVED:
        raise Illegal("Entering a hostile region ends the march.", "C4")
    here = position.realm(realm).region
    if verb == "attack" and region == here and task.how == FRESH:
        if position.is_friendly(realm, region) and position.enemies_in(realm, region):
            return "sally" if position.is_besieged(realm) else f"attack {region}"
        raise Illegal(f"There is no invader to attack in {region}.", "C6")
    if verb == "march" and f"attack {region}" in legal:
        raise Illegal(f"An enemy army is in {region}. To march against it, write: attack {region}.", "C6")
    order = f"{'attack' if f'attack {region}' in legal else 'march'} {region}"
    if by_sea and order in legal and (f"{order}{by_sea}" in legal or not legal[order].sea_stages):
        order += by_sea
    if order not in legal:
        raise why_no_march(position, realm, region, task.count, task.how == FRESH)
    if through and not matches(through, legal[order].regions[1:-1]):
        way = " to ".join(legal[order].regions)
        raise Illegal(f"An army takes the safest road, here {way}. Write: {order}.", "C4")
    return order


def _set_out(turn: Turn, task: Task, road: Road) -> None:
    name, end = task.realm, road.end
    after = []
    if not turn.is_friendly(name, end):
        purpose = f", invading {turn.owner(end) or 'neutral land'}"
        after = [Task("confront", name, end, count=task.count - road.stages)]
    elif enemies := turn.enemies_in(name, end):
        purpose = f", against the army of {listed(enemies)}"
        after = [Task("confront", name, end)]
    else:
        purpose = ""
    turn.then(*storms(turn, name, road), *after)
    march(turn, name, road, purpose, "C4")


class Moves(Move):
    """A season's moves. `waiting` has the realms that have yet to move."""

    kind = "moves"

    def applies(self, position: Position, task: Task) -> bool:
        return True

    def _next(self, position: Position, task: Task) -> Task | None:
        for name in task.waiting:
            if not position.is_locked(name):
                return Task(self.kind, name, count=position.settings.stages)
        return None

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        move = self._next(position, task)
        if move is None or not (position.realm(move.realm).region or stops_for(position, move.realm)):
            return ()
        return [replace(self.prompt(position, position.step(task, move.realm), move), kind=Move.kind)]

    def waits(self, position: Position, task: Task) -> bool:
        return bool(position.state.battles) and self._next(position, task) is None

    def orders_in(self, position: Position, task: Task, prompt: Prompt, line: str) -> list[str]:
        return super().orders_in(position, self._next(position, task) or task, prompt, line)

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        if move := self._next(turn, task):
            # It goes back on the plan, so that a table result can come in between two moves.
            turn.change(plan=(replace(task, waiting=without(task.waiting, [move.realm])), *turn.state.plan))
            if answers and turn.realm(move.realm).region:
                super().run(turn, move, answers)


def mover(position: Position) -> str | None:
    """The realm whose move it is, until its army acts."""
    task = next(iter(position.state.tasks or position.state.plan), None)
    if task and task.kind == Moves.kind:
        return next((name for name in task.waiting if not position.is_locked(name)), None)
    return task.realm if task and task.kind == Move.kind and task.how == FRESH else None


def stops_for(position: Position, realm: str) -> bool:
    """Whether a module has something for a realm to do on this move, whatever its army can do."""
    playing = not position.realm(realm).out
    return playing and mover(position) == realm and position.house.has_business(position, realm)
