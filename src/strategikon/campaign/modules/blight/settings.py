"""The numbers of blight. A scenario changes any of them under [blight]."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    battle: int = 1
    siege: int = 1
    occupation: int = 1
    times_in_rebellion: int = 2
    poor_administrator: int = 2
    paying_tribute: int = 1
    yearly_recovery: int = 1
    good_administrator: int = 1
    receiving_tribute: int = 1
    per_card: int = 1
    rebellion_from: int = 5
    rebellion_on: int = 6  # or more, on a d6
    desolation: int = 10
    value_lost: int = 1

    def __post_init__(self) -> None:
        if not 1 <= self.rebellion_on <= 6:
            raise ValueError("rebellion_on is a roll of a d6, from 1 to 6.")
        for name in ("desolation", "rebellion_from"):
            if getattr(self, name) < 1:
                raise ValueError(f"{name} must be at least 1.")
