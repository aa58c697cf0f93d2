"""R3, R8: how a realm can pay for its elements."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from strategikon.campaign.books import Posting
from strategikon.campaign.modules.resources.settings import GOLD, Settings
from strategikon.campaign.position import Position

Goods = Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Bill:
    """How something is paid for: what is short is bought with spare resources first, and then with gold."""

    cost: Goods
    sold: Goods
    gold: int
    bought: Goods


def in_words(goods: Goods) -> str:
    return ", ".join(f"{amount} {kind}" for kind, amount in goods.items() if amount) or "nothing"


def postings(holder: str, gained: Goods, spent: Goods, prefix: str = "") -> tuple[Posting, ...]:
    return tuple(
        Posting(prefix + kind, holder, sign * amount)
        for sign, goods in ((-1, spent), (1, gained))
        for kind, amount in goods.items()
        if amount
    )


def stock_of(position: Position, realm: str, settings: Settings) -> dict[str, int]:
    return {kind: position.amount(kind, realm) for kind in (*settings.kinds, GOLD)}


def most_plentiful(goods: Goods, count: int) -> Counter[str]:
    """So many units, each from the kind of which most is left."""
    left, taken = dict(goods), Counter[str]()
    for _ in range(count):
        kind = max(left, key=left.__getitem__)
        left[kind] -= 1
        taken[kind] += 1
    return taken


def cost_of(troops: Iterable[str], settings: Settings) -> dict[str, int]:
    cost = dict.fromkeys(settings.kinds, 0)
    for troop in troops:
        for kind, amount in settings.costs[troop].items():
            cost[kind] += amount
    return cost


def bill_for(troops: Iterable[str], followers: bool, stock: Goods, settings: Settings) -> Bill | None:
    """None if no trading with the merchants would be enough."""
    cost = cost_of(troops, settings)
    for _ in range(settings.camp_followers * followers):
        cost[max(cost, key=lambda kind: stock[kind] - cost[kind])] += 1
    short = {kind: cost[kind] - stock[kind] for kind in cost if cost[kind] > stock[kind]}
    if not short:
        return Bill(cost, {}, 0, {})
    spare = {kind: stock[kind] - cost[kind] for kind in cost if stock[kind] > cost[kind]}
    traded = min(sum(short.values()), sum(spare.values()) // settings.merchant_rate)
    gold = sum(short.values()) - traded
    if gold > stock[GOLD]:
        return None
    return Bill(cost, dict(most_plentiful(spare, traded * settings.merchant_rate)), gold, short)
