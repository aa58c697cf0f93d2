"""What happens in a game besides the outcome of orders. Provinces are given by their full names."""

from dataclasses import dataclass
from typing import ClassVar

from strategikon.core.events import News
from strategikon.core.scene import Arrow
from strategikon.diplomacy.position import Unit, power_name


@dataclass(frozen=True, slots=True)
class Loss(News):
    """A unit leaves the board without an order."""

    WHY: ClassVar[str]
    unit: Unit

    def words(self) -> str:
        unit = self.unit
        return f"{power_name(unit.power)}: {unit.sign} {unit.place.capitalize()} {self.why()}."

    def why(self) -> str:
        return self.WHY

    def arrows(self) -> tuple[Arrow, ...]:
        return (Arrow(self.unit.power, "disband", (self.unit.place,)),)


class Trapped(Loss):
    RULE, WHY = "P8", "has nowhere to retreat to, and is destroyed"


class LostWithFleet(Loss):
    RULE, WHY = "A6", "is lost with its fleet"


class CaughtLanding(Loss):
    RULE, WHY = "A6", "had failed to get off when its fleet was dislodged, and is disbanded"


class LostAtSea(Loss):
    RULE, WHY = "A7", "is lost at sea with its fleet"


@dataclass(frozen=True, slots=True)
class BarredFromRetreat(Loss):
    restraint: str
    restraint_rule: str

    @property
    def rule(self) -> str:
        return self.restraint_rule

    def why(self) -> str:
        return f"may not retreat, and is destroyed: {self.restraint}"


@dataclass(frozen=True, slots=True)
class LeftAshore(News):
    RULE = "A7"
    unit: Unit

    def words(self) -> str:
        unit = self.unit
        return f"{power_name(unit.power)}: {unit.sign} {unit.place.capitalize()} is left ashore by its fleet."


@dataclass(frozen=True, slots=True)
class CentreTaken(News):
    RULE = "P9"
    centre: str
    power: str
    loser: str | None

    def words(self) -> str:
        loser = f" from {power_name(self.loser)}" if self.loser else ""
        return f"{self.centre} passes{loser} to {power_name(self.power)}."


@dataclass(frozen=True, slots=True)
class Victory(News):
    RULE = "P12"
    power: str
    centres: int

    def words(self) -> str:
        return f"Victory goes to {power_name(self.power)}, with {self.centres} centres."
