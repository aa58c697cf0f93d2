"""A stored game, opened for the length of one transaction."""

import json
import sqlite3
import zlib
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import Any, cast

from strategikon.core.dealings import NO_DEALINGS, Dealings
from strategikon.core.drafts import NOT_ASKED, Draft, Fixed, lapses_of
from strategikon.core.errors import Mistake
from strategikon.core.events import Event
from strategikon.core.game import Game, Record
from strategikon.core.names import find
from strategikon.core.prompts import UMPIRE, Prompt
from strategikon.core.side_games import Parent
from strategikon.core.view import View, view_of
from strategikon.core.years import year_of
from strategikon.scenarios.scenario import Scenario
from strategikon.umpire.announcements import Notice, SecretPublished
from strategikon.umpire.storage.album import Album
from strategikon.umpire.storage.club_tables import ClubTables
from strategikon.umpire.storage.messages import tell_pact_news
from strategikon.umpire.storage.migrations import FORMAT
from strategikon.umpire.storage.numbering import (
    Numbering,
    digest,
    raise_revisions,
    revision_for,
    umpire_beside,
)
from strategikon.umpire.storage.packing import LARGEST_SNAPSHOT, Snapshot, from_json, pack, to_json, unpack
from strategikon.umpire.storage.settings import GameSettings, HeldAnswer, Undone
from strategikon.umpire.storage.steps import (
    History,
    Kind,
    PhaseScores,
    Step,
    StoredStep,
    SubmittedOrders,
    end_seal,
    entries,
    scenario_seal,
    seal,
)


@lru_cache(maxsize=64)
def _scenario(name: str, data: str) -> Scenario:
    """This is cached, because building the rules costs more than the rest of opening a game."""
    return Scenario(name, from_json(dict[str, Any], data), "This game's stored scenario")


@lru_cache(maxsize=64)
def _amended_scenario(name: str, data: str, packed: bytes) -> Scenario:
    first = _scenario(name, data)
    return with_changes(first, unpack(first.rules, packed).changes or {})


def with_changes(first: Scenario, changes: dict[str, Any]) -> Scenario:
    return Scenario(first.name, first.data | changes | {"game": first.game}, first.source)


class OpenGame:
    """`game` and `settings` hold every secret. Anything that is shown to a user must come from `view`."""

    def __init__(self, db: sqlite3.Connection, game_id: int, now: datetime, start: Any = None) -> None:
        self._db, self.id, self.now = db, game_id, now
        query = """SELECT games.name, revision, secret, desk, scenarios.name, data
            FROM games JOIN scenarios ON game = id WHERE id = ?"""
        name, revision, secret, settings, scenario, data = db.execute(query, (game_id,)).fetchone()
        self.name: str = name
        self.revision: int = revision  # grows with every change, secret or not
        self._source: tuple[str, str] = scenario, data
        self.first_scenario = _scenario(scenario, data)  # before any amendment
        self._scenarios = {0: self.first_scenario}  # by the step that put each in force
        self.settings = from_json(GameSettings, settings)
        self.history, self.club = History(db, game_id, self.settings.seat_names), ClubTables(db, game_id)
        self.album = Album(db, game_id, self.settings.seat_names)
        self.head, last_seal = self.history.last()
        self._seal = last_seal or scenario_seal(self.first_scenario.data)
        newest = Snapshot(start) if self.head < 0 else self._snapshot(self.head)
        self._put_in_force(newest.amended)
        self.game = self._game(secret, newest)
        self.game.dealings = self.settings.dealings
        self._saved = self.rules, self.game.state
        if self.settings.called_off:
            self.game.call_off()
        self.take_up(self.settings.held)

    def take_up(self, answers: Iterable[HeldAnswer]) -> None:
        held = {(each.step, each.given.seat): each for each in answers}
        self._given = {key: each.given for key, each in held.items()}
        for key, each in held.items():
            self.game.drafts[key] = Draft(each.given.orders, each.ready, None, each.asked_again, each.fixed)
        self.game.reread_drafts()  # a rule may have been mended or amended since they were given

    def _snapshot(self, number: int) -> Snapshot[Any]:
        return unpack(self.first_scenario.rules, self.history.snapshot(number))

    def _scenario_from(self, amended: int) -> Scenario:
        if amended not in self._scenarios:
            self._scenarios[amended] = _amended_scenario(*self._source, self.history.snapshot(amended))
        return self._scenarios[amended]

    def _put_in_force(self, amended: int) -> None:
        self._amended, self.scenario = amended, self._scenario_from(amended)
        self.rules = self.scenario.rules

    def scenario_of(self, view: View[Any]) -> Scenario:
        """The scenario that was in force in one of this game's views. Draw an old position with this."""
        return next((each for each in self._scenarios.values() if each.rules is view.rules), self.scenario)

    def _game(self, secret: str, snapshot: Snapshot[Any]) -> Game[Any]:
        by_hand = [seat for seat in self.settings.table_dice if seat not in self.settings.bots]
        rules = self._scenario_from(snapshot.amended).rules
        return Game(rules, secret, snapshot.state, table_dice=by_hand, interrupted=snapshot.interrupted)

    def game_after(self, number: int) -> Game[Any]:
        return self._game(self.game.secret, self._snapshot(number))

    def go_back_to(self, number: int) -> None:
        """Take up the position and the scenario as they were after a step. The caller must write a step."""
        snapshot = self._snapshot(number)
        self._put_in_force(snapshot.amended)
        self.game = self._game(self.game.secret, snapshot)

    def amend(self, scenario: Scenario, state: Any) -> None:
        """Take up a new scenario and position, with no orders held. The caller must write the next step."""
        self._scenarios[self.head + 1], lapses = scenario, self.game.lapses
        self._put_in_force(self.head + 1)
        self.game = self._game(self.game.secret, Snapshot(state, amended=self._amended))
        self.game.lapses = lapses

    def _pack(self, number: int, dealings: Dealings | None) -> bytes:
        game, first, changes = self.game, self.first_scenario.data, None
        if number and number == self._amended:
            # As text, so that the order of the realms and regions counts too.
            now = self.scenario.data
            changes = {key: now[key] for key in now if json.dumps(now[key]) != json.dumps(first.get(key))}
        packed = pack(
            self.rules.state_type,
            Snapshot(game.state, game.interrupted, FORMAT, dealings, self._amended, changes),
        )
        if changes and len(zlib.decompress(packed)) > LARGEST_SNAPSHOT:
            raise Mistake(f"An amended scenario's changes may take up {LARGEST_SNAPSHOT:,} bytes at most.")
        return packed

    def dealings_before(self, number: int) -> Dealings:
        return self._snapshot(number).dealings_before or NO_DEALINGS

    def view(self, seat: str | None) -> View[Any]:
        return view_of(self.game, seat)

    @property
    def has_neutral_umpire(self) -> bool:
        settings, usual = self.settings, self.settings.sandbox or self.scenario.kind.has_neutral_umpire
        neutral = usual if settings.neutral_umpire is None else settings.neutral_umpire
        return neutral and not settings.umpire_plays

    def sight(self, role: str | None) -> str | None:
        """The seat whose view a link shows. An umpire who is not neutral gets their own, or a spectator's."""
        limited = not (self.has_neutral_umpire or self.settings.unveiled or self.game.finished)
        return self.settings.umpire_plays if role == UMPIRE and limited else role

    def runs_blind(self, role: str | None) -> bool:
        """Whether this is an umpire who is not neutral only by default, and so may give any seat's orders."""
        return role == UMPIRE and self.sight(role) is None and self.settings.neutral_umpire is None

    def step_numbers(self, seat: str | None) -> Numbering:
        return Numbering(self._db, self.id, "step", seat)

    def message_numbers(self, seat: str | None) -> Numbering:
        return Numbering(self._db, self.id, "message", seat)

    def inbox_numbers(self, role: str | None) -> Numbering:
        """An umpire who is not neutral reads their seat's messages, and also those to or from the umpire."""
        sight = self.sight(role)
        return Numbering(self._db, self.id, "message", sight, umpire_beside(sight) if sight != role else None)

    def head_for(self, seat: str | None) -> int:
        """The number of the newest step, in a seat's own numbering."""
        return self.step_numbers(seat).own(self.head)

    def revision_for(self, role: str | None) -> int:
        return revision_for(self._db, self.id, role)

    def seat(self, typed: str) -> str:
        return find(typed, (*self.rules.seats, UMPIRE), "seat")

    @property
    def phase(self) -> str:
        return self.rules.phase(self.game.state)

    @property
    def predictable(self) -> bool:
        return self.settings.seeded or (self.settings.secret_published and not self.game.finished)

    @property
    def only_bots(self) -> bool:
        return all(seat in self.settings.bots for seat in self.rules.seats)

    @property
    def solo_seat(self) -> str | None:
        return self.settings.solo_seat(self.rules.seats)

    @property
    def has_work_for_bots(self) -> bool:
        """Whether a change may leave work for `play_bots`: bots' answers, or a side game's result."""
        return (bool(self.settings.bots) and not self.only_bots) or self.game.finished

    @property
    def held(self) -> list[HeldAnswer]:
        held = []
        for (step, seat), draft in self.game.drafts.items():
            given = self._given.get((step, seat), SubmittedOrders(seat, (), "player"))
            given = replace(given, orders=draft.answer)
            held.append(HeldAnswer(step, given, draft.ready, draft.asked_again, draft.fixed))
        return held

    def is_patient(self, step: str) -> bool:
        return any(prompt.patient for prompt in self.game.prompts if prompt.step == step)

    def hold(
        self, prompt: Prompt, given: SubmittedOrders, *, ready: bool = True, fixed: Fixed | None = None
    ) -> None:
        """Keep what is legal in an answer until its step resolves. Its owner is told of the rest."""
        self.game.hold(prompt, Draft(given.orders, ready, fixed=fixed))
        self._given[prompt.step, prompt.seat] = given

    def lapse(self, given: SubmittedOrders, reason: str) -> None:
        """Tell a seat that orders which it gave will not be carried out."""
        if given.by != "default":
            self.game.lapses += lapses_of(given.seat, given.orders, reason)

    def drop_undone(self, unwanted: Iterable[Undone], reason: str = NOT_ASKED) -> None:
        for undone in list(unwanted):
            self.settings.undone.remove(undone)
            for given in undone.orders:
                self.lapse(given, reason)

    def _drop_passed(self, phase: str) -> None:
        """The game has left a phase. Drop the undone orders whose turn can't come any more."""
        queue, now = self.settings.undone, self.phase
        ahead = next((place for place, undone in enumerate(queue) if undone.phase == now), 0)
        old_year = year_of(phase) if year_of(phase) != year_of(now) else None
        self.drop_undone(
            undone
            for place, undone in enumerate(queue)
            if place < ahead or undone.phase == phase or (old_year and year_of(undone.phase) == old_year)
        )

    def _tell_lapses(self) -> None:
        """They go in a notice, because a rewind never takes a notice out of the log."""
        lapses, self.game.lapses = self.game.lapses, []
        if told := [lapse for lapse in lapses if lapse.seat not in self.settings.bots]:
            self.write("notice", "notice", self.game.state, told)

    def resolve(self, step: str, preface: tuple[Event, ...] = ()) -> None:
        """Carry out an open step; seats that have not answered take their defaults."""
        before, topic = self.game.state, next(p.kind for p in self.game.prompts if p.step == step)
        was_open, patient = self.game.steps(), self.is_patient(step)
        dealings = self.game.dealings
        record = self.game.resolve(step)
        orders = [
            SubmittedOrders(seat, answer, "default", forced=seat not in record.defaulted)
            if seat in record.defaulted or (step, seat) not in self._given
            else self._as_logged(replace(self._given[step, seat], orders=answer), before, record)
            for seat, answer in record.answers.items()
        ]
        self.drop_undone(each for each in self.settings.undone if not each.offer and each.step == step)
        if (due := self.settings.deadlines.pop(step, None)) and patient and not record.defaulted:
            # A follow-up question keeps the deadline. Otherwise a battle could be delayed for ever.
            again = [p.step for p in self.game.prompts if p.kind == topic and p.step not in was_open]
            self.settings.deadlines |= dict.fromkeys(again, due)
            if step in self.settings.postponed:
                self.settings.postponed |= dict.fromkeys(again, due)
        events = preface + record.events
        self.write(
            "prompt", step, before, events, dealings, topic=topic, orders=tuple(orders), rolls=record.rolls
        )

    def act(self, offer: Prompt, given: SubmittedOrders) -> None:
        """Use an offer, and log the orders as they were understood."""
        before, steps = self.game.state, self.game.steps()
        during = tuple(step for step in steps if not self.is_patient(step)) or steps
        dealings = self.game.dealings
        record = self.game.act(offer, "\n".join(given.orders))
        given = replace(given, orders=record.answers[offer.seat], public=False)
        details = {"topic": offer.kind, "during": during, "orders": (given,), "rolls": record.rolls}
        events, rules = record.events, self.rules
        if given.by == "companion" and isinstance(rules, Parent):
            events = tuple(map(rules.credit_side_game, events))
        self.write("offer", offer.step, before, events, dealings, **details)

    def _as_logged(self, given: SubmittedOrders, before: Any, record: Record[Any]) -> SubmittedOrders:
        """A bot's reasons are public if every event was public and it knew no more than a spectator."""
        visible = self.rules.visible
        public = (
            bool(given.why)
            and not record.interrupted
            and all(event.audience is None for event in record.events)
            and all(visible(state, given.seat) == visible(state, None) for state in (before, record.state))
        )
        return replace(given, public=public)

    def announce(self, text: str) -> None:
        """Add a public notice to the log."""
        self.write("notice", "notice", self.game.state, (Notice(text),))

    def write(
        self,
        kind: Kind,
        name: str,
        before: Any,
        events: Iterable[Event],
        dealings: Dealings | None = None,
        **details: Any,
    ) -> None:
        """Add a step to the history, with the position as it is now, and the dealings from before it."""
        game, phase = self.game, self.rules.phase(before)
        just_ended = game.finished and (kind == "start" or not self.rules.finished(before))
        if just_ended:
            events = (*events, SecretPublished(game.secret))
            self.settings.secret_published = True
            self.drop_undone(self.settings.undone, "The game is over.")
        elif kind != "rewind" and phase != self.phase:
            self._drop_passed(phase)
        logged = tuple(entries(events, self.phase if kind == "rewind" else phase, self.rules.seats))
        step = Step(self.head + 1, kind, name, phase, self.now, events=logged, **details)
        scored = kind == "start" or (step.is_play and (just_ended or phase != self.phase))
        scores = PhaseScores(self.phase, dict(self.rules.scores(game.state))) if scored else None
        snapshot = self._pack(step.number, dealings)
        uncut = kind == "start" or self.settings.end_seal == end_seal(game.secret, self._seal)
        self.head, self._seal = step.number, seal(game.secret, self._seal, step, snapshot)
        if uncut:  # if steps were cut off the end, further play must not hide that
            self.settings.end_seal = end_seal(game.secret, self._seal)
        self.history.append(StoredStep(step, snapshot, self._seal, scores))
        tell_pact_news(self, phase)

    def _update_side_games(self) -> None:
        """Call off a side game that this game has stopped waiting for, and reopen one after a rewind."""
        saved, self._saved = self._saved, (self.rules, self.game.state)
        if not isinstance(self.rules, Parent) or saved[1] is self.game.state:
            return
        before, after = (
            {side.secret(self.game.secret) for side in cast(Parent, rules).side_games(state)}
            for rules, state in (saved, self._saved)
        )
        query = (
            "SELECT id FROM games WHERE secret = ? AND NOT finished AND json_extract(desk, '$.parent') = ?"
        )
        for secret in sorted(before ^ after):
            for (side_id,) in self._db.execute(query, (secret, self.name)).fetchall():
                side = OpenGame(self._db, side_id, self.now)
                side.settings.called_off = secret in before
                if secret in before:
                    side.game.call_off()
                    side.announce(f"This game is called off, because {self.name} no longer waits for it.")
                else:
                    side.game = side.game_after(side.head)
                    side.announce(f"This game goes on, because {self.name} waits for it again.")
                side.save()

    def save(self) -> None:
        self._update_side_games()
        self._tell_lapses()
        tell_pact_news(self, self.phase)
        self.settings.held, self.settings.dealings = self.held, self.game.dealings
        self._set_deadlines()
        due = min(self.deadlines.values(), default=None)
        query = """UPDATE games SET revision = revision + 1, title = ?, phase = ?, finished = ?,
            waiting_for = ?, due = ?, bots_to_look = ?, desk = ? WHERE id = ?"""
        status = self.phase, self.game.finished, json.dumps(self.game.waiting_for()), due and due.timestamp()
        title = self.scenario.title
        self._db.execute(query, (title, *status, self.has_work_for_bots, to_json(self.settings), self.id))
        raise_revisions(
            self._db,
            self.id,
            self.revision + 1,
            self._digests((self.game.waiting_for(), self._saved_not_done())),
        )

    def not_done(self) -> list[str]:
        """The seats that have given sealed orders, but have not said that they are done."""
        return list(dict.fromkeys(seat for (_, seat), draft in self.game.drafts.items() if not draft.ready))

    def _saved_not_done(self) -> list[str]:
        return sorted({held.given.seat for held in self.settings.held if not held.ready})

    def page_digest(self, role: str | None) -> str:
        """A page shows who is awaited. Unlike a report, it doesn't say which of them have begun."""
        return self._digests(sorted({*self.game.waiting_for(), *self._saved_not_done()}))[role]

    def _digests(self, awaited: object) -> dict[str | None, str]:
        """For each role, a digest of all that it is shown. The position changes only with a step."""
        settings, message = self.settings, self.club.last_message()
        clock = settings.schedule, settings.paused, sorted(self.deadlines.values()), settings.rewound
        public = digest(awaited, clock, settings.bots, settings.advice)
        digests = {
            seat: digest(
                public,
                self.head_for(seat),
                self.message_numbers(seat).own(message),
                [settings.write_up_changes.get(reader) for reader in ("", seat or "")],
                sorted((h.step, h.given.orders, h.ready) for h in settings.held if h.given.seat == seat),
                [order for order in settings.standing if order.seat == seat],
                [given for undone in settings.undone for given in undone.orders if given.seat == seat],
            )
            for seat in (None, *self.rules.seats)
        }
        sight = self.sight(UMPIRE)
        seen = self.revision if sight == UMPIRE else digests.get(sight)
        return digests | {
            UMPIRE: digest(seen, self.inbox_numbers(UMPIRE).own(message), self.club.link_hashes())
        }

    @property
    def deadlines(self) -> dict[str, datetime]:
        """The deadline of each open step that has one."""
        due = self.settings.deadlines
        return {step: due[step] for step in self.game.steps() if step in due}

    def _set_deadlines(self) -> None:
        settings = self.settings
        if settings.schedule is None or settings.paused or settings.rewound:
            settings.deadlines = {}
            return
        if not self.game.interrupted:  # a step that waits for a die to be thrown keeps its deadline
            settings.deadlines = self.deadlines
        for step in self.game.steps():
            if step not in settings.deadlines:
                self.allow_full_time(step)

    def allow_full_time(self, step: str) -> None:
        """Make a step due as if it had just opened, unless the umpire has put it later than that."""
        settings, patient = self.settings, self.is_patient(step)
        if settings.schedule and (due := settings.schedule.deadline(self.now, patient=patient)):
            settings.deadlines[step] = max(due, settings.postponed.get(step, due))
            settings.deadlines_set_at = max(settings.deadlines_set_at, self.now.timestamp())
