"""C12: the basic economy. Each city gives an element a winter, and the capital two."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from strategikon.campaign.elements import element_choices, elements_of, picked
from strategikon.campaign.module import Economy, YearStep
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Procedure, WithSettings
from strategikon.campaign.rebuilding import Rebuilding, rebuild, restore_camp_followers
from strategikon.campaign.state import Task
from strategikon.campaign.turn import Turn
from strategikon.core.prompts import Answer, Menu, Prompt
from strategikon.core.reading import after_verb
from strategikon.core.words import counted

# Every element costs the same here, so this only ranks them for the defaults.
_CHEAPEST_FIRST = (
    "Hd", "Ps", "Ax", "Wb", "LH", "Bw", "Art", "SCh", "Cm", "Pk", "Sp", "WWg", "Cv", "Bd", "El", "Kn",
)  # fmt: skip


@dataclass(frozen=True)
class Settings:
    per_city: int = 1
    per_capital: int = 2


class Basic(Economy):
    title = "Basic economy"
    Settings = Settings

    def worth(self, troop: str) -> int:
        return _CHEAPEST_FIRST.index(troop)

    def procedures(self) -> Iterable[Procedure]:
        return (Recruit(self.settings),)

    def year(self) -> Iterable[YearStep]:
        return (YearStep("winter", 50, Recruit.kind),)


class Recruit(Rebuilding, WithSettings[Settings]):
    rule = "C12"

    def allowance(self, position: Position, name: str) -> int:
        capital = position.realm(name).capital
        cities = [city for city in position.cities(name) if position.house.raises(position, city)]
        given = sum(
            self.settings.per_capital if city == capital else self.settings.per_city for city in cities
        )
        return min(given, position.house.room(position, name))

    def prepare(self, turn: Turn, realm: str) -> None:
        restore_camp_followers(turn, realm, self.rule)

    def prompt(self, position: Position, step: str, realm: str) -> Prompt | None:
        count = self.allowance(position, realm)
        reserve = position.house.dearest_first(position.realm(realm).reserve)
        if not count:
            return None
        menus: Sequence[Menu] = (Menu("Rebuild", element_choices("rebuild {}", reserve), count, count),)
        default = tuple(f"rebuild {troop}" for troop in reserve[:count])
        question = f"Your cities rebuild {counted(count, 'element')} from the reserve. Which?"
        return self.form(step, realm, question, menus, default)

    def orders_in(self, position: Position, task: Task, prompt: Prompt, line: str) -> list[str]:
        troops = picked(after_verb(line), position.realm(prompt.seat).reserve, "your reserve", self.rule)
        if no_room := position.house.bars_rebuilding(position, prompt.seat, len(troops)):
            raise no_room
        return [f"rebuild {troop}" for troop in troops]

    def carry_out(self, turn: Turn, realm: str, answer: Answer) -> bool:
        rebuild(turn, realm, elements_of(answer), self.rule)
        return True


MODULE = Basic
