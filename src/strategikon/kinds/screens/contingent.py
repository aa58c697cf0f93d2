"""C7: whom to help in a battle, if anyone, and then with which elements."""

from collections.abc import Sequence
from dataclasses import replace

from strategikon.campaign.army_orders import full_name, unwrapped
from strategikon.campaign.position import Position
from strategikon.campaign.state import Army, Battle
from strategikon.core.frozen import dataclass
from strategikon.core.kinds import Screen
from strategikon.core.prompts import Menu, Prompt
from strategikon.core.words import counted
from strategikon.kinds.screens.budget import Ending

_WITHOUT_A_PLAYER = {"garrison": "neutral", "rebels": "rebels", "raiders": "raiders", "settlers": "invaders"}


@dataclass(frozen=True, slots=True)
class Side:
    name: str
    about: str
    menus: Sequence[Menu]  # one for each army that can lend


@dataclass(frozen=True, slots=True)
class Contingent:
    sides: Sequence[Side]
    ending: Ending | None


def screen(position: Position, prompt: Prompt, region: str) -> Screen:
    """An enemy comes last, so that nobody helps one by taking the first choice."""
    battle = position.state.battles[region]
    armies = map(position.army, (battle.defender, battle.attacker))
    sides = [
        Side(full_name(army.name, army.realm), _about(position, prompt.seat, army, battle), menus)
        for army in sorted(armies, key=lambda army: position.at_war(prompt.seat, army.realm))
        if (menus := _menus_for(prompt, army.name))
    ]
    is_owed = any(menu.least for menu in prompt.menus)
    ending = None if is_owed else Ending("send nothing", "Send nothing", "You lend no elements.")
    return Screen("contingent", Contingent(sides, ending))


def _menus_for(prompt: Prompt, side: str) -> list[Menu]:
    menus = (
        replace(menu, choices=[each for each in menu.choices if unwrapped(each.command, "")[1].side == side])
        for menu in prompt.menus
    )
    return [menu for menu in menus if menu.choices]


def _about(position: Position, seat: str, army: Army, battle: Battle) -> str:
    doing = "attacking" if army.name == battle.attacker else "defending"
    return f"{_relation(position, seat, army.realm)}, {doing} with {counted(army.size, 'element')}"


def _relation(position: Position, seat: str, realm: str) -> str:
    if realm == seat:
        return "your own army"
    if position.realm(seat).overlord == realm:
        return "your overlord"
    if position.realm(realm).overlord == seat:
        return "your tributary"
    if position.allied(seat, realm):
        return "your ally"
    words = "at war with you" if position.at_war(seat, realm) else "at peace with you"
    return _WITHOUT_A_PLAYER.get(position.realm(realm).role, words)
