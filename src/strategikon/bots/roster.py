"""The bots, by name."""

from strategikon.bots.bot import Bot
from strategikon.bots.random_bot import random_bot
from strategikon.core.names import find

BOTS: dict[str, Bot] = {"random": random_bot}
DEFAULT_BOT = "random"


def bot_named(name: str) -> Bot:
    return BOTS[find(name, BOTS, "bot")]
