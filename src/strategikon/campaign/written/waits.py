"""W1: a wait puts several tasks' questions to everyone at once, and keeps the answers until their turn."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from strategikon.campaign.agenda import has_choice
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, AnyProcedure, Procedure
from strategikon.campaign.state import State, Written
from strategikon.campaign.tasks import MovesTask, PlainTask, Task, WaitTask
from strategikon.campaign.turn import Turn, changed
from strategikon.campaign.written.orders import SeasonOrders
from strategikon.core.errors import Ambiguous, Illegal, Mistake, Unreadable
from strategikon.core.frozen import dataclass
from strategikon.core.prompts import ONLY_NOTHING, Answer, Choice, Commands, Prompt, spelling
from strategikon.core.reading import A_NUMBER, TooFew, lines_of, verb_of
from strategikon.core.words import listed, quoted

_NOTHING_TO_DECIDE = "You have nothing to decide. Everyone is asked, so that the others can't tell."


@dataclass(frozen=True)
class Numbered:
    """An order with the number of its question, since an earlier question has an order just like it."""

    number: int
    command: Any

    def __str__(self) -> str:
        return f"{self.number}: {self.command}"


class Part(NamedTuple):
    """One of the questions that a wait puts to a seat."""

    procedure: AnyProcedure
    position: Position
    task: Task
    prompt: Prompt
    number: int = 0  # that its orders begin with, if they need one

    def numbered(self, commands: Commands) -> Commands:
        return tuple(Numbered(self.number, each) for each in commands) if self.number else commands

    def shown(self) -> Prompt:
        """Its prompt, with the orders as they are in the whole answer, where each can be changed."""
        if self.prompt.sealed and not self.number:
            return self.prompt
        menus = []
        for menu in self.prompt.menus:
            commands = self.numbered(tuple(choice.command for choice in menu.choices))
            pairs = zip(menu.choices, commands, strict=True)
            choices = [Choice.of(n, c.label, c.note, c.places, c.times, True, c.grave) for c, n in pairs]
            menus.append(replace(menu, choices=choices))
        if not self.number:
            return replace(self.prompt, menus=menus)
        default, verbs = spelling(self.numbered(self.prompt.default)), (*self.prompt.verbs, A_NUMBER)
        return replace(self.prompt, menus=menus, default=default, verbs=verbs)

    def read(self, lines: Sequence[str], earlier: Sequence[str] = ()) -> Commands:
        return self.procedure.read(self.position, self.task, self.prompt, "\n".join(lines), tuple(earlier))


class Wait(Procedure[WaitTask]):
    kind, rule = WaitTask.kind, "W1"

    def __init__(self, procedures: Mapping[str, AnyProcedure]) -> None:
        self.procedures = procedures
        self._last: tuple[State | None, State | None, dict[str, list[Part]]] = None, None, {}

    def parts(self, position: Position, wait: WaitTask, seat: str) -> list[Part]:
        return self._all_parts(position, wait).get(seat, [])

    def task_behind(self, position: Position, wait: WaitTask, step: str) -> Task | None:
        """The task of the part that has this step."""
        tasks = (task for _, task in self._tasks(position, wait))
        return next((task for task in tasks if step.startswith(position.stem(task) + "/")), None)

    def _all_parts(self, position: Position, wait: WaitTask) -> dict[str, list[Part]]:
        """Each seat's questions. A step needs them many times, so the last ones are kept."""
        last_asked, last_key, parts = self._last
        if position.state is last_asked:
            return parts
        tasks, plan = position.state.tasks, position.state.plan
        if not tasks and plan[0] == wait:  # once it runs, it has left the plan
            plan = plan[1:]
        tasks = (wait, *(task for task in tasks if task != wait))
        key = changed(position.state, tasks=tasks, plan=plan, used={}, instructions={})
        if key != last_key:
            parts = self._ask_all(Position(position.world, position.house, key), wait, position.state)
        self._last = position.state, key, parts
        return parts

    def _ask_all(self, position: Position, wait: WaitTask, actual: State) -> dict[str, list[Part]]:
        parts: dict[str, list[Part]] = {realm.name: [] for realm in position.playing()}
        # Orders are written from each seat's view, which is made for the actual state in any case.
        writing = Position(position.world, position.house, actual)
        for asked_in, task in self._tasks(position, wait):
            seen = writing if task.kind == SeasonOrders.kind else asked_in
            procedure = self.procedures[task.kind]
            prompts = procedure.ask(seen, task) if procedure.applies(seen, task) else ()
            for prompt in (_as_part(procedure, each) for each in prompts):
                # A winter with nothing to choose may still have something to trade.
                if prompt.seat in parts and (has_choice(prompt) or (prompt.tables and not prompt.menus)):
                    _add(parts[prompt.seat], Part(procedure, seen, task, prompt))
        return parts

    def _tasks(self, position: Position, wait: WaitTask) -> Iterator[tuple[Position, Task]]:
        state = position.state
        coming = [
            task for task in (*state.tasks, *state.plan) if self.procedures[task.kind].wait == wait.name
        ]
        for task in (*state.postponed, *(coming[:1] if wait.name == "spare" else coming)):
            yield position, self.procedures[task.kind].as_asked(position, task)
        if wait.name == "orders":
            offers = [each for each in self.procedures.values() if each.wait == "move"]
            for realm in (realm for realm in position.playing() if not realm.hidden):
                yield position, PlainTask(SeasonOrders.kind, realm.name)
                tasks = MovesTask(tuple(army.name for army in realm.armies)), *state.tasks
                moving = Position(position.world, position.house, changed(state, tasks=tasks))
                for offer in offers:
                    yield moving, offer.new_task(realm.name)

    def ask(self, position: Position, task: WaitTask) -> Sequence[Prompt]:
        if not position.settings.written:  # the umpire has changed the way of playing
            return ()
        # F4: who is asked would show who has losses to rebuild, or something to spend.
        everyone = position.settings.fog and task.name != "set-up"
        parts, step = self._all_parts(position, task), position.step(task)
        return [self._prompt(step, seat, own) for seat, own in parts.items() if own or everyone]

    def _prompt(self, step: str, seat: str, parts: Sequence[Part]) -> Prompt:
        shown = tuple(part.shown() for part in parts)
        if len(shown) == 1:
            return replace(shown[0], step=step, sealed=True, parts=shown)
        return self.form(
            step,
            seat,
            " ".join(each.question for each in shown) or _NOTHING_TO_DECIDE,
            [menu for each in shown for menu in each.menus],
            [order for each in shown for order in each.default],
            verbs=tuple(dict.fromkeys(verb for each in shown for verb in each.verbs)) or ONLY_NOTHING,
            sealed=True,
            tables=tuple(table for each in shown for table in each.tables),
            parts=shown,
        )

    def read(
        self, position: Position, task: WaitTask, prompt: Prompt, text: str, earlier: Answer
    ) -> Commands:
        parts, commands = self.parts(position, task, prompt.seat), list[Any]()
        new, old = _shared_out(parts, lines_of(text)), _shared_out(parts, earlier)
        for part, lines, before in zip(parts, new, old, strict=True):
            try:
                commands += part.numbered(part.read(lines or before, before))
            except Mistake:
                if lines or before:
                    raise
                commands += part.numbered(part.prompt.commands(part.prompt.default))
        return tuple(commands)

    def warnings(
        self, position: Position, task: WaitTask, prompt: Prompt, commands: Commands
    ) -> Sequence[str]:
        parts, warnings = self.parts(position, task, prompt.seat), list[str]()
        for part, lines in zip(parts, _shared_out(parts, spelling(commands)), strict=True):
            if lines:
                warnings += part.procedure.warnings(part.position, part.task, part.prompt, part.read(lines))
            elif part.prompt.default:
                warnings.append(f"Your orders leave this out: {listed(dict.fromkeys(part.prompt.default))}.")
        return warnings

    def run(self, turn: Turn, task: WaitTask, answers: Answers) -> None:
        written = []
        for seat, commands in answers.items():
            parts = self.parts(turn, task, seat)
            for part, lines in zip(parts, _shared_out(parts, spelling(commands)), strict=True):
                is_default = (
                    sorted(lines) == sorted(part.prompt.default) and part.task.kind != SeasonOrders.kind
                )
                written.append(Written(part.task, seat, None if is_default else tuple(lines)))
        postponed = turn.state.postponed
        turn.change(written=tuple(written), postponed=())
        turn.then(*postponed)
        if task.name == "orders":  # first, while the armies are as their orders' writers saw them
            turn.then(PlainTask(SeasonOrders.kind))
        elif turn.settings.written:  # else nobody was asked, and the wait may yet be needed
            spent = ("spare",) if answers and task.name == "set-up" else ()
            turn.change(waits=(*turn.state.waits, task.name, *spent))


def _as_part(procedure: AnyProcedure, prompt: Prompt) -> Prompt:
    """An offer need not be taken up, and "done" is the word for the whole answer."""
    if "done" in prompt.verbs:
        prompt = replace(prompt, verbs=tuple(verb for verb in prompt.verbs if verb != "done"))
    if procedure.wait != "move":
        return prompt
    return replace(prompt, menus=[replace(menu, least=0) for menu in prompt.menus], default=())


def _add(parts: list[Part], part: Part) -> None:
    taken = {choice.order for each in parts for choice in each.prompt.choices}
    clashes = taken and not taken.isdisjoint(choice.order for choice in part.prompt.choices)
    parts.append(part._replace(number=len(parts) + 1) if clashes else part)


def _shared_out(parts: Sequence[Part], lines: Sequence[str]) -> list[list[str]]:
    """The lines that are for each part."""
    if len(parts) == 1:
        return [list(lines)]
    shares: list[list[str]] = [[] for _ in parts]
    offered = {c.order: n for n, part in enumerate(parts) if not part.number for c in part.prompt.choices}
    for line in lines:
        numbered = re.fullmatch(r"([0-9]{1,3}) ?: ?(.+)", line)
        if line in offered:
            shares[offered[line]].append(line)
        elif numbered and 1 <= int(numbered[1]) <= len(parts):
            shares[int(numbered[1]) - 1].append(numbered[2])
        elif parts or verb_of(line) not in ONLY_NOTHING:
            shares[_part_for(parts, line)].append(line)
    return shares


def _part_for(parts: Sequence[Part], line: str) -> int:
    verb = verb_of(line)
    knowing = [
        n for n, p in enumerate(parts) if verb in (*p.prompt.verbs, *p.procedure.verbs) or not p.prompt.verbs
    ]
    if len(knowing) == 1:
        return knowing[0]
    readers, refusals = [], list[Mistake]()
    for n in knowing:
        try:
            parts[n].read([line])
        except TooFew:  # other lines may make up the number
            pass
        except Mistake as mistake:
            refusals.append(mistake)
            continue
        readers.append(n)
    if len(readers) > 1:
        ways = listed((f"{n + 1}: {line}" for n in readers), "or")
        raise Ambiguous(f"That could answer several of your questions. Say which: {ways}.")
    if not readers:
        refusals.sort(key=lambda refusal: not isinstance(refusal, Illegal))
        raise refusals[0] if refusals else Unreadable(f"{quoted(line)} answers none of your questions.")
    return readers[0]
