"""The legal orders of every unit in a movement phase."""

from collections.abc import Iterator
from functools import lru_cache

from strategikon.diplomacy import convoys
from strategikon.diplomacy.board import Board
from strategikon.diplomacy.orders import BOARD, CONVOY, HOLD, MOVE, SUPPORT, TAKE, VIA, Order
from strategikon.diplomacy.position import Unit
from strategikon.diplomacy.turn import Turn

Options = dict[Unit, list[Order]]

_order = lru_cache(maxsize=1 << 15)(Order)  # finding an order again is quicker than making it


def options(turn: Turn, power: str | None) -> Options:
    board, units = turn.board, turn.units
    found: Options = {}
    for unit in units.values():
        if power is None or unit.power == power:
            moves, supports = _repertoire(board, unit.sign, unit.place)
            found[unit] = orders = list(moves)
            for code, by_unit in supports:
                if code in units:
                    other = units[code]
                    orders += by_unit[other.sign, other.place]
    if turn.variant.army_fleets:
        _add_boardings(turn, found)
        _add_landings(turn, power, found)
    else:
        _add_convoys(turn, found)
    for unit in turn.restraints.frozen:
        if unit in found:
            found[unit] = [_order(HOLD, unit.sign, unit.place)]
    return found


class _Supports(dict[tuple[str, str], tuple[Order, ...]]):
    """What one unit can do for another, by the other's sign and place. Worked out when first asked for."""

    def __init__(self, board: Board, sign: str, place: str) -> None:
        self.board, self.sign, self.place = board, sign, place

    def __missing__(self, helped: tuple[str, str]) -> tuple[Order, ...]:
        sign, place = helped
        reach = self.board.steps[self.sign][self.place]
        targets = [""] if self.board.province[place] in reach else []
        targets += [target for target in self.board.steps[sign][place] if target in reach]
        self[helped] = tuple(Order(SUPPORT, self.sign, self.place, to, sign, place) for to in targets)
        return self[helped]


@lru_cache(maxsize=1 << 13)
def _repertoire(board: Board, sign: str, place: str) -> tuple[list[Order], list[tuple[str, _Supports]]]:
    """A unit's hold and moves, and the provinces whose units it might support."""
    reach = board.steps[sign][place]
    moves = [Order(MOVE, sign, place, to) for places in reach.values() for to in places]
    near = {code for target in reach for code in (target, *board.neighbours[target])} - {
        board.province[place]
    }
    supports = _Supports(board, sign, place)
    return [Order(HOLD, sign, place), *moves], [(code, supports) for code in sorted(near)]


def _supporters(turn: Turn, target: str, found: Options) -> Iterator[Unit]:
    for code in turn.board.neighbours[target]:
        unit = turn.units.get(code)
        if unit and unit in found and target in turn.board.steps[unit.sign][unit.place]:
            yield unit


def _add_convoys(turn: Turn, found: Options) -> None:
    board, units = turn.board, turn.units
    shores = {shore for code in units if code in board.seas for shore in board.shores[code]}
    supporters: dict[str, list[Unit]] = {}
    for origin, army in units.items():
        if origin not in shores or army.kind == "F":
            continue
        sign, by_land, moves = army.sign, board.steps["A"][origin], found.get(army, [])
        for target, seas in convoys.routes(board, origin, units).items():
            moves.append(_order(VIA, sign, origin, target))
            for sea in seas:
                if (fleet := units[sea]) in found:
                    found[fleet].append(_order(CONVOY, fleet.sign, sea, target, sign, origin))
            if target in by_land:
                continue
            if target not in supporters:
                supporters[target] = list(_supporters(turn, target, found))
            for unit in supporters[target]:
                if unit is not army and not _needed(board, unit.place, seas, origin, target):
                    found[unit].append(_order(SUPPORT, unit.sign, unit.place, target, sign, origin))


def _needed(board: Board, place: str, seas: tuple[str, ...], origin: str, target: str) -> bool:
    """Whether every route runs through a place."""
    if place not in seas:
        return False
    others = [sea for sea in board.waters[target] if sea in seas and sea != place]
    return not others or not convoys.carries(board, origin, target, set(seas) - {place})


def _add_boardings(turn: Turn, found: Options) -> None:
    for army in turn.units.values():
        for code in turn.board.gangways(army.place) if army.kind == "A" else ():
            fleet = turn.units.get(code)
            if fleet is None or fleet.kind == "A" or code in turn.aboard:
                continue
            if army in found:
                found[army].append(_order(BOARD, army.sign, army.place, code))
            if fleet in found:
                found[fleet].append(_order(TAKE, fleet.sign, fleet.place, "", army.sign, army.place))


def _add_landings(turn: Turn, power: str | None, found: Options) -> None:
    for code, army in turn.aboard.items():
        targets = turn.board.landings(code)
        for target in targets:
            for unit in _supporters(turn, target, found):
                found[unit].append(_order(SUPPORT, unit.sign, unit.place, target, army.sign, code))
        if power is None or army.power == power:
            found[army] = [
                _order(HOLD, army.sign, code),
                *(_order(MOVE, army.sign, code, to) for to in targets),
            ]
