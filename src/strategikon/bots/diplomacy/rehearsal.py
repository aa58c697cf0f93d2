"""A movement phase played out in thousands of lanes at once, each with its own orders.

It knows only the orders that bots give: a power supports, convoys and boards none but its own units.
It guesses at paradoxes, and never decides a real game.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from strategikon.bots.diplomacy.lanes import Tally, above, add, exceeds, greatest, without
from strategikon.bots.diplomacy.survey import Survey, convoy
from strategikon.diplomacy.orders import BOARD, MOVE, SUPPORT, VIA, Order
from strategikon.diplomacy.position import Unit

Script = Mapping[tuple[Unit, Order], int]  # the lanes in which each order is given

_PASSES = 5  # dislodgements cut supports and convoys, which changes who is dislodged; this seldom goes far


@dataclass(slots=True, eq=False)
class _Move:
    unit: Unit
    origin: str
    target: str
    place: str
    lanes: int
    landing: bool
    fleets: tuple[Unit, ...]
    opponent: "_Move | None" = None
    arrives: int = 0
    help: Tally = field(default_factory=list)
    strongest: int = 0  # of all that enter its target
    ousts: int = 0  # strong enough for whoever is there
    wins: int = 0


class Rehearsal:
    def __init__(self, survey: Survey, script: Script, every: int) -> None:
        self.survey, self.every = survey, every
        self._script = script
        self._holders = survey.position.units
        self._moves: list[_Move] = []
        self._supports: dict[tuple[str, str, str], list[tuple[Unit, int]]] = {}  # by helped unit and target
        self._boardings: list[tuple[Unit, str, int]] = []
        self._read()
        self._into: dict[str, list[_Move]] = {}
        self._from: dict[str, list[_Move]] = {}
        self._ashore = dict.fromkeys(self._holders, every)
        self._lay_out()

        self.dislodged: dict[str, int] = {}
        self._stays: dict[str, int] = {}
        beaten: list[int] = []
        for _ in range(_PASSES):
            before = self.dislodged, beaten
            self._weigh()
            self._push()
            beaten = [move.wins & move.opponent.lanes for move in self._moves if move.opponent]
            if before == (self.dislodged, beaten):
                break

    def _read(self) -> None:
        survey, province = self.survey, self.survey.board.province
        for (unit, order), lanes in self._script.items():
            if order.verb in (MOVE, VIA):
                target, landing = province[order.target], unit in survey.passengers
                fleets = survey.crossings(unit)[target] if order.verb == VIA else ()
                self._moves.append(_Move(unit, unit.province, target, order.target, lanes, landing, fleets))
            elif order.verb == SUPPORT:
                helped = order.helped_sign, order.helped, order.target
                self._supports.setdefault(helped, []).append((unit, lanes))
            elif order.verb == BOARD:
                self._boardings.append((unit, order.target, lanes))

    def _lay_out(self) -> None:
        for army, _, lanes in self._boardings:
            self._ashore[army.place] ^= lanes
        for move in self._moves:
            self._into.setdefault(move.target, []).append(move)
            if not move.landing:
                self._from.setdefault(move.origin, []).append(move)
        for move in self._moves:
            if move.landing:
                move.lanes = without(move.lanes, self._void(move))
            elif not move.fleets:
                back = (
                    m for m in self._from.get(move.target, ()) if m.target == move.origin and not m.fleets
                )
                move.opponent = next(back, None)

    def _void(self, landing: _Move) -> int:
        """The lanes in which an army is ordered off to where its fleet means to be (A6)."""
        lanes = self.every if landing.target == landing.origin else 0
        for sailing in self._from.get(landing.origin, ()):
            if landing.target in (landing.origin, sailing.target):
                lanes ^= sailing.lanes
        return lanes

    def _weigh(self) -> None:
        """Work out every strength, taking the last pass's word for who is dislodged."""
        for move in self._moves:
            move.arrives = move.lanes
            for fleet in move.fleets:
                order = convoy(fleet, move.unit, move.target)
                move.arrives &= without(
                    self._script.get((fleet, order), 0), self.dislodged.get(fleet.place, 0)
                )
        for move in self._moves:
            move.help = self._help(move.unit, move.target, move.arrives)
        for code, moves in self._into.items():
            self._contest(code, moves)

    def _help(self, helped: Unit, target: str, lanes: int) -> Tally:
        tally: Tally = []
        for unit, given in self._supports.get((helped.sign, helped.place, target), ()):
            code, strength = unit.province, self.survey.attack[unit]
            cuts: Tally = []
            for move in self._into.get(code, ()):
                if move.unit.power != unit.power and move.origin != (target or helped.province):
                    for _ in range(self.survey.attack[move.unit]):
                        add(cuts, move.arrives)
            standing = without(given & lanes, self.dislodged.get(code, 0))
            for count in range(strength):
                add(tally, without(standing, above(cuts, count)))
        return tally

    def _contest(self, code: str, moves: list[_Move]) -> None:
        forces = [[move.arrives] * self.survey.attack[move.unit] + move.help for move in moves]
        once, twice = [0] * max(map(len, forces)), [0] * max(map(len, forces))
        for move, force in zip(moves, forces, strict=True):
            beaten = move.opponent.wins if move.opponent else 0  # head to head, it keeps nobody out
            for level, lanes in enumerate(force):
                keeping = without(lanes, beaten) if beaten else lanes
                twice[level] |= once[level] & keeping
                once[level] |= keeping
        holder = self._holders.get(code)
        backing = self._backing(holder) if holder else []
        for move, force in zip(moves, forces, strict=True):
            move.strongest = exceeds(force, twice)
            if holder and holder.power != move.unit.power and move.origin != code:
                help_ = backing
                if move.opponent and move.opponent.help:
                    help_ = greatest((backing, move.opponent.help))
                move.ousts = exceeds(force[self.survey.defence[holder] :], help_)

    def _backing(self, holder: Unit) -> Tally:
        still = self.every
        for move in self._from.get(holder.province, ()):
            still ^= move.lanes
        return self._help(holder, "", still)

    def _push(self) -> None:
        """Let every move through, and take back those that are blocked until none is: so a ring succeeds."""
        for move in self._moves:
            move.wins = move.strongest
            if move.opponent:
                move.wins = without(move.wins, without(move.opponent.lanes, move.ousts))
        self._stays, self.dislodged = {}, {}
        pending = list(self._holders)
        while pending:
            code = pending.pop()
            stays = self._ashore[code]
            for move in self._from.get(code, ()):
                stays ^= move.wins
            self._stays[code], entered = stays, 0
            for move in self._into.get(code, ()):
                if blocked := without(move.wins & stays, move.ousts):
                    move.wins ^= blocked
                    pending.append(move.origin)
                entered |= move.wins
            self.dislodged[code] = entered & stays

    def standing(self) -> Iterator[tuple[Unit, str, int]]:
        """Each unit, each place where it may end on its own feet or keel, and the lanes in which it does."""
        for code, unit in self._holders.items():
            yield unit, unit.place, self._stays[code] ^ self.dislodged[code]
        yield from ((move.unit, move.place, move.wins) for move in self._moves if move.wins)

    def afloat(self) -> Iterator[tuple[Unit, str, int]]:
        """The same for armies that end aboard, by province."""
        carried = [(army, code, self.every) for code, army in self.survey.position.aboard.items()]
        for army, code, lanes in (*carried, *self._boardings):
            for landing in self._moves:
                if landing.landing and landing.unit == army:
                    lanes ^= landing.wins
            yield army, code, lanes & (self._stays[code] ^ self.dislodged[code])
            yield from ((army, move.target, lanes & move.wins) for move in self._from.get(code, ()))
