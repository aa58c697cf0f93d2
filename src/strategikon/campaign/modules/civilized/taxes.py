"""V3 to V5: tax decrees, disorder at the end of summer, and revenue at the end of autumn."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self

from strategikon.campaign.kit import Booked, Position, Posting, Turn, Weight
from strategikon.campaign.module import Correction
from strategikon.campaign.modules.civilized import cities
from strategikon.campaign.modules.civilized.cities import GOLD, OWN_RATE, RATES, TAX, City, Settings, expected
from strategikon.campaign.procedure import Answers, Procedure, WithSettings
from strategikon.campaign.steps.corrections import Corrected
from strategikon.campaign.tasks import Task
from strategikon.core.errors import Illegal, Unreadable
from strategikon.core.frozen import dataclass
from strategikon.core.names import fold
from strategikon.core.patterns import regex
from strategikon.core.prompts import Choice, Menu, Prompt, Table
from strategikon.core.reading import after_verb
from strategikon.core.words import listed, quoted

_FILLERS = regex(r"\b(a|and|the|tax(es)?|rates?|of|at|in|on|to|for|per ?cent)\b")
_FOLLOW = "as the capital"
_ONE_OF_SEVERAL = regex(r"(?i),|(?<=[0-9%])\s+(?:and|but)\b")


@dataclass(frozen=True)
class Tax:
    rate: int | None  # None: the city pays the capital's rate
    city: str | None = None  # None: the capital's rate for the realm

    def __str__(self) -> str:
        return f"tax {f'{self.city} ' if self.city else ''}{_FOLLOW if self.rate is None else self.rate}"


@dataclass(frozen=True, slots=True)
class TaxDecreed(Booked):
    RULE = "V3"
    DECISION = True
    realm: str
    rate: int
    own_rates: tuple[tuple[str, int], ...]

    def words(self) -> str:
        return f"{self.realm} decreed a tax of {_in_words(self.rate, dict(self.own_rates))}."


class BestDecree(NamedTuple):
    rate: int
    own_rates: dict[str, int]  # for the cities that should differ
    gold: str  # on average


def read_rate(text: str, position: Position) -> tuple[str | None, int | None]:
    """Return the city that a text names, if any, and the rate, which is None for "as the capital"."""
    if re.search(r"(?<!\w)[-−]\s*\d|\d\.\d", text):
        raise Illegal("A tax rate is from 0 to 100, in tens.", "V3")
    city, rest = cities.split_off_city(text, position)
    rest, follows = re.subn(r"\b(same )?as (the )?capital\b", "", rest)
    words = _FILLERS.sub("", rest).split()
    numbers = [word for word in words if word.isdecimal()]
    if len(numbers) + follows != 1 or (city and len(words) > len(numbers)):
        raise Unreadable(f"Can't read {quoted(text)} as a rate. Write it like this: tax 30, or: tax CITY 50.")
    if numbers and numbers[0] not in map(str, RATES):
        raise Illegal(f"A tax rate is from 0 to 100, in tens, and not {quoted(numbers[0])}.", "V3")
    if shortened := " ".join(word for word in words if not word.isdecimal() and word != "capital"):
        city = position.region_named(shortened)
    return city, int(numbers[0]) if numbers else None


def _in_words(rate: int, own_rates: dict[str, int]) -> str:
    return f"{rate}%" + "".join(f", {own}% in {city}" for city, own in own_rates.items())


def _may_differ(taxed: Sequence[City], capital: str) -> list[City]:
    """The cities whose rate may differ from the capital's."""
    return [city for city in taxed if city.governed and city.name != capital]


def _best_decree(taxed: Sequence[City], capital: str) -> BestDecree:
    """The rates that bring in the most gold, if nothing moves."""
    free = _may_differ(taxed, capital)
    bound = [city for city in taxed if city not in free]
    rate, own = cities.best_rate(bound), {city: cities.best_rate([city]) for city in free}
    gold = cities.in_coins(expected(bound, rate) + sum(city.expected(best) for city, best in own.items()))
    return BestDecree(rate, {city.name: best for city, best in own.items() if best != rate}, gold)


def _choices(city: str | None, table: Table) -> list[Choice]:
    return [
        _choice(rate, city, f"expect {gold} gold; chance of disorder {risk}{best and f'; {best}'}")
        for rate, (_, risk, _, gold, best) in zip(RATES, table.rows, strict=True)
    ]


@lru_cache(maxsize=1024)
def _choice(rate: int, city: str | None, note: str) -> Choice:
    return Choice.of(Tax(rate, city), str(rate), note, can_undo=True)


@lru_cache(maxsize=256)
def _own_menu(city: City) -> Menu:
    follow = Choice.of(Tax(None, city.name), "As the capital", can_undo=True)
    return Menu(city.name, (follow, *_choices(city.name, cities.table_of("", [city]))))


@lru_cache(maxsize=256)  # a realm's cities are often as they were in an earlier year
def _options(taxed: tuple[City, ...], capital: str) -> tuple[str, tuple[Menu, ...], tuple[Table, ...]]:
    """A prompt's question, menus and tables."""
    best, table = _best_decree(taxed, capital), cities.table_of("The whole realm at one rate", taxed)
    question = "Decree this year's taxes. If the armies stay where they are, the best is "
    question += f"{_in_words(best.rate, best.own_rates)}, for {best.gold} gold on average."
    menu = Menu("The capital's rate for the realm, in per cent", tuple(_choices(None, table)))
    menus = menu, *map(_own_menu, _may_differ(taxed, capital))
    return question, menus, (table, *cities.city_tables(taxed))


class Decree(Procedure, WithSettings[Settings]):
    kind, rule, verbs = "tax", "V3", ("tax", "taxes", "decree")
    when = "in the opening, once wars and alliances are known"
    wait = "opening"

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        step = position.step(task)
        return [self._prompt(position, step, realm.name) for realm in position.playing()]

    def _prompt(self, position: Position, step: str, realm: str) -> Prompt:
        taxed, capital = cities.cities_of(position, realm, self.settings), position.realm(realm).capital
        question, menus, tables = _options(taxed, capital)
        own = [Tax(cities.own_rate(position, city.name), city.name) for city in _may_differ(taxed, capital)]
        default = [Tax(cities.capital_rate(position, realm)), *own]
        return self.form(step, realm, question, menus, default, sealed=True, tables=tables)

    def orders_in(self, position: Position, task: Task, prompt: Prompt, line: str) -> Sequence[Tax]:
        text, capital = after_verb(line), position.realm(prompt.seat).capital
        words = " ".join(_FILLERS.sub("", fold(text)).split())
        if words == cities.BEST:
            taxed = cities.cities_of(position, prompt.seat, self.settings)
            best, free = _best_decree(taxed, capital), _may_differ(taxed, capital)
            return [Tax(best.rate), *(Tax(best.own_rates.get(city.name), city.name) for city in free)]
        if words in ("same", "as before", "as last year", "same as last year"):
            return prompt.commands(prompt.default)
        parts = [part for part in _ONE_OF_SEVERAL.split(text) if fold(part)] or [text]
        return [self._read(position, prompt.seat, part) for part in parts]

    def _read(self, position: Position, realm: str, text: str) -> Tax:
        city, rate = read_rate(text, position)
        if city is None or city == position.realm(realm).capital:
            if rate is None:
                raise Unreadable("Give the capital's rate as a number, such as: tax 30.")
            return Tax(rate)
        if position.owner(city) != realm:
            raise Illegal(f"{city} is not yours to tax.", self.rule)
        check_governed(position, city)
        return Tax(rate, city)

    def run(self, turn: Turn, task: Task, answers: Answers[Tax]) -> None:
        for realm, taxes in answers.items():
            rates = {tax.city: tax.rate for tax in taxes if tax.rate is not None}
            rate, owned = rates[None], turn.cities(realm)
            own = {city: rates[city] for city in owned if city in rates}
            for city in owned:
                turn.write(OWN_RATE, city, str(own.get(city, "")))
            change = Posting(TAX, realm, rate - turn.amount(TAX, realm))
            turn.tell(TaxDecreed((change,), realm, rate, tuple(own.items())))


def check_governed(position: Position, city: str) -> None:
    if not position.amount(cities.GOVERNMENT, city):
        raise Illegal(f"{city} has no government center, so it pays the capital's rate.", "V3")


@dataclass(frozen=True)
class SetRate(Correction):
    TITLE, TEXT = "A government center's tax rate", "rate {region} {number}"
    city: str
    rate: int | None

    def __str__(self) -> str:
        return f"rate {self.city} {_FOLLOW if self.rate is None else self.rate}"

    @classmethod
    def read(cls, position: Position, text: str) -> Self:
        city, rate = read_rate(text, position)
        if city is None:
            raise Unreadable("Name the city, such as: rate CITY 50.")
        owner = position.owner(city)
        if owner is None or not position.realm(owner).seated:
            raise Illegal(f"{city} pays no tax.", "V3")
        if city == position.realm(owner).capital:
            raise Illegal(f"The capital pays the realm's rate. Write: set tax {owner} 40.", "V3")
        check_governed(position, city)
        return cls(city, rate)

    def carry_out(self, turn: Turn) -> Corrected:
        was = cities.rate_in(turn, turn.state.owners[self.city], self.city)
        turn.write(OWN_RATE, self.city, "" if self.rate is None else str(self.rate))
        now = "the capital's rate" if self.rate is None else f"{self.rate}%"
        return Corrected((), str(self), f"{self.city} pays {now}, not {was}%")


@dataclass(frozen=True, slots=True)
class OrderTested(Booked):
    RULE = "V4"
    realm: str
    region: str
    rate: int
    roll: int
    modifiers: cities.Modifiers
    in_disorder: bool
    was_in_disorder: bool

    @classmethod
    def weigh(cls, data: Mapping[str, Any]) -> Weight:
        return Weight.NOTABLE if data["in_disorder"] or data["was_in_disorder"] else Weight.ROUTINE

    def words(self) -> str:
        if self.in_disorder:
            outcome = "stayed in disorder" if self.was_in_disorder else "rioted"
        else:
            outcome = "returned to order" if self.was_in_disorder else "kept order"
        dice = ", ".join(filter(None, (f"rolled {self.roll}", cities.signed(self.modifiers))))
        return f"{self.region} {outcome}: {dice}, needed {self.rate // 10 + 1} at {self.rate}% tax."


@dataclass(frozen=True, slots=True)
class RevenueCollected(Booked):
    RULE = "V5"
    realm: str
    in_disorder: tuple[str, ...]
    treasury: int

    def words(self) -> str:
        total = sum(posting.amount for posting in self.postings)
        riots = f", and none from {listed(self.in_disorder)}, in disorder" if self.in_disorder else ""
        return f"{self.realm} collected {total} gold{riots}; the treasury has {self.treasury}."

    def details(self) -> tuple[str, ...]:
        return tuple(f"{posting.amount}: {posting.cause}" for posting in self.postings)


class CivilOrder(Procedure, WithSettings[Settings]):
    """Neutral and rebel cities pay no tax and don't roll, so they stay as they are."""

    kind = "disorder"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        for realm in turn.playing():
            for city in cities.cities_of(turn, realm.name, self.settings):
                _roll_for_disorder(turn, realm.name, city)


def _roll_for_disorder(turn: Turn, realm: str, city: City) -> None:
    name = city.name
    rate, was = cities.rate_in(turn, realm, name), turn.amount(cities.DISORDER, name)
    roll = turn.dice.roll(turn.label("order", name), 10, by=realm, purpose=f"order in {name}", lowest=0)
    riots = roll < city.riots(rate)
    change = (Posting(cities.DISORDER, name, riots - was),) if riots != was else ()
    turn.tell(OrderTested(change, realm, name, rate, roll, city.modifiers, riots, bool(was)))


class Revenue(Procedure, WithSettings[Settings]):
    kind = "revenue"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        for realm in (each.name for each in turn.playing()):
            paid, rioting = [], []
            for city in cities.quiet_cities_of(turn, realm, self.settings):
                if turn.amount(cities.DISORDER, city.name):
                    rioting.append(city.name)
                elif turn.house.pays(turn, city.name):
                    rate = cities.rate_in(turn, realm, city.name)
                    cause = f"tax of {rate}% on a production of {city.production} in {city.name}"
                    paid.append(Posting(GOLD, realm, city.revenue(rate), cause))
            treasury = turn.amount(GOLD, realm) + sum(posting.amount for posting in paid)
            turn.tell(RevenueCollected(tuple(paid), realm, tuple(rioting), treasury))
