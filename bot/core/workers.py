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
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from types import ModuleType
from typing import Any, Protocol, TypeVar, TypeVarTuple

from bot import memory
from bot.core.turns import Turns

log = logging.getLogger(__name__)

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

STUCK_SECONDS = 120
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
    """One process, started on first use and replaced if it dies or sticks."""

    def __init__(self, niceness: int = 0) -> None:
        self._niceness = niceness
        self._child: _Child | None = None
        self._turns = Turns()

    async def run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """The work must be safe to repeat: a worker that is lost gets one successor."""
        return await self.run_in_turn(False, function, *arguments)

    async def run_in_turn(
        self, urgent: bool, function: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        result: Result
        async with self._turns.take(urgent):
            # Not in the courier's thread, since the event loop may go on using a brain that is sent.
            job = pickle.dumps((function, arguments))
            try:
                result, error = await self._attempt(job)
            except WorkerLost as lost:
                log.warning("Starting a new worker, since %s", lost)
                result, error = await self._attempt(job)
        if error:
            raise error
        return result

    async def _attempt(self, job: bytes) -> Any:
        self._child = self._child or _Child(self._niceness)
        try:
            return await self._child.ask(job)
        except BaseException:
            # Also when cancelled, or the next job would be given this one's result.
            self.close()
            raise

    def close(self) -> None:
        if self._child:
            self._child.kill()
            self._child = None


class Urgent:
    """A worker, for the jobs that go ahead of its others."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    async def run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        return await self._worker.run_in_turn(True, function, *arguments)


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

    async def ask(self, job: bytes) -> Any:
        try:
            return await asyncio.wrap_future(self._courier.submit(self._exchange, job))
        except (EOFError, OSError):
            raise WorkerLost(f"process {self._process.pid} died or stuck") from None

    def kill(self) -> None:
        self._process.kill()
        self._courier.shutdown(wait=False)

    def _exchange(self, job: bytes) -> Any:
        watchdog = threading.Timer(STUCK_SECONDS, self._process.kill)
        watchdog.start()
        try:
            self._pipe.send_bytes(job)
            return self._pipe.recv()
        finally:
            watchdog.cancel()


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
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(*pipe.recv()))


def _outcome(function: Callable[..., object], arguments: tuple[object, ...]) -> tuple[object, Exception | None]:
    try:
        return function(*arguments), None
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return None, error


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
