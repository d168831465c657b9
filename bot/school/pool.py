"""The workers, and whose turn it is. A turn is one short job, so that nobody waits long for the next."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from enum import Enum

from bot.base.limits import Clock
from bot.school.workers import Arguments, Result, Runner

OVERDUE_SECONDS = 5.0
"""A worker that takes longer, as a method from elsewhere may, is stood in for until it is done."""


class Urgency(Enum):
    """With the seconds for which it lets a match go first. So a flood of one kind stops no other."""

    MATCH = 0.0
    WANTED = 0.5
    PICTURE = 1.0
    SPARE = 3.0
    """Nobody is waiting for it, so it is cut short for any other."""


@dataclass(eq=False)
class _Turn:
    server: int
    urgency: Urgency
    asked_at: float
    foreign: bool
    called: asyncio.Event = field(default_factory=asyncio.Event)
    overdue: bool = False


class Pool:
    def __init__(
        self,
        hire: Callable[[], Runner],
        size: Callable[[], int] = lambda: 1,
        stand_ins: int = 2,
        stopwatch: Clock = time.perf_counter,
    ) -> None:
        self._hire, self._size, self._stand_ins, self._stopwatch = hire, size, stand_ins, stopwatch
        self._waiting: dict[Urgency, dict[int, deque[_Turn]]] = {urgency: {} for urgency in Urgency}
        """A queue for each server, in the order in which the servers come next."""
        self._served_at = dict.fromkeys(Urgency, stopwatch())
        self._busy: dict[_Turn, Runner] = {}
        self._idle: list[Runner] = []
        self._closing = False

    async def run(
        self,
        server: int,
        urgency: Urgency,
        function: Callable[[*Arguments], Result],
        *arguments: *Arguments,
        foreign: bool = False,
    ) -> Result:
        async with self.turn(server, urgency, foreign) as worker:
            return await worker.run(function, *arguments)

    @asynccontextmanager
    async def turn(self, server: int, urgency: Urgency, foreign: bool = False) -> AsyncIterator[Runner]:
        """A server has one turn at a time. So nothing else changes its brains meanwhile.

        A `foreign` turn runs a method from elsewhere. Those never get the last stand-in.
        """
        turn, overdue = _Turn(server, urgency, self._stopwatch(), foreign), None
        self._waiting[urgency].setdefault(server, deque()).append(turn)
        try:
            self._call_the_next()
            await turn.called.wait()
            overdue = asyncio.get_running_loop().call_later(OVERDUE_SECONDS, self._stand_in_for, turn)
            yield self._busy[turn]
        finally:
            if overdue:
                overdue.cancel()
            self._end(turn)

    async def drain(self, seconds: float) -> None:
        """Begin no more turns, and give those that are under way some time to end."""
        self._closing, deadline = True, self._stopwatch() + seconds
        self._call_the_next()
        while self._busy and self._stopwatch() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    def close(self) -> None:
        self._closing = True
        for worker in *self._idle, *self._busy.values():
            worker.close()

    def _stand_in_for(self, turn: _Turn) -> None:
        turn.overdue = True
        self._call_the_next()

    def _end(self, turn: _Turn) -> None:
        if not (worker := self._busy.pop(turn, None)):
            self._leave_the_queue(turn)
        else:
            self._served_at[turn.urgency] = self._stopwatch()
            self._idle.append(worker)
        self._call_the_next()
        while self._idle and len(self._idle) + len(self._busy) > self._room():
            self._idle.pop().close()

    def _room(self) -> int:
        return self._size() + min(self._stand_ins, sum(turn.overdue for turn in self._busy))

    def _call_the_next(self) -> None:
        while not self._closing and len(self._busy) < self._room() and (turn := self._next()):
            self._leave_the_queue(turn)
            self._busy[turn] = self._idle.pop() if self._idle else self._hire()
            turn.called.set()
        for turn, worker in self._busy.items():
            pressed = any(queues for urgency, queues in self._waiting.items() if urgency is not Urgency.SPARE)
            worker.hurry(self._closing or (pressed and turn.urgency is Urgency.SPARE))

    def _next(self) -> _Turn | None:
        busy = {turn.server for turn in self._busy}
        full = sum(turn.foreign for turn in self._busy) >= self._size() + max(0, self._stand_ins - 1)

        def first_in(queues: dict[int, deque[_Turn]]) -> _Turn | None:
            turns = (turn for server, queue in queues.items() if server not in busy for turn in queue)
            return next((turn for turn in turns if not (full and turn.foreign)), None)

        firsts = map(first_in, self._waiting.values())
        return min(filter(None, firsts), key=self._due_at, default=None)

    def _due_at(self, turn: _Turn) -> float:
        return max(turn.asked_at, self._served_at[turn.urgency]) + turn.urgency.value

    def _leave_the_queue(self, turn: _Turn) -> None:
        """Its server goes to the back."""
        queues = self._waiting[turn.urgency]
        (queue := queues.pop(turn.server)).remove(turn)
        if queue:
            queues[turn.server] = queue
