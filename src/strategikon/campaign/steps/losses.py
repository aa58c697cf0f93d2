"""Storms (C5), and elements lost outside battles, which their owner chooses."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from strategikon.battle.troops import in_order, tally, written
from strategikon.campaign.army_orders import full_name
from strategikon.campaign.commands import LoseElement
from strategikon.campaign.formulas import has_storms
from strategikon.campaign.parsing import from_army
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.roads import Road
from strategikon.campaign.state import Army
from strategikon.campaign.tasks import GeneralTask, LossTask, StormTask, Task
from strategikon.campaign.turn import Turn
from strategikon.core.errors import Illegal
from strategikon.core.events import News, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.prompts import Answer, Choice, Commands, Menu, Prompt
from strategikon.core.reading import after_verb
from strategikon.core.words import counted


@dataclass(frozen=True, slots=True)
class ElementsLost(News):
    realm: str
    army: str
    troops: tuple[str, ...]
    general: str | None
    cause: str
    cites: str
    left: int

    @classmethod
    def weigh(cls, data: Mapping[str, Any]) -> Weight:
        if not data["left"]:
            return Weight.FATAL
        return Weight.MAJOR if data["general"] or len(data["troops"]) > 2 else Weight.NOTABLE

    @property
    def rule(self) -> str:
        return self.cites

    def words(self) -> str:
        left = f"{self.left} left" if self.left else "the army is no more"
        lost = written(self.troops, self.general)
        return f"{full_name(self.army, self.realm)} lost {lost} {self.cause}; {left}."


@dataclass(frozen=True, slots=True)
class SeaCrossed(News):
    RULE = "C5"
    realm: str
    army: str
    towards: str
    roll: int
    wrecked: int  # elements; 0 if there was no storm

    @classmethod
    def weigh(cls, data: Mapping[str, Any]) -> Weight:
        return Weight.MINOR if data["wrecked"] else Weight.ROUTINE

    def words(self) -> str:
        if not self.wrecked:
            return f"{self.army} had fair weather on the way to {self.towards} (rolled {self.roll})."
        return (
            f"A storm struck {self.army} on the way to {self.towards} "
            f"(rolled {self.roll}, then {self.wrecked} for losses)."
        )


def lose(realm: str, count: int, cause: str, rule: str) -> Task:
    """The task of giving up elements of an army, or a realm's first. A cause is such as "to the winter"."""
    return LossTask(realm, count, cause, rule)


def take_losses(turn: Turn, name: str, troops: Sequence[str], general: bool, cause: str, rule: str) -> None:
    army = turn.army(name)
    leader = army.general if general else None
    turn.to_reserve(name, troops, general)
    turn.tell(
        ElementsLost(army.realm, army.name, in_order(troops), leader, cause, rule, turn.army(name).size)
    )


def destroy(turn: Turn, name: str, cause: str, rule: str) -> None:
    if (army := turn.army(name)).size:
        take_losses(turn, name, army.troops, True, cause, rule)


def storms(position: Position, army: Army, road: Road) -> list[Task]:
    """A roll for each sea stage of a road, in the seasons that have storms."""
    stormy = road.sea_stages and has_storms(position.settings, position.state.season in position.world.summer)
    return [StormTask(army.name, road.end)] * road.sea_stages if stormy else []


class Storm(Procedure[StormTask]):
    kind = StormTask.kind

    def applies(self, position: Position, task: StormTask) -> bool:
        return position.army(task.army).size > 0

    def run(self, turn: Turn, task: StormTask, answers: Answers) -> None:
        label, rules, realm = turn.label("weather", task.army), turn.settings, turn.army(task.army).realm
        roll = turn.dice.roll(label, by=realm, purpose=f"the weather on the way to {task.towards}")
        wrecked = 0
        if roll <= rules.storm_on:
            purpose = "the elements lost in the storm"
            wrecked = turn.dice.roll(f"{label}/losses", rules.storm_die, by=realm, purpose=purpose)
            turn.then(LossTask(task.army, wrecked, "to the storm", "C5", mounted_first=True))
        turn.tell(SeaCrossed(realm, task.army, task.towards, roll, wrecked))


@lru_cache(maxsize=512)
def _losing(troop: str, name: str, times: int, general: bool = False) -> Choice:
    label = f"Lose {troop}{', your general' if general else ''}"
    return Choice.of(LoseElement(troop, general), label, f"{name}; you have {times}", times=times)


class Lose(Procedure[LossTask]):
    kind, rule, verbs = LossTask.kind, "C15", ("lose",)
    when = "when a storm, a siege or a battle has cost you elements"

    def applies(self, position: Position, task: LossTask) -> bool:
        return task.count > 0 and position.army(task.army).size > 0

    def ask(self, position: Position, task: LossTask) -> Sequence[Prompt]:
        army = position.army(task.army)
        types, troops = position.world.combat_table.types, tally(position.house.cheapest_first(army.troops))
        choices = [_losing(troop, types.names[troop], times) for troop, times in troops.items()]
        if army.general:
            choices.append(_losing(army.general, types.names[army.general], 1, general=True))
        pool = [choice for choice in choices for _ in range(choice.times)]
        count, which = min(task.count, len(pool)), ""
        if task.mounted_first and (riders := [each for each in pool if each.command.troop in types.mounted]):
            pool.insert(0, pool.pop(pool.index(riders[0])))
            which = ", one of them mounted"
        loser = "You lose" if army.name == army.realm else f"{army.name} loses"
        question = f"{loser} {counted(count, 'element')} {task.cause}{which}. Which?"
        menus = (Menu("Elements lost", choices, count, count),)
        default = [choice.order for choice in pool[:count]]
        return [self.form(position.step(task), army.realm, question, menus, default, rule=task.rule)]

    def orders_in(self, position: Position, task: LossTask, prompt: Prompt, line: str) -> list[LoseElement]:
        army = position.army(task.army)
        troops, general = from_army(position, after_verb(line), army, prompt.rule)
        lost = list(map(LoseElement, troops))
        return [*lost, LoseElement(army.general, general=True)] if general and army.general else lost

    def read(
        self, position: Position, task: LossTask, prompt: Prompt, text: str, earlier: Answer
    ) -> Commands:
        lost = super().read(position, task, prompt, text, earlier)
        riders = position.world.combat_table.types.mounted
        must_ride = task.mounted_first and not riders.isdisjoint(position.army(task.army).elements)
        if must_ride and riders.isdisjoint(each.troop for each in lost):
            raise Illegal("The first element lost in a storm is a mounted one.", "C5")
        return lost

    def run(self, turn: Turn, task: LossTask, answers: Answers[LoseElement]) -> None:
        (lost,) = answers.values()
        troops = [each.troop for each in lost if not each.general]
        turn.then(GeneralTask(task.army))
        take_losses(turn, task.army, troops, len(troops) < len(lost), task.cause, task.rule)
