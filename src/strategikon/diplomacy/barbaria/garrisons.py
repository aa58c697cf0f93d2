"""What a power gains by standing in a province, season after season (H1, H2)."""

from dataclasses import dataclass, replace

from strategikon.core.events import Event
from strategikon.diplomacy.barbaria.news import Incorporated, ShipyardChanged
from strategikon.diplomacy.board import Board
from strategikon.diplomacy.position import Garrison, Position


@dataclass(frozen=True)
class Incorporation:
    """The seasons that it takes to make a home centre."""

    neutral: int
    foreign: int


@dataclass(frozen=True)
class Shipyards:
    power: str
    provinces: tuple[str, ...]
    seasons: int


@dataclass(frozen=True)
class Garrisons:
    incorporation: Incorporation | None
    shipyards: Shipyards | None

    def seasons_needed(self, board: Board, position: Position, code: str, power: str) -> int | None:
        """None where a garrison has nothing to gain."""
        if self.incorporation and code in board.centres:
            home = position.clocks.incorporated.get(code) or board.homes.get(code)
            if home == power:
                return None
            return self.incorporation.foreign if home else self.incorporation.neutral
        yards = self.shipyards
        if (
            yards
            and power == yards.power
            and code in yards.provinces
            and code not in position.clocks.shipyards
        ):
            return yards.seasons
        return None

    def after_season(self, board: Board, position: Position, news: list[Event]) -> Position:
        clocks = position.clocks
        garrisons, incorporated, yards = {}, dict(clocks.incorporated), set(clocks.shipyards)
        for code, unit in sorted(position.units.items()):
            power = unit.power
            if self.shipyards and code in yards and power != self.shipyards.power:
                yards.remove(code)
                news.append(ShipyardChanged(self.shipyards.power, board.name(code), opened=False))
            needed = self.seasons_needed(board, position, code, power)
            if needed is None:
                continue
            before = clocks.garrisons.get(code)
            seasons = before.seasons + 1 if before and before.power == power else 1
            if seasons < needed:
                garrisons[code] = Garrison(power, seasons)
            elif code in board.centres:
                incorporated[code] = power
                news.append(Incorporated(power, board.name(code), seasons))
            else:
                yards.add(code)
                news.append(ShipyardChanged(power, board.name(code), opened=True))
        clocks = replace(
            clocks, garrisons=garrisons, incorporated=incorporated, shipyards=tuple(sorted(yards))
        )
        return replace(position, clocks=clocks)
