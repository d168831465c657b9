"""Announcements of single events, from before the daily post."""

from typing import NamedTuple

from bot.chat.screens.parts import Look, Screen, lines
from bot.chat.screens.stats import stats
from bot.core.play.story import Event, _read
from bot.core.reports import Progress
from bot.core.servers import Servers
from bot.words import learning
from storage.brains import COLUMNS, BrainRef
from storage.database import Database
from storage.events import take_unannounced
from storage.sessions import Session

TEACHERS_THANKED = 8


class Bulletin(NamedTuple):
    channel: int
    events: list[Event]
    teachers: list[int]


class Bulletins:
    def __init__(self, db: Database, servers: Servers) -> None:
        self._db, self._servers = db, servers

    async def waiting(self) -> list[BrainRef]:
        return await self._db.read(with_unannounced)

    async def take(self, brain: BrainRef) -> Bulletin | None:
        channel = (await self._servers.settings(brain.server)).announcements
        fresh = _read(await self._db.write(take_unannounced, brain.id))
        thanked = await self._db.read(teachers, brain.id, TEACHERS_THANKED)
        return Bulletin(channel, fresh, thanked) if fresh and channel else None


bulletins = property(lambda core: Bulletins(core.db, core.servers))


def announcement(look: Look, bulletin: Bulletin, progress: Progress, png: bytes | None) -> Screen:
    feats = [f"🏅 {learning.feat_line(event.feat, event.game)}" for event in bulletin.events]
    summary = stats(progress, png, look)
    return Screen(text=lines(*feats, summary.text), picture=summary.picture)


def with_unannounced(db: Session) -> list[BrainRef]:
    sql = (
        f"SELECT {COLUMNS} FROM brains WHERE state = 'current' AND id IN (SELECT brain FROM events WHERE NOT announced)"
    )
    return [BrainRef(*row) for row in db.all(sql)]


def teachers(db: Session, brain: int, most: int) -> list[int]:
    """Those who have shown it the most shapes and beaten it most often."""
    rows = db.all(
        "SELECT person FROM (SELECT person, 1 AS times FROM finds WHERE brain = ?1 AND person IS NOT NULL"
        " UNION ALL SELECT person, won FROM records WHERE brain = ?1 AND won)"
        " GROUP BY person ORDER BY sum(times) DESC, person LIMIT ?2",
        *(brain, most),
    )
    return [person for (person,) in rows]
