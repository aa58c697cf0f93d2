"""What a seat most needs to know of the events that it has not read."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal

from strategikon.core.events import Event, PhaseBegan, Weight, event_types, texts_in
from strategikon.core.frozen import dataclass
from strategikon.core.kinds import VICTORY
from strategikon.core.names import fold
from strategikon.core.view import View
from strategikon.core.years import year_of
from strategikon.umpire.records.chronicle import chronicle, view_after
from strategikon.umpire.storage.open_game import OpenGame
from strategikon.umpire.storage.steps import Author, Entry, Step, weighed

MOST_LINES = 7
_FEWEST_OWN = 3  # lines that go to the reader's affairs, however grave the other news is
_MOST_STEPS = 100  # about two years of a campaign; many players never mark their news as read


@dataclass(frozen=True, slots=True)
class Line:
    entry: Entry
    step: Step
    own: bool  # whether it concerns the reader
    # Who gave the order that it reports, if the order was the reader's to give.
    decided_by: Author | Literal["instruction"] | None
    lapse: bool = False  # whether it says that an order came to nothing
    words: str = ""  # in a digest, the entry's words without any notation


@dataclass(frozen=True, slots=True)
class Digest:
    lines: list[Line]
    headline: Line | None  # what matters most since the reader last gave an order
    events: int  # how many are unread
    defaults: int  # how many questions were answered for the reader by default
    has_more: bool  # whether still older events are unread
    lapses: list[Entry]  # the reader's orders that have lapsed since they last gave one
    # The program's report of the battle behind the headline, or the reader's latest.
    battle: Line | None = None
    is_old: bool = False  # whether the headline needs its date, since it may be taken for what just happened


def digest(stored: OpenGame, seat: str | None, read_to: int) -> Digest:
    """Choose from the steps after `read_to`, which is in the seat's own numbering."""
    steps = chronicle(stored, seat, after=read_to, last=_MOST_STEPS)
    if not steps:
        return Digest([], None, 0, 0, False, [])
    views = view_after(stored, seat, max(steps[0].number - 1, 0)), stored.view(seat)
    owners = (pair for view in views for pair in view.rules.scene(view.state).owners.items())
    places = {place for place, owner in owners if seat and owner == seat}
    lines = list(lines_of(steps, seat, stored.rules.seats, places))
    answers = [(step.number, given) for step in steps for given in step.orders if given.seat == seat]
    last_own = max((number for number, given in answers if given.by == "player"), default=-1)
    current = _still_news(lines)
    recent = [line for line in current if line.step.number >= last_own]
    lapses = [line.entry for line in recent if line.own and line.lapse]  # they are shown apart
    chosen, latest = (
        [_in_words(stored, line) for line in _choose(each)]
        for each in (current, [line for line in recent if not (line.own and line.lapse)])
    )
    headline = latest[0] if latest else max(chosen, key=lambda line: line.step.number, default=None)
    is_old = headline is not None and _is_old(headline.entry.phase, steps)
    defaults = sum(given.by == "default" and not given.forced for _, given in answers)
    leads = [headline, *(line for line in reversed(recent) if line.own)] if headline else []
    battle = _battle_behind(
        leads, [line for line in lines if line.entry.type == stored.scenario.kind.replayed]
    )
    return Digest(chosen, headline, len(lines), defaults, len(steps) == _MOST_STEPS, lapses, battle, is_old)


def _is_old(phase: str, steps: Sequence[Step]) -> bool:
    """Whether it is before the present phase and the last one. A single battle's stages are not dates."""
    phases = list(dict.fromkeys(entry.phase for step in steps for entry in step.events))
    return year_of(phase) is not None and phase not in phases[-2:]


def _battle_behind(leads: Sequence[Line], reports: Sequence[Line]) -> Line | None:
    """The report from the same place and phase as the first of these lines that has one."""

    def occasion(line: Line) -> tuple[str, str]:
        return str(line.entry.data.get("region")), line.entry.phase

    fought = {occasion(report): report for report in reports}
    return next((fought[each] for each in map(occasion, leads) if each in fought), None)


def _still_news(lines: Sequence[Line]) -> list[Line]:
    """Without such lines as a battle's beginning, once its result is in."""
    types, later, kept = event_types(), set[tuple[str, str]](), []
    for line in reversed(lines):
        region = str(line.entry.data.get("region"))
        if not any((each, region) in later for each in types.get(line.entry.type, Event).SETTLED_BY):
            kept.append(line)
        later.add((line.entry.type, region))
    return kept[::-1]


def _in_words(stored: OpenGame, line: Line) -> Line:
    return replace(line, words=stored.scenario.kind.in_words(stored.rules, line.entry))


def own_facts(view: View[Any]) -> list[list[tuple[str, str]]]:
    """The viewer's own rows of each table that lists the seats, with each cell's heading."""
    tables = view.rules.tables_in_words(view.state) if view.seat in view.rules.seats else ()
    facts = [
        [(heading, cell) for heading, cell in zip(table.columns[1:], row[1:], strict=True) if cell]
        for table in tables
        if table.columns[:1] == tables[0].columns[:1] and table.title != VICTORY
        for row in table.rows
        if fold(row[0]) == fold(view.seat or "")
    ]
    return [row for row in facts if row]


def lines_of(
    steps: Iterable[Step], seat: str | None, seats: Collection[str], places: Collection[str] = ()
) -> Iterator[Line]:
    """Every event, with what it means to a seat that holds some places."""
    author: Author | None = None
    types = event_types()
    for step in steps:
        stand_in = None  # what has just answered for the reader, if the event before this one said so
        by_rule: dict[str, Literal["instruction", "default"]] = {}  # others may have answered in between
        # The last answer counts, because its event may come later: a submission waits for the invader.
        for given in (given for given in step.orders if given.seat == seat and step.kind == "prompt"):
            author = None if given.forced else given.by
        for entry in step.events:
            if entry.type == PhaseBegan.__name__:
                author = None
                continue
            event = types.get(entry.type, Event)
            if not entry.weight:
                entry = weighed(entry, event, seats)
            own = seat in entry.subjects or (
                bool(places) and any(text in places for _, text in texts_in(entry.data))
            )
            is_about_reader = entry.subjects[:1] == (seat,)
            decided = is_about_reader and entry.decision
            answered = event.answered_by(entry.data) if is_about_reader else None
            usual = author if step.kind == "prompt" else None
            decider = (stand_in or by_rule.get(entry.rule) or usual) if decided else answered
            yield Line(entry, step, own, decider, event.LAPSE)
            if stand_in := answered:
                by_rule[entry.data.get("under_rule", "")] = stand_in


def _choose(lines: Iterable[Line]) -> list[Line]:
    """The reader's own affairs come first, and then the gravest. Equals are in the order of time."""
    # Of a repeated event, such as a war that is declared every year, only the newest is kept.
    newest = {_topic(line): (place, line) for place, line in enumerate(lines)}.values()
    worth = [(place, line) for place, line in newest if line.entry.weight > Weight.ROUTINE]
    worth.sort(key=lambda pair: (_interest(pair[1]), pair[0]), reverse=True)
    own = [pair for pair in worth if pair[1].own][:_FEWEST_OWN]
    places = {place for place, _ in own}
    kept = [*own, *(pair for pair in worth if pair[0] not in places)][:MOST_LINES]
    # What the reader ordered is less of a surprise than what others did.
    kept.sort(
        key=lambda pair: (not pair[1].own, -pair[1].entry.weight, pair[1].decided_by == "player", pair[0])
    )
    return [line for _, line in kept]


def _interest(line: Line) -> float:
    """A realm's fall is worth a line before the reader's harvest is, but not before the reader's siege."""
    if line.own and line.entry.weight >= Weight.NOTABLE:
        return line.entry.weight + Weight.FATAL
    return line.entry.weight + (2.5 if line.own else 0)


def _topic(line: Line) -> tuple[object, ...]:
    entry = line.entry
    if entry.weight < Weight.MAJOR and "realm" in entry.data:
        return entry.type, str(entry.data["realm"]), str(entry.data.get("region"))
    return (str(entry.data.get("understood", entry.words)),)  # a confirmed result repeats its entry
