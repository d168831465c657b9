"""Looks after the database's file: a daily backup, and a rebuild after someone has been forgotten."""

import logging
import math

from bot.base.limits import Clock
from bot.base.settings import Settings
from storage import rotation, upkeep
from storage.database import Database
from storage.errors import StorageError
from storage.pace import DAY

log = logging.getLogger(__name__)

REBUILD_AFTER_SECONDS = 1800
"""A rebuild holds up every move for a moment, so all who ask within this time share one."""
RETRY_SECONDS = 3600


class Caretaker:
    def __init__(self, db: Database, settings: Settings, clock: Clock) -> None:
        self._db, self._settings, self._clock = db, settings, clock
        self._deleted_at = -math.inf

    async def rebuild_if_due(self) -> None:
        forgot_at, now = (await self._db.read(upkeep.times)).forgot_at, self._clock()
        if forgot_at is not None and now >= forgot_at + REBUILD_AFTER_SECONDS:
            # If this rebuild fails or is killed, that leaves the next one due in half an hour.
            await self._db.write(upkeep.begin_rebuild, now)
            await self._db.rebuild()
            await self._db.write(upkeep.end_rebuild)

    async def back_up_if_due(self) -> None:
        """A new database has its first backup after a day."""
        last, now = (await self._db.read(upkeep.times)).backed_up_at, self._clock()
        if not self._settings.backups:
            await self._delete_backups()
            return
        if last is not None and now < last + DAY:
            return
        if last is not None:
            try:
                log.info("Backed up to %s", await rotation.take_daily(self._settings.db, self._settings.backups))
            except StorageError as error:
                log.error("The daily backup failed, and the earlier ones are kept: %s", error)
                now -= DAY - RETRY_SECONDS
        await self._db.write(upkeep.note_backup, now)

    async def _delete_backups(self) -> None:
        """No new copy will ever push them out, and they may name people who have been forgotten."""
        if abs(self._clock() - self._deleted_at) >= DAY:
            self._deleted_at = self._clock()
            await rotation.delete_all(self._settings.db)
