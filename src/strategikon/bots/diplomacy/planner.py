"""The moves open to a power, each with a first price, and the provinces where help would count."""

from typing import NamedTuple

from strategikon.bots.diplomacy.outlook import Outlook
from strategikon.bots.diplomacy.survey import Plan, convoy
from strategikon.diplomacy.orders import MOVE, VIA, Order
from strategikon.diplomacy.position import Unit

_LANDINGS = 3  # the shores tried for each army that could be convoyed


class Step(NamedTuple):
    """A way for a unit to end in a province. Its gain is over staying put, with no support."""

    gain: float
    unit: Unit
    code: str
    place: str
    shift: float  # what the change of place is worth, apart from any prize there
    odds: float
    fleets: tuple[Unit, ...] = ()  # its convoy


class Planner:
    """What can be worked out once for a power, however many plans are drawn."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.survey = outlook, outlook.survey
        self.units = self.survey.free[outlook.power]
        self.staying = {unit: outlook.staying(unit) for unit in self.units}
        self.steps: dict[Unit, list[Step]] = {}
        self.leads: dict[str, list[Step]] = {}
        self.helpers: dict[str, list[Unit]] = {}
        for unit in self.units:
            reach = self.survey.reach(unit)
            self.steps[unit] = [self._step(unit, code, to) for code, places in reach.items() for to in places]
            for step in self.steps[unit]:
                self.leads.setdefault(step.code, []).append(step)
            if unit not in self.survey.passengers:
                for code in reach:
                    self.helpers.setdefault(code, []).append(unit)
        self.objectives = [code for code in self.leads if self._contested(code) and code in self.helpers]
        self._add_convoys()

    def _step(self, unit: Unit, code: str, place: str, fleets: tuple[Unit, ...] = ()) -> Step:
        odds, prize = self.outlook.entering(code, self.survey.attack[unit])
        shift = (
            self.outlook.standing(unit, place) + self.outlook.still_guarded(unit, code) - self.staying[unit]
        )
        return Step(prize + odds * shift, unit, code, place, shift, odds, fleets)

    def _contested(self, code: str) -> bool:
        holder = self.survey.position.units.get(code)
        return code in self.outlook.threat or (holder is not None and holder.power != self.outlook.power)

    def _add_convoys(self) -> None:
        for army in self.units:
            steps = [self._step(army, to, to, fleets) for to, fleets in self.survey.crossings(army).items()]
            for step in sorted(steps, reverse=True)[:_LANDINGS]:
                self.leads.setdefault(step.code, []).append(step)
                if step.code not in self.objectives:
                    self.objectives.append(step.code)


def advance(step: Step) -> Plan:
    """The orders for a step: the move, and those of its convoy."""
    unit = step.unit
    move = Order(VIA if step.fleets else MOVE, unit.sign, unit.place, step.place)
    return {unit: move} | {fleet: convoy(fleet, unit, step.code) for fleet in step.fleets}
