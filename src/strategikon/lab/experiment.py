"""An experiment: a scenario, who sits where, and the seeds."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from strategikon.bots.roster import BOTS
from strategikon.core.errors import Mistake
from strategikon.core.names import find
from strategikon.scenarios.scenario import Scenario

_SEEDS_APART = 1_000_000  # so that two runs' seeds never share a game


@dataclass(frozen=True, slots=True)
class Experiment:
    """Plain values, so that it can be sent to another process or machine."""

    name: str
    scenario_json: str
    bots: tuple[str, ...]  # each takes one seat, and the last the rest
    seed: int

    @classmethod
    def of(cls, scenario: Scenario, bots: Sequence[str], seed: int) -> "Experiment":
        names, seats = tuple(find(bot, BOTS, "bot") for bot in bots), scenario.rules.seats
        if not 0 < len(names) <= len(seats):
            raise Mistake(f"Name from 1 to {len(seats)} bots, as in --bots strong,steady.")
        return cls(scenario.name, json.dumps(scenario.data), names, seed)

    @property
    def scenario(self) -> Scenario:
        return _scenario(self.name, self.scenario_json)

    @property
    def seats(self) -> tuple[str, ...]:
        return self.scenario.rules.seats

    def seed_of(self, game: int) -> int:
        return self.seed * _SEEDS_APART + game

    def seating(self, game: int) -> dict[str, str]:
        """Everyone moves up one seat from game to game."""
        seats, last = self.seats, len(self.bots) - 1
        return {seat: self.bots[min((place - game) % len(seats), last)] for place, seat in enumerate(seats)}


@lru_cache(maxsize=4)
def _scenario(name: str, data: str) -> Scenario:
    return Scenario(name, json.loads(data))
