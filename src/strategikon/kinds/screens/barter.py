"""Barter: making a proposal, and answering one."""

from collections.abc import Sequence

from strategikon.campaign.modules.resources.economy import Resources
from strategikon.campaign.modules.resources.prices import GOLD, Goods, in_words, stock_of
from strategikon.campaign.modules.resources.trade import BarterDeal, GiftDeal, market_is_open
from strategikon.campaign.position import Position
from strategikon.campaign.state import Proposal
from strategikon.campaign.steps.proposals import in_full
from strategikon.core.frozen import dataclass
from strategikon.core.kinds import Screen
from strategikon.core.prompts import Choice, Prompt
from strategikon.core.words import listed

_MOST_LOTS = 30  # of one kind in a list; a larger amount can be typed


@dataclass(frozen=True, slots=True)
class Lot:
    sent: str
    arriving: str


@dataclass(frozen=True, slots=True)
class Barter:
    stock: str
    partners: Sequence[tuple[str, str]]  # each realm, with what it has
    to_give: Sequence[Lot]
    to_ask: Sequence[Lot]  # none while the market is shut, when only gold can be given
    rate: int


@dataclass(frozen=True, slots=True)
class Received:
    proposal: Proposal
    terms: str  # only for a proposal that is not about goods
    give: Lot | None
    get: Lot | None
    accept: Choice | None  # None while it can't be accepted
    decline: Choice


def screen(position: Position, prompt: Prompt) -> Screen:
    rules = position.house.module(Resources).settings
    stocks = {realm.name: stock_of(position, realm.name, rules) for realm in position.playing()}
    own, is_open = stocks.pop(prompt.seat), market_is_open(position)

    def lots(stock: Goods) -> list[Lot]:
        steps = {kind: 1 if kind == GOLD else rules.barter_rate for kind in stock if is_open or kind == GOLD}
        return [
            _lot(position, {kind: amount})
            for kind, step in steps.items()
            for amount in range(step, stock[kind] + 1, step)[:_MOST_LOTS]
        ]

    most = {kind: max(stock[kind] for stock in stocks.values()) for kind in own}
    partners = [(name, in_words(stock)) for name, stock in stocks.items()]
    barter = Barter(in_words(own), partners, lots(own), lots(most) if is_open else [], rules.barter_rate)
    return Screen("barter", barter)


def _lot(position: Position, goods: Goods) -> Lot:
    deal = BarterDeal(position.house.module(Resources).settings)
    return Lot(in_words(goods), in_words(deal.arriving(goods)))


def proposals(position: Position, prompt: Prompt) -> Screen:
    received = []
    for decline in (choice for choice in prompt.choices if choice.command.verb == "decline"):
        proposal = decline.command.proposal
        accept = next(
            (c for c in prompt.choices if c is not decline and c.command.proposal == proposal), None
        )
        if proposal.kind in (BarterDeal.kind, GiftDeal.kind) and position.house.has(Resources):
            give, get = _lot(position, proposal.asked), _lot(position, proposal.given)
            received.append(Received(proposal, "", give, get, accept, decline))
        else:
            received.append(Received(proposal, in_full(proposal), None, None, accept, decline))
    senders = listed(dict.fromkeys(each.proposal.by for each in received))
    if not all(each.accept for each in received):  # the question gives the terms and the reason
        return Screen("proposals", received)
    return Screen("proposals", received, heading=f"A proposal from {senders}.", says_all=True)
