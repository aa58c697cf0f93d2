"""D2: an army needs ships to march over the sea."""

from collections.abc import Iterable, Mapping
from math import ceil

from strategikon.campaign.kit import Book, Booked, Event, Illegal, Module, Position, Posting, Turn, YearStep
from strategikon.campaign.modules.values import NAVY_VALUE, value_of
from strategikon.campaign.procedure import Answers, AnyProcedure, Procedure, WithSettings
from strategikon.campaign.state import Army
from strategikon.campaign.steps.losses import SeaCrossed
from strategikon.campaign.tasks import Task
from strategikon.core.frozen import dataclass
from strategikon.core.labels import setting
from strategikon.core.words import counted

SHIPS, HIRED_SHIPS = "ships", "hired ships"


@dataclass(frozen=True)
class Settings:
    elements_per_ship: int = setting(
        3, "Elements in a ship", "How many elements each ship carries over a sea route."
    )
    sunk_in_storm: int = setting(1, "Sunk in a storm", "The ships that any storm sinks.")
    built_per_region: int = setting(1, "Ships built", "What each region with a navy value builds in winter.")

    def __post_init__(self) -> None:
        if self.elements_per_ship < 1:
            raise ValueError("elements_per_ship must be at least 1.")


@dataclass(frozen=True, slots=True)
class FleetChanged(Booked):
    RULE = "D2"
    realm: str
    how: str  # such as "built {}", with a gap for the ships
    fleet: int

    def words(self) -> str:
        ships = abs(sum(posting.amount for posting in self.postings))
        now = "" if ships == self.fleet else f"; the fleet has {self.fleet}"
        return f"{self.realm} {self.how.format(counted(ships, 'ship'))}{now}."


def fleet_of(position: Position, realm: str) -> int:
    return position.amount(SHIPS, realm) + position.amount(HIRED_SHIPS, realm)


def _change_fleet(turn: Turn, realm: str, how: str, postings: Iterable[Posting]) -> None:
    if posted := tuple(posting for posting in postings if posting.amount):
        fleet = fleet_of(turn, realm) + sum(posting.amount for posting in posted)
        turn.tell(FleetChanged(posted, realm, how, fleet))


class Ships(Module):
    title = "Ships"
    needs = ("values",)
    realm_table = "Administration"
    Settings = Settings

    def books(self) -> Iterable[Book]:
        return (Book(name, "realm", public=True) for name in (SHIPS, HIRED_SHIPS))

    def procedures(self) -> Iterable[AnyProcedure]:
        return (BuildShips(self.settings),)

    def year(self) -> Iterable[YearStep]:
        return (YearStep("winter", 45, BuildShips.kind),)

    def begin(self, turn: Turn) -> None:
        for realm in self.world.realms:
            ships = Posting(SHIPS, realm, value_of(turn, realm, NAVY_VALUE))
            _change_fleet(turn, realm, "began with {}", [ships])

    def bars_army(self, position: Position, army: Army, sea_stages: int) -> Illegal | None:
        if not sea_stages:
            return None
        needed, fleet = ceil(army.size / self.settings.elements_per_ship), fleet_of(position, army.realm)
        if fleet >= needed or not position.realm(army.realm).seated:  # invaders bring their own ships
            return None
        return Illegal(f"Your army of {army.size} needs {counted(needed, 'ship')}. You have {fleet}.", "D2")

    def on(self, turn: Turn, event: Event) -> None:
        if isinstance(event, SeaCrossed) and event.wrecked:
            realm = event.realm
            sunk = min(self.settings.sunk_in_storm, fleet_of(turn, realm))
            hired = min(sunk, turn.amount(HIRED_SHIPS, realm))
            cause = f"a storm on the way to {event.towards}"
            lost = Posting(HIRED_SHIPS, realm, -hired, cause), Posting(SHIPS, realm, hired - sunk, cause)
            _change_fleet(turn, realm, "lost {} to the storm", lost)

    def realm_facts(self, position: Position, realm: str) -> Mapping[str, str]:
        hired = position.amount(HIRED_SHIPS, realm)
        return {"Ships": f"{fleet_of(position, realm)}" + (f" ({hired} hired)" if hired else "")}


class BuildShips(Procedure, WithSettings[Settings]):
    kind = "shipyards"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        for realm in (each.name for each in turn.playing()):
            room, built = value_of(turn, realm, NAVY_VALUE) - turn.amount(SHIPS, realm), []
            for region in turn.cities(realm):
                if room > 0 and turn.amount(NAVY_VALUE, region) and turn.house.raises(turn, region):
                    ships = min(room, self.settings.built_per_region)
                    built.append(Posting(SHIPS, realm, ships, f"built in {region}"))
                    room -= ships
            _change_fleet(turn, realm, "built {}", built)


MODULE = Ships
