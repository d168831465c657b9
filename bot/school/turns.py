"""Whose job a worker does next.

In each queue, jobs go in the order in which they asked, but each is put back by the seconds that its server has had
lately. So a server that asks for much waits for the others. The queues are ranked in the same way, by their head starts
and by how long each has stood still. So no queue stops another, and nobody waits for ever.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import Enum

from bot.base.limits import Clock

NOBODY = -1
on_behalf_of = ContextVar("on_behalf_of", default=NOBODY)
"""The server that the running task works for. All practice counts as one."""

HALF_LIFE_SECONDS = 10
MOST_BEGUN = 8
"""In each queue. Each job holds a brain in the worker's memory until it is done."""


class Queue(Enum):
    """With its head start, in seconds."""

    ENDINGS = 1.5
    OTHERS = 0.5
    PICTURES = 0.0
    """Their text does not wait for them."""


@dataclass(eq=False)
class _Job:
    server: int
    queue: Queue
    asked_at: float = 0
    begun: bool = False
    called: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def account(self) -> tuple[int, Queue]:
        return self.server, self.queue


class Turns:
    def __init__(self, stopwatch: Clock = time.perf_counter) -> None:
        self._stopwatch, self._since = stopwatch, stopwatch()
        self._jobs: list[_Job] = []
        self._current: _Job | None = None
        self._used: dict[tuple[int, Queue], float] = {}
        self._moved_at = dict.fromkeys(Queue, self._since)

    @asynccontextmanager
    async def take(self, queue: Queue) -> AsyncIterator[Callable[[], Awaitable[None]]]:
        """A lock. It gives a function that lets others go first, if they should, and returns in this job's turn."""
        self._jobs.append(job := _Job(on_behalf_of.get(), queue))

        async def wait() -> None:
            job.asked_at = self._stopwatch()
            self._move_on(job)
            await job.called.wait()

        try:
            await wait()
            yield wait
        finally:
            self._jobs.remove(job)
            self._move_on(job)

    def _move_on(self, job: _Job) -> None:
        if self._current not in (None, job):
            return
        then, self._since = self._since, self._stopwatch()
        fading = 0.5 ** ((self._since - then) / HALF_LIFE_SECONDS)
        self._used = {account: used * fading for account, used in self._used.items() if used * fading > 0.001}
        if self._current:
            self._used[job.account] = self._used_by(job) + self._since - then
            self._moved_at[job.queue] = self._since
            job.called.clear()
        self._current = min(filter(None, map(self._first_in, Queue)), key=self._due_at, default=None)
        if self._current:
            self._current.begun = True
            self._current.called.set()

    def _first_in(self, queue: Queue) -> _Job | None:
        jobs = [job for job in self._jobs if job.queue is queue]
        has_room = sum(job.begun for job in jobs) < MOST_BEGUN
        oldest = {job.server: job for job in reversed(jobs)}
        ready = (job for job in jobs if oldest[job.server] is job and (job.begun or has_room))
        return min(ready, key=lambda job: job.asked_at + self._used_by(job), default=None)

    def _due_at(self, first: _Job) -> float:
        """Between queues a busy server loses only so much, or its long job would wait for every other's picture."""
        put_back = min(self._used_by(first), Queue.OTHERS.value)
        return max(first.asked_at, self._moved_at[first.queue]) + put_back - first.queue.value

    def _used_by(self, job: _Job) -> float:
        return self._used.get(job.account, 0)
