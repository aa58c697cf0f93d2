"""C12: the basic economy. Each city gives one element each winter, and the capital gives two."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from strategikon.campaign import rebuilding
from strategikon.campaign.commands import RebuildElement
from strategikon.campaign.kit import Economy, Position, Turn, YearStep
from strategikon.campaign.parsing import picked
from strategikon.campaign.position import HouseRules
from strategikon.campaign.procedure import AnyProcedure, WithSettings
from strategikon.campaign.rebuilding import Rebuilding, rebuild
from strategikon.campaign.tasks import WinterTask
from strategikon.core.frozen import dataclass
from strategikon.core.labels import setting
from strategikon.core.prompts import Choice, Menu, Prompt
from strategikon.core.reading import after_verb
from strategikon.core.words import counted


@dataclass(frozen=True)
class Settings:
    per_city: int = setting(1, "Rebuilt for a city", "The elements that each city gives in winter.")
    per_capital: int = setting(
        2, "Rebuilt for the capital", "The elements that a realm's own capital gives in winter."
    )


class Basic(Economy):
    title = "Basic economy"
    Settings = Settings

    def worth(self, troop: str) -> int:
        # Every element costs the same here, so this only ranks them for the defaults.
        return self.world.combat_table.troops[troop].cheapest_first

    def procedures(self) -> Iterable[AnyProcedure]:
        return (Recruit(self.settings),)

    def year(self) -> Iterable[YearStep]:
        return (YearStep("winter", 50, Recruit.kind),)


class Recruit(Rebuilding, WithSettings[Settings]):
    rule = "C12"

    def allowance(self, position: Position, name: str) -> int:
        capital, rules = position.realm(name).capital, self.settings
        cities = rebuilding.raising_cities(position, name)
        given = sum([rules.per_capital if city == capital else rules.per_city for city in cities])
        return min(given, position.house.room(position, name))

    def prepare(self, turn: Turn, realm: str) -> None:
        rebuilding.restore_camp_followers(turn, realm, self.rule)
        if rebuilding.tell_if_barred(turn, realm) or not turn.realm(realm).reserve:
            return
        if not self.allowance(turn, realm):
            rules = self.settings
            reason = f"Here a city gives {rules.per_city}, and a realm's own capital {rules.per_capital}."
            turn.tell(rebuilding.NothingReplaced(realm, "a city that gives one", self.rule, reason))

    def prompt(self, position: Position, step: str, realm: str) -> Prompt | None:
        reserve = position.realm(realm).reserve
        count = self.allowance(position, realm) if reserve else 0
        return _prompt(self, position.house, step, realm, reserve, count) if count else None

    def orders_in(self, position: Position, task: WinterTask, prompt: Prompt, line: str) -> Sequence[object]:
        troops = picked(
            position, after_verb(line), position.realm(prompt.seat).reserve, "your reserve", self.rule
        )
        if bar := rebuilding.bar_on(position, prompt.seat, len(troops)):
            raise bar
        if len(troops) > (most := self.allowance(position, prompt.seat)):
            limit = f"Your cities rebuild {counted(most, 'element')}."
            raise rebuilding.too_many(position, prompt.seat, limit, self.rule)
        return list(map(RebuildElement, troops))

    def carry_out(self, turn: Turn, realm: str, commands: tuple[RebuildElement, ...]) -> bool:
        rebuild(turn, realm, [each.troop for each in commands], self.rule)
        return True


@lru_cache(maxsize=64)
def _prompt(
    winter: Recruit, house: HouseRules, step: str, realm: str, reserve: tuple[str, ...], count: int
) -> Prompt:
    lost = house.dearest_first(reserve)
    choices = [Choice.of(RebuildElement(t), t, times=lost.count(t)) for t in dict.fromkeys(lost)]
    menus, default = [Menu("Rebuild", tuple(choices), count, count)], map(RebuildElement, lost[:count])
    question = f"Your cities rebuild {counted(count, 'element')} from the reserve. Which?"
    return winter.form(step, realm, question, menus, default)


MODULE = Basic
