"""What a form may spend. In the page, budget.js counts it down; the rules still decide."""

from collections.abc import Mapping
from dataclasses import asdict, field
from typing import Any

from strategikon.core.frozen import dataclass

ANY = "*"  # in a cost: a unit of whichever resource is most plentiful
Cost = Mapping[str, int]  # a negative amount is a saving


@dataclass(frozen=True, slots=True)
class Budget:
    purse: Mapping[str, int]
    limits: Mapping[str, int] = field(default_factory=dict)  # counted down too, but not shown
    # If there are merchants, a missing resource is bought for `rate` spare ones, or else for one `coin`.
    coin: str = ""
    rate: int = 0
    spend_all: bool = False

    def as_json(self) -> dict[str, Any]:
        """The purse is a list, because its order breaks ties between resources."""
        return asdict(self) | {"purse": list(self.purse.items())}


@dataclass(frozen=True, slots=True)
class Ending:
    """The answer that ticks nothing, which has a button of its own."""

    order: str
    label: str
    note: str
