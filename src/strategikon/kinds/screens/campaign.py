"""Which screen each of a campaign's prompts gets. A club's own economy keeps the general form."""

from collections.abc import Callable

from strategikon.campaign.modules.basic import Basic
from strategikon.campaign.modules.civilized.economy import Civilized
from strategikon.campaign.modules.resources.economy import Resources
from strategikon.campaign.modules.trade_cards.module import TradeCards
from strategikon.campaign.position import Position
from strategikon.campaign.rules import CampaignRules
from strategikon.campaign.state import State
from strategikon.campaign.steps.battles import ASK_PLANS
from strategikon.campaign.steps.contingents import Contingents
from strategikon.campaign.tasks import ConfrontTask, InvasionTask
from strategikon.campaign.written.waits import Numbered
from strategikon.core.kinds import Screen
from strategikon.core.prompts import Prompt
from strategikon.kinds.screens import (
    barter,
    contingent,
    improvements,
    invasion,
    moves,
    opening,
    plans,
    table_result,
    taxes,
    winter,
    written,
)

Screens = dict[str, Callable[[Position, Prompt], Screen | None]]  # by the kind of prompt

_BASE: Screens = {
    "opening": opening.screen,
    "moves": moves.screen,
    "orders": written.orders,
    "instructions": written.instructions,
    "proposal": barter.proposals,
    "table": table_result.screen,
    "result": table_result.screen,
}
# These are also given the battle's region.
_BEFORE_A_BATTLE: dict[str, Callable[[Position, Prompt, str], Screen | None]] = {
    Contingents.kind: contingent.screen,
    ASK_PLANS: plans.screen,
}
_OF_MODULES: dict[type, Screens] = {
    Basic: {"rebuild": winter.basic},
    Resources: {"rebuild": winter.resources, "barter": barter.screen},
    Civilized: {
        "rebuild": winter.civilized,
        "tax": taxes.screen,
        "build": improvements.build,
        "upkeep": improvements.upkeep,
    },
    TradeCards: {"cards": winter.cards, "raise": winter.cards},
}


def screen_for(rules: CampaignRules, state: State, prompt: Prompt) -> Screen | None:
    position = rules.position(state)
    if any(isinstance(choice.command, Numbered) for choice in prompt.choices):
        return None  # a wait asks the same thing twice, and the screens know only the plain orders
    if prompt.kind in (InvasionTask.kind, ConfrontTask.kind):
        task = rules.task_of(position, prompt.step, prompt.seat)
        assert isinstance(task, InvasionTask | ConfrontTask)
        return invasion.screen(position, prompt, task)
    if screen := _BEFORE_A_BATTLE.get(prompt.kind):
        return screen(position, prompt, *rules.task_of(position, prompt.step, prompt.seat).subject)
    for screens in (_BASE, *(_OF_MODULES.get(type(module), {}) for module in rules.modules)):
        if prompt.kind in screens:
            return screens[prompt.kind](position, prompt)
    return None
