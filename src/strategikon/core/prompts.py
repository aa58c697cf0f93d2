"""A prompt is a question to one seat, with its legal choices and a default."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

UMPIRE: Final = "umpire"  # a seat in every game; it sees all, and its orders are corrections

Answer = tuple[str, ...]  # orders in their standard spelling, as the order log keeps them


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class Choice:
    order: str
    note: str = ""  # its cost or risk
    places: tuple[str, ...] = ()  # what to tap on the map, in turn
    times: int = 1  # how often it may be picked


@dataclass(frozen=True, slots=True)
class Menu:
    """Choices of which `least` to `most` are picked."""

    title: str
    choices: Sequence[Choice]
    least: int = 1
    most: int = 1


@dataclass(frozen=True, slots=True)
class Blank:
    """A gap in a phrase. With no options it takes free text, such as the example."""

    name: str
    options: tuple[str, ...] = ()
    example: str = ""


@dataclass(frozen=True, slots=True)
class Phrase:
    """An order with too many forms to list, such as "give {amount} gold to {realm}"."""

    title: str
    template: str
    blanks: tuple[Blank, ...]
    note: str = ""


@dataclass(frozen=True, slots=True)
class Prompt:
    """An answer picks from each menu, or else fills in one phrase."""

    step: str  # prompts of one step resolve together; a game never uses the name again
    seat: str
    kind: str
    question: str
    rule: str
    menus: Sequence[Menu] = ()
    default: Answer = ()
    phrases: tuple[Phrase, ...] = ()
    verbs: tuple[str, ...] = ()  # the first words of its orders; with none, it takes any text
    sealed: bool = False  # orders build up in secret, and can be changed until the step resolves
    patient: bool = False  # neither `advance` nor an ordinary deadline applies the default
    forced: bool = False  # the default is the only answer, so nobody waits for it
    tables: tuple[Table, ...] = ()  # what the seat needs to know in order to choose
