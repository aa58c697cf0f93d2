"""Decisions that turn on each other: convoy paradoxes, circles of support and rings of moves."""

from collections.abc import Iterator, Mapping

from strategikon.diplomacy import convoys
from strategikon.diplomacy.movement import strengths
from strategikon.diplomacy.movement.decisions import Crossing, Decision, Move, Support
from strategikon.diplomacy.movement.field import Field

Graph = Mapping[Decision, list[Decision]]


def break_circles(field: Field, doubts: list[Decision]) -> None:
    """The convoys in a circle fail (P7); failing any, its supports do (S2); and a ring of moves succeeds."""
    in_doubt = set(doubts)
    graph = {doubt: [other for other in _turns_on(field, doubt) if other in in_doubt] for doubt in doubts}
    for circle in _closed_circles(graph):
        crossings = [doubt for doubt in circle if isinstance(doubt, Crossing)]
        supports = [] if crossings else [doubt for doubt in circle if isinstance(doubt, Support)]
        for crossing in crossings:
            crossing.succeeds, crossing.in_paradox = False, True
        for support in supports:
            support.least, support.most, support.in_circle = 0, 0, True
        for move in () if crossings or supports else circle:
            assert isinstance(move, Move)
            move.succeeds = True


def _closed_circles(graph: Graph) -> Iterator[set[Decision]]:
    """The circles that wait on nothing outside themselves."""
    backward: dict[Decision, list[Decision]] = {doubt: [] for doubt in graph}
    for doubt, others in graph.items():
        for other in others:
            backward[other].append(doubt)
    seen: set[Decision] = set()
    for doubt in graph:
        if doubt not in seen:
            ahead, behind = _reached(graph, doubt), _reached(backward, doubt)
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


def _turns_on(field: Field, doubt: Decision) -> Iterator[Decision | None]:
    """What could still tip a decision. Naming more would draw bystanders into a circle."""
    if isinstance(doubt, Move):
        yield from _move_turns_on(field, doubt)
    elif isinstance(doubt, Support):
        for move in field.into[doubt.origin]:
            yield move.crossing
            cut_off = strengths.cuts(move, doubt) and not strengths.arrives(move, best=False)
            if not cut_off or move.strength < doubt.most:
                yield move
    else:
        afloat = {sea for sea in doubt.fleets if not any(move.succeeds for move in field.into.get(sea, ()))}
        for sea in convoys.useful(field.board, doubt.origin, doubt.target, afloat):
            yield from field.into.get(sea, ())


def _move_turns_on(field: Field, move: Move) -> Iterator[Decision | None]:
    yield move.crossing
    holder = strengths.opposing(field, move, best=False)
    least = strengths.attack(move, holder, best=False)
    threats: list[Decision | None] = []
    if holder and least <= strengths.defence(field, move, holder, best=True):
        threats += (None, *strengths.defenders(field, move))
    for rival in field.into[move.target]:
        if rival is not move and least <= strengths.prevention(rival, best=True):
            threats += (rival.crossing, rival.opponent, *rival.supports)
    if threats:
        yield from threats
        stays = strengths.opposing(field, move, best=True)
        yield from (support for support in move.supports if not stays or support.unit.power != stays.power)
        yield None if move.opponent else field.moves.get(move.target)
