"""Who sits where: new players, bots, and an umpire who also plays."""

from strategikon.bots import roster
from strategikon.core.errors import Mistake
from strategikon.core.names import find
from strategikon.core.prompts import UMPIRE
from strategikon.umpire.announcements import playing_umpire
from strategikon.umpire.club.links import new_token, revoke
from strategikon.umpire.storage.sitting import Sitting
from strategikon.umpire.storage.store import Store


def hand_to_player(store: Store, name: str, seat: str) -> str:
    """Returns the newcomer's token."""
    with store.edit(name) as sitting:
        seat = _vacate(sitting, seat)
        sitting.announce(f"The seat of {seat} passes to a new player.")
        return new_token(sitting, seat)


def hand_to_bot(store: Store, name: str, seat: str, bot: str | None = None) -> None:
    with store.edit(name) as sitting:
        seat = _vacate(sitting, seat)
        sitting.desk.bots[seat] = find(bot or roster.DEFAULT_BOT, roster.BOTS, "bot")
        sitting.announce(f"The seat of {seat} passes to the {sitting.desk.bots[seat]} bot.")


def _vacate(sitting: Sitting, typed: str) -> str:
    """Orders that a departing player has finished stand. Nothing else of theirs stays."""
    seat, desk, game = find(typed, sitting.rules.seats, "seat"), sitting.desk, sitting.game
    was_bot = desk.bots.pop(seat, None) is not None
    game.drafts = {k: d for k, d in game.drafts.items() if k[1] != seat or (d.ready and not was_bot)}
    desk.standing = [order for order in desk.standing if order.seat != seat]
    revoke(sitting, seat)
    for table in ("bookmarks", "addresses"):
        sitting.db.execute(f"DELETE FROM {table} WHERE game = ? AND seat = ?", (sitting.id, seat))
    return seat


def sight(sitting: Sitting, seat: str | None) -> str | None:
    """Whose view the bearer of a link gets. An umpire who plays has only their own seat's."""
    desk = sitting.desk
    veiled = desk.umpire_plays and not desk.unveiled and not sitting.game.finished
    return desk.umpire_plays if seat == UMPIRE and veiled else seat


def set_umpire_seat(store: Store, name: str, seat: str | None) -> None:
    with store.edit(name) as sitting:
        seat = seat and find(seat, sitting.rules.seats, "seat")
        if seat == sitting.desk.umpire_plays:
            return
        sitting.desk.umpire_plays, sitting.desk.unveiled = seat, False
        sitting.announce(
            playing_umpire(seat) if seat else "The umpire plays no seat now, and sees all secrets."
        )


def unveil(store: Store, name: str) -> None:
    _set_veil(store, name, True, "The umpire, who plays {}, has asked to see all secrets.")


def veil(store: Store, name: str) -> None:
    _set_veil(store, name, False, "The umpire, who plays {}, no longer sees the others' secrets.")


def _set_veil(store: Store, name: str, unveiled: bool, notice: str) -> None:
    with store.edit(name) as sitting:
        if not sitting.desk.umpire_plays:
            raise Mistake("The umpire plays no seat in this game, and sees everything.")
        if sitting.desk.unveiled != unveiled:
            sitting.desk.unveiled = unveiled
            sitting.announce(notice.format(sitting.desk.umpire_plays))
