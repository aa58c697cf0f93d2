"""A campaign at one moment, and what the base rules and the house rules can say about it.

A position asks its house rules, and they read the position, so both are in this file.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from strategikon.battle.forces import Force
from strategikon.campaign.books import Book
from strategikon.campaign.kept import kept
from strategikon.campaign.state import Army, Battle, Realm, State
from strategikon.campaign.tasks import Task
from strategikon.campaign.world import World
from strategikon.core.errors import Illegal
from strategikon.core.events import Event
from strategikon.core.names import find
from strategikon.core.prompts import Choice, Table
from strategikon.core.scene import Mark
from strategikon.core.words import counted


class Position:
    hidden_names: tuple[str, ...] = ()  # of armies that the fog hides, which a new name must not repeat

    def __init__(self, world: World, house: "HouseRules", state: State) -> None:
        self.world = world
        self.settings = world.settings
        self.house = house
        self.state = state

    def realm(self, name: str) -> Realm:
        return self.state.realms[name]

    def army(self, name: str) -> Army:
        """A realm's name stands for its first army, since a club's module may know of no other."""
        realms = self.state.realms
        if (realm := realms.get(name)) and len(realm.armies) == 1:
            return realm.armies[0]
        known = self.house.realms_of_armies
        if realm := realms.get(known.get(name, name)):
            for army in realm.armies:
                if army.name == name:
                    return army
        for army in self.state.armies:
            if army.name == name:
                known[name] = army.realm
                return army
        return realms[name].first_army

    @kept("realms")
    def armies_by_region(self) -> Mapping[str | None, Sequence[Army]]:
        found: dict[str | None, list[Army]] = {}
        for realm in self.state.realms.values():
            for army in realm.armies:
                found.setdefault(army.region, []).append(army)
        return found

    def largest_army(self, realm: str) -> int:
        """G4. A list that is longer than the limit may still be fielded whole."""
        lists = (army.army_list.largest for army in self.world.realms[realm].armies)
        return max(self.settings.largest_army, *lists)

    def realm_of(self, army: str) -> Realm:
        return self.state.realms[self.army(army).realm]

    def playing(self) -> list[Realm]:
        """The players' realms that are still in the game, in seat order."""
        return [realm for realm in self.state.realms.values() if realm.seated and not realm.out]

    def realm_named(self, text: str) -> str:
        return find(text, self.state.realms, "realm")

    def region_named(self, text: str) -> str:
        return find(text, self.world.regions, "region")

    def owner(self, region: str) -> str | None:
        return self.state.owners.get(region)

    def cities(self, realm: str) -> list[str]:
        """In the order of the scenario."""
        return list(self.cities_by_owner().get(realm, ()))

    @kept("owners")
    def cities_by_owner(self) -> Mapping[str | None, Sequence[str]]:
        found: dict[str | None, list[str]] = {}
        for region in self.world.regions:
            found.setdefault(self.state.owners.get(region), []).append(region)
        return found

    def home(self, realm: str) -> str | None:
        """Its capital, or failing that another of its cities."""
        capital = self.state.realms[realm].capital
        return capital if self.state.owners.get(capital) == realm else next(iter(self.cities(realm)), None)

    def tributaries(self, overlord: str) -> list[str]:
        return [realm.name for realm in self.state.realms.values() if realm.overlord == overlord]

    def at_war(self, one: str, other: str) -> bool:
        first, second = self.state.realms[one], self.state.realms[other]
        return other in first.enemies or (one != other and not (first.seated and second.seated))

    def allied(self, one: str, other: str) -> bool:
        first = self.state.realms[one]
        return other in first.allies or first.overlord == other or self.state.realms[other].overlord == one

    def is_friendly(self, realm: str, region: str) -> bool:
        owner = self.state.owners.get(region)
        if owner is None:
            return self._guards(realm, region)
        return owner == realm or self.allied(realm, owner)

    def _guards(self, realm: str, region: str) -> bool:
        """N1: a garrison is at home in its region, which stays neutral."""
        guard = self.state.realms[realm]
        return guard.role == "garrison" and guard.capital == region

    def is_hostile(self, realm: str, region: str) -> bool:
        """Neutral, or an enemy's."""
        owner = self.state.owners.get(region)
        return not self._guards(realm, region) if owner is None else self.at_war(realm, owner)

    def is_closed(self, realm: str, region: str) -> bool:
        return not self.is_friendly(realm, region) and not self.is_hostile(realm, region)

    def armies_in(self, region: str) -> list[Army]:
        return list(self.armies_by_region().get(region, ()))

    def enemies_in(self, realm: str, region: str) -> list[str]:
        """The names of the armies there that are at war with a realm."""
        armies = self.armies_by_region().get(region)
        return [army.name for army in armies if self.at_war(realm, army.realm)] if armies else []

    def defenders(self, region: str) -> list[Army]:
        """The armies there that belong to its owner."""
        owner = self.owner(region)
        return [army for army in self.realm(owner).armies if army.region == region] if owner else []

    def is_besieged(self, army: Army) -> bool:
        region = army.region
        if region is None or region not in self.state.sieges or self.owner(region) != army.realm:
            return False
        # An army that has come from outside to fight is before the walls, not behind them.
        battle = self.state.battles.get(region)
        return battle is None or battle.kind == "sally" or army.name not in battle.sides

    def is_besieging(self, army: Army) -> bool:
        siege = self.state.sieges.get(army.region or "")
        return siege is not None and siege.besieger == army.name

    def is_locked(self, army: Army) -> bool:
        """C14: it stands where a battle waits to be fought."""
        return army.region in self.state.battles

    def amount(self, book: str, holder: str) -> int:
        page = self.state.books.get(book)
        return page.get(holder, 0) if page else 0

    def note(self, page: str, holder: str) -> str:
        return self.state.notes.get(page, {}).get(holder, "")

    def is_ahead(self, kind: str) -> bool:
        """Whether such a task has yet to be finished this year."""
        return any(task.kind == kind for task in (*self.state.postponed, *self.state.tasks, *self.state.plan))

    def stem(self, task: Task) -> str:
        """How the names of a task's steps begin."""
        stem = f"{self.state.year}/{self.state.season}/{task.kind}"
        for name in task.subject:
            if name:
                stem += f"/{name}"
        return stem

    def step(self, task: Task, apart: str = "") -> str:
        """The name of a task's next step. Seats that answer apart have a step each."""
        stem = f"{self.stem(task)}/{apart}" if apart else self.stem(task)
        return f"{stem}/{self.state.used.get(stem, 0) + 1}"


class Hooks:
    """The part of a module that only reads a position. `Module` adds the part that changes it."""

    title: ClassVar[str] = ""
    field_verbs: ClassVar[tuple[str, ...]] = ()  # the first words of its field choices
    realm_table: ClassVar[str] = "Realms"  # where its realm facts are shown
    room_rule: ClassVar[str] = ""  # the rule to cite when its `room` is too small
    settings: Any

    def books(self) -> Iterable[Book]:
        return ()

    def before_battle(self, position: Position, battle: Battle) -> Iterable[Task]:
        return ()

    def has_business(self, position: Position, realm: str) -> bool:
        """Whether play stops at a realm's move for the sake of an offer, though its army has no choice."""
        return False

    def field_choices(self, position: Position, army: Army, stages: int) -> Iterable[Choice]:
        """Other ways to spend the stages of a move in a hostile region. Each command is a `FieldCommand`."""
        return ()

    def read_field_order(self, position: Position, army: Army, stages: int, order: str) -> object:
        """The command of the field choice that a typed order stands for. Raises Illegal if there is none."""
        raise NotImplementedError

    def bars_march(self, position: Position, realm: str, sea_stages: int) -> Illegal | None:
        return None

    def bars_army(self, position: Position, army: Army, sea_stages: int) -> Illegal | None:
        """Override this in place of `bars_march` if it matters which of a realm's armies marches."""
        return self.bars_march(position, army.realm, sea_stages)

    def siege_modifiers(self, position: Position, region: str) -> Iterable[tuple[str, int]]:
        """Each with its cause, such as ("city wall", -1)."""
        return ()

    def arm(self, position: Position, battle: Battle, force: Force) -> Force:
        """A side as it takes the field in a battle by the program."""
        return force

    def raises(self, position: Position, region: str) -> bool:
        """Whether a region helps to rebuild this winter."""
        return True

    def regions_not_raising(self, position: Position) -> Iterable[str]:
        """Bots ask this at each decision, so a module that has a list of them gives that."""
        return [region for region in position.world.regions if not self.raises(position, region)]

    def pays(self, position: Position, region: str) -> bool:
        """Whether a region gives its owner any gold this year."""
        return True

    def room(self, position: Position, realm: str) -> int | None:
        """The most elements that a realm may rebuild now; None for no limit."""
        return None

    def points(self, position: Position, realm: str) -> int:
        """What it adds to a realm's score. Scores are public, so it may read only what is."""
        return 0

    def realm_facts(self, position: Position, realm: str) -> Mapping[str, str]:
        """Further columns in the table of realms."""
        return {}

    def region_facts(self, position: Position, region: str) -> Mapping[str, str]:
        return {}

    def tables(self, position: Position) -> Iterable[Table]:
        return ()

    def marks(self, position: Position) -> Iterable[Mark]:
        return ()


M = TypeVar("M", bound=Hooks)


def _overriding(modules: Sequence[Hooks], *hooks: str) -> list[Hooks]:
    return [m for m in modules if any(getattr(type(m), hook) is not getattr(Hooks, hook) for hook in hooks)]


class HouseRules:
    """The modules of one campaign, asked together."""

    def __init__(
        self,
        modules: Sequence[Hooks],
        worth: Callable[[str], int],
        listeners: Sequence[Callable[[Any, Event], None]],
    ) -> None:
        self.modules = modules
        self._kinds = {kind for module in modules for kind in type(module).__mro__}
        self.economy = modules[0]
        self.worth = worth  # of a troop type, by the economy
        self.listeners = listeners  # each is called with the turn, after every event
        self.books = {book.name: book for module in modules for book in module.books()}
        self.field_verbs = {verb: module for module in modules for verb in module.field_verbs}
        # These questions are asked very often, and most modules have nothing to say to them.
        self._raisers = _overriding(modules, "raises")
        self._limiters = _overriding(modules, "room")
        self.siege_changers = _overriding(modules, "siege_modifiers")
        self._barriers = _overriding(modules, "bars_march", "bars_army")
        self.answers: dict[object, tuple[Any, Any]] = {}  # for `kept`
        self.last_look: Any = None  # for `FoggyTurn.look`
        self.realms_of_armies: dict[str, str] = {}  # where each was last found, which is looked at first
        self.public_books = {name for name, book in self.books.items() if book.public}
        self.scorers = _overriding(modules, "points")
        scored = {book.name for module in self.scorers for book in module.books() if book.public}
        self.plain_books = scored | {name for name, book in self.books.items() if book.in_plain_sight}

    def has(self, kind: type[Hooks]) -> bool:
        return kind in self._kinds

    def module(self, kind: type[M]) -> M:
        """A module that is sure to be on, since the caller needs it."""
        return next(module for module in self.modules if isinstance(module, kind))

    def has_business(self, position: Position, realm: str) -> bool:
        return any(module.has_business(position, realm) for module in self.modules)

    def bars_march(self, position: Position, army: Army, sea_stages: int) -> Illegal | None:
        for module in self._barriers:
            if refusal := module.bars_army(position, army, sea_stages):
                return refusal
        return None

    def raises(self, position: Position, region: str) -> bool:
        for module in self._raisers:  # noqa: SIM110, since `all` takes twice as long
            if not module.raises(position, region):
                return False
        return True

    def regions_not_raising(self, position: Position) -> frozenset[str]:
        return frozenset().union(*[module.regions_not_raising(position) for module in self._raisers])

    def pays(self, position: Position, region: str) -> bool:
        return all(module.pays(position, region) for module in self.modules)

    def room(self, position: Position, realm: str) -> int:
        room = len(position.realm(realm).reserve)
        for module in self._limiters:
            if (limit := module.room(position, realm)) is not None:
                room = min(room, limit)
        return max(0, room)

    def bars_rebuilding(self, position: Position, realm: str, elements: int) -> Illegal | None:
        for module in self._limiters:
            room = module.room(position, realm)
            if room is not None and elements > max(0, room):
                more = counted(max(0, room), "more element")
                return Illegal(f"{module.title}: your realm has room for {more}.", module.room_rule)
        return None

    def cheapest_first(self, elements: Iterable[str]) -> list[str]:
        return sorted(elements, key=self.worth)

    def dearest_first(self, elements: Iterable[str]) -> list[str]:
        return sorted(elements, key=self.worth, reverse=True)
