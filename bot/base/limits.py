"""Small tools for sharing the bot fairly, none of which grows without bound."""

import asyncio
import math
from collections.abc import Callable, Coroutine, Hashable
from contextvars import Context
from functools import partial
from typing import Any, Generic, TypeAlias, TypeVar

from cachetools import LRUCache

from bot.base.refusals import Limit, OverLimit, Reason

Clock: TypeAlias = Callable[[], float]
Value = TypeVar("Value")
Work: TypeAlias = Callable[[], Coroutine[Any, Any, Value]]


def weighed(capacity: int, weigh: Callable[[Value], int]) -> LRUCache[Hashable, Value]:
    """An entry that outweighs the whole cache is kept, alone."""
    return LRUCache(capacity, lambda value: min(weigh(value), capacity))


class Once(dict[Hashable, asyncio.Task[Value]]):
    """The work that is under way, by key. Whoever wants the same work meanwhile joins it."""

    def start(self, key: Hashable, work: Work[Value]) -> asyncio.Task[Value]:
        if not (task := self.get(key)) or task.done():
            # It belongs to none of those who want it, so it does not speak the first one's language.
            task = self[key] = Context().run(asyncio.create_task, work())
            task.add_done_callback(partial(self._ended, key))
        return task

    async def join(self, key: Hashable, work: Work[Value]) -> Value:
        return await asyncio.shield(self.start(key, work))

    async def cancel(self) -> None:
        while self:
            for task in self.values():
                task.cancel()
            await asyncio.wait(self.values())

    def _ended(self, key: Hashable, task: asyncio.Task[Value]) -> None:
        if self.get(key) is task:
            del self[key]
        if not task.cancelled():
            task.exception()  # It is raised to those who have joined, and is of no interest if all have left.


class Reused(Generic[Value]):
    """Does a piece of work once for all who want it, and keeps the latest results."""

    def __init__(self, capacity: int, weigh: Callable[[Value], int] = lambda value: 1) -> None:
        self._results, self._working = weighed(capacity, weigh), Once[Value]()

    async def get(self, key: Hashable, work: Work[Value]) -> Value:
        if (result := self._results.get(key)) is None:
            result = await self._working.join(key, partial(self._keep, key, work))
        return result

    def drop(self, key: Hashable) -> None:
        """It is out of date, and so is the result of any work on it that has begun."""
        self._results.pop(key, None)
        self._working.pop(key, None)

    async def _keep(self, key: Hashable, work: Work[Value]) -> Value:
        result = await work()
        if self._working.get(key) is asyncio.current_task():
            self._results[key] = result
        return result


class RateLimit:
    """Allows each key a burst of `uses`, which come back evenly over `seconds`."""

    def __init__(self, uses: int, seconds: float, clock: Clock, reason: Limit = Reason.TOO_FAST) -> None:
        self._cost, self._seconds = seconds / uses, seconds
        self._clock = clock
        self._reason: Limit = reason
        self._rested_at: LRUCache[Hashable, float] = LRUCache(10_000)

    def spend(self, key: Hashable) -> None:
        """Raises a refusal that holds the seconds to wait."""
        now = self._clock()
        last = self._rested_at.get(key, now)
        # A time more than one whole burst ahead means that the clock was put back, so it is ignored.
        rested_at = (last if now < last <= now + self._seconds + 1 else now) + self._cost
        if (wait := rested_at - now - self._seconds) > 0.001:
            raise OverLimit(self._reason, math.ceil(wait))
        self._rested_at[key] = rested_at
