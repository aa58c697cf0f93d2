"""Taking units off the board between turns, and what becomes of their passengers (A7)."""

from collections.abc import Collection

from strategikon.core.events import Event
from strategikon.diplomacy.board import Board
from strategikon.diplomacy.news import LeftAshore, LostAtSea
from strategikon.diplomacy.position import Position, Unit


def without(board: Board, position: Position, gone: Collection[Unit], news: list[Event]) -> Position:
    units = dict(position.units)
    for unit in gone:
        if not position.is_aboard(unit):
            del units[unit.province]
    aboard, drowned = {}, position.drowned
    for code, army in sorted(position.aboard.items()):
        if army in gone:
            continue
        if code in units:
            aboard[code] = army
        elif code in board.seas:
            drowned += (army.power,)
            news.append(LostAtSea(army))
        else:
            units[code] = army
            news.append(LeftAshore(army))
    return Position(
        position.phase, units, position.owners, aboard, position.dislodged, position.clocks, drowned
    )
