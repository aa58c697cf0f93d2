"""The umpire's rounds: all that a server does unasked. One thread makes them, every few seconds."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from threading import Thread

from strategikon.umpire.club.deadlines import enforce, overdue_games
from strategikon.umpire.club.notices import games_with_news, send_notices
from strategikon.umpire.errors import NotFound, StoreFault
from strategikon.umpire.play.running import games_for_bots, play_bots
from strategikon.umpire.storage.store import Store

_Job = Callable[[Store, str], object]

_RETRY = timedelta(minutes=1)  # after a fault, which would otherwise be logged at every round

log = logging.getLogger(__name__)


class Rounds:
    """A job that takes over `patience` seconds is left to finish by itself, and the round goes on."""

    def __init__(self, store: Store, patience: float | None = None) -> None:
        self._store = store
        self._patience = patience
        self._working: dict[tuple[_Job, str], Thread] = {}
        self._failed: dict[tuple[_Job, str], datetime] = {}

    def make(self) -> None:
        self._working = {key: thread for key, thread in self._working.items() if thread.is_alive()}
        try:
            self._for_each(overdue_games(self._store), enforce)
            self._for_each(games_for_bots(self._store), play_bots)
            self._for_each(games_with_news(self._store), send_notices)
        except StoreFault as fault:
            log.error("%s", fault)
        except Exception:  # the thread that makes the rounds must outlive any fault
            log.exception("A round was cut short.")

    def _for_each(self, names: list[str], job: _Job) -> None:
        for name in names:
            failed = self._failed.get((job, name))
            if (job, name) not in self._working and not (failed and self._store.clock() < failed + _RETRY):
                thread = self._working[job, name] = Thread(target=self._do, args=(job, name), daemon=True)
                thread.start()
                thread.join(self._patience)

    def _do(self, job: _Job, name: str) -> None:
        try:
            job(self._store, name)
        except NotFound:
            return  # deleted meanwhile
        except Exception:  # a fault in one game must not stop the others' deadlines
            self._failed[job, name] = self._store.clock()
            log.exception("The game %s could not be moved on.", name)
