"""The working copy of a campaign during one step. States are never changed, only replaced."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from strategikon.battle.troops import in_order
from strategikon.campaign.books import Booked
from strategikon.campaign.position import Position
from strategikon.campaign.state import Battle, State, Task
from strategikon.campaign.world import World
from strategikon.core.dice import Dice
from strategikon.core.events import Event

if TYPE_CHECKING:
    from strategikon.campaign.module import HouseRules

V = TypeVar("V")


class Turn(Position):
    def __init__(self, world: World, house: "HouseRules", state: State, dice: Dice) -> None:
        super().__init__(world, house, state)
        self.dice = dice
        self.events: list[Event] = []

    def tell(self, event: Event) -> None:
        """Record an event, post its figures to the books, and let the modules react."""
        self.events.append(event)
        if isinstance(event, Booked):
            books = dict(self.state.books)
            for posting in event.postings:
                page = books.get(posting.book, {})
                total = page.get(posting.holder, 0) + posting.amount
                books[posting.book] = with_entry(page, posting.holder, total or None)
            self.change(books=books)
        for module in self.house.modules:
            module.on(self, event)

    def change(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def change_realm(self, name: str, **changes: Any) -> None:
        self.change(realms={**self.state.realms, name: replace(self.realm(name), **changes)})

    def change_battle(self, region: str, **changes: Any) -> Battle:
        battle = replace(self.state.battles[region], **changes)
        self.change(battles={**self.state.battles, region: battle})
        return battle

    def write(self, page: str, holder: str, text: str) -> None:
        """Keep a note; an empty one is rubbed out."""
        notes = self.state.notes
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

    def to_reserve(self, name: str, troops: Iterable[str], general: bool = False) -> None:
        """Take lost elements out of an army, which leaves the map if they were its last."""
        realm, lost = self.realm(name), list(troops)
        left = without(realm.troops, lost)
        if general and realm.general:
            lost.append(realm.general)
        leader = None if general else realm.general
        region = realm.region if left or leader else None
        reserve = in_order([*realm.reserve, *lost])
        self.change_realm(name, troops=left, general=leader, reserve=reserve, region=region)

    def to_army(self, name: str, troops: Iterable[str]) -> None:
        """Add elements to an army. One that was off the map forms at home."""
        realm = self.realm(name)
        if joined := in_order([*realm.troops, *troops]):
            self.change_realm(name, troops=joined, region=realm.region or self.home(name))

    def from_reserve(self, name: str, troops: Iterable[str]) -> None:
        raised = list(troops)
        self.change_realm(name, reserve=without(self.realm(name).reserve, raised))
        self.to_army(name, raised)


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
