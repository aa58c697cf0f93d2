"""A Diplomacy board, as a board file gives it or as a scenario writes it out in short."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from strategikon.core.errors import Mistake
from strategikon.core.words import quoted
from strategikon.diplomacy.board import Board, Province
from strategikon.scenarios.schema import Entry

MOST_PROVINCES = 2000

Code = Annotated[str, StringConstraints(to_upper=True, pattern=r"^[A-Za-z][A-Za-z0-9]{1,7}$")]
Place = Annotated[str, StringConstraints(to_upper=True, pattern=r"^[A-Za-z0-9]{2,8}(/[NSEWnsew][Cc])?$")]
Name = Annotated[str, StringConstraints(min_length=1, max_length=60)]
Power = Annotated[str, StringConstraints(to_upper=True, min_length=1, max_length=40)]


class ProvinceFacts(Entry):
    name: Name
    kind: Literal["land", "coast", "sea"]
    supply_center: bool = False
    home: Power | None = None
    coasts: list[Place] = Field(default_factory=list)


class BoardFacts(Entry):
    provinces: dict[Code, ProvinceFacts] = Field(max_length=MOST_PROVINCES)
    impassable: list[str] = Field(default_factory=list)
    army_adjacency: dict[Code, list[Code]] = Field(default_factory=dict)
    fleet_adjacency: dict[Place, list[Place]] = Field(default_factory=dict)
    start_units: dict[Power, list[str]] = Field(default_factory=dict)
    victory_centers: int | None = Field(None, ge=1)
    aliases: dict[Name, Code] = Field(default_factory=dict)
    borders: dict[Power, list[Code]] = Field(default_factory=dict)


class ShortBoard(Entry):
    """Lists are words in one string, and a border is written once, from either side."""

    land: dict[Code, Name] = Field(max_length=MOST_PROVINCES)
    seas: dict[Code, Name] = Field({}, max_length=MOST_PROVINCES)
    homes: dict[Power, str]
    neutrals: str = ""
    impassable: str = ""
    armies: dict[Code, str] = Field(default_factory=dict)
    fleets: dict[Place, str] = Field(default_factory=dict)
    aliases: dict[Code, list[Name]] = Field(default_factory=dict)

    def facts(self, source: str) -> BoardFacts:
        homes = {code: power for power, centres in self.homes.items() for code in _words(centres)}
        centres, fleets = {*homes, *_words(self.neutrals)}, _both_ways(self.fleets)
        for code in sorted(centres - self.land.keys()):
            raise Mistake(f"{source}: the centre {quoted(code)} is not under land. Add it there.")
        berths: dict[str, list[str]] = {}
        for place in sorted(fleets):
            berths.setdefault(place.partition("/")[0], []).append(place)
        provinces = {code: ProvinceFacts(name=name, kind="sea") for code, name in self.seas.items()}
        for code, name in self.land.items():
            provinces[code] = ProvinceFacts(
                name=name,
                kind="coast" if code in berths else "land",
                supply_center=code in centres,
                home=homes.get(code),
                coasts=[place for place in berths.get(code, ()) if place != code],
            )
        return BoardFacts.model_construct(
            provinces=provinces,
            impassable=_words(self.impassable),
            army_adjacency=_both_ways(self.armies),
            fleet_adjacency=fleets,
            aliases={alias: code for code, aliases in self.aliases.items() for alias in aliases},
        )


def _words(text: str) -> list[str]:
    return text.upper().replace(",", " ").split()


def _both_ways(borders: dict[str, str]) -> dict[str, list[str]]:
    joined: dict[str, set[str]] = {}
    for place, others in borders.items():
        for other in _words(others):
            joined.setdefault(place, set()).add(other)
            joined.setdefault(other, set()).add(place)
    return {place: sorted(others) for place, others in joined.items()}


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
        if province.home and not province.supply_center:
            yield f"{code} is a home, so it must be a supply centre."
        if province.supply_center and province.kind == "sea":
            yield f"{code} is a sea, so it can't be a supply centre."
    land = {code for code, province in provinces.items() if province.kind != "sea"}
    berths = {place for code, p in provinces.items() if p.kind != "land" for place in p.coasts or [code]}
    yield from _border_faults(facts.army_adjacency, land, "an army")
    yield from _border_faults(facts.fleet_adjacency, berths, "a fleet")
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
