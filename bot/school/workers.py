"""A worker process, which keeps heavy work away from the event loop that answers clicks.

It is one process and one pipe, because a ProcessPoolExecutor hangs for good if its worker is killed half way
through sending a result.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator, MutableSequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from types import ModuleType
from typing import Any, TypeVar, TypeVarTuple

from bot.base import memory

log = logging.getLogger(__name__)

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

NICENESS = 10
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
HURRY, TICKS = range(2)

_board: MutableSequence[int] = [0, 0]
"""In a worker, this is memory that it shares with its parent."""


class WorkerLost(Exception):
    """The process ended without an answer."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spell(seconds: float) -> Callable[[], bool]:
    """For a job that may stop at any point. It tells whether the time is up, or someone is waiting for the worker."""
    deadline = time.perf_counter() + seconds
    return lambda: bool(_board[HURRY]) or time.perf_counter() > deadline


def tick() -> None:
    """For a job whose progress is shown."""
    _board[TICKS] += 1


class Runner:
    """Runs work on the spot, for terminal commands, which have no clicks to answer."""

    async def run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        return function(*arguments)

    def hurry(self, on: bool) -> None:
        """End the `spell` of its job."""

    def close(self) -> None:
        """It can be used again afterwards."""


class Worker(Runner):
    """One process, started on first use and replaced if it dies or sticks."""

    def __init__(self, stuck_seconds: float | None = 600) -> None:
        self._stuck_seconds = stuck_seconds
        self._board: Any = multiprocessing.RawArray("q", len(_board))
        self._child: _Child | None = None

    @property
    def ticks(self) -> int:
        return int(self._board[TICKS])

    async def run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """The work must be safe to repeat: a worker that is lost gets one successor."""
        result: Result
        job = function, arguments
        try:
            result, error = await self._attempt(job)
        except WorkerLost as lost:
            log.warning("Starting a new worker, since %s", lost)
            result, error = await self._attempt(job)
        if error:
            raise error
        return result

    async def _attempt(self, job: object) -> Any:
        child = self._child = self._child or _Child(self._board)
        try:
            async with asyncio.timeout(self._stuck_seconds):
                return await asyncio.wrap_future(child.courier.submit(child.exchange, job))
        except (EOFError, OSError):  # A timeout is one too.
            self.close()
            raise WorkerLost(f"process {child.process.pid} died or stuck") from None

    def hurry(self, on: bool) -> None:
        self._board[HURRY] = on

    def close(self) -> None:
        if self._child:
            self._child.process.kill()
            self._child.courier.shutdown(wait=False)
            self._child = None


class _Child:
    def __init__(self, board: MutableSequence[int]) -> None:
        # A fork would inherit the database's lock and connections.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end, board))
        with far_end, _stop_signals_held(), _main_hidden():
            self.process.start()
        self.courier = ThreadPoolExecutor(1)
        """It carries one job at a time, so a job that is cancelled leaves its answer to no other."""

    def exchange(self, job: object) -> Any:
        self._pipe.send(job)
        return self._pipe.recv()


def _serve(pipe: Connection, board: MutableSequence[int]) -> None:
    global _board
    _board = board
    # Ctrl-C and service managers signal every process. The bot decides when its workers end.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    memory.share_one_heap()
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(*pipe.recv()))


def _outcome(function: Callable[..., object], arguments: tuple[object, ...]) -> tuple[object, Exception | None]:
    try:
        return function(*arguments), None
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return None, error


@contextmanager
def _main_hidden() -> Iterator[None]:
    """A child would run the launching script again, and one with no `__main__` guard would start a second bot."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


@contextmanager
def _stop_signals_held() -> Iterator[None]:
    """A child inherits the mask, which covers the second that it takes to start and to ignore them."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    _do_without_a_tracker()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _do_without_a_tracker() -> None:
    """multiprocessing would start a process of 8 MB to clear away semaphores, of which there are none.

    Starting it would also unblock the signals. With somewhere to write to, it takes that for running.
    """
    tracker: Any = vars(resource_tracker)["_resource_tracker"]
    tracker._fd = tracker._fd or os.open(os.devnull, os.O_WRONLY)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
