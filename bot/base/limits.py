"""Small tools for sharing the bot fairly, none of which grows without bound."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Hashable
from enum import IntEnum, auto
from typing import Generic, TypeAlias, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.base.refusals import Limit, OverLimit, Reason

Clock: TypeAlias = Callable[[], float]
Value = TypeVar("Value")


class Rank(IntEnum):
    """What each table of locks guards. A task takes them in this order, so no two tasks can wait for each other."""

    MESSAGE = auto()
    """Or one person's commands. They are answered in turn."""
    SEASON = auto()
    PUZZLE = auto()
    """A server's, while the day's is found."""
    SEAT = auto()
    """The start of a rematch, or of a person's one board against a pupil or in a mystery."""
    MATCH = auto()
    ALLOWANCE = auto()
    """A person's, from counting their boards until the new one is stored."""
    RESULT = auto()
    """Of work that is done once for all who want it."""
    SNAPSHOT = auto()
    """From reading one until its successor is stored. Matches never wait for it."""
    BRAIN = auto()
    """While it is loaded, learns a match or is saved."""
    CONVERSION = auto()
    """Of a snapshot from an earlier release."""
    SETTINGS = auto()


class Locks:
    """One lock a key, which exists only while someone holds it or waits for it."""

    def __init__(self, rank: Rank) -> None:
        self.rank = rank
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    def held(self, key: Hashable) -> bool:
        return key in self._locks and self._locks[key].locked()


def weighed(capacity: int, weigh: Callable[[Value], int]) -> LRUCache[Hashable, Value]:
    """An entry that outweighs the whole cache is kept, alone."""
    return LRUCache(capacity, lambda value: min(weigh(value), capacity))


class Reused(Generic[Value]):
    """Does a piece of work once for all who want it, and keeps the latest results."""

    def __init__(self, capacity: int, weigh: Callable[[Value], int] = lambda value: 1) -> None:
        self._results, self._locks = weighed(capacity, weigh), Locks(Rank.RESULT)

    async def get(self, key: Hashable, work: Callable[[], Awaitable[Value]]) -> Value:
        async with self._locks[key]:
            if (result := self._results.get(key)) is None:
                result = self._results[key] = await work()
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
