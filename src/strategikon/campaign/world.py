"""What never changes in a campaign: the map, the realms as they start, and the numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from strategikon.battle.army_lists import ArmyList
from strategikon.battle.combat_table import CombatTable
from strategikon.campaign.settings import Settings


@dataclass(frozen=True, slots=True)
class Region:
    name: str
    first_owner: str | None
    routes: Mapping[str, bool]  # each neighbour, and whether the way is by sea
    is_capital: bool = False
    facts: Mapping[str, Any] = field(default_factory=dict)  # the columns that modules read


@dataclass(frozen=True, slots=True)
class Founding:
    """A realm as the scenario gives it."""

    capital: str
    army_list: ArmyList
    facts: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class World:
    regions: Mapping[str, Region]
    realms: Mapping[str, Founding]  # in seat order
    first_year: int
    years: int
    settings: Settings
    combat_table: CombatTable
