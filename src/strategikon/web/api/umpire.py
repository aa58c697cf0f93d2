"""Running a game. Orders for others and corrections go to /api/game/orders, with a `seat`."""

from fastapi import APIRouter, Response

from strategikon.umpire.club import deadlines, seating
from strategikon.umpire.play import advice, rewinding
from strategikon.umpire.records import archive
from strategikon.umpire.storage.schedule import Schedule
from strategikon.web import umpiring
from strategikon.web.api import models
from strategikon.web.api.access import REFUSALS, Umpire

router = APIRouter(prefix="/api/game", tags=["umpire"], responses=REFUSALS)


@router.post("/advance", status_code=204)
def advance(visitor: Umpire, how: models.Advance) -> None:
    """Resolve the open steps now, with defaults for those who have not answered."""
    umpiring.advance(visitor, how.step, fight=how.fight)


@router.post("/rewind", status_code=204)
def rewind(visitor: Umpire, how: models.Rewind) -> None:
    """Undo a step, and all after it."""
    rewinding.rewind(visitor.store, visitor.game, how.step, forget=how.forget)


@router.post("/schedule", status_code=204)
def set_schedule(visitor: Umpire, schedule: models.Deadlines) -> None:
    deadlines.set_schedule(visitor.store, visitor.game, Schedule(**dict(schedule)))


@router.post("/clock", status_code=204)
def set_clock(visitor: Umpire, clock: models.Clock) -> None:
    """Pause or resume the deadlines, extend those that are open, or remove the schedule."""
    umpiring.set_clock(visitor, clock.action, clock.hours)


@router.post("/links", status_code=201)
def new_link(visitor: Umpire, wanted: models.SeatOrNone) -> models.Token:
    """For a seat's new player, for `umpire`, or with null for spectators. The old one stops working."""
    role, token = umpiring.new_link(visitor, wanted.seat)
    return models.Token(game=visitor.game, seat=role, token=token)


@router.post("/bots", status_code=204)
def seat_bot(visitor: Umpire, wanted: models.BotSeat) -> None:
    umpiring.hand_to_bot(visitor, wanted.seat, wanted.bot)


@router.post("/own-seat", status_code=204)
def set_own_seat(visitor: Umpire, own: models.SeatOrNone) -> None:
    """Say which seat the umpire also plays, if any. Everyone is told."""
    seating.set_umpire_seat(visitor.store, visitor.game, own.seat)


@router.post("/secrets", status_code=204)
def see_secrets(visitor: Umpire, switch: models.Switch) -> None:
    """For an umpire who plays. Everyone is told."""
    (seating.unveil if switch.on else seating.veil)(visitor.store, visitor.game)


@router.post("/allow-advice", status_code=204)
def allow_advice(visitor: Umpire, switch: models.Switch) -> None:
    advice.allow_advice(visitor.store, visitor.game, switch.on)


@router.get("/export")
def export(visitor: Umpire) -> Response:
    """The whole game, with every secret."""
    visitor.must_see_all()
    return Response(archive.export_game(visitor.store, visitor.game), media_type="application/json")
