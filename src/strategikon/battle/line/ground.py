"""The field: a row of lanes, each one element wide. Distances along a lane are in hundreds of paces."""

from dataclasses import dataclass

from strategikon.core.dice import Dice

LANES = 14
DEPTH = 14  # from one camp to the other
DEPLOYMENT = 3  # how far from its camp a line forms
CREST = DEPTH // 2 + 1  # the defender is uphill until it goes past this
_FEATURES = 3


@dataclass(frozen=True, slots=True)
class Ground:
    """Lanes count from 0. The defender chose the field, and so holds the hills."""

    bad_going: tuple[int, ...] = ()
    hills: tuple[int, ...] = ()


LEVEL = Ground()


def roll_ground(dice: Dice, label: str) -> Ground:
    """A d6 for each feature: 1 or 2 is a lane of bad going, 3 is two lanes, and 4 is a hill."""
    bad_going: set[int] = set()
    hills: set[int] = set()
    for feature in range(1, _FEATURES + 1):
        kind = dice.roll(f"{label}/ground/{feature}")
        if kind <= 4:
            width = 2 if kind == 3 else 1
            first = dice.roll(f"{label}/ground/{feature}/lane", LANES + 1 - width) - 1
            (hills if kind == 4 else bad_going).update(range(first, first + width))
    return Ground(tuple(sorted(bad_going)), tuple(sorted(hills)))
