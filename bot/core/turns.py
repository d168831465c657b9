"""Whose job a worker does next."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import NamedTuple

on_behalf_of = ContextVar("on_behalf_of", default=0)
"""The server that the running task works for."""


class _Waiting(NamedTuple):
    urgent: bool
    server: int
    called: asyncio.Event


class Turns:
    """A lock that goes to urgent jobs first, and among equals to the server whose last turn was longest ago."""

    def __init__(self) -> None:
        self._waiting: list[_Waiting] = []
        self._current: _Waiting | None = None
        self._served_at: dict[int, float] = {}

    @asynccontextmanager
    async def take(self, urgent: bool = False) -> AsyncIterator[None]:
        self._waiting.append(job := _Waiting(urgent, on_behalf_of.get(), asyncio.Event()))
        try:
            self._call_next()
            await job.called.wait()
            yield
        finally:
            self._waiting.remove(job)
            if self._current is job:
                self._current, self._served_at[job.server] = None, time.perf_counter()
                self._call_next()

    def _call_next(self) -> None:
        if not self._waiting:
            self._served_at.clear()
        elif not self._current:
            self._current = min(self._waiting, key=lambda job: (not job.urgent, self._served_at.get(job.server, 0)))
            self._current.called.set()
