"""Everything about a stored game except its position and history. The database calls this `desk`."""

from collections.abc import Iterable
from dataclasses import field
from typing import Any

from strategikon.core.dealings import NO_DEALINGS, Dealings
from strategikon.core.drafts import Fixed
from strategikon.core.frozen import dataclass
from strategikon.core.stored_fields import Deferred, FailFastList, FailFastTuple
from strategikon.umpire.storage.packing import Moment
from strategikon.umpire.storage.schedule import Schedule
from strategikon.umpire.storage.steps import SubmittedOrders


@dataclass(frozen=True, slots=True)
class HeldAnswer:
    """An answer that waits for the rest of its step."""

    step: str
    given: SubmittedOrders
    ready: bool
    asked_again: bool = False
    fixed: Fixed | None = None


@dataclass(frozen=True, slots=True)
class StandingOrder:
    seat: str
    text: str
    once: bool
    not_for: FailFastTuple[str] = ()  # the steps that were open when it was left


@dataclass(frozen=True, slots=True)
class Undone:
    """Orders that a rewind undid. They are given again when their step reopens."""

    step: str
    phase: str
    orders: FailFastTuple[SubmittedOrders]
    ready: bool = True
    offer: str | None = None  # the kind of offer, if it was one
    during: FailFastTuple[str] = ()
    resolved: bool = True  # if not, it is one seat's answer that was still waiting for its step
    fixed: Fixed | None = None  # what an earlier rewind had fixed in that answer


@dataclass(frozen=True, slots=True)
class AbsentSeat:
    """A seat whose joining a rewind has undone. Its player comes back if the amendment is made again."""

    link: str | None  # its hash
    bot: str | None


def _empty_list() -> list[Any]:
    """Pydantic reads the signature of each default factory, and that of `list` takes 1 to 2 ms."""
    return []


@dataclass(slots=True)
class GameSettings:
    bots: dict[str, str] = field(default_factory=dict)  # by seat
    table_dice: FailFastTuple[str] = ()
    seeded: bool = False
    sandbox: bool = False
    copy_of: str | None = None  # the game that a sandbox was copied from
    copied_by: str | None = None  # the role that copied it; none for a spectator
    advice: bool = True  # players may ask what a bot would do
    secret_published: bool = False
    parent: str | None = None  # the game that this is a side game of
    called_off: bool = False  # that game no longer waits for this one
    players: dict[str, str] = field(default_factory=dict)  # the parent's seat behind each of this game's
    reported: bool = False  # its result is with the parent's umpire, and is not entered again
    end_seal: str = ""  # shows whether steps were cut off the end

    held: FailFastList[Deferred[HeldAnswer]] = field(default_factory=_empty_list)
    standing: FailFastList[Deferred[StandingOrder]] = field(default_factory=_empty_list)
    undone: FailFastList[Deferred[Undone]] = field(default_factory=_empty_list)
    rewound: bool = False  # nothing plays by itself until the umpire goes on
    dealings: Deferred[Dealings] = NO_DEALINGS
    write_up_changes: dict[str, int] = field(
        default_factory=dict
    )  # by the seat that may know; "" is everyone

    schedule: Deferred[Schedule] | None = None
    paused: bool = False  # deadlines are stopped
    deadlines: dict[str, Moment] = field(default_factory=dict)  # by step
    postponed: dict[str, Moment] = field(default_factory=dict)  # the deadlines that the umpire extended
    deadlines_set_at: float = 0  # a timestamp, which shows whether the clock has been put back since

    handovers: dict[str, int] = field(default_factory=dict)  # the step at which each seat last changed hands
    # Each name that a renamed or absent seat has had, with its latest. No other seat may ever take one.
    seat_names: dict[str, str] = field(default_factory=dict)
    absent: dict[str, Deferred[AbsentSeat]] = field(default_factory=dict)
    neutral_umpire: bool | None = None  # None: as is usual for the kind of game
    umpire_holds: FailFastTuple[str] = ()  # the seats whose links the umpire is known to have opened
    umpire_ordered_for: FailFastTuple[str] = ()  # the seats for which everyone knows that they give orders
    umpire_plays: str | None = None  # the umpire's own seat
    unveiled: bool = False  # an umpire who is not neutral has asked to see all secrets

    def parent_role(self, role: str | None) -> str | None:
        """Who a side game's role is in the parent. In an older game the two have one name."""
        return self.players.get(role, role) if role else None

    def solo_seat(self, seats: Iterable[str]) -> str | None:
        """The seat of a player who is alone against bots. A side game may matter to other people."""
        people = [seat for seat in seats if seat not in self.bots]
        return people[0] if len(people) == 1 and not self.parent else None
