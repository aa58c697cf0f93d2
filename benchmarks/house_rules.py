"""Whether blight and trade cards do anything in real play, and what each module costs in time.

python benchmarks/house_rules.py [BOT] [GAMES]
"""

import sys
import time
from collections import Counter

from strategikon.bots.playing import play
from strategikon.bots.roster import bot_named
from strategikon.core.dice import secret_from_seed
from strategikon.core.game import Game
from strategikon.scenarios.loading import load

HAPPENINGS = {
    "a rebellion": lambda kind, event: kind == "Rebelled",
    "a civil war ended": lambda kind, event: kind == "CivilWarEnded",
    "a desolation": lambda kind, event: kind == "Blighted" and event.desolated,
    "value lost to desolation": lambda kind, event: kind == "LaidWaste",
    "a mercenary element": lambda kind, event: kind == "Raised" and event.mercenaries,
    "a captured bank": lambda kind, event: kind == "BankTaken",
}
MIXES = (
    ("basic", ""),
    ("basic", "blight, trade-cards"),
    ("civilized", ""),
    ("civilized", "blight, trade-cards"),
)


def events_of(rules, bot, seed):
    game = Game.begin(rules, secret_from_seed(seed))
    return [
        event for record in play(game, dict.fromkeys(rules.seats, bot_named(bot))) for event in record.events
    ]


def count_happenings(bot, games):
    rules, campaigns = load("solo-kingdoms").rules, Counter()
    for seed in range(games):
        events = events_of(rules, bot, seed)
        for name, happened in HAPPENINGS.items():
            campaigns[name] += any(happened(type(event).__name__, event) for event in events)
    print(f"Of {games} solo-kingdoms campaigns between {bot} bots, those with")
    for name in HAPPENINGS:
        print(f"  {name}: {campaigns[name]}")


def compare_costs(games=15):
    costs = {}
    for economy, modules in MIXES:
        rules = load("solo-kingdoms", (), [f"economy={economy}", f'modules="{modules}"']).rules
        start = time.process_time()
        events = [event for seed in range(games) for event in events_of(rules, "random", seed)]
        years = games + sum(type(event).__name__ == "YearEnded" for event in events)
        costs[economy, modules] = (time.process_time() - start) / years
    print("Processor time for a year of random play, against the basic economy alone")
    for (economy, modules), cost in costs.items():
        print(f"  {economy} {modules}: {cost / costs[MIXES[0]]:.1f}")


if __name__ == "__main__":
    count_happenings(*sys.argv[1:2] or ["steady"], int(*sys.argv[2:3] or [200]))
    compare_costs()
