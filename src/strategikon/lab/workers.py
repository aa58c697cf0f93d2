"""Where games are played: in this process, on this machine's cores, or on a Dask cluster."""

import os
import signal
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from importlib import import_module
from itertools import islice
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import Any

from strategikon.core.errors import Mistake
from strategikon.lab.experiment import Experiment
from strategikon.lab.trial import Trial, run_trial

Job = tuple[Experiment, int]

_IN_HAND = 4  # games for each worker, so that none stands idle
_CONNECT_SECONDS = 10


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_all(work: list[Job], jobs: int, scheduler: str | None = None) -> Iterator[tuple[Experiment, Trial]]:
    """Each game as it ends. A game depends on its number alone, so the order doesn't matter."""
    jobs = min(jobs, len(work))
    if not work or (jobs == 1 and not scheduler):
        yield from ((experiment, run_trial(experiment, number)) for experiment, number in work)
        return
    with _cluster(scheduler) if scheduler else _processes(jobs) as (executor, workers):
        try:
            yield from _as_they_end(executor, work, workers * _IN_HAND)
        except BrokenExecutor:
            raise Mistake("A worker was stopped. Run the same command again to go on.") from None


def _as_they_end(executor: Executor, work: Iterable[Job], most: int) -> Iterator[tuple[Experiment, Trial]]:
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
    # Forking is unsafe here: the progress bar has a thread.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), initializer=_go_with_parent)
    try:
        yield pool, jobs
    finally:
        pool.shutdown(cancel_futures=True)


def _go_with_parent() -> None:
    """A worker ends quietly on Ctrl-C, and doesn't outlive a command that was killed."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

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
    with client:
        # A cluster may grow as work arrives, so there is work in hand even with no worker yet.
        yield client.get_executor(pure=False), max(cores(), sum(client.nthreads().values()))
