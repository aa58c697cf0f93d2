"""What each power may order in winter, and how units leave the board between turns."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from strategikon.core.errors import Illegal
from strategikon.core.events import Event
from strategikon.core.frozen import dataclass
from strategikon.diplomacy.board import Board
from strategikon.diplomacy.events import LeftAshore, LostAtSea
from strategikon.diplomacy.orders import BUILD, CONVERT, DISBAND, SCUTTLE, WAIVE, Order, new_order
from strategikon.diplomacy.position import Memory, Position, Unit, power_name
from strategikon.diplomacy.variant import Turn, Variant, coast_among


@dataclass(frozen=True)
class Drowned(Memory):
    """A power for each army lost at sea, which earns no build this winter (A7)."""

    powers: tuple[str, ...] = ()


def balances(position: Position) -> dict[str, int]:
    """The number of builds that are due to each power in winter. A negative number counts disbands."""
    if not position.memory:
        return position.spare
    drowned = position.recall(Drowned).powers
    return {
        power: max(0, spare - drowned.count(power)) if spare > 0 else spare
        for power, spare in position.spare.items()
    }


def balance(position: Position, power: str) -> int:
    return balances(position).get(power, 0)


def without(board: Board, position: Position, gone: Collection[Unit], news: list[Event]) -> Position:
    units = position.units.copy()
    for unit in gone:
        if not position.is_aboard(unit):
            del units[board.province[unit.place]]
    if not position.aboard:
        return Position(position.phase, units, position.owners, {}, position.dislodged, position.memory)
    aboard, drowned = {}, position.recall(Drowned).powers
    for code, army in sorted(position.aboard.items()):
        if army in gone:
            continue
        if code in units:
            aboard[code] = army
        elif code in board.seas:
            drowned += (army.power,)
            news.append(LostAtSea(army))
        else:
            units[code] = army
            news.append(LeftAshore(army))
    position = replace(position, units=units, aboard=aboard, winner=None)
    return position.remembering(Drowned(drowned)) if drowned else position


def shared_ships(board: Board, position: Position) -> list[tuple[Unit, Unit]]:
    """The fleets at sea that carry another power's army, each with that army."""
    if not position.aboard:
        return []
    ships = ((position.units[code], army) for code, army in position.aboard.items() if code in board.seas)
    return [(fleet, army) for fleet, army in ships if fleet.power != army.power]


def most_builds(board: Board, position: Position, power: str) -> int:
    """The builds that would be due if every scuttling that could free one took place (A7)."""
    due = balance(position, power)
    for fleet, army in shared_ships(board, position) if position.aboard else ():
        due += power in (fleet.power, army.power)
    return due if due > 0 else 0


def possible_builds(variant: Variant, position: Position, power: str) -> list[Order]:
    """What a power could build. A scuttled unit goes first, so its centre may supply another (A7, M3)."""
    if ships := shared_ships(variant.board, position):
        position = without(variant.board, position, [fleet for fleet, _ in ships], [])
    return variant.builds(position, power)


class Account(NamedTuple):
    """All that a power may order in winter."""

    balance: int = 0
    most_builds: int = 0
    builds: Sequence[Order] = ()
    disbands: Sequence[Order] = ()  # in the order of removal if none is ordered
    others: Sequence[Order] = ()

    @property
    def orders(self) -> list[Order]:
        return [*self.builds, *([Order(WAIVE)] if self.builds else []), *self.disbands, *self.others]


def account(variant: Variant, position: Position, power: str) -> Account:
    if variant.in_disorder(position, power):
        return Account()
    due, most = balance(position, power), most_builds(variant.board, position, power)
    builds = possible_builds(variant, position, power) if most else ()
    units = farthest_first(variant.board, position, power) if due < 0 else ()
    disbands = [Order(DISBAND, unit.sign, unit.place) for unit in units]
    return Account(due, most, builds, disbands, _others(variant, position, power))


def _others(variant: Variant, position: Position, power: str) -> list[Order]:
    orders = variant.conversions(position, power)
    for fleet, _ in shared_ships(variant.board, position):
        if fleet.power == power:
            orders.append(Order(SCUTTLE, fleet.sign, fleet.place))
    return orders


def can_act(variant: Variant, position: Position, power: str) -> bool:
    if variant.in_disorder(position, power):
        return False
    return bool(
        balance(position, power) < 0
        or (most_builds(variant.board, position, power) and variant.builds(position, power))
        or _others(variant, position, power)
    )


def anyone_can_act(variant: Variant, position: Position) -> bool:
    for power, spare in position.spare.items():
        if spare < 0 and not variant.in_disorder(position, power):
            return True  # this is the usual case, and the quickest to see
    return any(can_act(variant, position, power) for power in variant.powers)


def farthest_first(board: Board, position: Position, power: str) -> list[Unit]:
    """A power's units in the order in which they are removed if it orders too few disbands (P11)."""
    layers = (position.units, position.aboard)
    own = {unit: code for units in layers for code, unit in units.items() if unit.power == power}
    distances = board.distances(position.centres(power), own.values())

    def rank(unit: Unit) -> tuple[int, bool, str]:
        distance = distances.get(own[unit], len(board.provinces))
        return -distance, unit.kind == "A", board.provinces[own[unit]].name.casefold()

    return sorted(own, key=rank)


def check(turn: Turn, power: str, order: Order) -> Order:
    variant, position = turn.variant, turn.position
    if variant.modules and (ban := variant.disorder(position, power)):
        raise Illegal(f"No orders are taken: {ban.why}.", ban.rule)
    verb, due = order.verb, balance(position, power)
    if verb in (BUILD, WAIVE):
        if due <= 0 and not most_builds(turn.board, position, power):
            raise Illegal(f"No build is due to {power_name(power)}.", "P10")
        if verb == WAIVE:
            return order
        code = turn.board.province.get(order.place, "")
        if variant.is_site(position, power, code) and order in variant.builds_in(code):
            return order  # only other builds need the list of them all
        return _build(turn, power, order)
    if verb not in (DISBAND, SCUTTLE, CONVERT):
        raise Illegal("It is winter: you can build or disband units, but not move them.", "P1")
    unit = turn.own_unit(power, order)
    order = new_order((verb, unit.sign, unit.place, "", "", ""))
    if verb == DISBAND:
        if due >= 0:
            raise Illegal(f"No disband is due from {power_name(power)}.", "P11")
    elif order not in _others(turn.variant, turn.position, power):
        if order.verb == SCUTTLE:
            raise Illegal("Only a fleet at sea with another power's army aboard can be scuttled.", "A7")
        raise Illegal("Only an Sd unit that has waited the required years can convert.", "M2")
    return order


def _build(turn: Turn, power: str, order: Order) -> Order:
    if power not in turn.builds:
        turn.builds[power] = set(possible_builds(turn.variant, turn.position, power))
    builds = turn.builds[power]
    if order in builds:
        return order
    code = turn.board.code(order.place)
    places = tuple(sorted(b.place for b in builds if b.province == code and b.sign == order.sign))
    if place := coast_among(places, order.place, order):
        return Order(BUILD, order.sign, place)
    name = turn.board.name(code)
    if code in turn.units:
        raise Illegal(f"{name} is not vacant.", "P10")
    if order.sign.endswith("F") and (places or not turn.board.fleet_places(code)):
        raise Illegal(f"{name} has no such coast." if places else f"{name} has no coast.", "P10")
    raise turn.variant.no_such_build(turn.position, power, order)
