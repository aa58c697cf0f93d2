"""Copies of the whole file of games, made and put back while a server runs."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from strategikon.core.errors import Mistake
from strategikon.umpire.errors import StoreFault
from strategikon.umpire.storage.database import (
    SQLITE_ERRORS,
    connect,
    faults_explained,
    has_our_tables,
    is_blank,
    primary_code,
)


def back_up(games: Path, copy: Path) -> int:
    """Write one consistent moment to a new file, and return how many games it holds."""
    if copy.exists():
        raise Mistake(f"{copy} exists already. Give the backup a new name.")
    with faults_explained(games), closing(_checked(games)) as source:
        try:
            # Under another name until it is whole, so that half a backup is never trusted.
            with TemporaryDirectory(dir=copy.parent, prefix=".unfinished-backup-") as folder:
                part = Path(folder) / copy.name
                with faults_explained(copy), closing(connect(part)) as target:
                    source.backup(target)
                    target.execute("PRAGMA journal_mode = DELETE")  # one file, which reading never changes
                    count = _count(target)
                part.replace(copy)
        except OSError as error:
            raise Mistake(f"{copy} can't be written: {error.strerror}.") from None
    return count


def restore(copy: Path, games: Path) -> tuple[int, Path | None]:
    """Put a backup in place. Returns how many games it holds, and where what it replaced is kept."""
    with faults_explained(copy), closing(_checked(copy)) as source:
        if games.exists() and games.samefile(copy):
            raise Mistake(f"{copy} is the file of games itself. Name a backup.")
        try:
            games.parent.mkdir(parents=True, exist_ok=True)
            kept = _set_aside(games) if games.exists() else None
        except OSError as error:
            raise Mistake(f"{games} can't be replaced: {error.strerror}.") from None
        # One transaction, which programs that have the file open see like any other.
        with faults_explained(games), closing(connect(games)) as target:
            source.backup(target)
        return _count(source), kept


def _set_aside(games: Path) -> Path | None:
    names = (games.with_name(f"{games.name}.replaced-{number}") for number in range(1, 2**31))
    kept = next(name for name in names if not name.exists())
    with faults_explained(games), closing(connect(games)) as db:
        try:
            if is_blank(db, games):
                return None
            sound = _is_sound(db)
        except SQLITE_ERRORS as error:
            if primary_code(error) not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
            sound = False
    if sound:
        back_up(games, kept)
        return kept
    # SQLite can't copy a damaged file, or write over it. Its journal goes with it.
    for suffix in ("", "-wal", "-shm"):
        if (file := games.with_name(games.name + suffix)).exists():
            file.replace(kept.with_name(kept.name + suffix))
    return kept


def _checked(path: Path) -> sqlite3.Connection:
    if not path.is_file():
        raise Mistake(f"There is no file {path}.")
    db = connect(path)
    try:
        if is_blank(db, path):
            raise StoreFault(f"{path} holds no games.")
        if not _is_sound(db):
            raise StoreFault(f"{path} is damaged, so it was not copied. Nothing was changed.")
    except BaseException:
        db.close()
        raise
    return db


def _is_sound(db: sqlite3.Connection) -> bool:
    return has_our_tables(db) and db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)


def _count(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT count(*) FROM games").fetchone()[0])
