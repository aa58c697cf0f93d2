"""An adjacency list that a picture must agree with."""

from pathlib import Path

from pydantic import BaseModel, ValidationError

from strategikon.core.errors import Mistake
from strategikon.diplomacy.facts import facts
from strategikon.diplomacy.play.rules import DiplomacyRules
from strategikon.scenarios.files import read_text
from strategikon.scenarios.loading import load


class Expected(BaseModel):
    army_adjacency: dict[str, list[str]]
    fleet_adjacency: dict[str, list[str]]


def expected_of(source: str) -> Expected:
    """From a board file, or from the board of a Diplomacy scenario."""
    if source.lower().endswith(".json"):
        try:
            return Expected.model_validate_json(read_text(Path(source)))
        except ValidationError:
            raise Mistake(
                f"{source}: not a board file: it needs army_adjacency and fleet_adjacency."
            ) from None
    rules = load(source, settings=['map=""']).rules
    if not isinstance(rules, DiplomacyRules):
        raise Mistake(f"{source}: not a Diplomacy scenario, so it has no adjacency list.")
    return Expected.model_validate(facts(rules.variant))
