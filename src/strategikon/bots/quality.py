"""Q2: choosing troop quality, for a single battle and in a campaign alike."""

import re
from random import Random

from strategikon.battle.combat_table import CombatTable
from strategikon.bots.bot import Decision
from strategikon.core.prompts import Prompt

METHOD, NAMING = "quality method", "quality"

_GENERAL, _SHOOTER = 2.0, -2.0  # the general decides battles, and quality doesn't count in shooting
_DISGUISE = 1.5  # Q3: the enemy must not be able to work the choice out


def choose_method(prompt: Prompt) -> Decision:
    (menu,) = prompt.menus
    order = next((choice.order for choice in menu.choices if choice.order == "method 3"), prompt.default[0])
    return Decision((order,), "Naming the elements is better than leaving them to the dice.")


def name_elements(prompt: Prompt, table: CombatTable, chance: Random) -> Decision:
    menu = prompt.menus[0]
    names = [order[1] for choice in menu.choices if (order := choice.order.split())[0] == "superior"]
    if not names:
        return Decision(prompt.default, "So small an army has none to name.")
    ranked = sorted(names, key=lambda name: _in_the_thick(name, table) + chance.gauss(0, _DISGUISE))
    orders = [f"superior {name}" for name in ranked[-menu.most :]]
    orders += [f"inferior {name}" for name in ranked[: menu.most]]
    return Decision(
        tuple(orders), "Mostly the best where the fighting is hardest, but not so as to be guessed."
    )


def _in_the_thick(name: str, table: CombatTable) -> float:
    troop = table.troops[re.sub(r"G$|\d+$", "", name)]
    return troop.foot + troop.mounted + _GENERAL * name.endswith("G") + _SHOOTER * bool(troop.range)
