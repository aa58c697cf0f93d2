"""Forming up: heavy troops in the centre, light ones on the wings and in bad going."""

from strategikon.battle.combat_table import CombatTable
from strategikon.battle.forces import Force
from strategikon.battle.line.armies import Army, Element, elements_of
from strategikon.battle.line.ground import DEPLOYMENT, LANES, Ground

_CENTRE_OUT = (
    "Pk", "Sp", "Bd", "Wb", "WWg", "Art", "El", "SCh", "Kn", "Bw", "Hd", "Ax", "Cv", "Cm", "LH", "Ps",
)  # fmt: skip
_HELD_BACK_FIRST = ("Hd", "Cv", "LH", "Cm", "Kn", "Ax", "Ps", "Wb", "Bd", "Sp", "El", "Bw", "Pk")
_ONE_RESERVE_IN = 8
_WINGS = 4  # the general keeps inside so many elements, where it can't be overlapped at once
_WIDEST = LANES - 2
_NARROWEST = 8  # a line gives up second ranks of +1 before it grows narrower than this


def deploy(
    force: Force, enemy: Force, ground: Ground, table: CombatTable, lean: int, facing: Army | None
) -> Army:
    """The attacker sees the army `facing` it, and matches its frontage. `lean` is the wing filled first."""
    army = Army(force, defending=facing is None, awaited=list(force.contingents))
    elements = elements_of(force)
    _hold_back(army, elements, len(elements) // _ONE_RESERVE_IN)
    frontage = max(_NARROWEST, len(facing.fronts()) if facing else 0)
    _form_second_ranks(elements, (enemy.general, *enemy.elements), table, frontage)
    _hold_back(army, elements, len(elements) - _WIDEST)
    _form_line(army, elements, ground, table, lean)
    return army


def _hold_back(army: Army, elements: list[Element], count: int) -> None:
    def readiness(element: Element) -> int:
        known = element.troop in _HELD_BACK_FIRST
        return _HELD_BACK_FIRST.index(element.troop) if known else len(_HELD_BACK_FIRST)

    for element in sorted((e for e in elements if not e.general), key=readiness)[: max(0, count)]:
        elements.remove(element)
        army.reserve.append(element)


def _form_second_ranks(
    elements: list[Element], enemy: tuple[str, ...], table: CombatTable, frontage: int
) -> None:
    """Only where they count against a third of the enemy. Second ranks are taken out of `elements`."""
    present = {element.troop for element in elements}
    for (front, behind), support in sorted(table.support.items(), key=lambda pair: -pair[1].bonus):
        if not {front, behind} <= present or 3 * sum(t in support.against for t in enemy) < len(enemy):
            continue
        while support.bonus > 1 or (support.bonus == 1 and len(elements) > frontage):
            single = [element for element in elements if not element.behind]
            first = next((e for e in single if e.troop == front), None)
            second = next((e for e in single if e.troop == behind and e is not first and not e.general), None)
            if not first or not second:
                break
            first.behind = second
            elements.remove(second)


def _form_line(army: Army, elements: list[Element], ground: Ground, table: CombatTable, lean: int) -> None:
    waiting = sorted(elements, key=lambda e: _CENTRE_OUT.index(e.troop))
    for general in [element for element in waiting[-_WINGS:] if element.general]:
        waiting.remove(general)
        waiting.insert(max(0, len(waiting) - _WINGS), general)
    lanes = sorted(range(LANES), key=lambda lane: abs(2 * lane - (LANES - 1) - lean / 2))
    for taken, lane in enumerate(lanes):
        if not waiting:
            return
        element = waiting[0]
        if lane in ground.bad_going:
            at_home = [e for e in waiting if table.troops[e.troop].ignores_bad_going]
            if not at_home and LANES - taken > len(waiting):
                continue
            element = (at_home or waiting)[-1]
        waiting.remove(element)
        army.place(element, lane, DEPLOYMENT)
