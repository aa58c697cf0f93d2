"""D1: a region's army and navy values limit what its realm can raise."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import repeat
from typing import Any

from strategikon.battle.army_lists import LARGEST_ARMY
from strategikon.campaign.kit import Book, Booked, Module, Position, Posting, Turn, Weight
from strategikon.campaign.world import Region, World
from strategikon.core.frozen import dataclass
from strategikon.core.labels import column, setting

ARMY_VALUE, NAVY_VALUE = "army value", "navy value"


@dataclass(frozen=True)
class Settings:
    capital: int = setting(6, "Army value of a capital", "The elements that a capital supports.")
    region: int = setting(3, "Army value of a region", "The elements that any other region supports.")
    navy: int = setting(4, "Navy value", "The ships that a region with a sea route supports.")
    # The older place of `rules.largest_army`. A scenario may use either.
    largest_army: int = setting(16, "Largest army", "The most elements in one army, mercenaries included.")

    def __post_init__(self) -> None:
        if not 1 <= self.largest_army <= LARGEST_ARMY:
            raise ValueError(f"largest_army is from 1 to {LARGEST_ARMY}.")


@dataclass(frozen=True, slots=True)
class ValuesFixed(Booked):
    RULE = "D1"
    WEIGHT = Weight.ROUTINE
    IN_FOG = "all"
    regions: tuple[tuple[str, int, int], ...]

    def words(self) -> str:
        return "Each region has an army value and a navy value."

    def details(self) -> tuple[str, ...]:
        return ("; ".join(f"{region} {army}/{navy}" for region, army, navy in self.regions),)


def value_of(position: Position, realm: str, book: str) -> int:
    values = position.state.books.get(book, {})
    return sum(map(values.get, position.cities(realm), repeat(0)))


def fielded_elements(position: Position, realm: str) -> tuple[str, ...]:
    """The elements of its armies, with any contingent that is away."""
    elements = position.realm(realm).elements
    for battle in position.state.battles.values():
        for loan in battle.loans:
            if loan.realm == realm:
                elements += loan.elements
    return elements


def most_elements(position: Position, realm: str) -> int:
    return position.settings.largest_army * len(position.realm(realm).armies)


class Values(Module):
    title = "Army and navy values"
    realm_table = "Administration"
    room_rule = "D1"
    Settings = Settings

    def __init__(self, settings: Any, world: World) -> None:
        super().__init__(replace(settings, largest_army=world.settings.largest_army), world)

    @classmethod
    def region_columns(cls, settings: Any) -> Mapping[str, Any]:
        return {
            "army_value": column(
                int, "Army value", "The elements that it supports, if not the usual number."
            ),
            "navy_value": column(int, "Navy value", "The ships that it supports, if not the usual number."),
        }

    def books(self) -> Iterable[Book]:
        return (Book(name, "region", public=True, in_plain_sight=True) for name in (ARMY_VALUE, NAVY_VALUE))

    def begin(self, turn: Turn) -> None:
        regions = tuple(map(self._first_values, self.world.regions.values()))
        postings = tuple(
            Posting(book, name, value, "its value at the start")
            for name, army, navy in regions
            for book, value in ((ARMY_VALUE, army), (NAVY_VALUE, navy))
        )
        turn.tell(ValuesFixed(postings, regions))

    def _first_values(self, region: Region) -> tuple[str, int, int]:
        army = self.settings.capital if region.is_capital else self.settings.region
        navy = self.settings.navy if any(region.routes.values()) else 0
        return region.name, region.facts.get("army_value", army), region.facts.get("navy_value", navy)

    def room(self, position: Position, realm: str) -> int:
        most = min(value_of(position, realm, ARMY_VALUE), most_elements(position, realm))
        return most - len(fielded_elements(position, realm))

    def region_facts(self, position: Position, region: str) -> Mapping[str, str]:
        return {"Army/navy": f"{position.amount(ARMY_VALUE, region)}/{position.amount(NAVY_VALUE, region)}"}

    def realm_facts(self, position: Position, realm: str) -> Mapping[str, str]:
        return {"Army/navy": "/".join(str(value_of(position, realm, b)) for b in (ARMY_VALUE, NAVY_VALUE))}


MODULE = Values
