"""Characters: the same judgement, with other weights."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Temper:
    care: float = 1.0  # for its own elements
    greed: float = 1.0  # for cities, tribute and taxes
    glory: float = 1.0  # for prestige
    pride: float = 1.0  # against being a tributary
    war_for: float = 0.7  # the least gain, in points, for which it declares war


STEADY = Temper()
CAUTIOUS = Temper(care=1.7, greed=0.9, glory=0.7, pride=0.7, war_for=1.6)
RASH = Temper(care=0.45, glory=1.7, pride=2.0, war_for=0.2)
GRASPING = Temper(greed=1.6, glory=0.6)
