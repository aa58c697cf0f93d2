"""The bots of a single battle. They choose an army and its quality (Q2), and the program fights.

The campaign's bots choose quality in the same way.
"""

from collections.abc import Sequence
from itertools import islice, product
from random import Random

from strategikon.battle.combat_table import CombatTable
from strategikon.battle.companion.mustering import TakeOption, force_from
from strategikon.battle.companion.rules import Companion
from strategikon.battle.companion.state import Setup, TableBattle
from strategikon.battle.forces import Force
from strategikon.battle.line.battle import fight
from strategikon.battle.quality.methods import Method
from strategikon.battle.quality.naming import NameElement
from strategikon.bots.bot import Decision
from strategikon.bots.matchups import Army, advantage, chance_to_win
from strategikon.bots.racing import best_option
from strategikon.core.dice import Dice
from strategikon.core.prompts import Answer, Prompt, spelling
from strategikon.core.view import View

TRIAL_BATTLES = 300  # how many `strong` fights for one choice
_MOST_JUDGED, _MOST_TRIED = 256, 8  # armies
METHOD, NAMING = "quality method", "quality"
_GENERAL, _SHOOTER = 2.0, -2.0  # the general decides battles, and quality doesn't count in shooting
_DISGUISE = 1.5  # Q3: random noise, so that the enemy can't work out the choice


def steady(view: View[TableBattle], prompt: Prompt, chance: Random) -> Decision:
    return _decide(view, prompt, chance, 0)


def strong(view: View[TableBattle], prompt: Prompt, chance: Random) -> Decision:
    return _decide(view, prompt, chance, TRIAL_BATTLES)


def _decide(view: View[TableBattle], prompt: Prompt, chance: Random, work: int) -> Decision:
    assert isinstance(view.rules, Companion)
    setup = view.rules.setup
    if prompt.kind == METHOD:
        return choose_method(prompt)
    if prompt.kind == NAMING:
        return name_elements(prompt, setup.table, chance)
    if prompt.kind not in ("army", "army options"):
        return Decision(prompt.default)
    armies, foes = _armies(setup.table, view.state, prompt), _foes(setup, view.state, prompt.seat)
    ranked = sorted(armies, key=lambda answer: -_judged(setup, armies[answer], foes))[:_MOST_TRIED]
    if not work:
        return Decision(ranked[0], "By the combat table, these troops match up best.")
    dice = Dice(chance.randbytes(16).hex())

    def trial(answer: Answer, number: int) -> float:
        sides = armies[answer], foes[number % len(foes)]
        sides = sides if prompt.seat == setup.sides[0] else sides[::-1]
        report = fight(*sides, dice, str(number), setup.table, breaking_point=setup.breaking_point)
        return report.result.winner == prompt.seat

    return Decision(best_option(ranked, trial, work), "These troops won the most trial battles.")


def _armies(table: CombatTable, state: TableBattle, prompt: Prompt) -> dict[Answer, Force]:
    # Troops are judged one by one, so a mix is never better than the best of its types alone.
    commands = ([choice.command for choice in menu.choices] for menu in prompt.menus)
    menus = ([c for c in menu if not (isinstance(c, TakeOption) and c.mixed)] for menu in commands)
    answers, side = islice(product(*menus), _MOST_JUDGED), prompt.seat
    if side in state.lists:
        return {spelling(answer): force_from(table, side, state.lists[side], answer) for answer in answers}
    return {spelling(answer): force_from(table, side, answer[0].army_list, ()) for answer in answers}


def _foes(setup: Setup, state: TableBattle, side: str) -> list[Force]:
    """The enemy's army if its list is known; otherwise every army that it could choose."""
    enemy = next(other for other in setup.sides if other != side)
    lists = [state.lists[enemy]] if enemy in state.lists else setup.ready_lists.values()
    return [force_from(setup.table, enemy, text, ()) for text in lists]


def _judged(setup: Setup, force: Force, foes: Sequence[Force]) -> float:
    table, army = setup.table, _army(force)
    return sum(chance_to_win(force.size, foe.size, advantage(table, army, _army(foe))) for foe in foes)


def _army(force: Force) -> Army:
    return (force.general, *force.elements)


def choose_method(prompt: Prompt) -> Decision:
    return Decision(spelling([Method(3)]), "Naming the elements is better than leaving them to the dice.")


def name_elements(prompt: Prompt, table: CombatTable, chance: Random) -> Decision:
    if len(prompt.menus) == 1:
        return Decision(prompt.default, "So small an army has none to name.")
    superior, inferior, _ = prompt.menus
    scores = [_importance(choice.command, table) + chance.gauss(0, _DISGUISE) for choice in superior.choices]
    ranked = sorted(range(len(scores)), key=scores.__getitem__)
    named = [superior.choices[n].order for n in ranked[-superior.most :]]
    named += [inferior.choices[n].order for n in ranked[: inferior.most]]
    return Decision(tuple(named), "The best mostly go where the fighting is hardest, with some surprises.")


def _importance(named: NameElement, table: CombatTable) -> float:
    troop = table.troops[named.troop]
    return troop.foot + troop.mounted + (_GENERAL if named.general else 0) + (_SHOOTER if troop.range else 0)
