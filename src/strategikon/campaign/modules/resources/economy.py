"""How the resource rules fit into the campaign."""

from collections.abc import Iterable, Mapping
from typing import Any

from strategikon.battle.troops import in_order
from strategikon.campaign.books import holdings
from strategikon.campaign.kit import Book, Booked, Choice, Position, Posting, Turn, Weight
from strategikon.campaign.module import Deal, Economy, YearStep
from strategikon.campaign.modules.resources import trade, winter, yields
from strategikon.campaign.modules.resources.prices import GOLD, Settings, in_words, stock_of
from strategikon.campaign.procedure import AnyProcedure
from strategikon.campaign.rebuilding import troop_types
from strategikon.campaign.state import Army
from strategikon.campaign.tasks import PlainTask
from strategikon.campaign.world import World
from strategikon.core.frozen import dataclass
from strategikon.core.labels import column
from strategikon.core.scene import Mark


@dataclass(frozen=True, slots=True)
class GoldInherited(Booked):
    RULE = "R1"

    WEIGHT = Weight.ROUTINE

    def words(self) -> str:
        return f"Gold at the start: {holdings(self.postings)}."


class Resources(Economy):
    title = "Resources"
    Settings = Settings
    field_verbs = ("pillage", "plunder")

    def __init__(self, settings: Any, world: World) -> None:
        settings = settings.priced_for(world)
        super().__init__(settings, world)
        used = {troop for realm in world.realms for troop in troop_types(world, realm)}
        if unpriced := [troop for troop in in_order(used) if troop not in settings.costs]:
            example = f"{unpriced[0]} = {{ {settings.kinds[0]} = 2 }}"
            raise ValueError(f"costs: give a cost for {', '.join(unpriced)}, such as {example}.")

    @classmethod
    def region_columns(cls, settings: Any) -> Mapping[str, Any]:
        return {
            kind: column(int, kind.capitalize(), f"The {kind} that it yields each year.")
            for kind in settings.kinds
        }

    @classmethod
    def realm_columns(cls, settings: Any) -> Mapping[str, Any]:
        return {"treasury": column(int, "Treasury", "The gold that it begins with.")}

    def doubts(self) -> Iterable[str]:
        for region in self.world.regions.values():
            problem = yields.problem_with(region, yields.scenario_yield(region, self.settings), self.settings)
            if problem and not (self.settings.choose_yields and region.first_owner):
                yield f"{problem} (rule R2)"

    def worth(self, troop: str) -> int:
        return sum(self.settings.costs.get(troop, {}).values())

    def books(self) -> Iterable[Book]:
        kinds = self.settings.kinds
        names = (prefix + kind for prefix in (yields.YIELD, yields.PILLAGED) for kind in kinds)
        lands = (
            Book(n, "region", True, accounted=False, in_plain_sight=n.startswith(yields.YIELD)) for n in names
        )
        return (*(Book(kind, "realm", public=True) for kind in (GOLD, *kinds)), *lands)

    def procedures(self) -> Iterable[AnyProcedure]:
        parts = (yields.FixYields, yields.Harvest, trade.Levy, winter.Rebuild, winter.EmptyStores)
        return [part(self.settings) for part in parts]

    def year(self) -> Iterable[YearStep]:
        yield YearStep("autumn", 90, yields.Harvest.kind)
        yield YearStep("winter", 30, trade.Levy.kind)
        yield YearStep("winter", 50, winter.Rebuild.kind)
        yield YearStep("winter", 70, winter.EmptyStores.kind)

    def offers(self) -> Iterable[AnyProcedure]:
        return trade.Barter(self.settings), trade.Merchants(self.settings)

    def deals(self) -> Iterable[Deal]:
        return trade.BarterDeal(self.settings), trade.GiftDeal(self.settings)

    def begin(self, turn: Turn) -> None:
        given = ((name, setup.facts.get("treasury")) for name, setup in self.world.realms.items())
        if postings := tuple(Posting(GOLD, name, gold, "at the start") for name, gold in given if gold):
            turn.tell(GoldInherited(postings))
        turn.then(PlainTask(yields.FixYields.kind))

    def field_choices(self, position: Position, army: Army, stages: int) -> Iterable[Choice]:
        return yields.pillage_choices(position, army, stages, self.settings)

    def read_field_order(self, position: Position, army: Army, stages: int, order: str) -> yields.Pillage:
        return yields.read_pillage(position, army, stages, order, self.settings)

    def realm_facts(self, position: Position, realm: str) -> Mapping[str, str]:
        stock = stock_of(position, realm, self.settings)
        gold, due = stock.pop(GOLD), yields.remaining_yield(position, position.cities(realm), self.settings)
        goods = {"Stock": in_words(stock)} if position.state.season == "winter" else {"Yield": in_words(due)}
        if any(stock.values()):  # from the opening position, or from a table
            goods["Stock"] = in_words(stock)
        return {"Gold": str(gold), **goods}

    def region_facts(self, position: Position, region: str) -> Mapping[str, str]:
        facts = {}
        for heading, book in (("Yield", yields.YIELD), ("Pillaged", yields.PILLAGED)):
            goods = yields.book_of(position, book, [region], self.settings)
            facts[heading] = in_words(goods) if any(goods.values()) else ""
        return facts

    def marks(self, position: Position) -> Iterable[Mark]:
        for region in position.world.regions:
            texts = zip(("yield", "pillage"), self.region_facts(position, region).values(), strict=True)
            yield from (Mark(region, kind, text) for kind, text in texts if text)
