"""One game's write-ups and their photographs. Nothing here hides secrets: club/write_ups.py does."""

import sqlite3
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from strategikon.core.frozen import dataclass
from strategikon.core.stored_fields import FailFastTuple
from strategikon.umpire.storage.packing import Moment, from_json, to_json

# An id is random, so that no seat can count the write-ups that are hidden from it. It also names files.
Id = Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]


@dataclass(frozen=True, slots=True)
class Photograph:
    id: Id
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class WriteUp:
    id: Id
    author: str
    year: Annotated[int, Field(ge=-100_000, le=100_000)] | None  # None in a game that has no years
    battle: str  # the battle's key, or "" if it is about the whole year
    audience: FailFastTuple[str] | None  # None: everyone
    title: str
    text: str
    photographs: FailFastTuple[Photograph]
    at: Moment
    edits: int = 0


@dataclass(frozen=True, slots=True)
class Album:
    db: sqlite3.Connection
    game: int
    seat_names: Mapping[str, str]  # A renamed seat gets its latest name as a write-up is read.

    def _run(self, query: str, *values: object) -> sqlite3.Cursor:
        """The query's first parameter is always the game."""
        return self.db.execute(query, (self.game, *values))

    def _read(self, condition: str, *values: object) -> list[WriteUp]:
        rows = self._run(f"SELECT write_up FROM write_ups WHERE game = ? {condition} ORDER BY rowid", *values)
        return [self._renamed(from_json(WriteUp, text)) for (text,) in rows]

    def _renamed(self, write_up: WriteUp) -> WriteUp:
        if not (names := self.seat_names):
            return write_up
        audience = write_up.audience and tuple(names.get(seat, seat) for seat in write_up.audience)
        return replace(write_up, author=names.get(write_up.author, write_up.author), audience=audience)

    def everything(self) -> list[WriteUp]:
        return self._read("")

    def of_year(self, year: int | None) -> list[WriteUp]:
        return self._read("AND year IS ?", year)

    def find(self, key: str) -> WriteUp | None:
        return next(iter(self._read("AND id = ?", key)), None)

    def counts(self) -> tuple[int, int]:
        """How many write-ups and photographs the game has."""
        query = """SELECT count(*), (SELECT count(*) FROM photographs WHERE game = ?1)
            FROM write_ups WHERE game = ?1"""
        write_ups, photographs = self._run(query).fetchone()
        return write_ups, photographs

    def jpeg(self, write_up: WriteUp, photograph: Photograph) -> bytes:
        query = "SELECT jpeg FROM photographs WHERE game = ? AND write_up = ? AND id = ?"
        return bytes(self._run(query, write_up.id, photograph.id).fetchone()[0])

    def put(self, write_up: WriteUp, new_jpegs: Mapping[str, bytes]) -> None:
        """Add a write-up or replace it, and delete the photographs that it no longer has."""
        query = """INSERT INTO write_ups VALUES (?, ?, ?, ?)
            ON CONFLICT (game, id) DO UPDATE SET write_up = excluded.write_up"""
        self._run(query, write_up.id, write_up.year, to_json(write_up))
        kept = [photograph.id for photograph in write_up.photographs]
        query = f"""DELETE FROM photographs WHERE game = ? AND write_up = ?
            AND id NOT IN ({",".join("?" * len(kept))})"""
        self._run(query, write_up.id, *kept)
        for key, jpeg in new_jpegs.items():
            self._run("INSERT INTO photographs VALUES (?, ?, ?, ?)", write_up.id, key, jpeg)

    def remove(self, write_up: WriteUp) -> None:
        self._run("DELETE FROM write_ups WHERE game = ? AND id = ?", write_up.id)
        self._run("DELETE FROM photographs WHERE game = ? AND write_up = ?", write_up.id)
