"""A server's days. Each begins at the hour that its admins have set, in UTC."""

import math
from datetime import UTC, datetime

from bot.core.limits import Clock
from bot.core.servers import Servers, ServerSettings
from storage import days, servers
from storage.database import Database
from storage.days import Day
from storage.pace import DAY, WEEK
from storage.sessions import Session, Writer

HOUR = 3600
POSTS_APART = 20 * HOUR
"""After a post that was late, the next ones come back to the hour in steps."""


class Calendar:
    def __init__(self, db: Database, servers: Servers, clock: Clock) -> None:
        self._db, self._servers, self._clock = db, servers, clock

    async def glance(self, server: int) -> Day:
        """Today, with nothing stored."""
        return await self._db.read(_today, server, await self._servers.settings(server), self._clock())

    async def today(self, server: int) -> Day:
        if (day := await self.glance(server)) == await self._db.read(days.latest, server):
            return day
        return await self._db.write(_begin, server, await self._servers.settings(server), self._clock())

    async def end_of(self, day: Day) -> float:
        return _end(day, (await self._servers.settings(day.server)).home_hour)

    async def keep_time(self) -> None:
        """Days begin by themselves until nobody has played for a week."""
        now = self._clock()
        for server in await self._db.read(days.overdue, now - WEEK, now - DAY):
            await self.today(server)

    async def to_post(self) -> list[Day]:
        return await self._db.read(days.awaited, self._clock() - POSTS_APART)

    async def take_post(self, day: Day) -> bool:
        """It is handed out once, whatever becomes of it."""
        return await self._db.write(days.take_post, day, self._clock())


def _end(day: Day, hour: int) -> float:
    """No day is short, so a change of the hour brings no extra puzzle or post."""
    return math.ceil((day.began_at + DAY - hour * HOUR) / DAY) * DAY + hour * HOUR


def _today(db: Session, server: int, settings: ServerSettings, now: float) -> Day:
    last, hour = days.latest(db, server), settings.home_hour
    if last and now < _end(last, hour):
        return last
    began_at = (now - hour * HOUR) // DAY * DAY + hour * HOUR
    if not last:
        return Day(server, 1, began_at, datetime.fromtimestamp(began_at, UTC).weekday(), days.latest_event(db))
    missed = max(0, round((began_at - _end(last, hour)) / DAY) - last.excused)
    # By the days between them and not by the date, so that the week moves on when the demo skips a day.
    weekday = (last.weekday + int(began_at // DAY - last.began_at // DAY)) % 7
    # After a silence, the first post waits for the hour.
    posts = bool(settings.announcements) and not missed and servers.played_since(db, server, now - WEEK)
    return Day(
        server, last.number + 1 + missed, began_at, weekday, days.latest_event(db), *days.busiest(db, server), posts
    )


def _begin(db: Writer, server: int, settings: ServerSettings, now: float) -> Day:
    if (day := _today(db, server, settings, now)) != days.latest(db, server):
        days.begin(db, day)
    return day
