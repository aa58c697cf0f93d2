"""Elements lost away from the battlefield, at their owner's choice; and C5, storms."""

from collections.abc import Sequence
from dataclasses import dataclass

from strategikon.battle.troops import MOUNTED, in_order, written
from strategikon.campaign.elements import element_choices, elements_of, from_army
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.roads import Road
from strategikon.campaign.state import Realm, Task
from strategikon.campaign.turn import Turn, without
from strategikon.core.errors import Illegal
from strategikon.core.events import News
from strategikon.core.prompts import Answer, Menu, Prompt
from strategikon.core.reading import after_verb
from strategikon.core.words import counted

_STORM = "to the storm"


@dataclass(frozen=True, slots=True)
class ElementsLost(News):
    realm: str
    troops: tuple[str, ...]
    general: str | None
    cause: str
    cites: str
    left: int

    @property
    def rule(self) -> str:
        return self.cites

    def words(self) -> str:
        left = f"{self.left} left" if self.left else "the army is no more"
        return f"{self.realm} lost {written(self.troops, self.general)} {self.cause}; {left}."


@dataclass(frozen=True, slots=True)
class SeaCrossed(News):
    RULE = "C5"
    realm: str
    towards: str
    roll: int
    wrecked: int  # elements; 0 if there was no storm

    def words(self) -> str:
        if not self.wrecked:
            return f"{self.realm} had fair weather on the way to {self.towards} (rolled {self.roll})."
        return (
            f"A storm struck {self.realm} on the way to {self.towards} "
            f"(rolled {self.roll}, then {self.wrecked} for losses)."
        )


def lose(realm: str, count: int, cause: str, rule: str) -> Task:
    """The task of giving up elements. The cause is such as "to the storm"."""
    return Task(Lose.kind, realm, count=count, how=cause, rule=rule)


def take_losses(turn: Turn, name: str, troops: Sequence[str], general: bool, cause: str, rule: str) -> None:
    leader = turn.realm(name).general if general else None
    turn.to_reserve(name, troops, general)
    turn.tell(ElementsLost(name, in_order(troops), leader, cause, rule, len(turn.realm(name).army)))


def destroy(turn: Turn, name: str, cause: str, rule: str) -> None:
    if turn.realm(name).army:
        take_losses(turn, name, turn.realm(name).troops, True, cause, rule)


def storms(position: Position, realm: str, road: Road) -> list[Task]:
    """A roll for each sea stage of a road, in the seasons that have storms."""
    calm = position.state.season == "summer" and not position.settings.storm_in_summer
    return [] if calm else [Task(Storm.kind, realm, road.end)] * road.sea_stages


class Storm(Procedure):
    kind = "storm"

    def applies(self, position: Position, task: Task) -> bool:
        return bool(position.realm(task.realm).army)

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        label, rules = turn.label("weather", task.realm), turn.settings
        roll = turn.dice.roll(label, by=task.realm, purpose=f"the weather on the way to {task.region}")
        wrecked = 0
        if roll <= rules.storm_on:
            purpose = "the elements lost in the storm"
            wrecked = turn.dice.roll(f"{label}/losses", rules.storm_die, by=task.realm, purpose=purpose)
            turn.then(lose(task.realm, wrecked, _STORM, "C5"))
        turn.tell(SeaCrossed(task.realm, task.region, roll, wrecked))


class Lose(Procedure):
    kind, rule, verbs = "lose", "C15", ("lose",)
    when = "when a storm, a siege or a battle has cost you elements"

    def applies(self, position: Position, task: Task) -> bool:
        return task.count > 0 and bool(position.realm(task.realm).army)

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        realm = position.realm(task.realm)
        pool = _pool(position, realm)
        count = min(task.count, len(pool))
        first = _mounted(pool)[:1] if task.how == _STORM else []
        default = [*first, *without(pool, first)][:count]
        question = (
            f"You lose {counted(count, 'element')} {task.how}{', one of them mounted' * len(first)}. Which?"
        )
        menus = (Menu("Elements lost", element_choices("lose {}", pool), count, count),)
        orders = tuple(f"lose {element}" for element in default)
        step = position.step(task)
        return [self.form(step, realm.name, question, menus, orders, rule=task.rule)]

    def orders_in(self, position: Position, task: Task, prompt: Prompt, line: str) -> list[str]:
        realm = position.realm(task.realm)
        troops, general = from_army(after_verb(line), realm, prompt.rule)
        return [f"lose {troop}" for troop in troops] + [f"lose {realm.general}G"] * general

    def read(self, position: Position, task: Task, prompt: Prompt, text: str, earlier: Answer) -> Answer:
        answer = super().read(position, task, prompt, text, earlier)
        has_mounted = _mounted(position.realm(task.realm).army)
        if task.how == _STORM and has_mounted and not _mounted(elements_of(answer)):
            raise Illegal("The first element lost in a storm is a mounted one.", "C5")
        return answer

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        elements = elements_of(answers[task.realm])
        troops = [element for element in elements if not element.endswith("G")]
        turn.then(Task("general", task.realm))
        take_losses(turn, task.realm, troops, len(troops) < len(elements), task.how, task.rule)


def _pool(position: Position, realm: Realm) -> list[str]:
    """Cheapest first, and the general's element last."""
    return position.house.cheapest_first(realm.troops) + ([f"{realm.general}G"] if realm.general else [])


def _mounted(elements: Sequence[str]) -> list[str]:
    return [element for element in elements if element.removesuffix("G") in MOUNTED]
