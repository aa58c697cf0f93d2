"""The secret links by which players, spectators and the umpire reach a game. Only hashes are kept."""

import hashlib
import secrets
from dataclasses import dataclass

from strategikon.core.prompts import UMPIRE
from strategikon.umpire.errors import NotFound
from strategikon.umpire.storage.sitting import Sitting
from strategikon.umpire.storage.store import Store

SPECTATOR = ""  # in a column of seats


@dataclass(frozen=True, slots=True)
class Bearer:
    game: str
    seat: str | None  # None: a spectator


def issue(store: Store, name: str, seat: str | None) -> str:
    """A new token for a seat, the umpire or spectators. Their old one stops working."""
    with store.edit(name) as sitting:
        seat, own = seat and sitting.seat(seat), sitting.desk.umpire_plays
        taken = seat in linked(sitting) or seat in sitting.desk.bots
        if own and taken and seat not in (own, UMPIRE, None):  # a link would show that seat's secrets
            sitting.announce(f"The umpire has made a new link for {seat}.")
        return new_token(sitting, seat)


def new_token(sitting: Sitting, seat: str | None) -> str:
    token = secrets.token_hex(24)  # a chat would take a - or a _ for punctuation, and spoil the link
    revoke(sitting, seat)
    sitting.db.execute("INSERT INTO links VALUES (?, ?, ?)", (_hash(token), sitting.id, seat or SPECTATOR))
    return token


def revoke(sitting: Sitting, seat: str | None) -> None:
    sitting.db.execute("DELETE FROM links WHERE game = ? AND seat = ?", (sitting.id, seat or SPECTATOR))


def identify(store: Store, token: str) -> Bearer:
    with store.database.transaction() as db:
        query = "SELECT name, seat FROM links JOIN games ON game = id WHERE hash = ?"
        if (row := db.execute(query, (_hash(token),)).fetchone()) is None:
            raise NotFound("This link leads to no game. It may have been replaced: ask your umpire.")
    return Bearer(row[0], row[1] or None)


def linked(sitting: Sitting) -> set[str | None]:
    return {seat or None for seat in hashes(sitting)}


def hashes(sitting: Sitting) -> dict[str, str]:
    return dict(sitting.db.execute("SELECT seat, hash FROM links WHERE game = ?", (sitting.id,)))


def carry_over(sitting: Sitting, links: dict[str, str]) -> None:
    """A link that already leads to a game in this file stays with that game."""
    rows = [(hashed, sitting.id, seat) for seat, hashed in links.items()]
    sitting.db.executemany("INSERT OR IGNORE INTO links VALUES (?, ?, ?)", rows)


def _hash(token: str) -> str:
    # A token has 192 random bits, so a slow or salted hash would add nothing.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
