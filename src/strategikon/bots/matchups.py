"""How troops and armies match up, judged from the combat table.

The weights are a logistic fit to 6,000 battles by the program, between armies of 2 to 12 elements.
"""

from functools import lru_cache
from itertools import product
from math import exp
from random import Random
from typing import Any

from strategikon.battle.combat_table import CombatTable
from strategikon.battle.forces import Force, Result
from strategikon.battle.line import LINE, PLANS, Plan
from strategikon.battle.line.battle import fight
from strategikon.battle.line.tactics import edge
from strategikon.battle.troops import tally
from strategikon.bots.racing import best_option
from strategikon.core.dice import Dice, face

_FOR_NUMBERS, _FOR_KILLS, _FOR_FACTORS, _FOR_RANGE = 1.6, 0.035, 0.7, 1.5
_FOR_EACH_LENT = 1.05  # multiplies the odds; it is small because a contingent often comes too late
_PRIOR = 6  # the combat table's estimate counts as much as this many trial battles

Army = tuple[str, ...]


def _threat(table: CombatTable, troop: str, enemy: str) -> float:
    own = table.troops[troop]
    factor = own.mounted if enemy in table.types.mounted else own.foot
    shooting = _FOR_RANGE if own.range else 0.0
    return _FOR_KILLS * edge(table, troop, enemy, False) + _FOR_FACTORS * factor + shooting


@lru_cache(maxsize=4096)
def _lead(table: CombatTable, troop: str, enemy: str) -> float:
    return _threat(table, troop, enemy) - _threat(table, enemy, troop)


@lru_cache(maxsize=16_384)
def matchup(table: CombatTable, troop: str, enemies: Army) -> float:
    """The advantage, in log odds, that an army made only of this type has over these enemies."""
    leads = [count * _lead(table, troop, enemy) for enemy, count in _tally(enemies).items()]
    return sum(leads) / (len(enemies) or 1)


_tally = lru_cache(maxsize=256)(tally)  # one army is matched against several types in turn


@lru_cache(maxsize=4096)
def advantage(table: CombatTable, army: Army, enemies: Army) -> float:
    """The odds of winning, if the numbers were equal."""
    matchups = {troop: matchup(table, troop, enemies) for troop in set(army)}
    return exp(sum(map(matchups.__getitem__, army)) / (len(army) or 1))


def chance_to_win(size: float, enemy_size: float, advantage: float, lent: int = 0) -> float:
    odds: float = advantage * _FOR_EACH_LENT**lent * (size / enemy_size) ** _FOR_NUMBERS
    return odds / (1 + odds)


def element_worth(table: CombatTable, troop: str, enemies: Army) -> float:
    """What one more element of this type adds to an army, where an average one adds 1."""
    return max(0.1, 1 + matchup(table, troop, enemies) / _FOR_NUMBERS)


OURS = "army"  # its name in a trial battle
_TRIALS = "trial battles"
_face = lru_cache(maxsize=16_384)(face)


class _TrialDice(Dice):
    """Every pair of armies gets the same rolls, so they are kept. Nobody reads them afterwards."""

    def roll(self, label: str, sides: int = 6, *, lowest: int = 1, **_: Any) -> int:
        return _face(_TRIALS, label, sides) + lowest - 1


def trial_battle(
    table: CombatTable, army: Army, enemies: Army, plan: Plan, number: int, terrain: str
) -> Result:
    """Generals come first. The army attacks in the odd-numbered trials, and its enemies advance in line."""
    forces = Force(OURS, army[0], army[1:]), Force("enemies", enemies[0], enemies[1:])
    (attacker, defender), plans = (forces, (plan, LINE)) if number % 2 else (forces[::-1], (LINE, plan))
    dice = _TrialDice(_TRIALS)
    return fight(attacker, defender, dice, str(number), table, terrain=terrain, plans=plans).result


def _trial(
    table: CombatTable, army: Army, enemies: Army, plan: Plan, number: int, terrain: str = ""
) -> float:
    """1 for a win and 0.5 for a draw."""
    return {OURS: 1, None: 0.5}.get(trial_battle(table, army, enemies, plan, number, terrain).winner, 0)


@lru_cache(maxsize=256)
def best_plan(table: CombatTable, armies: tuple[Army, ...], enemies: tuple[Army, ...], battles: int) -> Plan:
    """K7: the plan that wins the most trial battles. Each pair of armies takes its turn, on both sides."""
    pairs = list(product(armies, enemies))
    Random(0).shuffle(pairs)  # there may be more of them than trials

    def trial(plan: Plan, number: int) -> float:
        return _trial(table, *pairs[number // 2 % len(pairs)], plan, number)

    return best_option(list(PLANS.values()), trial, battles)


@lru_cache(maxsize=2048)
def trial_correction(
    table: CombatTable, army: Army, enemies: Army, battles: int, plan: Plan = LINE, home: str | None = None
) -> float:
    """How much better an army's odds prove in trial battles than the table suggests.

    `home` is the terrain of enemies who never leave it, and so always defend.
    """
    numbers = range(battles) if home is None else range(1, 2 * battles, 2)
    wins = sum(_trial(table, army, enemies, plan, number, home or "") for number in numbers)
    judged = chance_to_win(len(army), len(enemies), advantage(table, army, enemies))
    found = (wins + _PRIOR * judged) / (battles + _PRIOR)
    return found / (1 - found) * (1 - judged) / judged
