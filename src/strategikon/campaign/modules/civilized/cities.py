"""V1, V2, V4, V5: cities, their improvements, and what each tax rate risks and brings in."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import floor, prod
from typing import Any, NamedTuple

from strategikon.campaign.books import Page, pages_of
from strategikon.campaign.kept import last_kept
from strategikon.campaign.position import Position
from strategikon.campaign.turn import without
from strategikon.core.errors import Mistake
from strategikon.core.frozen import dataclass
from strategikon.core.labels import setting
from strategikon.core.names import find, fold
from strategikon.core.prompts import Table
from strategikon.core.words import listed, quoted

WALL, BARRACKS, STABLE, GOVERNMENT = "city wall", "barracks", "stable", "government center"
TEMPLE, SPECTACLE = "temple", "public spectacle"
IMPROVEMENTS = (
    "granary", "aqueduct", "marketplace", "library", WALL, BARRACKS, STABLE, TEMPLE, SPECTACLE, GOVERNMENT,
)  # fmt: skip
RATES = range(0, 101, 10)
_PER_CENTS = [f"{rate}%" for rate in RATES]
GOLD, TAX, DISORDER = "gold", "tax", "disorder"  # books; each improvement has one too
OWN_RATE = "own tax rate"  # notes, since a rate of 0 is not the same as having none
BEST = "best"
_SIDE_BY_SIDE = 3  # cities, so that a table fits a phone
Modifiers = tuple[tuple[str, int], ...]  # each with its cause

# The ways that players write the two-word names, each under a single word that identifies it.
_IN_ONE_WORD = {
    "wall": r"(city|town) ?walls?",
    "marketplace": r"market ?places?",
    "spectacle": r"public ?spectacles?",
    "government": r"gov\w*?( t)? ?cent(er|re)s?|cent(er|re)s?",
}
_FILLERS = ("a", "an", "and", "the", "none")


def improvements_named(text: str) -> list[str]:
    """Read a list such as "Granary, city walls and a government centre"."""
    plain = fold(text)
    for word, spellings in _IN_ONE_WORD.items():
        plain = re.sub(rf"\b({spellings})\b", word, plain)
    singular = re.sub(r"(?<=\w{4})s\b", "", re.sub(r"ies\b", "y", plain))
    return [find(word, IMPROVEMENTS, "improvement") for word in singular.split() if word not in _FILLERS]


def split_off_city(text: str, position: Position) -> tuple[str | None, str]:
    """Return the city that a text names in full, if any, and the text's other words."""
    words = f" {fold(text)} "
    named = [city for city in position.world.regions if f" {fold(city)} " in words]
    if not named:
        return None, words.strip()
    city = max(named, key=len)
    before, _, after = words.rpartition(f" {fold(city)} ")
    return city, f"{before} {after}".strip()


@dataclass(frozen=True)
class Settings:
    capital_population: int = setting(
        8, "People of a capital", "A capital's population, before improvements."
    )
    city_population: int = setting(4, "People of a city", "Any other city's population, before improvements.")
    granary: int = setting(50, "Granary", "The per cent that it adds to population.")
    aqueduct: int = setting(50, "Aqueduct", "The per cent that it adds to population.")
    marketplace: int = setting(50, "Marketplace", "The per cent that it adds to production.")
    library: int = setting(50, "Library", "The per cent that it adds to production.")
    first_rate: int = setting(
        30, "First tax rate", "The rate in per cent until a realm decrees another, in tens."
    )
    temple: int = setting(1, "Temple", "What it adds to the roll against disorder.")
    public_spectacle: int = setting(1, "Public spectacle", "What it adds to the roll against disorder.")
    army_present: int = setting(
        2, "Army present", "What its owner's army adds to a city's roll against disorder."
    )
    capital_threatened: int = setting(
        1, "Capital threatened", "What an enemy at the capital takes from the other cities' rolls."
    )
    many_wars: int = setting(1, "Many wars", "What war with most realms takes from the capital's roll.")
    many_allies: int = setting(1, "Many allies", "What alliance with most realms adds to the capital's roll.")
    city_wall: int = setting(1, "City wall", "What it takes from a besieger's roll.")
    disorder_in_siege: int = setting(
        1, "Disorder in a siege", "What a city's disorder adds to a besieger's roll."
    )
    costs: Mapping[str, int] = setting(
        {}, "Costs", "The gold that replaces each type of element. Give only those that you change."
    )
    treasury: int = setting(
        10, "Treasury", "The gold that a realm begins with, unless it has its own figure."
    )
    placed: int = setting(3, "Improvements placed", "How many each realm places, if no region lists any.")
    prices: Mapping[str, int] = setting(
        {}, "Prices", "The gold that builds each improvement. Only those with a price can be built."
    )
    upkeep: Mapping[str, int] = setting({}, "Upkeep", "The gold that each improvement costs every winter.")

    __hash__ = object.__hash__  # so that it can be a cache's key, though it holds tables

    def __post_init__(self) -> None:
        if self.first_rate not in RATES:
            raise ValueError("first_rate is from 0 to 100, in tens.")
        for name in ("prices", "upkeep"):
            object.__setattr__(self, name, _with_standard_keys(name, getattr(self, name), _one_improvement))


def effects(rules: Settings) -> dict[str, str]:
    """What each improvement does, in a few words."""
    return {
        "granary": f"{rules.granary:+}% people",
        "aqueduct": f"{rules.aqueduct:+}% people",
        "marketplace": f"{rules.marketplace:+}% production",
        "library": f"{rules.library:+}% production",
        WALL: f"{-rules.city_wall:+} to a besieger's roll",
        BARRACKS: "rebuild any number of foot",
        STABLE: "rebuild any number of mounted",
        TEMPLE: f"{rules.temple:+} against riots",
        SPECTACLE: f"{rules.public_spectacle:+} against riots",
        GOVERNMENT: "a tax rate of its own",
    }


def _one_improvement(text: str) -> str:
    named = improvements_named(text)
    if len(named) != 1:
        raise Mistake(f"{quoted(text)} is not one improvement. Give each a number of its own.")
    return named[0]


def _with_standard_keys(
    name: str, table: Mapping[str, int], spelling: Callable[[str], str]
) -> dict[str, int]:
    try:
        return {spelling(key): number for key, number in table.items()}
    except Mistake as mistake:
        raise ValueError(f"{name}: {mistake}") from None


class Circumstances(NamedTuple):
    """What affects a city's roll for disorder, besides its buildings."""

    army_present: bool = False
    capital_threatened: bool = False
    many_wars: bool = False
    many_allies: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class City:
    name: str
    population: Fraction
    production: int
    governed: bool  # it has a government center
    modifiers: Modifiers
    # These three have a figure for each of the rates.
    revenues: tuple[int, ...]
    risks: tuple[int, ...]
    averages: tuple[int, ...]

    def revenue(self, rate: int) -> int:
        return self.revenues[rate // RATES.step]

    def riots(self, rate: int) -> int:
        """How many faces of the d10, counting up from 0, put it in disorder."""
        return self.risks[rate // RATES.step]

    def expected(self, rate: int) -> int:
        """Its revenue on average, in tenths of a coin."""
        return self.averages[rate // RATES.step]


@lru_cache(maxsize=256)  # fractions are slow
def _grown(amount: int, *per_cents: int) -> Fraction:
    return prod((Fraction(100 + per_cent, 100) for per_cent in per_cents), start=Fraction(amount))


def city_with(name: str, capital: bool, built: Collection[str], now: Circumstances, rules: Settings) -> City:
    def gains(**per_cents: int) -> list[int]:
        return [per_cent for improvement, per_cent in per_cents.items() if improvement in built]

    people = rules.capital_population if capital else rules.city_population
    growth = gains(granary=rules.granary, aqueduct=rules.aqueduct)
    population = _grown(people, *growth)
    production = floor(_grown(people, *growth, *gains(marketplace=rules.marketplace, library=rules.library)))
    modifiers = (
        (TEMPLE, rules.temple, TEMPLE in built),
        (SPECTACLE, rules.public_spectacle, SPECTACLE in built),
        ("army", rules.army_present, now.army_present),
        ("capital threatened", -rules.capital_threatened, now.capital_threatened),
        ("many wars", -rules.many_wars, now.many_wars),
        ("many allies", rules.many_allies, now.many_allies),
    )
    applied = {cause: amount for cause, amount, applies in modifiers if applies and amount}
    governed, bonus = GOVERNMENT in built, sum(applied.values())
    revenues = tuple([(production * rate + (50 if governed else 0)) // 100 for rate in RATES])
    risks = tuple([max(0, min(10, rate // 10 + 1 - bonus)) for rate in RATES])
    averages = tuple([revenue * (10 - risk) for revenue, risk in zip(revenues, risks, strict=True)])
    return City(name, population, production, governed, tuple(applied.items()), revenues, risks, averages)


_city = lru_cache(maxsize=1024)(city_with)  # a city seldom changes from one year to the next


def added_up(columns: Sequence[Sequence[float]]) -> list[Any]:
    """Add up some cities' figures, rate by rate."""
    return list(map(sum, zip([0] * len(RATES), *columns, strict=True)))


def rate_with_most(columns: Sequence[Sequence[float]]) -> int:
    """The rate at which some cities' figures add up to most. A tie goes to the lowest, which is safest."""
    totals = added_up(columns)
    return RATES[totals.index(max(totals))]


def expected(cities: Sequence[City], rate: int) -> int:
    return sum([city.expected(rate) for city in cities])


def best_rate(cities: Sequence[City]) -> int:
    """The one rate that brings in most on average."""
    return rate_with_most([city.averages for city in cities])


def in_coins(tenths: int) -> str:
    return f"{tenths // 10}.{tenths % 10}"


def signed(modifiers: Modifiers) -> str:
    return ", ".join(f"{amount:+} {cause}" for cause, amount in modifiers)


@last_kept
def _improvements(pages: Sequence[Page]) -> Mapping[str, tuple[str, ...]]:
    built: dict[str, tuple[str, ...]] = {}
    for kind, page in zip(IMPROVEMENTS, pages, strict=True):
        for city in page:
            built[city] = *built.get(city, ()), kind
    return built


def improvements(position: Position) -> Mapping[str, tuple[str, ...]]:
    """Those of each city that has any."""
    return _improvements(pages_of(position.state.books, IMPROVEMENTS))


def built_in(position: Position, city: str) -> tuple[str, ...]:
    return improvements(position).get(city, ())


def capital_rate(position: Position, realm: str) -> int:
    """The umpire may have set any number, so it is rounded down to a legal rate."""
    return min(RATES[-1], position.amount(TAX, realm) // 10 * 10)


def own_rate(position: Position, city: str) -> int | None:
    noted = position.note(OWN_RATE, city)
    return int(noted) if noted and position.amount(GOVERNMENT, city) else None


def rate_in(position: Position, realm: str, city: str) -> int:
    own = own_rate(position, city)
    return capital_rate(position, realm) if own is None else own


def capital_first(position: Position, realm: str) -> list[str]:
    capital, cities = position.realm(realm).capital, position.cities(realm)
    return [capital, *without(cities, [capital])] if capital in cities else cities


def cities_of(position: Position, name: str, rules: Settings) -> tuple[City, ...]:
    """A player's cities, the capital first."""
    realm, realms = position.realm(name), [each.name for each in position.playing()]
    capital, guarded = realm.capital, [army.region for army in realm.armies]
    threatened = capital in position.state.sieges or bool(position.enemies_in(name, capital))
    many_wars = 2 * sum([position.at_war(name, other) for other in realms]) > len(realms)
    many_allies = 2 * sum([position.allied(name, other) for other in realms]) > len(realms)
    built, regions, cities = improvements(position), position.world.regions, []
    for city in capital_first(position, name):
        if city == capital:
            now = Circumstances(city in guarded, False, many_wars, many_allies)
        else:
            now = Circumstances(city in guarded, threatened)
        cities.append(_city(city, regions[city].is_capital, built.get(city, ()), now, rules))
    return tuple(cities)


def quiet_cities_of(position: Position, name: str, rules: Settings) -> list[City]:
    """The same cities without their circumstances, which change only their risks."""
    built, regions, now = improvements(position), position.world.regions, Circumstances()
    return [
        _city(city, regions[city].is_capital, built.get(city, ()), now, rules)
        for city in capital_first(position, name)
    ]


def chance_of_a_riot(cities: Sequence[City], rate: int) -> str:
    """The chance that at least one city riots. Only a certainty is shown as 0% or 100%."""
    return _chance_of_any(tuple([city.riots(rate) for city in cities]))


@lru_cache(maxsize=1024)  # many realms and rates have the same risks
def _chance_of_any(risks: tuple[int, ...]) -> str:
    throws, quiet = 10 ** len(risks), prod([10 - risk for risk in risks])
    per_cent = ((throws - quiet) * 200 + throws) // (2 * throws)  # a half is rounded up
    return "over 99%" if per_cent == 100 and quiet else f"{per_cent}%"


def table_of(title: str, cities: Sequence[City]) -> Table:
    """A table of risk and income for cities that all pay the same rate."""
    best = best_rate(cities)
    rows = zip(
        _PER_CENTS,
        map(_chance_of_any, zip([0] * len(RATES), *[city.risks for city in cities], strict=True)),
        map(str, added_up([city.revenues for city in cities])),
        map(in_coins, added_up([city.averages for city in cities])),
        [BEST if rate == best else "" for rate in RATES],
        strict=True,
    )
    risk = "Disorder" if len(cities) == 1 else "Any disorder"
    return Table(title, ("Tax", risk, "If in order", "Expected", ""), tuple(rows))


def city_tables(cities: Sequence[City]) -> Iterator[Table]:
    for start in range(0, len(cities), _SIDE_BY_SIDE):
        some = cities[start : start + _SIDE_BY_SIDE]
        rows = tuple(zip(_PER_CENTS, *map(_column, some), strict=True))
        names = [city.name for city in some]
        yield Table(f"{listed(names)}: chance of disorder, expected gold", ("Tax", *names), rows)


@lru_cache(maxsize=256)
def _column(city: City) -> Sequence[str]:
    best = best_rate([city])
    return [
        f"{city.riots(rate) * 10}%, {in_coins(city.expected(rate))}" + (f" {BEST}" if rate == best else "")
        for rate in RATES
    ]
