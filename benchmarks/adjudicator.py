"""The adjudicator's speed, as ratios of processor time taken in one run.

uv run --with diplomacy python benchmarks/adjudicator.py ../shared/data/real_games.jsonl
"""

import gc
import io
import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from diplomacy import Game

from strategikon.adjudicator import Adjudicator, Position
from strategikon.cli.commands.adjudicate import adjudicate
from strategikon.core.names import fold
from strategikon.diplomacy import events, variant
from strategikon.diplomacy import orders as notation
from strategikon.diplomacy.facts import facts
from strategikon.diplomacy.movement import options
from strategikon.diplomacy.movement.known_orders import known_orders
from strategikon.diplomacy.play.rules import DiplomacyRules
from strategikon.diplomacy.text import reading
from strategikon.scenarios.scenario import Scenario

ROUNDS, STRETCHES = 4, 40
CACHES = (
    notation.standard_order,
    notation.spelt,
    known_orders,
    options._fixed_options,
    variant._builds_in,
    events.shared_cause,
    reading._closest_fit,
    fold,
)
THRESHOLD = gc.get_threshold()
Turn = tuple[Position, dict[str, list[str]]]
Laps = Iterator[float]  # the time of each phase of a job


def best(*jobs: Callable[[], Laps]) -> list[float]:
    """Jobs take turns, each starting with nothing remembered. Each stretch of one counts at its best."""
    laps: list[list[list[float]]] = [[] for _ in jobs]
    for _ in range(ROUNDS):
        for job, taken in zip(jobs, laps, strict=True):
            for cache in CACHES:
                cache.cache_clear()
            gc.set_threshold(*THRESHOLD)  # the job `command` raises it
            gc.collect()
            gc.freeze()  # or the collector would walk the benchmark's own data in the job's time
            taken.append(list(job()))
    return [sum(map(min, zip(*map(_stretches, taken), strict=True))) for taken in laps]


def _stretches(laps: list[float]) -> list[float]:
    cuts = [len(laps) * number // STRETCHES for number in range(STRETCHES + 1)]
    return [sum(laps[start:end]) for start, end in pairwise(cuts)]


def replay(judge: Adjudicator, games: list[Any]) -> Iterator[Turn]:
    for game in games:
        position = judge.position()
        for step in game["steps"]:
            position = _brought_to(judge, position, step["phase"])
            if step["phase"] == str(position.phase):
                yield position, step["orders"]
                position = judge.resolve(position, step["orders"]).position


def _brought_to(judge: Adjudicator, position: Position, phase: str) -> Position:
    """The records leave out phases in which nobody gave an order."""
    while _key(str(position.phase)) < _key(phase):
        position = judge.resolve(position, {}).position
    return position


def _key(phase: str) -> tuple[str, int, str]:
    return phase[1:-1], "SFW".index(phase[0]), phase[-1]


def peer_replay(games: list[Any], legal_orders: bool = False) -> Laps:
    """The time in its adjudication alone, or in its legal orders alone: making a game is left out."""
    for game in games:
        peer = Game()
        for step in game["steps"]:
            while not peer.is_game_done and _key(peer.get_current_phase()) < _key(step["phase"]):
                peer.process()
            if peer.get_current_phase() != step["phase"]:
                continue
            start = time.process_time()
            if legal_orders:
                peer.get_all_possible_orders()
            listed = time.process_time()
            for power, orders in step["orders"].items():
                peer.set_orders(power, orders)
            peer.process()
            yield listed - start if legal_orders else time.process_time() - listed


def own_replay(judge: Adjudicator, games: list[Any], outcomes: bool) -> Laps:
    """Like the peer, it plays each game from its opening, so no position is left from an earlier run."""
    for game in games:
        position = judge.position()
        for step in game["steps"]:
            position = _brought_to(judge, position, step["phase"])
            if step["phase"] != str(position.phase):
                continue
            start = time.process_time()
            ruling = judge.resolve(position, step["orders"])
            position, read = ruling.position, ruling.events if outcomes else ()
            del ruling, read
            yield time.process_time() - start


def resolve_all(judge: Adjudicator, turns: list[Turn]) -> Laps:
    for position, orders in turns:
        start = time.process_time()
        judge.resolve(position, orders)
        yield time.process_time() - start


def list_all(judge: Adjudicator, turns: list[Turn], as_text: bool) -> Laps:
    for position, _ in turns:
        start = time.process_time()
        legal = judge.legal_orders(position)
        for orders in legal.values() if as_text else ():
            list(map(notation.spelt, orders))
        del legal
        yield time.process_time() - start


def command(path: Path) -> Laps:
    """A lap ends with each answer that it prints."""
    gc.set_threshold(200_000, 1)  # as `cli.main` does for every command
    times = [time.process_time()]

    class Output(io.StringIO):
        def write(self, text: str) -> int:
            times.append(time.process_time())
            return super().write(text)

    with redirect_stdout(Output()):
        adjudicate(path, as_json=True)
    return (end - start for start, end in pairwise(times))


def tenfold(judge: Adjudicator, games: list[Any]) -> tuple[Adjudicator, list[Turn]]:
    """Ten boards side by side, with every unit and order on each."""
    board = facts(judge.variant)

    def copy(value: Any, number: int) -> Any:
        if isinstance(value, dict):
            return {copy(key, number): copy(item, number) for key, item in value.items()}
        if isinstance(value, list):
            return [copy(item, number) for item in value]
        if not isinstance(value, str):
            return value
        known = judge.variant.board.province
        return " ".join(f"{word[:3]}{number}{word[3:]}" if word in known else word for word in value.split())

    def merged(table: Any) -> dict[str, Any]:
        whole: dict[str, Any] = {}
        for number in range(10):
            for key, value in copy(table, number).items():
                whole[key] = whole[key] + value if key in whole else value
        return whole

    keys = ("provinces", "army_adjacency", "fleet_adjacency", "start_units")
    rules = Scenario("ten", {"game": "diplomacy", "board": {key: merged(board[key]) for key in keys}}).rules
    assert isinstance(rules, DiplomacyRules)
    large = Adjudicator()
    large.variant = replace(rules.variant, victory=10 * judge.variant.victory)
    copies = [{"steps": [step | {"orders": merged(step["orders"])} for step in g["steps"]]} for g in games]
    return large, list(replay(large, copies))


def show(what: str, ours: float, other: float, phases: int) -> None:
    times = f"{ours / phases * 1e6:7.0f} µs against {other / phases * 1e6:5.0f}"
    print(f"{what:<44}{times}: {other / ours:5.2f} times")


def main(path: Path) -> None:
    games = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    judge = Adjudicator()
    turns = list(replay(judge, games))
    print(f"{len(games)} games, {len(turns)} phases. Time a phase:")
    library, outcomes, whole, typed, text, peer, peer_listing = best(
        partial(own_replay, judge, games, outcomes=False),
        partial(own_replay, judge, games, outcomes=True),
        partial(command, path),
        partial(list_all, judge, turns, as_text=False),
        partial(list_all, judge, turns, as_text=True),
        partial(peer_replay, games),
        partial(peer_replay, games, legal_orders=True),
    )
    show("With every outcome, against the peer", outcomes, peer, len(turns))
    show("The next position alone, against the peer", library, peer, len(turns))
    show("adjudicate --json, against the peer", whole, peer, len(turns))
    show("Legal orders, against the peer", typed, peer_listing, len(turns))
    show("Legal orders as text, against the peer", text, peer_listing, len(turns))

    dry = [
        turn for turn in turns if not any("VIA" in o or " C " in o for own in turn[1].values() for o in own)
    ]
    both = Adjudicator(rules=["multi-strength", "army-fleets"])
    off, on = best(partial(resolve_all, judge, dry), partial(resolve_all, both, dry))
    show("Without convoys, against both rules on", off, on, len(dry))
    large, large_turns = tenfold(judge, games)
    assert len(large_turns) == len(turns)
    small, big = best(partial(resolve_all, judge, turns), partial(resolve_all, large, large_turns))
    show("The board, against ten times the board", small, big, len(turns))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
