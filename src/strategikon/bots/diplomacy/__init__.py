"""Computer players for Diplomacy, on any board and under any of its rules."""

from strategikon.bots.diplomacy.players import steady, strong

__all__ = ["steady", "strong"]
