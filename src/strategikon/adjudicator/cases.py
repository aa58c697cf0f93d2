"""Cases: a position, and the orders of some phases."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pydantic import AliasChoices, BaseModel, Field, JsonValue

from strategikon.adjudicator.api import Adjudicator, Ruling
from strategikon.core.errors import Illegal, Mistake
from strategikon.core.words import quoted
from strategikon.diplomacy.position import Phase, Position
from strategikon.diplomacy.text.setups import read_phase
from strategikon.diplomacy.text.submissions import Refusal
from strategikon.diplomacy.year import Result

MOST_YEARS = 500  # from a case's position to its last step


class Step(BaseModel):
    phase: str | None = None  # else the phase that the position is in
    orders: dict[str, list[str]] = {}


class Case(BaseModel):
    """Other keys, such as a step's `expect`, are the caller's own."""

    id: JsonValue = None
    scenario: str | None = None
    rules: tuple[str, ...] = ()
    phase: str | None = None
    units: dict[str, list[str]] | None = None
    centers: dict[str, list[str]] | None = Field(
        default=None, validation_alias=AliasChoices("centers", "centres")
    )
    steps: list[Step]


class Played(NamedTuple):
    phase: Phase
    earlier: list[Ruling]  # of the phases before it that had no orders
    ruling: Ruling


adjudicator_for = lru_cache(maxsize=16)(Adjudicator)


def play(judge: Adjudicator, case: Case) -> Iterator[Played]:
    position = judge.position(case.phase, case.units, case.centers)
    last_year = position.phase.year + MOST_YEARS
    for step in case.steps:
        phase = read_phase(step.phase) if step.phase else position.phase
        if phase.year > last_year:
            raise Mistake(f"{phase} is too far ahead: a case is limited to {MOST_YEARS} years.")
        earlier = []
        while position.phase < phase and not position.winner:
            earlier.append(judge.resolve(position, {}))
            position = earlier[-1].position
        orders = step.orders
        due = position.phase == phase and not position.winner
        ruling = judge.resolve(position, orders) if due else _unplayed(position, phase, orders)
        position = ruling.position
        yield Played(phase, earlier, ruling)


def _unplayed(position: Position, phase: Phase, orders: dict[str, list[str]]) -> Ruling:
    why = "the game is over" if position.winner else f"{phase.words()} was skipped, or is past"
    refused = [
        Refusal(power, text, Illegal(f"{quoted(text)} changes nothing: {why}.", "P1"))
        for power, own in orders.items()
        for text in own
    ]
    return Ruling(Result(position, []), refused)
