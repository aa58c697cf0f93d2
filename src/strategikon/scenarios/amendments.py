"""What a kind of game must offer for its running games to be amended. `Kind.amender` names the module."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from importlib import import_module
from typing import Any, Protocol, cast

from strategikon.core.dice import Roll
from strategikon.core.errors import Mistake
from strategikon.core.events import Event
from strategikon.core.frozen import dataclass
from strategikon.core.names import find, fold
from strategikon.core.words import listed, quoted
from strategikon.scenarios.scenario import Scenario

LONGEST_AMENDMENT = 20_000  # characters
MORE = "more"  # a form with this field takes any other KEY=VALUE there


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    label: str
    required: bool = True
    options: Sequence[str] = ()  # one of these must be chosen
    several: bool = False  # whether any number of the options may be
    example: str = ""
    labels: Mapping[str, str] = field(default_factory=dict)  # for options whose names say too little
    lines: bool = False  # whether its text may have several
    value: str = ""


@dataclass(frozen=True, slots=True)
class Form:
    kind: str
    title: str
    help: str
    fields: tuple[Field, ...]
    offered: bool = True  # If nothing is left to choose, the form is hidden, but can still be typed.


@dataclass(frozen=True, slots=True)
class Amendment:
    """What the umpire asked for, as typed."""

    kind: str
    values: Mapping[str, str]

    def __getitem__(self, name: str) -> str:
        return self.values.get(name, "")

    @property
    def words(self) -> tuple[str, ...]:
        """The spelling that the log keeps, and that `read_amendment` reads."""
        return self.kind, *(f"{name}={value}" for name, value in self.values.items())


@dataclass(frozen=True, slots=True)
class Amended:
    scenario: Scenario  # its seats are the old ones in the same order, and then any new one
    state: Any
    events: tuple[Event, ...]
    rolls: tuple[Roll, ...] = ()
    names: Mapping[str, str] = field(default_factory=dict)  # the new name of whatever was renamed
    reword: Callable[[str], str] = str  # puts the new names in an order


class Amender(Protocol):
    def forms(self, scenario: Scenario, state: Any) -> Sequence[Form]:
        """The first form of each kind has every field of that kind. They may use only public facts."""

    def amend(self, scenario: Scenario, state: Any, secret: str, amendment: Amendment) -> Amended:
        """This changes nothing. It raises a Mistake if the amendment can't be made now."""


def amender_for(scenario: Scenario) -> Amender:
    if not scenario.kind.amender:
        raise Mistake(f"Only a campaign can be amended, and this is a game of {scenario.kind.title}.")
    return cast(Amender, import_module(scenario.kind.amender))


def read_amendment(words: Sequence[str], forms: Sequence[Form]) -> Amendment:
    """The first word is the kind. Each other is FIELD=VALUE, or else the value of the next empty field."""
    if sum(map(len, words)) > LONGEST_AMENDMENT:
        raise Mistake(f"An amendment may have {LONGEST_AMENDMENT:,} characters at most.")
    if any(unicodedata.category(letter) == "Cs" for word in words for letter in word):
        raise Mistake("Some of its letters can't be read. Set your terminal to UTF-8, and try again.")
    kind = find(next(iter(words), ""), dict.fromkeys(form.kind for form in forms), "amendment")
    fields = {each.name: each for each in next(form for form in forms if form.kind == kind).fields}
    values: dict[str, str] = {}
    loose: list[str] = []
    more: list[str] = []
    for word in words[1:]:
        key, equals, value = word.partition("=")
        if equals and fold(key) == MORE and MORE in fields:
            more.append(value)
        elif equals and fold(key) in values:
            raise Mistake(f"{fold(key)} is given twice. Keep one.")
        elif equals and fold(key) in fields:
            values[fold(key)] = value
        else:
            (more if equals and MORE in fields else loose).append(word)
    empty = [name for name in fields if name not in values and name != MORE]
    if len(loose) > len(empty):
        raise Mistake(
            f"{quoted(loose[len(empty)])} is one word too many: {kind} takes {listed(fields)}. "
            "Put quotes around a name that has a space."
        )
    values |= {**dict(zip(empty, loose, strict=False)), MORE: "\n".join(more)}
    given = {name: text for name in fields if (text := values.get(name, "").strip())}
    if missing := [each.name for each in fields.values() if each.required and each.name not in given]:
        raise Mistake(f"To amend the {kind}, give its {listed(missing)}, as in {missing[0]}=...")
    return Amendment(kind, given)
