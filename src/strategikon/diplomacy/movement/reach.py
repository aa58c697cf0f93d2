"""Check a move, support or convoy against the board, given that its units are as it names them.

Of the position, only the fleets that could convoy are looked at. More of them never make an order illegal.
"""

from collections.abc import Callable, Container

from strategikon.core.errors import Illegal
from strategikon.diplomacy import convoys
from strategikon.diplomacy.board import Board
from strategikon.diplomacy.orders import CONVOY, HOLD, MOVE, SUPPORT, VIA, Order, new_order
from strategikon.diplomacy.variant import Variant, coast_among

Fleets = Container[str]


def no_convoys() -> Illegal:
    return Illegal("There are no convoys in this game: an army boards a fleet.", "A1")


def _hold(variant: Variant, order: Order, fleets: Fleets) -> Order:
    return order


def _move(variant: Variant, order: Order, fleets: Fleets) -> Order:
    _, sign, place, target, _, _ = order
    code = variant.board.code(target)
    places = variant.board.steps[sign][place].get(code, ())
    if reached := coast_among(places, target, order):
        return new_order((MOVE, sign, place, reached, "", ""))
    if _can_be_convoyed(variant, sign, place, code, fleets):
        return new_order((VIA, sign, place, code, "", ""))
    raise _out_of_reach(variant, sign, place, target if places else code, fleets)


def _out_of_reach(variant: Variant, sign: str, place: str, target: str, fleets: Fleets) -> Illegal:
    board, unit = variant.board, f"{sign} {place}"
    if target == board.province[place]:
        return Illegal(f"{unit} is in {board.name(target)} already.", "P3")
    if sign[-1] == "A" and variant.army_fleets:
        if target in board.seas:
            return Illegal(f"An army goes to sea by boarding a fleet, as in {unit} E {target}.", "A2")
        if convoys.carries(board, place, target, fleets):
            return no_convoys()
    return Illegal(f"{unit} can't reach {board.name(target)}.", "P3")


def _can_be_convoyed(
    variant: Variant, sign: str, place: str, target: str, fleets: Fleets, but: str = ""
) -> bool:
    if sign[-1] == "F" or variant.army_fleets:
        return False
    return convoys.carries(variant.board, place, target, fleets, but)


def _via(variant: Variant, order: Order, fleets: Fleets) -> Order:
    _, sign, place, target, _, _ = order
    target = variant.board.code(target)
    if _can_be_convoyed(variant, sign, place, target, fleets):
        return new_order((VIA, sign, place, target, "", ""))
    if variant.army_fleets:
        raise no_convoys()
    if sign[-1] == "F":
        raise Illegal("Only armies are convoyed.", "P6")
    raise Illegal(f"No chain of fleets joins {sign} {place} to {variant.board.name(target)}.", "P6")


def check_carrier(variant: Variant, sign: str, place: str) -> None:
    """Refuse a unit that could convoy nobody."""
    if variant.army_fleets:
        raise no_convoys()
    if place not in variant.board.waterways or sign[-1] == "A":
        where = "at sea or in a port" if variant.board.ports else "at sea"
        raise Illegal(f"Only a fleet {where} can convoy.", "P6")


def _convoy(variant: Variant, order: Order, fleets: Fleets) -> Order:
    _, sign, place, target, army_sign, army = order
    check_carrier(variant, sign, place)
    board = variant.board
    target, shores = board.code(target), board.shores[place]
    if army_sign[-1] == "F":
        raise Illegal("Only armies are convoyed.", "P6")
    alone = army in shores and target in shores and army != target
    if not alone and place not in convoys.useful(board, army, target, fleets):
        convoy = f"convoy of {army_sign} {army} to {board.name(target)}"
        raise Illegal(f"No {convoy} could need {sign} {place}.", "P6")
    return new_order((CONVOY, sign, place, target, army_sign, army))


def aim_of_support(board: Board, sign: str, place: str, target: str) -> str:
    """The province in which a unit gives support, which it must be able to reach."""
    reach = board.steps[sign][place]
    if target in reach or (target := board.code(target)) in reach:
        return target
    raise Illegal(f"{sign} {place} can't reach {board.name(target)}, so it can't give support there.", "P4")


def _support(variant: Variant, order: Order, fleets: Fleets) -> Order:
    """A support keeps its coast only where the fleet that it helps has a choice of them."""
    _, sign, place, target, helped_sign, helped = order
    board = variant.board
    if helped == place:
        raise Illegal("A unit can't support itself.", "P4")
    aim = aim_of_support(board, sign, place, target or helped)
    if not target or target in board.steps[helped_sign][helped]:
        return order
    places = board.steps[helped_sign][helped].get(aim, ())
    if coast_among(places, target, order):
        return order if len(places) > 1 else order._replace(target=aim)
    if _can_be_convoyed(variant, helped_sign, helped, aim, fleets, but=place):
        return order if target == aim else order._replace(target=aim)
    if _can_be_convoyed(variant, helped_sign, helped, aim, fleets):
        raise Illegal(f"{sign} {place} would have to convoy that army, so it can't support it too.", "P4")
    raise _out_of_reach(variant, helped_sign, helped, target if places else aim, fleets)


# By verb. Each returns an order in its standard form, or raises a Mistake.
CHECKS: dict[str, Callable[[Variant, Order, Fleets], Order]] = {
    HOLD: _hold,
    MOVE: _move,
    VIA: _via,
    SUPPORT: _support,
    CONVOY: _convoy,
}
