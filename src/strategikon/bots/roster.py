"""The bots, by name."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from importlib.metadata import entry_points
from random import Random
from typing import Any

from strategikon.bots.bot import Bot, Decision
from strategikon.bots.random_bot import random_bot
from strategikon.core.names import find
from strategikon.core.prompts import Prompt
from strategikon.core.view import View

CHARACTERS = ("cautious", "rash", "grasping")
DEFAULT_BOT = "steady"


@dataclass(frozen=True, slots=True)
class _OfEachGame:
    """Each game has a module of its own name in this package. One without characters plays them steady."""

    name: str

    def __call__(self, view: View[Any], prompt: Prompt, chance: Random) -> Decision:
        game = view.rules.state_type.__module__.split(".")[1]
        players = import_module(f"strategikon.bots.{game}")
        bot: Bot = getattr(players, self.name, players.steady)
        return bot(view, prompt, chance)


def _when_asked(load: Callable[[], Bot]) -> Bot:
    return lambda view, prompt, chance: load()(view, prompt, chance)


_CLUBS = {point.name: _when_asked(point.load) for point in entry_points(group="strategikon.bots")}
_OURS: dict[str, Bot] = {name: _OfEachGame(name) for name in ("steady", "strong", *CHARACTERS)}
BOTS: dict[str, Bot] = {**_CLUBS, "random": random_bot, **_OURS}


def bot_named(name: str) -> Bot:
    return BOTS[find(name, BOTS, "bot")]
