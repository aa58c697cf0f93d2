"""Everything that a campaign bot knows when it decides."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random
from typing import Any, TypeVar

from strategikon.bots.bot import Decision
from strategikon.bots.campaign.recruiting import all_troops
from strategikon.bots.campaign.sketch import SimArmy, SimRealm, Sketch, Truces, sketch_of
from strategikon.bots.campaign.weights import Traits
from strategikon.bots.matchups import element_worth
from strategikon.campaign.army_orders import unwrapped
from strategikon.campaign.module import Economy
from strategikon.campaign.position import Position
from strategikon.campaign.rules import CampaignRules
from strategikon.campaign.state import Army, Realm, State
from strategikon.campaign.steps.moves import to_move
from strategikon.campaign.tasks import ArmyTask, MovesTask, Task
from strategikon.core.prompts import Prompt, spelling

T = TypeVar("T", bound=Task)


def decision(commands: Iterable[object], why: str, beforehand: Iterable[object] = ()) -> Decision:
    """A bot hands in its orders as text, as a player does."""
    return Decision(spelling(commands), why, spelling(beforehand) if beforehand else ())


@lru_cache(maxsize=1024)
def _worth(economy: Economy, troop: str) -> float:
    return element_worth(economy.world.combat_table, troop, all_troops(economy))


@dataclass
class Context:
    rules: CampaignRules
    state: State  # as the seat sees it
    prompt: Prompt
    chance: Random
    traits: Traits
    work: int  # how many moves it may play out; with 0 it does not search
    closed: frozenset[str] = frozenset()  # the regions that it has promised to keep out of
    truces: Truces = ()
    chosen: str = ""  # the army that it has picked to act, where the prompt offers several

    def __post_init__(self) -> None:
        self.position: Position = self.rules.position(self.state)
        self.seat: str = self.prompt.seat

    @property
    def realm(self) -> Realm:
        return self.state.realms[self.seat]

    @property
    def army(self) -> Army:
        """The seat's army that the decision is about, or else its first."""
        name, armies = self.chosen, self.realm.armies
        if len(armies) == 1:
            return armies[0]
        if not name:
            task = self._task
            if isinstance(task, MovesTask):
                return to_move(self.position, task)[0]
            name = task.army if isinstance(task, ArmyTask) else ""
        return next((army for army in armies if army.name == name), armies[0])

    @property
    def own_army(self) -> SimArmy:
        return self.sketch.armies[self.army.name]

    def task(self, kind: type[T]) -> T:
        """The task behind the prompt, which the caller knows to be of this type."""
        assert isinstance(self._task, kind)
        return self._task

    @cached_property
    def _task(self) -> Task:
        return self.rules.task_of(self.position, self.prompt.step, self.seat)

    @cached_property
    def sketch(self) -> Sketch:
        return sketch_of(self.position, self.seat, self.traits, bool(self.work), self.truces)

    @property
    def own(self) -> SimRealm:
        return self.sketch.realms[self.seat]

    @cached_property
    def offered(self) -> list[Any]:
        """The commands of the prompt's choices."""
        commands = [choice.command for menu in self.prompt.menus for choice in menu.choices]
        if not self.chosen:
            return commands
        named = (unwrapped(command, self.chosen) for command in commands)
        return [command for army, command in named if army == self.chosen]

    def worth(self, troop: str) -> float:
        """An element's worth against this campaign's armies. An average one is worth 1."""
        return _worth(self.rules.economy, troop)

    def seasons_ahead(self) -> list[tuple[str, ...]]:
        """The armies yet to move in each season, once this decision is made."""
        seasons = [task.waiting for task in self.state.plan if isinstance(task, MovesTask)]
        if isinstance(self._task, MovesTask):
            seasons[0] = tuple(name for name in seasons[0] if name != self.army.name)
        return seasons
