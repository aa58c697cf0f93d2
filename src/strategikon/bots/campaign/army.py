"""Choosing elements: which to muster, to lose, to promote to general and to rebuild."""

from collections.abc import Iterable
from typing import Any

from strategikon.bots.bot import Decision
from strategikon.bots.campaign.context import Context, decision
from strategikon.bots.campaign.recruiting import relative_price
from strategikon.campaign.commands import LoseElement, Promote
from strategikon.campaign.tasks import LossTask
from strategikon.core.prompts import Choice

_PRICE_WEIGHT = 0.4  # how much an element's price counts, beside its worth in battle


def pool(choices: Iterable[Choice]) -> list[Any]:
    """Their commands, each as often as it may be given."""
    commands = []
    for choice in choices:
        commands += [choice.command] * choice.times
    return commands


def muster(context: Context) -> Decision:
    lists = [army.army_list for army in context.rules.world.realms[context.seat].armies]
    entries = [entry for each in lists for entry in each.entries if len(entry.options) > 1]
    orders = []
    for entry, menu in zip(entries, context.prompt.menus, strict=True):
        bargains = [
            sum(
                context.worth(troop) - _PRICE_WEIGHT * relative_price(context.rules.economy, troop)
                for troop in (*option.elements, *filter(None, [option.general]))
            )
            for option in entry.options
        ]
        orders.append(menu.choices[bargains.index(max(bargains))].command)
    return decision(orders, "These troops match up best with our rivals', for their price.")


def lose(context: Context) -> Decision:
    economy, menu = context.rules.economy, context.prompt.menus[0]

    def value(choice: Choice) -> float:
        lost: LoseElement = choice.command
        if lost.general:
            return float("inf")
        return context.worth(lost.troop) + _PRICE_WEIGHT * relative_price(economy, lost.troop)

    ranked, count = pool(sorted(menu.choices, key=value)), menu.least
    if context.task(LossTask).mounted_first:  # C5
        riders = context.rules.world.combat_table.types.mounted
        mounted = next((place for place, each in enumerate(ranked) if each.troop in riders), 0)
        if mounted >= count:
            ranked.insert(0, ranked.pop(mounted))
    return decision(ranked[:count], "These will be missed the least.")


def general(context: Context) -> Decision:
    troops = context.rules.world.combat_table.troops

    def safety(choice: Promote) -> float:
        return troops[choice.troop].foot + troops[choice.troop].mounted + context.worth(choice.troop)

    return decision([max(context.offered, key=safety)], "A general is safest among these.")


def recruit(context: Context) -> Decision:
    """C12: in the basic economy, all cost the same."""
    ranked = sorted(pool(context.prompt.menus[0].choices), key=lambda each: -context.worth(each.troop))
    return decision(ranked[: context.prompt.menus[0].most], "These do best against our rivals.")
