"""The strengths that meet in a province, while some decisions are still in doubt.

`best` asks for the strength if every doubt falls in its favour, and otherwise if none does.
"""

from strategikon.diplomacy.movement.decisions import Move, Support
from strategikon.diplomacy.movement.field import Field
from strategikon.diplomacy.position import Unit


def wins(field: Field, move: Move, best: bool) -> bool:
    if move.crossing and not arrives(move, best):
        return False
    holder = opposing(field, move, best)
    if holder:
        strength = attack(move, holder, best)
        # Any unit holds off a strength of one.
        if strength <= 1 or strength <= defence(field, move, holder, not best):
            return False
    else:
        strength = attack(move, None, best) if move.supports else move.strength
    for rival in field.into[move.target]:
        if rival is not move and strength <= prevention(rival, not best):
            return False
    return True


def arrives(move: Move, best: bool) -> bool:
    """Whether a move reaches its target at all, to fight there."""
    if move.crossing is None:
        return True
    return best if move.crossing.succeeds is None else move.crossing.succeeds


def opposing(field: Field, move: Move, best: bool) -> Unit | None:
    """The unit that a move has to dislodge."""
    leaving = field.moves.get(move.target)
    if leaving and not move.opponent and (leaving.succeeds or (best and leaving.succeeds is None)):
        return None
    return field.units.get(move.target)


def attack(move: Move, holder: Unit | None, best: bool) -> int:
    """No power dislodges its own unit or helps to (P5), and no army dislodges its carrier (A5)."""
    spared = holder.power if holder else None
    if holder and (spared == move.unit.power or move.origin == move.target):
        return 0
    strength = move.strength
    for support in move.supports:
        if support.unit.power != spared:
            strength += support.most if best else support.least
    return strength


def defence(field: Field, move: Move, holder: Unit, best: bool) -> int:
    strength = field.own_defence(holder)
    for support in defenders(field, move):
        strength += support.most if best else support.least
    return strength


def defenders(field: Field, move: Move) -> tuple[Support, ...]:
    return move.opponent.supports if move.opponent else field.backing.get(move.target, ())


def prevention(move: Move, best: bool) -> int:
    """The strength with which a move keeps others out. One that is beaten head to head has none."""
    opponent = move.opponent
    if opponent and (opponent.succeeds or (not best and opponent.succeeds is None)):
        return 0
    return attack(move, None, best) if move.crossing is None or arrives(move, best) else 0


def cuts(move: Move, support: Support) -> bool:
    """Whether a move on a supporter takes its own strength off the support (P4, S2)."""
    return move.unit.power != support.unit.power and move.origin != support.aim
