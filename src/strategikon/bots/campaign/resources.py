"""The resource economy: yields, levies, barter and rebuilding."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from strategikon.bots.bot import Decision
from strategikon.bots.campaign.council import Council
from strategikon.campaign.modules.resources.economy import Resources
from strategikon.campaign.modules.resources.goods import read_goods, read_only_goods
from strategikon.campaign.modules.resources.prices import Goods, bill_for, cost_of, stock_of
from strategikon.campaign.modules.resources.settings import GOLD, Settings
from strategikon.campaign.modules.resources.trade import BarterDeal, market_is_open
from strategikon.campaign.modules.resources.winter import FOLLOWERS
from strategikon.campaign.modules.resources.yields import YIELD, book_of
from strategikon.campaign.orders import object_of
from strategikon.campaign.state import Proposal

_GOLD = 0.15  # in elements
_SPITE = 0.2  # what a tributary's resource lost is worth, in gold
_CAMP = 0.4  # what camp followers are worth, in elements


class Purchase(NamedTuple):
    worth: float  # in elements, with what is left over
    troops: list[str]
    followers: bool


def _settings(council: Council) -> Settings:
    settings: Settings = council.rules.house.economy.settings
    return settings


def _best_purchase(council: Council, realm: str, stock: Goods) -> Purchase:
    """The best value first; and then again with each type at the head, in case that fits the stock better."""
    rules, position = _settings(council), council.position
    lost = position.realm(realm).reserve
    by_value = sorted(lost, key=lambda troop: sum(rules.costs[troop].values()) / council.worth(troop))
    heads = [[first, *_without(by_value, first)] for first in dict.fromkeys(by_value)] or [[]]
    room, campless = position.house.room(position, realm), not position.realm(realm).camp_followers
    return max((_purchase(council, wanted, stock, room, campless) for wanted in heads), key=lambda p: p.worth)


def _without(troops: list[str], troop: str) -> list[str]:
    place = troops.index(troop)
    return troops[:place] + troops[place + 1 :]


def _purchase(council: Council, wanted: list[str], stock: Goods, room: int, campless: bool) -> Purchase:
    rules, taken, too_dear = _settings(council), list[str](), set()
    for troop in wanted:
        if len(taken) < room and troop not in too_dear:
            if bill_for([*taken, troop], False, stock, rules):
                taken.append(troop)
            else:
                too_dear.add(troop)
    followers = campless and bill_for(taken, True, stock, rules) is not None
    bill = bill_for(taken, followers, stock, rules)
    assert bill is not None
    used = sum(bill.cost.values()) + sum(bill.sold.values()) - sum(bill.bought.values())
    left = stock[GOLD] - bill.gold + (sum(stock.values()) - stock[GOLD] - used) / rules.merchant_rate
    return Purchase(sum(map(council.worth, taken)) + _CAMP * followers + _GOLD * left, taken, followers)


def rebuild(council: Council) -> Decision:
    purchase = _best_purchase(
        council, council.seat, stock_of(council.position, council.seat, _settings(council))
    )
    orders = (*(f"rebuild {troop}" for troop in purchase.troops), *[FOLLOWERS] * purchase.followers, "done")
    why = (
        "This gives the most strength for our stores."
        if purchase.troops
        else "Our stores pay for no element."
    )
    return Decision(orders, why, tuple(_barter(council))[:1])


def _surplus(council: Council, realm: str) -> dict[str, int]:
    """What is over, or short, if it were to rebuild all."""
    rules = _settings(council)
    cost = cost_of(council.position.realm(realm).reserve, rules)
    return {kind: council.position.amount(kind, realm) - cost[kind] for kind in rules.kinds}


def _barter(council: Council) -> Iterator[str]:
    """Swaps that help both sides, with a realm that has yet to rebuild."""
    rules, seat = _settings(council), council.seat
    ours, lot = _surplus(council, seat), rules.barter_rate
    swaps = [(given, asked) for given, asked in permutations(rules.kinds, 2) if ours[given] > ours[asked] < 0]
    for partner in council.task.waiting if swaps else ():
        if partner in (seat, council.sketch.lands.leader) or council.position.at_war(seat, partner):
            continue
        theirs = _surplus(council, partner)
        for given, asked in swaps:
            if theirs[asked] > theirs[given] < 0:
                offer = Proposal(BarterDeal.kind, seat, partner, "", {given: lot}, {asked: lot})
                if _gain(council, offer, seat) > 0 and _gain(council, offer, partner) > 0:
                    yield f"barter {lot} {given} for {lot} {asked} with {partner}"
                    return


def _gain(council: Council, offer: Proposal, realm: str) -> float:
    rules = _settings(council)
    paid, sent = (offer.given, offer.asked) if realm == offer.by else (offer.asked, offer.given)
    stock, got = stock_of(council.position, realm, rules), BarterDeal(rules).arriving(sent)
    after = {kind: amount - paid.get(kind, 0) + got.get(kind, 0) for kind, amount in stock.items()}
    if min(after.values()) < 0:
        return -1.0
    if any(realm in task.waiting for task in council.state.tasks) and market_is_open(council.position):
        return _best_purchase(council, realm, after).worth - _best_purchase(council, realm, stock).worth
    return _purchase(council, [], after, 0, False).worth - _purchase(council, [], stock, 0, False).worth


def barter(council: Council, offer: Proposal) -> tuple[bool, str]:
    """Whether to accept it, and why."""
    if _gain(council, offer, council.seat) > 0:
        return True, "We gain more than we give."
    return False, "It would leave us no better off."


def pillage(council: Council) -> Decision | None:
    """As much as may be, of what the enemy has least. None if there is nothing to pillage."""
    orders = [order for order in council.offered if order.startswith("pillage ")]
    if not orders or not isinstance(council.rules.house.economy, Resources):
        return None
    position, rules, plenty = council.position, _settings(council), Counter[str]()
    for city in position.cities(position.owner(council.realm.region or "") or ""):
        plenty.update(book_of(position, YIELD, city, rules))

    def harm(order: str) -> tuple[int, int]:
        goods = read_only_goods(object_of(order), rules.kinds)
        return sum(goods.values()), -max(plenty[kind] for kind in goods)

    return Decision((max(orders, key=harm),), "A siege is not worth it, but the fields are open.")


def levy(council: Council) -> Decision:
    rules, position = _settings(council), council.position
    short = _surplus(council, council.seat)

    def worth(order: str, tributary: str) -> float:
        what = order.split()[1]
        if what.isdigit():
            return int(what) * (1 + _SPITE)
        taken = position.amount(what, tributary) if what in rules.kinds else 0
        use = 1 if short.get(what, 0) < 0 else 1 / rules.merchant_rate
        return taken // rules.barter_rate * use + _SPITE * taken

    orders = tuple(
        max((choice.order for choice in menu.choices), key=lambda order: worth(order, menu.title))
        for menu in council.prompt.menus
    )
    return Decision(orders, "This is what we can best use.")


def yields(council: Council) -> Decision:
    """Region by region, as near as may be to what the army is made of."""
    rules = _settings(council)
    needs, chosen, orders = cost_of(council.realm.army, rules), Counter[str](), []

    def mismatch(goods: Goods) -> float:
        total = chosen + Counter(goods)
        return sum(abs(total[kind] * sum(needs.values()) - needs[kind] * total.total()) for kind in needs)

    for menu in council.prompt.menus:
        options = {
            choice.order: read_goods(choice.order.removeprefix(f"yield {menu.title}"), rules.kinds)[0]
            for choice in menu.choices
        }
        orders.append(min(options, key=lambda order: mismatch(options[order])))
        chosen.update(options[orders[-1]])
    return Decision(tuple(orders), "These are what our army is made of.")
