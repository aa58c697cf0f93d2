"""A campaign at one moment, and what can be asked of it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from strategikon.campaign.state import Realm, State, Task
from strategikon.campaign.world import World
from strategikon.core.names import find

if TYPE_CHECKING:
    from strategikon.campaign.module import HouseRules


class Position:
    def __init__(self, world: World, house: "HouseRules", state: State) -> None:
        self.world = world
        self.settings = world.settings
        self.house = house
        self.state = state

    def realm(self, name: str) -> Realm:
        return self.state.realms[name]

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
        owners = self.state.owners
        return [region for region in self.world.regions if owners.get(region) == realm]

    def home(self, realm: str) -> str | None:
        """Its capital, or failing that another of its cities."""
        capital = self.realm(realm).capital
        return capital if self.owner(capital) == realm else next(iter(self.cities(realm)), None)

    def tributaries(self, overlord: str) -> list[str]:
        return [realm.name for realm in self.state.realms.values() if realm.overlord == overlord]

    def at_war(self, one: str, other: str) -> bool:
        first, second = self.state.realms[one], self.state.realms[other]
        return other in first.enemies or first.seated != second.seated

    def allied(self, one: str, other: str) -> bool:
        first = self.state.realms[one]
        return other in first.allies or first.overlord == other or self.state.realms[other].overlord == one

    def is_friendly(self, realm: str, region: str) -> bool:
        owner = self.state.owners.get(region)
        return owner is not None and (owner == realm or self.allied(realm, owner))

    def is_hostile(self, realm: str, region: str) -> bool:
        """Neutral, or an enemy's. A region that is neither friendly nor hostile is closed."""
        owner = self.state.owners.get(region)
        return owner is None or self.at_war(realm, owner)

    def armies_in(self, region: str) -> Iterator[str]:
        return (realm.name for realm in self.state.realms.values() if realm.region == region)

    def enemies_in(self, realm: str, region: str) -> list[str]:
        return [other for other in self.armies_in(region) if self.at_war(realm, other)]

    def is_besieged(self, realm: str) -> bool:
        region = self.realm(realm).region
        if region is None or region not in self.state.sieges or self.owner(region) != realm:
            return False
        # An army that has come from outside to fight is before the walls, not behind them.
        battle = self.state.battles.get(region)
        return battle is None or battle.kind == "sally" or realm not in battle.sides

    def is_besieging(self, realm: str) -> bool:
        siege = self.state.sieges.get(self.realm(realm).region or "")
        return siege is not None and siege.besieger == realm

    def is_locked(self, realm: str) -> bool:
        """C14: its army stands where a battle waits to be fought."""
        return self.realm(realm).region in self.state.battles

    def amount(self, book: str, holder: str) -> int:
        return self.state.books.get(book, {}).get(holder, 0)

    def note(self, page: str, holder: str) -> str:
        return self.state.notes.get(page, {}).get(holder, "")

    def is_ahead(self, kind: str) -> bool:
        """Whether such a task has yet to be finished this year."""
        return any(task.kind == kind for task in self.state.tasks + self.state.plan)

    def stem(self, task: Task) -> str:
        """How the names of a task's steps begin."""
        parts = (str(self.state.year), self.state.season, task.kind, task.realm, task.region)
        return "/".join(filter(None, parts))

    def step(self, task: Task, apart: str = "") -> str:
        """The name of a task's next step. Seats that answer apart have a step each."""
        stem = f"{self.stem(task)}/{apart}" if apart else self.stem(task)
        return f"{stem}/{self.state.used.get(stem, 0) + 1}"
