"""Reading a Diplomacy scenario: its board, its powers and its variant rules."""

import json
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from strategikon.core.errors import Mistake
from strategikon.core.names import fold, suggestion
from strategikon.core.prompts import UMPIRE
from strategikon.core.words import quoted
from strategikon.diplomacy.module import Module
from strategikon.diplomacy.modules import with_rules
from strategikon.diplomacy.modules.capital import Capital
from strategikon.diplomacy.modules.doubles import Doubles, grade
from strategikon.diplomacy.modules.dummies import Dummies
from strategikon.diplomacy.modules.incorporation import Incorporation
from strategikon.diplomacy.modules.shipyards import Shipyards
from strategikon.diplomacy.play.rules import DiplomacyRules
from strategikon.diplomacy.position import AUTUMN, SPRING, WINTER
from strategikon.diplomacy.text.setups import read_centre, read_power, read_province, set_up
from strategikon.diplomacy.variant import Variant
from strategikon.diplomacy.winter.accounts import can_act
from strategikon.scenarios.boards import (
    MOST_POWERS,
    BoardFacts,
    Name,
    Power,
    board_of,
    codes_in,
    read_facts,
    standard_board,
)
from strategikon.scenarios.files import Folder, read_text
from strategikon.scenarios.scenario import Data
from strategikon.scenarios.schema import Entry, Heading, Names, about, checked

BOARDS = Path(__file__).parent / "builtin" / "boards"
_FIRST_STEPS = {"spring": SPRING, "autumn": AUTUMN, "builds": WINTER}


def _as_codes(value: object) -> object:
    return codes_in(value) if isinstance(value, str) else value


def _as_season(value: object) -> object:
    word = fold(value) if isinstance(value, str) else ""
    return {"fall": "autumn", "winter": "builds"}.get(word, word) or value


Codes = Annotated[list[str], BeforeValidator(_as_codes)]


class DoublesEntry(Entry):
    centres: list[str]
    years_to_convert: int = Field(2, ge=1)


class CapitalEntry(Entry):
    city: str
    years_to_retake: int = Field(2, ge=1)
    borders: list[str] | None = None  # Default: the board's.


class IncorporationEntry(Entry):
    neutral: int = Field(4, ge=2)
    foreign: int = Field(8, ge=2)


class ShipyardsEntry(Entry):
    power: str
    provinces: list[str]
    seasons: int = Field(2, ge=1)


class DiplomacyFile(Heading):
    board: dict[str, Any]
    rules: list[str] = Field([])
    first_year: int = Field(1901, ge=-9000, le=9000)
    opens_with: Annotated[Literal["spring", "autumn", "builds"], BeforeValidator(_as_season)] = "spring"
    years: int = Field(50, ge=1, le=500)
    victory: int | None = Field(None, ge=1)
    units: dict[Power, list[str]] | None = None  # Default: the board's.
    homes: dict[Power, Codes] | None = None  # These powers replace the board's.
    power_per_centre: bool = False
    centres: dict[Power, Codes] | None = None  # Who owns what at first. Default: each power owns its homes.
    dummies: Names = ()
    power_aliases: dict[Name, Power] = Field(default_factory=dict)
    doubles: DoublesEntry | None = None
    capital: CapitalEntry | None = None
    incorporation: IncorporationEntry | None = None
    shipyards: ShipyardsEntry | None = None


def gather(data: Data, folder: Folder) -> Data:
    name = data.get("board")
    if not isinstance(name, str):
        return data
    typed = name.strip().lower()
    if typed == "standard":
        return {"map": "standard"} | data | {"board": standard_board().model_dump(exclude_defaults=True)}
    if typed.endswith(".map"):
        from strategikon.scenarios.map_file import read_map  # slow to import

        keys = read_map(name.strip(), folder)
        if isinstance(rules := data.get("rules", []), list):
            data = data | {"rules": [*keys["rules"], *rules]}
        return keys | data | {"board": keys["board"]}
    built_in = {path.stem: path for path in BOARDS.glob("*.json")}
    if typed not in built_in and not typed.endswith(".json"):
        advice = suggestion(name, ["standard", *built_in])
        raise Mistake(f"board: {quoted(name)} is no built-in board, and no .map or .json file. {advice}")
    text = read_text(built_in[typed]) if typed in built_in else folder.read(name)
    try:
        return data | {"board": json.loads(text)}
    except (ValueError, RecursionError) as error:
        raise Mistake(f"{name}: not a board file, which is JSON: {error}.") from None


def build(data: Data, source: str) -> tuple[DiplomacyRules, tuple[str, ...]]:
    file = checked(DiplomacyFile, data, source)
    where = f"{source}: board"
    facts = read_facts(file.board, where)
    with about(source):
        facts = _with_new_powers(file, facts)
    board = board_of(facts, where)
    units = facts.start_units if file.units is None else file.units
    centres = facts.start_centers if file.centres is None else file.centres
    powers = tuple(sorted({*units, *board.homes.values(), *(facts.start_centers or ())}))
    with about(source):
        if file.first_year == 0:
            raise Mistake("first_year: there is no year 0. Write -1 for 1 BC, or 1 for the year after it.")
        _check_powers(file, powers, units)
        _check_spelling(set(units), set(board.homes.values()))
        variant = Variant(
            board=board,
            powers=powers,
            start_units=(),
            start_owners=board.homes,
            first_year=file.first_year,
            first_step=_FIRST_STEPS[file.opens_with],
            victory=file.victory or facts.victory_centers or len(board.centres) // 2 + 1,
            power_aliases={
                a: p for a, p in (facts.power_aliases | file.power_aliases).items() if p in powers
            },
        )
        variant = with_rules(variant, file.rules)
        opening = set_up(variant, None, units, centres)
        if opening.aboard:
            raise Mistake("units: no army can start the game aboard a fleet.")
        variant = replace(
            variant,
            start_units=tuple(opening.units.values()),
            start_owners=opening.owners,
            dummies=frozenset(read_power(variant, name) for name in (*facts.dummies, *file.dummies)),
        )
        variant = replace(variant, modules=(*_modules(file, variant), *variant.modules))
        _check_opening(variant)
    return DiplomacyRules(variant, file.years), (*facts.warnings, *_warnings(variant))


def _with_new_powers(file: DiplomacyFile, facts: BoardFacts) -> BoardFacts:
    homes: dict[str, str] = {}
    if file.power_per_centre:
        if file.homes is not None:
            raise Mistake("homes: power_per_centre gives every centre its own power. Keep one of the two.")
        homes = {code: p.name.upper() for code, p in facts.provinces.items() if p.supply_center}
        if len(homes) > MOST_POWERS:
            raise Mistake(f"power_per_centre: that makes {len(homes)} powers. The limit is {MOST_POWERS}.")
    elif file.homes is None:
        return facts
    codes = {fold(p.name): code for code, p in facts.provinces.items()}
    for power, places in (file.homes or {}).items():
        for place in places:
            code = place.upper() if place.upper() in facts.provinces else codes.get(fold(place))
            if code is None:
                raise Mistake(f"homes: {quoted(place)} is no province. {suggestion(place, facts.provinces)}")
            if homes.setdefault(code, power) != power:
                raise Mistake(f"homes: {code} is given to two powers.")
    return facts.with_homes(homes)


def _check_powers(file: DiplomacyFile, powers: tuple[str, ...], units: dict[str, list[str]]) -> None:
    if len(powers) < 2:
        raise Mistake('units: list those of two powers or more, as in FRANCE = ["A PAR", "F BRE"].')
    if not any(units.values()) and file.opens_with != "builds":
        raise Mistake('units: list some, as in FRANCE = ["A PAR", "F BRE"], or add opens_with = "builds".')
    if UMPIRE.upper() in powers:
        raise Mistake(f"units: no power can be called {UMPIRE}.")
    for alias, power in file.power_aliases.items():
        if power not in powers:
            raise Mistake(f"power_aliases: {quoted(alias)} stands for {quoted(power)}, which is no power.")


def _check_opening(variant: Variant) -> None:
    if len(variant.players) < 2:
        raise Mistake("dummies: leave two powers or more to be played.")
    opening = variant.opening()
    if variant.first_step == WINTER and not any(can_act(variant, opening, p) for p in variant.players):
        raise Mistake("opens_with: no power has anything to build. Give fewer units, such as units = {}.")


def _modules(file: DiplomacyFile, variant: Variant) -> Iterator[Module]:
    """They act in this order, so garrisons are counted before any unit is removed with its centre."""
    if file.incorporation:
        yield Incorporation(file.incorporation.neutral, file.incorporation.foreign)
    if file.shipyards:
        yield _shipyards(file.shipyards, variant)
    if file.doubles:
        yield _doubles(file.doubles, variant)
    if file.capital:
        yield _capital(file.capital, variant)
    if variant.dummies:
        yield Dummies(variant.dummies)


def _check_spelling(with_units: set[str], with_homes: set[str]) -> None:
    """Refuse two similar names if one has only units and the other only homes: that is a misspelling."""
    for power in sorted(with_units - with_homes):
        if near := get_close_matches(power, with_homes - with_units, n=1, cutoff=0.75):
            raise Mistake(f"units: {power} has no home centre, and {near[0]} no unit. Spell them alike.")


def _doubles(entry: DoublesEntry, variant: Variant) -> Doubles:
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


def _shipyards(entry: ShipyardsEntry, variant: Variant) -> Shipyards:
    provinces = tuple(read_province(variant, text) for text in entry.provinces)
    for code in provinces:
        if variant.board.provinces[code].kind not in ("coast", "port") or code in variant.board.centres:
            raise Mistake(f"shipyards: {code} must be on a coast, and not a supply centre.")
    return Shipyards(read_power(variant, entry.power), provinces, entry.seasons)


def _warnings(variant: Variant) -> tuple[str, ...]:
    board = variant.board
    warnings = [f"{board.name(code)} borders nothing." for code, near in board.neighbours.items() if not near]
    if variant.victory > len(board.centres):
        warnings.append(f"Nobody can win: victory takes {variant.victory} of {len(board.centres)} centres.")
    return tuple(warnings)
