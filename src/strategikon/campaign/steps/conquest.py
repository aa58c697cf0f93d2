"""Cities change hands, and realms go out of the game."""

from typing import ClassVar

from strategikon.campaign.steps.losses import destroy
from strategikon.campaign.turn import Turn, with_entry
from strategikon.core.events import News, Told, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.words import listed


@dataclass(frozen=True, slots=True)
class CityTaken(News):
    WEIGHT = Weight.GRAVE
    SETTLED_BY = ("CityTaken", "CapitalRestored")
    IN_FOG: ClassVar[Told] = "all"
    region: str
    taker: str
    loser: str | None
    cites: str

    @property
    def rule(self) -> str:
        return self.cites

    def words(self) -> str:
        if self.loser == self.region:
            return f"{self.taker} took the city of {self.region}."
        return f"{self.taker} took {self.region}{f' from {self.loser}' if self.loser else ''}."


@dataclass(frozen=True, slots=True)
class TributariesFreed(News):
    RULE = "C11"
    WEIGHT = Weight.MAJOR
    IN_FOG = "all"
    overlord: str
    freed: tuple[str, ...]

    def words(self) -> str:
        return f"{listed(self.freed)} went free of {self.overlord}."


@dataclass(frozen=True, slots=True)
class RealmOut(News):
    RULE = "C11"
    WEIGHT = Weight.FATAL
    IN_FOG = "all"
    realm: str
    cities: tuple[str, ...]

    def words(self) -> str:
        neutral = f", and {listed(self.cities)} turned neutral" if self.cities else ""
        return f"The realm of {self.realm} came to an end{neutral}."


def capture(turn: Turn, region: str, taker: str, rule: str) -> None:
    loser = turn.owner(region)
    turn.change(owners={**turn.state.owners, region: taker})
    turn.tell(CityTaken(region, taker, loser, rule))
    for realm in turn.playing():
        # Taking a capital from the rebels who hold it is taking it from its realm.
        held = loser == realm.name or (loser is not None and not turn.realm(loser).seated)
        if realm.capital == region and realm.name != taker and held:
            turn.change_realm(realm.name, capital_lost=True)
            free_tributaries(turn, realm.name)


def free_tributaries(turn: Turn, overlord: str) -> None:
    if freed := turn.tributaries(overlord):
        for name in freed:
            turn.change_realm(name, overlord=None, leave=())
        turn.tell(TributariesFreed(overlord, tuple(freed)))


def make_peace(turn: Turn, one: str, other: str) -> None:
    """End any war or treaty between two realms."""
    for name, gone in ((one, other), (other, one)):
        realm = turn.realm(name)
        enemies, allies = (tuple(n for n in names if n != gone) for names in (realm.enemies, realm.allies))
        turn.change_realm(name, enemies=enemies, allies=allies)


def put_out(turn: Turn, name: str) -> None:
    cities = turn.cities(name)
    free_tributaries(turn, name)
    for army in turn.realm(name).armies:
        destroy(turn, army.name, "as the army dispersed", "C11")
    for other in turn.realm(name).enemies + turn.realm(name).allies:
        make_peace(turn, name, other)
    for city in cities:
        turn.change(owners=with_entry(turn.state.owners, city, None))
    turn.change(proposals=tuple(p for p in turn.state.proposals if name not in (p.by, p.to)))
    turn.change_realm(name, out=True, overlord=None, capital_lost=False)
    turn.tell(RealmOut(name, tuple(cities)))
