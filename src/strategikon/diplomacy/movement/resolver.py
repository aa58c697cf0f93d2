"""The resolver. It settles all that no doubt can change; what is left turns on itself, and has a rule."""

from collections.abc import Container

from strategikon.diplomacy import convoys
from strategikon.diplomacy.movement.circles import break_circles
from strategikon.diplomacy.movement.decisions import Crossing, Move, Support
from strategikon.diplomacy.movement.field import Field
from strategikon.diplomacy.movement.strengths import arrives, cuts, wins


def settle(field: Field) -> None:
    moves = _contested(field)
    crossings = field.crossings
    supports = [support for support in field.supports if support.origin in field.into]
    stuck = None
    while True:
        crossings = [crossing for crossing in crossings if not _settle_crossing(field, crossing)]
        supports = [support for support in supports if not _settle_support(field, support)]
        moves = _settle_moves(field, moves)
        if not (moves or crossings or supports):
            break
        # A support may narrow without being settled, and that is progress too.
        doubt = len(moves) + len(crossings) + sum(support.most - support.least for support in supports)
        if doubt == stuck:
            break_circles(field, [*moves, *crossings, *supports])
        stuck = doubt


def _contested(field: Field) -> list[Move]:
    """Let through the moves that nothing opposes, which are most; and return the rest."""
    contested, following = [], []
    for target, moves in field.into.items():
        if len(moves) > 1 or moves[0].crossing:
            contested += moves
        elif target in field.units:
            following += moves
        else:
            moves[0].succeeds = True
    for move in following:
        leader = field.moves.get(move.target)
        if leader and leader.succeeds:
            move.succeeds = True
        else:
            contested.append(move)
    return contested


def _settle_moves(field: Field, moves: list[Move]) -> list[Move]:
    """Return those still in doubt. Each is tried again as soon as the unit in its way is settled."""
    waiting: dict[str, list[Move]] = {}
    for move in moves:
        if move.succeeds is None:
            if not wins(field, move, True):
                move.succeeds = False
            elif wins(field, move, False):
                move.succeeds = True
            else:
                waiting.setdefault(move.target, []).append(move)
                continue
        if move.origin in waiting:
            moves += waiting.pop(move.origin)
    return [move for queue in waiting.values() for move in queue]


def _settle_support(field: Field, support: Support) -> bool:
    if support.in_circle:
        return True
    least = most = support.strength
    for move in field.into[support.origin]:
        if cuts(move, support):
            least -= move.strength * arrives(move, True)
            most -= move.strength * arrives(move, False)
        if move.succeeds is not False:
            least = 0
            most = 0 if move.succeeds else most
    support.least, support.most = max(least, 0), max(most, 0)
    return support.least == support.most


def _settle_crossing(field: Field, crossing: Crossing) -> bool:
    if crossing.succeeds is None:
        if _gets_through(field, crossing, lost=(True, None)):
            crossing.succeeds = True
        elif not _gets_through(field, crossing, lost=(True,)):
            crossing.succeeds = False
    return crossing.succeeds is not None


def _gets_through(field: Field, crossing: Crossing, lost: Container[bool | None]) -> bool:
    """A fleet counts as lost if an attack on it stands at one of these."""
    fleets = set(crossing.fleets)
    for sea in crossing.fleets:
        for move in field.into.get(sea, ()):
            if move.succeeds in lost:
                fleets.discard(sea)
    return convoys.carries(field.board, crossing.origin, crossing.target, fleets)
