"""What a club's own rules cost: ten times the armies, and ten times the tables.

    python benchmarks/club.py [armies] [tables]

All times are processor time. The two sides of a ratio take turns, and the median is given.
"""

import sys
import time
from statistics import median

from strategikon.bots.playing import play
from strategikon.bots.roster import bot_named
from strategikon.campaign.steps.aftermath import BattleDecided
from strategikon.core.dice import secret_from_seed
from strategikon.core.game import Game
from strategikon.scenarios.loading import from_text

ROUNDS = 9
REGIONS = 60
ARMY = '"1x3Kn (Gen), 3x3Cv, 6x4Sp, 2x2Ps"'
TABLE = """
[tables.omens{number}]
when = "{when}"
for = "{scope}"
if = {{ cities = "1+" }}
dice = "2d6"
rows = [
  {{ on = "2-4", say = "Famine in {{region}}.", piety = -1 }},
  {{ on = 7, say = "Alms?", choose = [{{ say = "Give", piety = 1 }}, {{ say = "Refuse", piety = -1 }}] }},
  {{ on = "10+", say = "Volunteers join {{realm}}.", elements = 1, piety = 1 }},
]
"""


def campaign(realms, armies, tables=0):
    """The map is always the same ring of regions."""
    lines = ['game = "campaign"', "years = 2", "figures.piety = 3"]
    lines.append('rules = { battles = "program", ends_with_conquest = false, tribute = false }')
    for realm in range(realms):
        own = ", ".join(f"Host{realm}x{army} = {ARMY}" for army in range(armies))
        lines.append(f'realms.Realm{realm} = {{ ruler = "King{realm}", armies = {{ {own} }} }}')
    for region in range(REGIONS):
        realm, place = divmod(region, REGIONS // realms)
        routes = f'["City{(region + 1) % REGIONS}", "City{(region + 7) % REGIONS}"]'
        capital = str(place == 0).lower()
        lines.append(
            f'regions.City{region} = {{ realm = "Realm{realm}", capital = {capital}, land = {routes} }}'
        )
    times, scopes = ("opening", "spring", "summer", "autumn", "winter"), ("realm", "army")
    lines += [TABLE.format(number=n, when=times[n % 5], scope=scopes[n % 2]) for n in range(tables)]
    return "\n".join(lines)


def seconds(text, bot, seeds):
    """The time to read the scenario and play it to the end, and the battles that were fought."""
    start, battles = time.process_time(), 0
    for seed in seeds:
        rules = from_text(text, "benchmark").rules
        records = play(Game.begin(rules, secret_from_seed(seed)), dict.fromkeys(rules.seats, bot_named(bot)))
        battles += sum(isinstance(event, BattleDecided) for record in records for event in record.events)
    return time.process_time() - start, battles


def compare(title, small, large):
    for bot in ("random", "steady"):
        seconds(small, bot, [0])  # this warms the caches
        seeds = [(2 * n, 2 * n + 1) for n in range(ROUNDS)]
        runs = [(*seconds(large, bot, each), *seconds(small, bot, each)) for each in seeds]
        ratios = [slow / quick for slow, _, quick, _ in runs]
        battles = f"{sum(run[1] for run in runs)} battles against {sum(run[3] for run in runs)}"
        spread = f"{min(ratios):.1f} to {max(ratios):.1f}"
        print(
            f"{title}, among {bot} bots: {median(ratios):.1f} times as long ({spread}); {battles}", flush=True
        )


def main(*parts):
    parts = parts or ("armies", "tables")
    if "armies" in parts:
        compare("60 armies in 10 realms against 6 in 6", campaign(6, 1), campaign(10, 6))
    if "tables" in parts:
        compare("200 tables against 20", campaign(6, 2, 20), campaign(6, 2, 200))


if __name__ == "__main__":
    main(*sys.argv[1:])
