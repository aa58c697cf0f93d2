"""The outcome of a phase."""

from typing import NamedTuple

from strategikon.core.errors import Mistake
from strategikon.core.events import Event
from strategikon.core.frozen import dataclass
from strategikon.diplomacy.events import Report
from strategikon.diplomacy.position import Position, power_name


class Refusal(NamedTuple):
    power: str
    text: str
    mistake: Mistake


@dataclass(slots=True)
class Ruling:
    """Its position is the next in which somebody has something to order."""

    position: Position
    refused: list[Refusal]
    _reports: list[Report]
    _events: tuple[Event, ...] | None = None

    @property
    def events(self) -> tuple[Event, ...]:
        """The reasons are worked out only when they are first asked for."""
        if self._events is None:
            events: list[Event] = []
            for report in self._reports:
                events += report()
            self._events = tuple(events)
        return self._events

    def explain(self) -> list[str]:
        refusals = [f"{power_name(power)}: {mistake}" for power, _, mistake in self.refused]
        return refusals + [event.words() for event in self.events]
