"""Starting a game: from a scenario, or as a sandbox copy of another."""

import re
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from strategikon.bots import roster
from strategikon.core.dice import fingerprint, secret_from_seed
from strategikon.core.errors import Mistake
from strategikon.core.events import PhaseBegan
from strategikon.core.game import Record, first_record
from strategikon.core.names import find, fold
from strategikon.core.words import listed, seat_name
from strategikon.scenarios.scenario import Scenario
from strategikon.umpire.announcements import DiceSealed, Notice, QuietNotice, umpire_role
from strategikon.umpire.records.chronicle import view_after
from strategikon.umpire.storage.settings import GameSettings
from strategikon.umpire.storage.steps import SubmittedOrders
from strategikon.umpire.storage.store import Store


def new_game(
    store: Store,
    name: str,
    scenario: Scenario,
    *,
    seed: int | None = None,
    bots: Mapping[str, str] | None = None,
    table_dice: Iterable[str] = (),
    umpire_plays: str | None = None,
    advice: bool = True,
    neutral_umpire: bool | None = None,
    umpire_holds: Iterable[str] = (),
) -> None:
    """`bots` gives a bot's name for each seat that has one. Bots don't play until `play_bots` is called."""
    seats = scenario.rules.seats
    settings = GameSettings(
        bots={find(seat, seats, "seat"): find(bot, roster.BOTS, "bot") for seat, bot in (bots or {}).items()},
        table_dice=tuple(find(seat, seats, "seat") for seat in table_dice),
        seeded=seed is not None,
        advice=advice,
        umpire_plays=find(umpire_plays, seats, "seat") if umpire_plays else None,
        neutral_umpire=neutral_umpire,
        umpire_holds=tuple(umpire_holds),
    )
    check_dice(settings, scenario)
    secret = secrets.token_hex(32) if seed is None else secret_from_seed(seed)
    record = first_record(scenario.rules, secret)
    notices = []
    if umpire_plays or neutral_umpire not in (None, scenario.kind.has_neutral_umpire):
        notices.append(umpire_role(settings.umpire_plays, neutral=bool(neutral_umpire)))
    if others := [seat for seat in settings.umpire_holds if seat != settings.umpire_plays]:
        notices.append(f"The umpire's browser also holds {listed(others)}.")
    if not advice:
        notices.append("In this game, nobody may ask the bots for advice.")
    # A player who is alone against bots has nobody to tell.
    is_alone = umpire_plays and settings.solo_seat(seats) == settings.umpire_plays
    record = replace(record, events=(*map(QuietNotice if is_alone else Notice, notices), *record.events))
    found(store, name, scenario, secret, settings, record)


def check_dice(settings: GameSettings, scenario: Scenario) -> None:
    if settings.table_dice and scenario.rules.has_fog:
        raise Mistake(
            "Under the fog of war the program throws the campaign's dice, because a wait for a player's own "
            "die would show what their army is doing. Turn off either the fog or the players' own dice."
        )


def sandbox(store: Store, name: str, seat: str | None, copy: str, step: int | None = None) -> None:
    """Copy a position, as far as a seat can see it, into a new game with dice of its own and no bots."""
    with store.read(name) as stored:
        view = stored.view(seat) if step is None else view_after(stored, seat, step)
    notice = Notice(
        f"This is a sandbox: a copy of {stored.name} as {seat_name(seat or 'a spectator')} sees it."
    )
    record = Record("start", {}, (notice, PhaseBegan(view.phase)), (), view.rules.imagine(view.state))
    settings = GameSettings(sandbox=True, copy_of=stored.name, copied_by=seat)
    found(store, copy, stored.scenario_of(view), secrets.token_hex(32), settings, record)
    # Sealed orders come along unsealed, so that the player can try them out and change them.
    with store.edit(copy) as copied:
        for prompt in copied.game.prompts:
            if prompt.sealed and (draft := view.drafts.get((prompt.step, prompt.seat))) and draft.answer:
                copied.hold(prompt, SubmittedOrders(prompt.seat, draft.answer, "umpire"), ready=False)


def found(
    store: Store, name: str, scenario: Scenario, secret: str, settings: GameSettings, first: Record[Any]
) -> None:
    with store.transaction(write=True) as games:
        games.add_game(name, scenario, secret, settings)
        stored = games.open(name, first.state)
        events = (DiceSealed(fingerprint(secret), settings.seeded), *first.events)
        stored.write("start", first.step, first.state, events, rolls=first.rolls)
        for step in filter(stored.game.is_ready, stored.game.steps()):  # a first step that asks nobody
            stored.resolve(step)
        stored.save()


def seats_named(text: str, seats: Sequence[str]) -> list[str]:
    """Read "all", or a list such as "France, Italy"."""
    parts = [part for part in re.split(r"[,;]", text) if part.strip()]
    return [seat for p in parts for seat in (seats if fold(p) == "all" else [find(p, seats, "seat")])]


def bots_named(text: str, seats: Sequence[str]) -> dict[str, str]:
    """Read text such as "all", "France,Italy=random" or "all=steady,France=none"."""
    bots: dict[str, str] = {}
    for part in re.split(r"[,;]", text):
        named, _, bot = part.partition("=")
        bots |= dict.fromkeys(seats_named(named, seats), bot.strip() or roster.DEFAULT_BOT)
    return {seat: bot for seat, bot in bots.items() if fold(bot) != "none"}
