"""Exporting a whole game as one JSON file, and taking one in."""

import base64
import json
import sqlite3
from contextlib import suppress
from typing import Any

from strategikon.bots.roster import bot_named
from strategikon.core.errors import Mistake
from strategikon.core.game import Game
from strategikon.core.prompts import UMPIRE
from strategikon.scenarios.scenario import Scenario
from strategikon.umpire import bookmarks, links, press
from strategikon.umpire.audit import Audit, audit_dice, audit_pages
from strategikon.umpire.errors import StoreFault
from strategikon.umpire.export_file import (
    GAME,
    VERSION,
    Export,
    ExportedPage,
    ExportedView,
    damaged,
    labelled,
    parsed,
)
from strategikon.umpire.export_file import LARGEST_EXPORT as LARGEST_EXPORT
from strategikon.umpire.history import History, Page
from strategikon.umpire.packing import from_json, inflate, snapshot_of
from strategikon.umpire.reports import VIEW, report
from strategikon.umpire.sitting import Sitting
from strategikon.umpire.store import Store, enrol

_MOST_UNPACKED = 1_000_000_000  # bytes of positions
_TRIAL_STEPS = 60  # played in memory, to see that a game which was altered still plays
_MOST_INFLATION = 50  # positions unpacked, against the file; real games stay under 10


def export_game(store: Store, name: str) -> str:
    """Every secret is in it. It is plain ASCII, so that no console can spoil it."""
    with store.read(name) as sitting:
        pages = [
            ExportedPage(
                step=p.step,
                standings=p.standings,
                seal=p.seal,
                snapshot=base64.b64encode(p.snapshot).decode(),
            )
            for p in sitting.history.pages()
        ]
        export = Export(
            format="strategikon game",
            version=VERSION,
            name=sitting.name,
            scenario_name=sitting.scenario.name,
            scenario=sitting.scenario.data,
            secret=sitting.game.secret,
            desk=sitting.desk,
            steps=pages,
            messages=press.messages(sitting, UMPIRE),
            links=links.hashes(sitting),
            bookmarks=bookmarks.bookmarks(sitting),
        )
    return json.dumps(export.model_dump(mode="json"))


def import_game(store: Store, name: str, content: bytes) -> Audit:
    """All of it or none. A game that fails its audit is still taken in, so that it can be looked at."""
    kind, text = labelled(content)
    if kind == VIEW:
        raise Mistake("That file is one seat's view. Only an export made without --as holds a whole game.")
    export = parsed(Export, text)
    # Its data is only ever built, never gathered, so it can't name a file of the host's.
    scenario = Scenario(export.scenario_name, export.scenario, "The export's scenario")
    pages = [page.opened() for page in export.steps]
    _check_numbers(export)
    _check_positions(scenario, pages, min(len(content) * _MOST_INFLATION, _MOST_UNPACKED))
    audit = audit_pages(export.secret, export.scenario, pages)
    with store.database.transaction(write=True) as db:
        history = History(db, enrol(db, name, scenario, export.secret, export.desk))
        for page in pages:
            history.append(page)
        sitting = _playable(store, db, name, altered=not audit.ok)
        for message in export.messages:
            press.file_message(sitting, message)
        for seat, mark in export.bookmarks.items():
            bookmarks.place(sitting, seat, mark)
        links.carry_over(sitting, export.links)
    return audit


def verify_file(content: bytes) -> Audit:
    """Check an export, or the dice in a seat's view of a finished game."""
    kind, text = labelled(content)
    if kind == GAME:
        export = parsed(Export, text)
        return audit_pages(export.secret, export.scenario, (page.opened() for page in export.steps))
    view = parsed(ExportedView, text)
    if view.secret is None:
        raise Mistake("A seat can check the dice once the game is over, when their secret is published.")
    return audit_dice(view.secret, view.steps)


def _check_numbers(export: Export) -> None:
    if not export.steps or [page.step.number for page in export.steps] != list(range(len(export.steps))):
        raise damaged("steps are missing or out of order")
    if [message.number for message in export.messages] != list(range(1, len(export.messages) + 1)):
        raise damaged("messages are missing or out of order")


def _check_positions(scenario: Scenario, pages: list[Page], allowance: int) -> None:
    kind = snapshot_of(scenario.rules.state_type)
    for page in pages:
        try:
            text = inflate(page.snapshot)
            from_json(kind, text)
        except StoreFault:
            raise damaged(f"the position of step {page.step.number} can't be read") from None
        if (allowance := allowance - len(text)) < 0:
            raise damaged(
                f"its positions unpack to over {_MOST_INFLATION} times its size, or {_MOST_UNPACKED:,} bytes"
            )


def _playable(store: Store, db: sqlite3.Connection, name: str, *, altered: bool) -> Sitting:
    """A position of the right shape may still name what its scenario lacks; the rules then trip over it."""
    try:
        sitting = store.sit(db, name)
        for seat in (None, UMPIRE, *sitting.rules.seats):
            report(sitting, seat)
        for seat, bot in sitting.desk.bots.items():
            sitting.rules.seats.index(seat)
            bot_named(bot)
        _reread_drafts(sitting.game)
        if altered:
            _try_out(sitting.game_after(sitting.head))
        sitting.save()
    except (
        LookupError,
        ValueError,
        TypeError,
        AttributeError,
        ArithmeticError,
        StopIteration,
        AssertionError,
    ):
        raise damaged("its position or its seats don't fit its scenario") from None
    return sitting


def _try_out(game: Game[Any]) -> None:
    for _ in range(_TRIAL_STEPS):
        if game.prompts:
            game.resolve(game.prompts[0].step)


def _reread_drafts(game: Game[Any]) -> None:
    """Orders that wait are read as if newly given. Those behind a die are read once it is thrown."""
    waiting = game.drafts
    game.drafts = dict(waiting) if game.interrupted else {}
    for prompt in game.prompts:
        if draft := waiting.get(key := (prompt.step, prompt.seat)):
            game.drafts.pop(key, None)
            with suppress(Mistake):  # a later release may have corrected the rule that allowed them
                game.answer(prompt, draft.answer, ready=draft.ready)
