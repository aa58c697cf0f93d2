"""Resolve a movement phase.

Decide every order whose result doesn't depend on an undecided one. What remains is a cycle, broken by P7
or S2. With `best`, a strength assumes that all undecided orders go its way; without it, that none does.
"""

from collections.abc import Container, Iterator, Mapping

from strategikon.diplomacy import convoys
from strategikon.diplomacy.movement.field import Crossing, Decision, Field, Move, Support
from strategikon.diplomacy.position import DEFENCE, Unit


def settle(field: Field) -> None:
    moves = _contested(field)
    crossings, supports = field.crossings, field.attacked
    before = None
    while True:
        if crossings:
            crossings = [crossing for crossing in crossings if not _settle_crossing(field, crossing)]
        supports = _settle_supports(field, supports)
        moves = _settle_moves(field, moves, not supports)
        if not (moves or crossings or supports):
            break
        # A support's range may narrow without closing, and that also counts as progress.
        remaining = len(moves) + len(crossings)
        for support in supports:
            remaining += field.most[support] - field.least[support]
        if remaining == before:
            _break_cycles(field, [*moves, *crossings, *supports])
        before = remaining


def _contested(field: Field) -> list[Move]:
    """Most moves are unopposed or hopeless. Decide those, and return the others."""
    units, leaving = field.units, field.moves
    contested, following = [], []
    for target, moves in field.into.items():
        move = moves[0]
        if len(moves) > 1 or move.crossing:
            # A strength of one loses to any unit that stays, and to any rival that is sure to arrive.
            blockers = 2 if target in units and target not in leaving else 0
            for move in moves:
                if not (move.crossing or move.opponent):
                    blockers += 1
            for move in moves:
                if blockers > 1 and move.strength == 1 and not move.supports:
                    move.succeeds = False
                else:
                    contested.append(move)
        elif target not in units:
            move.succeeds = True
        elif target in leaving and not move.opponent:
            following.append(move)
        elif move.strength == 1 and not move.supports:
            move.succeeds = False
        else:
            contested.append(move)
    for move in following:
        has_left = leaving[move.target].succeeds
        if has_left or (has_left is False and move.strength == 1 and not move.supports):
            move.succeeds = has_left
        else:
            contested.append(move)
    return contested


def _settle_moves(field: Field, moves: list[Move], is_exact: bool) -> list[Move]:
    """Return the moves that are still undecided. Each is retried once the unit in its way is decided."""
    waiting: dict[str, list[Move]] = {}
    for move in moves:
        if move.succeeds is None:
            move.succeeds = _outcome(field, move, is_exact)
            if move.succeeds is None:
                waiting.setdefault(move.target, []).append(move)
                continue
        if move.origin in waiting:
            moves += waiting.pop(move.origin)
    return [move for queue in waiting.values() for move in queue] if waiting else []


def _settle_supports(field: Field, supports: list[Support]) -> list[Support]:
    """Of some supports that are attacked, return those that are still undecided."""
    undecided = []
    for support in supports:
        if support in field.circling:
            continue
        least = most = support.strength
        for move in field.into[support.origin]:
            if cuts(field, move, support):
                if not move.crossing or move.crossing.succeeds:
                    most -= move.strength
                if not move.crossing or move.crossing.succeeds is not False:
                    least -= move.strength
            if move.succeeds is not False:
                least = 0
                most = 0 if move.succeeds else most
        field.least[support] = least = least if least > 0 else 0
        field.most[support] = most = most if most > 0 else 0
        if least != most:
            undecided.append(support)
    return undecided


def _settle_crossing(field: Field, crossing: Crossing) -> bool:
    if crossing.succeeds is None:
        if _gets_through(field, crossing, lost=(True, None)):
            crossing.succeeds = True
        elif not _gets_through(field, crossing, lost=(True,)):
            crossing.succeeds = False
    return crossing.succeeds is not None


def _gets_through(field: Field, crossing: Crossing, lost: Container[bool | None]) -> bool:
    """A fleet counts as lost if `succeeds` of an attack on it has one of the values in `lost`."""
    fleets = set(crossing.fleets)
    for sea in crossing.fleets:
        for move in field.into.get(sea, ()):
            if move.succeeds in lost:
                fleets.discard(sea)
    return convoys.carries(field.board, crossing.origin, crossing.target, fleets)


def _outcome(field: Field, move: Move, is_exact: bool) -> bool | None:
    """A move fails if it loses at its best, and succeeds if it wins at its worst.

    `is_exact` says that every support is decided, so that most strengths need only be added up once.
    """
    if move.crossing and not arrives(move, True):
        return False
    is_sure = not move.crossing or arrives(move, False)
    holder, has_left = field.units.get(move.target), None
    if holder is not None:
        leaving = None if move.opponent else field.moves.get(move.target)
        has_left = leaving.succeeds if leaving else False
    if holder is None or has_left:
        most = attack(field, move, None, True)
        least = most if is_exact else attack(field, move, None, False)
    elif has_left is False:
        most = attack(field, move, holder, True)
        if most <= 1 or most <= defence(field, move, holder, False):  # any unit holds off a strength of one
            return False
        least = most if is_exact else attack(field, move, holder, False)
        is_sure = is_sure and (is_exact or least > defence(field, move, holder, True))
    else:
        most, least = attack(field, move, None, True), attack(field, move, holder, False)
        is_sure = is_sure and least > 1 and least > defence(field, move, holder, True)
    for rival in field.into[move.target]:
        if rival is not move and least <= prevention(field, rival, True):
            if most <= prevention(field, rival, False):
                return False
            is_sure = False
    return True if is_sure else None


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


def attack(field: Field, move: Move, holder: Unit | None, best: bool) -> int:
    """No power dislodges its own unit or helps to (P5), and no army dislodges its carrier (A5)."""
    spared = holder.power if holder else None
    if holder and (spared == move.unit.power or move.origin == move.target):
        return 0
    strength = move.strength
    for support in move.supports:
        if not spared or field.units[support.origin].power != spared:
            strength += (field.most if best else field.least).get(support, support.strength)
    return strength


def defence(field: Field, move: Move, holder: Unit, best: bool) -> int:
    weakened = field.restraints.weakened
    strength = 1 if weakened and holder in weakened else DEFENCE[holder.sign]
    for support in defenders(field, move):
        strength += (field.most if best else field.least).get(support, support.strength)
    return strength


def defenders(field: Field, move: Move) -> tuple[Support, ...]:
    return move.opponent.supports if move.opponent else field.backing.get(move.target, ())


def prevention(field: Field, move: Move, best: bool) -> int:
    """The strength with which a move keeps others out. One that is beaten head to head has none."""
    opponent = move.opponent
    if opponent and (opponent.succeeds or (not best and opponent.succeeds is None)):
        return 0
    if move.crossing and not arrives(move, best):
        return 0
    return attack(field, move, None, best) if move.supports else move.strength


def cuts(field: Field, move: Move, support: Support) -> bool:
    """Whether a move on a supporter takes its own strength off the support (P4, S2)."""
    aim = support.target or support.helped
    return move.origin != aim and move.unit.power != field.units[support.origin].power


Graph = Mapping[Decision, list[Decision]]


def _break_cycles(field: Field, undecided: list[Decision]) -> None:
    """A cycle's convoys fail (P7). If it has none, its supports fail (S2). A ring of moves succeeds."""
    members = set(undecided)
    graph = {one: [other for other in _depends_on(field, one) if other in members] for one in undecided}
    for cycle in _closed_cycles(graph):
        crossings = [decision for decision in cycle if isinstance(decision, Crossing)]
        supports = [] if crossings else [decision for decision in cycle if isinstance(decision, Support)]
        for crossing in crossings:
            crossing.succeeds, crossing.in_paradox = False, True
        for support in supports:
            field.least[support] = field.most[support] = 0
            field.circling.add(support)
        for move in () if crossings or supports else cycle:
            assert isinstance(move, Move)
            move.succeeds = True


def _closed_cycles(graph: Graph) -> Iterator[set[Decision]]:
    """The cycles that depend on nothing outside themselves."""
    backward: dict[Decision, list[Decision]] = {decision: [] for decision in graph}
    for decision, others in graph.items():
        for other in others:
            backward[other].append(decision)
    seen: set[Decision] = set()
    for decision in graph:
        if decision not in seen:
            ahead, behind = _reached(graph, decision), _reached(backward, decision)
            seen |= behind
            if ahead <= behind:
                yield ahead


def _reached(graph: Graph, start: Decision) -> set[Decision]:
    reached, stack = {start}, [start]
    while stack:
        new = set(graph[stack.pop()]) - reached
        reached |= new
        stack += new
    return reached


def _depends_on(field: Field, decision: Decision) -> Iterator[Decision | None]:
    """What could still change a decision. Listing more would pull unrelated orders into a cycle."""
    if isinstance(decision, Move):
        yield from _move_depends_on(field, decision)
    elif isinstance(decision, Support):
        for move in field.into[decision.origin]:
            yield move.crossing
            cut_off = cuts(field, move, decision) and not arrives(move, best=False)
            if not cut_off or move.strength < field.most[decision]:
                yield move
    else:
        afloat = {sea for sea in decision.fleets if not any(m.succeeds for m in field.into.get(sea, ()))}
        for sea in convoys.useful(field.board, decision.origin, decision.target, afloat):
            yield from field.into.get(sea, ())


def _move_depends_on(field: Field, move: Move) -> Iterator[Decision | None]:
    yield move.crossing
    holder = opposing(field, move, best=False)
    least = attack(field, move, holder, best=False)
    threats: list[Decision | None] = []
    if holder and least <= defence(field, move, holder, best=True):
        threats += (None, *defenders(field, move))
    for rival in field.into[move.target]:
        if rival is not move and least <= prevention(field, rival, best=True):
            threats += (rival.crossing, rival.opponent, *rival.supports)
    if threats:
        yield from threats
        stays = opposing(field, move, best=True)
        for support in move.supports:
            if not stays or field.units[support.origin].power != stays.power:
                yield support
        yield None if move.opponent else field.moves.get(move.target)
