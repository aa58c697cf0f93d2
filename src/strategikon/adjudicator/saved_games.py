"""Import and export the saved-game JSON of PyPI's `diplomacy` package, which research tools share."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from strategikon.adjudicator.api import Adjudicator
from strategikon.adjudicator.saved_file import COMPLETED, SavedGame, SavedPhase
from strategikon.core.errors import Mistake
from strategikon.core.events import PhaseBegan
from strategikon.core.game import Game, Record
from strategikon.core.prompts import UMPIRE, spelling
from strategikon.core.words import listed
from strategikon.diplomacy import year
from strategikon.diplomacy.events import Reason, Trapped, Verdict
from strategikon.diplomacy.facts import facts
from strategikon.diplomacy.orders import DISBAND, WAIVE, Order, Orders, standard_order
from strategikon.diplomacy.play.prompts import prompts
from strategikon.diplomacy.play.rules import DiplomacyRules
from strategikon.diplomacy.play.state import State, survivors
from strategikon.diplomacy.position import WINTER, Position, power_name
from strategikon.diplomacy.ruling import Ruling
from strategikon.diplomacy.text.setups import listing
from strategikon.diplomacy.text.submissions import orders_of, read_orders, still_legal
from strategikon.diplomacy.variant import Turn, Variant
from strategikon.diplomacy.winter.accounts import account
from strategikon.scenarios.loading import load
from strategikon.umpire.announcements import Notice
from strategikon.umpire.club import press
from strategikon.umpire.play.new_game import found
from strategikon.umpire.records.chronicle import chronicle
from strategikon.umpire.storage.open_game import OpenGame
from strategikon.umpire.storage.settings import GameSettings
from strategikon.umpire.storage.steps import SubmittedOrders
from strategikon.umpire.storage.store import Store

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


def saved_phase(variant: Variant, position: Position, orders: Orders | None) -> dict[str, Any]:
    """A phase with its orders and their results; without orders, the phase that is yet to be played."""
    given = {p: None if orders is None else [*map(str, orders.get(p, ()))] for p in variant.powers}
    results = {} if orders is None else _results(year.resolve(variant, position, orders))
    name = str(position.phase)
    state = _state(variant, position, name)
    return {"name": name, "state": state, "orders": given, "results": results, "messages": []}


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


def _results(result: Ruling) -> dict[str, list[str]]:
    results: dict[str, list[str]] = {}
    for event in result.events:
        if isinstance(event, Verdict) and event.order != Order(WAIVE):
            reason = event.cause.reason
            tags = results.setdefault(f"{event.order.sign} {event.order.place}", [])
            tags += [_RESULTS[reason]] if reason in _RESULTS else []
            tags += ["dislodged"] if event.dislodged else []
            tags += ["disband"] if reason == Reason.COLLIDED else []
        elif isinstance(event, Trapped):
            results[str(event.unit)].append("disband")
    return results


def import_saved(store: Store, name: str, saved: SavedGame) -> list[str]:
    """Replay a saved game into the store. Return notes on what was skipped, or differs from our ruling."""
    scenario = load("standard", settings=["years=500"])  # the format sets no last year
    rules = scenario.rules
    assert isinstance(rules, DiplomacyRules)
    if saved.phases[0].position.phase >= rules.end:
        raise Mistake(f"This game begins after {rules.end.year}, which is the last year that can be played.")
    start = rules.skip_or_end(State(saved.phases[0].position), [])
    first = Record("start", {}, (PhaseBegan(rules.phase(start)),), (), start)
    found(store, name, scenario, secrets.token_hex(32), GameSettings(), first)
    with store.edit(name) as stored:
        replay = _Replay(stored, rules)
        for phase in saved.phases:
            replay.take(phase, played=phase is not saved.phases[-1])
    return saved.notes + replay.notes


class _Replay:
    """Adjudicate each phase again, to get its reasons. Where the file disagrees, follow the file."""

    def __init__(self, stored: OpenGame, rules: DiplomacyRules) -> None:
        self.stored = stored
        self.rules = rules
        self.notes: list[str] = []

    @property
    def state(self) -> State:
        state: State = self.stored.game.state
        return state

    def take(self, phase: SavedPhase, played: bool) -> None:
        position, ours = phase.position, self.state.position
        if not phase.lists_retreats:
            position = replace(position, dislodged=ours.dislodged if ours.phase == position.phase else {})
        if phase.name == COMPLETED:
            self._finish(phase, position)
        # A phase in which nobody has anything to order is skipped here, though some files keep it.
        due = phase.name != COMPLETED and any(prompts(self.rules.variant, position))
        if due:
            self._follow(position)
        self._file_press(phase)
        if due:
            self._order(phase, played)

    def _follow(self, position: Position) -> None:
        ours = self.state.position
        if (ours.phase, listing(ours) | {"winner": None}) != (position.phase, listing(position)):
            moved = {unit.province for unit in {*ours.everyone()} ^ {*position.everyone()}}
            where = f" in {listed(sorted(map(self.rules.variant.board.name, moved)))}" if moved else ""
            note = f"{position.phase.words()}: the file's position differs from ours{where}, and is followed."
            self.notes.append(note)
            self._enter(State(position), note)
        elif ours.winner or ours.dislodged != position.dislodged:
            self._enter(State(position), f"{position.phase.words()} goes on as the file has it.")

    def _enter(self, state: State, note: str) -> None:
        stored, before = self.stored, self.state
        stored.game = Game(self.rules, stored.game.secret, state)
        heading = [PhaseBegan(stored.phase)] if stored.phase != self.rules.phase(before) else []
        stored.write("notice", "notice", before, (Notice(note), *heading))

    def _order(self, phase: SavedPhase, played: bool) -> None:
        variant, position = self.rules.variant, self.state.position
        orders, refused = read_orders(Turn(variant, position), phase.orders)
        for power, text, mistake in refused:
            # P8 destroys a trapped unit at once. Other programs keep it, and have its owner disband it.
            order = standard_order(text.upper().lstrip("*"))
            if not (order and order.verb == DISBAND and (power, order.province) in phase.starred):
                self.notes.append(f"{position.phase.words()}, {power_name(power)}: {mistake}")
        for prompt in self.stored.game.prompts:
            if own := orders.get(prompt.seat):
                self.stored.hold(prompt, SubmittedOrders(prompt.seat, spelling(own), "player"), ready=False)
        if played and self.stored.game.prompts:
            self.stored.resolve(str(position.phase))

    def _finish(self, phase: SavedPhase, position: Position) -> None:
        if not self.state.winners:
            position = replace(position, phase=self.state.position.phase)
            named = tuple(power for power in self.rules.seats if power[:3] in phase.note)
            winners = named or survivors(self.rules.variant, position) or self.rules.seats
            self._enter(State(position, winners=winners), "The game ended here, as the file has it.")

    def _file_press(self, phase: SavedPhase) -> None:
        stored = self.stored
        for letter in phase.messages:
            to = None if letter.recipient.upper() in (EVERYONE, "ALL") else (self._seat(letter.recipient),)
            number, sender = stored.club.last_message() + 1, self._seat(letter.sender)
            message = press.Message(number, stored.now, stored.phase, sender, to, letter.message)
            press.file_message(stored, message)

    def _seat(self, name: str) -> str:
        return name.upper() if name.upper() in self.rules.seats else UMPIRE


def export_saved(store: Store, name: str, with_press: bool) -> dict[str, Any]:
    """Only resolved orders go out, so that a file made in mid-turn gives none away."""
    with store.read(name) as stored:
        rules = stored.rules
        if not isinstance(rules, DiplomacyRules) or not _is_regular(rules.variant):
            raise Mistake("That format holds only regular Diplomacy on the standard board. Use `export`.")
        phases, previous = {}, 0
        for step in chronicle(stored, UMPIRE):
            if step.kind == "prompt":
                turn = Turn(rules.variant, stored.game_after(previous).state.position)
                orders = {g.seat: still_legal(turn, g.seat, orders_of(g.orders)) for g in step.orders}
                phases[step.phase] = saved_phase(rules.variant, turn.position, orders)
            previous = step.number
        last = last_phase(rules.variant, stored.game.state.position, stored.game.state.winners)
        for message in press.messages(stored, UMPIRE) if with_press else ():
            _add_message(phases.get(message.phase, last), message)
    return {"id": name, "map": "standard", "rules": ["POWER_CHOICE"], "phases": [*phases.values(), last]}


def _is_regular(variant: Variant) -> bool:
    ours, standard = facts(variant), facts(Adjudicator().variant)
    same_board = all(ours[key] == standard[key] for key in ("provinces", "army_adjacency", "fleet_adjacency"))
    return same_board and not variant.modules and not variant.rules


def _add_message(phase: dict[str, Any], message: press.Message) -> None:
    for recipient in message.to or (EVERYONE,):
        # The format keys messages by their time, so no two may share one.
        sent = int(message.at.timestamp() * 1e6) + len(phase["messages"])
        letter = {"sender": message.sender.upper(), "recipient": recipient.upper(), "message": message.text}
        phase["messages"].append(letter | {"time_sent": sent, "phase": phase["name"]})
