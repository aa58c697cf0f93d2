"""Q1 to Q4 in a campaign: before each battle, both sides give out troop quality in secret."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from strategikon.battle.forces import Force
from strategikon.battle.quality import grading
from strategikon.battle.quality.events import ListOpened
from strategikon.battle.quality.grading import Grading
from strategikon.battle.quality.lists import SecretList, from_proof
from strategikon.battle.quality.methods import MOST_PAIRS, Method, numbered
from strategikon.battle.roster import own_elements
from strategikon.campaign.kept import kept
from strategikon.campaign.kit import BattleDecided, Book, Event, Module, Position, Turn
from strategikon.campaign.module import Instruction
from strategikon.campaign.procedure import Answers, AnyProcedure
from strategikon.campaign.state import Battle
from strategikon.campaign.steps.battles import BattleCalledOff, forces
from strategikon.campaign.steps.contingents import BattleProcedure
from strategikon.campaign.tasks import BattleTask, Task
from strategikon.core.frozen import dataclass
from strategikon.core.labels import setting
from strategikon.core.prompts import Answer, Commands, Prompt, Table

# Notes kept by army, since an army is in only one battle at a time. Only the list is secret.
FIELD, HASH, LIST = "quality field", "quality hash", "quality list"
_ENDS_OF_A_BATTLE = BattleDecided, BattleCalledOff


@dataclass(frozen=True)
class Settings:
    method: Literal["choose", 1, 2, 3, 4] = setting(
        "choose", "Method", "How superior and inferior troops are picked, or whether the sides choose."
    )
    pairs: int = setting(3, "Pairs", "How many superior and inferior elements each side names in method 2.")

    def __post_init__(self) -> None:
        if not 1 <= self.pairs <= MOST_PAIRS:
            raise ValueError(f"pairs is from 1 to {MOST_PAIRS}.")


@dataclass(frozen=True)
class QualityTask(BattleTask):
    method: Method | None = None  # None until it is settled
    limits: tuple[int, ...] = ()  # the most pairs that each side may name


class Quality(Module):
    title = "Superior and inferior troops"
    Settings = Settings

    def books(self) -> Iterable[Book]:
        return (Book(page, "army", public=page != LIST, of_words=True) for page in (FIELD, HASH, LIST))

    def procedures(self) -> Iterable[AnyProcedure]:
        return (Grade(self.settings),)

    def instructions(self) -> Iterable[Instruction]:
        return (NameSuperior(),)

    def before_battle(self, position: Position, battle: Battle) -> Iterable[Task]:
        return (QualityTask(Grade.kind, battle.region),)

    def grading(self, position: Position, battle: Battle) -> Grading:
        lists = tuple(list_of(position, side) for side in battle.sides)
        return replace(_ungraded(position, battle), lists=lists)

    def arm(self, position: Position, battle: Battle, force: Force) -> Force:
        return list_of(position, force.name).graded(force)

    def on(self, turn: Turn, event: Event) -> None:
        if isinstance(event, _ENDS_OF_A_BATTLE):
            fields = turn.state.notes.get(FIELD, {})
            for side in [side for side, region in fields.items() if region == event.region]:
                opened = list_of(turn, side)
                for page in (FIELD, HASH, LIST):
                    turn.write(page, side, "")
                turn.tell(ListOpened(opened))

    def tables(self, position: Position) -> Iterable[Table]:
        rows = tuple(
            (side, region, own.words() if (own := list_of(position, side)).salt else "secret", own.digest)
            for side, region in position.state.notes.get(FIELD, {}).items()
        )
        return [Table("Troop quality", ("Army", "Battle", "Elements", "Hash"), rows)] if rows else []


def list_of(position: Position, side: str) -> SecretList:
    return from_proof(side, position.note(LIST, side), position.note(HASH, side))


def _ungraded(
    position: Position, battle: Battle, method: Method | None = None, limits: Sequence[int] = ()
) -> Grading:
    seats = {army.name: army.realm for army in map(position.army, battle.sides) if army.name != army.realm}
    armies = {force.name: own_elements(force) for force in forces(position, battle)}
    sides = zip(armies.items(), limits, strict=True)
    allowed = [grading.allowance(method, side, army, most) for (side, army), most in sides] if method else []
    return Grading(f"{battle.label}/quality", armies, method, tuple(allowed), (), seats)


@kept("realms", "battles")
def _so_far(position: Position, task: QualityTask) -> Grading:
    return _ungraded(position, position.state.battles[task.region], task.method, task.limits)


class Grade(BattleProcedure[QualityTask]):
    kind, rule, verbs = "quality", "Q2", ("method", "superior", "inferior", "quality")
    when = "before your battle"

    def __init__(self, settings: Settings) -> None:
        self.method = None if settings.method == "choose" else numbered(settings.method, settings.pairs)

    def upgrade_task(self, stored: dict[str, Any], version: int) -> dict[str, Any]:
        """Format 1 kept the method as its order, such as "method 3" or "method 2 with 4"."""
        method = dict(zip(("number", "pairs"), stored["how"].split()[1::2], strict=False))
        return stored | {"type": QualityTask.__name__, "method": method or None}

    def ask(self, position: Position, task: QualityTask) -> Sequence[Prompt]:
        if self.method and not task.method:
            return ()
        start, on_table = f"For the battle in {task.region}. ", position.settings.battles == "table"
        return grading.prompts(_so_far(position, task), position.step(task), start, on_table=on_table)

    def read(
        self, position: Position, task: QualityTask, prompt: Prompt, text: str, earlier: Answer
    ) -> Commands:
        return grading.read(position.world.combat_table.types, _so_far(position, task), prompt, text)

    def run(self, turn: Turn, task: QualityTask, answers: Answers) -> None:
        so_far = _so_far(turn, task)
        if self.method and not task.method:
            step = grading.by_method(so_far, self.method, turn.dice)
        else:
            step = grading.resolve(so_far, answers, turn.dice)
        for event in step.events:
            turn.tell(event)
        for sealed in step.state.lists:
            for page, text in ((FIELD, task.region), (HASH, sealed.digest), (LIST, sealed.proof)):
                turn.write(page, sealed.side, text)
        if step.state.method and not step.state.lists:
            allowed = tuple(allowance.most for allowance in step.state.allowances)
            turn.then(replace(task, method=step.state.method, limits=allowed))


MODULE = Quality


class NameSuperior(Instruction):
    key, title, kinds = "quality", "Superior elements", (Grade.kind,)

    def options(self, position: Position, realm: str) -> Mapping[str, str]:
        return {"lot": "Are picked by lot", "dearest": "Are the dearest, and the cheapest are inferior"}

    def answer(self, position: Position, task: QualityTask, prompt: Prompt, option: str) -> Commands | None:
        if option == "lot" or len(prompt.menus) == 1:
            return None
        superior, inferior, _ = prompt.menus
        worths = [position.house.worth(choice.command.troop) for choice in superior.choices]
        ranked = sorted(range(len(worths)), key=lambda n: -worths[n])
        best, worst = sorted(ranked[: superior.most]), sorted(ranked[::-1][: inferior.most])
        return *(superior.choices[n].command for n in best), *(inferior.choices[n].command for n in worst)
