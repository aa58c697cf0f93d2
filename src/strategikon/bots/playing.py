"""Running bots in a game. Games in memory and stored games use the same functions."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, Generic

from strategikon.bots.bot import Bot, Decision
from strategikon.bots.talks import hold_talks
from strategikon.core.dice import keyed_hash
from strategikon.core.errors import Mistake
from strategikon.core.frozen import dataclass
from strategikon.core.game import Game, Record
from strategikon.core.prompts import ONLY_NOTHING, Answer, Prompt
from strategikon.core.reading import prompt_for
from strategikon.core.rules import S
from strategikon.core.view import view_of

PROPOSAL = "proposal"  # the kind of offer that waits for a seat's reply
_MOST_REPLIES = 50  # that one seat may give in a row


@dataclass(frozen=True, slots=True)
class BotAction(Generic[S]):
    """A bot's answer to a prompt, or its use of an offer."""

    prompt: Prompt
    orders: Answer
    why: str = ""
    slipped: bool = False  # the rules refused the bot's orders, so these are the default
    record: Record[S] | None = None  # the result of using an offer


def decide(game: Game[S], prompt: Prompt, bot: Bot, purpose: str = "bot") -> Decision:
    """A bot's answer to a prompt or an offer. The same game always gets the same one."""
    if game.interrupted or prompt.verbs == ONLY_NOTHING:
        return Decision(prompt.default)
    # A hash of the secret tells the bot nothing of the dice, and lets nobody foresee the bot.
    chance = Random(keyed_hash(game.secret, f"{purpose}:{prompt.step}:{prompt.seat}"))
    return bot(view_of(game, prompt.seat), prompt, chance)


def play(game: Game[S], bots: Mapping[str, Bot]) -> Iterator[Record[S]]:
    """Play to the end in memory, with a bot in every seat, and yield each step."""
    while game.prompts:
        game.pact_news.clear()
        hold_talks(game, bots)
        step = game.prompts[0].step
        for _ in range(2):  # one bot's barter may spoil the answer that another has given
            for action in _answers(game, bots, step):
                if action.record:
                    yield action.record
            if not game.unanswered():
                break
        if step in game.steps():
            yield game.resolve(step)


def next_moves(game: Game[Any], bots: Mapping[str, Bot]) -> list[BotAction[Any]]:
    """What the bots would do next, in order: reply to proposals, or else answer one step."""
    copy = game.copy()
    if replies := list(_replies(copy, bots)):
        return replies
    step = next((prompt.step for prompt in copy.unanswered() if prompt.seat in bots), None)
    actions = list(_answers(copy, bots, step)) if step else []
    # One bot's offer may have spoilt another's answer. That bot is asked again next time.
    whole = {key for key, draft in copy.drafts.items() if not draft.asked_again}
    return [m for m in actions if m.record or m.slipped or (m.prompt.step, m.prompt.seat) in whole]


def _answers(game: Game[S], bots: Mapping[str, Bot], step: str) -> Iterator[BotAction[S]]:
    for seat in [prompt.seat for prompt in game.prompts if prompt.step == step and prompt.seat in bots]:
        if (prompt := _open(game, step, seat)) is None:
            continue
        decision = decide(game, prompt, bots[seat])
        if decision.beforehand:
            for order in decision.beforehand:
                if offer := prompt_for(order, game.offers(seat)):
                    yield from _take_up(game, offer, Decision((order,)))
            yield from _replies(game, bots)
            if (prompt := _open(game, step, seat)) is None:
                continue
            if not decision.final:
                decision = decide(game, prompt, bots[seat])
        yield _answer(game, prompt, decision)


def _open(game: Game[S], step: str, seat: str) -> Prompt | None:
    for prompt in game.prompts:
        if prompt.seat == seat and prompt.step == step and game.is_unanswered(prompt):
            return prompt
    return None


def _answer(game: Game[S], prompt: Prompt, decision: Decision) -> BotAction[S]:
    try:
        return BotAction(prompt, game.answer(prompt, decision.orders), decision.why)
    except Mistake:  # a bot's illegal order must not stall a club's game
        return BotAction(prompt, prompt.default, slipped=True)


def _replies(game: Game[S], bots: Mapping[str, Bot]) -> Iterator[BotAction[S]]:
    for seat, bot in bots.items():
        for _ in range(_MOST_REPLIES):
            offer = game.offer_of_kind(seat, PROPOSAL)
            if offer is None or not (actions := _take_up(game, offer, decide(game, offer, bot))):
                break
            yield from actions


def _take_up(game: Game[S], offer: Prompt, decision: Decision) -> list[BotAction[S]]:
    """Returns nothing if the bot ignores the offer, or if the rules refuse its orders."""
    if not decision.orders:
        return []
    try:
        record = game.act(offer, "\n".join(decision.orders))
    except Mistake:
        return []
    return [BotAction(offer, record.answers[offer.seat], decision.why, record=record)]
