"""O1 to O3: reading a campaign's opening position, calendar and victory conditions."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from strategikon.battle.results import read_elements
from strategikon.campaign.club import gold
from strategikon.campaign.club.opening_position import OpeningPosition, RealmStart
from strategikon.campaign.module import Module
from strategikon.campaign.world import Goal, RealmSetup, Region, World
from strategikon.core.errors import Mistake
from strategikon.core.names import find, fold
from strategikon.core.words import counted, listed, quoted
from strategikon.core.years import read_year
from strategikon.scenarios.schema import LARGEST_NUMBER, Entry, Names, about

MOST_SEASONS = 12
LONGEST_SEASON_NAME = 20
HIGHEST_SCORE = 100_000
_FACT = "the frame"  # where a realm or a region carries the keys of this file, until they are read
Amount = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]


def _as_year(value: object) -> object:
    try:
        return read_year(value) if isinstance(value, str) else value
    except Mistake as mistake:
        raise ValueError(str(mistake)) from None


def _checked_seasons(typed: tuple[str, ...]) -> tuple[str, ...]:
    seasons = tuple(" ".join(season.split()) for season in typed)
    if not 1 <= len(seasons) <= MOST_SEASONS:
        raise ValueError(f"name from 1 to {MOST_SEASONS} seasons, not {len(seasons)}.")
    for season in seasons:
        if fold(season) in ("opening", "winter"):
            raise ValueError(
                f"every year has its {fold(season)} already, in which no army moves. "
                'Take it out, or use another name, such as "early winter".'
            )
        # A season's name follows the year in a phase, and is part of the names of steps.
        if len(season) > LONGEST_SEASON_NAME or not re.fullmatch(r"(?!BC\b)[^\W\d_][\w '’.-]*", season):
            raise ValueError(f"{quoted(season)}: name a season with up to {LONGEST_SEASON_NAME} letters.")
        if sum(fold(other) == fold(season) for other in seasons) > 1:
            raise ValueError(f"{quoted(season)} is there twice. Give each season its own name.")
    return seasons


def _as_text(value: object) -> object:
    return str(value) if type(value) is int else value


Year = Annotated[int, BeforeValidator(_as_year)]
Seasons = Annotated[Names, AfterValidator(_checked_seasons)]


class VictoryEntry(Entry):
    cities: Amount = Field(0, title="Cities", description="Win by owning this many cities.")
    score: int = Field(0, ge=0, le=HIGHEST_SCORE, title="Score", description="Win by reaching this score.")
    hold: Names = Field((), title="Regions to hold", description="Win by owning all of these regions.")
    all: bool = Field(False, title="All are needed", description="Otherwise any one condition is enough.")


class GoalEntry(VictoryEntry):
    survive: bool = Field(
        False, title="Survive", description="Win by being free, and in the capital, when the years run out."
    )
    only: bool = Field(
        False, title="The only way to win", description="Without its goal, the highest score is not enough."
    )


class RealmFrame(Entry):
    overlord: str = Field("", title="Overlord", description="The realm whose tributary it is at the start.")
    allies: Names = Field((), title="Allies", description="The realms that it is allied with at the start.")
    treasury: Amount | None = Field(None, title="Treasury", description="Its gold at the start.")
    stocks: dict[str, Amount] = Field(
        default_factory=dict, title="Stocks", description="Its resources at the start, such as iron = 2."
    )
    lost: Annotated[str, BeforeValidator(_as_text)] = Field(
        "",
        max_length=200,
        title="Elements already lost",
        description="Those that begin in its reserve: a number, or a list such as 2 Sp, 1 Cv.",
    )
    goal: GoalEntry | None = Field(None, title="Goal", description="A way to win for this realm alone.")


class RegionFrame(Entry):
    gold: Amount = Field(0, title="Gold", description="The gold that it yields to its owner each year.")


KEYS = (*RealmFrame.model_fields, *RegionFrame.model_fields)


def facts_in(entry: Entry, columns: Collection[str]) -> dict[str, Any]:
    """An entry's values for the keys of this file, as one fact. A module's column of the same name wins."""
    given = {key: getattr(entry, key) for key in KEYS if key in entry.model_fields_set and key not in columns}
    return {_FACT: given} if given else {}


def columns_of_words(rows: Iterable[Mapping[str, Any]]) -> set[str]:
    """A club's spreadsheet may be older than the key `gold`, and have remarks under that heading."""
    cells = [str(cell) for row in rows for column, cell in row.items() if cell and fold(column) == "gold"]
    return {"gold"} if cells and not any(cell.isdecimal() for cell in cells) else set()


def _given(entries: Mapping[str, Region] | Mapping[str, RealmSetup]) -> dict[str, Mapping[str, Any]]:
    return {name: entry.facts.get(_FACT, {}) for name, entry in entries.items()}


def _read_goal(entry: VictoryEntry, regions: Collection[str], source: str) -> Goal:
    with about(f"{source}: hold"):
        hold = tuple(dict.fromkeys(find(name, regions, "region") for name in entry.hold))
    goal = Goal(**{**dict(entry), "hold": hold})
    if not (goal.cities or goal.score or goal.hold or goal.survive):
        keys = [key for key in type(entry).model_fields if key not in ("all", "only")]
        raise Mistake(f"{source}: it has no condition. Give {listed(keys, 'or')}.")
    if goal.cities > len(regions):
        raise Mistake(f"{source}: cities: the map has only {len(regions)}. Ask for that many or fewer.")
    return goal


def with_goals(world: World, victory: VictoryEntry | None, source: str) -> World:
    goals = {
        name: _read_goal(keys["goal"], world.regions, f"{source}: realms: {name}: goal")
        for name, keys in _given(world.realms).items()
        if keys.get("goal")
    }
    for_all = _read_goal(victory, world.regions, f"{source}: victory") if victory else None
    return replace(world, victory=for_all, goals=goals)


def frame_modules(
    world: World, modules: Sequence[Module], resources: Collection[str], source: str
) -> Iterator[Module]:
    """The modules that the realms' and regions' keys call for, to go beside those that the scenario names."""
    realms, regions = _given(world.realms), _given(world.regions)
    starts = _read_starts(world, realms, resources, f"{source}: realms")
    if any(start != RealmStart() for start in starts.values()):
        yield OpeningPosition(starts, world)
    yields = {name: keys["gold"] for name, keys in regions.items() if keys.get("gold")}
    treasuries = {name: r.facts["treasury"] for name, r in world.realms.items() if "treasury" in r.facts}
    if any("treasury" in module.realm_columns(module.settings) for module in modules):
        treasuries = {}
    if yields or treasuries:
        keeps_book = not any(fold(book.name) == gold.GOLD for module in modules for book in module.books())
        yield gold.Gold(gold.Settings(yields, treasuries, keeps_book), world)


def _read_starts(
    world: World, realms: Mapping[str, Mapping[str, Any]], resources: Collection[str], source: str
) -> dict[str, RealmStart]:
    overlords: dict[str, str] = {}
    alliances: set[frozenset[str]] = set()
    for name, keys in realms.items():
        if keys.get("overlord"):
            overlords[name] = _other_realm(keys["overlord"], name, world, f"{source}: {name}: overlord")
        for ally in keys.get("allies", ()):
            alliances.add(frozenset((name, _other_realm(ally, name, world, f"{source}: {name}: allies"))))
    _check_overlords(overlords, alliances, world, source)
    starts = {}
    for name, keys in realms.items():
        with about(f"{source}: {name}: stocks"):
            stocks = {find(kind, resources, "resource"): n for kind, n in keys.get("stocks", {}).items()}
        with about(f"{source}: {name}: lost"):
            lost = _read_losses(keys.get("lost", ""), name, world)
        allies = tuple(other for other in world.realms if {name, other} in alliances)
        starts[name] = RealmStart(overlords.get(name), allies, stocks, lost)
    return starts


def _other_realm(typed: str, own: str, world: World, source: str) -> str:
    with about(source):
        if (name := find(typed, world.realms, "realm")) == own:
            raise Mistake(f"name another realm, not {own} itself.")
    return name


def _check_overlords(
    overlords: Mapping[str, str], alliances: Collection[frozenset[str]], world: World, source: str
) -> None:
    for name, overlord in overlords.items():
        if overlord in overlords:
            raise Mistake(
                f"{source}: {name}: overlord: {overlord} is itself a tributary, of {overlords[overlord]}. "
                "Name a realm that is free."
            )
        if frozenset((name, overlord)) in alliances:
            raise Mistake(f"{source}: {name}: it is always allied with {overlord}. Take that out of allies.")
    if overlords and len(overlords) == len(world.realms) - 1 and world.settings.ends_with_conquest:
        raise Mistake(
            f"{source}: every other realm is a tributary of {next(iter(overlords.values()))}, so the "
            "campaign would end at once. Free one, or write ends_with_conquest = false under [rules]."
        )


def _read_losses(text: str, realm: str, world: World) -> tuple[str | None, ...]:
    if not text:
        return ()
    table = world.combat_table
    entries = [entry for army in world.realms[realm].armies for entry in army.army_list.entries]
    size = sum(len(entry.options[0].elements) for entry in entries)
    lost: tuple[str | None, ...]
    if text.isdecimal():
        lost = (None,) * min(int(text), size + 1)
    else:
        named = read_elements(text, table)
        if named.general or named.camp or named.city:
            raise Mistake("name only elements other than the general's.")
        for troop, count in Counter(named.troops).items():
            most = sum(
                max(sum(bool(table.types.forms_in(troop, [e])) for e in o.elements) for o in entry.options)
                for entry in entries
            )
            if count > most:
                raise Mistake(f"its army list has {f'only {most}' if most else 'no'} {troop}.")
        lost = named.troops
    if len(lost) > size:
        raise Mistake(f"it has only {counted(size, 'element')} beside the general's.")
    return lost
