"""A power that hangs on one city (Y2, Y3)."""

from dataclasses import dataclass, replace

from strategikon.core.events import Event
from strategikon.diplomacy.barbaria.news import CapitalFell, CapitalRetaken, CivilDisorder
from strategikon.diplomacy.board import Board
from strategikon.diplomacy.position import WINTER, Position, power_name
from strategikon.diplomacy.variant import UNRESTRAINED, Restraints


@dataclass(frozen=True)
class Capital:
    power: str
    city: str
    borders: frozenset[str]
    years_to_retake: int

    def is_lost(self, position: Position) -> bool:
        return position.owners.get(self.city, self.power) != self.power

    def with_past(self, position: Position) -> Position:
        if not self.is_lost(position):
            return _lost_in(position, None)
        return (
            position
            if position.clocks.capital_lost is not None
            else _lost_in(position, position.phase.year - 1)
        )

    def restraints(self, board: Board, position: Position) -> Restraints:
        if position.clocks.capital_lost is None:
            return UNRESTRAINED
        own = [unit for unit in position.everyone() if unit.power == self.power]
        won = {centre for centre, power in position.clocks.incorporated.items() if power == self.power}
        inside = (self.borders | won) - board.seas
        at_home = [unit for unit in own if unit.province in inside]
        if position.clocks.disorder:
            return Restraints(own, at_home, f"{power_name(self.power)} is in civil disorder", "Y3")
        abroad = [unit for unit in own if unit not in at_home]
        why = f"{board.name(self.city)} has fallen, and it is at sea or outside the borders"
        return Restraints(abroad, at_home, why, "Y2")

    def after_season(self, board: Board, position: Position, news: list[Event]) -> Position:
        (year, step), lost, city = position.phase, position.clocks.capital_lost, board.name(self.city)
        if step != WINTER or position.clocks.disorder:
            return position
        if lost is None:
            if self.is_lost(position):
                news.append(CapitalFell(self.power, city, year + self.years_to_retake))
                return _lost_in(position, year)
        elif not self.is_lost(position):
            news.append(CapitalRetaken(self.power, city))
            return _lost_in(position, None)
        elif year >= lost + self.years_to_retake:
            news.append(CivilDisorder(self.power, city))
            return _lost_in(position, lost, disorder=True)
        return position


def _lost_in(position: Position, year: int | None, disorder: bool = False) -> Position:
    return replace(position, clocks=replace(position.clocks, capital_lost=year, disorder=disorder))
