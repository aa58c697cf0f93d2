"""An amendment as a step of a stored game, and the seats that it adds or renames.

A seat keeps its place in the order of seats, whatever it is called. That is how two scenarios' seats match.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from strategikon.core.errors import Mistake
from strategikon.core.prompts import UMPIRE
from strategikon.core.words import quoted
from strategikon.scenarios.amendments import Amended, Form, amender_for, read_amendment
from strategikon.umpire.announcements import Notice
from strategikon.umpire.club import press
from strategikon.umpire.play.new_game import check_dice
from strategikon.umpire.storage.open_game import OpenGame
from strategikon.umpire.storage.settings import AbsentSeat, HeldAnswer
from strategikon.umpire.storage.steps import AMENDMENT, SubmittedOrders

MOST_AMENDMENTS = 200  # in one game, with those that were undone


def forms(stored: OpenGame) -> Sequence[Form]:
    return [form for form in _all_forms(stored) if form.offered]


def _all_forms(stored: OpenGame) -> Sequence[Form]:
    return amender_for(stored.scenario).forms(stored.scenario, stored.view(None).state)


def make(stored: OpenGame, words: Sequence[str], *, again: bool = False) -> None:
    """Amend the game, or raise a Mistake and change nothing. `again` is for one that a rewind undid."""
    game, settings, seats = stored.game, stored.settings, stored.rules.seats
    amendment = read_amendment(words, _all_forms(stored))
    if game.interrupted:
        raise Mistake("The game is waiting for a die to be thrown. Amend it after that.")
    if stored.history.count(AMENDMENT) >= MOST_AMENDMENTS:
        raise Mistake(f"A game can be amended {MOST_AMENDMENTS} times at most.")
    amended = amender_for(stored.scenario).amend(stored.scenario, game.state, game.secret, amendment)
    if amended.names and not again and (settings.undone or any(held.fixed for held in stored.held)):
        raise Mistake("Orders from before a rewind are waiting. Rename it once they have been carried out.")
    _check_names(settings.seat_names, seats, amended.scenario.rules.seats)
    check_dice(settings, amended.scenario)
    steps, held, events = game.steps(), stored.held, amended.events
    during = tuple(step for step in steps if not stored.is_patient(step)) or steps
    if game.finished:
        events = (*events, Notice("The secret of the dice is out, so they are now predictable."))
    stored.amend(amended.scenario, amended.state)
    stored.game.dealings, stored.game.pact_news = game.dealings.renamed(amended.names), game.pact_news
    change_seats(stored, seats, again=again)
    _keep_orders(stored, held, amended)
    given = SubmittedOrders(UMPIRE, amendment.words, "umpire")
    details = {"topic": AMENDMENT, "during": during, "orders": (given,), "rolls": amended.rolls}
    stored.write("offer", AMENDMENT, game.state, events, game.dealings, **details)


def _check_names(former: Mapping[str, str], before: Sequence[str], after: Sequence[str]) -> None:
    """The log says by name who may read each secret, so one name must never stand for two seats."""
    for place, name in enumerate(after):
        latest = former.get(name)
        if latest and (latest != before[place] if place < len(before) else latest in before):
            raise Mistake(f"Another realm has been called {quoted(name)} in this game. Choose another name.")


def _keep_orders(stored: OpenGame, held: Sequence[HeldAnswer], amended: Amended) -> None:
    """Orders and deadlines follow a new name. Whoever gave an order that is no longer legal is told."""
    settings, names = stored.settings, amended.names

    def step_now(step: str) -> str:
        return "/".join(names.get(part, part) for part in step.split("/"))

    settings.deadlines = {step_now(step): due for step, due in settings.deadlines.items()}
    settings.postponed = {step_now(step): due for step, due in settings.postponed.items()}
    settings.standing = [
        replace(order, text=amended.reword(order.text), not_for=tuple(map(step_now, order.not_for)))
        for order in settings.standing
    ]

    def renamed(answer: HeldAnswer) -> HeldAnswer:
        seat, orders = answer.given.seat, tuple(map(amended.reword, answer.given.orders))
        given = replace(answer.given, seat=names.get(seat, seat), orders=orders)
        return replace(answer, step=step_now(answer.step), given=given)

    stored.take_up(map(renamed, held))


def change_seats(stored: OpenGame, before: Sequence[str], *, again: bool = False) -> None:
    """Bring links, messages and settings up to the seats of the scenario that is now in force."""
    settings, after = stored.settings, stored.rules.seats
    if tuple(before) == after:
        return
    for seat in before[len(after) :]:
        _remove(stored, seat)
    for old, new in zip(before, after, strict=False):
        _rename(stored, old, new)
    for seat in after[len(before) :]:
        _rename(stored, settings.seat_names.get(seat, seat), seat)
        if (absent := settings.absent.pop(seat, None)) and again:
            stored.club.import_links({seat: absent.link} if absent.link else {})
            settings.bots |= {seat: absent.bot} if absent.bot else {}
    # Each message is indexed by the seats that may read it.
    messages, names = press.messages(stored, UMPIRE), settings.seat_names
    stored.club.clear_messages()
    for message in messages:
        readers = message.to and tuple(names.get(seat, seat) for seat in message.to)
        sender, news = names.get(message.sender, message.sender), message.pact_news
        news = news and replace(news, pact=news.pact.renamed(names))
        press.file_message(stored, replace(message, sender=sender, to=readers, pact_news=news))


def _remove(stored: OpenGame, seat: str) -> None:
    settings = stored.settings
    settings.seat_names[seat] = seat
    settings.absent[seat] = AbsentSeat(stored.club.link_hashes().get(seat), settings.bots.pop(seat, None))
    stored.club.remove_seat(seat)
    settings.handovers.pop(seat, None)
    if seat == settings.umpire_plays:
        settings.umpire_plays, settings.neutral_umpire = None, False


def _rename(stored: OpenGame, old: str, new: str) -> None:
    if old == new:
        return
    settings = stored.settings

    def now(seat: str) -> str:
        return new if seat == old else seat

    # The history reads this dictionary, so it is changed in place.
    settings.seat_names.update({name: now(latest) for name, latest in settings.seat_names.items()})
    settings.seat_names.update({old: new, new: new})
    settings.bots = {now(seat): bot for seat, bot in settings.bots.items()}
    settings.handovers = {now(seat): step for seat, step in settings.handovers.items()}
    settings.absent = {now(seat): absent for seat, absent in settings.absent.items()}
    settings.table_dice = tuple(map(now, settings.table_dice))
    settings.umpire_holds = tuple(map(now, settings.umpire_holds))
    settings.umpire_ordered_for = tuple(map(now, settings.umpire_ordered_for))
    settings.umpire_plays = settings.umpire_plays and now(settings.umpire_plays)
    settings.standing = [replace(order, seat=now(order.seat)) for order in settings.standing]
    settings.undone = [
        replace(undone, orders=tuple(replace(given, seat=now(given.seat)) for given in undone.orders))
        for undone in settings.undone
    ]
    stored.game.lapses = [replace(lapse, seat=now(lapse.seat)) for lapse in stored.game.lapses]
    stored.game.table_dice = list(map(now, stored.game.table_dice))
    stored.club.rename_seat(old, new)
