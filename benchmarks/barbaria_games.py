"""Random games of Barbaria, in search of a crash, a dead end or a broken invariant.

uv run python -m benchmarks.barbaria_games [GAMES]
"""

import sys
from collections import Counter

from strategikon.scenarios.loading import load
from tests.diplomacy.random_games import random_game

YEARS = 20


def main(games: int) -> None:
    rules = load("barbaria", settings=[f"years={YEARS}"]).rules
    seen: Counter[str] = Counter()
    for seed in range(games):
        seen += random_game(rules, seed)
    print(f"{games} games of {YEARS} years kept every invariant. What happened in them:")
    for kind, count in seen.most_common():
        print(f"{count:>10,} {kind}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
