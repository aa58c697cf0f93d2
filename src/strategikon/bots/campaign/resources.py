"""The resource economy: yields, levies, barter and rebuilding."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import permutations
from operator import attrgetter
from typing import NamedTuple

from strategikon.bots.bot import Decision
from strategikon.bots.campaign.context import Context, decision
from strategikon.campaign.modules.resources.prices import (
    GOLD,
    Goods,
    Settings,
    affordable,
    bill_for,
    cost_of,
    stock_of,
)
from strategikon.campaign.modules.resources.trade import BarterDeal, Propose, TakeLevy, market_is_open
from strategikon.campaign.modules.resources.winter import Winter, rebuilding
from strategikon.campaign.modules.resources.yields import YIELD, Pillage, book_of
from strategikon.campaign.rebuilding import bar_on, room_for
from strategikon.campaign.state import Proposal
from strategikon.campaign.tasks import WinterTask
from strategikon.campaign.turn import without

_GOLD = 0.15  # in elements
_THEIR_LOSS = 0.2  # what a tributary's resource lost is worth, in gold
_CAMP = 0.4  # what camp followers are worth, in elements


class Purchase(NamedTuple):
    worth: float  # in elements, with what is left over
    troops: tuple[str, ...]
    followers: bool


def _settings(context: Context) -> Settings:
    settings: Settings = context.rules.house.economy.settings
    return settings


def _best_purchase(context: Context, realm: str, stock: Goods) -> Purchase:
    """Buy the best value first. Try each type as the first purchase, in case it fits the stock better."""
    rules, position = _settings(context), context.position
    lost = position.realm(realm).reserve
    worths = {troop: context.worth(troop) for troop in set(lost)}
    prices = {troop: sum(rules.costs[troop].values()) / worth for troop, worth in worths.items()}
    by_value = sorted(lost, key=prices.__getitem__)
    heads = [[first, *without(by_value, [first])] for first in dict.fromkeys(by_value)] or [[]]
    room = room_for(position, realm)
    no_camp = bool(position.realm(realm).lost_camps) and not bar_on(position, realm)
    options = dict.fromkeys([tuple(affordable(wanted, room, stock, rules)) for wanted in heads])
    return max(
        [_purchase(taken, no_camp, stock, rules, worths) for taken in options], key=attrgetter("worth")
    )


def _purchase(
    taken: tuple[str, ...], no_camp: bool, stock: Goods, rules: Settings, worths: Mapping[str, float]
) -> Purchase:
    followers = no_camp and bill_for(taken, True, stock, rules) is not None
    bill = bill_for(taken, followers, stock, rules)
    assert bill is not None
    used = sum(bill.cost.values()) + sum(bill.sold.values()) - sum(bill.bought.values())
    left = stock[GOLD] - bill.gold + (sum(stock.values()) - stock[GOLD] - used) / rules.merchant_rate
    worth = sum(map(worths.__getitem__, taken)) + (_CAMP if followers else 0) + _GOLD * left
    return Purchase(worth, taken, followers)


def rebuild(context: Context) -> Decision:
    stock = stock_of(context.position, context.seat, _settings(context))
    purchase = _best_purchase(context, context.seat, stock)
    orders = (*rebuilding(purchase.troops, purchase.followers), Winter.DONE)
    why = "This gets the most out of our stores." if purchase.troops else "Our stores pay for no element."
    return decision(orders, why, tuple(_barter(context))[:1])


def _surplus(context: Context, realm: str) -> dict[str, int]:
    """How much of each resource would be left, or missing, if the realm rebuilt everything."""
    rules, position = _settings(context), context.position
    cost = cost_of(position.realm(realm).reserve, rules)
    return {kind: position.amount(kind, realm) - amount for kind, amount in cost.items()}


def _barter(context: Context) -> Iterator[Propose]:
    """Swaps that help both sides, with a realm that has yet to rebuild."""
    rules, seat = _settings(context), context.seat
    ours, lot = _surplus(context, seat), rules.barter_rate
    swaps = [(given, asked) for given, asked in permutations(rules.kinds, 2) if ours[given] > ours[asked] < 0]
    for partner in (context.task(WinterTask).waiting or ()) if swaps else ():
        if partner == seat or context.position.at_war(seat, partner):
            continue
        theirs = _surplus(context, partner)
        for given, asked in swaps:
            if theirs[asked] > theirs[given] < 0:
                offer = Proposal(BarterDeal.kind, seat, partner, "", {given: lot}, {asked: lot})
                helps_both = _gain(context, offer, partner) > 0 and _gain(context, offer, seat) > 0
                if helps_both and partner != context.sketch.facts.leader:
                    yield Propose(offer)
                    return


def _gain(context: Context, offer: Proposal, realm: str) -> float:
    rules = _settings(context)
    paid, sent = (offer.given, offer.asked) if realm == offer.by else (offer.asked, offer.given)
    stock, got = stock_of(context.position, realm, rules), BarterDeal(rules).arriving(sent)
    after = {kind: amount - paid.get(kind, 0) + got.get(kind, 0) for kind, amount in stock.items()}
    if min(after.values()) < 0:
        return -1.0
    winters = [task for task in context.state.tasks if isinstance(task, WinterTask)]
    if any(realm in (task.waiting or ()) for task in winters) and market_is_open(context.position):
        return _best_purchase(context, realm, after).worth - _best_purchase(context, realm, stock).worth
    return _purchase((), False, after, rules, {}).worth - _purchase((), False, stock, rules, {}).worth


def barter(context: Context, offer: Proposal) -> tuple[bool, str]:
    """Whether to accept it, and why."""
    if _gain(context, offer, context.seat) > 0:
        return True, "We gain more than we give."
    return False, "It would leave us no better off."


def pillage(context: Context) -> Decision | None:
    """Take as much as possible of what the enemy has least. Returns None if there is no pillage."""
    orders = [order for order in context.offered if isinstance(order, Pillage)]
    if not orders:
        return None
    position = context.position
    cities = position.cities(position.owner(context.army.region or "") or "")
    plenty = book_of(position, YIELD, cities, _settings(context))

    def harm(order: Pillage) -> tuple[int, int]:
        return sum(order.goods.values()), -max(plenty[kind] for kind in order.goods)

    return decision((max(orders, key=harm),), "A siege is not worth it, but the fields are open.")


def levy(context: Context) -> Decision:
    rules = _settings(context)
    short = _surplus(context, context.seat)

    def worth(levy: TakeLevy) -> float:
        if not levy.taken or GOLD in levy.taken:
            return levy.taken.get(GOLD, 0) * (1 + _THEIR_LOSS)
        ((kind, taken),) = levy.taken.items()
        return levy.received[kind] * (1 if short[kind] < 0 else 1 / rules.merchant_rate) + _THEIR_LOSS * taken

    orders = [max((choice.command for choice in menu.choices), key=worth) for menu in context.prompt.menus]
    return decision(orders, "This is what we can best use.")


def yields(context: Context) -> Decision:
    """Choose each region's yield so that the total matches what the army costs."""
    rules = _settings(context)
    needs, chosen, orders = cost_of(context.realm.elements, rules), Counter[str](), []

    def mismatch(goods: Goods) -> float:
        total = chosen + Counter(goods)
        return sum(abs(total[kind] * sum(needs.values()) - needs[kind] * total.total()) for kind in needs)

    for menu in context.prompt.menus:
        orders.append(min((choice.command for choice in menu.choices), key=lambda each: mismatch(each.goods)))
        chosen.update(orders[-1].goods)
    return decision(tuple(orders), "These are what our army is made of.")
