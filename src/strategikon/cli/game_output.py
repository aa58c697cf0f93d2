"""Printing a stored game: its position, its log, and the choices that it is waiting for."""

from collections.abc import Iterable, Sequence
from shlex import quote
from typing import TYPE_CHECKING, Any

from strategikon.cli.output import print_table, say, warn
from strategikon.core.events import PhaseBegan
from strategikon.core.pacts import PactNews
from strategikon.core.prompts import UMPIRE, Menu, Phrase, Prompt
from strategikon.core.view import View
from strategikon.core.words import counted, listed, seat_name
from strategikon.umpire.play.undone import undone_orders
from strategikon.umpire.storage.open_game import OpenGame
from strategikon.umpire.storage.steps import Entry, Step, SubmittedOrders

if TYPE_CHECKING:
    from strategikon.umpire.play.orders import Receipt
    from strategikon.umpire.records.digest import Digest

_AUTHORS = {
    "companion": " (from the companion)",
    "bot": " (bot)",
    "umpire": " (by the umpire)",
    "default": " (by default)",
    "standing": " (standing order)",
}
_LONGEST_MENU = 12  # Longer menus are cut short unless the user asks for every choice.
_MOST_OPTIONS = 20


def print_steps(
    steps: Iterable[Step], *, numbers: bool = False, details: bool = True, times: bool = False
) -> None:
    phase = None
    for step in steps:
        if step.is_play and step.phase != phase and (numbers or step.undone):
            phase = _heading(step.phase)
        if numbers or times or step.undone:
            when = f", {step.at.astimezone():%Y-%m-%d %H:%M}" if times else ""
            say(f"Step {step.number}{when}{' (undone)' if step.undone else ''}", "dim")
        for given in step.orders if numbers else ():
            _print_orders(given)
        for entry in step.events:
            if entry.phase != phase and (step.kind != "start" or entry.type == PhaseBegan.__name__):
                phase = _heading(entry.phase)
            if entry.type != PhaseBegan.__name__:
                _print_entry(entry, details)


def _heading(phase: str) -> str:
    say(f"\n{phase}", "bold underline")
    return phase


def _print_orders(given: SubmittedOrders) -> None:
    author = "" if given.seat == UMPIRE else _AUTHORS.get(given.by, "")
    say(f"  > {given.seat}{author}: {'; '.join(given.orders) or 'no orders'}", "cyan")
    if given.why:
        say(f"      {given.why}", "dim")


def _print_entry(entry: Entry, details: bool) -> None:
    secret = "" if entry.audience is None else f" (known only to {listed(entry.audience) or 'the umpire'})"
    say(f"  {entry.words}{secret}{f' [{entry.rule}]' if entry.rule else ''}")
    for line in entry.details if details else ():
        say(f"      {line}", "dim")


def print_position(title: str, view: View[Any]) -> None:
    say(f"{title}: {view.phase}", "bold")
    for table in view.rules.tables(view.state):
        print_table(table)


def print_own_position(view: View[Any]) -> None:
    """A game whose tables have no row for the seat, such as a battle, is printed whole."""
    from strategikon.umpire.records.digest import own_facts

    if not (facts := own_facts(view)):
        print_position("The position", view)
        return
    say(f"\nYour position in {view.phase} (`show` prints everyone's)", "bold")
    for row in facts:
        say(f"  {'; '.join(f'{heading}: {cell}' for heading, cell in row)}")


def print_digest(news: "Digest") -> None:
    say("\nSince you were here", "bold underline")
    for line in news.lines:
        author = _AUTHORS.get(line.decided_by or "", "")
        say(f"  {line.words}{author} ({line.entry.phase})", "bold" if line.own else "")
    rest = f"{'over ' if news.has_more else ''}{counted(news.events, 'new event')}"
    say(f"  {'' if news.lines else 'Nothing of note. '}There are {rest}; `log` prints the latest.", "dim")


def print_receipt(receipt: "Receipt") -> None:
    for part in receipt.understood:
        orders = "orders withdrawn" if part.withdrawn else "; ".join(part.orders) or "no orders"
        say(f"{receipt.seat}: {orders}", "green")
        if not part.ready and not part.withdrawn:
            say("These are sealed, and can still be changed. Say `done` when they are complete.", "dim")
    for warning in receipt.warnings:
        warn(f"Warning: {warning}")


def print_waiting(stored: OpenGame) -> None:
    view = stored.view(None)
    if view.finished:
        winners = view.rules.winners(view.state)
        say(f"\nThe game is over.{f' First place: {listed(winners)}.' if winners else ''}", "bold")
        return
    unfinished = stored.not_done()
    awaited = listed(view.waiting_for or unfinished)
    say(f"\n{view.phase}. {f'Waiting for {awaited}' if awaited else 'Everyone has answered'}.", "bold")
    if unfinished:
        say(f"Orders are in from {listed(unfinished)}. They count after `done` or `advance`.")
    if kept := [p.seat for p in stored.game.unanswered() if undone_orders(stored, p)]:
        say(f"Undone orders are kept for {listed(dict.fromkeys(kept))}, unless new ones replace them.")
    if stored.settings.rewound:
        say("Play is paused after a rewind. Give the new order, or use `go-on`.")
    elif stored.only_bots:
        say("Every seat has a bot. Use `advance` to play a phase.")
    if stored.settings.schedule and stored.deadlines:
        say(f"Deadline: {stored.settings.schedule.local(min(stored.deadlines.values()))}.")


def print_next(stored: OpenGame, seat: str | None = None) -> None:
    """Print this seat's choices and offers. If it has nothing to answer, print the next person's."""
    print_waiting(stored)
    people = [other for other in stored.rules.seats if other not in stored.settings.bots]
    own = people[0] if len(people) == 1 else seat  # If only one person plays, that person is the reader.
    offers = {own: stored.game.offers(own)} if own and own in people else {}
    if waited_for := [other for other in stored.game.waiting_for() if other not in stored.settings.bots]:
        shown = seat if seat and seat in waited_for else waited_for[0]
        asked = [prompt for prompt in stored.game.unanswered() if prompt.seat == shown]
        if shown == seat or all(_may_be_shown(stored, seat, prompt) for prompt in asked):
            for prompt in asked:
                print_prompt(stored, prompt)
            offers = {shown: _known_offers(stored, seat, shown)} | offers
        else:
            say(f"`show {quote(stored.name)} --as {quote(shown)}` lists that seat's choices.", "dim")
    for holder, open_offers in offers.items():
        print_reminder(holder, open_offers, f"show {quote(stored.name)} --as {quote(holder)}")


def _known_offers(stored: OpenGame, reader: str | None, seat: str) -> tuple[Prompt, ...]:
    """Offers may be secret, so work out another seat's offers from what the reader can see."""
    if stored.game.interrupted or seat == UMPIRE:
        return ()
    return tuple(stored.rules.offers(stored.view(reader).state, seat))


def _may_be_shown(stored: OpenGame, seat: str | None, prompt: Prompt) -> bool:
    """Another seat's prompt may be shown if it follows from what this seat can see."""
    from strategikon.umpire.records.reports import prompt_report  # slow to import

    if prompt.sealed or undone_orders(stored, prompt):
        return False
    if stored.game.interrupted:
        return not stored.game.interrupted.wanted.hidden
    known = stored.rules.prompts(stored.view(seat).state)
    return prompt_report(prompt) in [prompt_report(other) for other in known if other.step == prompt.step]


def print_prompt(stored: OpenGame, prompt: Prompt, *, whole: bool = False, numbered: bool = False) -> None:
    say(f"\n{prompt.seat}: {prompt.question}{f' [{prompt.rule}]' if prompt.rule else ''}", "bold cyan")
    for table in prompt.tables:
        print_table(table)
    first = 1
    for menu in prompt.menus:
        _print_menu(
            menu, first if numbered else None, titled=len(prompt.menus) > 1 or menu.most > 1, whole=whole
        )
        first += len(menu.choices)
    for phrase in prompt.phrases:
        _print_phrase(phrase)
    if draft := stored.game.drafts.get((prompt.step, prompt.seat)):
        say(f"  Given{' and done' if draft.ready else ' so far'}: {_joined(draft.answer)}", "green")
    elif undone := undone_orders(stored, prompt):
        say(f"  Kept from before the rewind: {_joined(undone.orders)}", "green")
    elif prompt in stored.game.prompts and not prompt.patient:
        say(f"  Default: {_joined(prompt.default)}", "dim")


def print_offers(offers: Sequence[Prompt]) -> None:
    if offers:
        say("\nAt any time:", "bold")
    for offer in offers:
        say(f"  {offer.question}")
        for menu in offer.menus:
            orders = [choice.order for choice in menu.choices[:_LONGEST_MENU]]
            more = ["..."] if len(menu.choices) > len(orders) else []
            say(f"    {f'{menu.title}: ' if len(offer.menus) > 1 else ''}{' | '.join(orders + more)}", "dim")
        for phrase in offer.phrases:
            _print_phrase(phrase)


def print_reminder(seat: str, offers: Sequence[Prompt], command: str) -> None:
    if words := dict.fromkeys(order.split()[0] for offer in offers for order in _examples(offer)):
        say(f"{seat} may also: {', '.join(words)}. `{command}` says how.", "dim")


def _examples(prompt: Prompt) -> list[str]:
    chosen = [choice.order for menu in prompt.menus[:1] for choice in menu.choices]
    return chosen + [phrase.template for phrase in prompt.phrases]


def _joined(orders: Sequence[str]) -> str:
    return "; ".join(orders) or "no orders"


def _print_menu(menu: Menu, first: int | None, *, titled: bool, whole: bool) -> None:
    if titled:
        least = "" if menu.least == menu.most else f"{menu.least} to " if menu.least else "up to "
        say(f"  {menu.title} (choose {least}{menu.most})")
    shown = menu.choices if whole else menu.choices[:_LONGEST_MENU]
    for place, choice in enumerate(shown):
        number = "" if first is None else f"{first + place:>2}. "
        times = f" (up to {choice.times} times)" if choice.times > 1 else ""
        say(f"    {number}{choice.order}{times}{f'  - {choice.note}' if choice.note else ''}")
    if left := len(menu.choices) - len(shown):
        command = "show GAME --as SEAT --all" if first is None else "?"
        say(f"    ... and {left} more, which `{command}` lists", "dim")


def _print_phrase(phrase: Phrase) -> None:
    say(f"    {phrase.template}{f'  - {phrase.note}' if phrase.note else ''}")
    for blank in phrase.blanks:
        if 0 < len(blank.options) <= _MOST_OPTIONS:
            say(f"        {blank.name}: {', '.join(blank.options)}", "dim")
        elif example := blank.example or next(iter(blank.options), ""):
            say(f"        {blank.name}: such as {example}", "dim")


def print_pact_news(news: Iterable[PactNews]) -> None:
    for each in news:
        pact = each.pact
        if each.speaker in pact.parties:
            say(f"{seat_name(each.speaker)} to {seat_name(pact.other(each.speaker))}. {each.words()}")
        else:
            say(f"{seat_name(pact.by)} and {seat_name(pact.to)}. {each.words()}")
