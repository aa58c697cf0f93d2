"""The answer to a case, as JSON."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic_core import to_json

from strategikon.adjudicator.cases import Case, Played
from strategikon.core.errors import Illegal
from strategikon.core.events import Event
from strategikon.diplomacy.reasons import Verdict
from strategikon.diplomacy.text.listing import listing
from strategikon.diplomacy.text.submissions import Refusal


def answer(case: Case, steps: Iterator[Played], explain: bool) -> str:
    """A line of JSON, in ASCII so that no console can spoil it."""
    whole = {"id": case.id, "steps": [_step(played, explain) for played in steps]}
    # This is thrice as quick, but escapes no letters, and can't take all that a user might have typed.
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
    return {
        "power": power,
        "order": text,
        "succeeded": False,
        "reason": reason,
        "rule": rule,
        "words": str(mistake),
    }


def _verdict(verdict: Verdict) -> dict[str, Any]:
    return {
        "power": verdict.power,
        "order": str(verdict.order),
        "succeeded": verdict.succeeded,
        "reason": verdict.cause.reason,
        "rule": verdict.rule,
        "words": verdict.explanation(),
    }


def _event(event: Event) -> dict[str, Any]:
    return {"type": type(event).__name__, "rule": event.rule, "words": event.words()}
