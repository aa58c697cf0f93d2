"""Where every element stood in each bound, and every combat. The pictures of a battle are drawn from this.

They are tuples, which the log keeps in a third of the room.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from strategikon.battle.combat import Score
from strategikon.battle.combat_table import Fate
from strategikon.battle.line.field import Army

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


_placed = lru_cache(maxsize=8192)(Placed)  # most elements stand where they stood in the last bound


def troops_of(army: Army) -> Troops:
    line = [
        _placed(
            e.name,
            e.lane,
            e.advance,
            e.behind.name if e.behind else "",
            e.flanking.lane - e.lane if e.flanking else 0,
        )
        for e in filter(None, (*army.line, army.raider))
    ]
    raider = line.pop() if army.raider else None
    return Troops(tuple(line), army.reserve_names() if army.reserve else (), raider, army.camp_lost)
