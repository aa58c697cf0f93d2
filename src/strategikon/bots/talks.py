"""Bots suggest pacts and answer them. Games in memory and stored games use the same functions."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from strategikon.bots.bot import NO_PACTS, Bot, Dealer
from strategikon.core import dealings
from strategikon.core.errors import Mistake
from strategikon.core.game import Game
from strategikon.core.pacts import Pact
from strategikon.core.view import view_of

log = logging.getLogger(__name__)


def hold_talks(game: Game[Any], bots: Mapping[str, Bot | Dealer | None]) -> None:
    """Once a turn, each bot makes its suggestions. Other bots answer at once."""
    if game.dealings.talked or game.interrupted or not game.prompts:
        return
    if not (rules := game.rules.pact_rules()) or not rules.time_to_talk(game.state):
        return
    if not (dealers := {seat: bot for seat, bot in bots.items() if isinstance(bot, Dealer)}):
        return
    game.dealings = replace(game.dealings, talked=True)
    if any(seat in dealers for _, seat in game.drafts):  # after a rewind, their orders may stand already
        return
    out = game.rules.eliminated(game.state)
    seats = [seat for seat in game.rules.seats if seat in dealers and seat not in out]
    first = game.dealings.turn % max(len(seats), 1)  # speaking first is an advantage, so it goes round
    for seat in seats[first:] + seats[:first]:
        for to, terms, why in dealers[seat].suggest(view_of(game, seat), seat):
            if to == seat or to in out or to not in game.rules.seats:
                log.warning("The bot of %s suggested a pact to %r, who can't make one with it.", seat, to)
                continue
            with suppress(Mistake):  # it is suggested already, the two have too many, or the game lacks it
                game.deal(dealings.suggest(game.dealings, rules, seat, to, terms, why))
                if to in bots:
                    answer_pact(game, game.dealings.pacts[-1], bots[to])


def answer_pact(game: Game[Any], pact: Pact, bot: Bot | Dealer | None) -> bool:
    """Return whether the bot agreed."""
    agrees, why = bot.respond(view_of(game, pact.to), pact) if isinstance(bot, Dealer) else NO_PACTS
    game.deal((dealings.agree if agrees else dealings.refuse)(game.dealings, pact, why))
    return agrees
