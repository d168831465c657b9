"""Notices time that the bot did not live through: it was stopped or asleep, or its clock was changed."""

import asyncio
import logging
import time

from bot.core.limits import Clock
from bot.core.play.scores import month_of
from storage import upkeep
from storage.database import Database
from storage.sessions import Writer

log = logging.getLogger(__name__)

JUMP_SECONDS = 120
"""Anything shorter goes unnoticed."""
LONGEST_STEP_SECONDS = 60


class Stopwatch:
    """The seconds that the process has been running, if it is read more often than `LONGEST_STEP_SECONDS`."""

    def __init__(self) -> None:
        self._seconds, self._read_at = 0.0, time.perf_counter()

    def __call__(self) -> float:
        last, self._read_at = self._read_at, time.perf_counter()
        self._seconds += min(self._read_at - last, LONGEST_STEP_SECONDS)
        return self._seconds


class Timekeeper:
    def __init__(self, db: Database, clock: Clock, stopwatch: Clock | None = None) -> None:
        """With no stopwatch, the clock is believed whenever it goes forward."""
        self._db, self._clock, self._stopwatch = db, clock, stopwatch or clock
        self._readings: tuple[float, float] | None = None
        self._started_at: float | None = None
        """Its first reading, until the time before that has been settled."""
        self._awake_since = self._unsettled = 0.0
        self._lock = asyncio.Lock()

    def now(self) -> float:
        now, watch = self._clock(), self._stopwatch()
        if not self._readings:
            self._started_at = self._awake_since = now
        elif abs(jump := now - self._readings[0] - max(0.0, watch - self._readings[1])) > JUMP_SECONDS:
            log.warning("The clock moved %+.0f s while the bot saw no time pass", jump)
            self._awake_since, self._unsettled = now, self._unsettled + jump
        self._readings = now, watch
        return now

    def awake_since(self) -> float:
        """Since when people could have played, with no break and no jump of the clock."""
        self.now()
        return self._awake_since

    async def settle(self) -> None:
        """Bring the stored times into line with the clock. Call it before anything is ended or deleted by them."""
        async with self._lock:
            now, jump = self.now(), self._unsettled
            if self._started_at is not None or jump:
                await self._db.write(_settle, self._started_at, jump, now)
                self._started_at, self._unsettled = None, self._unsettled - jump

    async def tick(self) -> None:
        await self.settle()
        await self._db.write(upkeep.note_seen, self.now())


def _settle(db: Writer, started_at: float | None, jump: float, now: float) -> None:
    if started_at is not None and (seen_at := upkeep.times(db).seen_at) is not None:
        # Downtime and a clock that jumped ahead look alike. Mysteries must end after downtime, so both end one.
        if started_at > seen_at + JUMP_SECONDS:
            upkeep.excuse_absence(db, started_at - seen_at, started_at)
        elif started_at < seen_at - JUMP_SECONDS:
            upkeep.follow_back(db, seen_at - started_at, started_at, month_of(started_at))
    if jump > 0:
        upkeep.follow_forward(db, jump, now)
    elif jump < 0:
        upkeep.follow_back(db, -jump, now, month_of(now))
    upkeep.note_seen(db, now)
