"""Run experiments in this process, on all cores or on a Dask cluster, and record each game as it ends."""

import gc
import hashlib
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from itertools import islice
from multiprocessing import get_context, parent_process
from pathlib import Path
from threading import Thread
from typing import Any

from platformdirs import user_cache_path
from pydantic import TypeAdapter, ValidationError

import strategikon
from strategikon.core.errors import Mistake
from strategikon.core.frozen import dataclass
from strategikon.lab.experiment import Experiment, Trial, run_trial
from strategikon.lab.findings import Findings

_TRIAL = TypeAdapter(Trial)
Job = tuple[Experiment, int]

_QUEUED = 4  # games queued for each worker, so that none is idle
_CONNECT_SECONDS = 10
_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more workers there
_GO_ON = "The games played so far are kept. Run the same command again to go on."


@cache
def _source_hash() -> bytes:
    """A hash of the program, so that games played by another version are never mixed in."""
    files = sorted(Path(strategikon.__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()


class Journal:
    """A file with a line for each finished game, so that an interrupted run can continue."""

    def __init__(self, experiment: Experiment, folder: Path | None = None) -> None:
        digest = hashlib.sha256(_source_hash() + repr(experiment).encode()).hexdigest()
        self.path = (folder or user_cache_path("strategikon") / "lab") / f"{digest[:24]}.jsonl"

    def read(self) -> dict[int, Trial]:
        trials = {}
        for line in self.path.read_bytes().splitlines() if self.path.is_file() else ():
            with suppress(ValidationError):  # a line that an interruption cut short
                trial = _TRIAL.validate_json(line)
                trials[trial.number] = trial
        return trials

    def add(self, trial: Trial) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                file.write(b"\n" + _TRIAL.dump_json(trial))
        except OSError as error:
            raise Mistake(
                f"{self.path} can't be written: {error.strerror}. Name another folder with --keep."
            ) from None

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_all(work: list[Job], jobs: int, scheduler: str | None = None) -> Iterator[tuple[Experiment, Trial]]:
    """Yield each game as it ends. A game depends on its number alone, so the order doesn't matter."""
    jobs = min(jobs, len(work))
    if not work or (jobs == 1 and not scheduler):
        yield from ((experiment, run_trial(experiment, number)) for experiment, number in work)
        return
    with _cluster(scheduler) if scheduler else _processes(jobs) as (executor, workers):
        yield from _as_completed(executor, work, workers * _QUEUED)


def _as_completed(executor: Executor, work: Iterable[Job], most: int) -> Iterator[tuple[Experiment, Trial]]:
    waiting = iter(work)
    running: dict[Future[Trial], Experiment] = {}
    while True:
        running |= {executor.submit(run_trial, *job): job[0] for job in islice(waiting, most - len(running))}
        if not running:
            return
        for ended in wait(running, return_when=FIRST_COMPLETED).done:
            yield running.pop(ended), ended.result()


@contextmanager
def _processes(jobs: int) -> Iterator[tuple[Executor, int]]:
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    # Forking is unsafe here: the progress bar has a thread.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), initializer=_start_worker)
    try:
        yield pool, jobs
    except BrokenExecutor:
        raise Mistake(f"A worker was stopped. {_GO_ON}") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """A worker ends quietly on Ctrl-C, and doesn't outlive a command that was killed."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    gc.set_threshold(10_000)  # by default, looking for garbage takes a tenth of a game's time
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        dask: Any = import_module("distributed")
    except ImportError:
        raise Mistake(
            "--scheduler needs Dask, in the extra called cluster: uv run --extra cluster ..."
        ) from None
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Mistake(f"No Dask scheduler answers at {address}: {error}") from None
    try:
        with client:
            # A cluster may grow as work arrives, so games are queued even if it has no worker yet.
            yield client.get_executor(pure=False), max(cores(), sum(client.nthreads().values()))
    except dask.KilledWorker:
        raise Mistake(f"The cluster's workers keep stopping. {_GO_ON}") from None
    except (CancelledError, dask.client.ClosedClientError, OSError, TypeError) as error:
        # If a result is lost just as it arrives, Dask's executor tries to unpack it as an exception.
        if isinstance(error, TypeError) and f"non-iterable {Trial.__name__}" not in str(error):
            raise
        raise Mistake(f"The connection to the Dask scheduler at {address} was lost. {_GO_ON}") from None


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
