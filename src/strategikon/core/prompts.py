"""A prompt is a question to one seat, with its legal choices and a default."""

from collections.abc import Iterable, Sequence
from dataclasses import field
from typing import Any, ClassVar, Final

from strategikon.core.frozen import dataclass
from strategikon.core.words import capitalised

UMPIRE: Final = "umpire"  # a seat in every game; it sees all, and its orders are corrections
ONLY_NOTHING: Final = ("nothing",)  # the verbs of a prompt that has no question, and only needs an answer

Answer = tuple[str, ...]  # orders in their standard spelling, as the order log keeps them
# The same orders as typed values, which the rules carry out. `str()` gives each one's standard spelling.
Commands = tuple[Any, ...]


class Command:
    """A base for commands that are frozen dataclasses. `TEXT` is the spelling, with a gap for each field."""

    TEXT: ClassVar[str]

    def __str__(self) -> str:
        return self.TEXT.format_map(vars(self))


def spelling(commands: Iterable[object]) -> Answer:
    """A command may take several lines."""
    text = "\n".join(map(str, commands))
    return tuple(text.split("\n")) if text else ()


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class Choice:
    """One answer on offer. If it is made from text alone, that text is its command and its label."""

    order: str
    note: str = ""  # its cost or risk
    places: tuple[str, ...] = ()  # what to tap on the map, in turn
    times: int = 1  # how often it may be picked
    label: str = ""  # what people read, under the title of its menu
    can_undo: bool = False  # whether its seat can change it or take it back after giving it
    command: Any = field(default=None, compare=False)
    grave: bool = False  # it gives something up for good, so a page never preselects it, and asks first

    def __post_init__(self) -> None:
        if not self.label:
            object.__setattr__(self, "label", capitalised(self.order))
        if self.command is None:
            object.__setattr__(self, "command", self.order)

    @classmethod
    def of(
        cls,
        command: object,
        label: str = "",
        note: str = "",
        places: tuple[str, ...] = (),
        times: int = 1,
        can_undo: bool = False,
        grave: bool = False,
    ) -> "Choice":
        return cls(str(command), note, places, times, label, can_undo, command, grave)


@dataclass(frozen=True, slots=True)
class Menu:
    """Choices of which `least` to `most` are picked."""

    title: str
    choices: Sequence[Choice]
    least: int = 1
    most: int = 1
    all_or_none: bool = False  # a hint for pages: the rules refuse any number between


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
    stay_open: str = ""  # an order that, added to an answer, keeps the seat's offers open after it
    waiting: str = ""  # for an offer whose answer another seat waits for: a few words that say what it is
    public: bool = False  # every seat sees an answer as soon as it is given
    parts: tuple["Prompt", ...] = ()  # the questions that it joins, if one answer is to serve for several

    @property
    def choices(self) -> list[Choice]:
        return [choice for menu in self.menus for choice in menu.choices]

    def offered(self) -> dict[str, Any]:
        """The command of each choice, by its order."""
        return {choice.order: choice.command for menu in self.menus for choice in menu.choices}

    def commands(self, answer: Answer) -> Commands:
        """The commands of the choices that an answer picks."""
        offered = self.offered()
        return tuple(map(offered.get, answer, answer))
