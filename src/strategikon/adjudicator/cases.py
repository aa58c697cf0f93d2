"""Cases: read a position and some phases of orders from JSON, play them, and answer in JSON."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import AliasChoices, BaseModel, Field, JsonValue
from pydantic_core import to_json

from strategikon.adjudicator.api import Adjudicator
from strategikon.core.errors import Illegal, Mistake
from strategikon.core.events import Event
from strategikon.core.words import quoted
from strategikon.diplomacy.events import Verdict
from strategikon.diplomacy.position import Phase, Position
from strategikon.diplomacy.ruling import Refusal, Ruling
from strategikon.diplomacy.text.setups import listing, read_phase

MOST_YEARS = 500  # from a case's position to its last step
Lists = dict[str, list[str]]  # by power


class Step(BaseModel):
    phase: str | None = None  # by default, the phase that the position is in
    orders: Lists = {}


class Case(BaseModel):
    """Other keys, such as a step's `expect`, are ignored."""

    id: JsonValue = None
    scenario: str | None = None
    rules: tuple[str, ...] = ()
    phase: str | None = None
    units: Lists | None = None
    centers: Lists | None = Field(default=None, validation_alias=AliasChoices("centers", "centres"))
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
        phase = position.phase
        if step.phase:
            phase = read_phase(step.phase, judge.variant.first_year, phase.year)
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


def _unplayed(position: Position, phase: Phase, orders: Lists) -> Ruling:
    why = "the game is over" if position.winner else f"{phase.words()} was skipped, or is past"
    refused = [
        Refusal(power, text, Illegal(f"{quoted(text)} changes nothing: {why}.", "P1"))
        for power, own in orders.items()
        for text in own
    ]
    return Ruling(position, refused, [])


_BETWEEN = re.compile(r"[\s,]*")


def documents(text: str, source: str) -> Iterator[tuple[str, object]]:
    """Each JSON value in a text, and where it is. They may be one a line, spread out, or in a list."""
    decoder, at, line, counted = json.JSONDecoder(), 0, 1, 0
    while (gap := _BETWEEN.match(text, at)) and gap.end() < len(text):
        line += text.count("\n", counted, gap.end())
        counted = gap.end()
        try:
            value, at = decoder.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            raise Mistake(f"{source}: not JSON: {error}.") from None
        for document in value if isinstance(value, list) else [value]:
            yield f"{source}, line {line}", document


def answer(case: Case, steps: Iterator[Played], explain: bool) -> str:
    """A line of JSON. It is ASCII, so that it survives any console's encoding."""
    whole = {"id": case.id, "steps": [_step(played, explain) for played in steps]}
    # `to_json` is three times as fast, but it doesn't escape letters and rejects some typed text.
    line = "" if explain or not str(case.id).isascii() else to_json(whole).decode()
    return line if line and line.isascii() else json.dumps(whole, separators=(",", ":"))


def _step(played: Played, explain: bool) -> dict[str, Any]:
    step = listing(played.ruling.position)
    if explain:
        step["outcomes"] = [*map(_refusal, played.ruling.refused)]
        step["outcomes"] += [_verdict(event) for event in played.ruling.events if isinstance(event, Verdict)]
        events = (event for ruling in (*played.earlier, played.ruling) for event in ruling.events)
        step["events"] = [_event(event) for event in events if not isinstance(event, Verdict)]
    return step


def _refusal(refusal: Refusal) -> dict[str, Any]:
    power, text, mistake = refusal
    reason, rule = type(mistake).__name__.lower(), mistake.rule if isinstance(mistake, Illegal) else "P2"
    outcome = {"power": power, "order": text, "succeeded": False}
    return outcome | {"reason": reason, "rule": rule, "words": str(mistake)}


def _verdict(verdict: Verdict) -> dict[str, Any]:
    outcome = {"power": verdict.power, "order": str(verdict.order), "succeeded": verdict.succeeded}
    return outcome | {"reason": verdict.cause.reason, "rule": verdict.rule, "words": verdict.explanation()}


def _event(event: Event) -> dict[str, Any]:
    return {"type": type(event).__name__, "rule": event.rule, "words": event.words()}
