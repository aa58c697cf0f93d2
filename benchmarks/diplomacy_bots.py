"""The time of a bot's turn, against the time that PyPI's `diplomacy` takes to process a phase.

uv run --with diplomacy python benchmarks/diplomacy_bots.py
"""

import time
from collections import defaultdict
from statistics import mean

from diplomacy import Game as Peer

from strategikon.bots.diplomacy import steady, strong
from strategikon.bots.playing import decide
from strategikon.core.game import Game
from strategikon.scenarios.loading import load

GAMES = 5
YEARS = 15


def timed_game(board: str, number: int, times: dict[str, list[float]]) -> None:
    """A game among `steady`. The peer follows it, and `strong` is asked for one seat in each movement."""
    game = Game.begin(load(board, settings=[f"years={YEARS}"]).rules, f"benchmark {number}")
    peer = Peer() if board == "standard" else None
    while game.prompts:
        step, moving = game.prompts[0].step, game.prompts[0].kind == "movement"
        for prompt in game.prompts:
            start = time.process_time()
            orders = decide(game, prompt, steady).orders
            times["steady" if moving else "steady, other phases"].append(time.process_time() - start)
            game.answer(prompt, orders)
        if moving:
            start = time.process_time()
            decide(game, game.prompts[number % len(game.prompts)], strong)
            times["strong"].append(time.process_time() - start)
        answers = game.resolve(step).answers
        if peer:
            while peer.get_current_phase() != step:
                peer.process()
            for power, orders in answers.items():
                peer.set_orders(power, list(orders))
            start = time.process_time()
            peer.process()
            times["peer" if moving else "peer, other phases"].append(time.process_time() - start)


def main() -> None:
    for board in ("standard", "barbaria"):
        times: dict[str, list[float]] = defaultdict(list)
        for number in range(GAMES):
            timed_game(board, number, times)
        for name, taken in sorted(times.items()):
            print(f"{board}, {name}: {1000 * mean(taken):.2f} ms, at most {1000 * max(taken):.0f}")
        if board == "standard":
            print(f"A steady turn is {mean(times['steady']) / mean(times['peer']):.2f} of the peer's.")
            ours, theirs = (times[name] + times[f"{name}, other phases"] for name in ("steady", "peer"))
            print(f"Over all phases it is {mean(ours) / mean(theirs):.2f}.")


if __name__ == "__main__":
    main()
