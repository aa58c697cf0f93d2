"""How much each method of troop quality changes who wins, and how long battles last."""

from collections import Counter
from itertools import permutations
from statistics import mean

from strategikon.battle.army_lists import read_army_list
from strategikon.battle.combat_table import standard_table
from strategikon.battle.forces import Force
from strategikon.battle.line import Report
from strategikon.battle.line.battle import fight
from strategikon.battle.quality import grading
from strategikon.battle.quality.methods import Method
from strategikon.battle.quality.naming import BY_LOT
from strategikon.core.dice import Dice, secret_from_seed
from strategikon.scenarios.loading import load

SEEDS = 300  # for each army attacking each other one
METHODS = {
    "None": None,
    "1: one pair": Method(1),
    "2: three pairs": Method(2, 3),
    "2: six pairs": Method(2, 6),
    "3: a d6 of pairs": Method(3),
    "4: a die each": Method(4),
}


def fought(sides: tuple[Force, Force], method: Method | None, seed: str) -> tuple[Report, list[int]]:
    """A battle in which both sides draw lots, and the sum of each side's qualities."""
    dice = Dice(seed)
    if method:
        graded = grading.by_method(grading.ungraded("quality", sides), method, dice).state
        if not graded.lists:
            graded = grading.resolve(graded, {side.name: (BY_LOT,) for side in sides}, dice).state
        sides = graded.graded(sides[0]), graded.graded(sides[1])
    return fight(*sides, dice, "battle", standard_table()), [sum(side.quality) for side in sides]


def main() -> None:
    armies = {name: read_army_list(text).pick() for name, text in load("battle").data["lists"].items()}
    forces = [Force(name, army.general or "", army.elements) for name, army in armies.items()]
    pairings = [pair for pair in permutations(forces, 2) for _ in range(SEEDS)]
    print("| Method | Winner differs | Stronger army wins | Bounds | Drawn |\n|---|---|---|---|---|")
    plain, wins = [], Counter()
    for title, method in METHODS.items():
        battles = [fought(pair, method, secret_from_seed(seed)) for seed, pair in enumerate(pairings)]
        winners = [report.result.winner for report, _ in battles]
        # Who beat whom.
        pairs = [
            (a.name, d.name) if w == a.name else (d.name, a.name)
            for (a, d), w in zip(pairings, winners, strict=True)
            if w
        ]
        if method is None:
            plain, wins = winners, Counter(pairs)
        differs = mean(winner != before for winner, before in zip(winners, plain, strict=True))
        stronger = mean(wins[pair] > wins[pair[::-1]] for pair in pairs)
        bounds, drawn = mean(report.bounds for report, _ in battles), mean(w is None for w in winners)
        print(f"| {title} | {differs:.1%} | {stronger:.1%} | {bounds:.2f} | {drawn:.1%} |", flush=True)
    luckier = [
        report.result.winner == pair[sums[1] > sums[0]].name
        for pair, (report, sums) in zip(pairings, battles, strict=True)
        if sums[0] != sums[1] and report.result.winner
    ]
    print(
        f"In method 4, the side with the better sum of qualities wins {mean(luckier):.1%} of {len(luckier)}."
    )


if __name__ == "__main__":
    main()
