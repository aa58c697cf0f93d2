"""R3, R8: the resource economy's settings, and how a realm pays for its elements."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from math import comb
from operator import sub

from strategikon.campaign.kit import Position, Posting
from strategikon.campaign.rebuilding import prices
from strategikon.campaign.world import World
from strategikon.core.errors import Mistake
from strategikon.core.frozen import dataclass
from strategikon.core.labels import setting
from strategikon.core.names import find, fold

GOLD = "gold"
Goods = Mapping[str, int]

_MOST_MIXES = 1000  # in the menu of one region's yields
_KINDS = ("iron", "grain", "wood")


@dataclass(frozen=True)
class Settings:
    kinds: tuple[str, ...] = setting(_KINDS, "Resources", "The one to six things that regions yield.")
    costs: Mapping[str, Mapping[str, int]] = setting(
        {},
        "Costs",
        "What rebuilds each type of element. Give only the types that you change, each with its whole cost.",
    )
    camp_followers: int = setting(1, "Cost of camp followers", "In resources of any kind.")
    choose_yields: bool = setting(
        False, "Players choose yields", "Each player fixes their regions' yields before the first year."
    )
    capital_yield: int = setting(6, "A capital's yield", "How many resources a capital should yield in all.")
    other_yield: int = setting(
        3, "A region's yield", "How many resources any other region should yield in all."
    )
    fewest_kinds: int = setting(2, "Fewest kinds", "How many different resources a region should yield.")
    merchant_rate: int = setting(
        3, "Merchants' rate", "The resources that buy one gold or one other resource."
    )
    barter_rate: int = setting(
        2, "Barter rate", "Each side of a barter gets one part in this many of what the other gives."
    )
    levy_share: int = setting(3, "Levy", "An overlord may take one part in this many of a tributary's gold.")
    sell_leftovers: bool = setting(
        True, "Sell leftovers", "Unused resources are sold to the merchants at the end of winter."
    )

    __hash__ = object.__hash__  # so that it can be a cache's key, though it holds tables

    def __post_init__(self) -> None:
        kinds = tuple(map(fold, self.kinds))
        if not 0 < len(kinds) == len(set(kinds)) <= 6 or GOLD in kinds or not all(map(str.isalpha, kinds)):
            raise ValueError("kinds must be one to six different words, and not gold.")
        if min(self.merchant_rate, self.barter_rate, self.levy_share) < 1:
            raise ValueError("merchant_rate, barter_rate and levy_share must be at least 1.")
        if self.choose_yields and self.fewest_kinds > min(len(kinds), self.capital_yield, self.other_yield):
            raise ValueError("fewest_kinds is more than a region could yield. Lower it.")
        largest = max(self.capital_yield, self.other_yield)
        if self.choose_yields and comb(largest + len(kinds) - 1, largest) > _MOST_MIXES:
            raise ValueError(f"A yield of {largest} can be mixed in too many ways to choose from. Lower it.")
        try:
            own = {
                troop: {find(kind, kinds, "resource"): n for kind, n in cost.items() if n}
                for troop, cost in self.costs.items()
            }
        except Mistake as mistake:
            raise ValueError(f"costs: {mistake}") from None
        object.__setattr__(self, "kinds", kinds)
        object.__setattr__(self, "costs", own)

    @cached_property
    def amounts(self) -> Mapping[str, Sequence[int]]:
        """The same costs, each as an amount of every kind in turn."""
        return {troop: [cost.get(kind, 0) for kind in self.kinds] for troop, cost in self.costs.items()}

    def priced_for(self, world: World) -> "Settings":
        """With the cost of every troop whose price in the edition is in this campaign's resources."""
        costs = prices(world, "resources", self.costs)
        payable = {troop: cost for troop, cost in costs.items() if set(map(fold, cost)) <= set(self.kinds)}
        return replace(self, costs=payable)


@dataclass(frozen=True, slots=True)
class Bill:
    """How something is paid for. Missing resources are bought with spare ones first, and then with gold."""

    cost: Goods
    sold: Goods
    gold: int
    bought: Goods


def in_words(goods: Goods) -> str:
    return ", ".join([f"{amount} {kind}" for kind, amount in goods.items() if amount]) or "nothing"


def postings(holder: str, gained: Goods, spent: Goods, prefix: str = "") -> tuple[Posting, ...]:
    return tuple(
        [
            Posting(prefix + kind, holder, sign * amount)
            for sign, goods in ((-1, spent), (1, gained))
            for kind, amount in goods.items()
            if amount
        ]
    )


def stock_of(position: Position, realm: str, settings: Settings) -> dict[str, int]:
    books = position.state.books
    return {kind: books[kind].get(realm, 0) if kind in books else 0 for kind in (*settings.kinds, GOLD)}


def most_plentiful(goods: Goods, count: int) -> dict[str, int]:
    """Take `count` units, each from whichever kind has the most left."""
    left, taken = dict(goods), dict[str, int]()
    for _ in range(count):
        kind = max(left, key=left.__getitem__)
        left[kind] -= 1
        taken[kind] = taken.get(kind, 0) + 1
    return taken


def cost_of(troops: Iterable[str], settings: Settings) -> dict[str, int]:
    by_kind = zip([0] * len(settings.kinds), *map(settings.amounts.__getitem__, troops), strict=True)
    return dict(zip(settings.kinds, map(sum, by_kind), strict=True))


def _gold_needed(left: Iterable[int], merchant_rate: int) -> int:
    """`left` is what would remain of each resource. It is below 0 for those that must be bought."""
    missing = spare = 0
    for amount in left:
        if amount < 0:
            missing -= amount
        else:
            spare += amount
    return max(0, missing - spare // merchant_rate)


def affordable(wanted: Sequence[str], room: int, stock: Goods, settings: Settings) -> list[str]:
    """Take each wanted element in turn, if there is room and the stock pays for it and those before it."""
    left, taken, refused = list(map(stock.__getitem__, settings.kinds)), list[str](), None
    for troop in wanted:
        if troop != refused and len(taken) < room:
            after = list(map(sub, left, settings.amounts[troop]))
            if min(after) >= 0 or _gold_needed(after, settings.merchant_rate) <= stock[GOLD]:
                left = after
                taken.append(troop)
            else:
                refused = troop
    return taken


def bill_for(troops: Iterable[str], followers: bool, stock: Goods, settings: Settings) -> Bill | None:
    """Return None if the stock is too small, even after trading with the merchants."""
    return _bill(tuple(sorted(troops)), followers, tuple(stock.items()), settings)


@lru_cache(maxsize=256)  # a purchase is priced for the prompt, for a bot, as it is read and as it is made
def _bill(
    troops: tuple[str, ...], followers: bool, held: tuple[tuple[str, int], ...], settings: Settings
) -> Bill | None:
    cost, stock = cost_of(troops, settings), dict(held)
    left = {kind: stock[kind] - amount for kind, amount in cost.items()}
    for kind, amount in most_plentiful(left, settings.camp_followers).items() if followers else ():
        cost[kind] += amount
        left[kind] -= amount
    if min(left.values()) >= 0:
        return Bill(cost, {}, 0, {})
    gold = _gold_needed(left.values(), settings.merchant_rate)
    if gold > stock[GOLD]:
        return None
    bought = {kind: -amount for kind, amount in left.items() if amount < 0}
    return Bill(
        cost, most_plentiful(left, (sum(bought.values()) - gold) * settings.merchant_rate), gold, bought
    )
