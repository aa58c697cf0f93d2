"""The civilized economy, and how it replaces lost elements for gold (V6)."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from strategikon.campaign import rebuilding
from strategikon.campaign.commands import RebuildElement
from strategikon.campaign.kit import Book, Booked, CityTaken, Event, Position, Posting, Turn, Weight
from strategikon.campaign.module import Correction, Economy, YearStep
from strategikon.campaign.modules.civilized import building, cities, taxes
from strategikon.campaign.modules.civilized.cities import DISORDER, GOLD, OWN_RATE, TAX, WALL, Settings
from strategikon.campaign.parsing import picked
from strategikon.campaign.position import HouseRules
from strategikon.campaign.procedure import AnyProcedure, WithSettings
from strategikon.campaign.rebuilding import BarsRegions, Rebuilding, rebuild
from strategikon.campaign.steps.corrections import Corrected
from strategikon.campaign.tasks import PlainTask, WinterTask
from strategikon.campaign.world import Region, World
from strategikon.core.errors import Illegal, Mistake, Unreadable
from strategikon.core.frozen import dataclass
from strategikon.core.labels import column
from strategikon.core.names import fold
from strategikon.core.prompts import Choice, Commands, Menu, Prompt, Table
from strategikon.core.reading import after_verb
from strategikon.core.scene import Mark
from strategikon.core.words import counted


class Budget(NamedTuple):
    """What a realm has to rebuild with this winter."""

    gold: int
    cities: int
    barracks: bool
    stable: bool
    room: int
    rules: Settings
    mounted: frozenset[str]

    def cost(self, troops: Sequence[str]) -> int:
        return sum(map(self.rules.costs.__getitem__, troops))

    def limit_in_words(self) -> str:
        if self.barracks and self.stable:
            return "With a barracks and a stable, your cities set no limit."
        limit = f"Your cities can replace {counted(self.cities, 'element')}"
        free = "foot, thanks to a barracks" if self.barracks else "mounted, thanks to a stable"
        return f"{limit}, and any number of {free}." if self.barracks or self.stable else f"{limit}."

    def needs_city(self, troop: str) -> bool:
        return not (self.stable if troop in self.mounted else self.barracks)

    def as_many_as_can_be(self, wanted: Sequence[str]) -> list[str]:
        """Take each wanted element in turn, if what is left allows it."""
        gold, cities, taken = self.gold, self.cities, list[str]()
        for troop in wanted:
            if len(taken) == self.room:
                break
            if (cost := self.rules.costs[troop]) <= gold and (needed := self.needs_city(troop)) <= cities:
                gold, cities = gold - cost, cities - needed
                taken.append(troop)
        return taken


def means_of(position: Position, realm: str, rules: Settings) -> Budget:
    working, books = set(rebuilding.raising_cities(position, realm)), position.state.books
    barracks = not working.isdisjoint(books.get(cities.BARRACKS, ()))
    stable = not working.isdisjoint(books.get(cities.STABLE, ()))
    gold, room = position.amount(GOLD, realm), position.house.room(position, realm)
    mounted = position.world.combat_table.types.mounted
    return Budget(gold, len(working), barracks, stable, room, rules, mounted)


class Replace(Rebuilding, WithSettings[Settings]):
    rule, verbs = "V6", ("rebuild", "replace", "done")

    def prepare(self, turn: Turn, realm: str) -> None:
        rebuilding.restore_camp_followers(turn, realm, self.rule)
        reserve = turn.realm(realm).reserve
        if rebuilding.tell_if_barred(turn, realm) or not reserve:
            return
        if not means_of(turn, realm, self.settings).as_many_as_can_be(reserve):
            turn.tell(rebuilding.NothingReplaced(realm, "gold", self.rule))

    def prompt(self, position: Position, step: str, realm: str) -> Prompt | None:
        if not (reserve := position.realm(realm).reserve):
            return None
        return _prompt(self, position.house, step, realm, reserve, means_of(position, realm, self.settings))

    def orders_in(self, position: Position, task: WinterTask, prompt: Prompt, line: str) -> Sequence[object]:
        reserve, text = position.realm(prompt.seat).reserve, after_verb(line)
        if fold(line) == "done" or rebuilding.asks_for_nothing(line):
            return []
        troops = (
            reserve if fold(text) == "all" else picked(position, text, reserve, "your reserve", self.rule)
        )
        if not troops:
            raise Unreadable("Name the elements, such as: rebuild 2 Sp. Or write: rebuild nothing.")
        commands = tuple(map(RebuildElement, troops))
        self.check(position, prompt.seat, commands)
        return commands

    def check(self, position: Position, realm: str, commands: Commands) -> None:
        troops, means = [each.troop for each in commands], means_of(position, realm, self.settings)
        if bar := rebuilding.bar_on(position, realm, len(troops)):
            raise bar
        if sum(map(means.needs_city, troops)) > means.cities:
            raise rebuilding.too_many(position, realm, means.limit_in_words(), self.rule)
        if means.cost(troops) > means.gold:
            raise Illegal(f"That costs {means.cost(troops)} gold, and you have {means.gold}.", self.rule)

    def carry_out(self, turn: Turn, realm: str, commands: tuple[RebuildElement, ...]) -> bool:
        if troops := [each.troop for each in commands]:
            cost = sum(map(turn.house.worth, troops))
            rebuild(turn, realm, troops, self.rule, *([Posting(GOLD, realm, -cost)] if cost else []))
        return True


@lru_cache(maxsize=64)
def _prompt(
    winter: Replace, house: HouseRules, step: str, realm: str, lost: tuple[str, ...], means: Budget
) -> Prompt | None:
    reserve = house.dearest_first(lost)
    choices = [
        Choice.of(RebuildElement(troop), troop, f"{means.cost([troop])} gold each", times=most)
        for troop in dict.fromkeys(reserve)
        if (most := len(means.as_many_as_can_be([troop] * reserve.count(troop))))
    ]
    if not choices:
        return None
    menus = (Menu("Rebuild", tuple(choices), 0, len(means.as_many_as_can_be(reserve[::-1]))),)
    default = map(RebuildElement, means.as_many_as_can_be(reserve))
    question = f"You have {means.gold} gold. {means.limit_in_words()} "
    if means.room < len(reserve):
        question += f"The army has room for {means.room}. "
    return winter.form(step, realm, f"{question}Choose what to rebuild, if anything.", menus, default)


@dataclass(frozen=True, slots=True)
class TreasuryOpened(Booked):
    RULE = "V8"
    WEIGHT = Weight.ROUTINE
    realm: str
    gold: int

    def words(self) -> str:
        return f"{self.realm} began with {self.gold} gold."


def _sites_in(region: Region) -> list[building.Site]:
    try:
        named = cities.improvements_named(" ".join(region.facts.get("improvements", ())))
    except Mistake as mistake:
        raise ValueError(f"{region.name}: improvements: {mistake}") from None
    if twice := [kind for kind in named if named.count(kind) > 1]:
        raise ValueError(f"{region.name}: improvements: a city has only one {twice[0]}. Take one out.")
    return [(kind, region.name) for kind in named]


class Civilized(BarsRegions, Economy):
    title = "Civilized cities"
    room_rule, barred_as = "V6", "in disorder"
    Settings = Settings

    def __init__(self, settings: Any, world: World) -> None:
        costs = rebuilding.prices(world, "gold", settings.costs)
        super().__init__(replace(settings, costs=costs), world)
        self.listed = [site for region in world.regions.values() for site in _sites_in(region)]

    @classmethod
    def region_columns(cls, settings: Any) -> Mapping[str, Any]:
        return {
            "improvements": column(
                tuple[str, ...], "Improvements", "Its buildings, such as granary, temple, city wall."
            )
        }

    @classmethod
    def realm_columns(cls, settings: Any) -> Mapping[str, Any]:
        return {"treasury": column(int, "Treasury", "The gold that it begins with.")}

    def worth(self, troop: str) -> int:
        return int(self.settings.costs[troop])

    def books(self) -> Iterable[Book]:
        yield Book(GOLD, "realm", public=True)
        yield Book(TAX, "realm", public=True, accounted=False)
        yield Book(OWN_RATE, "region", public=True, of_words=True)
        for name in (DISORDER, *cities.IMPROVEMENTS):
            yield Book(name, "region", public=True, accounted=False, in_plain_sight=name != DISORDER)

    def procedures(self) -> Iterable[AnyProcedure]:
        yearly = (taxes.Decree, taxes.CivilOrder, taxes.Revenue, Replace)
        return [part(self.settings) for part in (building.Place, building.Upkeep, building.Build, *yearly)]

    def year(self) -> Iterable[YearStep]:
        yield YearStep("opening", 60, taxes.Decree.kind)
        yield YearStep("summer", 70, taxes.CivilOrder.kind)
        yield YearStep("autumn", 90, taxes.Revenue.kind)
        yield YearStep("winter", 50, Replace.kind)
        if self.settings.upkeep:
            yield YearStep("winter", 30, building.Upkeep.kind)
        if self.settings.prices:
            yield YearStep("winter", 55, building.Build.kind)

    def corrections(self) -> Iterable[type[Correction]]:
        return (taxes.SetRate,)

    def begin(self, turn: Turn) -> None:
        for name, setup in self.world.realms.items():
            gold = setup.facts.get("treasury", self.settings.treasury)
            opened = (Posting(GOLD, name, gold), Posting(TAX, name, self.settings.first_rate))
            turn.tell(TreasuryOpened(opened, name, gold))
        for owner in (*self.world.realms, None):
            building.improve(turn, owner, [site for site in self.listed if turn.owner(site[1]) == owner])
        if not self.listed:
            turn.then(PlainTask(building.Place.kind))

    def on(self, turn: Turn, event: Event) -> None:
        if isinstance(event, (CityTaken, Corrected)) and event.region:  # V3: the new owner's rate applies
            turn.write(OWN_RATE, event.region, "")

    def regions_not_raising(self, position: Position) -> Collection[str]:
        return position.state.books.get(DISORDER, ())

    def siege_modifiers(self, position: Position, region: str) -> Iterable[tuple[str, int]]:
        rules, books, modifiers = self.settings, position.state.books, []
        if rules.city_wall and region in books.get(WALL, ()):
            modifiers.append((WALL, -rules.city_wall))
        if rules.disorder_in_siege and region in books.get(DISORDER, ()):
            modifiers.append((DISORDER, rules.disorder_in_siege))
        return modifiers

    def realm_facts(self, position: Position, realm: str) -> Mapping[str, str]:
        return {"Gold": str(position.amount(GOLD, realm)), "Tax": f"{cities.capital_rate(position, realm)}%"}

    def tables(self, position: Position) -> Iterable[Table]:
        rows = []
        for name, region in self.world.regions.items():
            built, owner = cities.built_in(position, name), position.owner(name)
            city = cities.city_with(name, region.is_capital, built, cities.Circumstances(), self.settings)
            tax = f"{cities.rate_in(position, owner, name)}%" if owner in self.world.realms and owner else ""
            order = "disorder" if position.amount(DISORDER, name) else ""
            people = f"{float(city.population):g}"
            rows.append((name, people, str(city.production), tax, order, ", ".join(built)))
        yield Table("Cities", ("City", "People", "Production", "Tax", "Order", "Improvements"), tuple(rows))

    def marks(self, position: Position) -> Iterable[Mark]:
        for book, kind in ((WALL, "wall"), (DISORDER, "disorder")):
            yield from (Mark(region, kind) for region in position.state.books.get(book, {}))
