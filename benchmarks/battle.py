"""The battle by the program: whether it is fair, how often night falls, and what it costs."""

import sys
import time
from collections import Counter

from strategikon.battle.army_lists import read_army_list
from strategikon.battle.combat_table import CombatTable, edition_table
from strategikon.battle.editions import EDITIONS
from strategikon.battle.forces import Force
from strategikon.battle.line import LEVEL, Ground
from strategikon.battle.line.battle import fight
from strategikon.core.dice import Dice, secret_from_seed
from strategikon.scenarios.loading import load

BATTLES = 4000


def mirror_match(
    table: CombatTable, army_list: str, ground: Ground | None
) -> tuple[float, float, float, float]:
    """The attacker's share of decided battles, the share drawn, bounds, and cost against the dice."""
    army = read_army_list(army_list, table).pick()
    sides = [Force(name, army.general or "", army.elements) for name in ("attacker", "defender")]
    winners, bounds, fighting, rolling = Counter(), 0, 0.0, 0.0
    for seed in range(BATTLES):
        dice, again, start = Dice(secret_from_seed(seed)), Dice(secret_from_seed(seed)), time.process_time()
        report = fight(*sides, dice, "battle", table, ground=ground)
        fought = time.process_time()
        for roll in dice.rolls:
            again.roll(roll.label, roll.sides)
        fighting, rolling = fighting + fought - start, rolling + time.process_time() - fought
        winners[report.result.winner] += 1
        bounds += report.bounds
    decided = BATTLES - winners[None]
    return winners["attacker"] / decided, winners[None] / BATTLES, bounds / BATTLES, fighting / rolling


def measure(edition: str) -> None:
    table = edition_table(edition)
    print(table.name)
    print("| Army, against itself | Attacker wins: level ground | Rolled ground | Drawn | Bounds |")
    print("|---|---|---|---|---|")
    costs, start = [], time.process_time()
    for name, army_list in load("battle").data["lists"].items():
        level, rolled = mirror_match(table, army_list, LEVEL), mirror_match(table, army_list, None)
        print(
            f"| {name} | {level[0]:.1%} | {rolled[0]:.1%} | {rolled[1]:.1%} | {rolled[2]:.1f} |", flush=True
        )
        costs += [level[3], rolled[3]]
    each = (time.process_time() - start) / len(costs) / BATTLES * 1000
    print(f"A battle costs {sum(costs) / len(costs):.1f} times as much as its dice; under {each:.1f} ms.")


if __name__ == "__main__":
    for name in sys.argv[1:] or EDITIONS:
        measure(name)
