"""A whole game as one JSON file."""

import base64
import json
import sqlite3
from contextlib import suppress
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from strategikon.bots.roster import bot_named
from strategikon.core.errors import Mistake
from strategikon.core.game import Game
from strategikon.core.prompts import UMPIRE
from strategikon.core.words import quoted
from strategikon.scenarios.scenario import Scenario
from strategikon.umpire import bookmarks, links, press
from strategikon.umpire.audit import Audit, audit_dice, audit_pages
from strategikon.umpire.desk import Desk
from strategikon.umpire.errors import StoreFault
from strategikon.umpire.history import History, Page
from strategikon.umpire.packing import Pile, from_json, inflate, snapshot_of
from strategikon.umpire.reports import VIEW, report
from strategikon.umpire.sitting import Sitting
from strategikon.umpire.steps import Standings, Step
from strategikon.umpire.store import Store, enrol

GAME = "strategikon game"
VERSION = 1
LARGEST_EXPORT = 100_000_000  # bytes
_MOST_VALUES = 5_000_000  # counted by commas and brackets, before anything is built from them
_MOST_UNPACKED = 1_000_000_000  # bytes of positions
_MOST_FAULTS = 1_000
_MOST_INFLATION = 50  # positions unpacked, against the file; real games stay under 10

M = TypeVar("M", bound=BaseModel)


class _Label(BaseModel):
    format: str = ""
    version: int = 0


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", ser_json_inf_nan="constants")


class _Page(_Part):
    step: Step
    standings: Standings | None = None
    seal: str
    snapshot: str  # JSON, compressed by zlib, in base 64

    def opened(self) -> Page:
        try:
            return Page(self.step, base64.b64decode(self.snapshot, validate=True), self.seal, self.standings)
        except ValueError:
            raise _damaged(f"the position of step {self.step.number} can't be read") from None


class _Export(_Part):
    format: Literal["strategikon game"]
    version: int
    name: str
    scenario_name: str
    scenario: dict[str, Any]
    secret: str
    desk: Desk
    steps: Pile[_Page]
    messages: Pile[press.Message]
    links: dict[str, str]
    bookmarks: dict[str, bookmarks.Bookmark]


class _View(BaseModel):
    secret: str | None
    steps: Pile[Step]


def export_game(store: Store, name: str) -> str:
    """Every secret is in it. It is plain ASCII, so that no console can spoil it."""
    with store.read(name) as sitting:
        pages = [
            _Page(
                step=p.step,
                standings=p.standings,
                seal=p.seal,
                snapshot=base64.b64encode(p.snapshot).decode(),
            )
            for p in sitting.history.pages()
        ]
        export = _Export(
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
    kind, text = _labelled(content)
    if kind == VIEW:
        raise Mistake("That file is one seat's view. Only an export made without --as holds a whole game.")
    export = _parsed(_Export, text)
    # Its data is only ever built, never gathered, so it can't name a file of the host's.
    scenario = Scenario(export.scenario_name, export.scenario, "The export's scenario")
    pages = [page.opened() for page in export.steps]
    _check_numbers(export)
    _check_positions(scenario, pages, min(len(content) * _MOST_INFLATION, _MOST_UNPACKED))
    with store.database.transaction(write=True) as db:
        history = History(db, enrol(db, name, scenario, export.secret, export.desk))
        for page in pages:
            history.append(page)
        sitting = _playable(store, db, name)
        for message in export.messages:
            press.file_message(sitting, message)
        for seat, mark in export.bookmarks.items():
            bookmarks.place(sitting, seat, mark)
        links.carry_over(sitting, export.links)
    return audit_pages(export.secret, pages)


def verify_file(content: bytes) -> Audit:
    """Check an export, or the dice in a seat's view of a finished game."""
    kind, text = _labelled(content)
    if kind == GAME:
        export = _parsed(_Export, text)
        return audit_pages(export.secret, (page.opened() for page in export.steps))
    view = _parsed(_View, text)
    if view.secret is None:
        raise Mistake("A seat can check the dice once the game is over, when their secret is published.")
    return audit_dice(view.secret, view.steps)


def _labelled(content: bytes) -> tuple[str, str]:
    if len(content) > LARGEST_EXPORT:
        raise Mistake(f"That file is too large: the limit is {LARGEST_EXPORT:,} bytes.")
    if sum(map(content.count, b",[{")) > _MOST_VALUES:
        raise Mistake(f"That file is too large: the limit is {_MOST_VALUES:,} values.")
    try:
        text = content.decode(json.detect_encoding(content))  # PowerShell's > writes UTF-16
        label = _Label.model_validate_json(text)
    except ValueError:
        raise Mistake(
            "That file is not a Strategikon export, or is cut short: it isn't whole JSON."
        ) from None
    if label.format not in (GAME, VIEW):
        raise Mistake("That file is not a Strategikon export.")
    if label.version > VERSION:
        raise Mistake(
            f"That export is from a newer Strategikon (format {label.version}; this one reads {VERSION}). "
            "Upgrade Strategikon to open it."
        )
    return label.format, text


def _parsed(model: type[M], text: str) -> M:
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        if error.error_count() > _MOST_FAULTS:
            raise _damaged(f"it has {error.error_count():,} faults") from None
        first = error.errors()[0]
        raise _damaged(f"at {quoted('.'.join(map(str, first['loc'])))}: {first['msg']}") from None


def _check_numbers(export: _Export) -> None:
    if not export.steps or [page.step.number for page in export.steps] != list(range(len(export.steps))):
        raise _damaged("steps are missing or out of order")
    if [message.number for message in export.messages] != list(range(1, len(export.messages) + 1)):
        raise _damaged("messages are missing or out of order")


def _check_positions(scenario: Scenario, pages: list[Page], allowance: int) -> None:
    kind = snapshot_of(scenario.rules.state_type)
    for page in pages:
        try:
            text = inflate(page.snapshot)
            from_json(kind, text)
        except StoreFault:
            raise _damaged(f"the position of step {page.step.number} can't be read") from None
        if (allowance := allowance - len(text)) < 0:
            raise _damaged(
                f"its positions unpack to over {_MOST_INFLATION} times its size, or {_MOST_UNPACKED:,} bytes"
            )


def _playable(store: Store, db: sqlite3.Connection, name: str) -> Sitting:
    """A position of the right shape may still name what its scenario lacks; the rules then trip over it."""
    try:
        sitting = store.sit(db, name)
        for seat in (None, UMPIRE, *sitting.rules.seats):
            report(sitting, seat)
        for seat, bot in sitting.desk.bots.items():
            sitting.rules.seats.index(seat)
            bot_named(bot)
        _reread_drafts(sitting.game)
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
        raise _damaged("its position or its seats don't fit its scenario") from None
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


def _damaged(fault: str) -> Mistake:
    return Mistake(f"That export is damaged: {fault}. Nothing was changed.")
