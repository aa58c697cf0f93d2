"""What things other than the score are worth, by how long the campaign has to run.

The weights are a least-squares fit of final scores to the position at each year's opening, in 210 games
among steady bots on the three built-in campaigns.
"""

from math import sqrt
from typing import NamedTuple


class Outlook(NamedTuple):
    growth: float  # what a city is worth beyond its points
    tribute: float  # the part of a tributary's points that lasts
    freedom: float  # what it is worth not to be a tributary
    element: float  # what an element in next year's army is worth
    doubt: float  # the lead that multiplies the odds of finishing first by e


def outlook_with(years_after: int) -> Outlook:
    if not years_after:
        return Outlook(growth=0, tribute=1, freedom=0, element=0, doubt=1.5)
    years = min(years_after, 9)
    return Outlook(
        growth=0.7, tribute=0.6, freedom=2.7, element=0.3 + 0.11 * years, doubt=1 + 3 * sqrt(years)
    )
