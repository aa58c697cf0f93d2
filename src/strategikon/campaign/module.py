"""House rules are modules. A module adds steps and modifiers; the base game never names one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from strategikon.battle.forces import Force
from strategikon.campaign.books import Book
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Procedure
from strategikon.campaign.state import Battle, Proposal, Season, Task
from strategikon.campaign.turn import Turn
from strategikon.campaign.world import World
from strategikon.core.errors import Illegal
from strategikon.core.events import Event
from strategikon.core.names import fold
from strategikon.core.prompts import Choice, Table
from strategikon.core.scene import Mark
from strategikon.core.words import counted, quoted

if TYPE_CHECKING:
    from strategikon.campaign.steps.corrections import Corrected

# What carries it out, given the words after its verb; its title; and its form, such as "{realm} {region}".
Correction = tuple[Callable[[Turn, str], "Corrected"], str, str]


class YearStep(NamedTuple):
    """A procedure's place in the year. Within a season, lower ranks come first; armies move at 50."""

    season: Season
    rank: int
    kind: str


class Deal:
    """One kind of offer that a realm can put to another."""

    kind: ClassVar[str]

    def check(self, position: Position, proposal: Proposal) -> None:
        """Raise Illegal if it can't be carried out now."""

    def carry_out(self, turn: Turn, proposal: Proposal) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class NoSettings:
    pass


class Module:
    """Override what the house rule needs."""

    title: ClassVar[str] = ""
    needs: ClassVar[tuple[str, ...]] = ()  # modules that it brings with it
    field_verbs: ClassVar[tuple[str, ...]] = ()  # the first words of its field choices
    realm_table: ClassVar[str] = "Realms"  # where its realm facts are shown
    room_rule: ClassVar[str] = ""  # the rule to cite when its `room` is too small

    # A dataclass of its numbers, which a scenario changes in a table named after the module.
    Settings: ClassVar[type[Any]] = NoSettings

    def __init__(self, settings: Any, world: World) -> None:
        """A ValueError, here or from the settings, tells the scenario's author what to mend."""
        self.settings = settings
        self.world = world

    # What it adds.

    @classmethod
    def region_columns(cls, settings: Any) -> Mapping[str, Any]:
        """Further keys of a scenario's regions, with their types. They arrive in Region.facts."""
        return {}

    @classmethod
    def realm_columns(cls, settings: Any) -> Mapping[str, Any]:
        return {}

    def doubts(self) -> Iterable[str]:
        """Warnings about the scenario."""
        return ()

    def books(self) -> Iterable[Book]:
        return ()

    def procedures(self) -> Iterable[Procedure]:
        return ()

    def year(self) -> Iterable[YearStep]:
        return ()

    def offers(self) -> Iterable[Procedure]:
        """What a realm may do unasked, whenever the procedure has a prompt for Task(kind, realm)."""
        return ()

    def deals(self) -> Iterable[Deal]:
        return ()

    def corrections(self) -> Mapping[str, Correction]:
        """By verb, what the umpire can put right besides the numbers in its books."""
        return {}

    # What it does.

    def begin(self, turn: Turn) -> None:
        """Once, before the first year."""

    def on(self, turn: Turn, event: Event) -> None:
        """After every event."""

    def before_battle(self, position: Position, battle: Battle) -> Iterable[Task]:
        return ()

    def has_business(self, position: Position, realm: str) -> bool:
        """Whether play stops at a realm's move for the sake of an offer, though its army has no choice."""
        return False

    def field_choices(self, position: Position, realm: str, stages: int) -> Iterable[Choice]:
        """Other things to do with the stages of a move, in a hostile region, in place of a siege."""
        return ()

    def read_field_order(self, position: Position, realm: str, stages: int, order: str) -> str:
        """The field choice that a typed order stands for; or Illegal."""
        return order

    def field_order(self, turn: Turn, realm: str, order: str) -> int:
        """Carry out one of its field choices, and return the stages spent."""
        raise NotImplementedError

    # What it modifies.

    def bars_march(self, position: Position, realm: str, sea_stages: int) -> Illegal | None:
        return None

    def siege_modifiers(self, position: Position, region: str) -> Iterable[tuple[str, int]]:
        """Each with its cause, such as ("city wall", -1)."""
        return ()

    def arm(self, position: Position, battle: Battle, force: Force) -> Force:
        """A side as it takes the field in a battle by the program."""
        return force

    def raises(self, position: Position, region: str) -> bool:
        """Whether a region helps to rebuild this winter."""
        return True

    def room(self, position: Position, realm: str) -> int | None:
        """The most elements that a realm may rebuild now; None for no limit."""
        return None

    # What it shows.

    def realm_facts(self, position: Position, realm: str) -> Mapping[str, str]:
        """Further columns in the table of realms."""
        return {}

    def region_facts(self, position: Position, region: str) -> Mapping[str, str]:
        return {}

    def tables(self, position: Position) -> Iterable[Table]:
        return ()

    def marks(self, position: Position) -> Iterable[Mark]:
        return ()


class Economy(Module):
    """A campaign has exactly one. It rebuilds the armies in winter."""

    def worth(self, troop: str) -> int:
        """What makes an element cheap or dear, for the defaults of C15."""
        raise NotImplementedError


M = TypeVar("M", bound=Module)


def _keep_apart(modules: Iterable[Module], what: str, names: Callable[[Module], Iterable[str]]) -> None:
    """With one name between them, two modules would silently share a figure, or one lose its step."""
    users: dict[str, Module] = {}
    for module in modules:
        for name in names(module):
            if (other := users.setdefault(fold(name), module)) is not module:
                both = " and ".join(quoted(each.title or type(each).__name__) for each in (other, module))
                raise ValueError(f"{both} each have {what} called {quoted(name)}. Give one another name.")


class HouseRules:
    """The modules of one campaign, asked together."""

    def __init__(self, economy: Economy, others: Sequence[Module] = ()) -> None:
        self.economy = economy
        self.modules = (economy, *others)
        _keep_apart(self.modules, "a book", lambda module: (book.name for book in module.books()))
        _keep_apart(self.modules, "a procedure", lambda m: (p.kind for p in (*m.procedures(), *m.offers())))
        self.books = {book.name: book for module in self.modules for book in module.books()}
        self.deals = {deal.kind: deal for module in self.modules for deal in module.deals()}
        self.field_verbs = {verb: module for module in self.modules for verb in module.field_verbs}

    def has(self, kind: type[Module]) -> bool:
        return any(isinstance(module, kind) for module in self.modules)

    def module(self, kind: type[M]) -> M:
        """One that is sure to be on, since the asker needs it."""
        return next(module for module in self.modules if isinstance(module, kind))

    def has_business(self, position: Position, realm: str) -> bool:
        return any(module.has_business(position, realm) for module in self.modules)

    def bars_march(self, position: Position, realm: str, sea_stages: int) -> Illegal | None:
        return next(filter(None, (m.bars_march(position, realm, sea_stages) for m in self.modules)), None)

    def raises(self, position: Position, region: str) -> bool:
        return all(module.raises(position, region) for module in self.modules)

    def room(self, position: Position, realm: str) -> int:
        limits = (module.room(position, realm) for module in self.modules)
        return max(0, min([len(position.realm(realm).reserve), *(n for n in limits if n is not None)]))

    def bars_rebuilding(self, position: Position, realm: str, elements: int) -> Illegal | None:
        for module in self.modules:
            room = module.room(position, realm)
            if room is not None and elements > max(0, room):
                more = counted(max(0, room), "more element")
                return Illegal(f"{module.title}: your realm has room for {more}.", module.room_rule)
        return None

    def cheapest_first(self, elements: Iterable[str]) -> list[str]:
        return sorted(elements, key=self.economy.worth)

    def dearest_first(self, elements: Iterable[str]) -> list[str]:
        return sorted(elements, key=self.economy.worth, reverse=True)
