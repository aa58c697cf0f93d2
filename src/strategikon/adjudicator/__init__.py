"""Diplomacy without a stored game. The names here are the public Python API."""

from strategikon.adjudicator.api import Adjudicator
from strategikon.core.errors import Ambiguous, Illegal, Mistake, Unreadable
from strategikon.diplomacy.events import Reason, Verdict
from strategikon.diplomacy.orders import Order
from strategikon.diplomacy.position import Position, Unit
from strategikon.diplomacy.ruling import Ruling

__all__ = [
    "Adjudicator",
    "Ambiguous",
    "Illegal",
    "Mistake",
    "Order",
    "Position",
    "Reason",
    "Ruling",
    "Unit",
    "Unreadable",
    "Verdict",
]
