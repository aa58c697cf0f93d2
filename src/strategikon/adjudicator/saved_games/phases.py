"""The phases of a saved game, to and from positions."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field

from strategikon.diplomacy import year
from strategikon.diplomacy.news import Trapped
from strategikon.diplomacy.orders import WAIVE, Order, Orders
from strategikon.diplomacy.position import WINTER, Dislodged, Position
from strategikon.diplomacy.reasons import Reason, Verdict
from strategikon.diplomacy.text.listing import listing
from strategikon.diplomacy.text.setups import read_power, read_unit, set_up
from strategikon.diplomacy.variant import Variant
from strategikon.diplomacy.winter.accounts import account

COMPLETED = "COMPLETED"  # the name of the last phase of a finished game
EVERYONE = "GLOBAL"
_RESULTS = {
    reason: result
    for result, reasons in {
        "bounce": (Reason.BOUNCED, Reason.STOOD_OFF, Reason.OWN_UNIT, Reason.COLLIDED),
        "no convoy": (Reason.NO_CONVOY, Reason.CONVOY_BROKEN, Reason.PARADOX),
        "cut": (Reason.CUT,),
        "void": (Reason.UNMATCHED, Reason.AGAINST_OWN, Reason.NOT_CARRIED, Reason.NO_BUILD_LEFT),
        "dislodged": (Reason.DISLODGED,),
        "disband": (Reason.DISBANDED, Reason.NO_RETREAT_ORDERED, Reason.FARTHEST),
    }.items()
    for reason in reasons
}


class SavedMessage(BaseModel):
    sender: str
    recipient: str
    message: str


class SavedState(BaseModel):
    units: dict[str, list[str]]
    centers: dict[str, list[str]]
    retreats: dict[str, dict[str, list[str]]] = {}
    note: str = ""


class SavedPhase(BaseModel):
    name: str
    state: SavedState
    orders: dict[str, list[str] | None] = {}
    messages: list[SavedMessage] | dict[str, SavedMessage] = []  # some tools key them by time

    def press(self) -> Iterable[SavedMessage]:
        return self.messages.values() if isinstance(self.messages, dict) else self.messages


class SavedGame(BaseModel):
    map: str = "standard"
    phases: list[SavedPhase] = Field(min_length=1, max_length=2500)


def saved_position(variant: Variant, name: str, state: SavedState) -> Position:
    """A dislodged unit is starred in the list of units, and has its retreats apart."""
    standing = {power: [u for u in units if not u.startswith("*")] for power, units in state.units.items()}
    position = set_up(variant, name, standing, state.centers)
    dislodged = {}
    for power, units in state.retreats.items() if position.phase.kind == "R" else ():
        for text, places in units.items():
            unit, _ = read_unit(variant, read_power(variant, power), text)
            steps = variant.board.steps[unit.sign][unit.place]
            vacant = {to for code, tos in steps.items() if code not in position.units for to in tos}
            if retreats := vacant.intersection(places):
                dislodged[unit.province] = Dislodged(unit, tuple(sorted(retreats)))
    return replace(position, dislodged=dislodged)


def saved_phase(variant: Variant, position: Position, orders: Orders | None) -> dict[str, Any]:
    """A phase with its orders and their results; without orders, the phase that is yet to be played."""
    given = {p: None if orders is None else [*map(str, orders.get(p, ()))] for p in variant.powers}
    results = {} if orders is None else _results(year.resolve(variant, position, orders))
    name = str(position.phase)
    return {
        "name": name,
        "state": _state(variant, position, name),
        "orders": given,
        "results": results,
        "messages": [],
    }


def last_phase(variant: Variant, position: Position, winners: Sequence[str]) -> dict[str, Any]:
    phase = saved_phase(variant, position, None)
    if winners:
        note = f"Victory by: {', '.join(power[:3] for power in winners)}"
        phase |= {"name": COMPLETED, "state": _state(variant, position, COMPLETED) | {"note": note}}
    return phase


def _state(variant: Variant, position: Position, name: str) -> dict[str, Any]:
    listed, powers = listing(position), variant.powers
    losers = sorted(position.dislodged.values(), key=lambda loser: loser.unit)
    starred = {p: [f"*{unit}" for unit in listed["dislodged"].get(p, [])] for p in powers}
    held = position.owners | {code: unit.power for code, unit in position.units.items()}
    return {
        "name": name,
        "note": "",
        "units": {p: listed["units"].get(p, []) + starred[p] for p in powers},
        "retreats": {p: {str(unit): list(to) for unit, to, _ in losers if unit.power == p} for p in powers},
        "centers": {p: position.centres(p) for p in powers},
        "homes": {p: [code for code, home in variant.board.homes.items() if home == p] for p in powers},
        "influence": {p: sorted(code for code, power in held.items() if power == p) for p in powers},
        "civil_disorder": dict.fromkeys(powers, 0),
        "builds": {p: _builds(variant, position, p) for p in powers},
    }


def _builds(variant: Variant, position: Position, power: str) -> dict[str, Any]:
    if position.phase.step != WINTER:
        return {"count": 0, "homes": []}
    due = account(variant, position, power)
    homes = sorted({order.province for order in due.builds})
    return {"count": min(due.balance, len(homes)), "homes": homes}


def _results(result: year.Result) -> dict[str, list[str]]:
    results: dict[str, list[str]] = {}
    for event in result.events:
        if isinstance(event, Verdict) and event.order != Order(WAIVE):
            reason = event.cause.reason
            tags = results.setdefault(f"{event.order.sign} {event.order.place}", [])
            tags += [_RESULTS[reason]] if reason in _RESULTS else []
            tags += ["dislodged"] * bool(event.dislodged) + ["disband"] * (reason == Reason.COLLIDED)
        elif isinstance(event, Trapped):
            results[str(event.unit)].append("disband")
    return results
