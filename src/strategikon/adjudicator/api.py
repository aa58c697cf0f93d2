"""The public adjudicator: set up a position, list its legal orders, and resolve orders."""

from collections.abc import Iterable

from strategikon.core.errors import Mistake
from strategikon.diplomacy import year
from strategikon.diplomacy.modules import with_rules
from strategikon.diplomacy.movement.field import Field
from strategikon.diplomacy.orders import Order, OrdersToCheck
from strategikon.diplomacy.play.rules import DiplomacyRules
from strategikon.diplomacy.position import MOVEMENT, WINTER, Position
from strategikon.diplomacy.ruling import Refusal, Ruling
from strategikon.diplomacy.slips import slips
from strategikon.diplomacy.text.reading import read_order
from strategikon.diplomacy.text.setups import ByPower, read_power, set_up
from strategikon.diplomacy.text.submissions import read_orders
from strategikon.diplomacy.variant import Turn
from strategikon.diplomacy.winter.accounts import account
from strategikon.scenarios.loading import load

_LISTS = frozenset((list, tuple))


class Adjudicator:
    """The rules of one Diplomacy scenario. It keeps no game: positions go in, and new ones come out."""

    def __init__(self, scenario: str = "standard", rules: Iterable[str] = ()) -> None:
        loaded = load(scenario)
        if not isinstance(loaded.rules, DiplomacyRules):
            raise Mistake(f"{loaded.title} is not a game of Diplomacy.")
        self.variant = with_rules(loaded.rules.variant, rules)
        self.powers = self.variant.powers
        self._powers = frozenset(self.powers)

    def position(
        self, phase: str | None = None, units: ByPower | None = None, centers: ByPower | None = None
    ) -> Position:
        """A position. What is left out is as at the scenario's opening."""
        return set_up(self.variant, phase, units, centers)

    def legal_orders(self, position: Position, power: str | None = None) -> dict[str, list[Order]]:
        """The legal orders of one power or of all, by the unit as it is written; in winter, by the power."""
        power = power and read_power(self.variant, power)
        if position.winner:
            return {}
        if position.phase.step != WINTER:
            by_unit = year.unit_orders(self.variant, position, power)
            return {f"{unit.sign} {unit.place}": orders for unit, orders in by_unit.items()}
        by_power = {p: account(self.variant, position, p).orders for p in ([power] if power else self.powers)}
        return {power: orders for power, orders in by_power.items() if orders}

    def read(self, position: Position, power: str, text: str) -> Order:
        """Read one typed order, or raise Unreadable, Illegal or Ambiguous."""
        return read_order(Turn(self.variant, position), read_power(self.variant, power), text)

    def warnings(self, position: Position, power: str, orders: Iterable[str | Order]) -> list[str]:
        """What would be refused in a power's orders, and what is legal but probably a slip."""
        power = read_power(self.variant, power)
        legal, refused = read_orders(Turn(self.variant, position), {power: _each(orders)})
        mistakes = [str(refusal.mistake) for refusal in refused]
        return mistakes + slips(self.variant, position, power, legal[power])

    def resolve(self, position: Position, orders: OrdersToCheck) -> Ruling:
        """Carry out a phase. If an order is refused, its unit has no order and the phase goes ahead."""
        if not (self._powers.issuperset(orders) and _LISTS.issuperset(map(type, orders.values()))):
            unknown_powers: list[Refusal] = []
            ruling = self.resolve(position, self._by_power(orders, unknown_powers))
            ruling.refused[:0] = unknown_powers
            return ruling
        variant, taken = self.variant, None
        if position.phase.step in MOVEMENT:
            field = Field(variant, position, orders, check=True)
            if not (field.left_over or position.winner):
                return year.resolve_moves(field)
            orders, taken = field.left_over, field.taken()
        legal, refused = read_orders(Turn(variant, position), orders, taken)
        ruling = year.resolve(variant, position, legal)
        ruling.refused = refused
        return ruling

    def _by_power(self, orders: OrdersToCheck, unknown_powers: list[Refusal]) -> OrdersToCheck:
        merged: dict[str, list[str | Order]] = {}
        for name, own in orders.items():
            try:
                merged.setdefault(read_power(self.variant, name), []).extend(_each(own))
            except Mistake as mistake:
                unknown_powers += [Refusal(name, str(order), mistake) for order in _each(own)]
        return merged


def _each(orders: Iterable[str | Order]) -> Iterable[str | Order]:
    """One string may hold all of a power's orders, so it must not be iterated by letter."""
    return [orders] if isinstance(orders, str) else orders
