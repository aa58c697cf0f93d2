"""The numbers of the civilized economy. A scenario changes any of them under [civilized]."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from strategikon.battle.troops import troop_named
from strategikon.campaign.modules.civilized.improvements import improvements_named
from strategikon.core.errors import Mistake
from strategikon.core.words import quoted

RATES = range(0, 101, 10)
_PRICED = {5: "El Kn Bd WWg", 4: "Pk Cv Cm Art SCh", 3: "Sp Bw Wb LH", 2: "Ps Ax", 1: "Hd"}
COSTS = {troop: cost for cost, troops in _PRICED.items() for troop in troops.split()}


@dataclass(frozen=True)
class Settings:
    capital_population: int = 8
    city_population: int = 4
    # What each adds, in per cent.
    granary: int = 50
    aqueduct: int = 50
    marketplace: int = 50
    library: int = 50
    first_rate: int = 30
    # The size of each modifier; V4 and V7 give its sign.
    temple: int = 1
    public_spectacle: int = 1
    army_present: int = 2
    capital_threatened: int = 1
    many_wars: int = 1
    many_allies: int = 1
    city_wall: int = 1
    disorder_in_siege: int = 1
    costs: Mapping[str, int] = field(default_factory=dict)  # those that differ from the usual
    treasury: int = 10
    placed: int = 3  # improvements for each realm, if the scenario lists none
    prices: Mapping[str, int] = field(default_factory=dict)  # of those that can be built
    upkeep: Mapping[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.first_rate not in RATES:
            raise ValueError("first_rate is from 0 to 100, in tens.")
        object.__setattr__(self, "costs", COSTS | _respelt("costs", self.costs, troop_named))
        for name in ("prices", "upkeep"):
            object.__setattr__(self, name, _respelt(name, getattr(self, name), _one_improvement))


def _one_improvement(text: str) -> str:
    named = improvements_named(text)
    if len(named) != 1:
        raise Mistake(f"{quoted(text)} is not one improvement. Give each a number of its own.")
    return named[0]


def _respelt(name: str, table: Mapping[str, int], spelling: Callable[[str], str]) -> dict[str, int]:
    try:
        return {spelling(key): number for key, number in table.items()}
    except Mistake as mistake:
        raise ValueError(f"{name}: {mistake}") from None
