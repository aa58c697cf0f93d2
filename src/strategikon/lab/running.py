"""Running experiments to the end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from strategikon.lab.experiment import Experiment
from strategikon.lab.findings import Findings
from strategikon.lab.journal import Journal
from strategikon.lab.workers import cores, play_all


@dataclass(frozen=True, slots=True)
class Bench:
    """How the work is done. None of this changes a result."""

    jobs: int | None = None  # None for all cores
    scheduler: str | None = None
    keep: Path | None = None  # a folder in which the games stay after the run


def run(
    experiments: Sequence[Experiment],
    games: int,
    bench: Bench,
    on_progress: Callable[[int], None] = lambda played: None,
) -> list[Findings]:
    """`on_progress` is told how many games are done: first those of an earlier run, then after each."""
    journals = {experiment: Journal(experiment, bench.keep) for experiment in experiments}
    played = {experiment: journal.read() for experiment, journal in journals.items()}
    work = [(each, number) for number in range(games) for each in journals if number not in played[each]]
    done = games * len(journals) - len(work)
    on_progress(done)
    for experiment, trial in play_all(work, bench.jobs or cores(), bench.scheduler):
        journals[experiment].add(trial)
        played[experiment][trial.number] = trial
        done += 1
        on_progress(done)
    for journal in () if bench.keep else journals.values():
        journal.discard()
    return [Findings(each, [played[each][number] for number in range(games)]) for each in experiments]
