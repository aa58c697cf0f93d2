"""Seating bots at a game."""

from collections.abc import Iterator, Mapping
from random import Random

from strategikon.bots.bot import Bot, Decision
from strategikon.core.dice import keyed_hash
from strategikon.core.game import Game, Record
from strategikon.core.prompts import Prompt
from strategikon.core.rules import S
from strategikon.core.view import view_of


def decide(game: Game[S], prompt: Prompt, bot: Bot) -> Decision:
    """A bot's answer to a prompt or an offer. The same game always gets the same one."""
    if game.interrupted:
        return Decision(prompt.default)
    chance = Random(keyed_hash(game.secret, f"bot:{prompt.step}:{prompt.seat}"))
    return bot(view_of(game, prompt.seat), prompt, chance)


def play(game: Game[S], bots: Mapping[str, Bot]) -> Iterator[Record[S]]:
    """Play to the end in memory, with a bot in every seat, and yield each step."""
    while game.prompts:
        step = game.prompts[0].step
        for prompt in game.unanswered():
            if prompt.step == step:
                game.answer(prompt, decide(game, prompt, bots[prompt.seat]).orders)
        yield game.resolve(step)
