"""The numbers of trade cards. A scenario changes any of them under [trade-cards]."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    per_trade_centre: int = 1
    for_an_ally: int = 1
    per_tribute: int = 1
    points_per_card: int = 5
    bank_stages: int = 2

    def __post_init__(self) -> None:
        if self.points_per_card < 1:
            raise ValueError("points_per_card must be at least 1.")
