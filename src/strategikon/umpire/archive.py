"""Exporting a whole game as one JSON file, and taking one in."""

import hashlib
import json
import sqlite3
from contextlib import suppress
from dataclasses import replace
from typing import Any

from strategikon.core.errors import Mistake
from strategikon.core.game import Game
from strategikon.core.prompts import UMPIRE
from strategikon.core.words import quoted
from strategikon.scenarios.files import check_plain
from strategikon.scenarios.scenario import Data, Scenario
from strategikon.umpire import bookmarks, links, press
from strategikon.umpire.announcements import SecretPublished
from strategikon.umpire.audit import Audit, audit_dice, audit_pages
from strategikon.umpire.database import FORMAT
from strategikon.umpire.errors import StoreFault
from strategikon.umpire.export_file import (
    GAME,
    Export,
    ExportedGame,
    ExportedPage,
    ExportedView,
    damaged,
    identified,
    parsed,
)
from strategikon.umpire.history import History, Page
from strategikon.umpire.packing import from_json, inflate, snapshot_of
from strategikon.umpire.reports import VIEW, report
from strategikon.umpire.side_games import stem
from strategikon.umpire.sitting import Sitting
from strategikon.umpire.steps import scenario_seal
from strategikon.umpire.store import Store, enrol, side_games_of

_MOST_INFLATION = 20  # positions unpacked, against the file; real games stay under 10


def export_game(store: Store, name: str) -> str:
    """Every secret is in it. It is plain ASCII, so that no console can spoil it."""
    with store.read(name) as sitting:
        sides = [
            (side.removeprefix(stem(sitting.name)), _exported(store.sit(sitting.db, side)))
            for side in side_games_of(sitting.db, name)
        ]
        export = Export(format=GAME, version=FORMAT, side_games=sides, **dict(_exported(sitting)))
    return json.dumps({"format": GAME, "version": FORMAT} | export.model_dump(mode="json"))


def _exported(sitting: Sitting) -> ExportedGame:
    pages = list(sitting.history.pages())
    return ExportedGame(
        scenario_name=sitting.scenario.name,
        scenario=sitting.scenario.data,
        secret=sitting.game.secret,
        positions_seal=_positions_seal(sitting.scenario.data, pages),
        desk=replace(sitting.desk, parent=None),
        steps=list(map(ExportedPage.of, pages)),
        messages=press.messages(sitting, UMPIRE),
        links=links.hashes(sitting),
        bookmarks=bookmarks.bookmarks(sitting),
    )


def _positions_seal(scenario: Data, pages: list[Page]) -> str:
    """Rules trust their positions, and no check short of playing on could tell that an edited one is safe."""
    digest = hashlib.sha256(scenario_seal(scenario).encode())
    for page in pages:
        digest.update(page.snapshot)
    return digest.hexdigest()


def import_game(store: Store, name: str, content: bytes) -> Audit:
    """All of it or none. A game whose log fails its audit is still taken in, so that it can be looked at."""
    kind, text = identified(content)
    if kind == VIEW:
        raise Mistake("That file is one seat's view. Only an export made without --as holds a whole game.")
    export = parsed(Export, text)
    main, sides = _Arrival(export), [(ending, _Arrival(side)) for ending, side in export.side_games]
    allowance = main.check(len(content) * _MOST_INFLATION)
    for _, side in sides:
        allowance = side.check(allowance)
    audit = _audit(export)
    with store.database.transaction(write=True) as db:
        parent = main.enter(store, db, name, None)
        for ending, side in sides:
            side.enter(store, db, stem(parent) + ending, parent)
    return audit


def verify_file(content: bytes) -> Audit:
    """Check an export, or the dice in a seat's view of a finished game."""
    kind, text = identified(content)
    if kind == GAME:
        return _audit(parsed(Export, text))
    view = parsed(ExportedView, text)
    if view.secret is None:
        raise Mistake("A seat can check the dice once the game is over, when their secret is published.")
    audit = audit_dice(view.secret, view.steps)
    if not any(entry.type == SecretPublished.__name__ for step in view.steps for entry in step.events):
        audit.problems.append("The log stops before the end of the game.")
    return audit


def _audit(export: Export) -> Audit:
    audit = _audit_one(export)
    for ending, side in export.side_games:
        audit.problems += [f"In the side game {quoted(ending)}: {each}" for each in _audit_one(side).problems]
    return audit


def _audit_one(game: ExportedGame) -> Audit:
    return audit_pages(game.secret, game.scenario, map(ExportedPage.opened, game.steps), game.desk.end_seal)


class _Arrival:
    """One game of an export, on its way into the store."""

    def __init__(self, game: ExportedGame) -> None:
        self.game = game
        check_plain(game.scenario, "The export's scenario")
        # Its data is only ever built, never gathered, so it can't name a file of the host's.
        self.scenario = Scenario(game.scenario_name, game.scenario, "The export's scenario")
        self.pages = [page.opened() for page in game.steps]

    def check(self, allowance: int) -> int:
        """Returns what is left of the bytes that positions may unpack to."""
        game, pages = self.game, self.pages
        if not pages or [page.step.number for page in pages] != list(range(len(pages))):
            raise damaged("steps are missing or out of order")
        if [message.number for message in game.messages] != list(range(1, len(game.messages) + 1)):
            raise damaged("messages are missing or out of order")
        if game.positions_seal != _positions_seal(game.scenario, pages):
            raise Mistake(
                "That export's scenario or positions were edited, or steps were cut off, so it might not "
                "play. Import the file as it was written; the umpire can then correct or rewind the game."
            )
        kind = snapshot_of(self.scenario.rules.state_type)
        for page in pages:
            try:
                text = inflate(page.snapshot)
                from_json(kind, text)
            except StoreFault:
                raise damaged(f"the position of step {page.step.number} can't be read") from None
            if (allowance := allowance - len(text)) < 0:
                raise damaged(f"its positions unpack to over {_MOST_INFLATION} times its size")
        return allowance

    def enter(self, store: Store, db: sqlite3.Connection, name: str, parent: str | None) -> str:
        """Returns the name as it is stored."""
        game = self.game
        history = History(db, enrol(db, name, self.scenario, game.secret, replace(game.desk, parent=parent)))
        for page in self.pages:
            history.append(page)
        sitting = _playable(store, db, name)
        for message in game.messages:
            press.file_message(sitting, message)
        for seat, mark in game.bookmarks.items():
            bookmarks.place(sitting, seat, mark)
        links.carry_over(sitting, game.links)
        return sitting.name


def _playable(store: Store, db: sqlite3.Connection, name: str) -> Sitting:
    """A desk of the right shape may still name what its scenario lacks; the rules then trip over it."""
    try:
        sitting = store.sit(db, name)
        for seat in (None, UMPIRE, *sitting.rules.seats):
            report(sitting, seat)
        desk = sitting.desk
        for seat in (*desk.bots, *desk.table_dice, *filter(None, [desk.umpire_plays])):
            sitting.rules.seats.index(seat)
        _reread_drafts(sitting.game)
        sitting.save()
    except (Mistake, sqlite3.Error):
        raise
    except Exception:
        raise damaged("its position or its seats don't fit its scenario") from None
    return sitting


def _reread_drafts(game: Game[Any]) -> None:
    """Orders that wait are read as if newly given. Those behind a die are read once it is thrown."""
    waiting = game.drafts
    game.drafts = dict(waiting) if game.interrupted else {}
    for prompt in game.prompts:
        if draft := waiting.get(key := (prompt.step, prompt.seat)):
            game.drafts.pop(key, None)
            with suppress(Mistake):  # a later release may have corrected the rule that allowed them
                game.answer(prompt, draft.answer, ready=draft.ready)
