"""Where every unit is once a movement phase is resolved."""

from strategikon.diplomacy.movement.field import Field, Move
from strategikon.diplomacy.movement.resolver import prevention
from strategikon.diplomacy.position import Dislodged, Position, Unit, new_unit


def aftermath(field: Field) -> Position:
    """The position in the retreat phase that follows, even if nobody has to retreat."""
    units, arrivals, attacks = field.units.copy(), [], []
    for move in field.moves.values():
        if move.succeeds:
            arrivals.append(move)
            del units[move.origin]
    if field.landings:
        arrivals += [landing for landing in field.landings.values() if landing.succeeds]
    for move in arrivals:
        if move.target in units:
            attacks.append(move)
        unit, place = move.unit, move.plan.target_coast or move.target
        units[move.target] = new_unit((unit.power, unit.sign, place, unit.tie, unit.built))
    field.dislodging = attacks

    dislodged = {}
    for move in attacks:
        unit = field.units[move.target]
        if retreats := _retreats(field, unit, move, units):
            passenger = _retreating_passenger(field, move.target) if field.aboard else None
            dislodged[move.target] = Dislodged(unit, retreats, passenger)
    before = field.position
    aboard = _passengers(field, {move.target for move in attacks}) if field.aboard else field.aboard
    return Position(before.phase.following(), units, before.owners, aboard, dislodged, before.memory)


def _retreats(field: Field, unit: Unit, attack: Move, units: dict[str, Unit]) -> tuple[str, ...]:
    if field.restraints.frozen and unit in field.restraints.frozen:
        return ()
    retreats: tuple[str, ...] = ()
    for code, places in field.board.steps[unit.sign][unit.place].items():
        if code in units or (code == attack.origin and not attack.crossing):
            continue
        for move in field.into.get(code, ()):
            if prevention(field, move, True):
                break  # there was a stand-off
        else:
            retreats += places
    return retreats


def _retreating_passenger(field: Field, code: str) -> Unit | None:
    """An army that was ordered off has landed, or else is lost (A6)."""
    army = field.aboard.get(code)
    return None if code in field.landings or army in field.restraints.frozen else army


def _passengers(field: Field, dislodged: set[str]) -> dict[str, Unit]:
    aboard = {}
    for code, army in field.aboard.items():
        landing, sailing = field.landings.get(code), field.moves.get(code)
        if code not in dislodged and not (landing and landing.succeeds):
            berth = sailing.target if sailing and sailing.succeeds else code
            aboard[berth] = army.at(berth)
    return aboard
