"""Forgets a person, and sees to it that they stay forgotten."""

import asyncio
import logging
from collections.abc import Callable, Collection
from itertools import product
from pathlib import Path

from bot.base.limits import Clock
from storage import forgettings
from storage.database import Database

log = logging.getLogger(__name__)


class Forgetting:
    def __init__(self, db: Database, path: Path, clock: Clock) -> None:
        self._db, self._path, self._clock = db, path, clock
        self.erasers: list[Callable[[int], None]] = []
        """For what features hold outside the database. Tables outlast a feature, so `storage.people` erases those."""

    async def forget(self, person: int) -> None:
        """The request goes on file first. So it is carried out even if this fails half way."""
        request = await asyncio.to_thread(forgettings.file_request, self._path, person)
        await self._carry_out([request], [person])

    async def catch_up(self) -> int:
        """Carry out the requests that the database has missed. Returns how many people that took out.

        It has missed those made since it was backed up, and those that `ttt person` filed beside a running bot.
        """
        done, filed = await self._db.read(forgettings.carried_out), forgettings.on_file(self._path)
        if lost := done - filed:
            await asyncio.to_thread(forgettings.put_on_file, self._path, lost)
        if not (missed := filed - done):
            return 0
        named = await self._db.read(forgettings.named_in, missed)
        await self._carry_out(missed, named)
        log.info("Carried out %s requests to be forgotten", len(missed))
        return len(named)

    async def _carry_out(self, requests: Collection[forgettings.Request], named: Collection[int]) -> None:
        for erase, person in product(self.erasers, named):
            erase(person)
        await self._db.write(forgettings.carry_out, requests, named, self._clock())
        await self._db.scrub()
