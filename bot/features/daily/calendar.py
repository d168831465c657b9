"""A server's days. Each begins at the hour that its admins have set, in UTC."""

import math
from datetime import UTC, datetime

from bot.base.servers import ServerSettings
from bot.core import Part
from storage import days, servers
from storage.days import Day
from storage.pace import DAY, WEEK
from storage.sessions import Session, Writer

MOSTLY = DAY / 2
"""If the bot is down for longer than this in a day, that day has no post, and breaks no streak."""


class Calendar(Part):
    async def glance(self, server: int) -> Day:
        """Today, with nothing stored."""
        return await self._db.read(_today, server, await self._servers.settings(server), self._clock())

    async def today(self, server: int) -> Day:
        if (day := await self.glance(server)) == await self._db.read(days.latest, server):
            return day
        return await self._db.write(_begin, server, await self._servers.settings(server), self._clock())

    async def keep_time(self) -> None:
        """Days begin by themselves until nobody has played for a week."""
        now = self._clock()
        for server in await self._db.read(days.overdue, now - WEEK, now):
            await self.today(server)

    async def to_post(self) -> list[Day]:
        return await self._db.read(days.awaited)

    async def is_still_to_post(self, day: Day) -> bool:
        """Of a day from `to_post`."""
        return day == await self._db.read(days.latest, day.server)

    async def close_post(self, day: Day) -> None:
        """It has been sent, or never will be."""
        await self._db.write(days.close_post, day)


def _today(db: Session, server: int, settings: ServerSettings, now: float) -> Day:
    last, hour = days.latest(db, server), settings.home_hour
    if last and now < last.ends_at:
        return last
    began_at = max(days.next_hour(hour, math.floor(now) + 1) - DAY, last.ends_at if last else 0)
    weekday, ends_at = datetime.fromtimestamp(began_at, UTC).weekday(), days.next_hour(hour, began_at + DAY)
    day = Day(server, 1, began_at, ends_at, weekday, days.latest_event(db))
    if not last:
        return day
    # Days go on for a week after anyone plays. So one is missing only after downtime, or when no streak is left.
    down, (brain, climbed) = max(0.0, last.back_at - began_at), days.busiest(db, server)
    # After a silence, the first post waits for the hour.
    due = (day.follows(last) or down > 0) and down < MOSTLY and servers.played_since(db, server, now - WEEK)
    return day._replace(
        number=last.number + 1,
        # By the days between them and not by the date, so that the week moves on when the demo skips a day.
        weekday=(last.weekday + int(began_at // DAY - last.began_at // DAY)) % 7,
        since=last.since if last.down > MOSTLY else last.number,
        down=down,
        awaited=due and settings.announcements is not None,
        brain=brain,
        climbed=climbed,
    )


def _begin(db: Writer, server: int, settings: ServerSettings, now: float) -> Day:
    if (day := _today(db, server, settings, now)) != days.latest(db, server):
        days.begin(db, day)
    return day
