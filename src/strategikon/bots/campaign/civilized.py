"""The civilized economy: taxes, improvements and replacement."""

from collections.abc import Sequence
from math import sqrt

from strategikon.bots.bot import Decision
from strategikon.bots.campaign.context import Context, decision
from strategikon.bots.campaign.recruiting import best_tax
from strategikon.campaign.commands import RebuildElement
from strategikon.campaign.modules.civilized.building import Improve, Site
from strategikon.campaign.modules.civilized.cities import (
    BARRACKS,
    GOLD,
    STABLE,
    WALL,
    City,
    cities_of,
    expected,
    improvements,
    in_coins,
    rate_with_most,
)
from strategikon.campaign.modules.civilized.economy import Civilized, means_of
from strategikon.campaign.modules.civilized.taxes import Tax

_WAR_CHEST = 12  # gold; with more, an army is limited by the number of cities that are not rioting
_RIOT, _RIOT_PER_SPARE_GOLD = 0.5, 0.15  # the cost of disorder in gold, besides the lost tax
_WALL, _DEPOT = 0.6, 1.0  # what these are worth a year, in gold


def _economy(context: Context) -> Civilized:
    return context.rules.house.module(Civilized)


def tax(context: Context) -> Decision:
    """Choose the rate that brings in the most gold, less the cost of disorder to the army."""
    position, traits = context.position, context.traits
    spare = max(0, position.amount(GOLD, context.seat) - _WAR_CHEST)
    riot, fear = _RIOT + _RIOT_PER_SPARE_GOLD * spare, sqrt(traits.care / traits.greed)

    def worths(city: City) -> list[float]:
        pairs = zip(city.revenues, city.risks, strict=True)
        return [revenue - fear * risk / 10 * (revenue + riot) for revenue, risk in pairs]

    cities, capital = cities_of(position, context.seat, _economy(context).settings), context.realm.capital
    free = {city: rate_with_most([worths(city)]) for city in cities if city.governed and city.name != capital}
    bound = [city for city in cities if city not in free]
    rate = rate_with_most(list(map(worths, bound)))
    income = expected(bound, rate) + sum(city.expected(own) for city, own in free.items())
    orders = (Tax(rate), *(Tax(own, city.name) for city, own in free.items()))
    return decision(orders, f"That should bring in {in_coins(income)} gold; more is not worth the riots.")


def rebuild(context: Context) -> Decision:
    """Take the best elements if cities are the limit, and the best value if gold is."""
    means, lost = means_of(context.position, context.seat, _economy(context).settings), context.realm.reserve
    worths = {troop: context.worth(troop) for troop in set(lost)}
    prices = {troop: means.cost([troop]) / worth for troop, worth in worths.items()}
    by_value = means.as_many_as_can_be(sorted(lost, key=prices.__getitem__))
    by_worth = means.as_many_as_can_be(sorted(lost, key=worths.__getitem__, reverse=True))
    troops = max(by_value, by_worth, key=lambda taken: sum(map(worths.__getitem__, taken)))
    return decision(map(RebuildElement, troops), "This gives the most strength for our gold.")


def _yearly_worth(context: Context, site: Site, planned: Sequence[Site] = ()) -> float:
    """An improvement's yearly worth in gold, less upkeep, given those that are built or planned."""
    (kind, city), position, economy = site, context.position, _economy(context)
    standing = improvements(position)
    built = [(each, own) for own in position.cities(context.seat) for each in standing.get(own, ())]
    others = [other for other in (*built, *planned) if other != site]
    if kind == WALL:
        worth = _WALL * context.traits.care * (2 if city == context.realm.capital else 1)
    elif kind in (BARRACKS, STABLE):
        income = sum(context.sketch.facts.recruits[own] for own in position.cities(context.seat))
        needed = all(other != kind for other, _ in others)
        worth = _DEPOT * income / len(position.cities(context.seat)) if needed else 0.0
    else:
        great, there = position.world.regions[city].is_capital, tuple(k for k, own in others if own == city)
        more_tax = best_tax(economy, great, (*there, kind)) - best_tax(economy, great, there)
        worth = more_tax * context.traits.greed
    return float(worth - economy.settings.upkeep.get(kind, 0))


def _best(context: Context, options: Sequence[Improve], chosen: Sequence[Improve]) -> tuple[float, Improve]:
    planned = [each.site for each in chosen]
    worths = [(_yearly_worth(context, each.site, planned), each) for each in options if each not in chosen]
    return max(worths, key=lambda pair: (pair[0], pair[1].site))


def place(context: Context) -> Decision:
    chosen: list[Improve] = []
    for _ in range(context.prompt.menus[0].most):
        chosen.append(_best(context, context.offered, chosen)[1])
    return decision(tuple(chosen), "These will do most for the realm, year by year.")


def build(context: Context) -> Decision:
    """Build whatever repays its price before the end, but keep half a war chest."""
    prices, years = _economy(context).settings.prices, context.sketch.facts.years_after
    gold, chosen = context.position.amount(GOLD, context.seat) - _WAR_CHEST // 2, list[Improve]()
    while affordable := [c for c in context.offered if prices[c.kind] <= gold and c not in chosen]:
        worth, best = _best(context, affordable, chosen)
        if worth * years <= prices[best.kind]:
            break
        gold -= prices[best.kind]
        chosen.append(best)
    why = "It will repay its price." if chosen else "Nothing that we can spare gold for would repay it."
    return decision(chosen, why)


def upkeep(context: Context) -> Decision:
    """Keep every improvement that can be paid for, starting with the most useful."""
    charges, gold = _economy(context).settings.upkeep, context.position.amount(GOLD, context.seat)
    abandoned = []
    for order in sorted(context.offered, key=lambda order: -_yearly_worth(context, order.site)):
        if (charge := charges[order.kind]) <= gold:
            gold -= charge
        else:
            abandoned.append(order)
    return decision(tuple(abandoned), "These are the least loss." if abandoned else "We can pay for all.")
