"""Reading a Diplomacy scenario."""

import json
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import Field

from strategikon.core.errors import Mistake
from strategikon.core.names import find, suggestion
from strategikon.core.prompts import UMPIRE
from strategikon.core.words import quoted
from strategikon.diplomacy.barbaria.capital import Capital
from strategikon.diplomacy.barbaria.doubles import Doubles, grade
from strategikon.diplomacy.barbaria.garrisons import Garrisons, Incorporation, Shipyards
from strategikon.diplomacy.barbaria.variant import Barbaria
from strategikon.diplomacy.play.rules import DiplomacyRules
from strategikon.diplomacy.text.setups import read_centre, read_power, read_province, set_up
from strategikon.diplomacy.variant import RULES, Variant
from strategikon.scenarios.boards import BoardFacts, Name, Power, ShortBoard, board_of
from strategikon.scenarios.files import Folder, read_text
from strategikon.scenarios.scenario import Data
from strategikon.scenarios.schema import Entry, Heading, checked

BOARDS = Path(__file__).parent / "builtin" / "boards"


class DoublesEntry(Entry):
    centres: list[str]
    years_to_convert: int = Field(2, ge=1)


class CapitalEntry(Entry):
    city: str
    years_to_retake: int = Field(2, ge=1)
    borders: list[str] | None = None  # else the board's


class IncorporationEntry(Entry):
    neutral: int = Field(4, ge=2)
    foreign: int = Field(8, ge=2)


class ShipyardsEntry(Entry):
    power: str
    provinces: list[str]
    seasons: int = Field(2, ge=1)


class DiplomacyFile(Heading):
    board: dict[str, Any]
    rules: list[str] = Field(default_factory=list)
    first_year: int = Field(1901, ge=1, le=9000)
    years: int = Field(50, ge=1, le=500)
    victory: int | None = Field(None, ge=1)
    units: dict[Power, list[str]] | None = None  # else the board's
    power_aliases: dict[Name, Power] = Field(default_factory=dict)
    doubles: DoublesEntry | None = None
    capital: CapitalEntry | None = None
    incorporation: IncorporationEntry | None = None
    shipyards: ShipyardsEntry | None = None


def gather(data: Data, folder: Folder) -> Data:
    name = data.get("board")
    if not isinstance(name, str):
        return data
    built_in = {path.stem: path for path in BOARDS.glob("*.json")}
    if name.lower() not in built_in and not name.lower().endswith(".json"):
        raise Mistake(
            f"board: {quoted(name)} is no built-in board, and no .json file. {suggestion(name, built_in)}"
        )
    text = read_text(built_in[name.lower()]) if name.lower() in built_in else folder.read(name)
    try:
        return data | {"board": json.loads(text)}
    except (ValueError, RecursionError) as error:
        raise Mistake(f"{name}: not a board file, which is JSON: {error}.") from None


def build(data: Data, source: str) -> tuple[DiplomacyRules, tuple[str, ...]]:
    file = checked(DiplomacyFile, data, source)
    where = f"{source}: board"
    if "provinces" in file.board:
        facts = checked(BoardFacts, file.board, where)
    else:
        facts = checked(ShortBoard, file.board, where).facts(where)
    board = board_of(facts, where)
    units = facts.start_units if file.units is None else file.units
    powers = tuple(sorted({*units, *board.homes.values()}))
    try:
        _check_powers(file, powers, units)
        _check_spelling(set(units), set(board.homes.values()))
        settings: dict[str, Any] = {
            "board": board,
            "powers": powers,
            "first_year": file.first_year,
            "victory": file.victory or facts.victory_centers or len(board.centres) // 2 + 1,
            "rules": frozenset(find(rule, RULES, "rule") for rule in file.rules),
            "power_aliases": file.power_aliases,
        }
        opening = set_up(Variant(start_units=(), **settings), None, units, None)
        if opening.aboard:
            raise Mistake("units: no army can start the game aboard a fleet.")
        settings["start_units"] = tuple(opening.units.values())
        variant = Variant(**settings)
        if file.doubles or file.capital or file.incorporation or file.shipyards:
            capital = _capital(file.capital, variant) if file.capital else None
            doubles, garrisons = _doubles(file.doubles, variant), _garrisons(file, variant)
            variant = Barbaria(doubles=doubles, garrisons=garrisons, capital=capital, **settings)
    except Mistake as mistake:
        raise Mistake(f"{source}: {mistake}") from None
    return DiplomacyRules(variant, file.years), _warnings(variant)


def _check_powers(file: DiplomacyFile, powers: tuple[str, ...], units: dict[str, list[str]]) -> None:
    if len(powers) < 2 or not any(units.values()):
        raise Mistake('units: list those of two powers or more, as in FRANCE = ["A PAR", "F BRE"].')
    if UMPIRE.upper() in powers:
        raise Mistake(f"units: no power can be called {UMPIRE}.")
    for alias, power in file.power_aliases.items():
        if power not in powers:
            raise Mistake(f"power_aliases: {quoted(alias)} stands for {quoted(power)}, which is no power.")


def _check_spelling(with_units: set[str], with_homes: set[str]) -> None:
    """A power may lack either. But two near names that each lack one are a slip, and not two powers."""
    for power in sorted(with_units - with_homes):
        if near := get_close_matches(power, with_homes - with_units, n=1, cutoff=0.75):
            raise Mistake(f"units: {power} has no home centre, and {near[0]} no unit. Spell them alike.")


def _doubles(entry: DoublesEntry | None, variant: Variant) -> Doubles:
    if entry is None:
        return Doubles({}, 0)
    units, founders = variant.bare_opening().units, {}
    for centre in (read_centre(variant, text) for text in entry.centres):
        unit = units.get(centre)
        if not unit or grade(unit.sign) not in ("D", "T") or variant.board.homes.get(centre) != unit.power:
            raise Mistake(f"doubles: {centre} must be a home centre in which a double or a triple starts.")
        founders[centre] = unit
    return Doubles(founders, entry.years_to_convert)


def _capital(entry: CapitalEntry, variant: Variant) -> Capital:
    city = read_centre(variant, entry.city)
    power = variant.board.homes.get(city)
    if power is None:
        raise Mistake(f"capital: {city} must be a power's home centre.")
    borders = variant.board.realms.get(power) if entry.borders is None else entry.borders
    if borders is None:
        raise Mistake(f"capital: the board marks no borders for {power}. List their provinces as borders.")
    inside = frozenset(read_province(variant, text) for text in borders)
    return Capital(power, city, inside, entry.years_to_retake)


def _garrisons(file: DiplomacyFile, variant: Variant) -> Garrisons:
    incorporation = Incorporation(**file.incorporation.model_dump()) if file.incorporation else None
    if file.shipyards is None:
        return Garrisons(incorporation, None)
    provinces = tuple(read_province(variant, text) for text in file.shipyards.provinces)
    for code in provinces:
        if variant.board.provinces[code].kind != "coast" or code in variant.board.centres:
            raise Mistake(f"shipyards: {code} must be on a coast, and not a supply centre.")
    power = read_power(variant, file.shipyards.power)
    return Garrisons(incorporation, Shipyards(power, provinces, file.shipyards.seasons))


def _warnings(variant: Variant) -> tuple[str, ...]:
    board = variant.board
    warnings = [f"{board.name(code)} borders nothing." for code, near in board.neighbours.items() if not near]
    if variant.victory > len(board.centres):
        warnings.append(f"Nobody can win: victory takes {variant.victory} of {len(board.centres)} centres.")
    return tuple(warnings)
