"""The umpire's rounds: all that a server does unasked. One thread makes them, every few seconds."""

import logging
from collections.abc import Callable

from strategikon.umpire.deadlines import enforce, overdue_games
from strategikon.umpire.errors import NotFound, StoreFault
from strategikon.umpire.notices import games_with_news, send_notices
from strategikon.umpire.running import games_for_bots, play_bots
from strategikon.umpire.store import Store

log = logging.getLogger(__name__)


def make_rounds(store: Store) -> None:
    try:
        _for_each(store, overdue_games(store), enforce)
        _for_each(store, games_for_bots(store), play_bots)
        _for_each(store, games_with_news(store), send_notices)
    except StoreFault as fault:
        log.error("%s", fault)


def _for_each(store: Store, names: list[str], job: Callable[[Store, str], object]) -> None:
    for name in names:
        try:
            job(store, name)
        except NotFound:
            continue  # deleted meanwhile
        except Exception:  # a fault in one game must not stop the others' deadlines
            log.exception("The game %s could not be moved on.", name)
