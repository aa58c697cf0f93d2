"""Where every element stood in each bound, and every combat. The pictures of a battle are drawn from this.

They are tuples, which the log keeps in a third of the room.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from strategikon.battle.combat import Score
from strategikon.battle.combat_table import Fate

ClashKind = Literal["melee", "shot", "assault", "rescue"]  # the last two are fought at a camp


class Placed(NamedTuple):
    name: str
    lane: int
    advance: int  # from its own camp
    behind: str = ""  # its second rank
    turned: int = 0  # -1 or 1 if it is on the flank of the enemy in the lane before or after its own


class Troops(NamedTuple):
    """One side's elements."""

    line: tuple[Placed, ...]
    reserve: tuple[str, ...]
    raider: Placed | None = None
    camp_lost: bool = False


class Party(NamedTuple):
    """One of the two elements in a combat, and where it was before it gave way."""

    defending: bool
    name: str
    lane: int
    advance: int
    score: Score
    fate: Fate | Literal["driven off"]
    second_rank_lost: str = ""


class Clash(NamedTuple):
    kind: ClashKind
    first: Party
    second: Party


class Moment(NamedTuple):
    """The field after a bound's moves, with the combats that followed. Or else the start, or the end."""

    attacker: Troops
    defender: Troops
    mover: str = ""
    pips: int = 0
    clashes: tuple[Clash, ...] = ()


class Places(dict[int, Placed]):
    """An element's record at each advance in one lane. The same few come up in bound after bound."""

    def __init__(self, name: str, lane: int, behind: str) -> None:
        self.name, self.lane, self.behind = name, lane, behind

    def __missing__(self, advance: int) -> Placed:
        return self.setdefault(advance, Placed(self.name, self.lane, advance, self.behind))


places_of = lru_cache(maxsize=2048)(Places)
