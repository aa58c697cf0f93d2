"""What happens in Barbaria as seasons end. Provinces are given by their full names."""

from dataclasses import dataclass

from strategikon.core.events import News
from strategikon.diplomacy.news import Loss
from strategikon.diplomacy.position import power_name


@dataclass(frozen=True, slots=True)
class SupplyFell(Loss):
    centre: str

    @property
    def rule(self) -> str:
        return "Y1" if self.unit.sign == "TF" else "M1"

    def why(self) -> str:
        return f"is removed, since {self.centre}, which supplied it, has fallen"


@dataclass(frozen=True, slots=True)
class CapitalFell(News):
    RULE = "Y2"
    power: str
    city: str
    last_year: int

    def words(self) -> str:
        return (
            f"{self.city} has fallen. {power_name(self.power)}'s units at sea or abroad can only hold, "
            "and its doubles at home count as singles. "
            f"It has until the end of autumn {self.last_year} to retake the city."
        )


@dataclass(frozen=True, slots=True)
class CapitalRetaken(News):
    RULE = "Y2"
    power: str
    city: str

    def words(self) -> str:
        return f"{self.city} is retaken, and {power_name(self.power)}'s units are restored."


@dataclass(frozen=True, slots=True)
class CivilDisorder(News):
    RULE = "Y3"
    power: str
    city: str

    def words(self) -> str:
        return f"{self.city} was not retaken in time: civil disorder takes {power_name(self.power)} for good."


@dataclass(frozen=True, slots=True)
class Incorporated(News):
    RULE = "H1"
    power: str
    centre: str
    seasons: int

    def words(self) -> str:
        return (
            f"{self.centre} becomes a home centre of {power_name(self.power)}, after {self.seasons} seasons."
        )


@dataclass(frozen=True, slots=True)
class ShipyardChanged(News):
    RULE = "H2"
    power: str
    province: str
    opened: bool

    def words(self) -> str:
        right = "may now" if self.opened else "may no longer"
        return f"{power_name(self.power)} {right} build fleets in {self.province}."
