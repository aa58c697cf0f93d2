"""Trade cards and blight: raising troops, protecting the bank and removing blight."""

from collections import Counter

from strategikon.bots.bot import Decision
from strategikon.bots.campaign.context import Context, decision
from strategikon.campaign.modules.administrators import POINTS, Administrators
from strategikon.campaign.modules.blight.module import Blight, Heal, blighted
from strategikon.campaign.modules.ships import Ships, fleet_of
from strategikon.campaign.modules.trade_cards.bank import CARDS, MoveBank, SendBank, bank_of
from strategikon.campaign.modules.trade_cards.module import ConvertPoints, TradeCards
from strategikon.campaign.modules.trade_cards.raising import Depot, Means, SpendCard
from strategikon.campaign.steps.moves import mover
from strategikon.core.prompts import Answer, Commands, spelling

_KEPT_FOR_BLIGHT = 1  # cards
_YEARS_TO_RISE = 3  # with fewer left, an ordinary administrator won't become a good one in time


def beforehand(context: Context) -> Answer:
    """The offers that a realm uses: converting points in the opening, and the others on its move."""
    if context.prompt.kind == "opening":
        return spelling(_convert(context))
    held = context.position.amount(CARDS, context.seat) if context.prompt.kind == "move" else 0
    if not held or mover(context.position) != context.seat:
        return ()
    hired = _hire(context)
    cards = held - len(hired)
    together = ["; ".join(spelling(hired))] if hired else []
    return spelling([*together, *(_hide_bank(context) if cards > 1 else ())])


def _convert(context: Context) -> Commands:
    """Convert only the points that the administrator doesn't need for a useful grade."""
    house, years = context.rules.house, context.sketch.facts.years_after
    grades, price = house.module(Administrators).settings, house.module(TradeCards).settings.points_per_card
    points = context.position.amount(POINTS, context.seat)
    if not years:
        kept = 0
    elif years < _YEARS_TO_RISE:
        kept = grades.good_from if points >= grades.good_from else grades.poor_below
    else:
        kept = grades.exceptional_from
    cards = min((points - kept) // price, context.position.settings.largest_army // 2)
    return (ConvertPoints(cards * price),) if cards > 0 else ()


def _best_troops(context: Context, means: Means, count: int) -> list[SpendCard]:
    """T2: raise the reserve first, as far as the realm's value allows."""
    if not count:
        return []
    troops = sorted(means.reserve, key=context.worth, reverse=True)[: min(count, means.own_room)]
    if len(troops) < count:
        troops += [max(means.types, key=context.worth)] * (count - len(troops))
    return list(map(SpendCard, troops))


def _hire(context: Context) -> list[SpendCard]:
    """Mercenaries serve for a year, so they are worth their cards only in a war."""
    depot = Depot(context.position, context.seat)
    if depot.bar():
        return []
    means = depot.means()
    spare = means.cards - (_KEPT_FOR_BLIGHT if context.sketch.facts.years_after else 0)
    count = max(min(means.cards, means.own_room), spare if context.own.enemies else 0)
    return _best_troops(context, means, min(count, means.room))


def _hide_bank(context: Context) -> Commands:
    position, sketch, seat = context.position, context.sketch, context.seat
    foes = [sketch.realms[name] for name in context.own.enemies if sketch.realms[name].actual.seated]
    stages = sketch.facts.settings.stages
    armies = [army for foe in foes for army in foe.armies]
    exposed = {r for a in armies if a.region for r in (a.region, *sketch.ways(a, a.region, stages))}
    if bank_of(position, seat) not in exposed:
        return ()
    havens = MoveBank(position.house.module(TradeCards).settings).havens(position, seat)
    safe = [haven for haven in havens if haven not in exposed and position.owner(haven) == seat]
    return (SendBank(safe[0]),) if safe else ()


def raise_in_winter(context: Context) -> Decision:
    """Raise only the realm's own troops, because mercenaries leave after a year."""
    position, means = context.position, Depot(context.position, context.seat).means()
    orders = _best_troops(context, means, min(means.cards, means.own_room, means.room))
    army, per_ship = (
        max(each.size for each in context.realm.armies) + len(orders),
        position.house.module(Ships).settings.elements_per_ship,
    )
    short = -(-army // per_ship) - fleet_of(position, context.seat)
    orders += [SpendCard()] * min(short, means.own_ships, means.cards - len(orders))
    why = "These will be our own, and stay." if orders else "It is better to hire mercenaries in a war."
    return decision(tuple(orders), why)


def relief(context: Context) -> Decision:
    """B3: cards go where one frees a region to raise troops, and where blight is near rebellion."""
    position, rules = context.position, context.rules.house.module(Blight).settings
    left = Counter(blighted(position, position.cities(context.seat)))
    left -= Counter(heal.region for heal in context.prompt.commands(context.prompt.default))
    wanted: list[str] = []
    for region in sorted(left, key=lambda region: region != context.realm.capital):
        danger = left[region] - (rules.rebellion_from - 2)
        useful = left[region] <= rules.per_card and bool(context.realm.reserve)
        wanted += [region] * min(left[region], max(useful, danger))
    most = sum(menu.most for menu in context.prompt.menus if not menu.least)
    spent = [Heal(region) for region in wanted[:most]] if context.sketch.facts.years_after else []
    return decision((*context.prompt.default, *spent), "This land is the nearest to raising troops again.")
