"""A side game settles one open step of another game, as a battle does for a campaign."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from strategikon.core.rules import Outcome


@dataclass(frozen=True, slots=True)
class SideGame:
    """Its seats are seats of the parent. Secrets go in the opening, since a scenario is no secret."""

    step: str  # the parent's
    title: str
    scenario: dict[str, Any]
    opening: Outcome[Any]  # in place of its rules' own start


@runtime_checkable
class Parent(Protocol):
    def side_games(self, state: Any) -> Sequence[SideGame]:
        """The open steps that can be played out as games of their own."""


@runtime_checkable
class Child(Protocol):
    def order_for_parent(self, state: Any) -> str:
        """A finished game's result, as its seats would have typed it in the parent."""
