"""What a campaign bot's decision costs, and what a second job gains. Run it on a quiet machine."""

import time
from collections import defaultdict
from statistics import fmean

from strategikon.bots.playing import play
from strategikon.bots.roster import BOTS
from strategikon.core.game import Game
from strategikon.lab.experiment import Experiment
from strategikon.lab.running import Bench, run
from strategikon.scenarios.loading import load

CAMPAIGNS = ("baltic-1380", "justinian-533", "solo-kingdoms")
GAMES = 120


def decisions(scenario: str) -> None:
    seconds = defaultdict(list)

    def timed(name):
        def bot(view, prompt, chance):
            start = time.process_time()
            decision = BOTS[name](view, prompt, chance)
            if prompt.kind in ("opening", "move", "invasion"):
                seconds[name, prompt.kind == "opening"].append(time.process_time() - start)
            return decision

        return bot

    rules = load(scenario).rules
    for strong in rules.seats[:2]:
        bots = {seat: timed("strong" if seat == strong else "steady") for seat in rules.seats}
        for _ in play(Game.begin(rules, strong), bots):
            pass
    for (name, opening), each in sorted(seconds.items()):
        what = "an opening" if opening else "in the field"
        print(f"{scenario}, {name}, {what}: mean {fmean(each) * 1000:.1f} ms, most {max(each) * 1000:.0f} ms")


def second_job() -> None:
    """By the clock, with the starting of the workers counted."""
    experiment, seconds, trials = Experiment.of(load(CAMPAIGNS[0]), ["steady"], seed=1), {}, {}
    for jobs in (1, 2):
        start = time.perf_counter()
        trials[jobs] = run([experiment], GAMES, Bench(jobs))[0].trials
        seconds[jobs] = time.perf_counter() - start
        print(f"{GAMES} games, {jobs} at a time: {seconds[jobs]:.1f} s")
    print(f"two jobs give {seconds[1] / seconds[2]:.2f} times one (at least 1.7)")
    print(f"the same results: {trials[1] == trials[2]}")


if __name__ == "__main__":
    second_job()
    for campaign in CAMPAIGNS:
        decisions(campaign)
