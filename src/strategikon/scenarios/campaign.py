"""Reading a campaign scenario: its settings, modules, realms and regions."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, create_model

from strategikon.campaign.module import Economy, Module
from strategikon.campaign.rules import CampaignRules
from strategikon.campaign.world import MOST_ARMIES, USUAL_SEASONS, RealmSetup, Region, Settings, World
from strategikon.core.errors import Mistake
from strategikon.core.names import find, fold, suggestion, usable_name
from strategikon.core.words import listed, quoted
from strategikon.scenarios import frame
from strategikon.scenarios.armies import (
    MOST_INVADERS,
    Army,
    Lists,
    army_modules,
    entries_of,
    largest_army_of,
    read_armies,
    read_invaders,
    with_distinct_armies,
)
from strategikon.scenarios.campaign_warnings import warnings_about
from strategikon.scenarios.combat_table import read_combat_table, with_table_file
from strategikon.scenarios.files import Folder
from strategikon.scenarios.heraldry import Colour, Emblem
from strategikon.scenarios.house_rules import Modules, known_modules, modules_named
from strategikon.scenarios.leaders import RealmLeaders, leader_modules, read_leaders
from strategikon.scenarios.library import Aggression, Terrain, check_library, read_library, with_library_file
from strategikon.scenarios.region_table import read_regions
from strategikon.scenarios.scenario import Data
from strategikon.scenarios.schema import (
    Entry,
    Heading,
    Names,
    about,
    bounded,
    checked,
    settings_from,
    ticked,
    unknown_key,
    unlabelled,
)

MOST_REALMS = 20
MOST_REGIONS = 300
MOST_YEARS = 200
MOST_TABLES = 200
MOST_FIGURES = 20
_MAP_KEYS = ("at", "colour", "emblem")
# These keys came after the first release, so a club's own module or spreadsheet may have them too.
_SHARED_KEYS = ("terrain", "aggression", "garrison", "armies", "ruler", "names", *frame.KEYS, *_MAP_KEYS)


class CampaignFile(Heading):
    first_year: frame.Year = Field(
        1, ge=-5000, le=5000, title="First year", description="Such as 1380 or 220 BC."
    )
    years: int = Field(10, ge=1, le=MOST_YEARS, title="Years", description="How many the campaign lasts.")
    seasons: frame.Seasons = Field(
        USUAL_SEASONS, title="Seasons", description="The seasons in which armies move. Winter follows them."
    )
    victory: frame.VictoryEntry | None = Field(
        None, title="Victory", description="How any realm can win before the years run out."
    )
    economy: str = Field("basic", title="Economy", description="How lost elements are replaced in winter.")
    modules: Names = Field(
        (), title="House rules", description="Modules to switch on. They go with any economy."
    )
    bots: Names = Field(
        (),
        title="Played by the computer",
        description="These realms, unless the game's maker says otherwise.",
    )
    rules: dict[str, Any] = Field(
        default_factory=dict, title="Rules", description="The settings of the base campaign."
    )
    combat_table: Any = Field(
        None, title="Edition", description="The rules of battle: an edition, or a club's own table."
    )
    library: dict[str, Any] = Field(
        default_factory=dict,
        title="Library",
        description="Your club's army lists, so that an army can be a number.",
    )
    realms: dict[str, Any] = Field(
        min_length=1,
        max_length=MOST_REALMS,
        title="Realms",
        description="One for each player, in the order of their seats.",
    )
    regions: dict[str, Any] = Field(
        min_length=2,
        max_length=MOST_REGIONS,
        title="Regions",
        description="Each has one city, and is named after it.",
    )
    invaders: dict[str, Any] = Field(
        default_factory=dict,
        max_length=MOST_INVADERS,
        title="Invaders",
        description="Peoples with no homeland, at war with everyone.",
    )
    figures: dict[str, Any] = Field(
        default_factory=dict,
        max_length=MOST_FIGURES,
        title="Figures",
        description="Your own numbers for each realm, such as piety.",
    )
    tables: dict[str, Any] = Field(
        default_factory=dict,
        max_length=MOST_TABLES,
        title="Tables of events",
        description="Dice tables, for your house rules.",
    )
    regions_from: str = ""  # the spreadsheet that they came from, for messages


def gather(data: Data, folder: Folder) -> Data:
    gathered = dict(data)
    if isinstance(name := data.get("regions"), str):
        gathered |= {"regions": read_regions(folder.read(name), name), "regions_from": name}
    return with_library_file(with_table_file(gathered, folder), folder)


check_new = check_library


def build(data: Data, source: str) -> tuple[CampaignRules, tuple[str, ...]]:
    modules = set(map(fold, known_modules()))
    rest = {key: value for key, value in data.items() if fold(key) not in modules}
    _check_keys(rest, source)
    file = checked(CampaignFile, rest, source)
    try:
        settings, world, names = _set_up(file, data, _modules_in_sight(file, data), source)
    except Mistake:  # It may have a column of a module that is off. If not, the message must list them all.
        settings, world, names = _set_up(file, data, known_modules(), source)
    with about(f"{source}: bots"):
        for name in file.bots:
            find(name, world.realms, "realm")
    economy, *others = (_module(name, settings[name], world, source) for name in names)
    assert isinstance(economy, Economy)
    if file.figures:
        from strategikon.scenarios.tables import figures_module  # slow to import

        others.append(figures_module(file.figures, world, (economy, *others), source))
    resources = settings["resources"].kinds if "resources" in settings else ()
    others += frame.frame_modules(world, (economy, *others), resources, source)
    with about(source):
        others += army_modules(world)
    others += leader_modules(world)
    if file.tables:
        from strategikon.scenarios.tables import tables_module

        others.append(tables_module(file.tables, world, (economy, *others), source))
    with about(f"{source}: modules"):
        rules = CampaignRules(world, economy, others)
    return rules, tuple(f"{source}: {warning}" for warning in warnings_about(rules))


def _modules_in_sight(file: CampaignFile, data: Data) -> Modules:
    """The modules that are enough to read most scenarios. Importing the others would slow every command."""
    keys = {fold(key) for realm in file.realms.values() if isinstance(realm, dict) for key in realm}
    # The economies read these two keys even when they are off. A spreadsheet's unknown columns are ignored.
    if file.regions_from or not keys.isdisjoint(("treasury", "stocks")):
        return known_modules()
    with_tables = [name for name in known_modules() if fold(name) in map(fold, data)]
    return modules_named(("values", file.economy, *file.modules, *with_tables))


def _set_up(
    file: CampaignFile, data: Data, known: Modules, source: str
) -> tuple[dict[str, Any], World, list[str]]:
    """Each module's settings, the world, and the names of the modules that are on."""
    settings = module_settings(data, known, source)
    return settings, _world(file, known, settings, source), _switched_on(file, known, source)


def module_settings(data: Data, known: Modules, source: str) -> dict[str, Any]:
    """Modules that are off are read too, so that a scenario can carry what one of its options needs."""
    tables = {fold(key): table for key, table in data.items()}
    return {
        name: settings_from(kind.Settings, tables.get(fold(name), {}), f"{source}: {name}")
        for name, kind in known.items()
    }


def own_columns(data: Data, known: Collection[str]) -> dict[str, str]:
    """Return the columns of the regions' spreadsheet that no rule reads, each with a region that has it."""
    if not data.get("regions_from"):
        return {}
    rows = [(name, row) for name, row in reversed(data["regions"].items()) if isinstance(row, dict)]
    ours = set(map(fold, known)) - frame.columns_of_words(row for _, row in rows)
    return {column: name for name, row in rows for column in row if fold(column) not in ours}


def _read_regions(
    file: CampaignFile, columns: Mapping[str, Any], lists: Lists, source: str
) -> dict[str, Region]:
    """A spreadsheet may have columns of the club's own. One that looks like a misspelling is refused."""
    known, source = [*RegionEntry.model_fields, *columns], file.regions_from or f"{source}: regions"
    own = own_columns(dict(file), known)
    if not own:
        return read_map(file.regions, file.realms, columns, lists, source)
    rows = {name: row for name, row in file.regions.items() if isinstance(row, dict)}
    present = {fold(column) for row in rows.values() for column in row}
    missing = [fold(column) for column in known if fold(column) not in (*present, *_SHARED_KEYS)]
    ignored = {column for column in own if not get_close_matches(fold(column), missing, cutoff=0.8)}
    rows = {name: {key: row[key] for key in row if key not in ignored} for name, row in rows.items()}
    try:
        regions = read_map(file.regions | rows, file.realms, columns, lists, source)
        if not any(region.is_capital for region in regions.values()):
            raise Mistake(f"{source}: no region is marked in a column called capital.")
    except Mistake as mistake:
        if not ignored:
            raise
        names = listed(map(quoted, sorted(ignored)[:10]))
        raise Mistake(f"{mistake}\nIgnored columns: {names}. The known ones are {listed(known)}.") from None
    return regions


def _check_keys(data: Data, source: str) -> None:
    keys = [*CampaignFile.model_fields, *known_modules()]
    for key in data:
        if fold(key) not in map(fold, keys):
            raise Mistake(f"{source}: {unknown_key(key, keys)}")


def _world(file: CampaignFile, known: Modules, settings: dict[str, Any], source: str) -> World:
    of_regions = {
        key: kind for name in known for key, kind in known[name].region_columns(settings[name]).items()
    }
    of_realms = {
        key: kind for name in known for key, kind in known[name].realm_columns(settings[name]).items()
    }
    table = read_combat_table(file.combat_table, f"{source}: combat_table")
    lists = Lists(table, read_library(file.library, f"{source}: library"))
    regions = _read_regions(file, of_regions, lists, source)
    realms = read_realms(file.realms, regions, lists, of_realms, f"{source}: realms")
    for name, region in regions.items():
        if region.first_owner and not region.terrain:
            regions[name] = replace(region, terrain=realms[region.first_owner].terrain)
    taken = [*realms, *(army.name for realm in realms.values() for army in realm.armies)]
    invaders = read_invaders(file.invaders, regions, taken, lists, f"{source}: invaders")
    rules = settings_from(Settings, file.rules, f"{source}: rules")
    with about(f"{source}: rules"):
        rules = replace(rules, largest_army=largest_army_of(file.rules, rules, settings["values"], realms))
    world = World(
        regions, realms, file.first_year, file.years, rules, table, invaders=invaders, seasons=file.seasons
    )
    return frame.with_goals(world, file.victory, source)


def _switched_on(file: CampaignFile, known: Modules, source: str) -> list[str]:
    """List the economy, then the modules that others need, then the rest."""
    economies = [name for name, kind in known.items() if issubclass(kind, Economy)]
    with about(source):
        economy = find(file.economy, economies, "economy")
        names = [find(name, known, "module") for name in file.modules]
    if second := next((name for name in names if name in economies), None):
        raise Mistake(
            f'{source}: modules: a campaign has just one economy. Write economy = "{second}" instead.'
        )
    return list(dict.fromkeys((economy, *_needed([economy, *names], source), *sorted(names))))


def _needed(names: list[str], source: str) -> list[str]:
    """List the modules that these need, directly or indirectly."""
    known, queue, needed = known_modules(), list(names), list[str]()
    for name in queue:
        for need in known[name].needs:
            if need not in known:
                raise Mistake(f"{source}: the module {name} needs {quoted(need)}, which is not installed.")
            if need not in needed:
                needed.append(need)
                queue.append(need)
    return needed


def _module(name: str, settings: object, world: World, source: str) -> Module:
    with about(f"{source}: {name}"):
        return known_modules()[name](settings, world)


def _as_tick(value: object) -> object:
    return True if isinstance(value, str) and ticked(value) else value


Tick = Annotated[bool, BeforeValidator(_as_tick)]
_AS_IN_A_CELL = {bool: Tick, tuple[str, ...]: Names}  # for the columns that modules add


class _RegionBasics(Entry):
    realm: str = Field("", title="Realm", description="Who owns it at the start.")
    capital: Tick = Field(False, title="Capital", description="Each realm has exactly one.")
    land: Names = Field(
        (), title="Routes by land", description="Its neighbours. One end of a route is enough."
    )
    sea: Names = Field((), title="Routes by sea", description="Its neighbours over the water.")
    terrain: Terrain = Field(
        "", title="Terrain", description="The kind of ground on which its battles are fought."
    )
    garrison: str = Field("", title="Garrison", description="An army list. It defends a neutral region.")
    at: Annotated[str, BeforeValidator(str)] = Field(  # `map_plan` reads it
        "",
        title="Position",
        description="Its latitude and longitude or, on your own picture, percentages across and down.",
    )
    notes: str = Field("", title="Notes", description="For your own use. No rule reads them.")


class _RealmBasics(Entry):
    army: Army | None = Field(None, title="Army", description="Its army list, or a number in the library.")
    armies: dict[str, Army] = Field(
        default_factory=dict,
        max_length=MOST_ARMIES,
        title="Armies",
        description="Each has its own name, list and general, and moves by itself.",
    )
    terrain: Terrain = Field("", title="Home terrain", description="For those of its regions that have none.")
    aggression: Aggression = Field(None, title="Aggression", description="From 0 to 4, as in its army list.")
    colour: Colour | None = Field(None, title="Colour", description="For its land, cities and armies.")
    emblem: Emblem | None = Field(None, title="Emblem", description="It tells realms apart without colour.")
    notes: str = Field("", title="Notes", description="For your own use. No rule reads them.")


class RegionEntry(frame.RegionFrame, _RegionBasics):
    """Its keys are listed in messages and forms with the basic ones first."""


class RealmEntry(frame.RealmFrame, RealmLeaders, _RealmBasics):
    pass


def with_columns(base: type[Entry], columns: Mapping[str, Any]) -> type[Entry]:
    """The model of a region or a realm, with the keys that modules add."""
    columns_in_order = tuple(columns.items())
    try:
        hash(columns_in_order)
    except TypeError:  # A club's module may annotate a type with anything.
        return _model_with.__wrapped__(base, columns_in_order)
    return _model_with(base, columns_in_order)


@lru_cache(maxsize=32)  # Making the models takes as long as reading the rest of a scenario.
def _model_with(base: type[Entry], columns: tuple[tuple[str, Any], ...]) -> type[Entry]:
    keys: dict[str, Any] = {}
    for name, labelled in columns:
        kind, words = unlabelled(labelled)
        keys[name] = bounded(_AS_IN_A_CELL.get(kind, kind)), Field(None, **words)
    return create_model(base.__name__, __base__=base, **keys)


def _entries(
    base: type[Entry], columns: Mapping[str, Any], tables: Mapping[str, Any], source: str
) -> dict[str, tuple[Any, dict[str, Any]]]:
    """Return each entry by its name, with its values for the modules' columns."""
    ours = {*dir(base), *base.model_fields} - set(_SHARED_KEYS)
    if taken := [name for name in columns if name in ours]:
        raise Mistake(f"{source}: {quoted(taken[0])} already means something else here. Use another word.")
    model = with_columns(base, columns)
    entries: dict[str, tuple[Any, dict[str, Any]]] = {}
    for typed, table in tables.items():
        with about(source):
            name = usable_name(typed, entries)
        entry = checked(model, _filled(table, model), f"{source}: {name}")
        facts = {key: getattr(entry, key) for key in columns if key in entry.model_fields_set}
        entries[name] = entry, facts | frame.facts_in(entry, columns)
    return entries


def _filled(table: Any, model: type[Entry]) -> Any:
    """Drop empty cells, except under an unknown heading, which must still be reported."""
    if not isinstance(table, dict):
        return table
    known = set(map(fold, model.model_fields))
    return {key: value for key, value in table.items() if value != "" or fold(key) not in known}


def _named(text: str, names: Mapping[str, str], what: str, source: str) -> str:
    """Find a name that is written in full, in any letter case."""
    if fold(text) not in names:
        raise Mistake(
            f"{source}: there is no {what} called {quoted(text)}. {suggestion(text, names.values())}".strip()
        )
    return names[fold(text)]


def read_map(
    tables: Mapping[str, Any], realms: Collection[str], columns: Mapping[str, Any], lists: Lists, source: str
) -> dict[str, Region]:
    entries = _entries(RegionEntry, columns, tables, source)
    names = {fold(name): name for name in entries}
    owners = {fold(name): " ".join(name.split()) for name in realms}
    routes: dict[str, dict[str, bool]] = {name: {} for name in entries}
    for name, (entry, _) in entries.items():
        for by_sea, typed in [(False, each) for each in entry.land] + [(True, each) for each in entry.sea]:
            other = _named(typed, names, "region", f"{source}: {name}: {'sea' if by_sea else 'land'}")
            if other == name:
                raise Mistake(f"{source}: {name}: a route can't lead to its own region. Take it out.")
            if routes[name].get(other, by_sea) != by_sea:
                raise Mistake(
                    f"{source}: {name}: the route to {other} is given by land and by sea. Keep one."
                )
            routes[name][other] = routes[other][name] = by_sea
    _check_joined(routes, source)
    place = {name: index for index, name in enumerate(entries)}
    regions = {}
    for name, (entry, facts) in entries.items():
        neutral = fold(entry.realm) in ("", "neutral", "none")
        owner = None if neutral else _named(entry.realm, owners, "realm", f"{source}: {name}: realm")
        if neutral and entry.capital:
            raise Mistake(f"{source}: {name}: a neutral region can't be a capital. Give it a realm.")
        ways = {other: routes[name][other] for other in sorted(routes[name], key=place.__getitem__)}
        with about(f"{source}: {name}: garrison"):
            garrison = lists.read(entry.garrison) if entry.garrison and "garrison" not in columns else None
            if garrison and owner:
                raise Mistake(f"only a neutral region has one, and this belongs to {owner}. Take one out.")
        terrain = str(entry.terrain or "")
        regions[name] = Region(name, owner, ways, entry.capital, facts, terrain, garrison=garrison)
    return regions


def _check_joined(routes: Mapping[str, Mapping[str, bool]], source: str) -> None:
    first = max(routes, key=lambda name: len(routes[name]))
    reached, frontier = {first}, [first]
    while frontier:
        new = set(routes[frontier.pop()]) - reached
        reached |= new
        frontier += new
    if cut_off := [name for name in routes if name not in reached]:
        cure = "Add one, under land or sea, or take out what is not a region."
        raise Mistake(f"{source}: no route leads from {first} to {listed(cut_off[:10])}. {cure}")


def read_realms(
    tables: Mapping[str, Any],
    regions: Mapping[str, Region],
    lists: Lists,
    columns: Mapping[str, Any],
    source: str,
) -> dict[str, RealmSetup]:
    realms = {}
    for name, (entry, facts) in _entries(RealmEntry, columns, tables, source).items():
        capitals = [
            region.name for region in regions.values() if region.first_owner == name and region.is_capital
        ]
        if len(capitals) != 1:
            raise Mistake(
                f"{source}: {name}: its capital is {listed(capitals) or 'not given'}. "
                "Mark just one of its regions with capital = true."
            )
        with about(f"{source}: {name}"):
            entries = entries_of(name, entry.army, {} if "armies" in columns else entry.armies)
            armies = read_armies(name, entries, capitals[0], regions, lists)
            leaders = read_leaders(entry, columns)
        terrain = entry.terrain or lists.terrain(next(iter(entries.values())).list)
        realms[name] = RealmSetup(capitals[0], armies, facts, str(terrain), leaders)
    with about(source):
        return with_distinct_armies(realms)
