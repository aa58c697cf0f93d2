"""The registry of the kinds of game. Code outside the rules learns what differs between games here."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any, Protocol, cast

from strategikon.core.events import Event
from strategikon.core.frozen import dataclass
from strategikon.core.prompts import Prompt, Table
from strategikon.core.rules import Rules
from strategikon.core.scene import Arrow, Scene
from strategikon.core.view import View

# Each kind's module defines KIND. It is imported on first use, so that commands start quickly.
KINDS = {name: f"strategikon.kinds.{name}" for name in ("campaign", "diplomacy", "battle")}
VICTORY = "Victory"  # the title of the table that says what `Kind.progress` does


@dataclass(frozen=True, slots=True)
class Setting:
    """One field of the new-game form."""

    path: str
    value: Any
    options: Mapping[str, str] | None = None  # labels, by the values that a scenario file uses
    ticks: bool = False  # whether several options can be chosen
    title: str = ""  # a label, for a setting whose name says too little
    suggested: str = ""  # the option that the form starts with, for a built-in scenario
    help: str = ""
    notes: Mapping[str, str] | None = None  # a line about each option; with these, all are shown at once
    by_link: str = ""  # the option to start with when several people play by link
    needs: tuple[str, str] | None = None  # for a tick: another setting's path, and the option that it needs

    @property
    def name(self) -> str:
        return self.path.rpartition(".")[2]


@dataclass(frozen=True, slots=True)
class SettingGroup:
    title: str
    settings: tuple[Setting, ...]


@dataclass(frozen=True, slots=True)
class RuleInForce:
    """One setting of a game, with the value that the game really uses."""

    table: str  # as a scenario file names it; empty for a key at the top
    name: str
    value: Any
    usual: Any = None  # None if the rulebooks give no usual value
    rules: tuple[str, ...] = ()  # the rules that it changes, if their text doesn't name it


def flattened(table: Mapping[str, Any], start: str = "") -> Iterator[tuple[str, Any]]:
    """The values in nested tables, under dotted names."""
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from flattened(value, f"{start}{key}.")
        else:
            yield f"{start}{key}", value


@dataclass(frozen=True, slots=True)
class Fixture:
    """A table battle that is waiting for its result."""

    region: str
    # The attacker first; each has `force`, `stands` and `realms`. There are none if the fog hides them.
    sides: tuple[Any, ...]
    defeat: str  # how a side is beaten, in words
    has_city: bool = False  # whether the defender may lose one, besides its camp


@dataclass(frozen=True, slots=True)
class Screen:
    """A prompt's own screen, which the web app shows in place of the general form."""

    template: str  # in web/templates/screens, without ".html"; it defines `show(form, question, data)`
    data: Any
    tall: bool = False  # whether it needs the whole height of a phone, and hides the map
    heading: str = ""  # shown in place of the question, if the screen itself says most of that
    says_all: bool = False  # whether it says all of the question, which is otherwise given below it
    key: str = ""  # if given, what is half entered on it outlasts its step, for the next with this key
    previews: bool = False  # whether its template also defines `preview(trial)`
    on_map: bool = False  # whether it is answered by taps on the map, which then keeps its room


class Logged(Protocol):
    """An event as the log keeps it."""

    @property
    def type(self) -> str: ...
    @property
    def phase(self) -> str: ...
    @property
    def words(self) -> str: ...
    @property
    def weight(self) -> int: ...
    @property
    def data(self) -> Mapping[str, Any]: ...
    @property
    def arrows(self) -> Sequence[Arrow]: ...


@dataclass(frozen=True, slots=True)
class Frame:
    """The map just after one of the moves that a step carried out."""

    scene: Scene
    events: tuple[int, ...]  # which of the step's events tell of it
    places: tuple[str, ...]  # to bring into view


@dataclass(frozen=True, slots=True)
class Ending:
    """How a game ended."""

    winners: tuple[str, ...]  # several share a draw
    cause: str = ""
    scores: Table | None = None  # how each score was made up, the highest first
    heading: str = "The game is over"


@dataclass(frozen=True, slots=True)
class Progress:
    """How near a seat is to one way of winning, by what is public."""

    seat: str
    words: str  # such as "4 of 10 cities"
    share: float  # from 0 to 1
    met: bool


@dataclass
class Ledger(Protocol):
    """One book of a realm's accounts, for one year."""

    year: int
    book: str
    opening: int
    lines: list[Any]  # each has `season`, `region`, `amount`, `balance`, `cause` and `rule`

    @property
    def closing(self) -> int: ...


@dataclass(frozen=True, slots=True)
class Combat:
    """One combat of a replay, in words."""

    heading: str
    sums: tuple[str, ...]
    outcome: str


@dataclass(frozen=True, slots=True)
class ReplayPage:
    heading: str
    picture: str  # SVG
    lines: tuple[str, ...]
    combats: tuple[Combat, ...]  # as the picture numbers them, from 1


class Replay(Protocol):
    """A battle by the program: its start, each of its bounds, and its end."""

    title: str
    pages: int

    def page(self, number: int, link: str = "") -> ReplayPage:
        """With a `link`, such as "#sums-", combat 1 in the picture leads to "#sums-1"."""


class Kind:
    """A kind of game. A subclass sets the first four attributes, and overrides whatever else it has."""

    title: str
    reader: str  # a module with `gather` and `build`: see scenarios.scenario.Reader
    bots: str  # a module with the bot `steady`, which also stands in for any of ours that it lacks
    rule_pages: tuple[str, ...]  # in docs/rules, without ".md"
    editor: str = ""  # a module for the workshop, if it can make this kind: see workshop.editor.Editor
    featured: tuple[str, ...] = ()  # built-in scenarios, in their order on the home page
    usual_standing_orders: tuple[str, ...] = ()
    has_dice = False
    has_battles = False
    battle_event = ""  # the event that gives a battle's result, with its `region` and a `label` of its own
    has_accounts = False
    has_neutral_umpire = True  # the default; without one, the umpire's link shows no secrets
    amender = ""  # a module, if its running games can be amended: see scenarios.amendments.Amender
    storyteller = ""  # a module with a TELLER, if it has a saga: see saga.teller.Teller
    replayed = ""  # the type of the event that reports a battle by the program
    fighting_prompt = ""  # the kind of prompt that stays open while combats are entered one by one

    def import_all_rules(self) -> None:
        """Define the tasks and events of the rules that are imported only when a scenario uses them."""

    def settings(self, data: Mapping[str, Any]) -> Iterable[SettingGroup]:
        """What the new-game form offers for a scenario. The first group holds the main choices."""
        return ()

    def screen(self, view: View[Any], prompt: Prompt) -> Screen | None:
        """The screen for one of the viewer's prompts or offers. With none, it gets the general form."""
        return None

    def rules_in_force(self, rules: Rules[Any], data: Mapping[str, Any]) -> Iterable[RuleInForce]:
        """Every setting of a game that was made from a scenario's data."""
        return ()

    def preview(self, view: View[Any], prompt: Prompt, text: str) -> object:
        """What some orders would mean, for the `preview(trial)` macro of the prompt's screen."""
        return None

    def tally(self, view: View[Any]) -> Mapping[str, str]:
        """Each seat's score in a few words, while the `fighting_prompt` is open."""
        return {}

    def in_words(self, rules: Rules[Any], event: Logged) -> str:
        """An event's sentence for a player's short news, with any notation spelt out."""
        return event.words

    def has_moves(self, events: Sequence[Logged]) -> bool:
        """Whether a step with these events carried out moves that can be watched one by one."""
        return False

    def frames(self, before: View[Any], after: View[Any], events: Sequence[Logged]) -> Sequence[Frame]:
        """The map before a step's moves, after each and at the end, from one seat's views and events."""
        return ()

    def progress(self, rules: Rules[Any], state: Any) -> Sequence[Progress]:
        """How near the seats are to the scenario's victory conditions and goals, if it has any."""
        return ()

    def counts(self, rules: Rules[Any], end: Any, events: Iterable[Event]) -> Mapping[str, int]:
        """Figures of a finished game that only this scenario has, for the lab."""
        return {}

    def other_names(self, view: View[Any]) -> Mapping[str, str]:
        """Names that bear a seat's shield on a page, such as its armies', each with its seat."""
        return {}

    def ending(self, view: View[Any]) -> Ending:
        """For a game that is over."""
        return Ending(view.rules.winners(view.state))

    def replay(self, data: Mapping[str, Any], liveries: Mapping[str, Any]) -> Replay:
        """The pictures of a `replayed` event, from its data in the log and each side's `atlas` livery."""
        raise NotImplementedError

    def table_battles(self, view: View[Any]) -> Sequence[Fixture]:
        """The battles that are waiting for the table."""
        return ()

    def hand_to_program(self, offers: Iterable[Prompt], region: str) -> tuple[str, str] | None:
        """The umpire's order that lets the program fight a table battle, and the step that takes it."""
        return None

    def ledgers(
        self, start: View[Any], now: View[Any], names: Collection[str], log: Iterable[Any], *, new: bool
    ) -> Sequence[Ledger]:
        """The accounts that the viewer may see. The log follows `start`, or sets up the game if `new`.

        `names` are all that the realm has had.
        """
        return ()


def kind_named(name: str) -> Kind:
    return cast(Kind, import_module(KINDS[name]).KIND)


def kind_of(rules: Rules[Any]) -> Kind:
    """A kind has the name of the package that defines its state."""
    return kind_named(rules.state_type.__module__.split(".")[1])
