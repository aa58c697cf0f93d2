"""A game's steps, their seals and their rows. Nothing here hides secrets: records/chronicle.py does."""

import hashlib
import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import field, replace
from typing import Any, Literal

from pydantic_core import to_jsonable_python

from strategikon.core.dice import Roll, keyed_hash
from strategikon.core.errors import Mistake
from strategikon.core.events import Event, PhaseBegan, unfogged
from strategikon.core.frozen import dataclass
from strategikon.core.prompts import UMPIRE
from strategikon.core.scene import Arrow
from strategikon.core.stored_fields import FailFastTuple
from strategikon.core.visibility import may_see
from strategikon.umpire.storage.numbering import LARGEST_NUMBER, Numbering
from strategikon.umpire.storage.packing import Moment, adapter, from_json, to_json

Author = Literal["player", "umpire", "bot", "standing", "default", "companion"]
AMENDMENT = "amendment"  # the topic of a step that changed the scenario
Kind = Literal["start", "prompt", "offer", "rewind", "notice"]


@dataclass(frozen=True, slots=True)
class Entry:
    """An event as the log keeps it. It is never turned back into the rules' own type."""

    phase: str
    type: str
    words: str
    audience: FailFastTuple[str] | None
    rule: str = ""
    details: FailFastTuple[str] = ()
    arrows: FailFastTuple[Arrow] = ()
    data: dict[str, Any] = field(default_factory=dict)
    for_others: FailFastTuple["Entry"] = ()  # what seats outside its audience read instead
    weight: int = 0  # a `Weight`; format 1 has 0 here, and none of the fields below
    subjects: FailFastTuple[str] = ()
    decision: bool = False  # whether it reports what its first subject ordered
    fogged: bool = False  # everyone may read it once the game is over

    def seen_by(self, seat: str | None, over: bool = False) -> "Entry | None":
        """Return the version that a seat may read, without the other versions."""
        if self.fogged and over and seat != UMPIRE:
            return replace(self, audience=None, for_others=())
        seen = next((each for each in (self, *self.for_others) if may_see(seat, each.audience)), None)
        if seen and seen.fogged and seat not in (None, UMPIRE):  # who else saw it would show where they are
            seen = replace(seen, audience=(str(seat),))
        return replace(seen, for_others=()) if seen and seen.for_others else seen


@dataclass(frozen=True, slots=True)
class SubmittedOrders:
    """One seat's answer."""

    seat: str
    orders: FailFastTuple[str]
    by: Author
    why: str = ""  # a bot's reasons
    public: bool = False  # showing it reveals no secret
    forced: bool = False  # the seat had no other choice


@dataclass(frozen=True, slots=True)
class Step:
    number: int
    kind: Kind
    name: str
    phase: str  # the phase in which it began
    at: Moment
    topic: str = ""  # the kind of prompt or offer
    during: FailFastTuple[str] = ()  # the steps that were open when an offer was used
    orders: FailFastTuple[SubmittedOrders] = ()
    rolls: FailFastTuple[Roll] = ()
    events: FailFastTuple[Entry] = ()
    back_to: int | None = None  # the first step that a rewind undid
    undone: bool = False

    @property
    def is_play(self) -> bool:
        """Only play can be rewound; rewinds and notices stay in the log."""
        return self.kind in ("prompt", "offer")

    @property
    def audience(self) -> set[str] | None:
        """The seats that may know that it happened, or None for everyone. All can see a prompt close."""
        audiences = [each.audience for entry in self.events for each in (entry, *entry.for_others)]
        if self.kind == "prompt" or None in audiences:
            return None
        return {given.seat for given in self.orders}.union(*filter(None, audiences))

    @property
    def is_correction(self) -> bool:
        return self.topic == "correction" and all(given.seat == UMPIRE for given in self.orders)


@dataclass(frozen=True, slots=True)
class PhaseScores:
    """The scores at the start of a phase."""

    phase: str
    scores: dict[str, int]


def entries(events: Iterable[Event], phase: str, seats: Collection[str] = ()) -> Iterator[Entry]:
    for told in events:
        if isinstance(event := unfogged(told), PhaseBegan):
            phase = event.phase
        data = to_jsonable_python(event, inf_nan_mode="null", fallback=str)
        entry = Entry(
            phase=phase,
            type=type(event).__name__,
            words=event.words(),
            audience=None if told.audience is None else tuple(sorted(told.audience)),
            rule=event.rule,
            details=tuple(event.details()),
            arrows=tuple(event.arrows()),
            data=data,
            for_others=tuple(entries(told.for_others(), phase, seats)),
            fogged=told is not event,
        )
        yield weighed(entry, type(event), seats)


def weighed(entry: Entry, event: type[Event], seats: Collection[str]) -> Entry:
    subjects = event.find_subjects(entry.data, seats)
    return replace(entry, weight=int(event.weigh(entry.data)), subjects=subjects, decision=event.DECISION)


def scenario_seal(data: dict[str, Any]) -> str:
    """The hash that the first step's seal depends on."""
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def seal(secret: str, previous: str, step: Step, snapshot: bytes) -> str:
    """Chain a step to the one before it. Defaults are left out, so that a later format may add fields."""
    plain = adapter(Step).dump_python(step, mode="json", exclude={"undone"}, exclude_defaults=True)
    sealed = [previous, plain, hashlib.sha256(snapshot).hexdigest()]
    return keyed_hash(secret, f"seal:{json.dumps(sealed, sort_keys=True)}").hex()


def end_seal(secret: str, newest: str) -> str:
    """A chain still verifies if its last steps are cut off, so its end needs a seal of its own."""
    return keyed_hash(secret, f"end:{newest}").hex()


@dataclass(frozen=True, slots=True)
class StoredStep:
    """Everything that is stored for one step."""

    step: Step
    snapshot: bytes  # the position after it
    seal: str
    scores: PhaseScores | None = None


class History:
    def __init__(self, db: sqlite3.Connection, game: int, seat_names: Mapping[str, str]) -> None:
        """A sealed step never changes, so a renamed seat gets its latest name as the step is read."""
        self._db = db
        self._game = game
        self._names = seat_names

    def append(self, row: StoredStep) -> None:
        step, scores = row.step, to_json(row.scores) if row.scores else None
        values = self._game, step.number, step.undone, scores, row.seal, to_json(step), row.snapshot
        self._db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)", values)
        if (audience := self._renamed(step).audience) is not None:
            Numbering(self._db, self._game, "step").add_private(step.number, audience)

    def last(self) -> tuple[int, str]:
        """The number and seal of the newest step."""
        query = "SELECT number, seal FROM steps WHERE game = ? ORDER BY number DESC LIMIT 1"
        return self._db.execute(query, (self._game,)).fetchone() or (-1, "")

    def standing_seal(self, number: int) -> str | None:
        """A step's seal, unless it has been undone."""
        query = "SELECT seal FROM steps WHERE game = ? AND number = ? AND undone = 0"
        return next((str(seal) for (seal,) in self._db.execute(query, (self._game, number)).fetchall()), None)

    def snapshot(self, number: int) -> bytes:
        query = "SELECT snapshot FROM steps WHERE game = ? AND number = ?"
        if (row := self._db.execute(query, (self._game, _bounded(number))).fetchone()) is None:
            raise Mistake(f"There is no step {number}: this game's steps run from 0 to {self.last()[0]}.")
        return bytes(row[0])

    def steps(
        self, after: int = -1, before: int | None = None, *, newest_first: bool = False, undone: bool = False
    ) -> Iterator[Step]:
        """Rows are read lazily, so reading the newest steps costs the same however long the game is."""
        query = f"""SELECT step, undone FROM steps {"" if undone else "INDEXED BY steps_standing"}
            WHERE game = ? {"" if undone else "AND undone = 0"} AND number > ? AND number < ?
            ORDER BY number {"DESC" if newest_first else ""}"""
        with closing(self._db.execute(query, (self._game, *between(after, before)))) as rows:
            yield from (self._renamed(_step(*row)) for row in rows)

    def _renamed(self, step: Step) -> Step:
        if not self._names:
            return step
        orders = tuple(replace(given, seat=self._name(given.seat)) for given in step.orders)
        return replace(step, orders=orders, events=tuple(map(self._renamed_entry, step.events)))

    def _renamed_entry(self, entry: Entry) -> Entry:
        return replace(
            entry,
            audience=entry.audience and tuple(map(self._name, entry.audience)),
            subjects=tuple(map(self._name, entry.subjects)),
            for_others=tuple(map(self._renamed_entry, entry.for_others)),
        )

    def _name(self, seat: str) -> str:
        return self._names.get(seat, seat)

    def pages(self) -> Iterator[StoredStep]:
        query = "SELECT step, undone, snapshot, seal, scores FROM steps WHERE game = ? ORDER BY number"
        for step, undone, snapshot, sealed, text in self._db.execute(query, (self._game,)):
            scores = from_json(PhaseScores, text) if text else None
            yield StoredStep(_step(step, undone), snapshot, sealed, scores)

    def phase_scores(self, after: int = -1) -> Iterator[tuple[int, PhaseScores]]:
        query = """SELECT number, scores FROM steps INDEXED BY steps_scored
            WHERE game = ? AND undone = 0 AND scores IS NOT NULL AND number > ? ORDER BY number"""
        for number, text in self._db.execute(query, (self._game, after)):
            then = from_json(PhaseScores, text)
            yield number, replace(then, scores={self._name(seat): n for seat, n in then.scores.items()})

    def phase_at(self, number: int) -> str:
        """The last phase to begin in or before a step. Undone steps don't count."""
        query = """SELECT json_extract(scores, '$.phase') FROM steps INDEXED BY steps_scored
            WHERE game = ? AND undone = 0 AND scores IS NOT NULL AND number <= ?
            ORDER BY number DESC LIMIT 1"""
        row = self._db.execute(query, (self._game, number)).fetchone()
        return str(row[0]) if row else ""

    def count(self, topic: str) -> int:
        """This counts the steps that were undone too."""
        query = "SELECT count(*) FROM steps WHERE game = ? AND json_extract(step, '$.topic') = ?"
        return int(self._db.execute(query, (self._game, topic)).fetchone()[0])

    def mark_undone(self, numbers: Iterable[int]) -> None:
        query = "UPDATE steps SET undone = 1 WHERE game = ? AND number = ?"
        self._db.executemany(query, [(self._game, number) for number in numbers])


def _step(text: str, undone: int) -> Step:
    step = from_json(Step, text)
    return step if step.undone == bool(undone) else replace(step, undone=bool(undone))


def between(after: int, before: int | None) -> tuple[int, int]:
    return _bounded(after), LARGEST_NUMBER if before is None else _bounded(before)


def _bounded(number: int) -> int:
    return max(-1, min(number, LARGEST_NUMBER))
