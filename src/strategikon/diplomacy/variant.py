"""A game of Diplomacy as a scenario sets it up. Its methods combine the regular rules with its modules'."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Final

from strategikon.core.errors import Ambiguous, Illegal
from strategikon.core.events import Event
from strategikon.core.frozen import dataclass
from strategikon.core.prompts import Table
from strategikon.core.scene import Mark
from strategikon.core.words import listed
from strategikon.core.years import add_years
from strategikon.diplomacy.board import Board
from strategikon.diplomacy.module import UNRESTRAINED, Ban, Module, Restraints
from strategikon.diplomacy.orders import BUILD, Order
from strategikon.diplomacy.position import SPRING, WINTER, Phase, Position, Unit, new_unit, power_name

MULTI_STRENGTH: Final = "multi-strength"
ARMY_FLEETS: Final = "army-fleets"


@lru_cache(maxsize=4096)
def _builds_in(board: Board, code: str, grade: str) -> tuple[Order, ...]:
    fleets = (Order(BUILD, f"{grade}F", place) for place in board.fleet_places(code))
    return Order(BUILD, f"{grade}A", code), *fleets


@dataclass(frozen=True, eq=False, kw_only=True)
class Variant:
    board: Board
    powers: tuple[str, ...]
    start_units: tuple[Unit, ...]
    start_owners: Mapping[str, str]
    first_year: int  # of the first moves
    first_step: int = SPRING  # a game that opens with builds makes them in the winter before `first_year`
    victory: int  # centres
    rules: frozenset[str] = frozenset()
    power_aliases: Mapping[str, str]
    modules: tuple[Module, ...] = ()
    dummies: frozenset[str] = frozenset()  # the powers that nobody plays

    @cached_property
    def players(self) -> tuple[str, ...]:
        return tuple(power for power in self.powers if power not in self.dummies)

    @cached_property
    def army_fleets(self) -> bool:
        return ARMY_FLEETS in self.rules

    def bare_opening(self) -> Position:
        units = {unit.province: unit for unit in self.start_units}
        year = add_years(self.first_year, -1) if self.first_step == WINTER else self.first_year
        return Position(Phase(year, self.first_step), units, dict(self.start_owners))

    def opening(self) -> Position:
        return self.with_assumed_history(self.bare_opening())

    def check_unit(self, unit: Unit, aboard: bool = False) -> None:
        """Refuse a unit that can't be in that place, or that this game doesn't have."""
        if len(unit.sign) > 1 and MULTI_STRENGTH not in self.rules:
            raise Illegal(f"{unit} needs the rule {MULTI_STRENGTH}.", "S1")
        if aboard and not self.army_fleets:
            raise Illegal(f"{unit} aboard needs the rule {ARMY_FLEETS}.", "A2")
        if aboard and unit.kind == "F":
            raise Illegal(f"{unit}: only an army can be aboard.", "A2")
        if not aboard and unit.place not in self.board.steps[unit.sign]:
            fleet_places = self.board.fleet_places(unit.province) if unit.kind == "F" else ()
            advice = f"write {listed(fleet_places, 'or')}" if fleet_places else "it can't stand there"
            raise Illegal(f"{unit}: {advice}.", "P3")

    def with_assumed_history(self, position: Position) -> Position:
        for module in self.modules:
            position = module.with_assumed_history(position)
        return position

    def restraints(self, position: Position) -> Restraints:
        combined = UNRESTRAINED
        for module in self.modules:
            frozen, weakened = module.restraints(self, position)
            if frozen or weakened:
                combined = Restraints({**frozen, **combined.frozen}, {*combined.weakened, *weakened})
        return combined

    def disorder(self, position: Position, power: str) -> Ban | None:
        for module in self.modules:
            if ban := module.disorder(position, power):
                return ban
        return None

    def in_disorder(self, position: Position, power: str) -> bool:
        return self.disorder(position, power) is not None

    def after_season(self, position: Position, captured: Sequence[str], news: list[Event]) -> Position:
        for module in self.modules:
            position = module.after_season(self, position, captured, news)
        return position

    def seasons_to_hold(self, position: Position, unit: Unit) -> int | None:
        counts = (module.seasons_to_hold(self, position, unit) for module in self.modules)
        return min(filter(None, counts), default=None)

    def homes(self, position: Position) -> Mapping[str, str]:
        homes = self.board.homes
        for module in self.modules:
            if changed := module.homes(position):
                homes = {**homes, **changed}
        return homes

    def build_sites(self, position: Position) -> Mapping[str, str]:
        """Each centre in which a power may build while it owns it, with that power."""
        sites = self.homes(position)
        for module in self.modules:
            if changed := module.build_sites(position):
                sites = {**sites, **changed}
        return sites

    def builds(self, position: Position, power: str) -> list[Order]:
        """What a power could build, if it had enough builds."""
        own = [centre for centre, builder in self.build_sites(position).items() if builder == power]
        sites = [centre for centre in own if self.is_site(position, power, centre)]
        builds = [order for centre in sites for order in self.builds_in(centre)]
        for module in self.modules:
            builds += module.builds(self, position, power, sites)
        return builds

    def is_site(self, position: Position, power: str, code: str) -> bool:
        """Whether a power can build in a province now (P10)."""
        if position.owners.get(code) != power or code in position.units:
            return False
        return (self.build_sites(position) if self.modules else self.board.homes).get(code) == power

    def builds_in(self, code: str, grade: str = "") -> tuple[Order, ...]:
        return _builds_in(self.board, code, grade)

    def no_such_build(self, position: Position, power: str, order: Order) -> Illegal:
        """Why a unit that could stand in a vacant province can't be built there."""
        for module in self.modules:
            if refusal := module.no_such_build(self, position, power, order):
                return refusal
        name = self.board.name(order.province)
        if self.build_sites(position).get(order.province) != power:
            return Illegal(f"{name} is not a home centre of {power_name(power)}.", "P10")
        if position.owners.get(order.province) != power:
            return Illegal(f"{name} is not held by {power_name(power)}.", "P10")
        return Illegal("Only single armies and fleets are built in this game.", "P10")

    def new_unit(
        self, position: Position, power: str, order: Order, built: Mapping[str, Unit]
    ) -> Unit | None:
        """The unit that a legal build makes, or None if this winter's other orders left it no supply."""
        unit: Unit | None = new_unit((power, order.sign, order.place, "", 0))
        for module in self.modules:
            unit = unit and module.supplied(position, unit, built.values())
        return unit

    def conversions(self, position: Position, power: str) -> list[Order]:
        return [order for module in self.modules for order in module.conversions(position, power)]

    def converted(self, position: Position, unit: Unit) -> Position:
        for module in self.modules:
            position = module.converted(position, unit)
        return position

    def tables(self, position: Position) -> Sequence[Table]:
        return [table for module in self.modules if (table := module.table(self, position)) and table.rows]

    def marks(self, position: Position) -> Sequence[Mark]:
        return [mark for module in self.modules for mark in module.marks(self, position)]


class Turn:
    """A position with its variant, which is what orders are checked against."""

    def __init__(self, variant: Variant, position: Position) -> None:
        self.variant = variant
        self.position = position
        self.board = variant.board
        self.units = position.units
        self.aboard = position.aboard
        self.fleets = self.board.convoy_fleets(position.units)
        self.frozen = variant.restraints(position).frozen
        self.builds: dict[str, set[Order]] = {}  # by power, once one of its builds has been checked

    def unit(self, sign: str, place: str) -> Unit:
        """The unit that an order names. A wrong letter or coast is ignored where it can't matter."""
        code = self.board.code(place)
        unit = self.units.get(code)
        if unit is None:
            raise Illegal(f"There is no unit in {self.board.name(code)}.", "P2")
        if self.variant.army_fleets and sign.endswith("A") and unit.kind == "F":
            if code not in self.aboard:
                raise Illegal(f"No army begins the turn aboard the fleet in {self.board.name(code)}.", "A3")
            return self.aboard[code]
        return unit

    def own_unit(self, power: str, order: Order) -> Unit:
        unit = self.unit(order.sign, order.place)
        if unit.power != power:
            raise not_yours(unit)
        return unit


def not_yours(unit: Unit) -> Illegal:
    return Illegal(f"{unit} belongs to {power_name(unit.power)}.", "P2")


def coast_among(places: tuple[str, ...], named: str, order: Order) -> str | None:
    """Which of a province's places an order means. A missing coast is added, and a needless one dropped."""
    if named in places:
        return named
    if not places or ("/" in named and "/" in places[0]):
        return None
    if len(places) > 1:
        is_build = order.verb == BUILD
        readings = [str(order._replace(place=at) if is_build else order._replace(target=at)) for at in places]
        raise Ambiguous(f"It could be {listed(readings, 'or')}. Say which coast.")
    return places[0]
