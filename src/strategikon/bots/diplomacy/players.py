"""The two bots. They differ only in how they order a movement phase."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import cast

from strategikon.bots.bot import Decision
from strategikon.bots.diplomacy import upkeep
from strategikon.bots.diplomacy.drafting import draft
from strategikon.bots.diplomacy.outlook import Outlook
from strategikon.bots.diplomacy.planner import Planner
from strategikon.bots.diplomacy.search import Budget, Search
from strategikon.bots.diplomacy.survey import Plan, Survey
from strategikon.core.prompts import Prompt
from strategikon.core.view import View
from strategikon.diplomacy.orders import Order
from strategikon.diplomacy.play.rules import DiplomacyRules
from strategikon.diplomacy.play.state import State

_HOPELESS = 2  # times its own centres: a bot this far behind the leader accepts a draw


@dataclass(frozen=True, slots=True)
class Player:
    movement: Callable[[Outlook, Random], Plan]

    def __call__(self, view: View[State], prompt: Prompt, chance: Random) -> Decision:
        if not prompt.sealed:
            return Decision(prompt.default)
        survey = Survey(cast(DiplomacyRules, view.rules).variant, view.state.position)
        orders = self.orders(Outlook(survey, prompt.seat), chance)
        return Decision(tuple(map(str, orders)), beforehand=_vote(survey, view.state, prompt.seat))

    def orders(self, outlook: Outlook, chance: Random) -> list[Order]:
        match outlook.position.phase.kind:
            case "M":
                return list(self.movement(outlook, chance).values())
            case "R":
                return upkeep.retreats(outlook)
            case _:
                return upkeep.winter(outlook, chance)


def _vote(survey: Survey, state: State, power: str) -> tuple[str, ...]:
    """A change of vote on a draw, if one is due. No leader votes for one, so bots alone never draw."""
    hopeless = 0 < _HOPELESS * survey.centres[power] <= max(survey.centres.values(), default=0)
    if hopeless == state.wants_draw(power) or not survey.centres[power]:
        return ()
    return ("draw yes" if hopeless else "draw no",)


def searcher(budget: Budget) -> Player:
    return Player(lambda outlook, chance: Search(outlook, chance, budget).best_plan())


steady = Player(lambda outlook, chance: draft(Planner(outlook), chance))
strong = searcher(Budget())
