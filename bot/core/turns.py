"""Whose job a worker does next.

Jobs go in the order in which they asked, but each is put back by the seconds that its server has had lately. So a
server that asks for much waits for the others. Urgent jobs have a queue of their own, which goes first until the other
has stood still for a while. So nobody waits for ever.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from bot.core.limits import Clock

NOBODY = -1
on_behalf_of = ContextVar("on_behalf_of", default=NOBODY)
"""The server that the running task works for. All practice counts as one."""

HALF_LIFE_SECONDS = 10
HEAD_START_SECONDS = 1
MOST_BEGUN = 8
"""Of urgent jobs, and of others. Each holds a brain in the worker's memory until it is done."""


@dataclass(eq=False)
class _Job:
    server: int
    urgent: bool
    asked_at: float = 0
    begun: bool = False
    called: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def account(self) -> tuple[int, bool]:
        return self.server, self.urgent


class Turns:
    def __init__(self, stopwatch: Clock = time.perf_counter) -> None:
        self._stopwatch, self._since = stopwatch, stopwatch()
        self._jobs: list[_Job] = []
        self._current: _Job | None = None
        self._used: dict[tuple[int, bool], float] = {}
        self._others_moved_at = self._since

    @asynccontextmanager
    async def take(self, urgent: bool = False) -> AsyncIterator[Callable[[], Awaitable[None]]]:
        """A lock. It gives a function that lets others go first, if they should, and returns in this job's turn."""
        self._jobs.append(job := _Job(on_behalf_of.get(), urgent))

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
            self._used[job.account] = self._used.get(job.account, 0) + self._since - then
            if not job.urgent:
                self._others_moved_at = self._since
            job.called.clear()
        urgent, other = self._first(urgent=True), self._first(urgent=False)
        if urgent and other and self._due_at(other, self._others_moved_at) < self._due_at(urgent) - HEAD_START_SECONDS:
            urgent = None
        self._current = urgent or other
        if self._current:
            self._current.begun = True
            self._current.called.set()

    def _first(self, urgent: bool) -> _Job | None:
        queue = [job for job in self._jobs if job.urgent is urgent]
        has_room = sum(job.begun for job in queue) < MOST_BEGUN
        oldest = {job.account: job for job in reversed(queue)}
        ready = (job for job in queue if oldest[job.account] is job and (job.begun or has_room))
        return min(ready, key=self._due_at, default=None)

    def _due_at(self, job: _Job, not_before: float = 0) -> float:
        return max(job.asked_at, not_before) + self._used.get(job.account, 0)
