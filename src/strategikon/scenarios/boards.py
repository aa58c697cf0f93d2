"""A Diplomacy board as a scenario gives it: the facts of a board file, or the short form."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from strategikon.core.errors import Mistake
from strategikon.core.words import quoted
from strategikon.diplomacy.board import Board, Province
from strategikon.scenarios.files import parse_toml, read_text
from strategikon.scenarios.schema import Entry, checked

MOST_PROVINCES = 2000
MOST_POWERS = 50  # in a .map file, or with one for each centre

Code = Annotated[str, StringConstraints(to_upper=True, pattern=r"^[A-Za-z][A-Za-z0-9]{1,7}$")]
Place = Annotated[str, StringConstraints(to_upper=True, pattern=r"^[A-Za-z0-9]{2,8}(/[NSEWnsew][Cc])?$")]
Name = Annotated[str, StringConstraints(min_length=1, max_length=60)]
Power = Annotated[str, StringConstraints(to_upper=True, min_length=1, max_length=40)]


class ProvinceFacts(Entry):
    name: Name
    kind: Literal["land", "coast", "port", "sea"]
    supply_center: bool = False
    home: Power | None = None
    coasts: list[Place] = Field(default=[])


class BoardFacts(Entry):
    provinces: dict[Code, ProvinceFacts] = Field(max_length=MOST_PROVINCES)
    impassable: list[str] = Field([])
    army_adjacency: dict[Code, list[Code]] = Field(default_factory=dict)
    fleet_adjacency: dict[Place, list[Place]] = Field(default_factory=dict)
    start_units: dict[Power, list[str]] = Field(default_factory=dict)
    victory_centers: int | None = Field(None, ge=1)
    aliases: dict[Name, Code] = Field(default_factory=dict)
    borders: dict[Power, list[Code]] = Field(default_factory=dict)
    start_centers: dict[Power, list[Code]] | None = None  # Default: each power owns its homes.
    dummies: list[Power] = Field([])
    power_aliases: dict[Name, Power] = Field(default_factory=dict)
    warnings: list[Annotated[str, StringConstraints(max_length=1000)]] = Field([], max_length=100)

    def with_homes(self, homes: dict[str, str]) -> "BoardFacts":
        """The same provinces and centres for other powers. `homes` gives the power of each home centre."""
        provinces = {
            code: p.model_copy(
                update={"home": homes.get(code), "supply_center": p.supply_center or code in homes}
            )
            for code, p in self.provinces.items()
        }
        no_powers: dict[str, Any] = {
            "start_units": {},
            "start_centers": None,
            "dummies": [],
            "power_aliases": {},
        }
        return self.model_copy(update={"provinces": provinces, **no_powers})


class ShortBoard(Entry):
    """The short form. A list is a string of codes, and a border is written from one side only."""

    land: dict[Code, Name] = Field(max_length=MOST_PROVINCES)
    seas: dict[Code, Name] = Field({}, max_length=MOST_PROVINCES)
    homes: dict[Power, str]
    neutrals: str = ""
    ports: str = ""
    impassable: str = ""
    armies: dict[Code, str] = Field(default_factory=dict)
    fleets: dict[Place, str] = Field(default_factory=dict)
    aliases: dict[Code, list[Name]] = Field(default_factory=dict)

    def facts(self, source: str) -> BoardFacts:
        homes = {code: power for power, centres in self.homes.items() for code in codes_in(centres)}
        centres, fleets = {*homes, *codes_in(self.neutrals)}, _both_ways(self.fleets)
        for code in sorted(centres - self.land.keys()):
            raise Mistake(f"{source}: the centre {quoted(code)} is not under land. Add it there.")
        fleet_places: dict[str, list[str]] = {}
        for place in sorted(fleets):
            fleet_places.setdefault(place.partition("/")[0], []).append(place)
        ports = set(codes_in(self.ports))
        for code in sorted(ports - (self.land.keys() & fleet_places.keys())):
            raise Mistake(
                f"{source}: the port {quoted(code)} must be under land, with a border under fleets."
            )
        provinces = {code: ProvinceFacts(name=name, kind="sea") for code, name in self.seas.items()}
        for code, name in self.land.items():
            provinces[code] = ProvinceFacts(
                name=name,
                kind="port" if code in ports else "coast" if code in fleet_places else "land",
                supply_center=code in centres,
                home=homes.get(code),
                coasts=[place for place in fleet_places.get(code, ()) if place != code],
            )
        return BoardFacts.model_construct(
            provinces=provinces,
            impassable=codes_in(self.impassable),
            army_adjacency=_both_ways(self.armies),
            fleet_adjacency=fleets,
            aliases={alias: code for code, aliases in self.aliases.items() for alias in aliases},
        )


def codes_in(text: str) -> list[str]:
    return text.upper().replace(",", " ").split()


def _both_ways(borders: dict[str, str]) -> dict[str, list[str]]:
    joined: dict[str, set[str]] = {}
    for place, others in borders.items():
        for other in codes_in(others):
            joined.setdefault(place, set()).add(other)
            joined.setdefault(other, set()).add(place)
    return {place: sorted(others) for place, others in joined.items()}


def read_facts(board: dict[str, Any], source: str) -> BoardFacts:
    if "provinces" in board:
        return checked(BoardFacts, board, source)
    return checked(ShortBoard, board, source).facts(source)


def board_of(facts: BoardFacts, source: str) -> Board:
    for fault in _faults(facts):
        raise Mistake(f"{source}: {fault}")
    provinces = {
        code: Province(p.name, p.kind, p.supply_center, p.home, tuple(p.coasts))
        for code, p in facts.provinces.items()
    }
    return Board(
        provinces,
        facts.army_adjacency,
        facts.fleet_adjacency,
        facts.aliases,
        tuple(facts.impassable),
        facts.borders,
    )


def _faults(facts: BoardFacts) -> Iterator[str]:
    provinces = facts.provinces
    for code, province in provinces.items():
        if any(not coast.startswith(f"{code}/") for coast in province.coasts):
            yield f"{code}: write its coasts as {code}/NC and {code}/SC."
        if province.coasts and province.kind == "port":
            yield f"{code} is a port, so it can't have separate coasts."
        if province.home and not province.supply_center:
            yield f"{code} is a home, so it must be a supply centre."
        if province.supply_center and province.kind == "sea":
            yield f"{code} is a sea, so it can't be a supply centre."
    land = {code for code, province in provinces.items() if province.kind != "sea"}
    fleet_places = {
        place for code, p in provinces.items() if p.kind != "land" for place in p.coasts or [code]
    }
    yield from _border_faults(facts.army_adjacency, land, "an army")
    yield from _border_faults(facts.fleet_adjacency, fleet_places, "a fleet")
    for alias, code in facts.aliases.items():
        if code not in provinces:
            yield f"the alias {quoted(alias)} stands for {code}, which is no province."


def _border_faults(borders: dict[str, list[str]], places: set[str], unit: str) -> Iterator[str]:
    for place, others in borders.items():
        for other in others:
            for end in sorted({place, other} - places):
                yield f"the border of {place} and {quoted(other)}: {quoted(end)} is no place for {unit}."
            if place.partition("/")[0] == other.partition("/")[0]:
                yield f"{place} can't border itself."
            if place not in borders.get(other, ()):
                yield f"{unit} can go from {place} to {other}, but not back. List the border from both sides."


@cache
def standard_board() -> BoardFacts:
    """The board of the scenario `standard`, with its powers and their units."""
    scenario = parse_toml(read_text(Path(__file__).parent / "builtin" / "standard.toml"), "standard")
    powers = {"start_units": scenario["units"], "power_aliases": scenario["power_aliases"]}
    return read_facts(scenario["board"], "standard").model_copy(update=powers)
