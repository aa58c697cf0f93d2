"""The numbers of the resource economy. A scenario changes any of them under [resources]."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import comb

from strategikon.battle.troops import troop_named
from strategikon.core.errors import Mistake
from strategikon.core.names import find, fold

GOLD = "gold"

_MOST_MIXES = 1000  # in the menu of one region's yields
_KINDS = ("iron", "grain", "wood")
_COSTS = {
    troop: {kind: amount for kind, amount in zip(_KINDS, cost, strict=True) if amount}
    for troop, cost in {
        "El": (1, 4, 1),
        "Kn": (4, 2, 0),
        "Cv": (3, 2, 0),
        "Cm": (1, 2, 1),
        "LH": (1, 2, 1),
        "SCh": (1, 1, 2),
        "Bd": (3, 1, 0),
        "Sp": (1, 1, 1),
        "Pk": (1, 1, 1),
        "Ax": (1, 1, 1),
        "Wb": (1, 1, 1),
        "Bw": (1, 1, 1),
        "Ps": (0, 1, 1),
        "Hd": (0, 1, 0),
        "WWg": (1, 2, 2),
        "Art": (1, 1, 2),
    }.items()
}


@dataclass(frozen=True)
class Settings:
    kinds: tuple[str, ...] = _KINDS
    costs: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # those that differ from the usual
    camp_followers: int = 1
    choose_yields: bool = False
    capital_yield: int = 6
    other_yield: int = 3
    fewest_kinds: int = 2
    merchant_rate: int = 3
    barter_rate: int = 2
    levy_share: int = 3  # an overlord may take one part in so many of a tributary's gold
    sell_leftovers: bool = True

    def __post_init__(self) -> None:
        kinds = tuple(map(fold, self.kinds))
        if not 0 < len(kinds) == len(set(kinds)) <= 6 or GOLD in kinds or not all(map(str.isalpha, kinds)):
            raise ValueError("kinds must be one to six different words, and not gold.")
        if min(self.merchant_rate, self.barter_rate, self.levy_share) < 1:
            raise ValueError("merchant_rate, barter_rate and levy_share must be at least 1.")
        if self.choose_yields and self.fewest_kinds > min(len(kinds), self.capital_yield, self.other_yield):
            raise ValueError("fewest_kinds is more than a region could yield. Lower it.")
        largest = max(self.capital_yield, self.other_yield)
        if self.choose_yields and comb(largest + len(kinds) - 1, largest) > _MOST_MIXES:
            raise ValueError(f"A yield of {largest} can be mixed in too many ways to choose from. Lower it.")
        try:
            own = {
                troop_named(troop): {find(kind, kinds, "resource"): n for kind, n in cost.items() if n}
                for troop, cost in self.costs.items()
            }
        except Mistake as mistake:
            raise ValueError(f"costs: {mistake}") from None
        usual = {troop: cost for troop, cost in _COSTS.items() if set(cost) <= set(kinds)}
        object.__setattr__(self, "kinds", kinds)
        object.__setattr__(self, "costs", usual | own)
