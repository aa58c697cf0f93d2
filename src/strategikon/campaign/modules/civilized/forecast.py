"""What each tax rate risks and brings in, laid out for the player who must choose."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import floor, prod

from strategikon.campaign.modules.civilized.cities import City, best_rate, expected, in_coins
from strategikon.campaign.modules.civilized.settings import RATES
from strategikon.core.prompts import Table
from strategikon.core.words import listed

BEST = "best"
_SIDE_BY_SIDE = 3  # cities, so that a table fits a phone


def chance_of_a_riot(cities: Sequence[City], rate: int) -> str:
    """That at least one falls into disorder. Only a certainty is shown as 0% or 100%."""
    chance = 1 - Fraction(prod(10 - city.riots(rate) for city in cities), 10 ** len(cities))
    per_cent = floor(chance * 100 + Fraction(1, 2))
    return "over 99%" if per_cent == 100 and chance < 1 else f"{per_cent}%"


def table_of(title: str, cities: Sequence[City]) -> Table:
    """For cities that all pay one rate."""
    best = best_rate(cities)
    rows = tuple(
        (
            f"{rate}%",
            chance_of_a_riot(cities, rate),
            str(sum(city.revenue(rate) for city in cities)),
            in_coins(expected(cities, rate)),
            BEST * (rate == best),
        )
        for rate in RATES
    )
    risk = "Disorder" if len(cities) == 1 else "Any disorder"
    return Table(title, ("Tax", risk, "If in order", "Expected", ""), rows)


def city_tables(cities: Sequence[City]) -> Iterator[Table]:
    for start in range(0, len(cities), _SIDE_BY_SIDE):
        some = cities[start : start + _SIDE_BY_SIDE]
        columns = [_column(city) for city in some]
        rows = tuple(zip((f"{rate}%" for rate in RATES), *columns, strict=True))
        names = [city.name for city in some]
        yield Table(f"{listed(names)}: chance of disorder, expected gold", ("Tax", *names), rows)


def _column(city: City) -> list[str]:
    best = best_rate([city])
    return [
        f"{city.riots(rate) * 10}%, {in_coins(city.expected(rate))}" + f" {BEST}" * (rate == best)
        for rate in RATES
    ]
