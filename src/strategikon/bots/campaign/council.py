"""All that a campaign bot has before it when it decides."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

from strategikon.bots.campaign.means import all_troops
from strategikon.bots.campaign.sketch import Host, Sketch, sketch_of
from strategikon.bots.campaign.temper import Temper
from strategikon.bots.prowess import element_worth
from strategikon.campaign.position import Position
from strategikon.campaign.rules import CampaignRules
from strategikon.campaign.state import Realm, State, Task
from strategikon.campaign.steps.moves import Moves
from strategikon.core.prompts import Prompt


@dataclass(frozen=True)
class Council:
    rules: CampaignRules
    state: State  # as the seat sees it
    prompt: Prompt
    chance: Random
    temper: Temper
    work: int  # the realms' moves that it may play out; with none it goes by judgement alone

    @property
    def seat(self) -> str:
        return self.prompt.seat

    @property
    def realm(self) -> Realm:
        return self.state.realms[self.seat]

    @cached_property
    def position(self) -> Position:
        return self.rules.position(self.state)

    @cached_property
    def task(self) -> Task:
        return self.rules.task_of(self.state, self.prompt.step, self.seat)

    @cached_property
    def sketch(self) -> Sketch:
        return sketch_of(self.position, self.seat, self.temper, bool(self.work))

    @property
    def host(self) -> Host:
        return self.sketch.hosts[self.seat]

    @cached_property
    def offered(self) -> list[str]:
        return [choice.order for menu in self.prompt.menus for choice in menu.choices]

    def worth(self, troop: str) -> float:
        """Of an element against this campaign's armies, where an average one is worth 1."""
        return element_worth(self.rules.world.combat_table, troop, all_troops(self.rules.house.economy))

    def seasons_ahead(self) -> list[tuple[str, ...]]:
        """The realms yet to move in each season, once this decision is made."""
        seasons = [task.waiting for task in self.state.plan if task.kind == Moves.kind]
        if self.task.kind == Moves.kind:
            seasons[0] = tuple(name for name in seasons[0] if name != self.seat)
        return seasons
