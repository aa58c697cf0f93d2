"""What happens next. The campaign runs on by itself until somebody has a choice to make."""

from collections.abc import Iterator, Mapping, Sequence

from strategikon.campaign.kept import kept
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, AnyProcedure
from strategikon.campaign.state import State
from strategikon.campaign.steps import calendar, moves, sieges, table_battles
from strategikon.campaign.tasks import (
    BattleTask,
    GeneralTask,
    GoHomeTask,
    PlainTask,
    TableTask,
    Task,
    WaitTask,
)
from strategikon.campaign.turn import Turn
from strategikon.core.prompts import UMPIRE, Menu, Prompt


def current(position: Position) -> Task:
    return (position.state.tasks or position.state.plan)[0]


def table_tasks(position: Position) -> Iterator[Task]:
    """Table battles are not on the agenda, so that they hold up nobody else (C14)."""
    for battle in table_battles.on_table(position):
        for seat in (
            table_battles.awaited(position, battle) if table_battles.is_seen(position, battle) else ()
        ):
            yield TableTask(table_battles.TableBattle.kind, seat, battle.region)


def is_asked(position: Position, prompt: Prompt) -> bool:
    """Whether a player is there to answer, and has more than one answer to give."""
    if prompt.seat == UMPIRE:
        return True
    if not position.realm(prompt.seat).seated:
        return False
    if isinstance(current(position), WaitTask):  # which has chosen whom to ask
        return True
    return has_choice(prompt) or (prompt.kind == moves.Move.kind and moves.stops_for(position, prompt.seat))


def has_choice(prompt: Prompt) -> bool:
    return bool(prompt.phrases) or any(map(_leaves_a_choice, prompt.menus))


def _leaves_a_choice(menu: Menu) -> bool:
    if len(menu.choices) == 1:
        return menu.least < menu.most
    return menu.least < len(menu.choices) or menu.least < sum(choice.times for choice in menu.choices)


class Agenda:
    def __init__(self, procedures: Mapping[str, AnyProcedure]) -> None:
        self.procedures = procedures
        self._last_asked: tuple[State | None, Sequence[Prompt]] = None, ()

    def ask(self, position: Position) -> Sequence[Prompt]:
        """The current task's prompts. A step needs them three times, so the last ones are kept."""
        state, prompts = self._last_asked
        if state is not position.state:
            task = current(position)
            prompts = self.procedures[task.kind].ask(position, task)
            self._last_asked = position.state, prompts
        return prompts

    def run_on(self, turn: Turn) -> None:
        while not turn.state.finished:
            if turn.state.sieges:
                sieges.lift_abandoned(turn)
            if _is_settled(turn.state) and (follow_up := _follow_up(turn)):
                turn.then(follow_up)
            task = current(turn)
            if not self.procedures[task.kind].applies(turn, task):
                drop_current(turn)
            elif not self.go_on(turn, task):
                return

    def go_on(self, turn: Turn, task: Task) -> bool:
        """Take the current task one step further, and return True, unless it has to wait."""
        procedure, prompts = self.procedures[task.kind], self.ask(turn)
        if prompts and (unasked := _unasked_step(turn, prompts)):
            self.carry_out(turn, unasked, {})
        elif prompts or procedure.waits(turn, task):
            return False
        else:
            drop_current(turn)
            procedure.run(turn, task, {})
        return True

    def carry_out(self, turn: Turn, step: str, answers: Answers, prompts: Sequence[Prompt] = ()) -> None:
        """Resolve one step of the current task. Those who were not asked take their defaults."""
        whole = {
            p.seat: answers[p.seat] if p.seat in answers else p.commands(p.default)
            for p in prompts or self.ask(turn)
            if p.step == step
        }
        self.run_step(turn, step, whole)

    def run_step(self, turn: Turn, step: str, answers: Answers) -> None:
        task = current(turn)
        drop_current(turn)
        count_step(turn, step)
        self.procedures[task.kind].run(turn, task, answers)


def _unasked_step(position: Position, prompts: Sequence[Prompt]) -> str | None:
    """The first step in which nobody is asked."""
    asked = set()
    for prompt in prompts:
        if prompt.step not in asked and is_asked(position, prompt):
            asked.add(prompt.step)
    for prompt in prompts:
        if prompt.step not in asked:
            return prompt.step
    return None


def count_step(turn: Turn, step: str) -> None:
    turn.use(step.rpartition("/")[0])


def drop_current(turn: Turn) -> None:
    if turn.state.tasks:
        turn.change(tasks=turn.state.tasks[1:])
    else:
        turn.change(plan=turn.state.plan[1:])


def _is_settled(state: State) -> bool:
    """Whether nothing is half done. A wait has not begun until it is answered."""
    tasks = state.tasks
    return not tasks or (len(tasks) == 1 and isinstance(tasks[0], WaitTask))


def _follow_up(position: Position) -> Task | None:
    """A task that the position itself calls for, whether a rule or the umpire caused it."""
    state = position.state
    for region, battle in state.battles.items():
        if battle.result:
            return BattleTask("aftermath", region)
    return _realms_troubles(position)


@kept("realms", "owners", "battles")
def _realms_troubles(position: Position) -> Task | None:
    state = position.state
    realms = [realm for realm in state.realms.values() if not realm.out]
    if state.battles:  # a realm's troubles wait for its battle
        realms = [realm for realm in realms if not any(map(position.is_locked, realm.armies))]
    for realm in realms:
        if realm.capital_lost:
            return PlainTask("capital", realm.name)
    landed = set(state.owners.values())
    for realm in realms:
        if realm.name not in landed and realm.role in ("player", "rebels"):
            return PlainTask("landless", realm.name)
        for army in realm.armies:
            is_abroad = army.region and state.owners.get(army.region) != realm.name
            if is_abroad and position.is_closed(realm.name, army.region or ""):
                return GoHomeTask(army.name)
            if army.troops and not army.general:
                return GeneralTask(army.name)
    conquered = position.settings.ends_with_conquest and calendar.master_of_all(position)
    if not state.battles and (conquered or not position.playing()):
        return PlainTask(calendar.End.kind)
    return None
