"""R3, R5: rebuilding with resources, and the end of the winter."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from strategikon.battle.results import read_elements
from strategikon.battle.troops import written
from strategikon.campaign.books import pages_of
from strategikon.campaign.commands import RebuildElement
from strategikon.campaign.kit import Booked, Illegal, Position, Turn, Weight
from strategikon.campaign.modules.resources import prices
from strategikon.campaign.modules.resources.prices import GOLD, Goods, Settings, bill_for, in_words, postings
from strategikon.campaign.modules.resources.trade import trade
from strategikon.campaign.modules.resources.yields import PILLAGED, book_of
from strategikon.campaign.position import HouseRules
from strategikon.campaign.procedure import Answers, Procedure, WithSettings
from strategikon.campaign.rebuilding import (
    Rebuilding,
    asks_for_nothing,
    bar_on,
    rebuild,
    room_for,
    tell_if_barred,
)
from strategikon.campaign.tasks import Task, WinterTask
from strategikon.core.frozen import dataclass
from strategikon.core.names import fold
from strategikon.core.prompts import Answer, Choice, Commands, Menu, Prompt, Table
from strategikon.core.reading import after_verb, lines_of, verb_of
from strategikon.core.words import listed

# How a player says Winter.NOT_DONE. The words "not done" are taken: they reopen sealed orders.
LATER = "rebuild later"


class Winter(StrEnum):
    FOLLOWERS = "rebuild camp followers"
    DONE = "done"
    NOT_DONE = "not done"  # the realm wants to trade on, even with nothing left to rebuild


_FINISH = Menu("Finish", (Choice.of(Winter.DONE, note="ends your winter"),), 0, 1)


@dataclass(frozen=True, slots=True)
class StoresEmptied(Booked):
    RULE = "R5"
    WEIGHT = Weight.ROUTINE
    realm: str
    sold: Goods
    gained: int
    wasted: Goods
    gold: int

    def words(self) -> str:
        sold = f"sold {in_words(self.sold)} for {self.gained} gold" if self.gained else ""
        wasted = f"lost {in_words(self.wasted)} unused" if any(self.wasted.values()) else ""
        return f"{self.realm} {listed([sold, wasted])}; the treasury has {self.gold}."


@dataclass(frozen=True, slots=True)
class PillageRepaired(Booked):
    RULE = "R4"
    WEIGHT = Weight.ROUTINE
    regions: tuple[str, ...]

    def words(self) -> str:
        return f"The damage in {listed(self.regions)} was repaired."


def rebuilding(troops: Sequence[str], followers: bool) -> list[RebuildElement | Winter]:
    return [*map(RebuildElement, troops), *([Winter.FOLLOWERS] if followers else [])]


def _wanted(commands: Commands) -> tuple[list[str], bool]:
    return [each.troop for each in commands if isinstance(each, RebuildElement)], Winter.FOLLOWERS in commands


def _still_trading(position: Position, realm: str) -> str:
    return f"{position.state.year}/{position.state.season}/trading/{realm}"


def _trades(bill: prices.Bill) -> str:
    return f"{in_words({**bill.sold, GOLD: bill.gold})} for {in_words(bill.bought)}" if bill.bought else ""


class _Means(NamedTuple):
    """All that a realm's prompt depends on."""

    reserve: tuple[str, ...]
    room: int
    lost_camp: bool  # and it can be replaced
    stock: tuple[tuple[str, int], ...]
    still_trading: bool


class Rebuild(Rebuilding, WithSettings[Settings]):
    rule, verbs = "R3", ("rebuild", "done")

    def prepare(self, turn: Turn, realm: str) -> None:
        tell_if_barred(turn, realm)

    def prompt(self, position: Position, step: str, realm: str) -> Prompt | None:
        own, stock = position.realm(realm), prices.stock_of(position, realm, self.settings)
        means = _Means(
            own.reserve,
            room_for(position, realm),
            bool(own.lost_camps) and not bar_on(position, realm),
            tuple(stock.items()),
            _still_trading(position, realm) in position.state.used,
        )
        return _prompt(self, position.house, step, realm, means, position.settings.written)

    def read(
        self, position: Position, task: WinterTask, prompt: Prompt, text: str, earlier: Answer
    ) -> Commands:
        lines = lines_of(text)
        orders = [line for line in lines if fold(line) not in (Winter.NOT_DONE, LATER)]
        commands = super().read(position, task, prompt, "\n".join(orders), earlier)
        return commands if orders == lines or Winter.DONE in commands else (*commands, Winter.NOT_DONE)

    def orders_in(self, position: Position, task: WinterTask, prompt: Prompt, line: str) -> Sequence[object]:
        realm, text = position.realm(prompt.seat), after_verb(line)
        if verb_of(line) == "done" or asks_for_nothing(line):
            return [Winter.DONE]
        if fold(text) == "all":
            troops, followers = list(realm.reserve), bool(realm.lost_camps)
        else:
            table = position.world.combat_table
            named = read_elements(text, table).among(table.types, realm.reserve)
            troops, followers = [*named.troops, *filter(None, [named.general])], named.camp
        if Counter(troops) - Counter(realm.reserve) or not (troops or followers):
            raise Illegal(f"Only lost elements are rebuilt. Your reserve has {written(realm.reserve)}.", "R3")
        if followers and not realm.lost_camps:
            raise Illegal("You have not lost your camp followers.", "R3")
        self._bill(position, realm.name, troops, followers)
        return rebuilding(troops, followers)

    def _bill(self, position: Position, realm: str, troops: Sequence[str], followers: bool) -> prices.Bill:
        if unpriced := [troop for troop in troops if troop not in self.settings.costs]:
            raise Illegal(f"{unpriced[0]} has no cost in this scenario. Ask the umpire to restore it.", "R3")
        if (troops or followers) and (bar := bar_on(position, realm, len(troops))):
            raise bar
        stock = prices.stock_of(position, realm, self.settings)
        if bill := bill_for(troops, followers, stock, self.settings):
            return bill
        cost = in_words(prices.cost_of(troops, self.settings))
        if followers:
            cost += ", and the camp followers"
        raise Illegal(f"That costs {cost}. You have {in_words(stock)}, too little even by trading.", "R3")

    def check(self, position: Position, realm: str, commands: Commands) -> None:
        self._bill(position, realm, *_wanted(commands))

    def carry_out(self, turn: Turn, realm: str, commands: Commands) -> bool:
        troops, followers = _wanted(commands)
        if troops or followers:
            bill = self._bill(turn, realm, troops, followers)
            if bill.bought:
                trade(turn, realm, {**bill.sold, GOLD: bill.gold}, bill.bought)
            rebuild(turn, realm, troops, self.rule, *postings(realm, {}, bill.cost), followers=followers)
        if Winter.NOT_DONE in commands:
            turn.use(_still_trading(turn, realm))
        return Winter.DONE in commands or not commands


@lru_cache(maxsize=64)
def _prompt(
    winter: Rebuild, house: HouseRules, step: str, realm: str, means: _Means, in_writing: bool
) -> Prompt | None:
    rules, stock = winter.settings, dict(means.stock)
    priced = [troop for troop in means.reserve if troop in rules.costs]
    reserve = house.dearest_first(priced) if means.room else []
    has_to_sell = not rules.sell_leftovers and sum(stock.values()) - stock[GOLD] >= rules.merchant_rate
    if not (reserve or means.lost_camp or has_to_sell or means.still_trading):
        return None
    menus, table = _on_offer(reserve, means, rules)
    dearest = prices.affordable(reserve, means.room, stock, rules)
    default = rebuilding(dearest, means.lost_camp and bill_for(dearest, True, stock, rules) is not None)
    question = f"You have {in_words(stock)}. "
    if dearest:
        most = prices.affordable(reserve[::-1], means.room, stock, rules) if dearest != reserve else dearest
        other = f", or {written(most)}" if len(most) > len(dearest) else ""
        question += f"That pays for, say, {written(dearest)}{other}; any trades are made for you. "
    if in_writing:
        question += "Trades and barter happen at once. The rebuilding follows when everyone is done."
        return winter.form(step, realm, question, menus, default, tables=(table,), verbs=("rebuild",))
    question += "Rebuild, trade and barter in any order, until you are done."
    menus, default = [*menus, _FINISH], [*default, Winter.DONE]
    return winter.form(
        step, realm, question, menus, default, tables=(table,), stay_open=Winter.NOT_DONE.value
    )


def _on_offer(reserve: Sequence[str], means: _Means, rules: Settings) -> tuple[list[Menu], Table]:
    """The menu, if anything can be paid for, and the table."""
    stock, choices, rows = dict(means.stock), [], []
    for troop in dict.fromkeys(reserve):
        lost = reserve.count(troop)
        most = prices.affordable([troop] * lost, means.room, stock, rules)
        cost, bill = in_words(rules.costs[troop]), bill_for(most, False, stock, rules)
        rows.append((troop, str(lost), cost, str(len(most)), _trades(bill) if bill else ""))
        choices += [Choice.of(RebuildElement(troop), troop, cost, times=len(most))] if most else []
    if means.lost_camp:
        cost, bill = f"{rules.camp_followers} of any kind", bill_for([], True, stock, rules)
        rows.append(("camp followers", "1", cost, str(int(bool(bill))), _trades(bill) if bill else ""))
        choices += [Choice.of(Winter.FOLLOWERS, "Camp followers", cost)] if bill else []
    menus = [Menu("Rebuild", tuple(choices), 0, sum([each.times for each in choices]))] if choices else []
    return menus, Table("What you can afford", ("Type", "Lost", "Cost", "At most", "By trading"), tuple(rows))


def leftovers(stock: Goods, rules: Settings) -> tuple[Goods, int, Goods]:
    """R5: what the end of the winter sells of a stock, the gold that this brings, and what is lost."""
    goods = {kind: stock[kind] for kind in rules.kinds}
    gained = sum(goods.values()) // rules.merchant_rate if rules.sell_leftovers else 0
    sold = dict.fromkeys(goods, 0) | prices.most_plentiful(goods, gained * rules.merchant_rate)
    return sold, gained, {kind: amount - sold[kind] for kind, amount in goods.items()}


class EmptyStores(Procedure, WithSettings[Settings]):
    kind = "stores"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        rules = self.settings
        for realm in turn.world.realms:
            stock = prices.stock_of(turn, realm, rules)
            gold = stock.pop(GOLD)
            if any(stock.values()):
                sold, gained, wasted = leftovers(stock, rules)
                posted = postings(realm, {GOLD: gained}, stock)
                turn.tell(StoresEmptied(posted, realm, sold, gained, wasted, gold + gained))
        pillaged = set[str]().union(*pages_of(turn.state.books, [PILLAGED + kind for kind in rules.kinds]))
        if damage := {r: book_of(turn, PILLAGED, [r], rules) for r in turn.world.regions if r in pillaged}:
            posted = tuple(p for name, goods in damage.items() for p in postings(name, {}, goods, PILLAGED))
            turn.tell(PillageRepaired(posted, tuple(damage)))
