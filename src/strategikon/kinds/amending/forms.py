"""The amendments that an umpire can make to a campaign, as forms."""

from collections.abc import Iterator
from typing import cast

from strategikon.campaign.rules import CampaignRules
from strategikon.campaign.state import State
from strategikon.campaign.world import Goal
from strategikon.core.words import capitalised
from strategikon.kinds.amending.changes import FIXED_KEYS, has_own_map, modules_left, renameable
from strategikon.scenarios.amendments import MORE, Field, Form
from strategikon.scenarios.map_plan import plan_of
from strategikon.scenarios.scenario import Data, Scenario
from strategikon.scenarios.writing import to_toml

_TABLE = 'when = "autumn"\nrows = [{ on = 1, say = "Plague in {region}.", elements = -1 }]'
_WARBAND = "1x3Wb (Gen), 7x3Wb"


def forms(scenario: Scenario, state: State) -> list[Form]:
    rules = cast(CampaignRules, scenario.rules)
    regions = sorted(rules.world.regions)
    realms = [name for name in rules.seats if not state.realms[name].out]
    free = [name for name in regions if not rules.world.regions[name].is_capital]
    owners = {name: f"{name} ({state.owners.get(name) or 'neutral'})" for name in free}
    last_year = rules.world.year_words(rules.world.last_year)
    settings = dict(_settings(scenario, rules.world.victory or Goal()))
    return [
        Form(
            "realm",
            "Add a realm",
            "It gets a seat and a link. Its army forms in its capital, and moves from the next season.",
            (
                Field("name", "Name"),
                Field("capital", "Capital", options=free, labels=owners),
                Field("army", "Army list", example="1x3Kn (Gen), 3x3Kn, 4x4Sp, 4x4Bw"),
                Field("cities", "Other cities", required=False, options=free, several=True),
                Field("ruler", "Ruler, if you like", required=False),
                Field(MORE, "Other keys, one to a line", required=False, example="treasury = 5", lines=True),
            ),
        ),
        Form(
            "region",
            "Add a region",
            "Give it at least one route. It is neutral, unless you name its owner.",
            (
                Field("name", "Name"),
                Field("land", "Routes by land", required=False, options=regions, several=True),
                Field("sea", "Routes by sea", required=False, options=regions, several=True),
                Field("owner", "Owner", required=False, options=realms),
                Field("garrison", "Garrison, if it is neutral", required=False, example=_WARBAND),
                *_position(scenario.data),
                Field(MORE, "Other keys, one to a line", required=False, example="gold = 2", lines=True),
            ),
        ),
        Form(
            "invaders",
            "Add invaders",
            "They are at war with everyone, and arrive at the start of a year's first season.",
            (
                Field("name", "Name"),
                Field("army", "Army list", example=_WARBAND),
                Field("lands", "Where they may arrive", options=regions, several=True),
                Field("years", "In which years, if not in all", required=False, example=last_year),
                Field("aim", "They come to", required=False, options=("raid", "settle"), value="raid"),
                Field(MORE, "Other keys, one to a line", required=False, example="on = 4", lines=True),
            ),
        ),
        Form(
            "route",
            "Add a route",
            "If the two regions have a route already, this changes it to land or sea.",
            (
                Field("from", "From", options=regions),
                Field("to", "To", options=regions),
                Field("by", "By", required=False, options=("land", "sea"), value="land"),
            ),
        ),
        Form(
            "capital",
            "Move a capital",
            "The realm must own the new one.",
            (
                Field("realm", "Realm", options=realms),
                Field("to", "New capital", options=free, labels=owners),
            ),
        ),
        Form(
            "rename",
            "Rename something",
            "Links, orders and messages are kept. The chronicle keeps the old name for the past.",
            (Field("old", "What", options=sorted(renameable(rules, state))), Field("new", "New name")),
        ),
        Form(
            "years",
            "Add years",
            f"The campaign has {rules.world.years} now.",
            (Field("add", "How many more"),),
        ),
        _add_module(modules_left(scenario)),
        Form(
            "set",
            "Change a rule",
            "Give a setting its new value, such as 3 or no.",
            (
                Field("setting", "Setting", options=list(settings), labels=settings),
                Field("value", "New value", required=False),
            ),
        ),
        Form(
            "set",
            "Change any other key",
            "Any key of a scenario file will do, such as title or victory.hold.",
            (Field("setting", "Key", example="victory.hold"), Field("value", "New value", required=False)),
        ),
        Form(
            "table",
            "Add a table of events",
            "Paste one of the manual's house rules, or write it as in a scenario file.",
            (
                Field("name", "Name, if the text has no heading", required=False),
                Field("text", "The table", required=False, example=_TABLE, lines=True),
            ),
        ),
        *(_change_table(name, keys) for name, keys in scenario.data.get("tables", {}).items()),
    ]


def _add_module(titles: dict[str, str]) -> Form:
    return Form(
        "module",
        "Add a house rule",
        "It begins as it would have at the start, and can't be taken out again.",
        (Field("name", "House rule", options=list(titles), labels=titles),),
        offered=bool(titles),
    )


def _change_table(name: str, keys: Data) -> Form:
    text = Field("text", "The table", required=False, lines=True, value=to_toml(keys))
    fields = (Field("name", "Name", options=(name,), value=name), text)
    return Form("table", f"Change the table {name}", "To take it out, delete all of its text.", fields)


def _position(data: Data) -> Iterator[Field]:
    if has_own_map(data):
        plan = plan_of(data)
        what = "Latitude and longitude" if plan.on_world else "Percent across and down the picture"
        example = "48.9, 2.3" if plan.on_world else "25, 60"
        yield Field("at", f"{what}. If empty, it goes near its neighbours", required=False, example=example)


def _settings(scenario: Scenario, victory: Goal) -> Iterator[tuple[str, str]]:
    """Each setting that is a number, a tick or a word, with its label on the form for a new game."""
    yield "victory.cities", f"Cities that win the campaign (now {victory.cities or 'none'})"
    yield "victory.score", f"Score that wins the campaign (now {victory.score or 'none'})"
    offered = {each.path: each for group in scenario.kind.settings({}) for each in group.settings}
    for each in scenario.kind.rules_in_force(scenario.rules, scenario.data):
        setting = offered.get(f"{each.table}.{each.name}")
        if setting and each.table not in FIXED_KEYS:
            now = ("yes" if each.value else "no") if isinstance(each.value, bool) else each.value
            others = "".join(f"; or {option}" for option in setting.options or () if option != now)
            title = setting.title or capitalised(each.name.replace("_", " "))
            yield setting.path, f"{title} (now {now}{others})"
