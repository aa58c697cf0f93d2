"""T3: a realm keeps its cards in a bank, which it can move and an enemy can take."""

import re
from collections.abc import Sequence
from typing import Self

from strategikon.campaign.books import Booked, Posting
from strategikon.campaign.module import Correction
from strategikon.campaign.modules.trade_cards.settings import Settings
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure, WithSettings
from strategikon.campaign.roads import search
from strategikon.campaign.steps.calendar import phase_of
from strategikon.campaign.steps.corrections import Corrected, realm_finder, split_name
from strategikon.campaign.steps.moves import mover
from strategikon.campaign.tasks import PlainTask
from strategikon.campaign.turn import Turn
from strategikon.core.errors import Illegal
from strategikon.core.events import News, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.prompts import Choice, Command, Prompt
from strategikon.core.reading import after_verb
from strategikon.core.words import counted

CARDS = "cards"
BANK, BANK_MOVED = "bank", "bank moved"  # notes: where it is (if not in the capital), and when it last moved


@dataclass(frozen=True, slots=True)
class BankMoved(News):
    RULE = "T3"
    WEIGHT = Weight.ROUTINE
    realm: str
    start: str
    end: str
    cards: int

    def words(self) -> str:
        cards = counted(self.cards, "card")
        return f"{self.realm} moved the bank of {cards} from {self.start} to {self.end}."


@dataclass(frozen=True, slots=True)
class BankTaken(Booked):
    RULE = "T3"
    WEIGHT = Weight.NOTABLE
    IN_FOG = "parties"
    realm: str
    by: str
    place: str
    cards: int

    def words(self) -> str:
        cards = counted(self.cards, "trade card")
        return f"{self.by} took the bank of {self.realm} in {self.place}: {cards}."


def bank_of(position: Position, realm: str) -> str:
    return position.note(BANK, realm) or position.realm(realm).capital


def seize_banks(turn: Turn, region: str, taker: str) -> None:
    """Rebels also take a bank, and keep it until somebody takes the region from them."""
    for realm in turn.state.realms.values():
        name = realm.name
        if name == taker or bank_of(turn, name) != region:
            continue
        # A capital that falls to another player is given back, or else the realm is out (C11).
        comes_back = region == realm.capital and turn.realm(taker).seated
        turn.write(BANK, name, "" if comes_back else turn.home(name) or "")
        if cards := turn.amount(CARDS, name):
            postings = Posting(CARDS, name, -cards), Posting(CARDS, taker, cards)
            turn.tell(BankTaken(postings, name, taker, region, cards))


@dataclass(frozen=True)
class SendBank(Command):
    TEXT = "bank {region}"
    region: str


@dataclass(frozen=True)
class PlaceBank(Correction):
    TITLE, TEXT = "Where a bank is", "bank {realm} {region}"
    realm: str
    region: str

    @classmethod
    def read(cls, position: Position, text: str) -> Self:
        realm, rest = split_name(text, realm_finder(position))
        return cls(realm, _place_named(rest, position))

    def carry_out(self, turn: Turn) -> Corrected:
        what = f"the bank of {self.realm} is in {self.region}, not {bank_of(turn, self.realm)}"
        turn.write(BANK, self.realm, self.region)
        return Corrected((), str(self), what)


def _place_named(text: str, position: Position) -> str:
    return position.region_named(re.sub(r"(?i)^(to|in) ", "", text))


def _is_shut(position: Position, region: str) -> bool:
    return region in position.state.sieges or region in position.state.battles


class MoveBank(Procedure[PlainTask], WithSettings[Settings]):
    kind, rule, verbs = "bank", "T3", ("bank",)
    wait = "move"
    when = "once a season, on your move, if the bank has cards, no siege, and a friendly region to go to"

    def havens(self, position: Position, realm: str) -> list[str]:
        if not position.amount(CARDS, realm) or position.note(BANK_MOVED, realm) == phase_of(position):
            return []
        start = bank_of(position, realm)
        if mover(position) != realm or _is_shut(position, start):
            return []

        def is_open(region: str) -> bool:
            return position.is_friendly(realm, region) and not _is_shut(position, region)

        reached = {road.end for road in search(position.world, start, self.settings.bank_stages, is_open)}
        return [region for region in position.world.regions if region in reached and is_open(region)]

    def ask(self, position: Position, task: PlainTask) -> Sequence[Prompt]:
        realm, start = task.realm, bank_of(position, task.realm)
        if not (havens := self.havens(position, realm)):
            return ()
        choices = [Choice.of(SendBank(to), f"Move it to {to}") for to in havens]
        question = f"Move the bank of {counted(position.amount(CARDS, realm), 'trade card')} from {start}."
        return [self.one_of(position.step(task), realm, question, choices)]

    def orders_in(self, position: Position, task: PlainTask, prompt: Prompt, line: str) -> list[SendBank]:
        region = _place_named(after_verb(line), position)
        if region not in self.havens(position, task.realm):
            raise Illegal(
                f"The bank goes up to {counted(self.settings.bank_stages, 'stage')} from "
                f"{bank_of(position, task.realm)}, through friendly regions with no siege or battle in them.",
                self.rule,
            )
        return [SendBank(region)]

    def run(self, turn: Turn, task: PlainTask, answers: Answers[SendBank]) -> None:
        realm, start, end = task.realm, bank_of(turn, task.realm), answers[task.realm][0].region
        turn.write(BANK, realm, end)
        turn.write(BANK_MOVED, realm, phase_of(turn))
        turn.tell(BankMoved(realm, start, end, turn.amount(CARDS, realm)))
