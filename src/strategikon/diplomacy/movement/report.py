"""The reasons for the results of a movement phase. Nothing here runs unless they are asked for."""

from collections.abc import Iterable, Iterator
from operator import attrgetter, itemgetter

from strategikon.core.events import Event
from strategikon.diplomacy import convoys, events
from strategikon.diplomacy.events import Cause, Reason, Verdict, shared_cause
from strategikon.diplomacy.movement import resolver
from strategikon.diplomacy.movement.field import Crossing, Field, Move, Support
from strategikon.diplomacy.orders import BOARD, CONVOY, HOLD, TAKE, Order
from strategikon.diplomacy.position import ATTACK, Position, Unit

# The commonest causes are made once, and the commonest reasons looked up once: both are slow in Python.
_HELD, _UNORDERED, _MOVED = Cause(Reason.HELD), Cause(Reason.UNORDERED), Cause(Reason.MOVED)
_SUPPORTED = {strength: Cause(Reason.SUPPORTED, strength=strength) for strength in ATTACK.values()}
_BOUNCED, _OVERCAME, _STOOD_OFF = Reason.BOUNCED, Reason.OVERCAME, Reason.STOOD_OFF
_CUT, _DISLODGED, _WITHSTOOD = Reason.CUT, Reason.DISLODGED, Reason.WITHSTOOD
_OWN_UNIT, _PREVAILED, _UNMATCHED = Reason.OWN_UNIT, Reason.PREVAILED, Reason.UNMATCHED
_PLACE, _POWER = attrgetter("order.place"), attrgetter("power")


def report(field: Field, after: Position) -> list[Event]:
    reporter = _Reporter(field)
    found: list[Event] = [*reporter.verdicts()]
    for code in sorted(reporter.dislodged):
        if code not in after.dislodged or code in field.aboard:
            found += _losses(field, code, after)
    return found


def _losses(field: Field, code: str, after: Position) -> Iterator[Event]:
    frozen = field.restraints.frozen
    unit, army, landing = field.units[code], field.aboard.get(code), field.landings.get(code)
    if code not in after.dislodged:
        yield events.BarredFromRetreat(unit, *frozen[unit]) if unit in frozen else events.Trapped(unit)
    if army and landing:
        if not landing.succeeds:
            yield events.CaughtLanding(army)
    elif army and army in frozen:
        yield events.BarredFromRetreat(army, *frozen[army])
    elif army and code not in after.dislodged:
        yield events.LostWithFleet(army)


class _Reporter:
    def __init__(self, field: Field) -> None:
        self.field = field
        self.names = field.board.names
        self.dislodged: dict[str, Cause] = {}
        for move in field.dislodging:
            self.dislodged[move.target] = self._dislodged_by(move)
        self.setbacks = self._setbacks()  # of the supports that did not give their whole strength

    def verdicts(self) -> list[Verdict]:
        """They are sorted by power and place. An army aboard comes before its fleet."""
        field, setbacks, dislodged = self.field, self.setbacks, self.dislodged
        units, into = field.position.units, field.into
        verdicts = list(map(self._passenger, field.position.aboard.values()))
        if field.others and field.variant.army_fleets:
            verdicts += self._agreements()
        for code, move in field.moves.items():
            unopposed = move.succeeds and move.target not in dislodged and len(into[move.target]) == 1
            lost = self._lost(move.supports) if move.supports else ()
            cause = _MOVED if unopposed else self._move(move)
            verdicts.append(Verdict(move.unit.power, move.plan.order, cause, lost, dislodged.get(code)))
        for support in field.supports:
            power = units[support.origin].power
            if support in setbacks:
                cause, fate = setbacks[support], dislodged.get(support.origin)
                verdicts.append(Verdict(power, support.order, cause, (), fate))
            else:
                verdicts.append(Verdict(power, support.order, _SUPPORTED[support.strength]))
        for hold in field.holds:
            verdicts.append(self._hold(units[hold.origin], hold.origin, hold.order, _HELD))
        for code, unit in field.unordered.items():
            verdicts.append(self._hold(unit, code, Order(HOLD, unit.sign, unit.place), _UNORDERED))
        for order in field.others:
            if order.verb in (CONVOY, BOARD):
                cause = self._convoy(order) if order.verb == CONVOY else self._boarding(order)
                code = order.province
                verdicts.append(Verdict(units[code].power, order, cause, (), dislodged.get(code)))
        verdicts.sort(key=_PLACE)
        verdicts.sort(key=_POWER)
        return verdicts

    def _passenger(self, army: Unit) -> Verdict:
        if landing := self.field.landings.get(army.place):
            return Verdict(
                army.power, landing.plan.order, self._landing(landing), self._lost(landing.supports)
            )
        return Verdict(army.power, Order(HOLD, army.sign, army.place), shared_cause(Reason.STAYED_ABOARD))

    def _hold(self, unit: Unit, code: str, order: Order, cause: Cause) -> Verdict:
        if code not in self.field.into:
            return Verdict(unit.power, order, cause)
        cause = self.dislodged.get(code) or self._attacked(unit, code) or cause
        fought = cause.reason in (_DISLODGED, _WITHSTOOD) and code in self.field.backing
        return Verdict(unit.power, order, cause, self._lost(self.field.backing[code]) if fought else ())

    def _cause(self, reason: Reason, by: list[str], strength: int = 0, against: int = 0) -> Cause:
        names = self.names
        named = (names[by[0]],) if len(by) == 1 else tuple(sorted({names[code] for code in by}))
        return shared_cause(reason, named, strength, against)

    def _attacked(self, unit: Unit, code: str) -> Cause | None:
        """Why a unit held against attacks. None if no attack had any force."""
        origins, strongest, most = [], None, 0
        for move in self.field.into[code]:
            if not move.crossing or move.crossing.succeeds:
                origins.append(move.origin)
                force = resolver.attack(self.field, move, unit, True)
                if force > most or (force == most and strongest and move.origin < strongest.origin):
                    strongest, most = move, force
        if strongest is None:
            return None
        defence = resolver.defence(self.field, strongest, unit, True)
        if most > defence:
            return self._cause(Reason.BELEAGUERED, origins)
        return shared_cause(_WITHSTOOD, (self.names[strongest.origin],), defence, most)

    def _dislodged_by(self, move: Move) -> Cause:
        holder = self.field.units[move.target]
        defence = resolver.defence(self.field, move, holder, True)
        return shared_cause(
            _DISLODGED, (self.names[move.origin],), defence, resolver.attack(self.field, move, holder, True)
        )

    def _landing(self, move: Move) -> Cause:
        if self.field.is_void(move.origin):
            return self._cause(Reason.LANDING_VOID, [move.target])
        if move.origin == move.target and resolver.opposing(self.field, move, True):
            return shared_cause(Reason.FLEET_STAYED)
        cause = self._move(move)
        return shared_cause(Reason.LANDED) if cause.reason == Reason.MOVED else cause

    def _move(self, move: Move) -> Cause:
        if move.crossing and not move.crossing.succeeds:
            return self._failed_crossing(move.crossing)
        holder = resolver.opposing(self.field, move, True) if move.target in self.field.units else None
        if holder and holder.power == move.unit.power:
            return shared_cause(_OWN_UNIT, (self.names[move.target],))
        attack = resolver.attack(self.field, move, holder, True) if move.supports else move.strength
        if holder:
            defence = resolver.defence(self.field, move, holder, True)
            if move.succeeds or attack <= defence:
                reason = _OVERCAME if move.succeeds else _BOUNCED
                return shared_cause(reason, (self.names[move.target],), attack, defence)
        by: list[str] = []
        best = 0
        for rival in self.field.into[move.target]:
            if rival is not move and (strength := resolver.prevention(self.field, rival, True)) >= best:
                by, best = [*by, rival.origin] if strength == best else [rival.origin], strength
        if not best:
            return _MOVED
        return self._cause(_PREVAILED if move.succeeds else _STOOD_OFF, by, attack, best)

    def _failed_crossing(self, crossing: Crossing) -> Cause:
        if crossing.in_paradox:
            return shared_cause(Reason.PARADOX)
        if not convoys.carries(self.field.board, crossing.origin, crossing.target, crossing.fleets):
            return shared_cause(Reason.NO_CONVOY)
        return self._cause(Reason.CONVOY_BROKEN, [sea for sea in crossing.fleets if sea in self.dislodged])

    def _setbacks(self) -> dict[Support, Cause]:
        """If a support has several, the last that is found here counts."""
        field, units, setbacks = self.field, self.field.units, {}
        for support in field.supports:
            if support.target in units and units[support.target].power == units[support.origin].power:
                for move in field.into.get(support.target, ()):
                    if support in move.supports and resolver.opposing(field, move, True):
                        setbacks[support] = self._cause(Reason.AGAINST_OWN, [support.target])
        for support, given in field.most.items():
            if given < support.strength:
                setbacks[support] = self._weakening(support, given)
        for support in field.unmatched:
            setbacks[support] = shared_cause(_UNMATCHED, (field.board.name(support.order.helped),))
        return setbacks

    def _weakening(self, support: Support, given: int) -> Cause:
        field, by = self.field, []
        if support in field.circling:
            return shared_cause(Reason.SUPPORT_CIRCLE)
        for move in field.into[support.origin]:
            if move.succeeds or (resolver.cuts(field, move, support) and resolver.arrives(move, True)):
                by.append(move.origin)
        return self._cause(Reason.WEAKENED if given else _CUT, by, given, support.strength)

    def _lost(self, supports: Iterable[Support]) -> tuple[tuple[str, Cause], ...]:
        lost = []
        for support in supports:
            if support in self.setbacks:
                lost.append((self.names[support.origin], self.setbacks[support]))
        return tuple(sorted(lost, key=itemgetter(0)) if len(lost) > 1 else lost)

    def _convoy(self, order: Order) -> Cause:
        move = self.field.moves.get(order.helped)
        if not move or not move.crossing or order.place not in move.crossing.fleets:
            return self._cause(Reason.NOT_CARRIED, [order.helped])
        if not move.crossing.succeeds:
            return self._failed_crossing(move.crossing)
        if order.place in self.dislodged:
            return self._cause(Reason.CONVOY_BROKEN, [order.place])
        return shared_cause(Reason.CONVOYED)

    def _agreements(self) -> Iterator[Verdict]:
        """The verdicts of fleets' agreements to be boarded."""
        units, others = self.field.position.units, self.field.others
        boarding = {order.place: order.target for order in others if order.verb == BOARD}
        for order in others:
            if order.verb == TAKE:
                if boarding.get(order.helped) == order.province:
                    cause = shared_cause(Reason.TOOK_ABOARD)
                else:
                    cause = self._cause(Reason.NOT_BOARDED, [order.helped])
                yield Verdict(units[order.province].power, order, cause)

    def _boarding(self, order: Order) -> Cause:
        units = self.field.position.units
        if order.place not in self.field.units:
            return shared_cause(Reason.BOARDED)
        foreign = units[order.place].power != units[order.target].power
        return self._cause(Reason.NOT_AGREED if foreign else Reason.CROWDED, [order.target])
