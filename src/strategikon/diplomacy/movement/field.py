"""The orders of a movement phase, matched against each other, and the decisions that they call for.

The decisions are plain classes, because mypyc doesn't compile a dataclass's `__init__`.
"""

from strategikon.core.errors import Mistake
from strategikon.diplomacy.movement import validation
from strategikon.diplomacy.movement.known_orders import NotedFleets, Plan, known_orders, learn
from strategikon.diplomacy.orders import (
    CONVOY,
    HOLD,
    MOVE,
    SUPPORT,
    TAKE,
    VIA,
    Order,
    OrdersToCheck,
    standard_order,
)
from strategikon.diplomacy.position import Position, Unit
from strategikon.diplomacy.variant import Turn, Variant

Support = Plan  # what an attacked one gives is kept in the field


class Crossing:
    """Whether a convoy gets through."""

    def __init__(self, origin: str, target: str, fleets: tuple[str, ...]) -> None:
        self.origin = origin
        self.target = target
        self.fleets = fleets
        self.succeeds: bool | None = None
        self.in_paradox = False


class Move:
    """Whether a unit gets where it was sent."""

    __slots__ = (
        "crossing",
        "opponent",
        "origin",
        "plan",
        "strength",
        "succeeds",
        "supports",
        "target",
        "unit",
    )

    def __init__(self, unit: Unit, plan: Plan) -> None:
        self.unit = unit
        self.plan = plan
        self.origin = plan.origin
        self.target = plan.target
        self.strength = plan.strength
        self.supports: tuple[Support, ...] = ()
        self.crossing: Crossing | None = None
        self.opponent: Move | None = None  # met head to head
        self.succeeds: bool | None = None


Decision = Support | Crossing | Move


class Field:
    """A province as a key is where a unit starts, except in `into`, where it is the target."""

    def __init__(
        self, variant: Variant, position: Position, orders: OrdersToCheck, check: bool = False
    ) -> None:
        """Without `check`, the orders must be legal. With it, the field is unfinished if any is left over."""
        self.variant = variant
        self.board = variant.board
        self.position = position
        self.left_over: dict[str, list[str | Order]] = {}  # by power; these need a fuller reading
        self.restraints = variant.restraints(position)
        self.units = position.units  # without the armies that board this turn
        self.aboard = position.aboard  # with those armies
        self.moves: dict[str, Move] = {}
        self.landings: dict[str, Move] = {}
        self.into: dict[str, tuple[Move, ...]] = {}
        self.supports: list[Support] = []
        self.unmatched: list[Support] = []  # those whose units do something else
        self.attacked: list[Support] = []  # those whose own provinces are attacked
        self.least: dict[Support, int] = {}  # what each of those gives, at the least and at the most
        self.most: dict[Support, int] = {}
        self.circling: set[Support] = set()  # those that fail by S2
        self.backing: dict[str, tuple[Support, ...]] = {}  # supports to hold, of the units that are attacked
        self.crossings: list[Crossing] = []
        self.holds: list[Plan] = []  # but not of armies aboard
        self.unordered = position.units.copy()
        self.others: list[Order] = []  # the orders about crossing water
        self.dislodging: list[Move] = []  # filled in by `aftermath`

        self._take(orders, check)
        if self.left_over:
            return
        if self.others and variant.army_fleets:
            self._embark(self.others)
        elif self.others:
            self._find_convoys(self.others)
        for origin, landing in self.landings.items() if self.landings else ():
            if not self.is_void(origin):
                self.into[landing.target] = (*self.into.get(landing.target, ()), landing)
        self._match_supports()

    def _take(self, orders: OrdersToCheck, check: bool) -> None:
        """Check and record each order. This is one long loop, because a call for each would be slow."""
        known, units, unordered = known_orders(self.variant), self.units, self.unordered
        moves, into, fleets = self.moves, self.into, self.board.convoy_fleets(units)
        noted = NotedFleets(fleets)
        frozen, weakened = self.restraints
        restrained = {*frozen, *weakened} if frozen or weakened else None
        for power, texts in orders.items():
            for text in texts:
                plan = known.get(text) or learn(self.variant, known, text, noted)
                origin = plan.origin
                unit = unordered.pop(origin, None)
                if (  # A known order needs its units and fleets to be there, and its own unit unrestrained.
                    unit is None
                    or unit.power != power
                    or unit.sign != plan.sign
                    or (plan.coast and unit.place != plan.coast)
                    or (
                        plan.helped
                        and (
                            plan.helped not in units
                            or units[plan.helped].sign != plan.helped_sign
                            or (plan.helped_coast and units[plan.helped].place != plan.helped_coast)
                        )
                    )
                    or (plan.fleets and not all(map(fleets.__contains__, plan.fleets)))
                    or (restrained and unit in restrained)
                ):
                    if unit:
                        unordered[origin] = unit
                    if not (found := self._look_closer(power, text, check)):
                        continue
                    plan, origin, unit = found, found.origin, units[found.origin]
                if plan.verb == MOVE:
                    moves[origin] = move = Move(unit, plan)
                    target = plan.target
                    into[target] = into[target] + (move,) if target in into else (move,)
                    if target in moves and moves[target].target == origin:
                        move.opponent, moves[target].opponent = moves[target], move
                    if plan.is_via:
                        self.others.append(plan.order)
                elif plan.verb == SUPPORT:
                    self.supports.append(plan)
                elif plan.verb == HOLD:
                    self.holds.append(plan)
                else:
                    self.others.append(plan.order)

    def _look_closer(self, power: str, text: str | Order, check: bool) -> Plan | None:
        """The plan of an order that is not known to be legal, or None if it is set aside.

        The legal orders that are set aside are those of armies aboard, and agreements to be boarded.
        """
        order = standard_order(text) if isinstance(text, str) else text
        origin = self.board.province.get(order.place, "") if order else ""
        unit = self.unordered.get(origin)
        if order and unit and order.verb != TAKE and unit[:3] == (power, order.sign, order.place):
            del self.unordered[origin]
            if order := self._in_standard_form(power, order) if check else order:
                return self._plan_for(unit, order)
        if check:
            self.left_over.setdefault(power, []).append(text)
        elif order and order.verb == TAKE:
            self.others.append(order)
        elif order and order.verb == MOVE:  # of an army aboard
            army = self.aboard[origin]
            self.landings[origin] = Move(army, self._plan_for(army, order))
        return None

    def _in_standard_form(self, power: str, order: Order) -> Order | None:
        """None if it is illegal, or turns out to be an agreement to be boarded."""
        try:
            order = validation.check(Turn(self.variant, self.position), power, order)
        except Mistake:
            return None
        return None if order.verb == TAKE else order

    def _plan_for(self, unit: Unit, order: Order) -> Plan:
        """The plan of a legal order, for this turn only."""
        plan = Plan(order, self.board.parts)
        if unit in self.restraints.weakened:
            plan.strength = 1
        return plan

    def taken(self) -> dict[str, list[Order]]:
        """The orders that have passed the check, by power."""
        by_power: dict[str, list[Order]] = {}
        plans = (*(move.plan for move in self.moves.values()), *self.supports, *self.holds)
        for order in dict.fromkeys((*(plan.order for plan in plans), *self.others)):
            by_power.setdefault(self.position.units[order.province].power, []).append(order)
        return by_power

    def _embark(self, orders: list[Order]) -> None:
        """Boarding comes before all movement (A2)."""
        named = {order.province: order.helped for order in orders if order.verb == TAKE}
        willing: dict[str, list[str]] = {}
        for verb, _, army, fleet, _, _ in orders:
            if verb != TAKE and (
                named.get(fleet) == army or self.units[army].power == self.units[fleet].power
            ):
                willing.setdefault(fleet, []).append(army)
        self.units, self.aboard = dict(self.units), dict(self.aboard)
        for fleet, armies in willing.items():
            chosen = armies[0] if len(armies) == 1 else named.get(fleet, "")
            if chosen in armies:
                self.aboard[fleet] = self.units.pop(chosen).at(fleet)

    def _find_convoys(self, orders: list[Order]) -> None:
        offered: dict[str, tuple[str, ...]] = {}
        convoyed = []
        for verb, _, place, target, _, army in orders:
            if verb == VIA:
                convoyed.append(self.moves[place])
            elif verb == CONVOY and (move := self.moves.get(army)) and move.target == target:
                offered[army] = (*offered.get(army, ()), place)
                if self.units[place].power == move.unit.power:
                    convoyed.append(move)
        for move in dict.fromkeys(convoyed):
            move.crossing = Crossing(move.origin, move.target, offered.get(move.origin, ()))
            self.crossings.append(move.crossing)
            if move.opponent:  # they pass each other
                move.opponent.opponent = None
                move.opponent = None

    def is_void(self, origin: str) -> bool:
        """Whether an army is ordered off to where its fleet means to be (A6)."""
        sailing = self.moves.get(origin)
        return self.landings[origin].target == (sailing.target if sailing else origin)

    def _match_supports(self) -> None:
        moves, into, backing, passengers = self.moves, self.into, self.backing, self.position.aboard
        for support in self.supports:
            if support.origin in into:
                self.attacked.append(support)
            helped = support.helped
            if support.target:
                is_landing = helped in passengers and support.helped_sign[-1] == "A"
                move = (self.landings if is_landing else moves).get(helped)
                aim, coast = support.target, support.target_coast
                if move and move.target == aim and (not coast or coast in (aim, move.plan.target_coast)):
                    move.supports += (support,)
                else:
                    self.unmatched.append(support)
            elif helped in moves or helped not in self.units:
                self.unmatched.append(support)
            elif helped in into:
                backing[helped] = (*backing[helped], support) if helped in backing else (support,)
