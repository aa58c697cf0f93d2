"""What happens by itself: undone orders, standing orders, steps that are ready, and bots."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from strategikon.bots.playing import decide
from strategikon.bots.roster import bot_named
from strategikon.core.errors import Mistake
from strategikon.core.game import Game
from strategikon.core.prompts import Prompt
from strategikon.umpire.rewinding import replay_next
from strategikon.umpire.sitting import Sitting
from strategikon.umpire.standing import use_standing_orders
from strategikon.umpire.steps import Given
from strategikon.umpire.store import Store

MOST_STEPS = 1_000  # that play by themselves at a stretch


@dataclass(frozen=True, slots=True)
class Move:
    prompt: Prompt
    given: Given
    is_offer: bool = False


def settle(sitting: Sitting) -> None:
    """Resolve all that needs no further word from a person or a bot."""
    if sitting.desk.rewound:
        return
    for _ in range(MOST_STEPS):
        while replay_next(sitting):
            pass
        use_standing_orders(sitting)
        ready = (step for step in sitting.game.steps() if sitting.game.is_ready(step))
        step = next((step for step in ready if not _waits_for_deadline(sitting, step)), None)
        if step is None:
            return
        sitting.resolve(step)


def _waits_for_deadline(sitting: Sitting, step: str) -> bool:
    schedule = sitting.desk.schedule
    sealed = any(p.sealed and not p.patient for p in sitting.game.prompts if p.step == step)
    return schedule is not None and not schedule.early and sealed


def think(game: Game[Any], bots: Mapping[str, str]) -> list[Move]:
    """The bots' next moves: a reply to a proposal, else their answers in one step."""
    for seat, bot in bots.items():
        for offer in game.offers(seat):
            if offer.kind == "proposal" and (reply := bot_orders(game, offer, bot)) and reply.orders:
                return [Move(offer, reply, is_offer=True)]
    prompts = [prompt for prompt in game.unanswered() if prompt.seat in bots]
    return [bot_move(game, p, bots[p.seat]) for p in prompts if p.step == prompts[0].step]


def bot_move(game: Game[Any], prompt: Prompt, bot: str) -> Move:
    return Move(prompt, bot_orders(game, prompt, bot) or Given(prompt.seat, prompt.default, "default"))


def bot_orders(game: Game[Any], prompt: Prompt, bot: str) -> Given | None:
    """None if the rules refuse them: a bot's slip must not stall a club's game."""
    decision = decide(game, prompt, bot_named(bot))
    with suppress(Mistake):
        orders = decision.orders
        if orders and orders != prompt.default:
            orders = game.read(prompt, "\n".join(orders))
        return Given(prompt.seat, orders, "bot", decision.why)
    return None


def make(sitting: Sitting, moves: list[Move]) -> None:
    for move in moves:
        if move.is_offer:
            sitting.act(move.prompt, move.given)
    hold_answers(sitting, moves)
    settle(sitting)


def hold_answers(sitting: Sitting, moves: list[Move]) -> None:
    """An answer that came in while a bot was thinking comes first."""
    for move in moves:
        if not move.is_offer and (move.prompt.step, move.prompt.seat) not in sitting.game.drafts:
            sitting.hold(move.prompt, move.given)


def play_bots(store: Store, name: str, *, one_phase: bool = False) -> bool:
    """Let bots play until a person is needed; False if they were stopped at the limit instead.

    They think between transactions, so they hold nobody up. With a bot in every seat they wait to be
    asked for `one_phase`.
    """
    phase = None
    for _ in range(MOST_STEPS):
        with store.read(name) as seen:
            phase = phase or seen.phase
        resting = seen.desk.rewound or (seen.phase != phase if one_phase else seen.only_bots)
        moves = [] if resting else think(seen.game, seen.desk.bots)
        if not moves:
            _rest(store, seen, seen.revision)
            return True
        with store.edit(name) as sitting:
            if (sitting.id, sitting.head) == (seen.id, seen.head):
                make(sitting, moves)
    _rest(store, sitting, sitting.revision + 1)
    return False


def _rest(store: Store, sitting: Sitting, revision: int) -> None:
    if sitting.desk.bots and not sitting.only_bots:
        with store.database.transaction(write=True) as db:
            query = "UPDATE games SET bots_to_look = 0 WHERE id = ? AND revision = ? AND bots_to_look"
            db.execute(query, (sitting.id, revision))


def games_for_bots(store: Store) -> list[str]:
    """The games that have changed since their bots last looked."""
    with store.database.transaction() as db:
        return [row[0] for row in db.execute("SELECT name FROM games WHERE bots_to_look")]
