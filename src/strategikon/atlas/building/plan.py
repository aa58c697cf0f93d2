"""What a file of places asks for, with every name resolved to a key."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from strategikon.atlas.building.coordinates import Position, positions
from strategikon.scenarios.picture import MOST_PLACES, Colour, Name
from strategikon.scenarios.schema import Entry


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _as_list(value: object) -> object:
    """A list may be one text, with commas."""
    return [part for part in value.split(",") if part.strip()] if isinstance(value, str) else value


Positions = Annotated[list[Position], BeforeValidator(positions), Field(min_length=1, max_length=100)]
Line = Annotated[Positions, Field(min_length=2)]
Names = Annotated[list[str], BeforeValidator(_as_list), Field(max_length=1000)]


class Lens(Entry):
    at: Positions
    by: float = Field(ge=1, le=5)
    within: float = Field(ge=10, le=10_000)  # km


class PlaceFile(Entry):
    title: str = Field("", max_length=100)
    note: str = Field("", max_length=200)
    game: Annotated[Literal["diplomacy", "campaign"], BeforeValidator(_lower)] = "diplomacy"
    land: dict[Name, Positions] = Field(min_length=2, max_length=MOST_PLACES)
    sea: dict[Name, Positions] = Field({}, max_length=MOST_PLACES)
    impassable: dict[Name, Positions] = Field({}, max_length=50)
    straits: Names = Field([])
    canals: dict[Name, Line] = Field({}, max_length=50)
    channels: dict[Name, Line] = Field({}, max_length=50)
    coasts: dict[Name, Positions] = Field({}, max_length=100)
    centres: Names = Field([])
    units: dict[Name, Names] = Field({}, max_length=12)
    victory: int | None = Field(None, ge=1)
    borders: dict[Name, Names] = Field({}, max_length=12)
    aliases: dict[Name, str] = Field({}, max_length=1000)
    realms: dict[Name, Annotated[Names, Field(min_length=1)]] = Field({}, max_length=12)
    routes: list[str] = Field([], max_length=1000)
    sea_routes: list[str] = Field([], max_length=1000)
    colours: dict[Name, Annotated[Colour, BeforeValidator(_lower)]] = Field({}, max_length=50)
    frame: Line | None = None
    magnify: list[Lens] = Field([], max_length=10)
    reach: float | None = Field(None, ge=5, le=20_000)
    width: int | None = Field(None, ge=1000, le=8000)
    seed: int = Field(0, ge=0)


@dataclass(frozen=True, slots=True)
class Site:
    name: str
    kind: Literal["land", "sea", "impassable"]
    points: list[Position]  # the first is its city


@dataclass(frozen=True, slots=True)
class Way:
    ends: tuple[str, str]
    by_sea: bool = False
    via: tuple[Position, ...] = ()


@dataclass(frozen=True, slots=True)
class StartingUnit:
    power: str
    letters: str  # A, F, DA and so on
    province: str
    coast: str  # such as SC, or empty

    @property
    def place(self) -> str:
        return f"{self.province}/{self.coast}" if self.coast else self.province


@dataclass(frozen=True, slots=True)
class Plan:
    source: str
    file: PlaceFile
    sites: Mapping[str, Site]  # by code on a board, and by name in a campaign
    straits: list[tuple[str, str]]
    canals: Mapping[str, list[Position]]
    coasts: Mapping[str, Position]  # a point on each coast that the file names
    centres: frozenset[str]
    units: list[StartingUnit]
    borders: Mapping[str, list[str]]
    aliases: Mapping[str, str]
    realms: Mapping[str, list[str]]  # the capital first
    ways: list[Way]

    @property
    def is_board(self) -> bool:
        return self.file.game == "diplomacy"

    def keys(self, *kinds: str) -> list[str]:
        return [key for key, site in self.sites.items() if site.kind in kinds]

    def name(self, place: str) -> str:
        return self.sites[place].name if place in self.sites else place
