"""The trade cards module, and how cards are earned (T1)."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from strategikon.battle.troops import written
from strategikon.campaign.books import Book, Booked, Posting, causes
from strategikon.campaign.kit import CityTaken, Event, Position, Turn, Weight
from strategikon.campaign.module import Correction, Module, YearStep
from strategikon.campaign.modules.administrators import POINTS, Administrators, Grade, trade_centres
from strategikon.campaign.modules.trade_cards import bank, raising
from strategikon.campaign.modules.trade_cards.bank import CARDS
from strategikon.campaign.modules.trade_cards.settings import Settings
from strategikon.campaign.procedure import Answers, AnyProcedure, Procedure, WithSettings
from strategikon.campaign.tasks import PlainTask, Task
from strategikon.core.errors import Illegal, Unreadable
from strategikon.core.frozen import dataclass
from strategikon.core.labels import column
from strategikon.core.names import fold
from strategikon.core.prompts import Choice, Command, Prompt
from strategikon.core.reading import after_verb
from strategikon.core.scene import Mark
from strategikon.core.words import counted

_NOTES = (bank.BANK, bank.BANK_MOVED, raising.MERCENARIES, raising.RESERVE_SEEN)
_MOST_AT_ONCE = 10


@dataclass(frozen=True, slots=True)
class CardsEarned(Booked):
    RULE = "T1"
    WEIGHT = Weight.ROUTINE
    realm: str
    earned: int
    cards: int

    def words(self) -> str:
        earned = counted(self.earned, "trade card")
        return f"{self.realm} earned {earned} ({causes(self.postings)}); the bank has {self.cards}."


@dataclass(frozen=True, slots=True)
class PointsConverted(Booked):
    RULE = "T1"
    WEIGHT = Weight.ROUTINE
    realm: str
    points: int
    cards: int
    grade: Grade

    def words(self) -> str:
        turned = f"{counted(self.points, 'point')} into {counted(self.cards, 'trade card')}"
        return f"The administrator of {self.realm} turned {turned}, and was then {self.grade}."


class Earn(Procedure, WithSettings[Settings]):
    kind = "trade"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        for realm in (each.name for each in turn.playing()):
            gains = self._gains(turn, realm)
            if earned := sum(gains.values()):
                postings = tuple(Posting(CARDS, realm, n, cause) for cause, n in gains.items() if n)
                turn.tell(CardsEarned(postings, realm, earned, turn.amount(CARDS, realm) + earned))

    def _gains(self, position: Position, realm: str) -> dict[str, int]:
        rules, centres = self.settings, trade_centres(position, position.cities(realm))
        safe = [region for region in centres if not position.enemies_in(realm, region)]
        gains = {f"for the trade of {region}": rules.per_trade_centre for region in safe}
        if any(position.allied(realm, other.name) for other in position.playing()):
            gains["for having an ally"] = rules.for_an_ally
        return gains | {f"in tribute from {name}": rules.per_tribute for name in position.tributaries(realm)}


@dataclass(frozen=True)
class ConvertPoints(Command):
    TEXT = "convert {points} points"
    points: int


@lru_cache(maxsize=64)  # the offer stands all year, and points change only in autumn
def _conversions(administrators: Administrators, points: int, price: int) -> tuple[Choice, ...]:
    choices = []
    for cards in range(1, min(points // price, _MOST_AT_ONCE) + 1):
        grade = administrators.settings.grade(points - cards * price)
        note = f"costs {counted(cards * price, 'point')}; your administrator is then {grade}"
        choices.append(Choice.of(ConvertPoints(cards * price), f"Take {counted(cards, 'card')}", note))
    return tuple(choices)


class Convert(Procedure[PlainTask]):
    kind, rule, verbs = "convert", "T1", ("convert",)
    when = "while your administrator has enough points for a card"

    def __init__(self, settings: Settings) -> None:
        self.price = settings.points_per_card

    def ask(self, position: Position, task: PlainTask) -> Sequence[Prompt]:
        points = position.amount(POINTS, task.realm)
        if points < self.price:
            return ()
        choices = _conversions(position.house.module(Administrators), points, self.price)
        question = f"Turn some of your administrator's {points} points into trade cards."
        return [self.one_of(position.step(task), task.realm, question, choices)]

    def orders_in(self, position: Position, task: PlainTask, prompt: Prompt, line: str) -> Sequence[object]:
        found = re.fullmatch(r"([0-9]{1,6}|a|)\s*(points?|(?:trade )?cards?|)", fold(after_verb(line)))
        if not found:
            raise Unreadable(f"Write: {ConvertPoints(self.price)}, or: convert 1 card.")
        points = self.price
        if found[1].isdecimal():
            points = int(found[1]) * (self.price if "card" in found[2] else 1)
        most = len(prompt.menus[0].choices) * self.price
        if points % self.price or not 0 < points <= most:
            raise Illegal(f"A card takes {self.price} points, and you can convert up to {most}.", self.rule)
        return [ConvertPoints(points)]

    def run(self, turn: Turn, task: PlainTask, answers: Answers[ConvertPoints]) -> None:
        realm, points = task.realm, answers[task.realm][0].points
        cards, grades = points // self.price, turn.house.module(Administrators).settings
        grade = grades.grade(turn.amount(POINTS, realm) - points)
        postings = (
            Posting(POINTS, realm, -points, "turned into trade cards"),
            Posting(CARDS, realm, cards, f"for {points} of the administrator's points"),
        )
        turn.tell(PointsConverted(postings, realm, points, cards, grade))


@dataclass(frozen=True, slots=True)
class BankOpened(Booked):
    RULE = "T3"
    WEIGHT = Weight.ROUTINE
    realm: str
    cards: int

    def words(self) -> str:
        return f"{self.realm} began with {counted(self.cards, 'trade card')}."


class TradeCards(Module):
    title = "Trade cards"
    needs = ("values", "ships", "administrators", "chance-events")
    realm_table = "Administration"
    Settings = Settings

    @classmethod
    def realm_columns(cls, settings: Any) -> Mapping[str, Any]:
        return {"cards": column(int, "Trade cards", "The cards that it begins with.")}

    def books(self) -> Iterable[Book]:
        notes = (Book(name, "realm", public=True, of_words=True) for name in _NOTES)
        return Book(CARDS, "realm", public=True), *notes

    def procedures(self) -> Iterable[AnyProcedure]:
        return Earn(self.settings), raising.Disperse(), raising.RaiseInWinter()

    def year(self) -> Iterable[YearStep]:
        yield YearStep("autumn", 80, Earn.kind)
        yield YearStep("winter", 40, raising.Disperse.kind)
        yield YearStep("winter", 60, raising.RaiseInWinter.kind)

    def offers(self) -> Iterable[AnyProcedure]:
        return raising.Raise(), bank.MoveBank(self.settings), Convert(self.settings)

    def corrections(self) -> Iterable[type[Correction]]:
        return (bank.PlaceBank,)

    def begin(self, turn: Turn) -> None:
        for realm, setup in self.world.realms.items():
            if cards := setup.facts.get("cards"):
                turn.tell(BankOpened((Posting(CARDS, realm, cards),), realm, cards))

    def on(self, turn: Turn, event: Event) -> None:
        raising.remove_lost_mercenaries(turn)
        if isinstance(event, CityTaken):
            bank.seize_banks(turn, event.region, event.taker)

    def has_business(self, position: Position, realm: str) -> bool:
        if not position.amount(CARDS, realm):
            return False
        can_raise = raising.Depot(position, realm).bar() is None
        return can_raise or bool(bank.MoveBank(self.settings).havens(position, realm))

    def realm_facts(self, position: Position, realm: str) -> Mapping[str, str]:
        cards, hired = position.amount(CARDS, realm), raising.mercenaries_of(position, realm)
        place = bank.bank_of(position, realm)
        away = "" if place == position.realm(realm).capital else f" in {place}"
        return {"Cards": f"{cards}{away}", "Hired": written(hired) if hired else ""}

    def marks(self, position: Position) -> Iterable[Mark]:
        for realm, cards in position.state.books.get(CARDS, {}).items():
            yield Mark(bank.bank_of(position, realm), "bank", str(cards))
