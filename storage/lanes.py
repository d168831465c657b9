"""Carries transactions to a connection's thread.

A trip to that thread and back costs far more than a statement does. So a whole transaction goes in one trip, and those
that queue up meanwhile share the next one, and its commit. aiosqlite makes a trip for each statement, so it serves only
what is rare: checking, upgrading and copying the file.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from storage.errors import BusyError, explained
from storage.sessions import Writer

Result = TypeVar("Result")

BUSY_SECONDS = 10


class Job(NamedTuple):
    run: Callable[[Writer], Any]
    answer: asyncio.Future[Any]
    patience_ends: float


class Lane:
    def __init__(self, connection: sqlite3.Connection, path: Path, begin: str) -> None:
        self._thread = ThreadPoolExecutor(1)
        self.connection, self._path, self._begin = connection, path, begin
        self._waiting: list[Job] = []
        self._wake = asyncio.Event()
        self._carrying = asyncio.create_task(self._carry())

    async def submit(self, run: Callable[[Writer], Result]) -> Result:
        """`run` must touch nothing but the database: after a rollback it is run again."""
        job = Job(run, asyncio.get_running_loop().create_future(), time.perf_counter() + BUSY_SECONDS)
        self._waiting.append(job)
        self._wake.set()
        result: Result = await job.answer
        return result

    async def execute(self, sql: str) -> list[Any]:
        """A statement that must be outside any transaction."""
        return await self._on_its_thread(lambda: self.connection.execute(sql).fetchall())

    async def close(self) -> None:
        self._carrying.cancel()
        with suppress(asyncio.CancelledError):
            await self._carrying
        await self._on_its_thread(self.connection.close)
        self._thread.shutdown(wait=False)

    async def _on_its_thread(self, function: Callable[[], Result]) -> Result:
        with explained(self._path):
            return await asyncio.get_running_loop().run_in_executor(self._thread, function)

    async def _carry(self) -> None:
        while await self._wake.wait():
            self._wake.clear()
            jobs, self._waiting = [job for job in self._waiting if not job.answer.done()], []
            if jobs:
                await self._deliver(jobs)

    async def _deliver(self, jobs: Sequence[Job]) -> None:
        try:
            results = await self._on_its_thread(lambda: self._transact(jobs))
        except BusyError as error:
            # Nothing can interrupt a wait inside SQLite, so its own timeout is short and the waiting is done here.
            for job in jobs:
                if time.perf_counter() < job.patience_ends:
                    self._waiting.append(job)
                    self._wake.set()
                elif not job.answer.done():
                    job.answer.set_exception(error)
        except Exception as error:
            if len(jobs) > 1:
                for job in jobs:  # one at a time, so that one's failure is not another's
                    await self._deliver([job])
            elif not jobs[0].answer.done():
                jobs[0].answer.set_exception(error)
        else:
            for job, result in zip(jobs, results, strict=True):
                if not job.answer.done():
                    job.answer.set_result(result)

    def _transact(self, jobs: Sequence[Job]) -> list[Any]:
        self.connection.execute(self._begin)
        with self.connection:  # which commits, or rolls back
            return [job.run(Writer(self.connection)) for job in jobs]
