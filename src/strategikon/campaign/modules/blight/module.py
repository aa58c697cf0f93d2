"""The blight module, and how the land recovers or is desolated (B3, B4, B6)."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from strategikon.campaign.books import Book, Booked, Posting, holdings
from strategikon.campaign.club.effects import TableResult
from strategikon.campaign.club.rebels import Rebelled, rebels_name
from strategikon.campaign.kit import BattleDecided, Event, Illegal, News, Position, SiegeRolled, Turn, Weight
from strategikon.campaign.module import Module, YearStep
from strategikon.campaign.modules.administrators import grade_of
from strategikon.campaign.modules.blight import causes
from strategikon.campaign.modules.blight.causes import BLIGHT, Settings
from strategikon.campaign.modules.trade_cards.bank import CARDS
from strategikon.campaign.modules.trade_cards.module import TradeCards
from strategikon.campaign.modules.values import ARMY_VALUE, NAVY_VALUE
from strategikon.campaign.procedure import Answers, AnyProcedure, Procedure, WithSettings
from strategikon.campaign.rebuilding import BarsRegions
from strategikon.campaign.steps.conquest import RealmOut
from strategikon.campaign.tasks import Task
from strategikon.campaign.world import World
from strategikon.core.frozen import dataclass
from strategikon.core.labels import column
from strategikon.core.names import fold
from strategikon.core.prompts import Answer, Choice, Command, Commands, Menu, Prompt
from strategikon.core.reading import after_verb, lines_of, verb_of
from strategikon.core.scene import Mark
from strategikon.core.words import counted, listed

_FREE, _BY_CARD = "recover", "spend"


@dataclass(frozen=True)
class Heal(Command):
    TEXT = "{verb} {region}"
    region: str
    verb: str = _BY_CARD


@dataclass(frozen=True, slots=True)
class Recovered(Booked):
    RULE = "B3"
    WEIGHT = Weight.ROUTINE
    realm: str | None  # None for the recovery that comes to every region
    left: tuple[tuple[str, int], ...]
    cards: int = 0

    def words(self) -> str:
        left = ", ".join(f"{region} {blight}" for region, blight in self.left)
        if self.realm is None:
            return f"The land recovered. Blight now: {left}."
        spent = f", spending {counted(self.cards, 'trade card')}" if self.cards else ""
        return f"{self.realm} helped the land to recover{spent}. Blight now: {left}."


@dataclass(frozen=True, slots=True)
class LaidWaste(Booked):
    RULE = "B6"
    WEIGHT = Weight.NOTABLE
    region: str
    blight: int

    def words(self) -> str:
        lost = listed(f"{-posting.amount} of its {posting.book}" for posting in self.postings)
        return f"{self.region}, desolated with {self.blight} blight, lost {lost} for good."


@dataclass(frozen=True, slots=True)
class LeftBlighted(News):
    RULE = "B4"
    regions: tuple[str, ...]

    def words(self) -> str:
        return f"Still blighted, and so raising nothing until next autumn: {listed(self.regions)}."


def blighted(position: Position, regions: Iterable[str]) -> dict[str, int]:
    blight = position.state.books.get(BLIGHT, {})
    return {region: blight[region] for region in regions if region in blight}


class Recovery(Procedure, WithSettings[Settings]):
    kind = "recovery"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        before = blighted(turn, turn.world.regions)
        healed = {region: min(blight, self.settings.yearly_recovery) for region, blight in before.items()}
        if any(healed.values()):
            postings = tuple(Posting(BLIGHT, name, -n, "the year's recovery") for name, n in healed.items())
            left = tuple((name, before[name] - n) for name, n in healed.items())
            turn.tell(Recovered(postings, None, left))


class ExtraRecovery(Procedure, WithSettings[Settings]):
    """Each realm places the further recovery that it has earned, and may buy more with trade cards."""

    kind, rule, verbs = "relief", "B3", (_FREE, _BY_CARD)
    when = "at the end of autumn, if you have blight and a way to reduce it"
    wait = "spare"

    def _earned(self, position: Position, realm: str) -> list[str]:
        """List the cause of each point of recovery that a realm has earned."""
        rules = self.settings
        good = grade_of(position, realm) in ("good", "exceptional")
        earned = ["a good administrator"] * rules.good_administrator if good else []
        for tributary in position.tributaries(realm):
            earned += [f"tribute from {tributary}"] * rules.receiving_tribute
        return earned

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        step = position.step(task)
        return list(filter(None, (self._prompt(position, step, realm.name) for realm in position.playing())))

    def _prompt(self, position: Position, step: str, realm: str) -> Prompt | None:
        blight = blighted(position, position.cities(realm))
        if not blight:
            return None
        free = min(len(self._earned(position, realm)), sum(blight.values()))
        cards_heal = self.settings.per_card and position.house.has(TradeCards)
        cards = min(position.amount(CARDS, realm), sum(blight.values()) - free) if cards_heal else 0
        menus, asked = [], []
        if free:
            menus.append(Menu("Recovery that you have earned", _choices(_FREE, blight, free), free, free))
            asked.append(f"Say where the land will recover by {counted(free, 'point')} more.")
        if cards:
            menus.append(Menu("Trade cards to spend", _choices(_BY_CARD, blight, cards), 0, cards))
            spend = f"{'In the same orders, spend' if free else 'Spend'} up to {counted(cards, 'trade card')}"
            asked.append(f"{spend}, at {self.settings.per_card} blight a card, or spend nothing.")
        if not menus:
            return None
        question = " ".join(["A region that is left with blight raises nothing this winter.", *asked])
        default = [Heal(region, _FREE) for region in _least_blighted(blight, free)]
        return self.form(step, realm, question, menus, default)

    def read(self, position: Position, task: Task, prompt: Prompt, text: str, earlier: Answer) -> Commands:
        """Earned recovery costs nothing, so any points that the orders don't place are placed by default."""
        realm, named = prompt.seat, {_FREE: Counter[str](), _BY_CARD: Counter[str]()}
        for line in lines_of(text):
            if verb_of(line) not in named:
                raise Illegal(f"Write: {_FREE} REGION, or: {_BY_CARD} REGION.", self.rule)
            named[verb_of(line)] += _regions_in(after_verb(line), position)
        free, paid = named.values()
        left = Counter(blighted(position, position.cities(realm)))
        for region, points in (free + paid).items():
            if position.owner(region) != realm:
                raise Illegal(f"{region} is not yours.", self.rule)
            if points > left[region]:
                raise Illegal(f"{region} has {left[region]} blight, and it never falls below 0.", self.rule)
        if free.total() > (earned := len(prompt.default)):
            raise Illegal(f"You have earned {counted(earned, 'point')} of further recovery.", self.rule)
        most = sum(menu.most for menu in prompt.menus if not menu.least)
        if paid.total() > most:
            raise Illegal(f"You can use {counted(most, 'trade card')} here, not {paid.total()}.", self.rule)
        free.update(_least_blighted(left - free - paid, earned - free.total()))
        return tuple(Heal(region, verb) for verb, regions in named.items() for region in regions.elements())

    def run(self, turn: Turn, task: Task, answers: Answers[Heal]) -> None:
        for realm, answer in answers.items():
            earned, left = iter(self._earned(turn, realm)), blighted(turn, turn.cities(realm))
            postings, cards = [], 0
            for heal in answer:
                region, by_card = heal.region, heal.verb == _BY_CARD
                if healed := min(left[region], self.settings.per_card if by_card else 1):
                    left[region] -= healed
                    cause = "a trade card" if by_card else next(earned)
                    postings.append(Posting(BLIGHT, region, -healed, cause))
                    if by_card:
                        cards += 1
                        postings.append(Posting(CARDS, realm, -1, f"spent on blight in {region}"))
            if postings:
                turn.tell(Recovered(tuple(postings), realm, tuple(left.items()), cards))


def _choices(verb: str, blight: Mapping[str, int], most: int) -> list[Choice]:
    return [Choice.of(Heal(r, verb), r, f"has {n} blight", times=min(n, most)) for r, n in blight.items()]


def _least_blighted(blight: Mapping[str, int], points: int) -> list[str]:
    """Where points go by default: to the regions that are nearest to raising troops again."""
    regions = sorted(blight, key=blight.__getitem__)
    return [region for region in regions for _ in range(min(points, blight[region]))][:points]


def _regions_in(text: str, position: Position) -> Counter[str]:
    """Read a list such as "2 cards on Kent, Devon"."""
    named, exact = Counter[str](), {fold(region): region for region in position.world.regions}
    for part in filter(None, map(fold, text.split(","))):
        for each in [part] if part in exact else part.split(" and "):
            found = re.fullmatch(r"(?:([0-9]{1,3})x? |a )?(?:(?:trade )?cards? ?)?(?:(?:in|on) )?(.*)", each)
            if each in exact:
                named[exact[each]] += 1
            elif found and each not in ("nothing", "none", "no cards"):
                named[position.region_named(found[2])] += int(found[1] or 1)
    return named


class Desolation(Procedure, WithSettings[Settings]):
    kind = "desolation"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        for region, blight in blighted(turn, turn.world.regions).items():
            due = self.settings.value_lost if blight > self.settings.desolation else 0
            army = min(due, turn.amount(ARMY_VALUE, region))
            lost = {ARMY_VALUE: army, NAVY_VALUE: min(due - army, turn.amount(NAVY_VALUE, region))}
            if postings := tuple(Posting(book, region, -n, "desolation") for book, n in lost.items() if n):
                turn.tell(LaidWaste(postings, region, blight))
        ruled = [region for realm in turn.playing() for region in turn.cities(realm.name)]
        if idle := tuple(blighted(turn, ruled)):
            turn.tell(LeftBlighted(idle))


@dataclass(frozen=True, slots=True)
class BlightInherited(Booked):
    RULE = "B2"

    WEIGHT = Weight.ROUTINE

    def words(self) -> str:
        return f"Blight at the start: {holdings(self.postings)}."


class Blight(BarsRegions, Module):
    title = "Blight"
    room_rule, barred_as = "B4", "blighted"
    needs = ("values", "ships", "administrators", "chance-events")
    realm_table = "Administration"
    Settings = Settings

    def __init__(self, settings: Any, world: World) -> None:
        super().__init__(settings, world)
        kept = {fold(rebels_name(region)) for region in world.regions}
        if taken := [realm for realm in world.realms if fold(realm) in kept]:
            raise ValueError(f"the name {taken[0]} is reserved for rebels. Give the realm another name.")

    @classmethod
    def region_columns(cls, settings: Any) -> Mapping[str, Any]:
        return {"blight": column(int, "Blight", "The blight that it begins with.")}

    def books(self) -> Iterable[Book]:
        yield Book(BLIGHT, "region", public=True)
        yield from (Book(name, "region", public=True, accounted=False) for name in causes.COMING)
        yield Book(causes.FOUGHT_OVER, "region", public=True, of_words=True)
        yield Book(causes.CHANCE_NAME, "region", public=True, of_words=True)
        yield Book(causes.REBELLED_AGAINST, "realm", public=True, of_words=True)

    def procedures(self) -> Iterable[AnyProcedure]:
        parts = (causes.Occupation, causes.CountBlight, Recovery, ExtraRecovery, Desolation)
        return [part(self.settings) for part in parts]

    def year(self) -> Iterable[YearStep]:
        for season in ("spring", "summer", "autumn"):
            yield YearStep(season, 55, causes.Occupation.kind)
        yield YearStep("autumn", 70, causes.CountBlight.kind)
        yield YearStep("autumn", 74, Recovery.kind)
        yield YearStep("autumn", 76, ExtraRecovery.kind)
        yield YearStep("autumn", 78, Desolation.kind)

    def begin(self, turn: Turn) -> None:
        given = ((name, region.facts.get("blight")) for name, region in self.world.regions.items())
        if postings := tuple(Posting(BLIGHT, name, n, "at the start") for name, n in given if n):
            turn.tell(BlightInherited(postings))

    def on(self, turn: Turn, event: Event) -> None:
        if isinstance(event, BattleDecided):
            causes.add_blight(turn, event.region, causes.BY_BATTLE, self.settings.battle, self.settings)
        elif isinstance(event, SiegeRolled) and event.laid:
            causes.add_blight(turn, event.region, causes.BY_SIEGE, self.settings.siege, self.settings)
        elif isinstance(event, Rebelled) and event.loser:
            turn.write(causes.REBELLED_AGAINST, event.taker, event.loser)
        elif isinstance(event, RealmOut):
            causes.end_civil_war(turn, event.realm)
        elif isinstance(event, TableResult):
            for gain in (each for each in event.postings if each.book == BLIGHT):
                total = turn.amount(BLIGHT, gain.holder)
                causes.roll_for_rebellion(turn, gain.holder, total - gain.amount, total, self.settings)

    def regions_not_raising(self, position: Position) -> Collection[str]:
        """B4. Unless a table changes it, blight changes only at the end of autumn."""
        return position.state.books.get(BLIGHT, ())

    def realm_facts(self, position: Position, realm: str) -> Mapping[str, str]:
        return {"Civil war": ", ".join(causes.civil_wars(position, realm))}

    def region_facts(self, position: Position, region: str) -> Mapping[str, str]:
        blight, coming = position.amount(BLIGHT, region), causes.coming(position, region)
        text = f"{blight} (+{coming})" if coming else str(blight or "")
        return {"Blight": f"{text} desolated" if blight >= self.settings.desolation else text}

    def marks(self, position: Position) -> Iterable[Mark]:
        for region in self.world.regions:
            if blight := position.amount(BLIGHT, region):
                kind = "desolation" if blight >= self.settings.desolation else "blight"
                yield Mark(region, kind, str(blight))
