"""The SQLite file: its format, its connections and its transactions."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from queue import Empty, SimpleQueue

from platformdirs import user_data_path

from strategikon.umpire.errors import StoreFault

APPLICATION_ID = int.from_bytes(b"Strg")
FORMAT = 1  # of the file, and of exports
_PATIENCE = 30  # seconds to wait for another writer

SQLITE_ERRORS = (sqlite3.Error, UnicodeDecodeError)  # the second, for text that is damaged
_FOREIGN = "is not a file of Strategikon games. It has been left as it is."
_DAMAGED = "is damaged. It has been left as it is; `strategikon restore` puts a backup in its place."
_FAULTS = {
    sqlite3.SQLITE_BUSY: "is kept busy by another program. Nothing was changed; try again.",
    sqlite3.SQLITE_CANTOPEN: "can't be opened. Check that it is a file, and that you may write there.",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_FULL: "is on a disk that is full. The last change was not made; make room and try again.",
    sqlite3.SQLITE_IOERR: "can't be read or written: its disk is full or failing. Make room and try again.",
    sqlite3.SQLITE_NOTADB: _FOREIGN,
    sqlite3.SQLITE_READONLY: "is read-only. Nothing was changed.",
}


def default_path() -> Path:
    return Path(os.environ.get("STRATEGIKON_DB") or user_data_path("strategikon", False) / "games.db")


@contextmanager
def faults_explained(path: Path) -> Iterator[None]:
    try:
        yield
    except SQLITE_ERRORS as error:
        if (fault := _FAULTS.get(primary_code(error))) is None:
            raise
        raise StoreFault(f"{path} {fault}") from None


def primary_code(error: Exception) -> int:
    if isinstance(error, UnicodeDecodeError):
        return sqlite3.SQLITE_CORRUPT
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None, check_same_thread=False)
    db.text_factory = bytes.decode  # the usual one's error has no type or code to know it by
    return db


def _layout() -> list[str]:
    text = files(__package__).joinpath("schema.sql").read_text("utf-8")
    return re.findall(r"CREATE [^;]+", text)


def has_our_tables(db: sqlite3.Connection) -> bool:
    """SQLite's own checks pass a damaged name of a column."""
    return set(_layout()) <= {statement for (statement,) in db.execute("SELECT sql FROM sqlite_schema")}


def is_blank(db: sqlite3.Connection, path: Path) -> bool:
    """Whether the file holds nothing yet. One that this release can't use is refused."""
    owner, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if (owner, version, tables) == (0, 0, 0):
        return True
    if owner != APPLICATION_ID:
        raise StoreFault(f"{path} {_FOREIGN}")
    if version > FORMAT:
        raise StoreFault(
            f"{path} was written by a newer Strategikon (format {version}; this one reads {FORMAT}). "
            "It has been left as it is; upgrade Strategikon to open it."
        )
    return False


def _log_ahead(db: sqlite3.Connection) -> None:
    """Lets readers and a writer work at once. The mode is kept in the file."""
    try:
        db.execute("PRAGMA journal_mode = WAL")
    except sqlite3.OperationalError as error:
        # If another program has the file, a later write will do it.
        if primary_code(error) != sqlite3.SQLITE_BUSY:
            raise


class Database:
    """Safe to share between threads, and beside other processes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._idle: SimpleQueue[sqlite3.Connection] = SimpleQueue()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreFault(f"{path} can't be made: {error.strerror}.") from None
        try:
            self._prepare()
        except StoreFault:
            self.close()
            raise

    def _prepare(self) -> None:
        with self.connection() as db:
            if is_blank(db, self.path):
                _log_ahead(db)  # first, so that only another's change of mode can be in its way
                self._lay_out(db)
            if not has_our_tables(db):
                raise StoreFault(f"{self.path} {_DAMAGED}")

    def _lay_out(self, db: sqlite3.Connection) -> None:
        db.execute("BEGIN IMMEDIATE")
        if is_blank(db, self.path):
            for statement in _layout():
                db.execute(statement)
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {FORMAT}")
        db.commit()

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        with faults_explained(self.path):
            try:
                db = self._idle.get_nowait()
            except Empty:
                db = connect(self.path)
            try:
                db.execute("PRAGMA foreign_keys = ON")
                db.execute("PRAGMA synchronous = FULL")  # an acknowledged order outlasts a power cut
                yield db
            finally:
                db.rollback()
                self._idle.put(db)

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """A reader sees one moment and holds nobody up. Writers take turns."""
        with self.connection() as db:
            if write:  # and not before, so that looking into a backup leaves it as it is
                _log_ahead(db)
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield db
            db.commit()

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()
