"""Orders that are legal at sight, as most are. The board proves them once, for every position."""

from collections.abc import Callable
from functools import lru_cache, partial

from strategikon.diplomacy.board import Board
from strategikon.diplomacy.orders import HOLD, MOVE, SUPPORT, Given, Order, standard_order
from strategikon.diplomacy.position import Unit
from strategikon.diplomacy.turn import Turn

_Proof = tuple[Order, str, str, str, str | None]


def sift(turn: Turn, given: Given) -> tuple[dict[str, list[Order]], Given]:
    """By power: the orders that need only their units to be there, one for each; and any others."""
    if turn.frozen or turn.position.phase.kind != "M":
        return {}, given
    units, prove = turn.units, prover(turn.board)
    orders: dict[str, list[Order]] = {}
    rest: dict[str, list[str | Order]] = {}
    unordered = units.copy()
    for power, texts in given.items():
        orders[power] = plain = []
        for text in texts:
            if proof := prove(text):
                order, code, sign, place, helped = proof
                unit = unordered.pop(code, None)
                own = unit and unit.power == power and unit.sign == sign and unit.place == place
                if own and (helped is None or _stands(units.get(helped), order)):
                    plain.append(order)
                    continue
            rest.setdefault(power, []).append(text)
    return orders, rest


def _stands(helped: Unit | None, order: Order) -> bool:
    return helped is not None and helped.sign == order.helped_sign and helped.place == order.helped


@lru_cache(maxsize=16)
def prover(board: Board) -> Callable[[str | Order], _Proof | None]:
    return lru_cache(maxsize=1 << 16)(partial(_proof, board))


def _proof(board: Board, text: str | Order) -> _Proof | None:
    """A hold, a move or a support that asks for no convoy and no guess.

    With it come its unit's province, sign and place, and the province of the unit that it helps.
    """
    order = standard_order(text) if isinstance(text, str) else text
    if order is None:
        return None
    verb, sign, place, target, helped_sign, helped = order
    reach = board.steps.get(sign, {}).get(place)
    if reach is None:
        return None
    unit = board.province[place], sign, place
    if verb == HOLD or (verb == MOVE and target in reach.get(board.province.get(target, ""), ())):
        return order, *unit, None
    theirs = board.steps.get(helped_sign, {}).get(helped) if verb == SUPPORT and helped != place else None
    if theirs is None or (target or board.province[helped]) not in reach or (target and target not in theirs):
        return None
    return order, *unit, board.province[helped]
