"""C1: armies are chosen from their lists, and always have a general."""

from collections.abc import Sequence
from dataclasses import dataclass

from strategikon.battle.troops import in_order, troop_named, written
from strategikon.campaign.orders import object_of
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.state import Task
from strategikon.campaign.turn import Turn, without
from strategikon.core.errors import Illegal
from strategikon.core.events import News
from strategikon.core.prompts import Choice, Menu, Prompt
from strategikon.core.reading import after_verb


@dataclass(frozen=True, slots=True)
class Mustered(News):
    RULE = "C1"
    realm: str
    general: str | None
    troops: tuple[str, ...]
    cities: tuple[str, ...]

    def words(self) -> str:
        return f"{self.realm}, of {', '.join(self.cities)}, mustered {written(self.troops, self.general)}."


@dataclass(frozen=True, slots=True)
class GeneralNamed(News):
    RULE = "C1"
    realm: str
    troop: str

    def words(self) -> str:
        return f"{self.realm} named a new general, among the {self.troop}."


class Muster(Procedure):
    """Each player picks among the options of the army list, where it has any."""

    kind, rule, verbs = "muster", "C1", ("take",)
    when = "before the first year"

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        prompts = []
        for name, founding in position.world.realms.items():
            menus = tuple(
                Menu(
                    entry.text,
                    tuple(
                        Choice(f"take {number}.{which}", written(option.elements, option.general))
                        for which, option in enumerate(entry.options, 1)
                    ),
                )
                for number, entry in enumerate(founding.army_list.entries, 1)
                if len(entry.options) > 1
            )
            default = tuple(menu.choices[0].order for menu in menus)
            question = "Choose your army from its list."
            step = position.step(task)
            prompts.append(self.form(step, name, question, menus, default, sealed=True))
        return prompts

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        for name, founding in turn.world.realms.items():
            picks = [0] * len(founding.army_list.entries)
            for order in answers[name]:
                number, which = map(int, object_of(order).split("."))
                picks[number - 1] = which - 1
            army = founding.army_list.pick(picks)
            troops = in_order(army.elements)
            turn.change_realm(name, general=army.general, troops=troops)
            cities = sorted(turn.cities(name), key=lambda city: city != founding.capital)
            turn.tell(Mustered(name, army.general, troops, tuple(cities)))


class NameGeneral(Procedure):
    kind, rule, verbs = "general", "C1", ("general", "name")
    when = "when an army has lost its general"

    def applies(self, position: Position, task: Task) -> bool:
        realm = position.realm(task.realm)
        return realm.general is None and bool(realm.troops)

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        types = dict.fromkeys(position.house.dearest_first(position.realm(task.realm).troops))
        choices = [Choice(f"general {troop}") for troop in types]
        return [
            self.one_of(position.step(task), task.realm, "Name the element of your new general.", choices)
        ]

    def orders_in(self, position: Position, task: Task, prompt: Prompt, line: str) -> list[str]:
        troop = troop_named(after_verb(line).lower().removeprefix("general"))
        if troop not in position.realm(task.realm).troops:
            raise Illegal(f"Your army has no {troop}.", self.rule)
        return [f"general {troop}"]

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        promote(turn, task.realm, object_of(answers[task.realm][0]))


def promote(turn: Turn, name: str, troop: str) -> None:
    realm = turn.realm(name)
    turn.change_realm(name, general=troop, troops=without(realm.army, [troop]))
    turn.tell(GeneralNamed(name, troop))
