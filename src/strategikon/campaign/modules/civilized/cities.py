"""V1, V2, V4, V5: the arithmetic of one city. All of it is exact."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor

from strategikon.campaign.modules.civilized.improvements import GOVERNMENT, SPECTACLE, TEMPLE
from strategikon.campaign.modules.civilized.settings import RATES, Settings

Modifiers = tuple[tuple[str, int], ...]  # each with its cause


@dataclass(frozen=True, slots=True)
class Circumstances:
    """What bears on a city's order, besides its buildings."""

    army_present: bool = False
    capital_threatened: bool = False
    many_wars: bool = False
    many_allies: bool = False


@dataclass(frozen=True, slots=True)
class City:
    name: str
    population: Fraction
    production: int
    governed: bool  # it has a government center
    modifiers: Modifiers

    def revenue(self, rate: int) -> int:
        return (self.production * rate + 50 * self.governed) // 100

    def riots(self, rate: int) -> int:
        """How many faces of the d10, counting up from 0, put it in disorder."""
        return max(0, min(10, rate // 10 + 1 - sum(amount for _, amount in self.modifiers)))

    def expected(self, rate: int) -> int:
        """Its revenue on average, in tenths of a coin."""
        return self.revenue(rate) * (10 - self.riots(rate))


def city_with(name: str, capital: bool, built: Collection[str], now: Circumstances, rules: Settings) -> City:
    def grown(amount: Fraction, **gains: int) -> Fraction:
        for improvement, per_cent in gains.items():
            if improvement in built:
                amount *= Fraction(100 + per_cent, 100)
        return amount

    people = Fraction(rules.capital_population if capital else rules.city_population)
    population = grown(people, granary=rules.granary, aqueduct=rules.aqueduct)
    production = floor(grown(population, marketplace=rules.marketplace, library=rules.library))
    modifiers = {
        TEMPLE: rules.temple * (TEMPLE in built),
        SPECTACLE: rules.public_spectacle * (SPECTACLE in built),
        "army": rules.army_present * now.army_present,
        "capital threatened": -rules.capital_threatened * now.capital_threatened,
        "many wars": -rules.many_wars * now.many_wars,
        "many allies": rules.many_allies * now.many_allies,
    }
    applied = tuple((cause, amount) for cause, amount in modifiers.items() if amount)
    return City(name, population, production, GOVERNMENT in built, applied)


def expected(cities: Sequence[City], rate: int) -> int:
    return sum(city.expected(rate) for city in cities)


def best_rate(cities: Sequence[City]) -> int:
    """The one rate that brings in most on average. Of equals, the lowest, since it is the safest."""
    return max(RATES, key=lambda rate: expected(cities, rate))


def in_coins(tenths: int) -> str:
    return f"{tenths // 10}.{tenths % 10}"


def signed(modifiers: Modifiers) -> str:
    return ", ".join(f"{amount:+} {cause}" for cause, amount in modifiers)
