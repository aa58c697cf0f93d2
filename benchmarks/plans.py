"""Battle plans (K7): how often each wins, for every pair of the ready armies.

python benchmarks/plans.py [BATTLES [EDITION]]
"""

import sys
from collections import Counter
from itertools import permutations

from strategikon.battle.army_lists import read_army_list
from strategikon.battle.combat_table import CombatTable, edition_table, standard_table
from strategikon.battle.forces import Force
from strategikon.battle.line import LINE, PLANS, Plan
from strategikon.battle.line.battle import fight
from strategikon.core.dice import Dice, secret_from_seed
from strategikon.scenarios.loading import load


def share_won(table: CombatTable, army: Force, enemy: Force, plan: Plan, seeds: range) -> float:
    """The enemy advances in line. The army attacks in half of the battles, and a draw counts half."""
    won = 0.0
    for seed in seeds:
        way, dice = 1 if seed % 2 else -1, Dice(secret_from_seed(seed))
        winner = fight(*(army, enemy)[::way], dice, "battle", table, plans=(plan, LINE)[::way]).result.winner
        won += {army.name: 1, None: 0.5}.get(winner, 0)
    return won / len(seeds)


def main(battles: int, table: CombatTable) -> None:
    picked = {name: read_army_list(text, table).pick() for name, text in load("battle").data["lists"].items()}
    armies = [Force(name, army.general or "", army.elements) for name, army in picked.items()]
    print(f"| Army | Against | {' | '.join(PLANS)} | Best less worst, on new dice |")
    print("|---" * (len(PLANS) + 3) + "|")
    best_for, worst_for, spreads = Counter[str](), Counter[str](), []
    for army, enemy in permutations(armies, 2):
        won = {key: share_won(table, army, enemy, plan, range(battles)) for key, plan in PLANS.items()}
        worst, *_, best = sorted(won, key=won.__getitem__)
        # Picking the extremes of noisy figures overstates their distance, so those two fight again.
        again = [share_won(table, army, enemy, PLANS[k], range(battles, 2 * battles)) for k in (best, worst)]
        best_for[best] += 1
        worst_for[worst] += 1
        spreads.append(100 * (again[0] - again[1]))
        shares = " | ".join(f"{share:.0%}" for share in won.values())
        print(f"| {army.name} | {enemy.name} | {shares} | {spreads[-1]:.0f} |", flush=True)
    print(f"Pairs for which each plan is best: {dict(best_for)}; and worst: {dict(worst_for)}.")
    print(f"Best less worst: least {min(spreads):.0f}, mean {sum(spreads) / len(spreads):.0f} points.")


if __name__ == "__main__":
    count, *edition = sys.argv[1:] or ["1000"]
    main(int(count), edition_table(edition[0]) if edition else standard_table())
