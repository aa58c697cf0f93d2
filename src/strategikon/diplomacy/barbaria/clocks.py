"""Every clock, laid out, since no player can keep them in their head."""

from collections.abc import Iterator, Mapping

from strategikon.core.prompts import Table
from strategikon.core.scene import Mark
from strategikon.core.words import counted
from strategikon.diplomacy.barbaria.capital import Capital
from strategikon.diplomacy.barbaria.doubles import Doubles, grade
from strategikon.diplomacy.barbaria.garrisons import Garrisons
from strategikon.diplomacy.board import Board
from strategikon.diplomacy.position import AUTUMN, WINTER, Position, power_name


def doubles_table(doubles: Doubles, board: Board, position: Position, homes: Mapping[str, str]) -> Table:
    rows = (
        (power_name(founder.power), board.name(centre), _supply(doubles, position, centre, homes))
        for centre, founder in sorted(doubles.founders.items(), key=lambda item: item[1].power)
    )
    return Table("Doubles", ("Power", "Centre", "Supplies"), tuple(rows))


def _supply(doubles: Doubles, position: Position, centre: str, homes: Mapping[str, str]) -> str:
    founder = doubles.founders[centre]
    if unit := doubles.tied(position).get(centre):
        year = doubles.converts_in(unit)
        return str(unit) if year is None else f"{unit}, which may convert from winter {year}"
    if grade(founder.sign) == "T":
        return "nothing: the triple fleet is gone for good"
    if position.owners.get(centre) != founder.power:
        return "nothing until it is retaken; then an Sd"
    if centre in position.clocks.fallen:
        return "an Sd, which may be built in any home centre"
    return "a double, which may be rebuilt there" if homes.get(centre) == founder.power else "nothing"


def garrisons_table(garrisons: Garrisons, board: Board, position: Position) -> Table:
    clocks, rows = position.clocks, []
    for code, (power, seasons) in clocks.garrisons.items():
        needed = garrisons.seasons_needed(board, position, code, power)
        prize = "a home centre" if code in board.centres else "a shipyard"
        rows.append((power_name(power), board.name(code), f"{seasons} of {needed} seasons toward {prize}"))
    rows += [
        (power_name(power), board.name(code), "a home centre") for code, power in clocks.incorporated.items()
    ]
    if yards := garrisons.shipyards:
        rows += [(power_name(yards.power), board.name(code), "a shipyard") for code in clocks.shipyards]
    return Table("Garrisons", ("Power", "Province", "So far"), tuple(sorted(rows)))


def capital_table(capital: Capital, board: Board, position: Position) -> Table:
    lost = position.clocks.capital_lost
    if lost is None:
        state = "holds it"
    elif position.clocks.disorder:
        state = f"lost it in {lost}, and is in civil disorder for good"
    else:
        left = counted(_seasons_left(capital, position, lost), "season")
        last_year = lost + capital.years_to_retake
        state = f"lost it in {lost}: {left} left to retake it, to the end of autumn {last_year}"
    return Table(board.name(capital.city), ("Power", "Its capital"), ((power_name(capital.power), state),))


def _seasons_left(capital: Capital, position: Position, lost: int) -> int:
    year, step = position.phase
    return 2 * (lost + capital.years_to_retake - year) + (step < AUTUMN) + (step < WINTER)


def marks(garrisons: Garrisons, capital: Capital | None, board: Board, position: Position) -> Iterator[Mark]:
    clocks = position.clocks
    for code, (power, seasons) in clocks.garrisons.items():
        yield Mark(code, "garrison", f"{seasons}/{garrisons.seasons_needed(board, position, code, power)}")
    yield from (Mark(code, "home") for code in clocks.incorporated)
    yield from (Mark(code, "shipyard") for code in clocks.shipyards)
    if capital and clocks.capital_lost is None:
        yield Mark(capital.city, "capital")
    elif capital and clocks.capital_lost is not None and not clocks.disorder:
        yield Mark(capital.city, "disorder", f"{_seasons_left(capital, position, clocks.capital_lost)} left")
