"""A game's rows in the table of steps. Nothing here hides a secret: see chronicle.py for that."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace

from strategikon.core.errors import Mistake
from strategikon.umpire.storage.packing import from_json, to_json
from strategikon.umpire.storage.steps import Standings, Step

_LARGEST_NUMBER = 2**62  # SQLite's integers end near here


@dataclass(frozen=True, slots=True)
class Page:
    """All that is kept of one step."""

    step: Step
    snapshot: bytes  # the position after it
    seal: str
    standings: Standings | None = None


class History:
    def __init__(self, db: sqlite3.Connection, game: int) -> None:
        self._db = db
        self._game = game

    def append(self, page: Page) -> None:
        step, scores = page.step, to_json(page.standings) if page.standings else None
        self._db.execute(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)",
            (self._game, step.number, step.undone, scores, page.seal, to_json(step), page.snapshot),
        )

    def last(self) -> tuple[int, str]:
        """The number and seal of the newest step."""
        query = "SELECT number, seal FROM steps WHERE game = ? ORDER BY number DESC LIMIT 1"
        number, seal = self._db.execute(query, (self._game,)).fetchone() or (-1, "")
        return number, seal

    def snapshot(self, number: int) -> bytes:
        query = "SELECT snapshot FROM steps WHERE game = ? AND number = ?"
        if (row := self._db.execute(query, (self._game, _bounded(number))).fetchone()) is None:
            raise Mistake(f"There is no step {number}: this game's run from 0 to {self.last()[0]}.")
        return bytes(row[0])

    def steps(
        self, after: int = -1, before: int | None = None, *, newest_first: bool = False, undone: bool = False
    ) -> Iterator[Step]:
        """Read as they are asked for, so that the newest cost the same in any length of game."""
        query = f"""SELECT step, undone FROM steps {"" if undone else "INDEXED BY steps_standing"}
            WHERE game = ? {"" if undone else "AND undone = 0"} AND number > ? AND number < ?
            ORDER BY number {"DESC" if newest_first else ""}"""
        with closing(self._db.execute(query, (self._game, *between(after, before)))) as rows:
            yield from (_step(*row) for row in rows)

    def pages(self) -> Iterator[Page]:
        query = "SELECT step, undone, snapshot, seal, scores FROM steps WHERE game = ? ORDER BY number"
        for step, undone, snapshot, seal, scores in self._db.execute(query, (self._game,)):
            yield Page(_step(step, undone), snapshot, seal, from_json(Standings, scores) if scores else None)

    def standings(self) -> Iterator[tuple[int, Standings]]:
        query = """SELECT number, scores FROM steps INDEXED BY steps_scored
            WHERE game = ? AND undone = 0 AND scores IS NOT NULL ORDER BY number"""
        for number, scores in self._db.execute(query, (self._game,)):
            yield number, from_json(Standings, scores)

    def mark_undone(self, numbers: Iterable[int]) -> None:
        query = "UPDATE steps SET undone = 1 WHERE game = ? AND number = ?"
        self._db.executemany(query, [(self._game, number) for number in numbers])


def _step(text: str, undone: int) -> Step:
    return replace(from_json(Step, text), undone=bool(undone))


def between(after: int, before: int | None) -> tuple[int, int]:
    return _bounded(after), _LARGEST_NUMBER if before is None else _bounded(before)


def _bounded(number: int) -> int:
    return max(-1, min(number, _LARGEST_NUMBER))
