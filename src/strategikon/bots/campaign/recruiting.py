"""How many elements each economy can raise."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from statistics import fmean

from strategikon.campaign.books import Page, pages_of
from strategikon.campaign.kept import kept, last_kept
from strategikon.campaign.module import Economy
from strategikon.campaign.modules.basic import Basic
from strategikon.campaign.modules.blight.causes import BLIGHT
from strategikon.campaign.modules.civilized.cities import (
    GOLD,
    Circumstances,
    best_rate,
    city_with,
    improvements,
)
from strategikon.campaign.modules.civilized.economy import Civilized
from strategikon.campaign.modules.resources.economy import Resources
from strategikon.campaign.modules.resources.yields import YIELD
from strategikon.campaign.modules.ships import SHIPS
from strategikon.campaign.modules.trade_cards.bank import CARDS
from strategikon.campaign.modules.trade_cards.raising import Depot
from strategikon.campaign.position import HouseRules, Position

_BARREN = 0.4  # the chance that a region which raises nothing now will by the winter
_USABLE = 0.7  # the share of a yield that is used, since it seldom comes in the kinds needed
_TREASURY_SHARE = 0.1  # the share of the treasury that each city can spend in a winter
_MOST_FOR_A_CITY = 1.3  # V6 allows one element, or more with barracks and stables
_ELEMENTS_FOR = {CARDS: 1.0, SHIPS: 0.3, BLIGHT: -0.5}


@kept("owners", "books")
def recruits(position: Position, barren: frozenset[str]) -> Mapping[str, float]:
    """The elements that each region pays for in a winter."""
    at_best = _at_best(position)
    return at_best | {region: at_best[region] * _BARREN for region in barren}


def _at_best(position: Position) -> dict[str, float]:
    economy, state = position.house.economy, position.state
    if isinstance(economy, Basic):
        return _by_cities(economy)
    if isinstance(economy, Resources):
        return _by_yields(economy, pages_of(state.books, [YIELD + kind for kind in economy.settings.kinds]))
    if isinstance(economy, Civilized):
        return _by_taxes(economy, improvements(position), state.owners, state.books.get(GOLD, {}))
    return dict.fromkeys(position.world.regions, 1.0)  # a club's own economy


@last_kept
def _by_cities(economy: Basic) -> dict[str, float]:
    rules, regions = economy.settings, economy.world.regions
    return {name: rules.per_capital if r.is_capital else rules.per_city for name, r in regions.items()}


@last_kept
def _by_yields(economy: Resources, pages: Sequence[Page]) -> dict[str, float]:
    price, regions = _usual_price(economy), economy.world.regions
    return {region: _USABLE * sum(page.get(region, 0) for page in pages) / price for region in regions}


@last_kept
def _by_taxes(
    economy: Civilized, built: Mapping[str, tuple[str, ...]], owners: Mapping[str, str], gold: Page
) -> dict[str, float]:
    price = _usual_price(economy)
    incomes = {
        name: best_tax(economy, region.is_capital, built.get(name, ()))
        + _TREASURY_SHARE * gold.get(owners.get(name, ""), 0)
        for name, region in economy.world.regions.items()
    }
    return {region: min(_MOST_FOR_A_CITY, amount / price) for region, amount in incomes.items()}


def elements_for(house: HouseRules, figure: str) -> float:
    """How many elements one point of a module's figure is worth, when a table gives it or takes it away."""
    economy = house.economy
    if isinstance(economy, Civilized) and figure == GOLD:
        return _USABLE / _usual_price(economy)
    if isinstance(economy, Resources) and figure in (GOLD, *economy.settings.kinds):
        return _USABLE / _usual_price(economy)
    return _ELEMENTS_FOR.get(figure, 0.0)


def mercenaries(position: Position, realm: str) -> int:
    """T2: the mercenaries that a realm can be expected to hire for a war."""
    cards = position.amount(CARDS, realm)
    return min(cards - 1, Depot(position, realm).means().room) if cards else 0


@lru_cache(maxsize=1024)
def best_tax(economy: Civilized, capital: bool, built: tuple[str, ...]) -> float:
    """What a quiet city pays on average, at its best rate."""
    city = city_with("", capital, built, Circumstances(), economy.settings)
    return city.expected(best_rate([city])) / 10


@lru_cache(maxsize=16)
def all_troops(economy: Economy) -> tuple[str, ...]:
    """The elements of every realm's and people's armies, taking the first options of each list."""
    armies = [army.army_list.pick() for realm in economy.world.realms.values() for army in realm.armies]
    armies += [people.army_list.pick() for people in economy.world.invaders.values()]
    return tuple(troop for army in armies for troop in (army.general, *army.elements) if troop)


@lru_cache(maxsize=16)
def _usual_price(economy: Economy) -> float:
    return max(0.1, fmean(map(economy.worth, all_troops(economy))))


@lru_cache(maxsize=1024)
def relative_price(economy: Economy, troop: str) -> float:
    """An element's price, where the average in the campaign's armies is 1."""
    return 1.0 if isinstance(economy, Basic) else economy.worth(troop) / _usual_price(economy)
