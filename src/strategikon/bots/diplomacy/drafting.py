"""Orders by rule of thumb: each unit finds its best move alone, and then joins others where that pays."""

from random import Random

from strategikon.bots.diplomacy.planner import Planner, Step, advance
from strategikon.bots.diplomacy.survey import Plan, hold, support
from strategikon.diplomacy.orders import BOARD, MOVE, VIA, Order
from strategikon.diplomacy.position import Unit

WHIM = 0.3  # how far chance may raise or lower a province's value, so that no rival can count on a plan
_NUDGE = 0.1  # the same, in centres, for moves that are worth about nothing
_BACKED = 0.8  # the chance that a move with support or a convoy gets through


def draft(planner: Planner, chance: Random, whim: float = WHIM) -> Plan:
    return _Draft(planner, chance, whim).finish()


class _Draft:
    """One plan in the making."""

    def __init__(self, planner: Planner, chance: Random, whim: float) -> None:
        self.planner, self.outlook, self.survey = planner, planner.outlook, planner.survey
        self.holders = self.survey.position.units
        self.fancy = {code: whim * (2 * chance.random() - 1) for code in planner.leads}
        self.orders: Plan = {}
        self.claimed: set[str] = set()
        self.ranked = {
            unit: sorted([(self._fancied(step.code, step.gain), step) for step in steps], reverse=True)
            for unit, steps in planner.steps.items()
        }
        self.alone: dict[Unit, tuple[float, Step | None]] = {}  # each unit's best, without help

    def _fancied(self, code: str, gain: float) -> float:
        return gain + self.fancy[code] * (abs(gain) + _NUDGE)

    def finish(self) -> Plan:
        self._go_alone()
        prize = self.outlook.prize
        for code in sorted(self.planner.objectives, key=lambda c: -self._fancied(c, prize.get(c, 0.0))):
            self._team_up(code)
        if self.orders:
            self._go_alone()
        for unit, (_, step) in self.alone.items():
            self.orders[unit] = Order(MOVE, unit.sign, unit.place, step.place) if step else hold(unit)
        self._embark()
        self._lend_idle_hands()
        return {unit: self.orders[unit] for unit in self.planner.units}

    def _go_alone(self) -> None:
        """Give the units that have no orders yet a province each, the keenest first."""
        self.alone = {}
        taken = set(self.claimed)
        for unit in sorted(self.ranked, key=lambda u: -self.ranked[u][0][0] if self.ranked[u] else 0.0):
            self._choose(unit, taken)

    def _choose(self, unit: Unit, taken: set[str]) -> None:
        if unit in self.alone or unit in self.orders:
            return
        self.alone[unit] = (0.0, None)
        best, chosen = 0.0, None
        for gain, step in self.ranked[unit]:
            if gain <= best:
                break
            if step.code not in taken:
                gain *= self._odds_of_room(step.code, taken)
                if gain > best and step.code not in taken:
                    best, chosen = gain, step
        if chosen and chosen.code not in taken:
            taken.add(chosen.code)
            self.alone[unit] = (best, chosen)

    def _odds_of_room(self, code: str, taken: set[str]) -> float:
        """The chance that no friend is left standing in a province. One that is undecided decides now."""
        friend = self.holders.get(code)
        if friend is None or friend.power != self.outlook.power:
            return 1.0
        if friend in self.ranked:
            self._choose(friend, taken)
        if friend in self.orders:
            return _BACKED if self.orders[friend].verb in (MOVE, VIA) else 0.0
        step = self.alone[friend][1] if friend in self.alone else None
        return step.odds if step else 0.0

    def _team_up(self, code: str) -> None:
        """Send or keep a unit here with support or a convoy, if that beats what they would do alone."""
        friend = self.holders.get(code)
        if friend and friend.power == self.outlook.power and friend in self.alone:
            if self.alone[friend][1] is None:
                self._defend(friend)
        elif not friend or friend.power != self.outlook.power:
            self._attack(code)

    def _cost(self, unit: Unit, code: str) -> float:
        """What a unit gives up to help at a province. What it would have won there is charged once, apart."""
        gain, step = self.alone[unit]
        return 0.0 if step and step.code == code else gain

    def _spare(self, code: str) -> list[tuple[float, Unit]]:
        helpers = (unit for unit in self.planner.helpers.get(code, ()) if unit in self.alone)
        return sorted((self._cost(unit, code), unit) for unit in helpers)

    def _defend(self, friend: Unit) -> None:
        code, best, team = friend.province, 0.0, []
        helpers, help_, cost = [], 0, 0.0
        for price, helper in self._spare(code):
            helpers.append(helper)
            help_, cost = help_ + self.survey.attack[helper], cost + price
            gain = self.outlook.staying(friend, help_) - self.planner.staying[friend]
            if gain > 0 and (surplus := self._fancied(code, gain) - cost) > best:
                best, team = surplus, helpers.copy()
        if team:
            self._commit({friend: hold(friend)} | {helper: support(helper, friend) for helper in team}, code)

    def _attack(self, code: str) -> None:
        spare = self._spare(code)
        best = max((gain for gain, step in self.alone.values() if step and step.code == code), default=0.0)
        chosen = None
        for step in self.planner.leads[code]:
            party = (step.unit, *step.fleets)
            if not all(unit in self.alone for unit in party):
                continue
            cost = sum(self._cost(unit, code) for unit in party)
            helpers = [(price, unit) for price, unit in spare if unit not in party]
            force = self.survey.attack[step.unit]
            for count in range(len(helpers) + 1):
                if count:
                    cost += helpers[count - 1][0]
                    force += self.survey.attack[helpers[count - 1][1]]
                elif not step.fleets:
                    continue
                odds, prize = self.outlook.entering(code, force)
                if (surplus := self._fancied(code, prize + odds * step.shift) - cost) > best:
                    best, chosen = surplus, (step, helpers[:count])
        if chosen:
            step, helpers = chosen
            supports = {helper: support(helper, step.unit, code) for _, helper in helpers}
            self._commit(advance(step) | supports, code)

    def _commit(self, orders: Plan, code: str) -> None:
        self.orders |= orders
        self.claimed.add(code)
        for unit in orders:
            del self.alone[unit]

    def _embark(self) -> None:
        """An army boards a fleet that will end the turn at sea, if that beats its own best move."""
        board, loaded = self.survey.board, set()
        for army, (gain, _) in self.alone.items():
            best = None
            for fleet in self.survey.berths_for(army):
                order = self.orders.get(fleet) or hold(fleet)
                sea = order.target if order.verb == MOVE else fleet.place
                if sea in board.seas and fleet not in loaded:
                    voyage = self.outlook.afloat(sea) - self.planner.staying[army]
                    if voyage > gain:
                        gain, best = voyage, fleet
            if best:
                loaded.add(best)
                self.orders[army] = Order(BOARD, army.sign, army.place, best.province)

    def _lend_idle_hands(self) -> None:
        """A unit with nothing to do supports whatever near it is most in doubt."""
        province, ends = self.survey.board.province, {}
        for unit, order in self.orders.items():
            if order.verb in (MOVE, VIA):
                ends[province[order.target]] = (unit, province[order.target])
            elif order.verb != BOARD and unit not in self.survey.passengers:
                ends[unit.province] = (unit, "")
        for unit in self.alone:
            if self.orders[unit] == hold(unit) and unit not in self.survey.passengers:
                near = [
                    code for code in self.survey.reach(unit) if code in ends and code in self.outlook.threat
                ]
                if near:
                    code = max(near, key=lambda c: self.outlook.threat[c] + self.outlook.prize.get(c, 0.0))
                    self.orders[unit] = support(unit, *ends[code])
