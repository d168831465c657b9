"""Independent jobs on all cores, for a command that does nothing else meanwhile."""

import multiprocessing
import os
from collections.abc import Callable, MutableSequence, Sequence
from concurrent.futures import FIRST_EXCEPTION, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeAlias, TypeVar

from bot.school.workers import WorkerLost, become_a_worker, starting_workers

Result = TypeVar("Result")
Tick: TypeAlias = Callable[[], None]

REPORT_SECONDS = 0.1
MOST_PROCESSES = 61
"""Windows cannot wait for more."""

_ticks: MutableSequence[int] = []
"""In a worker: one counter for each job, in memory that the command shares."""


def on_all_cores(jobs: Sequence[Callable[[Tick], Result]], report: Callable[[int], None]) -> list[Result]:
    """Each job may tick as it goes, and `report` is told the total. The first error, or Ctrl-C, ends them all."""
    context, others = multiprocessing.get_context("spawn"), set(multiprocessing.active_children())
    ticks: Any = context.RawArray("q", len(jobs))
    with ProcessPoolExecutor(min(len(jobs), _cores(), MOST_PROCESSES), context, _join, (ticks,)) as pool:
        try:
            with starting_workers():
                futures = [pool.submit(_do, job, number) for number, job in enumerate(jobs)]
            waiting = set(futures)
            while waiting:
                done, waiting = wait(waiting, REPORT_SECONDS, FIRST_EXCEPTION)
                for future in done:
                    future.result()
                report(sum(ticks))
        except BaseException as error:
            for process in set(multiprocessing.active_children()) - others:
                process.kill()
            if isinstance(error, BrokenProcessPool):
                raise WorkerLost("a worker process died") from None
            raise
    return [future.result() for future in futures]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _join(ticks: MutableSequence[int]) -> None:
    global _ticks
    _ticks = ticks
    become_a_worker()


def _do(job: Callable[[Tick], Result], number: int) -> Result:
    def tick() -> None:
        _ticks[number] += 1

    return job(tick)
