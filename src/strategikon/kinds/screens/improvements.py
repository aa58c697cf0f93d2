"""Building and upkeep in winter: each city's improvements to tick, and the gold that would be left."""

from collections.abc import Mapping

from strategikon.campaign.modules.civilized.cities import GOLD
from strategikon.campaign.modules.civilized.economy import Civilized
from strategikon.campaign.position import Position
from strategikon.core.frozen import dataclass
from strategikon.core.kinds import Screen
from strategikon.core.prompts import Prompt
from strategikon.kinds.screens.budget import Budget, Cost, Ending


@dataclass(frozen=True, slots=True)
class Improvements:
    costs: Mapping[str, Cost]  # of ticking each kind
    budget: Budget
    button: str  # sends what is ticked
    ending: Ending | None


def build(position: Position, prompt: Prompt) -> Screen:
    gold, prices = position.amount(GOLD, prompt.seat), position.house.module(Civilized).settings.prices
    costs = {kind: {GOLD: price} for kind, price in prices.items()}
    ending = Ending("build nothing", "Build nothing", f"You keep your {gold} gold.")
    return Screen("improvements", Improvements(costs, Budget({GOLD: gold}), "Build these", ending), tall=True)


def upkeep(position: Position, prompt: Prompt) -> Screen:
    """The budget starts with the whole bill paid, and each tick gives some of it back."""
    charges = position.house.module(Civilized).settings.upkeep
    due = sum(charges[choice.command.kind] for choice in prompt.choices)
    left = position.amount(GOLD, prompt.seat) - due
    costs = {kind: {GOLD: -charge} for kind, charge in charges.items()}
    ending = Ending("pay", "Pay it all", f"You pay {due} gold, and abandon nothing.") if left >= 0 else None
    shown = Improvements(costs, Budget({GOLD: left}), "Abandon these, pay the rest", ending)
    return Screen("improvements", shown, tall=True)
