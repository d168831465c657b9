"""A worker process, which keeps heavy work away from the event loop that answers clicks."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Protocol, TypeVar, TypeVarTuple

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

STUCK_SECONDS = 120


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
        self._pool: ProcessPoolExecutor | None = None
        self._pid: Future[int] = Future()

    async def run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """The work must be safe to repeat: a worker that has died gets one successor."""
        try:
            return await self._attempt(function, *arguments)
        except BrokenProcessPool:
            return await self._attempt(function, *arguments)

    async def _attempt(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        if self._pool is None:
            # A fork would inherit the database's lock and connections.
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in, (self._niceness,))
            self._pid = self._pool.submit(os.getpid)
        pool = self._pool
        try:
            async with asyncio.timeout(STUCK_SECONDS):
                return await asyncio.wrap_future(pool.submit(function, *arguments))
        except (BrokenProcessPool, TimeoutError):
            if pool is self._pool:
                self.close()
            raise

    def close(self) -> None:
        if self._pool is None:
            return
        with suppress(BrokenProcessPool, TimeoutError):
            pid = self._pid.result(timeout=1)
            for child in multiprocessing.active_children():
                if child.pid == pid:
                    child.kill()
        self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None


def _settle_in(niceness: int) -> None:
    # Ctrl-C and service managers signal every process. The bot decides when its workers end.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
