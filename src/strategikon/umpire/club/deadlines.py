"""Deadlines: setting, pausing, extending and enforcing them."""

from datetime import timedelta

from strategikon.bots import roster
from strategikon.core.errors import Mistake
from strategikon.umpire.announcements import DeadlinePassed
from strategikon.umpire.play.running import hold_answers, settle
from strategikon.umpire.play.thinking import Move, stand_in
from strategikon.umpire.storage.schedule import LONGEST_WAIT, Schedule
from strategikon.umpire.storage.sitting import Sitting
from strategikon.umpire.storage.store import Store


def set_schedule(store: Store, name: str, schedule: Schedule | None) -> None:
    with store.edit(name) as sitting:
        if schedule != sitting.desk.schedule:
            sitting.desk.schedule, sitting.desk.deadlines, sitting.desk.paused = schedule, {}, False
            sitting.announce(
                f"Deadlines fall {schedule.words()}." if schedule else "There are no deadlines now."
            )
            settle(sitting)


def pause(store: Store, name: str) -> None:
    """Stop the deadlines. Orders are still taken, and resolve when all are in."""
    _set_paused(store, name, True, "The umpire pauses the deadlines.")


def resume(store: Store, name: str) -> None:
    """Open steps get their time afresh."""
    _set_paused(store, name, False, "The deadlines run again.")


def _set_paused(store: Store, name: str, paused: bool, notice: str) -> None:
    with store.edit(name) as sitting:
        _schedule(sitting)
        if sitting.desk.paused != paused:
            sitting.desk.paused = paused
            sitting.announce(notice)


def extend(store: Store, name: str, hours: float) -> None:
    """Put back the deadlines of the open steps. Those of later steps stay at the fixed times."""
    if not 0 < hours <= LONGEST_WAIT * 24:
        raise Mistake(f"A deadline can be put back by some hours, up to {LONGEST_WAIT} days.")
    with store.edit(name) as sitting:
        schedule, desk = _schedule(sitting), sitting.desk
        if not sitting.deadlines:
            raise Mistake("No deadline is running just now.")
        desk.deadlines = {
            step: max(due, sitting.now) + timedelta(hours=hours) for step, due in desk.deadlines.items()
        }
        sitting.announce(
            f"The umpire puts the deadline back to {schedule.local(min(sitting.deadlines.values()))}."
        )


def _schedule(sitting: Sitting) -> Schedule:
    if sitting.desk.schedule is None:
        raise Mistake("This game has no deadlines.")
    return sitting.desk.schedule


def overdue_games(store: Store) -> list[str]:
    with store.database.transaction() as db:
        query = "SELECT name FROM games WHERE due <= ? ORDER BY due"
        return [name for (name,) in db.execute(query, (store.clock().timestamp(),))]


def enforce(store: Store, name: str) -> None:
    """Resolve the steps that are overdue. Those that follow get their full time, even after downtime."""
    while True:
        with store.read(name) as seen:
            if (step := _overdue(seen)) is None:
                return
        moves = _stand_ins(seen, step)
        with store.edit(name) as sitting:
            # Only one of any number who try at once finds the game as it was.
            if (sitting.id, sitting.head, _overdue(sitting)) == (seen.id, seen.head, step):
                _close(sitting, step, moves)


def _overdue(sitting: Sitting) -> str | None:
    return next((step for step, due in sitting.deadlines.items() if due <= sitting.now), None)


def _bot_stands_in(sitting: Sitting, step: str) -> bool:
    return _schedule(sitting).missed == "bot" and not sitting.is_patient(step)


def _stand_ins(sitting: Sitting, step: str) -> list[Move]:
    game, bots = sitting.game, sitting.desk.bots
    return [
        stand_in(game, prompt, bots.get(prompt.seat, roster.DEFAULT_BOT))
        for prompt in game.unanswered()
        if prompt.step == step and (prompt.seat in bots or _bot_stands_in(sitting, step))
    ]


def _close(sitting: Sitting, step: str, moves: list[Move]) -> None:
    late = [p.seat for p in sitting.game.unanswered() if p.step == step and p.seat not in sitting.desk.bots]
    passed = DeadlinePassed(tuple(late), _bot_stands_in(sitting, step))
    hold_answers(sitting, moves)
    sitting.resolve(step, (passed,))
    settle(sitting)
