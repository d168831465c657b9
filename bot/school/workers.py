"""A worker process, which keeps heavy work away from the event loop that answers clicks.

It is one process and one pipe, because a ProcessPoolExecutor hangs for good if its worker is killed half way
through sending a result.
"""

import asyncio
import logging
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from types import ModuleType
from typing import Any, Protocol, TypeVar, TypeVarTuple

from greenlet import getcurrent, greenlet

from bot.base import memory
from bot.school.turns import Queue, Turns
from learner.pauses import at_each_pause

log = logging.getLogger(__name__)

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

SLICE_SECONDS = 0.1
STUCK_SECONDS = 120
"""For one slice."""
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class WorkerLost(Exception):
    """The process ended without an answer."""


class Runner(Protocol):
    async def run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result: ...


class Inline:
    """Runs work on the spot, for terminal commands, which have no clicks to answer."""

    async def run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        return function(*arguments)


class Worker:
    """One process, started on first use and replaced if it dies or sticks. Its jobs take turns, a slice at a time."""

    def __init__(self, niceness: int = 0) -> None:
        self._niceness = niceness
        self._child: _Child | None = None
        self._turns, self._numbers = Turns(), count()

    async def run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """The work must be safe to repeat: a worker that is lost gets one successor."""
        return await self.run_in_turn(Queue.OTHERS, function, *arguments)

    async def run_in_turn(
        self, queue: Queue, function: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        result: Result
        async with self._turns.take(queue) as give_way:
            # Not in the courier's thread, since the event loop may go on using a brain that is sent.
            job = pickle.dumps((function, arguments))
            try:
                result, error = await self._attempt(job, give_way)
            except WorkerLost as lost:
                log.warning("Starting a new worker, since %s", lost)
                result, error = await self._attempt(job, give_way)
        if error:
            raise error
        return result

    async def _attempt(self, job: bytes, give_way: Callable[[], Awaitable[None]]) -> Any:
        """If another job loses the process meanwhile, this one simply begins again in the next."""
        number = next(self._numbers)
        try:
            while True:
                self._child = self._child or _Child(self._niceness)
                if outcome := await self._child.advance(number, job):
                    return outcome
                await give_way()
        except WorkerLost:
            self.close()
            raise
        finally:
            if self._child:
                self._child.begun.discard(number)

    def close(self) -> None:
        if self._child:
            self._child.kill()
            self._child = None


class Queued:
    """A worker, through one of its queues."""

    def __init__(self, worker: Worker, queue: Queue) -> None:
        self._worker, self._queue = worker, queue

    async def run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        return await self._worker.run_in_turn(self._queue, function, *arguments)


class Either:
    """One worker or another, as the moment demands."""

    def __init__(self, own: Runner, shared: Runner, wants_own: Callable[[], bool]) -> None:
        self._own, self._shared, self._wants_own = own, shared, wants_own

    async def run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        return await (self._own if self._wants_own() else self._shared).run(function, *arguments)


class _Child:
    def __init__(self, niceness: int) -> None:
        # A fork would inherit the database's lock and connections.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, niceness))
        with far_end, starting_workers():
            self._process.start()
        self._courier = ThreadPoolExecutor(1)
        self.begun: set[int] = set()
        """The jobs that it holds, and that are still wanted."""

    async def advance(self, number: int, job: bytes) -> Any:
        """Work on a job for one slice. Returns its outcome, or None if there is more to do."""
        order = number, None if number in self.begun else job, frozenset(self.begun)
        self.begun.add(number)
        watchdog = asyncio.get_running_loop().call_later(STUCK_SECONDS, self._process.kill)
        try:
            return await asyncio.wrap_future(self._courier.submit(self._exchange, order))
        except (EOFError, OSError):
            raise WorkerLost(f"process {self._process.pid} died or stuck") from None
        finally:
            watchdog.cancel()

    def kill(self) -> None:
        self._process.kill()
        self._courier.shutdown(wait=False)

    def _exchange(self, order: object) -> Any:
        """One at a time, so a job that is cancelled leaves its answer to no other."""
        self._pipe.send(order)
        return self._pipe.recv()


@contextmanager
def starting_workers() -> Iterator[None]:
    with _stop_signals_held(), _main_hidden():
        yield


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
    resource_tracker.ensure_running()  # Starting it later would unblock the signals.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def become_a_worker(niceness: int = 0) -> None:
    # Ctrl-C and service managers signal every process. The bot decides when its workers end.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    memory.share_one_heap()
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _serve(pipe: Connection, niceness: int) -> None:
    become_a_worker(niceness)
    jobs: dict[int, greenlet] = {}
    with suppress(EOFError, OSError):
        while True:
            number, new, wanted = pipe.recv()
            jobs = {other: job for other, job in jobs.items() if other in wanted}
            if new:
                jobs[number] = greenlet(partial(_outcome, new, getcurrent()))
            pipe.send(jobs[number].switch())


def _outcome(job: bytes, server: greenlet) -> tuple[object, Exception | None]:
    """It hands the process back at the first pause in the work after each slice of time."""
    began = time.perf_counter()

    def pause() -> None:
        nonlocal began
        if time.perf_counter() > began + SLICE_SECONDS:
            server.switch(None)
            began = time.perf_counter()

    at_each_pause.set(pause)
    function, arguments = pickle.loads(job)
    try:
        return function(*arguments), None
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return None, error


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
