"""The phases of a year: what may be ordered in each, and how each leads to the next."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from strategikon.core.events import Event
from strategikon.diplomacy import retreats
from strategikon.diplomacy.events import CentreTaken, Report, Victory
from strategikon.diplomacy.movement import options, validation
from strategikon.diplomacy.movement.aftermath import aftermath
from strategikon.diplomacy.movement.field import Field
from strategikon.diplomacy.movement.report import report
from strategikon.diplomacy.movement.resolver import settle
from strategikon.diplomacy.orders import Order, Orders
from strategikon.diplomacy.position import MOVEMENT, WINTER, Position, Unit
from strategikon.diplomacy.ruling import Ruling
from strategikon.diplomacy.variant import Turn, Variant
from strategikon.diplomacy.winter import accounts, adjustments

# By the phase's step. Each returns an order in its standard form, or raises a Mistake.
CHECKS: tuple[Callable[[Turn, str, Order], Order], ...] = (
    validation.check,
    retreats.check,
    validation.check,
    retreats.check,
    accounts.check,
)


def unit_orders(variant: Variant, position: Position, power: str | None = None) -> dict[Unit, list[Order]]:
    """The legal orders of each unit, or of one power's, in a movement or retreat phase."""
    turn = Turn(variant, position)
    return options.options(turn, power) if position.phase.kind == "M" else retreats.options(turn, power)


def resolve(variant: Variant, position: Position, orders: Orders) -> Ruling:
    """Carry out a phase. The orders must be legal, with at most one of each slot outside winter."""
    if position.winner:
        return Ruling(position, [], [])
    step = position.phase.step
    if step == WINTER:
        position, events = adjustments.resolve(variant, position, orders)
        return Ruling(position, [], [events])
    if step in MOVEMENT:
        return resolve_moves(Field(variant, position, orders))
    units, aboard, events = retreats.resolve(variant.board, position, orders)
    return _end_season(variant, position, units, aboard, [events])


def resolve_moves(field: Field) -> Ruling:
    settle(field)
    position = aftermath(field)
    reports: list[Report] = [partial(report, field, position)]
    if position.dislodged:
        return Ruling(position, [], reports)
    return _end_season(field.variant, position, position.units, position.aboard, reports)


def _end_season(
    variant: Variant, before: Position, units: dict[str, Unit], aboard: dict[str, Unit], reports: list[Report]
) -> Ruling:
    """This follows the retreats. It plays the winter too, if nobody has anything to order in it."""
    phase, owners, captured = before.phase.following(), before.owners, []
    is_winter = phase.step == WINTER
    if is_winter:
        owners, centres = owners.copy(), variant.board.centres
        for code, unit in units.items():
            if code in centres and owners.get(code) != unit.power:
                owners[code] = unit.power
                captured.append(code)
        captured.sort()
        reports.append(partial(_captures, variant, before.owners, owners, captured))
    position = Position(phase, units, owners, aboard, {}, before.memory)
    if variant.modules:
        news: list[Event] = []
        position = variant.after_season(position, captured, news)
        reports.append(news.copy)
    if is_winter:
        if victory := _victory(variant, position):
            position = replace(position, winner=victory.power)
            reports.append([victory].copy)
        elif not accounts.anyone_can_act(variant, position):
            position, unasked = adjustments.resolve(variant, position, {})
            reports.append(unasked)
    return Ruling(position, [], reports)


def _captures(
    variant: Variant, before: dict[str, str], after: dict[str, str], captured: list[str]
) -> list[Event]:
    return [CentreTaken(variant.board.names[code], after[code], before.get(code)) for code in captured]


def _victory(variant: Variant, position: Position) -> Victory | None:
    """If a board needs less than half the centres, two powers can tie. Then nobody wins yet (P12)."""
    scores = position.scores
    if not scores or max(scores.values()) < variant.victory:
        return None
    most = max(scores[power] for power in variant.players)
    leaders = [power for power in variant.players if scores[power] == most]
    return Victory(leaders[0], most) if most >= variant.victory and len(leaders) == 1 else None
