"""The working copy of a campaign during one step. States are never changed, only replaced."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from strategikon.battle.troops import in_order
from strategikon.campaign.books import Booked
from strategikon.campaign.position import HouseRules, Position
from strategikon.campaign.state import Battle, State
from strategikon.campaign.tasks import Task
from strategikon.campaign.world import World
from strategikon.core.dice import Dice
from strategikon.core.events import Event

V = TypeVar("V")


class Turn(Position):
    def __init__(self, world: World, house: HouseRules, state: State, dice: Dice) -> None:
        super().__init__(world, house, state)
        self.dice = dice
        self.events: list[Event] = []

    def tell(self, event: Event) -> None:
        """Record an event, post its figures to the books, and let the modules react."""
        if isinstance(event, Booked) and event.postings:
            books = dict(self.state.books)
            for posting in event.postings:
                page = books.get(posting.book, {})
                total = page.get(posting.holder, 0) + posting.amount
                books[posting.book] = with_entry(page, posting.holder, total or None)
            self.change(books=books)
        self.record(event)
        for listener in self.house.listeners:
            listener(self, event)

    def record(self, event: Event) -> None:
        self.events.append(event)

    def change(self, **changes: Any) -> None:
        self.state = _with(self.state, changes)

    def change_realm(self, name: str, **changes: Any) -> None:
        realms = self.state.realms
        self.change(realms={**realms, name: _with(realms[name], changes)})

    def change_army(self, name: str, /, **changes: Any) -> None:
        old = self.army(name)
        armies = [_with(army, changes) if army is old else army for army in self.realm(old.realm).armies]
        self.change_realm(old.realm, armies=tuple(armies))

    def rename_army(self, old: str, new: str) -> None:
        """Not for an army that takes part in a battle, since a half-entered result names it."""
        self.change_army(old, name=new)
        self.pass_duties(old, new)
        self.change(orders={new if name == old else name: each for name, each in self.state.orders.items()})
        sightings = {  # L1: everyone is told of a new name
            viewer: {new if name == old else name: seen for name, seen in known.items()}
            for viewer, known in self.state.sightings.items()
        }
        self.change(sightings=sightings)
        for key in ("books", "notes"):
            pages = dict(getattr(self.state, key))
            for name, page in pages.items():
                if old in page and name in self.house.books and self.house.books[name].kept_for == "army":
                    pages[name] = {new if holder == old else holder: value for holder, value in page.items()}
            self.change(**{key: pages})

    def pass_duties(self, old: str, new: str) -> None:
        """Give one army's siege, its place among the moves and its other tasks to another."""

        def passed(tasks: Iterable[Task]) -> tuple[Task, ...]:
            return tuple(task.passed_on(old, new) for task in tasks)

        state = self.state
        sieges = {r: changed(s, besieger=new) if s.besieger == old else s for r, s in state.sieges.items()}
        self.change(
            sieges=sieges,
            tasks=passed(state.tasks),
            plan=passed(state.plan),
            postponed=passed(state.postponed),
        )

    def change_battle(self, region: str, **changes: Any) -> Battle:
        battle = changed(self.state.battles[region], **changes)
        self.change(battles={**self.state.battles, region: battle})
        return battle

    def write(self, page: str, holder: str, text: str) -> None:
        """Keep a note; an empty one is deleted."""
        notes = self.state.notes
        if page in notes and self.note(page, holder) == text:
            return
        self.change(notes={**notes, page: with_entry(notes.get(page, {}), holder, text or None)})

    def then(self, *tasks: Task) -> None:
        """Do these next, in this order, before whatever was waiting."""
        self.change(tasks=tasks + self.state.tasks)

    def label(self, *purpose: str) -> str:
        """A label for dice that the game has not used, such as 1381/summer/siege/Ravenna/Franks/1."""
        stem = "/".join((str(self.state.year), self.state.season, *purpose))
        return f"{stem}/{self.use(stem)}"

    def by_lot(self, options: Sequence[V], *purpose: str) -> V:
        return options[self.dice.roll(self.label(*purpose), len(options)) - 1]

    def use(self, stem: str) -> int:
        times = self.state.used.get(stem, 0) + 1
        self.change(used={**self.state.used, stem: times})
        return times

    def take_out(self, name: str, troops: Iterable[str], general: bool = False) -> list[str]:
        """Take elements out of an army, and return them. It leaves the map if they were its last."""
        army, taken = self.army(name), list(troops)
        left = without(army.troops, taken)
        if general and army.general:
            taken.append(army.general)
        leader = None if general else army.general
        self.change_army(name, troops=left, general=leader, region=army.region if left or leader else None)
        return taken

    def to_reserve(self, name: str, troops: Iterable[str], general: bool = False) -> None:
        """Move lost elements from an army to its realm's reserve."""
        lost, realm = self.take_out(name, troops, general), self.realm_of(name)
        self.change_realm(realm.name, reserve=in_order([*realm.reserve, *lost]))

    def to_army(self, name: str, troops: Iterable[str]) -> None:
        """Add elements to an army. One that was off the map forms at home."""
        army = self.army(name)
        if joined := in_order([*army.troops, *troops]):
            self.change_army(name, troops=joined, region=army.region or self.home(army.realm))

    def from_reserve(self, name: str, troops: Iterable[str]) -> None:
        raised, realm = list(troops), self.realm_of(name)
        self.change_realm(realm.name, reserve=without(realm.reserve, raised))
        self.to_army(name, raised)


def trial_of(position: Position) -> Turn:
    """A copy on which orders can be tried, to see whether they are legal."""
    trial = Turn(position.world, position.house, position.state, Dice(""))
    trial.hidden_names = position.hidden_names
    return trial


def changed(record: V, **changes: Any) -> V:
    """The same as `dataclasses.replace`, which is several times slower and is called at every change."""
    return _with(record, changes)


def _with(record: V, changes: dict[str, Any]) -> V:
    copy, values = object.__new__(type(record)), {**record.__dict__, **changes}
    assert len(values) == len(record.__dict__), f"one of {list(changes)} is not a field"
    object.__setattr__(copy, "__dict__", values)
    return copy


def without(elements: Iterable[str], taken: Iterable[str]) -> tuple[str, ...]:
    left = list(elements)
    for element in taken:
        left.remove(element)
    return tuple(left)


def with_entry(table: Mapping[str, V], key: str, value: V | None) -> dict[str, V]:
    """A copy with one entry set, or taken out for None."""
    if value is None:
        return {other: kept for other, kept in table.items() if other != key}
    return {**table, key: value}
