"""The DBA campaign, as a kind of game."""

import pkgutil
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import MISSING, asdict, fields, replace
from functools import cache
from importlib import import_module
from typing import Any, Literal, cast, get_args, get_origin, get_type_hints

from strategikon.battle.forces import Force, defeat_in_words
from strategikon.battle.roster import Stand, roster
from strategikon.battle.troops import SUB_GENERAL
from strategikon.campaign import club
from strategikon.campaign.accounts import ledgers
from strategikon.campaign.module import Economy
from strategikon.campaign.rules import CampaignRules
from strategikon.campaign.steps import calendar
from strategikon.campaign.steps.battles import forces
from strategikon.campaign.steps.table_battles import TableOffer, is_seen, on_table
from strategikon.campaign.world import USUAL_SEASONS, Settings, World
from strategikon.core.events import Event
from strategikon.core.frozen import dataclass
from strategikon.core.kinds import (
    Ending,
    Fixture,
    Frame,
    Kind,
    Ledger,
    Logged,
    Progress,
    Replay,
    RuleInForce,
    Screen,
    Setting,
    SettingGroup,
)
from strategikon.core.names import fold
from strategikon.core.prompts import Prompt, Table
from strategikon.core.rules import Rules
from strategikon.core.view import View
from strategikon.core.visibility import may_see
from strategikon.core.words import listed
from strategikon.kinds.editions import edition_in_force, edition_settings
from strategikon.kinds.screens import replay
from strategikon.scenarios.campaign import CampaignFile
from strategikon.scenarios.house_rules import known_modules

_WAYS_OF_PLAYING = {
    "written": (
        "Written orders",
        "All write at once, in secret, and instructions answer for them. A year waits about five times.",
    ),
    "in turn": (
        "Moves in turn",
        "Each answers every question as it comes. Best at one table: a year waits about 40 times.",
    ),
}


@dataclass(frozen=True, slots=True)
class Side:
    force: Force
    names: Mapping[str, str]  # of the edition's troops
    terrain: str  # in which it fights; empty if the scenario names none

    @property
    def stands(self) -> list[tuple[Stand, str]]:
        """Each element in its numbered order, with its type in words."""
        return [(stand, self.names[stand.troop]) for stand in roster(self.force)]


class Campaign(Kind):
    title = "DBA campaign"
    reader, bots = "strategikon.scenarios.campaign", "strategikon.bots.campaign"
    rule_pages = (
        "campaign",
        "resources",
        "civilized",
        "blight",
        "quality",
        "frame",
        "armies",
        "tables",
        "written",
    )
    editor = "strategikon.kinds.campaign_editor"
    featured = ("baltic-1380", "justinian-533", "punic-218", "solo-kingdoms", "great-army-865")
    usual_standing_orders = ("stand siege", "give battle", "hold", "besiege", "send nothing")
    has_dice = has_battles = has_accounts = True
    battle_event = "BattleDecided"
    storyteller = "strategikon.saga.campaign"
    replayed = "BattleFought"
    amender = "strategikon.kinds.amending"

    def import_all_rules(self) -> None:
        _import_all_rules()

    def settings(self, data: Mapping[str, Any]) -> Iterator[SettingGroup]:
        modules = known_modules()
        titles = {name: kind.title or name for name, kind in modules.items()}
        economies = {name: title for name, title in titles.items() if issubclass(modules[name], Economy)}
        brought = {need for kind in modules.values() for need in kind.needs}
        others = {name: title for name, title in titles.items() if name not in {*economies, *brought}}
        file = {
            key: data.get(key, CampaignFile.model_fields[key].default)
            for key in ("years", "economy", "modules")
        }
        named = [name for name in modules if fold(name) in fold(str(file["modules"]))]
        others |= {name: titles[name] for name in named}
        economy = next((name for name in economies if fold(name).startswith(fold(file["economy"]))), "")
        rules = {setting.name: setting for setting in _numbers("rules", Settings, data)}
        turns, fog, battles = (rules.pop(name) for name in ("turns", "fog", "battles"))
        is_named = "turns" in map(fold, _entry(data, "rules"))
        ways, notes = ({way: words[at] for way, words in _WAYS_OF_PLAYING.items()} for at in (0, 1))
        turns = replace(turns, options=ways, notes=notes, by_link="" if is_named else "written")
        fog = replace(fog, needs=(turns.path, "written"))
        battles = replace(battles, options={"table": "on the table", "program": "by the program"})
        timings = {"beforehand": "set beforehand", "asked": "asked for at each battle"}
        plans = replace(rules.pop("plans"), options=timings)
        is_solo = data.get("bots") and battles.value == "program" and not is_named
        if is_solo and "plans" not in map(fold, _entry(data, "rules")):
            plans = replace(plans, suggested="asked")  # a lone player holds up nobody
        main = _at_the_top("years", file["years"]), _at_the_top("economy", economy, economies), battles, plans
        yield SettingGroup(
            "House rules",
            (turns, fog, *edition_settings(data), *main, Setting("modules", named, others, ticks=True)),
        )
        yield SettingGroup("The campaign", tuple(rules.values()))
        for name, kind in modules.items():
            yield SettingGroup(titles[name], tuple(_numbers(name, kind.Settings, data)))

    def rules_in_force(self, rules: Rules[Any], data: Mapping[str, Any]) -> Iterator[RuleInForce]:
        from strategikon.kinds.event_tables import tables_in_force  # slow to import, and only for pages

        campaign, names = cast(CampaignRules, rules), {kind: name for name, kind in known_modules().items()}
        modules = {names[type(m)]: m.settings for m in campaign.modules if type(m) in names}
        economy, *others = modules
        yield RuleInForce("", "years", campaign.world.years, rules=("C13",))
        yield from _frame_in_force(campaign.world)
        yield RuleInForce("", "economy", economy)
        yield RuleInForce("", "modules", others)
        for table, settings in {"rules": campaign.world.settings, **modules}.items():
            yield from _in_force(table, settings, data)
        yield from edition_in_force(data)
        yield from tables_in_force(campaign)

    def screen(self, view: View[Any], prompt: Prompt) -> Screen | None:
        from strategikon.kinds.screens.campaign import screen_for  # slow to import, and only for pages

        return screen_for(cast(CampaignRules, view.rules), view.state, prompt)

    def has_moves(self, events: Sequence[Logged]) -> bool:
        return replay.has_moves(events)

    def frames(self, before: View[Any], after: View[Any], events: Sequence[Logged]) -> Sequence[Frame]:
        scenes = (view.rules.scene(view.state) for view in (before, after))
        position = cast(CampaignRules, before.rules).position(before.state)
        return replay.frames(position, next(scenes), next(scenes), events)

    def progress(self, rules: Rules[Any], state: Any) -> Sequence[Progress]:
        return calendar.progress(cast(CampaignRules, rules).position(state))

    def counts(self, rules: Rules[Any], end: Any, events: Iterable[Event]) -> Mapping[str, int]:
        from strategikon.kinds import club_counts  # slow to import, and only for the lab

        return club_counts.counts(cast(CampaignRules, rules).position(end), events)

    def replay(self, data: Mapping[str, Any], liveries: Mapping[str, Any]) -> Replay:
        from strategikon.kinds.replays import BattleReplay

        return BattleReplay(data, liveries)

    def other_names(self, view: View[Any]) -> Mapping[str, str]:
        return {army.name: army.realm for army in view.state.armies}

    def ending(self, view: View[Any]) -> Ending:
        position = cast(CampaignRules, view.rules).position(view.state)
        rules, master = position.settings, calendar.master_of_all(position)
        cause = f"No rival is left to {master}." if master else "The last year is over."
        cause = calendar.achieved(position) or cause
        cause += (
            f" A city scores {rules.score_per_city}, and a tributary's city {rules.score_per_tributary_city}."
        )
        ranking = calendar.ranking(position)
        columns = {"Prestige": "prestige", "Points for cities": "for_cities"}
        for title, part in (("Points for tributaries", "for_tributaries"), ("Other points", "for_figures")):
            if any(getattr(score, part) for score in ranking):
                columns[title] = part
        rows = tuple(
            (s.realm, *(str(getattr(s, c)) for c in columns.values()), str(s.total)) for s in ranking
        )
        met = {each.seat for each in calendar.progress(position) if each.met}
        if failed := [name for name, goal in position.world.goals.items() if goal.only and name not in met]:
            cause += f" Short of their goal, and so unable to win: {listed(failed)}."
        if out := view.rules.eliminated(view.state):
            cause += f" Out of the game, and so unable to win: {listed(out)}."
        scores = Table("Final scores", ("Realm", *columns, "Score"), rows)
        return Ending(calendar.leaders(position), cause, scores)

    def table_battles(self, view: View[Any]) -> Sequence[Fixture]:
        position = cast(CampaignRules, view.rules).position(view.state)
        table, breaking_point, found = position.world.combat_table, position.settings.breaking_point, []
        for battle in on_table(position):
            if not is_seen(position, battle):
                found.append(Fixture(battle.region, (), ""))
                continue
            armies = forces(position, battle)
            terrain = position.world.regions[battle.region].terrain
            sides = tuple(Side(force, table.types.names, terrain) for force in armies)
            defeat = defeat_in_words(table, armies, breaking_point)
            found.append(Fixture(battle.region, sides, defeat, bool(table.losses.city)))
        return found

    def hand_to_program(self, offers: Iterable[Prompt], region: str) -> tuple[str, str] | None:
        menus = (
            (offer.step, menu) for offer in offers if offer.kind == TableOffer.kind for menu in offer.menus
        )
        return next(((c.order, step) for step, m in menus for c in m.choices if c.places == (region,)), None)

    def ledgers(
        self, start: View[Any], now: View[Any], names: Collection[str], log: Iterable[Any], *, new: bool
    ) -> Sequence[Ledger]:
        rules, state = cast(CampaignRules, start.rules), start.state
        if new:
            owners = {name: region.first_owner for name, region in rules.world.regions.items()}
            state = replace(state, year=rules.world.first_year, owners=owners, books={})
        books = [
            book
            for book in cast(CampaignRules, now.rules).house.books.values()
            if book.public or may_see(now.seat, names if book.kept_for == "realm" else ())
        ]
        return ledgers(names, books, state, log)


@cache
def _import_all_rules() -> None:
    list(known_modules().values())
    for found in pkgutil.iter_modules(club.__path__):
        import_module(f"{club.__name__}.{found.name}")


def _frame_in_force(world: World) -> Iterator[RuleInForce]:
    if world.seasons != USUAL_SEASONS:
        yield RuleInForce("", "seasons", world.seasons, USUAL_SEASONS, rules=("O2",))
    for name, goal in {"victory": world.victory, **{f"{n}.goal": g for n, g in world.goals.items()}}.items():
        for key, value in asdict(goal).items() if goal else ():
            if value:
                yield RuleInForce("", f"{name}.{key}", value, rules=("O3",))


def _in_force(table: str, settings: Any, data: Mapping[str, Any]) -> Iterator[RuleInForce]:
    """The usual values come from an instance, because settings may fill in their own defaults."""
    required = [each.name for each in fields(settings) if each.default is each.default_factory is MISSING]
    plain = type(settings)(**{name: getattr(settings, name) for name in required})
    for each in fields(settings):
        value, usual = getattr(settings, each.name), getattr(plain, each.name)
        if isinstance(value, Mapping):
            # A sub-general's element costs the same as any other, so it is not listed.
            for key in (key for key in value if not key.endswith(SUB_GENERAL)):
                # A module may fill these in from the edition, so only the scenario shows which are its own.
                is_own = fold(key) in map(fold, _entry(_entry(data, table), each.name))
                standard = usual.get(key, "as in the rulebook" if is_own else None)
                yield RuleInForce(table, f"{each.name}.{key}", value[key], standard)
        else:
            yield RuleInForce(table, each.name, value, usual)


def _at_the_top(name: str, value: Any, options: Mapping[str, str] | None = None) -> Setting:
    key = CampaignFile.model_fields[name]
    return Setting(name, value, options, title=key.title or "", help=key.description or "")


def _entry(data: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    return next((entry for key, entry in data.items() if fold(key) == fold(name)), {})


def _numbers(table: str, settings: Any, data: Mapping[str, Any]) -> Iterator[Setting]:
    """The settings that are a number, a tick or a choice of words. Any other must be typed as text."""
    given = _entry(data, table)
    given, hints = {fold(key): value for key, value in given.items()}, get_type_hints(settings)
    for each in fields(settings):
        value = given.get(fold(each.name), each.default)
        title, words = each.metadata.get("title", ""), each.metadata.get("description", "")
        setting = Setting(f"{table}.{each.name}", value, title=title, help=words)
        if get_origin(hints[each.name]) is Literal:
            yield replace(setting, options={str(word): str(word) for word in get_args(hints[each.name])})
        elif value is not MISSING and isinstance(value, int):
            yield setting


KIND = Campaign()
