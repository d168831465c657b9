"""Notices time in which nobody could play: the bot was stopped, asleep or cut off, or its clock was changed."""

import asyncio
import logging
import time
from collections import deque
from datetime import UTC, datetime

from bot.base.limits import Clock
from storage import upkeep
from storage.database import Database
from storage.errors import StorageError
from storage.sessions import Writer

log = logging.getLogger(__name__)

JUMP_SECONDS = 120
"""A shorter jump goes unnoticed. A shorter outage is only added to the time of open boards."""
LONGEST_STEP_SECONDS = 60
EVERY_SHARD = -1


class Stopwatch:
    """The seconds that the process has been running, if it is read more often than `LONGEST_STEP_SECONDS`."""

    def __init__(self) -> None:
        self._seconds, self._read_at = 0.0, time.perf_counter()

    def __call__(self) -> float:
        last, self._read_at = self._read_at, time.perf_counter()
        self._seconds += min(self._read_at - last, LONGEST_STEP_SECONDS)
        return self._seconds


class Timekeeper:
    def __init__(self, db: Database, clock: Clock, stopwatch: Clock | None) -> None:
        """With no stopwatch, the clock is believed whenever it goes forward."""
        self._db, self._clock, self._stopwatch = db, clock, stopwatch or clock
        self._readings: tuple[float, float] | None = None
        self._back_at: float | None = None
        """When it started, or came back from an outage, until the time before that has been settled."""
        self._awake_since = self._unsettled = self._cut_off_at = 0.0
        self._cut_off: set[int] = set()
        """The shards that have no connection. While any has none, time stands still for all."""
        self._unavailable: dict[int, float] = {}
        """The servers that Discord says are down, and since when."""
        self._hiccups: deque[tuple[int | None, float, float]] = deque(maxlen=1000)
        """When each short outage, or each of one server, began and ended."""
        self._lock = asyncio.Lock()

    @property
    def in_touch(self) -> bool:
        return not self._cut_off

    def now(self) -> float:
        now, watch = self._clock(), self._stopwatch()
        if not self._readings:
            self._back_at = self._awake_since = now
        elif abs(jump := now - self._readings[0] - max(0.0, watch - self._readings[1])) > JUMP_SECONDS:
            log.warning("The clock moved %+.0f s while the bot saw no time pass", jump)
            self._awake_since, self._unsettled = now, self._unsettled + jump
            self._hiccups.clear()
        self._readings = now, watch
        return now

    def time_off(self, since: float, server: int | None) -> float:
        """How much longer a board waits, whose last move was then. After a long break it has its full time again."""
        now = self.now()
        breaks = [(began, end) for where, began, end in self._hiccups if where in (None, server)]
        breaks += [(self._cut_off_at, now)] * bool(self._cut_off)
        breaks += [(self._unavailable[server], now)] if server in self._unavailable else []
        start = max(since, self._awake_since)
        return start - since + sum(end - max(began, start) for began, end in breaks if end > start)

    def lose_server(self, server: int) -> None:
        self._unavailable.setdefault(server, self.now())

    def regain_server(self, server: int) -> None:
        if server in self._unavailable:
            self._hiccups.append((server, self._unavailable.pop(server), self.now()))

    def lose_touch(self, shard: int) -> None:
        if self.in_touch:
            self._cut_off_at = self.now()
        self._cut_off.add(shard)

    async def regain_touch(self, shard: int) -> None:
        if not self._cut_off & {shard, EVERY_SHARD}:
            return
        self._cut_off -= {shard, EVERY_SHARD}
        if not self.in_touch:
            return
        now = self.now()
        if self._back_at is None and abs(now - self._cut_off_at) <= JUMP_SECONDS:
            self._hiccups.append((None, self._cut_off_at, now))
        else:
            self._start_afresh(now)
        await self.settle()

    def _start_afresh(self, now: float) -> None:
        """As after a restart, all the time since it was last seen is excused, with any jump in it."""
        self._back_at = self._awake_since = now
        self._unsettled = 0.0

    async def settle(self) -> None:
        """Bring the stored times into line with the clock. Call it before anything is ended or deleted by them."""
        async with self._lock:
            now, back_at, jump = self.now(), self._back_at, self._unsettled
            if self.in_touch and (back_at is not None or jump):
                await self._db.write(_settle, back_at, jump, now)
                self._back_at, self._unsettled = None, self._unsettled - jump

    async def tick(self) -> None:
        try:
            await self.settle()
            if self.in_touch and self._back_at is None:
                await self._db.write(upkeep.note_seen, self.now())
        except StorageError:  # Nobody's move can be stored either, so this is an outage too.
            self._start_afresh(self.now())
            raise


def _settle(db: Writer, back_at: float | None, jump: float, now: float) -> None:
    if back_at is not None and (seen_at := upkeep.times(db).seen_at) is not None:
        if back_at > seen_at + JUMP_SECONDS:
            upkeep.excuse_absence(db, back_at - seen_at, back_at)
        elif back_at < seen_at - JUMP_SECONDS:
            upkeep.follow_back(db, seen_at - back_at, back_at, month_of(back_at))
    if jump > 0:
        upkeep.follow_forward(db, jump, now)
    elif jump < 0:
        upkeep.follow_back(db, -jump, now, month_of(now))
    upkeep.note_seen(db, now)


def month_of(time: float) -> int:
    return int(f"{datetime.fromtimestamp(time, UTC):%Y%m}")
