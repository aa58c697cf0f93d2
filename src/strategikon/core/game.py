"""The loop: the rules prompt some seats, the seats answer, and the rules return a state and its events."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from operator import attrgetter
from typing import Generic

from strategikon.core.dealings import NO_DEALINGS, Change, Dealings, after_step, forget_seat
from strategikon.core.dice import Dice, Roll, RollNeeded
from strategikon.core.drafts import NOT_ASKED, OrderLapsed, lapses_of, reread
from strategikon.core.drafts import Draft as Draft
from strategikon.core.errors import Mistake
from strategikon.core.events import Event
from strategikon.core.frozen import dataclass
from strategikon.core.pacts import PactNews, Played
from strategikon.core.prompts import Answer, Commands, Prompt, spelling
from strategikon.core.reading import choose
from strategikon.core.rules import Rules, S
from strategikon.core.same import Same
from strategikon.core.table_dice import DieThrown, Interrupted

_STEP, _SEAT = attrgetter("step"), attrgetter("seat")


@dataclass(frozen=True, slots=True)
class Record(Generic[S]):
    """One resolved step: the orders given, and all that came of them."""

    step: str
    answers: Mapping[str, Answer]
    events: tuple[Event, ...]
    rolls: tuple[Roll, ...]
    state: S
    interrupted: Interrupted | None = None
    defaulted: tuple[str, ...] = ()  # the seats that had a choice, and didn't answer


def first_record(rules: Rules[S], secret: str) -> Record[S]:
    dice = Dice(secret)
    outcome = rules.start(dice)
    return Record("start", {}, outcome.events, tuple(dice.rolls), outcome.state)


@lru_cache(maxsize=16)  # a stored game is opened many times in one position
def _prompts_in(position: Same) -> tuple[Prompt, ...]:
    rules, state = position.things
    return tuple(rules.prompts(state))


class Game(Generic[S]):
    """A game in play. It keeps no history, so a caller that wants one keeps the records."""

    def __init__(
        self,
        rules: Rules[S],
        secret: str,
        state: S,
        *,
        table_dice: Collection[str] = (),
        interrupted: Interrupted | None = None,
        drafts: Mapping[tuple[str, str], Draft] | None = None,
        dealings: Dealings = NO_DEALINGS,
    ) -> None:
        self.rules = rules
        self.secret = secret
        self.table_dice = table_dice
        self.called_off = False
        self.drafts = dict(drafts or {})  # by step and seat
        self.lapses: list[OrderLapsed] = []  # the caller must tell their owners
        self.dealings = dealings
        self.pact_news: list[PactNews] = []  # the caller must tell the parties
        self.state = state
        self.interrupted = interrupted
        self.prompts = (interrupted.prompt(),) if interrupted else _prompts_in(Same(rules, state))

    def _enter(self, state: S, interrupted: Interrupted | None) -> None:
        self.state, self.interrupted = state, interrupted
        self.prompts = (interrupted.prompt(),) if interrupted else tuple(self.rules.prompts(state))

    @classmethod
    def begin(cls, rules: Rules[S], secret: str, table_dice: Collection[str] = ()) -> "Game[S]":
        return cls(rules, secret, first_record(rules, secret).state, table_dice=table_dice)

    def copy(self) -> "Game[S]":
        return Game(
            self.rules,
            self.secret,
            self.state,
            table_dice=self.table_dice,
            interrupted=self.interrupted,
            drafts=self.drafts,
            dealings=self.dealings,
        )

    @property
    def finished(self) -> bool:
        return self.rules.finished(self.state)

    def offers(self, seat: str) -> tuple[Prompt, ...]:
        return () if self.interrupted or self.called_off else tuple(self.rules.offers(self.state, seat))

    def offer_of_kind(self, seat: str, kind: str) -> Prompt | None:
        return (
            None if self.interrupted or self.called_off else self.rules.offer_of_kind(self.state, seat, kind)
        )

    def call_off(self) -> None:
        """Stop a game that has no result. Nobody is asked or offered anything."""
        self.called_off, self.prompts = True, ()

    def deal(self, change: Change) -> None:
        """Take the result of one of the functions in `core.dealings`."""
        self.dealings, news = change
        self.pact_news += news

    def change_seat(self, seat: str) -> None:
        """Withdraw what a departed player had decided. If that changes anything, a wait for a die ends."""
        self.deal(forget_seat(self.dealings, seat))
        if (state := self.rules.seat_changed(self.state, seat)) != self.state:
            self._enter(state, None)
            self.reread_drafts()

    def steps(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(_STEP, self.prompts)))

    def unanswered(self) -> list[Prompt]:
        return list(filter(self.is_unanswered, self.prompts))

    def is_unanswered(self, prompt: Prompt) -> bool:
        draft = self.drafts.get((prompt.step, prompt.seat))
        return not prompt.forced and (draft is None or draft.asked_again)

    def waiting_for(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(_SEAT, self.unanswered())))

    def is_ready(self, step: str) -> bool:
        drafts = [self.drafts.get((step, p.seat)) for p in self.prompts if p.step == step and not p.forced]
        return step in self.steps() and all(draft and draft.ready for draft in drafts)

    def read(self, prompt: Prompt, text: str, earlier: Answer = ()) -> Answer:
        """Typed orders in their standard spelling, or a Mistake."""
        return spelling(self._parse(prompt, text, earlier))

    def _parse(self, prompt: Prompt, text: str, earlier: Answer = ()) -> Commands:
        if self.interrupted:
            return (choose(prompt, f"roll {text}" if text.strip().isdecimal() else text),)
        return self.rules.read(self.state, prompt, text, earlier)

    def answer(self, prompt: Prompt, orders: Iterable[str], *, ready: bool = True) -> Answer:
        """Check a seat's whole answer to an open prompt, and keep it until its step resolves."""
        commands = self._parse(prompt, "\n".join(orders))
        draft = self.drafts[prompt.step, prompt.seat] = Draft(spelling(commands), ready, commands)
        return draft.answer

    def reread(self, prompt: Prompt, draft: Draft) -> tuple[Draft | None, list[OrderLapsed]]:
        """What is legal now in an answer that was given earlier, and what is not. This changes nothing."""
        return reread(prompt, draft, lambda text: self._parse(prompt, text))

    def hold(self, prompt: Prompt, draft: Draft) -> None:
        """Keep what is legal now in an answer. Its other orders go to `lapses`."""
        kept, lapses = self.reread(prompt, draft)
        self.lapses += lapses
        if kept:
            self.drafts[prompt.step, prompt.seat] = kept
        else:
            self.drafts.pop((prompt.step, prompt.seat), None)

    def reread_drafts(self) -> None:
        """Check every draft against the position and the rules as they are now."""
        prompts = {(prompt.step, prompt.seat): prompt for prompt in self.prompts}
        for key, draft in list(self.drafts.items()):
            if key in prompts:
                self.hold(prompts[key], draft)
            elif not self.interrupted:  # while a die is awaited, the other prompts are only hidden
                self.lapses += lapses_of(key[1], self.drafts.pop(key).answer, NOT_ASKED)

    def resolve(self, step: str) -> Record[S]:
        """Carry out an open step. Seats that have not answered take their defaults."""
        answers, commands, defaulted = {}, {}, []
        for prompt in self.prompts:
            if prompt.step != step:
                continue
            if (draft := self.drafts.pop((step, prompt.seat), None)) is None:
                draft = Draft(prompt.default)
                if not prompt.forced:
                    defaulted.append(prompt.seat)
            answers[prompt.seat], commands[prompt.seat] = draft.answer, self._commands(prompt, draft)
        if not answers:
            raise Mistake("That step has been resolved already.")
        return self._run(step, answers, commands, tuple(defaulted))

    def _commands(self, prompt: Prompt, draft: Draft) -> Commands:
        if draft.commands is not None:
            return draft.commands
        if self.interrupted:
            return prompt.commands(draft.answer)
        return self.rules.commands(self.state, prompt, draft.answer)

    def act(self, offer: Prompt, text: str) -> Record[S]:
        """Carry out something that a seat does unasked."""
        commands = self._parse(offer, text)
        return self._run(offer.step, {offer.seat: spelling(commands)}, {offer.seat: commands}, ())

    def _interrupted_commands(self, stopped: Interrupted) -> dict[str, Commands] | None:
        """If a rule has changed during the wait for a die, the answers go back to being drafts."""
        commands = {}
        for seat, answer in stopped.answers.items():
            for prompt in (*self.prompts, *self.offers(seat)):
                if (prompt.step, prompt.seat) == (stopped.step, seat):
                    kept, lapses = self.reread(prompt, Draft(answer))
                    if kept and not lapses:
                        commands[seat] = self._commands(prompt, kept)
        if len(commands) == len(stopped.answers):
            return commands
        self.drafts |= {(stopped.step, seat): Draft(answer) for seat, answer in stopped.answers.items()}
        self.reread_drafts()
        return None

    def _run(
        self,
        step: str,
        answers: Mapping[str, Answer],
        commands: Mapping[str, Commands],
        defaulted: tuple[str, ...],
    ) -> Record[S]:
        running, orders = step, answers
        thrown: Mapping[str, int | None] = {}
        events: tuple[Event, ...] = ()
        if self.interrupted:
            die = self.interrupted.wanted
            resumed = self.interrupted.with_roll(*commands[die.seat])
            running, orders, thrown = resumed.step, resumed.answers, resumed.thrown
            self._enter(self.state, None)
            if (checked := self._interrupted_commands(resumed)) is None:
                return Record(step, answers, (), (), self.state, None, defaulted)
            commands = checked
            if (value := thrown[die.label]) is not None:
                events = (DieThrown(die, value),)
        dice = Dice(self.secret, self.table_dice, thrown)
        try:
            outcome = self.rules.resolve(self.state, running, commands, dice)
        except RollNeeded as needed:
            self._enter(self.state, Interrupted(running, orders, thrown, needed.wanted))
            return Record(step, answers, events, (), self.state, self.interrupted, defaulted)
        played = Played(running, self.state, outcome.state, commands, outcome.events)
        self._enter(outcome.state, None)
        if pact_rules := self.rules.pact_rules():
            self.deal(after_step(self.dealings, pact_rules, played, finished=self.finished))
        if self.drafts:
            self.reread_drafts()
        return Record(step, answers, events + outcome.events, tuple(dice.rolls), self.state, None, defaulted)
