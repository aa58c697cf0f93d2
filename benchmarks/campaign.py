"""Whole campaigns in memory, battles included: how fast, and how the cost grows with the years."""

import time

from strategikon.bots.playing import play
from strategikon.bots.random_bot import random_bot
from strategikon.core.dice import secret_from_seed
from strategikon.core.game import Game
from strategikon.scenarios.loading import load
from strategikon.scenarios.scenario import Scenario

GAMES = 30


def run(scenario: Scenario, seed: int) -> tuple[float, int, int]:
    """Seconds of CPU, steps and battles."""
    rules, start = scenario.rules, time.process_time()
    game = Game.begin(rules, secret_from_seed(seed))
    records = play(game, dict.fromkeys(rules.seats, random_bot))
    battles = [sum(type(event).__name__ == "BattleFought" for event in step.events) for step in records]
    return time.process_time() - start, len(battles), sum(battles)


def main() -> None:
    # Random players all submit to one realm within decades, which would end the long campaign early.
    settings = ["rules.ends_with_conquest=false"]
    short, long = (load("baltic-1380", settings=[*settings, f"years={years}"]) for years in (10, 100))
    runs = {10: [], 100: []}
    for seed in range(GAMES):
        runs[10].append(run(short, seed))
        if seed % 3 == 0:
            runs[100].append(run(long, seed))
    seconds = {}
    for years, results in runs.items():
        seconds[years], steps, battles = (sum(column) / len(results) for column in zip(*results, strict=True))
        each = f"{seconds[years] / steps * 1000:.2f} ms a step"
        print(f"{years} years: {seconds[years]:.3f} s, {steps:.0f} steps, {battles:.0f} battles; {each}")
    print(f"ten-year campaigns a second: {1 / seconds[10]:.1f}")
    print(f"a hundred years cost {seconds[100] / seconds[10]:.1f} times as much (at most 12)")


if __name__ == "__main__":
    main()
