"""What happens next. The campaign runs on by itself until somebody has a choice to make."""

from collections.abc import Iterator, Mapping, Sequence

from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.state import State, Task
from strategikon.campaign.steps import calendar, moves, sieges, table
from strategikon.campaign.turn import Turn
from strategikon.core.prompts import Prompt


def current(position: Position) -> Task:
    return (position.state.tasks or position.state.plan)[0]


def table_tasks(position: Position) -> Iterator[Task]:
    """These stand beside the agenda, so that a table battle holds up nobody else (C14)."""
    for battle in table.on_table(position):
        for side in table.awaited(position, battle):
            yield Task(table.TableBattle.kind, side, battle.region)


def is_asked(position: Position, prompt: Prompt) -> bool:
    """Whether a player is there to answer, and has more than one answer to give."""
    if not position.realm(prompt.seat).seated:
        return False
    if prompt.kind == moves.Move.kind and moves.stops_for(position, prompt.seat):
        return True
    return bool(prompt.phrases) or any(
        (len(menu.choices) > 1 and menu.least < sum(choice.times for choice in menu.choices))
        or (len(menu.choices) == 1 and menu.least < menu.most)
        for menu in prompt.menus
    )


class Agenda:
    def __init__(self, procedures: Mapping[str, Procedure]) -> None:
        self.procedures = procedures
        self._last_asked: tuple[State | None, Sequence[Prompt]] = None, ()

    def ask(self, position: Position) -> Sequence[Prompt]:
        """The current task's prompts. They are wanted to stop at, to show and to resolve, and made once."""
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
            if not turn.state.tasks and (loose_end := _loose_end(turn)):
                turn.then(loose_end)
            task = current(turn)
            procedure = self.procedures[task.kind]
            if not procedure.applies(turn, task):
                _take_off(turn)
                continue
            prompts = self.ask(turn)
            asked = {prompt.step for prompt in prompts if is_asked(turn, prompt)}
            if unasked := next((prompt.step for prompt in prompts if prompt.step not in asked), None):
                self.carry_out(turn, unasked, {})
            elif prompts or procedure.waits(turn, task):
                return
            else:
                _take_off(turn)
                procedure.run(turn, task, {})

    def carry_out(self, turn: Turn, step: str, answers: Answers) -> None:
        """Resolve one step of the current task. Those who were not asked take their defaults."""
        task = current(turn)
        whole = {p.seat: answers.get(p.seat, p.default) for p in self.ask(turn) if p.step == step}
        _take_off(turn)
        count_step(turn, step)
        self.procedures[task.kind].run(turn, task, whole)


def count_step(turn: Turn, step: str) -> None:
    turn.use(step.rpartition("/")[0])


def _take_off(turn: Turn) -> None:
    if turn.state.tasks:
        turn.change(tasks=turn.state.tasks[1:])
    else:
        turn.change(plan=turn.state.plan[1:])


def _loose_end(position: Position) -> Task | None:
    """What the position calls for between the steps of the year, however it came about."""
    state = position.state
    for region, battle in state.battles.items():
        if battle.result:
            return Task("aftermath", region=region)
    free = [realm for realm in state.realms.values() if not realm.out and realm.region not in state.battles]
    for realm in free:
        if realm.capital_lost:
            return Task("capital", realm.name)
    landed = set(state.owners.values())
    for realm in free:
        name, here = realm.name, realm.region
        if name not in landed:
            return Task("landless", name)
        if here and not position.is_friendly(name, here) and not position.is_hostile(name, here):
            return Task("go-home", name)
        if realm.troops and not realm.general:
            return Task("general", name)
    conquered = position.settings.ends_with_conquest and calendar.master_of_all(position)
    if not state.battles and (conquered or not position.playing()):
        return Task(calendar.End.kind)
    return None
