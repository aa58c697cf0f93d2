"""When a club's deadlines fall."""

from datetime import UTC, datetime, time, timedelta
from functools import cache
from importlib.resources import files
from itertools import count
from typing import Literal
from zoneinfo import ZoneInfo, available_timezones

from strategikon.core.errors import Mistake
from strategikon.core.frozen import dataclass
from strategikon.core.names import suggestion
from strategikon.core.stored_fields import FailFastTuple
from strategikon.core.words import listed, quoted

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
LONGEST_WAIT = 366  # days
CLOCK_SLACK = 3600  # seconds; a clock that is put back by less than this moves no deadline
_MOST_TIMES = 48


@cache
def time_zones() -> tuple[str, ...]:
    return tuple(sorted(available_timezones()))


@cache
def _zone(name: str) -> ZoneInfo:
    """`ZoneInfo(name)` would prefer the system's database, which may be years older than tzdata's."""
    source = files("tzdata.zoneinfo").joinpath(name)
    if not source.is_file():  # a name that only this system has, such as "localtime"
        return ZoneInfo(name)
    with source.open("rb") as file:
        return ZoneInfo.from_file(file, name)


@dataclass(frozen=True, slots=True)
class Schedule:
    zone: str
    times: FailFastTuple[time]  # in the club's time zone
    days: FailFastTuple[int] = tuple(range(7))  # Monday is 0
    least_hours: float = 6  # a step with less time than this is due at the next deadline instead
    early: bool = True  # sealed orders resolve as soon as all are ready
    missed: Literal["default", "bot"] = "default"
    battle_days: int | None = None  # after this many days, the program fights a table battle

    def __post_init__(self) -> None:
        if self.zone not in time_zones():
            hint = suggestion(self.zone, time_zones()) or "Write it like Europe/London."
            raise Mistake(f"There is no time zone called {quoted(self.zone)}. {hint}")
        if not 0 < len(self.times) <= _MOST_TIMES or any(moment.tzinfo for moment in self.times):
            raise Mistake(f"Give 1 to {_MOST_TIMES} times of day for the deadlines, such as 20:00.")
        if not self.days or not set(self.days) <= set(range(7)):
            raise Mistake("Give one or more days of the week for the deadlines.")
        if not (0 <= self.least_hours <= LONGEST_WAIT * 24 and 0 <= (self.battle_days or 0) <= LONGEST_WAIT):
            raise Mistake(f"The time allowed for a step or a battle must be from 0 to {LONGEST_WAIT} days.")

    def deadline(self, opened: datetime, *, patient: bool) -> datetime | None:
        """When a step that opens now is due. Only the fixed times count, so the schedule can't drift."""
        if not patient:
            return self._first_after(opened + timedelta(hours=self.least_hours))
        return None if self.battle_days is None else self._first_after(opened + timedelta(self.battle_days))

    def timing(self, *, patient: bool) -> tuple[object, ...]:
        """The settings that decide when a step is due."""
        return self.zone, set(self.times), set(self.days), self.battle_days if patient else self.least_hours

    def _first_after(self, moment: datetime) -> datetime:
        # A time that the clocks skip falls an hour later; a repeated time counts only once.
        zone = _zone(self.zone)
        dates = (moment.astimezone(zone).date() + timedelta(ahead) for ahead in count())
        return next(
            due
            for date in dates
            if date.weekday() in self.days
            for due in sorted(datetime.combine(date, at, zone).astimezone(UTC) for at in self.times)
            if due > moment
        )

    def local(self, moment: datetime) -> str:
        """Format a time like "Friday 3 April, 20:00 BST"."""
        there = moment.astimezone(_zone(self.zone))
        return f"{there:%A} {there.day} {there:%B, %H:%M %Z}"

    def words(self) -> str:
        days = sorted(set(self.days))
        when = "every day" if len(days) == len(WEEKDAYS) else f"on {listed(WEEKDAYS[day] for day in days)}"
        return f"{when} at {listed(f'{at:%H:%M}' for at in sorted(set(self.times)))}, {self.zone} time"
