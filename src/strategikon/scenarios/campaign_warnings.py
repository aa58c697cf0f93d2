"""Warnings about a campaign that can be played, but may not be what its maker meant."""

import re
from collections.abc import Iterator

from strategikon.battle.army_lists import ArmyList
from strategikon.battle.terrain import misspelling
from strategikon.campaign.rules import CampaignRules
from strategikon.campaign.world import World
from strategikon.core.names import fold
from strategikon.core.words import quoted


def warnings_about(rules: CampaignRules) -> Iterator[str]:
    world = rules.world
    yield from _list_warnings(world)
    terrains = dict.fromkeys(region.terrain for region in world.regions.values())
    yield from (f"terrain: {warning}" for warning in map(misspelling, terrains) if warning)
    yield from (f"combat_table: {warning}" for warning in world.combat_table.warnings)
    yield from _goals_met_already(world)
    yield from _names_like_orders(world)
    for module in rules.modules:
        yield from module.doubts()


def _list_warnings(world: World) -> Iterator[str]:
    """Only a realm's lone army is expected to be of the usual size."""
    lone = [realm.armies[0].army_list for realm in world.realms.values() if len(realm.armies) == 1]
    for place, army_list in _army_lists(world):
        for warning in army_list.warnings:
            if warning != army_list.size_warning or any(army_list is each for each in lone):
                yield f"{place}: {warning}"


def _army_lists(world: World) -> Iterator[tuple[str, ArmyList]]:
    for name, realm in world.realms.items():
        for army in realm.armies:
            yield f"realms: {name}: {'army' if army.name == name else army.name}", army.army_list
    yield from ((f"regions: {name}: garrison", r.garrison) for name, r in world.regions.items() if r.garrison)
    yield from ((f"invaders: {name}: army", people.army_list) for name, people in world.invaders.items())


def _goals_met_already(world: World) -> Iterator[str]:
    """A realm that begins with all that it needs wins at the end of the first year."""
    for name in world.realms:
        own = {region.name for region in world.regions.values() if region.first_owner == name}
        for place, goal in (("victory", world.victory), (f"realms: {name}: goal", world.goals.get(name))):
            if goal is None or (goal.all and (goal.score or goal.survive)):
                continue
            met = {"cities": len(own) >= goal.cities, "hold": own >= set(goal.hold)}
            asked = [key for key in met if getattr(goal, key)]
            enough = [key for key in asked if met[key]]
            if enough and (enough == asked or not goal.all):
                yield f"{place}: {enough[0]}: {name} begins with enough to win at once. Ask for more."


def _names_like_orders(world: World) -> list[str]:
    """A name is read whole, so an order about Ayr can't say "Ayr by sea" if that is a region too."""
    names = {fold(name): name for name in world.regions}
    ending = r" (by sea|by land|(then|and|and then) (besiege|hold|occupy|pillage)\b.*)$"
    return [
        f"regions: {quoted(name)} can't be told from an order to march to {names[start]}. Rename one of them."
        for plain, name in names.items()
        if (start := re.sub(ending, "", plain)) != plain and start in names
    ]
