"""Pacts: terms that two seats agree in private. They bind nobody, but the program says who kept them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace
from typing import Final, Generic, Literal, TypeVar

from strategikon.core.errors import Unreadable
from strategikon.core.events import Event
from strategikon.core.frozen import dataclass
from strategikon.core.names import fold
from strategikon.core.patterns import any_case
from strategikon.core.prompts import UMPIRE, Commands, Menu
from strategikon.core.stored_fields import FailFastTuple
from strategikon.core.words import counted, listed, quoted

S = TypeVar("S")

PactKind = Literal["peace", "alliance", "keep-out", "support", "carry", "draw"]
PEACEFUL: Final = ("peace", "alliance")
MOST_PLACES: Final = 8  # that one pact may name
_AND = any_case(r" and ")  # alone, AND may be a province's code
_LEADING_AND = any_case(r"^ and ")
_OPENINGS: dict[PactKind, str] = {
    "peace": r"peace",
    "alliance": r"(?:an )?(?:alliance|ally)(?: against)?",
    "keep-out": r"(?:keep|stay)[ -]?out(?: of)?",
    "support": r"support",
    "carry": r"carry",
    "draw": r"(?:a )?draw",
}


@dataclass(frozen=True, slots=True)
class Terms:
    kind: PactKind
    against: str = ""  # the enemy of an alliance
    places: FailFastTuple[str] = ()  # to keep out of; or the one place where the helped unit is going
    helper: str = ""  # the party that supports or carries
    unit: str = ""  # the unit that is helped, such as "A PAR"
    helping_unit: str = ""


@dataclass(frozen=True, slots=True)
class Pact:
    number: int  # counted between its two parties, so that it tells nothing of other seats' pacts
    by: str
    to: str
    terms: Terms
    words: str
    turns: int  # that are left
    agreed: bool = False
    at: str = ""  # the province that a carrying fleet has reached
    waiting: bool = False  # it has come to fetch the army, which has yet to board
    period: str = "turn"  # what its game calls a turn

    @property
    def time_left(self) -> str:
        return f"{counted(self.turns, self.period)} left"

    @property
    def parties(self) -> tuple[str, str]:
        return self.by, self.to

    def other(self, seat: str) -> str:
        return self.to if seat == self.by else self.by

    def renamed(self, names: Mapping[str, str]) -> "Pact":
        """With new names for its seats and places. Its `words` stay as they were agreed."""
        terms = self.terms
        by, to, against, helper, unit, *places = (
            names.get(name, name)
            for name in (*self.parties, terms.against, terms.helper, terms.unit, *terms.places)
        )
        terms = replace(terms, against=against, helper=helper, unit=unit, places=tuple(sorted(places)))
        return replace(self, by=by, to=to, terms=terms)


@dataclass(frozen=True, slots=True)
class PactNews:
    """Something that happened to a pact. Only its parties are told."""

    pact: Pact
    what: Literal[
        "suggested", "agreed", "refused", "withdrawn", "lapsed", "kept", "broken", "ended", "restored"
    ]
    why: str = ""
    broken_by: FailFastTuple[str] = ()

    @property
    def speaker(self) -> str:
        pact = self.pact
        parties = {"suggested": pact.by, "withdrawn": pact.by, "agreed": pact.to, "refused": pact.to}
        return parties.get(self.what, UMPIRE)

    def words(self) -> str:
        left = ""
        if self.what == "kept":
            left = f"It has {self.pact.time_left}." if self.pact.turns else "It is now over."
        return " ".join(filter(None, (f"{self.what.capitalize()}: {self.pact.words}.", self.why, left)))


@dataclass(frozen=True, slots=True)
class Played(Generic[S]):
    """A step that has just resolved."""

    name: str
    before: S
    after: S
    commands: Mapping[str, Commands]  # by seat; they may be secret
    events: Sequence[Event]  # when a pact is judged, only those that both its parties may see


@dataclass(frozen=True, slots=True)
class Finding:
    """What one step meant for an agreed pact."""

    broken: Mapping[str, str] = field(default_factory=dict)  # a sentence for each party that broke it
    done: bool = False  # it is fulfilled, though it may have turns left
    void: str = ""  # why it can't be kept any more, through nobody's fault
    at: str = ""
    waiting: bool = False
    doubt: str = ""  # what the parties could not see


class PactRules(ABC, Generic[S]):
    """What a kind of game allows in a pact, and how it tells whether one was kept."""

    period = "turn"  # what it calls the time after which a pact is judged

    @abstractmethod
    def menus(self, state: S, by: str, to: str) -> Sequence[Menu]:
        """What one seat could suggest to another. The choices picked from one menu make one pact."""

    @abstractmethod
    def read(self, state: S, by: str, to: str, text: str) -> Terms:
        """Parse typed terms against the position as `by` sees it, or raise a Mistake."""

    @abstractmethod
    def words(self, terms: Terms) -> str:
        """The terms, as both parties read them, with no full stop."""

    @abstractmethod
    def turns(self, terms: Terms) -> int:
        """How long such a pact lasts."""

    @abstractmethod
    def judge(self, pact: Pact, played: Played[S], agreed: Sequence[Pact]) -> Finding:
        """`agreed` has all the pacts of the two parties. Both read the finding, so it can hold no secret."""

    def also_known(self, pact: Pact, played: Played[S]) -> Iterable[Event]:
        """What both parties know of a step, though they were not told it by the same event."""
        return ()

    @abstractmethod
    def ends_turn(self, played: Played[S]) -> bool: ...

    def hint(self) -> str:
        """How to make the pacts that the menus don't always have."""
        return ""

    def time_to_talk(self, state: S) -> bool:
        """Whether bots should now suggest their pacts for this turn."""
        return False

    def why_too_late(self, suggestion: Pact, played: Played[S]) -> str:
        """Why a step has made it too late to agree, if it has. This may rest only on what is public."""
        return ""

    def board_changed(self, played: Played[S]) -> bool:
        return True

    def helpers(self, played: Played[S]) -> Iterable[tuple[str, str]]:
        """The pairs of seats of which one helped the other, for all to see."""
        return ()

    def own_part(self, state: S, pact: Pact, seat: str) -> str:
        """What a party has to order now, if anything."""
        return ""

    def would_break(self, state: S, pact: Pact, seat: str, commands: Commands, agreed: Sequence[Pact]) -> str:
        """How a party's unresolved orders would break a pact, if they would."""
        return ""


def split_terms(text: str, examples: Mapping[PactKind, str]) -> tuple[PactKind, str]:
    """The kind of some typed terms, and the words after it. `examples` has the kinds that a game allows."""
    lines = [" ".join(line.split()).rstrip(".") for line in re.split(r"[\n;]", text) if line.strip()]
    for kind in examples:
        found = [re.fullmatch(rf"{_OPENINGS[kind]}\b:? ?(.*)", line, re.IGNORECASE) for line in lines]
        rests = [match[1] for match in found if match]
        if not lines or len(rests) < len(lines) or (len(lines) > 1 and kind != "keep-out"):
            continue
        if rests[0] and kind in ("peace", "draw"):
            raise Unreadable(f'Write "{examples[kind]}" alone: {quoted(rests[0])} can\'t be added to it.')
        return kind, ", ".join(rests)
    problem = f"{quoted(text)} is not one pact of this game." if lines else "Say what the pact is."
    raise Unreadable(f"{problem} Write terms such as {listed(map(quoted, examples.values()), 'or')}.")


def names_in(text: str, known: Iterable[str] = ()) -> list[str]:
    """The names in a list such as "Burgundy, Picardy and Ruhr". A known name is never cut at its "and"."""
    whole, names = set(map(fold, known)), list[str]()
    for part in text.split(","):
        last = _LEADING_AND.sub("", part)
        kept = [each for each in (part, last) if fold(each) in whole]
        names += filter(str.strip, kept[:1] or _AND.split(last))
    if len(names) > MOST_PLACES:
        raise Unreadable(f"One pact can name at most {MOST_PLACES} places.")
    return [name.strip() for name in names] or [""]
