"""R7, R8: barter and gifts between realms, and trade with the merchants."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from strategikon.campaign.books import Booked
from strategikon.campaign.module import Deal
from strategikon.campaign.modules.resources.goods import read_goods, read_only_goods
from strategikon.campaign.modules.resources.levies import gold_is_frozen
from strategikon.campaign.modules.resources.prices import GOLD, Goods, Settings, in_words, postings, stock_of
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.rebuilding import Rebuilding
from strategikon.campaign.state import Proposal, Task
from strategikon.campaign.steps.proposals import propose
from strategikon.campaign.turn import Turn
from strategikon.core.errors import Illegal, Unreadable
from strategikon.core.names import find
from strategikon.core.prompts import Answer, Blank, Phrase, Prompt
from strategikon.core.reading import after_verb, lines_of, verb_of


@dataclass(frozen=True, slots=True)
class Bartered(Booked):
    proposal: Proposal

    @property
    def rule(self) -> str:
        return "R8" if set(self.proposal.given) | set(self.proposal.asked) == {GOLD} else "R7"

    def words(self) -> str:
        return f"{self.proposal.by} and {self.proposal.to} agreed: {self.proposal.terms}."


@dataclass(frozen=True, slots=True)
class Traded(Booked):
    RULE = "R8"
    realm: str
    sold: Goods
    bought: Goods

    def words(self) -> str:
        return f"{self.realm} gave the merchants {in_words(self.sold)} for {in_words(self.bought)}."


def trade(turn: Turn, realm: str, sold: Goods, bought: Goods) -> None:
    turn.tell(Traded(postings(realm, bought, sold), realm, sold, bought))


def market_is_open(position: Position) -> bool:
    """R5: after the levies, for as long as any realm is still rebuilding."""
    return any(task.kind == Rebuilding.kind for task in position.state.tasks)


def must_have(realm: str, goods: Goods, stock: Goods, rule: str) -> None:
    if any(amount > stock[kind] for kind, amount in goods.items()):
        raise Illegal(f"{realm} can't pay {in_words(goods)}, having {in_words(stock)}.", rule)


def _halves(line: str) -> tuple[str, str]:
    given, asked, *_ = *re.split(r"(?i)\bfor\b", after_verb(line), maxsplit=1), ""
    return given, asked


class BarterDeal(Deal):
    kind = "barter"

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def arriving(self, goods: Goods) -> Goods:
        """The merchants keep their share of resources; gold moves freely."""
        return {kind: n if kind == GOLD else n // self.settings.barter_rate for kind, n in goods.items()}

    def check(self, position: Position, proposal: Proposal) -> None:
        rate = self.settings.barter_rate
        for realm, goods in ((proposal.by, proposal.given), (proposal.to, proposal.asked)):
            resources = [amount for kind, amount in goods.items() if kind != GOLD]
            if GOLD in goods and gold_is_frozen(position):
                raise Illegal("No gold moves from the end of autumn until the levies are taken.", "R6")
            if resources and not market_is_open(position):
                raise Illegal("Resources are bartered in winter, after the levies.", "R5")
            if any(amount % rate for amount in resources):
                raise Illegal(f"Only 1 in {rate} arrives, so each amount must be a multiple of {rate}.", "R7")
            must_have(realm, goods, stock_of(position, realm, self.settings), "R7")

    def carry_out(self, turn: Turn, proposal: Proposal) -> None:
        ours = postings(proposal.by, self.arriving(proposal.asked), proposal.given)
        turn.tell(
            Bartered(ours + postings(proposal.to, self.arriving(proposal.given), proposal.asked), proposal)
        )


class GiftDeal(BarterDeal):
    kind = "gift"


class Barter(Procedure):
    kind, rule, verbs = "barter", "R7", ("barter", "give", "offer")
    when = "when you have gold, or in winter after the levies"

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.deal = BarterDeal(settings)

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        others = Blank("realm", tuple(realm.name for realm in position.playing() if realm.name != task.realm))
        phrases = []
        if market_is_open(position):
            kinds, even = self.settings.kinds, tuple(str(self.settings.barter_rate * n) for n in range(1, 7))
            blanks = (
                Blank("ours", even),
                Blank("kind", kinds),
                Blank("theirs", even),
                Blank("other", kinds),
                others,
            )
            template = "barter {ours} {kind} for {theirs} {other} with {realm}"
            phrases.append(
                Phrase("Barter", template, blanks, f"1 in {self.settings.barter_rate} arrives, each way")
            )
        if position.amount(GOLD, task.realm):
            phrases.append(
                Phrase("Give gold", "give {amount} gold to {realm}", (Blank("amount", example="1"), others))
            )
        question = "Put an offer to another realm."
        prompt = Prompt(
            position.step(task), task.realm, self.kind, question, "R7", (), (), tuple(phrases), self.verbs
        )
        return [prompt] if phrases else []

    def _proposal(self, position: Position, realm: str, line: str) -> Proposal:
        (given, before), (asked, after) = (
            read_goods(half, (*self.settings.kinds, GOLD)) for half in _halves(line)
        )
        others = [other.name for other in position.playing() if other.name != realm]
        if not given:
            raise Unreadable(f"Write, say: barter 2 {self.settings.kinds[0]} for 1 gold with {others[0]}.")
        to = find(f"{before} {after}".strip(), others, "other realm")
        terms = f"{realm} give {in_words(given)}"
        terms += f", and {to} {in_words(asked)}" if asked else ""
        if set(given) | set(asked) != {GOLD}:
            terms += f"; {to} receive {in_words(self.deal.arriving(given))}"
            terms += f", and {realm} {in_words(self.deal.arriving(asked))}" if asked else ""
        return Proposal(BarterDeal.kind if asked else GiftDeal.kind, realm, to, terms, given, asked)

    def read(self, position: Position, task: Task, prompt: Prompt, text: str, earlier: Answer) -> Answer:
        orders = []
        for line in lines_of(text):
            offer = self._proposal(position, task.realm, line)
            self.deal.check(position, offer)
            given, asked = in_words(offer.given), in_words(offer.asked)
            orders.append(
                f"barter {given} for {asked} with {offer.to}"
                if offer.asked
                else f"give {given} to {offer.to}"
            )
        return tuple(orders)

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        for order in answers[task.realm]:
            propose(turn, self._proposal(turn, task.realm, order))


class Merchants(Procedure):
    """Rebuilding makes the trades that it needs by itself; this is for those who want to make their own."""

    kind, rule, verbs = "merchants", "R8", ("trade", "sell", "buy")
    when = "in winter, after the levies"

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        if not market_is_open(position):
            return ()
        kinds, rate = self.settings.kinds, self.settings.merchant_rate
        goods = Blank("goods", example=f"{rate} {kinds[0]}")
        phrases = (
            Phrase(
                "Trade",
                "trade {goods} for {kind}",
                (goods, Blank("kind", (GOLD, *kinds))),
                f"any {rate} buy 1",
            ),
            Phrase(
                "Buy",
                "buy {amount} {kind}",
                (Blank("amount", example="1"), Blank("kind", kinds)),
                "1 gold each",
            ),
        )
        return [
            Prompt(
                position.step(task),
                task.realm,
                self.kind,
                "The merchants.",
                "R8",
                (),
                (),
                phrases,
                self.verbs,
            )
        ]

    def _deal(self, line: str) -> tuple[Goods, Goods]:
        """What is sold, and what is bought."""
        kinds, rate = self.settings.kinds, self.settings.merchant_rate
        first, second = _halves(line)
        if verb_of(line) == "buy":
            bought = read_only_goods(first, kinds)
            sold = read_only_goods(second, (*kinds, GOLD)) if second else {GOLD: sum(bought.values())}
        else:
            sold, bought = (
                read_only_goods(first, (*kinds, GOLD)),
                read_only_goods(second or GOLD, (*kinds, GOLD)),
            )
        units, odd = divmod(sum(n * rate if kind == GOLD else n for kind, n in sold.items()), rate)
        if len(bought) == 1 and verb_of(line) != "buy" and not re.search(r"\d", second):
            bought = dict.fromkeys(bought, units)
        if odd or sum(bought.values()) != units:
            raise Illegal(
                f"The merchants give 1 gold or 1 resource for any {rate} resources, or for 1 gold.", "R8"
            )
        return sold, bought

    def read(self, position: Position, task: Task, prompt: Prompt, text: str, earlier: Answer) -> Answer:
        stock, orders = stock_of(position, task.realm, self.settings), []
        for line in lines_of(text):
            sold, bought = self._deal(line)
            must_have(task.realm, sold, stock, self.rule)
            stock = {kind: n - sold.get(kind, 0) + bought.get(kind, 0) for kind, n in stock.items()}
            orders.append(f"trade {in_words(sold)} for {in_words(bought)}")
        return tuple(orders)

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        for order in answers[task.realm]:
            trade(turn, task.realm, *self._deal(order))
