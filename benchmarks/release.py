"""This checkout beside a released commit: whether games go the same way, and how long a campaign takes.

    python benchmarks/release.py [COMMIT]
    python benchmarks/release.py --strong [COMMIT]    # only the time of a Diplomacy turn of `strong`

Each side plays in a process of its own, with the same dependencies.
"""

import gc
import io
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from zipfile import ZipFile

ROOT = Path(__file__).parents[1]
RELEASED = "b216317"
SCENARIOS = ("baltic-1380", "justinian-533", "solo-kingdoms", "battle", "standard", "barbaria")
SEEDS, TIMED_GAMES, ROUNDS = 20, 8, 5


def records(scenario, bot, seed):
    from strategikon.bots.playing import play
    from strategikon.bots.roster import bot_named
    from strategikon.core.dice import secret_from_seed
    from strategikon.core.game import Game

    game = Game.begin(scenario.rules, secret_from_seed(seed))
    return play(game, dict.fromkeys(scenario.rules.seats, bot_named(bot)))


def history(name):
    """Each seed's steps, with their orders, rolls and events."""
    from pydantic_core import to_jsonable_python

    from strategikon.scenarios.loading import load

    def step(record):
        events = [[type(e).__name__, e.rule, to_jsonable_python(e, fallback=str)] for e in record.events]
        return [record.step, dict(record.answers), record.rolls, events]

    return [[step(record) for record in records(load(name), "steady", seed)] for seed in range(SEEDS)]


def seconds(bot):
    """Processor time for a ten-year campaign, as the mean of the three built-in ones."""
    from strategikon.scenarios.loading import load

    scenarios = [load(name, settings=["years=10"]) for name in SCENARIOS[:3]]
    for scenario in scenarios:  # imports and building the rules are not part of a campaign
        list(records(scenario, bot, TIMED_GAMES))  # with a seed that is not timed
    start = time.process_time()
    for scenario in scenarios:
        for seed in range(TIMED_GAMES):
            list(records(scenario, bot, seed))
    return (time.process_time() - start) / (len(scenarios) * TIMED_GAMES)


def opening(bot):
    """Processor time for the first seat's opening in the three campaigns, with nothing kept from before."""
    from strategikon.bots.playing import decide
    from strategikon.bots.roster import bot_named
    from strategikon.core.game import Game
    from strategikon.scenarios.loading import load

    games = [Game.begin(load(name).rules, "opening") for name in SCENARIOS[:3]]
    for game in games:
        while game.prompts[0].kind != "opening":
            game.resolve(game.prompts[0].step)
        decide(game, game.prompts[0], bot_named("steady"))  # for the imports
    start = time.process_time()
    for game in games:
        decide(game, game.prompts[0], bot_named(bot))
    return time.process_time() - start


def strong_turn(board):
    """Processor time for a movement turn, with its suggestions, in two eight-year games among `steady`."""
    from strategikon.bots.playing import decide, play
    from strategikon.bots.roster import bot_named
    from strategikon.core.game import Game
    from strategikon.core.view import view_of
    from strategikon.scenarios.loading import load

    rules, strong, times = load(board, settings=["years=8"]).rules, bot_named("strong"), []
    for seed in ("one", "two"):
        game = Game.begin(rules, seed)
        for record in play(game, dict.fromkeys(rules.seats, bot_named("steady"))):
            if record.step[-1] in "MRA" and game.prompts and game.prompts[0].kind == "movement":
                prompt, start = game.prompts[len(times) % len(game.prompts)], time.process_time()
                if hasattr(strong, "suggest"):
                    strong.suggest(view_of(game, prompt.seat), prompt.seat)
                decide(game, prompt, strong)
                times.append(time.process_time() - start)
    return sum(times) / len(times)


def ask(source, *job):
    environment = os.environ | {"PYTHONPATH": str(source)}
    return json.loads(subprocess.check_output([sys.executable, __file__, "--job", *job], env=environment))


def differs(old, new):
    """An event's data may gain keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return any(key not in new or differs(value, new[key]) for key, value in old.items())
    if isinstance(old, list) and isinstance(new, list):
        return len(old) != len(new) or any(map(differs, old, new))
    return old != new


def compare(released, current):
    for name in SCENARIOS:
        old, new = ask(released, "history", name), ask(current, "history", name)
        same = sum(not differs(*pair) for pair in zip(old, new, strict=True))
        print(f"{name}: {same} of {SEEDS} games have the same steps, orders, rolls and events")
    for job, bot, what in (
        ("seconds", "random", "ten years among random bots take"),
        ("seconds", "steady", "ten years among steady bots take"),
        ("opening", "strong", "a strong bot's opening takes"),
    ):
        ratios = [ask(current, job, bot) / ask(released, job, bot) for _ in range(ROUNDS)]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"{what} {median(ratios):.2f} times as long as released ({spread})")


def compare_strong(released, current):
    for board in SCENARIOS[4:]:
        ratios = [ask(current, "strong_turn", board) / ask(released, "strong_turn", board) for _ in range(3)]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"{board}: a turn of strong takes {median(ratios):.2f} times as long as released ({spread})")


@contextmanager
def unpacked(commit):
    """A temporary folder with that commit's source and manual."""
    archive = subprocess.check_output(["git", "archive", "--format=zip", commit, "src", "docs"], cwd=ROOT)
    with TemporaryDirectory() as folder:
        ZipFile(io.BytesIO(archive)).extractall(folder)
        yield Path(folder)


def main(comparison, commit=RELEASED):
    with unpacked(commit) as folder:
        comparison(folder / "src", ROOT / "src")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--job"]:
        gc.set_threshold(10_000)  # as in the lab's workers, but for both sides
        jobs = {"history": history, "seconds": seconds, "opening": opening, "strong_turn": strong_turn}
        print(json.dumps(jobs[sys.argv[2]](sys.argv[3])))
    elif sys.argv[1:2] == ["--strong"]:
        main(compare_strong, *sys.argv[2:])
    else:
        main(compare, *sys.argv[1:])
