"""Rewinding a game, taking back a move, and giving the undone orders again.

Undone orders wait in `settings.undone`, oldest first. Only the umpire can take them out before play goes on.
"""

from collections.abc import Callable
from dataclasses import replace

from strategikon.bots.playing import PROPOSAL
from strategikon.core import dealings
from strategikon.core.drafts import NOT_ASKED, Draft
from strategikon.core.errors import Mistake
from strategikon.core.events import Event
from strategikon.core.prompts import UMPIRE, Prompt
from strategikon.core.words import quoted
from strategikon.umpire.announcements import MoveTakenBack, Rewound
from strategikon.umpire.play import amendments, handovers
from strategikon.umpire.play.undone import find_undone, fixed_orders
from strategikon.umpire.storage.open_game import OpenGame
from strategikon.umpire.storage.settings import Undone
from strategikon.umpire.storage.steps import AMENDMENT, Step, SubmittedOrders
from strategikon.umpire.storage.store import Store

PAUSED = "Play is paused after a rewind, until the umpire goes on."
_PEOPLE = ("player", "umpire")


def rewind(store: Store, name: str, number: int | None = None, *, forget: bool = False) -> int:
    """Undo a step and all later ones, and return its number. Default: the last with a person's order."""
    with store.edit(name) as stored:
        number = _last_by_a_person(stored) if number is None else number
        steps = [step for step in stored.history.steps(after=number - 1) if step.is_play]
        if not steps or steps[0].number != number:
            raise Mistake(f"Step {number} is not a step of play that can be undone. See the log's numbers.")
        settings = stored.settings
        settings.undone = [] if forget else _to_replay(stored, steps) + settings.undone
        settings.rewound = True
        _undo(
            stored, steps, Rewound(number, steps[0].phase, len(steps), not forget, settings.secret_published)
        )
    return number


def _last_by_a_person(stored: OpenGame) -> int:
    for step in stored.history.steps(newest_first=True):
        if any(given.by in _PEOPLE for given in step.orders):
            return step.number
    raise Mistake("No step has had an order from a person. Give the number of the step to undo.")


def _to_replay(stored: OpenGame, steps: list[Step]) -> list[Undone]:
    queue = []
    for step in (handovers.without_departed(stored, each) for each in steps):
        if step.is_correction or (step.kind == "offer" and not step.orders):
            continue
        if step.kind == "offer" and step.number == steps[0].number:
            if step.topic != AMENDMENT:
                stored.lapse(step.orders[0], "The umpire rewound the game to cancel it.")
        else:
            offer = step.topic if step.kind == "offer" else None
            queue.append(Undone(step.name, step.phase, step.orders, offer=offer, during=step.during))
    for held in stored.held:
        queue.append(
            Undone(held.step, stored.phase, (held.given,), held.ready, resolved=False, fixed=held.fixed)
        )
    return queue


def _undo(stored: OpenGame, steps: list[Step], event: Event) -> None:
    before, number = stored.game, steps[0].number
    stored.history.mark_undone(step.number for step in steps)
    stored.go_back_to(number - 1)
    stored.game.lapses = before.lapses
    stored.game.dealings = stored.dealings_before(number)
    amendments.change_seats(stored, before.rules.seats)
    handovers.repeat_since(stored, number)
    stored.game.pact_news.clear()  # the parties were told of those handovers at the time
    earlier_names = dict(zip(before.rules.seats, stored.rules.seats, strict=False))
    stored.game.deal(dealings.rewind(before.dealings.renamed(earlier_names), stored.game.dealings))
    if before.called_off:
        stored.game.call_off()
    stored.write("rewind", "rewind", before.state, (event,), back_to=number)


def last_own_move(stored: OpenGame, seat: str | None) -> Step | None:
    """The step that "Take back my move" would undo. There is none unless the seat is alone against bots."""
    if (solo := stored.solo_seat) is None or seat not in (solo, UMPIRE):
        return None
    for step in stored.history.steps(newest_first=True):
        if step.topic == AMENDMENT:  # only the umpire can undo one
            return None
        if step.topic != "roll" and any(given.seat == solo and given.by in _PEOPLE for given in step.orders):
            return step
    return None


def take_back(store: Store, name: str, seat: str | None = UMPIRE) -> int:
    """Undo a solo player's last move and all that followed, and return its number. Play isn't paused."""
    with store.edit(name) as stored:
        settings, solo = stored.settings, stored.solo_seat
        if solo is None or seat not in (solo, UMPIRE):
            raise Mistake("Only a player who is alone against bots can take back a move. Ask the umpire.")
        if (move := last_own_move(stored, solo)) is None:
            raise Mistake("You have made no move that could be taken back.")
        steps = [step for step in stored.history.steps(after=move.number - 1) if step.is_play]
        own = {held.step: held.given for held in stored.held if held.given.seat == solo}
        own[move.name] = next(given for given in move.orders if given.seat == solo)
        stored.drop_undone(settings.undone, "You took back an earlier move.")
        settings.rewound = False
        _undo(stored, steps, MoveTakenBack(solo, move.phase, settings.secret_published))
        for prompt in stored.game.prompts:
            if prompt.seat == solo and prompt.sealed and prompt.step in own:
                stored.hold(prompt, own.pop(prompt.step), ready=False)  # they needn't all be typed again
        for given in (given for step, given in own.items() if step != move.name):
            stored.lapse(given, "You took back an earlier move.")
        reopened = stored.game.steps()  # a standing order must not answer before the player can
        settings.standing = [
            replace(order, not_for=(*order.not_for, *reopened)) for order in settings.standing
        ]
    return move.number


def asked(stored: OpenGame) -> list[Prompt]:
    """The prompts whose seats have something to decide."""
    return [prompt for prompt in stored.game.unanswered() if fixed_orders(stored, prompt) is None]


def orders_stand(stored: OpenGame) -> bool:
    """Whether play is paused with orders that stand. If so, nothing that a player does may move it on."""
    settings = stored.settings
    stand = any(undone.resolved or undone.fixed for undone in settings.undone)
    return settings.rewound and stored.solo_seat is None and (stand or any(h.fixed for h in stored.held))


def why_no_offers(stored: OpenGame, seat: str) -> str | None:
    """A player who knows what is coming could use a trade or a gift to make their own order illegal."""
    if orders_stand(stored):
        return PAUSED
    waiting = (held for held in stored.held if held.given.seat == seat and not stored.is_patient(held.step))
    later = (given for each in stored.settings.undone if each.resolved for given in each.orders)
    # A seat that is asked something new may need a trade in order to answer.
    has_later = any(given.seat == seat for given in later) and all(p.seat != seat for p in asked(stored))
    if seat != stored.solo_seat and (has_later or any(held.fixed for held in waiting)):
        return "That must wait until your orders from before the rewind have been carried out."
    return None


def give_again(stored: OpenGame, prompt: Prompt) -> None:
    """Turn a prompt's undone orders into its draft. Those that are no longer legal lapse."""
    if (found := find_undone(stored, prompt)) is None:
        return
    given, draft = found
    _change_undone(stored, prompt, lambda old: None)
    stored.hold(prompt, given, ready=draft.ready, fixed=draft.fixed)


def replace_default(stored: OpenGame, prompt: Prompt, given: SubmittedOrders) -> None:
    """Put the same orders in place of an undone default, which could otherwise change before its turn."""
    _change_undone(stored, prompt, lambda old: given if old.by == "default" else old)


def _change_undone(
    stored: OpenGame, prompt: Prompt, change: Callable[[SubmittedOrders], SubmittedOrders | None]
) -> None:
    """Change a prompt's undone orders where they stand in the queue. None takes them out."""
    for place, undone in enumerate(stored.settings.undone):
        if undone.step == prompt.step and not undone.offer:
            orders = (change(old) if old.seat == prompt.seat else old for old in undone.orders)
            stored.settings.undone[place] = replace(undone, orders=tuple(filter(None, orders)))


def replay_next(stored: OpenGame) -> bool:
    """Give the first undone orders whose step is open again. Return whether there were any."""
    queue, open_steps = stored.settings.undone, set(stored.game.steps())
    undone = next((u for u in queue if open_steps.intersection(u.during if u.offer else (u.step,))), None)
    if undone is None:
        return False
    if undone.offer:
        queue.remove(undone)
        for given in undone.orders:
            _use_offer_again(stored, undone, given)
    else:
        _answer_again(stored, undone)
    return True


def _answer_again(stored: OpenGame, undone: Undone) -> None:
    for prompt in stored.game.prompts:
        if prompt.step == undone.step:
            give_again(stored, prompt)
    stored.drop_undone(each for each in stored.settings.undone if each.step == undone.step and not each.offer)
    if undone.resolved and stored.game.is_ready(undone.step):
        stored.resolve(undone.step)


def _amend_again(stored: OpenGame, given: SubmittedOrders) -> None:
    try:
        amendments.make(stored, given.orders, again=True)
    except Mistake as mistake:
        stored.announce(f"The amendment {quoted(' '.join(given.orders))} was not made again. {mistake}")


def _use_offer_again(stored: OpenGame, undone: Undone, given: SubmittedOrders) -> None:
    if undone.offer == AMENDMENT:
        _amend_again(stored, given)
        return
    offers = [offer for offer in stored.game.offers(given.seat) if offer.kind == undone.offer]
    # An offer may have been renumbered, so any of its kind will do. A proposal must match exactly.
    alike = [] if undone.offer == PROPOSAL else offers
    reason = NOT_ASKED
    for offer in [offer for offer in offers if offer.step == undone.step] or alike:
        if not (lapses := stored.game.reread(offer, Draft(given.orders))[1]):
            stored.act(offer, given)
            return
        reason = lapses[0].reason
    stored.lapse(given, reason)
