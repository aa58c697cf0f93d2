"""X1: rolling on a table, and on those that it calls."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from strategikon.campaign.club import effects, leaders
from strategikon.campaign.club.effects import TableResult
from strategikon.campaign.club.subjects import (
    EVERYONE,
    Subject,
    armies_at_stake,
    armies_where,
    each_realm,
    holds,
    is_regional,
    regions_where,
    subjects_of,
    value_of,
)
from strategikon.campaign.club.tables import ALWAYS, BLANK, Conditions, Effects, EventTable, Row
from strategikon.campaign.position import Position
from strategikon.campaign.tasks import Task
from strategikon.campaign.turn import Turn
from strategikon.core.events import News, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.words import capitalised

_LONGEST_CAUSE = 60


@dataclass(frozen=True, slots=True)
class Rolled:
    faces: tuple[int, ...] = ()
    added: int = 0

    @property
    def total(self) -> int:
        return sum(self.faces) + self.added

    def on(self, table: str) -> str:
        return f"{table}, rolled {self}" if self.faces else f"table: {table}"

    def __str__(self) -> str:
        parts = " + ".join(map(str, self.faces))
        if self.added:
            parts += f" {'+' if self.added > 0 else '-'} {abs(self.added)}"
        return f"{parts} = {self.total}" if self.added or len(self.faces) > 1 else parts


@dataclass(frozen=True, slots=True)
class TableRolled(TableResult):
    RULE = "X1"
    rolled: Rolled

    @classmethod
    def weigh(cls, data: Mapping[str, Any]) -> Weight:
        return Weight.NOTABLE if data["say"] else Weight.MINOR

    def words(self) -> str:
        roll = self.rolled.on(self.table)
        say = self.say if self.say[-1:] in ".!?\"'”’…" else f"{self.say}."
        if self.effects:
            return f"{say} {capitalised(self._did())} ({roll}).".strip()
        who = self.army or self.realm or self.region
        if who in say:
            return f"{say} ({roll})"
        joint = ": " if self.rolled.faces else ", "
        return f"{say} ({who}{joint}{roll})".strip()


@dataclass(frozen=True, slots=True)
class TableGaveNothing(News):
    """Told only of a roll that the umpire asked for."""

    RULE = "X1"
    table: str
    realm: str
    army: str
    region: str
    rolled: Rolled

    def words(self) -> str:
        who = self.army or self.region or self.realm or "anyone"
        return f"Nothing happened to {who} ({self.rolled.on(self.table)})."


@dataclass(frozen=True, slots=True)
class Dilemma:
    """A choice that waits for its answer. It has a copy of the options, since a table can be amended."""

    table: str
    about: Subject
    say: str
    options: tuple[tuple[str, Effects], ...]


@dataclass(frozen=True)
class ChooseTask(Task):
    kind = "choose"
    dilemmas: tuple[Dilemma, ...]

    def known_to(self, own: Collection[str]) -> Task | None:
        dilemmas = tuple(each for each in self.dilemmas if each.about.realm in own)
        return ChooseTask(dilemmas) if dilemmas else None

    def passed_on(self, old: str, new: str) -> Task:
        return ChooseTask(tuple(replace(e, about=e.about.passed_on(old, new)) for e in self.dilemmas))


class Roller:
    """Rolls some tables in one step. Call `finish` at the end, which asks all their choices at once."""

    def __init__(self, turn: Turn, tables: Mapping[str, EventTable], tells_misses: bool = False) -> None:
        self.turn = turn
        self.tables = tables
        self.tells_misses = tells_misses
        self._dilemmas: list[Dilemma] = []
        self._tasks: list[Task] = []

    def roll(self, table: EventTable, within: Subject = EVERYONE, stem: str = "") -> None:
        """Roll for each of the table's subjects that meets its conditions."""
        stem = stem or self.turn.label("table", table.name)
        for subject in subjects_of(self.turn, table, within):
            self._roll_once(table, subject, f"{stem}/{subject.name}".rstrip("/"))

    def finish(self) -> None:
        if self._dilemmas:
            self._tasks.append(ChooseTask(tuple(self._dilemmas)))
        self.turn.then(*self._tasks)

    def _roll_once(self, table: EventTable, subject: Subject, label: str) -> None:
        turn, gate = self.turn, table.conditions
        able = [each for each in each_realm(turn, subject) if holds(turn, each, gate)]
        if is_regional(turn, table.add):
            able = self._placed(able, [gate], label)
        if not able:
            return
        rolled = self.throw(table, subject if subject.is_everyone else able[0], label)
        for row in table.rows:
            if rolled.total in row.on and (hit := [s for s in able if holds(turn, s, gate, row.conditions)]):
                if self.needs_region(row, gate) or (subject.is_everyone and row.blanks - {"year"}):
                    hit = self._placed(hit, [gate, row.conditions], label)
                self._befall(table, row, hit, rolled, label)
                return
        self.miss(table, subject, rolled)

    def throw(self, table: EventTable, subject: Subject, label: str) -> Rolled:
        if (dice := table.dice) is None:
            return Rolled()
        purpose = f"the table {table.name}, for {subject.name}"
        faces = tuple(
            self.turn.dice.roll(f"{label}/{die}", dice.sides, by=subject.realm or None, purpose=purpose)
            for die in range(1, dice.count + 1)
        )
        added = table.sign * value_of(self.turn, table.add, subject) if table.add else 0
        return Rolled(faces, dice.bonus + added)

    def draw(self, places: Sequence[Subject], label: str) -> Subject:
        return places[self.turn.dice.roll(f"{label}/place", len(places)) - 1] if places[1:] else places[0]

    def miss(self, table: EventTable, subject: Subject, rolled: Rolled) -> None:
        if self.tells_misses:
            self.turn.tell(TableGaveNothing(table.name, subject.realm, subject.army, subject.region, rolled))

    def needs_region(self, row: Row, gate: Conditions) -> bool:
        return (
            gate.is_about_a_region
            or "region" in row.blanks
            or any(part.effects.rebel or part.conditions.is_about_a_region for part in row.parts)
            or any(is_regional(self.turn, name) for part in row.parts for name in part.effects.figures)
        )

    def _placed(self, subjects: list[Subject], conditions: list[Conditions], label: str) -> list[Subject]:
        """One of the subjects in one of its regions, by lot; or none, if they have no land."""
        if len(subjects) == 1 and subjects[0].region:
            return subjects
        turn = self.turn
        places = [
            replace(s, region=region) for s in subjects for region in regions_where(turn, s, conditions)
        ]
        return [self.draw(places, label)] if places else []

    def _befall(self, table: EventTable, row: Row, hit: list[Subject], rolled: Rolled, label: str) -> None:
        if len(hit) > 1:
            # What is the same for every realm is told, and done, only once.
            shared = Effects(invade=row.effects.invade, roll=row.effects.roll)
            own = replace(row, effects=replace(row.effects, invade="", roll=""))
            self.announce(table, Row(row.on, row.say, replace(shared, roll="")), EVERYONE, rolled, row.say)
            for subject in hit:
                self._affect(table, own, subject, Rolled(), "", f"{label}/{subject.name}")
            for subject in [EVERYONE] if row.conditions == table.conditions == ALWAYS else hit:
                self.call(shared.roll, subject, f"{label}/{subject.name}".rstrip("/"))
        elif hit:
            self._affect(table, row, hit[0], rolled, row.say, label)

    def _affect(
        self, table: EventTable, row: Row, subject: Subject, rolled: Rolled, say: str, label: str
    ) -> None:
        turn, conditions = self.turn, (table.conditions, row.conditions)
        if not subject.army and any(each.land for each in conditions):
            subject = replace(
                subject, army=next((a.name for a in armies_where(turn, subject, conditions)), "")
            )
        offered = (option for option in row.options if holds(turn, subject, option.conditions))
        options = tuple((filled(turn, option.say, subject), option.effects) for option in offered)
        if options and subject.realm:
            self._dilemmas.append(Dilemma(table.name, subject, filled(turn, row.say, subject), options))
        self.announce(table, row, subject, rolled, say)
        self.call(row.effects.roll, subject, label)

    def announce(self, table: EventTable, row: Row, subject: Subject, rolled: Rolled, say: str) -> None:
        """Tell what a row does to a subject, and do it."""
        turn = self.turn
        done = effects.possible(turn, row.effects, subject)
        if (words := effects.in_words(turn, row.effects, done, subject)) or say:
            posted = effects.postings(turn, done, subject, cause(table.name, filled(turn, row.say, subject)))
            about = subject.realm, subject.army, subject.region
            said = filled(turn, say, subject)
            turn.tell(TableRolled(posted, table.name, *about, said, words, done.prestige, rolled))
        self.carry_out(table.name, done, subject)

    def carry_out(self, table: str, done: Effects, subject: Subject) -> None:
        self._tasks += effects.carry_out(self.turn, done, subject, table)

    def call(self, name: str, subject: Subject, label: str = "") -> None:
        if table := self.tables.get(name):
            self.roll(table, subject, label and f"{label}/{name}")


def cause(table: str, say: str) -> str:
    """For the yearly account."""
    short = say if len(say) <= _LONGEST_CAUSE else f"{say[:_LONGEST_CAUSE].rpartition(' ')[0]}..."
    return f"the table {table}: {short}" if say else f"the table {table}"


def filled(position: Position, text: str, subject: Subject) -> str:
    """A table's words, with names in place of the blanks."""

    def name(blank: re.Match[str]) -> str:
        words, before = _name_for(position, blank[1], subject), text[: blank.start()].rstrip()
        if text.startswith(" of {realm}", blank.end()):  # a nameless ruler's words have the realm already
            words = words.removesuffix(f" of {subject.realm}")
        return capitalised(words) if not before or before.endswith((".", "!", "?")) else words

    return BLANK.sub(name, text)


def _name_for(position: Position, blank: str, subject: Subject) -> str:
    if blank == "year":
        return position.world.year_words(position.state.year)
    if blank == "region":
        return subject.region
    if not subject.realm:
        return f"the people of {subject.region}"
    if blank == "realm":
        return subject.realm
    if blank == "ruler":
        ruler = leaders.ruler_of(position.state, subject.realm)
        return ruler.name if ruler else f"the ruler of {subject.realm}"
    army = armies_at_stake(position, subject)[0].name
    if blank == "army":
        return army
    general = leaders.leader_of(position.state, army)
    return subject.general or (general.name if general else f"the general of {army}")
