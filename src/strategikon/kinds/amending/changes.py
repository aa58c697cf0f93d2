"""Each amendment to a campaign: how it edits the scenario, and what it does to the position."""

import re
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from functools import partial
from typing import cast

from strategikon.atlas import additions
from strategikon.campaign import renaming
from strategikon.campaign.amending import RULE, CampaignAmended, Carrier, Renamed
from strategikon.campaign.rules import CampaignRules
from strategikon.campaign.state import State
from strategikon.core.errors import Illegal, Mistake
from strategikon.core.kinds import RuleInForce
from strategikon.core.names import find, fold, usable_name
from strategikon.core.words import counted, listed, quoted
from strategikon.kinds.amending import editing
from strategikon.kinds.amending.editing import entry, put
from strategikon.scenarios.amendments import MORE, Amended, Amendment
from strategikon.scenarios.files import check_plain, parse_toml
from strategikon.scenarios.house_rules import known_modules
from strategikon.scenarios.library import check_library
from strategikon.scenarios.loading import overlaid, read_setting
from strategikon.scenarios.map_plan import check_plan, plan_of
from strategikon.scenarios.pasted_tables import has_headings, read_pasted
from strategikon.scenarios.pictures import Picture, is_planned, picture_for
from strategikon.scenarios.scenario import Data, Scenario
from strategikon.scenarios.schema import as_names
from strategikon.scenarios.unused import unused_keys, value_at
from strategikon.scenarios.writing import to_toml

FIXED_KEYS = ("game", "economy", "combat_table", "first_year", "map", "options", "bots", "regions_from")
_SOURCE = "The amended scenario"


def amend(scenario: Scenario, state: State, secret: str, amendment: Amendment) -> Amended:
    change = _Change(scenario, state, secret)
    try:
        carrier = _KINDS[amendment.kind](change, amendment)
    except Mistake as mistake:
        if not str(mistake).startswith(_SOURCE):
            raise
        raise Mistake(str(mistake).replace(f"{_SOURCE}: ", "")) from None
    outcome = carrier.finish()
    rolls = (*carrier.rolls, *carrier.turn.dice.rolls)
    known = [*change.world.regions, *renaming.names_in(state)]
    reword = partial(_reworded, known, change.names) if change.names else str
    return Amended(change.amended, outcome.state, outcome.events, rolls, change.names, reword)


def has_own_map(data: Data) -> bool:
    """Whether its map is drawn from the positions of its cities."""
    return is_planned(data) and bool(plan_of(data).cities)


def renameable(rules: CampaignRules, state: State) -> list[str]:
    """Garrisons and rebels are named after their regions, and follow them."""
    world = rules.world
    names = (name for name in renaming.names_in(state) if name in world.realms or name not in state.realms)
    return list(dict.fromkeys((*names, *world.regions, *world.invaders)))


def modules_left(scenario: Scenario) -> dict[str, str]:
    """The title of each module that a new game offers and this one lacks."""
    settings = (each for group in scenario.kind.settings({}) for each in group.settings)
    offered = next(each.options or {} for each in settings if each.path == "modules")
    in_force = _modules_in_force(scenario)
    return {name: title for name, title in offered.items() if name not in in_force}


def _modules_in_force(scenario: Scenario) -> list[str]:
    kinds = {type(module) for module in cast(CampaignRules, scenario.rules).modules}
    return [name for name, kind in known_modules().items() if kind in kinds]


class _Change:
    def __init__(self, scenario: Scenario, state: State, secret: str) -> None:
        self.scenario = self.amended = scenario
        self.rules, self.state, self.secret = cast(CampaignRules, scenario.rules), state, secret
        self.world, self.position = self.rules.world, self.rules.position(state)
        self.data = deepcopy(scenario.data)
        self.names: dict[str, str] = {}

    def build(self) -> Carrier:
        """Check the edited scenario as a new one would be, and begin to carry the position over."""
        if self.data == self.scenario.data and not self.names:
            raise Mistake("That would change nothing.")
        check_plain(self.data, _SOURCE)
        self.amended = Scenario(self.scenario.name, self.data, _SOURCE)
        rules = cast(CampaignRules, self.amended.rules)
        picture_for(self.data, rules.network(), _SOURCE)
        check_plan(self.data, rules.network(), _SOURCE)
        for key, reason in () if self.names else unused_keys(self.amended).items():
            if value_at(self.data, key) != value_at(self.scenario.data, key):
                raise Mistake(f"{quoted('.'.join(key))} would have no effect, because {reason}.")
        return Carrier(self.rules, rules, self.state, self.secret)

    def new_name(self, typed: str, but: str = "") -> str:
        names = (*self.world.regions, *self.world.invaders, *renaming.names_in(self.state))
        return usable_name(typed, (name for name in names if name != but))

    def realm(self, typed: str) -> str:
        name = find(typed, self.world.realms, "realm")
        if self.state.realms[name].out:
            raise Illegal(f"{name} is out of the game.", RULE)
        return name

    def regions(self, typed: str) -> list[str]:
        return list(dict.fromkeys(map(self.position.region_named, as_names(typed))))

    def redraw(self, change: Callable[[Picture], Picture]) -> None:
        """A scenario without a picture gets a diagram, which needs no help."""
        if picture := picture_for(self.scenario.data, self.rules.network(), _SOURCE):
            self.data["map"] = change(picture).model_dump(mode="json", exclude_defaults=True)

    def give(self, name: str, realm: str) -> None:
        """Make a region a realm's own in the scenario, as a capital and a new realm's cities must be."""
        region, keys = self.world.regions[name], entry(self.data, "regions", name)
        if region.is_capital:
            raise Illegal(f"{name} is the capital of {region.first_owner}. Choose another region.", RULE)
        if name in self.state.battles or name in self.state.sieges:
            raise Illegal(f"{name} is being fought over. Wait, or choose another region.", RULE)
        put(keys, "realm", realm)
        put(keys, "garrison", None)
        put(keys, "terrain", region.terrain or None)  # or it would take its new owner's
        if region.first_owner not in (None, realm):
            editing.drop_start(entry(self.data, "realms", str(region.first_owner)), name, self.world.regions)


def _keys(asked: Amendment, *fields: str, never: Iterable[str] = ()) -> Data:
    """Those of the fields that are filled in, and any other keys."""
    keys = {name: asked[name] for name in fields if asked[name]}
    return keys | editing.other_keys(asked[MORE], (*keys, *never))


def _add_realm(change: _Change, asked: Amendment) -> Carrier:
    capital = change.position.region_named(asked["capital"])
    name = change.new_name(asked["name"], but=capital)
    for city in dict.fromkeys((capital, *change.regions(asked["cities"]))):
        change.give(city, name)
    put(entry(change.data, "regions", capital), "capital", True)
    change.data["realms"][name] = _keys(asked, "army", "ruler")
    carrier = change.build()
    for army in carrier.new.world.realms[name].armies:
        change.new_name(army.name, but=capital)
    carrier.add_what_is_new()
    return carrier


def _add_region(change: _Change, asked: Amendment) -> Carrier:
    name, land, sea = (
        change.new_name(asked["name"]),
        change.regions(asked["land"]),
        change.regions(asked["sea"]),
    )
    if not land and not sea:
        raise Mistake(f"Give {name} a route, by land or by sea.")
    keys = {"land": land, "sea": sea, **_keys(asked, "garrison", "at", never=("realm", "capital"))}
    if has_own_map(change.data) and "at" not in map(fold, keys):
        keys["at"] = additions.position_near(plan_of(change.data), [*land, *sea])
    if asked["owner"] and fold(asked["owner"]) != "neutral":
        keys["realm"] = change.realm(asked["owner"])
    change.data["regions"][name] = keys
    change.redraw(lambda picture: additions.with_place(picture, name, [*land, *sea]))
    carrier = change.build()
    routes = listed(f"by {way} to {listed(ends)}" for way, ends in (("land", land), ("sea", sea)) if ends)
    carrier.turn.tell(CampaignAmended(f"added the region {name}, joined {routes}"))
    carrier.add_what_is_new()
    return carrier


def _add_invaders(change: _Change, asked: Amendment) -> Carrier:
    name, lands = change.new_name(asked["name"]), change.regions(asked["lands"])
    entry(change.data, "invaders")[name] = _keys(asked, "army", "years", "aim") | {"lands": lands}
    carrier = change.build()
    carrier.turn.tell(CampaignAmended(f"added the invaders {name}, who may arrive in {listed(lands, 'or')}"))
    carrier.add_what_is_new()
    return carrier


def _add_route(change: _Change, asked: Amendment) -> Carrier:
    one, other = map(change.position.region_named, (asked["from"], asked["to"]))
    way = find(asked["by"] or "land", ("land", "sea"), "kind of route")
    if change.world.regions[one].routes.get(other) == (way == "sea"):
        raise Mistake(f"{one} and {other} have a route by {way} already.")
    for start, end in ((one, other), (other, one)):
        keys = entry(change.data, "regions", start)
        for key in ("land", "sea"):
            put(keys, key, [name for name in editing.names_at(keys, key) if fold(name) != fold(end)])
    keys = entry(change.data, "regions", one)
    put(keys, way, [*editing.names_at(keys, way), other])
    carrier = change.build()
    carrier.turn.tell(CampaignAmended(f"joined {one} and {other} by {way}"))
    return carrier


def _move_capital(change: _Change, asked: Amendment) -> Carrier:
    name, capital = change.realm(asked["realm"]), change.position.region_named(asked["to"])
    realm = change.state.realms[name]
    if change.position.owner(capital) != name:
        raise Illegal(
            f"{name} doesn't own {capital}. Choose {listed(change.position.cities(name), 'or')}.", RULE
        )
    if realm.capital_lost or realm.capital in change.state.battles:
        raise Illegal(f"The fate of {realm.capital} is being decided. Try again after that.", RULE)
    change.give(capital, name)
    put(entry(change.data, "regions", realm.capital), "capital", None)
    put(entry(change.data, "regions", capital), "capital", True)
    carrier = change.build()
    carrier.turn.change_realm(name, capital=capital)
    carrier.turn.tell(CampaignAmended(f"moved the capital of {name} from {realm.capital} to {capital}"))
    return carrier


def _rename(change: _Change, asked: Amendment) -> Carrier:
    """Everything that has the name is renamed, such as a realm, its lone army and its home region."""
    state, world = change.state, change.world
    old = find(asked["old"], renameable(change.rules, state), "realm, region, army or leader")
    new = change.new_name(asked["new"], but=old)
    if new == old:
        raise Mistake("That would change nothing.")
    if state.battles:  # its sides may be fighting it in the companion, under their old names
        raise Illegal(
            f"Nothing can be renamed until the battle in {next(iter(state.battles))} is over.", RULE
        )
    for name, realm in world.realms.items():
        keys = entry(change.data, "realms", name)
        own = keys.get(editing.key_in(keys, "armies"), {})
        for key, army in zip(list(own), realm.armies, strict=False):
            if army.name == old:
                editing.rename_key(own, key, new)
    editing.rename_entry(change.data, old, new)
    change.redraw(lambda picture: additions.with_name(picture, old, new))
    change.names[old] = new
    carrier = change.build()
    for name in state.realms.keys() - world.realms.keys() - world.invaders.keys():
        if state.realms[name].capital == old and name.startswith(f"{old} "):
            change.names[name] = new + name.removeprefix(old)
    for before, after in zip(world.realms.values(), carrier.new.world.realms.values(), strict=True):
        pairs = zip(before.armies, after.armies, strict=True)
        change.names |= {one.name: other.name for one, other in pairs if one.name != other.name}
    carrier.turn.state = renaming.renamed_state(state, change.names)
    carrier.turn.tell(Renamed(old, new, change.names))
    return carrier


def _reworded(known: list[str], names: Mapping[str, str], order: str) -> str:
    """The longest name wins, so renaming York leaves New York alone."""
    pattern = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    new = {old.casefold(): name for old, name in names.items()}
    return re.sub(rf"(?i)(?<!\w)(?:{pattern})(?!\w)", lambda m: _in_order(m, new), order)


def _in_order(found: re.Match[str], new: Mapping[str, str]) -> str:
    """An order begins with its verb, which may look like a name, unless it begins with an army's name."""
    is_verb = found.start() == 0 and not found.string[found.end() :].startswith(":")
    return found[0] if is_verb else new.get(found[0].casefold(), found[0])


def _add_years(change: _Change, asked: Amendment) -> Carrier:
    if not re.fullmatch(r"\+?0*[1-9][0-9]{0,3}", asked["add"]):
        raise Mistake(f"Give the number of years to add, such as 2, and not {quoted(asked['add'])}.")
    world, more = change.world, int(asked["add"])
    change.data["years"] = world.years + more
    carrier = change.build()
    last = world.year_words(carrier.new.world.last_year)
    carrier.turn.tell(CampaignAmended(f"added {counted(more, 'year')}, so the last is {last}"))
    return carrier


def _add_module(change: _Change, asked: Amendment) -> Carrier:
    titles = modules_left(change.scenario)
    for name in _modules_in_force(change.scenario):
        if fold(name) == fold(asked["name"]):
            raise Mistake(f"The house rule {quoted(name)} is in force already.")
    name = find(asked["name"], titles, "house rule to add")
    put(change.data, "modules", [*editing.names_at(change.data, "modules"), name])
    carrier = change.build()
    _check_setting(change, carrier.new)
    carrier.turn.tell(CampaignAmended(f"added the house rule {quoted(titles[name])}"))
    carrier.add_what_is_new(keep_opening=True)
    return carrier


def _set(change: _Change, asked: Amendment) -> Carrier:
    text = f"{asked['setting']}={asked['value']}" if asked["value"] else asked["setting"]
    keys = {fold(key).replace(" ", "_"): value for key, value in read_setting(text).items()}
    if fixed := [key for key in keys if key in FIXED_KEYS]:
        raise Illegal(f"A running campaign keeps its {fixed[0]}.", RULE)
    change.data = overlaid(change.data, keys)
    check_library(change.data, _SOURCE)
    carrier = change.build()
    _check_setting(change, carrier.new)
    path, _, value = text.partition("=")
    was = {f"{e.table}.{e.name}".strip("."): e.value for e in _in_force(change.scenario)}.get(path.strip())
    earlier = (f"It was {str(was).lower()}.",) if isinstance(was, int) else ()
    carrier.turn.tell(CampaignAmended(f"set {path.strip()} to {' '.join(value.split())}", earlier))
    carrier.add_what_is_new(keep_opening=True)
    return carrier


def _set_table(change: _Change, asked: Amendment) -> Carrier:
    """Each table is replaced whole. With no text, it is taken out."""
    given, figures = _tables_given(change, asked)
    tables, news = entry(change.data, "tables"), []
    for typed, keys in given.items():
        name = editing.key_in(tables, typed)
        if not keys and name not in tables:
            raise Mistake(f"There is no table called {quoted(name)}. To add it, give its keys and rows.")
        news.append(("took out" if not keys else "changed" if name in tables else "added", name))
        put(tables, name, keys or None)
    if figures:
        entry(change.data, "figures").update(figures)
    carrier = change.build()
    for did, name in news:
        lines = tuple(to_toml(tables.get(name, {})).splitlines())
        carrier.turn.tell(CampaignAmended(f"{did} the table {name}", lines))
    carrier.add_what_is_new()
    return carrier


def _tables_given(change: _Change, asked: Amendment) -> tuple[Data, Data]:
    """Return the tables and any new figures. A name that is typed wins over a lone table's heading."""
    name = " ".join(asked["name"].split())
    keys = parse_toml(asked["text"], f"The table {quoted(name)}" if name else "The table")
    if not has_headings(keys):
        if not name:
            raise Mistake("Give the table a name, or paste it with its heading, such as [tables.harvest].")
        return {name: keys}, {}
    tables, figures = read_pasted(keys, change.data)
    if not name or editing.key_in(tables, name) in tables:
        return tables, figures
    if len(tables) > 1:
        raise Mistake(f"The text names its own tables, {listed(map(quoted, tables))}. Leave the name empty.")
    return {name: next(iter(tables.values()))}, figures


def _in_force(scenario: Scenario) -> Iterable[RuleInForce]:
    return scenario.kind.rules_in_force(scenario.rules, scenario.data)


def _check_setting(change: _Change, new: CampaignRules) -> None:
    old, state, world = change.rules, change.state, new.world
    if (old.seats, list(old.world.regions)) != (new.seats, list(world.regions)):
        raise Mistake("There is no such realm or region. To add one, amend the realm or the region.")
    if world.years_after(state.year) < 0:
        raise Illegal(f"The campaign is in its year {world.years_before(state.year) + 1} already.", RULE)
    if gone := [book for book in old.house.books if book not in new.house.books]:
        raise Illegal(f"That would take {quoted(gone[0])} out of the game. Figures and modules stay.", RULE)
    if gone := [name for name in old.world.invaders if name not in world.invaders]:
        raise Illegal(f"{gone[0]} can't be taken out. Change the years in which they come.", RULE)
    if old.world.has_several_armies and not world.has_several_armies:
        raise Illegal("A campaign that allows several armies keeps most_armies at 2 or more.", RULE)
    before, after = ((w.seasons, w.settings.turns, w.settings.fog) for w in (old.world, world))
    if before != after and state.season != "opening":
        raise Illegal("The seasons, the turns and the fog can be changed only in a year's opening.", RULE)
    modules = [[type(module) for module in rules.modules] for rules in (old, new)]
    if state.battles and (modules[0] != modules[1] or old.world.settings != world.settings):
        raise Illegal(
            f"The rules can't change until the battle in {next(iter(state.battles))} is over.", RULE
        )


_KINDS: Mapping[str, Callable[[_Change, Amendment], Carrier]] = {
    "realm": _add_realm,
    "region": _add_region,
    "invaders": _add_invaders,
    "route": _add_route,
    "capital": _move_capital,
    "rename": _rename,
    "years": _add_years,
    "module": _add_module,
    "set": _set,
    "table": _set_table,
}
