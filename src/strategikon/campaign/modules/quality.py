"""Q1 to Q4 in a campaign: before each battle, both sides give out troop quality in secret."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from strategikon.battle.forces import Force
from strategikon.battle.quality import grading
from strategikon.battle.quality.events import ListOpened
from strategikon.battle.quality.grading import Grading
from strategikon.battle.quality.lists import SecretList, from_proof
from strategikon.battle.quality.methods import BY_ORDER, MOST_PAIRS, numbered
from strategikon.campaign.books import Book
from strategikon.campaign.module import Module
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.state import Battle, Task
from strategikon.campaign.steps.aftermath import BattleDecided
from strategikon.campaign.steps.battles import BattleCalledOff, forces
from strategikon.campaign.steps.contingents import BattleTask
from strategikon.campaign.turn import Turn
from strategikon.core.events import Event
from strategikon.core.prompts import Answer, Prompt, Table

# Notes, by realm: a realm is in one battle at a time. Only its list is secret.
FIELD, HASH, LIST = "quality field", "quality hash", "quality list"


@dataclass(frozen=True)
class Settings:
    method: Literal["choose", 1, 2, 3, 4] = "choose"
    pairs: int = 3  # in method 2

    def __post_init__(self) -> None:
        if not 1 <= self.pairs <= MOST_PAIRS:
            raise ValueError(f"pairs is from 1 to {MOST_PAIRS}.")


class Quality(Module):
    title = "Superior and inferior troops"
    Settings = Settings

    def books(self) -> Iterable[Book]:
        return (Book(page, "realm", public=page != LIST, of_words=True) for page in (FIELD, HASH, LIST))

    def procedures(self) -> Iterable[Procedure]:
        return (Grade(self.settings),)

    def before_battle(self, position: Position, battle: Battle) -> Iterable[Task]:
        return (Task(Grade.kind, region=battle.region),)

    def grading(self, position: Position, battle: Battle) -> Grading:
        lists = tuple(_list_of(position, side) for side in battle.sides)
        return replace(_ungraded(position, battle), lists=lists)

    def arm(self, position: Position, battle: Battle, force: Force) -> Force:
        return self.grading(position, battle).graded(force)

    def on(self, turn: Turn, event: Event) -> None:
        if isinstance(event, BattleDecided | BattleCalledOff):
            for side in [
                side for side, region in turn.state.notes.get(FIELD, {}).items() if region == event.region
            ]:
                opened = _list_of(turn, side)
                for page in (FIELD, HASH, LIST):
                    turn.write(page, side, "")
                turn.tell(ListOpened(opened))

    def tables(self, position: Position) -> Iterable[Table]:
        rows = tuple(
            (side, region, kept.words() if (kept := _list_of(position, side)).salt else "secret", kept.digest)
            for side, region in position.state.notes.get(FIELD, {}).items()
        )
        return [Table("Troop quality", ("Realm", "Battle", "Elements", "Hash"), rows)] if rows else []


def _list_of(position: Position, side: str) -> SecretList:
    return from_proof(side, position.note(LIST, side), position.note(HASH, side))


def _ungraded(position: Position, battle: Battle) -> Grading:
    return grading.ungraded(f"{battle.label}/quality", forces(position, battle))


class Grade(BattleTask):
    """Once the method is settled it is the task's `how`, and each side's most pairs are its `limits`."""

    kind, rule, verbs = "quality", "Q2", ("method", "superior", "inferior", "quality")
    when = "before your battle"

    def __init__(self, settings: Settings) -> None:
        self.method = None if settings.method == "choose" else numbered(settings.method, settings.pairs)

    def _so_far(self, position: Position, task: Task) -> Grading:
        so_far = _ungraded(position, position.state.battles[task.region])
        if not task.how:
            return so_far
        method = BY_ORDER[task.how]
        allowances = (
            grading.allowance(method, side, army, most)
            for (side, army), most in zip(so_far.armies.items(), task.limits, strict=True)
        )
        return replace(so_far, method=method, allowances=tuple(allowances))

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        if self.method and not task.how:
            return ()
        return [
            replace(
                prompt,
                step=position.step(task),
                question=f"For the battle in {task.region}. {prompt.question}",
            )
            for prompt in grading.prompts(self._so_far(position, task))
        ]

    def read(self, position: Position, task: Task, prompt: Prompt, text: str, earlier: Answer) -> Answer:
        return grading.read(self._so_far(position, task), prompt, text)

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        so_far = self._so_far(turn, task)
        if self.method and not task.how:
            step = grading.by_method(so_far, self.method, turn.dice)
        else:
            step = grading.resolve(so_far, answers, turn.dice)
        for event in step.events:
            turn.tell(event)
        for kept in step.state.lists:
            for page, text in ((FIELD, task.region), (HASH, kept.digest), (LIST, kept.proof)):
                turn.write(page, kept.side, text)
        if step.state.method and not step.state.lists:
            allowed = tuple(allowance.most for allowance in step.state.allowances)
            turn.then(replace(task, how=step.state.method.order, limits=allowed))


MODULE = Quality
