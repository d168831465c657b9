"""Joins the parts of the core, and owns their lifetimes."""

import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from datetime import timedelta
from random import Random

from bot.core.admin import Admin
from bot.core.allowances import Allowances
from bot.core.bouts import Bouts
from bot.core.brains import Brains
from bot.core.endings import Endings
from bot.core.house import House
from bot.core.limits import Clock
from bot.core.lobby import Lobby
from bot.core.matches import Matches
from bot.core.practice import Practice
from bot.core.pupils import Pupils
from bot.core.reports import Reports
from bot.core.seasons import Seasons
from bot.core.servers import Servers
from bot.core.sleuthing import Sleuthing
from bot.core.story import Bulletins
from bot.core.trainer import Trainer
from bot.core.tutor import Tutor
from bot.core.workers import Inline, Runner, Worker
from bot.settings import Settings
from storage import brains
from storage.database import Database, open_for_reading, open_for_writing
from storage.errors import StorageError

log = logging.getLogger(__name__)


class Core:
    def __init__(
        self,
        db: Database,
        settings: Settings,
        gym: Runner,
        desk: Runner,
        clock: Clock,
        rng: Random,
        study: Runner | None = None,
    ) -> None:
        """The `gym` runs practice, the `desk` exams and charts, and the `study` what a brain makes of a match."""
        self.db, self.settings, self.desk, self.clock = db, settings, desk, clock
        self.servers = Servers(db, clock)
        self.brains = Brains(db, clock, settings.cache_mb * 1_000_000)
        allowances = Allowances(db, self.servers, clock, timedelta(minutes=settings.match_minutes))
        endings = Endings(db, self.brains, self.servers, study)
        self.matches = Matches(db, self.brains, endings, allowances, clock, rng)
        self.lobby = Lobby(db, self.brains, self.servers, self.matches, allowances, clock)
        self.trainer = Trainer(self.brains, gym, clock)
        self.practice = Practice(db, self.brains, self.servers, self.trainer, clock, rng)
        self.tutor = Tutor(self.brains, self.matches, desk, rng)
        self.reports = Reports(db, self.brains, self.servers, desk, clock)
        self.bulletins = Bulletins(db, self.servers)
        self.admin = Admin(db, self.brains, self.servers, self.trainer, desk, clock)
        self.pupils = Pupils(db, self.brains, self.lobby, self.reports, clock)
        self.bouts = Bouts(db, self.brains, self.servers, desk, clock, rng)
        self.house = House(db, self.servers, self.trainer, desk, clock)
        self.seasons = Seasons(db, self.servers, desk, clock, rng)
        self.sleuthing = Sleuthing(db, self.seasons, self.lobby, self.reports, clock)

    async def do_chores(self) -> None:
        """All that happens by the clock. A chore that fails is tried again next time, and holds up no other."""
        for chore in (
            self.matches.expire_abandoned,
            self.seasons.keep_time,
            lambda: self.practice.use_quiet_spells(timedelta(minutes=self.settings.quiet_minutes)),
            self.practice.catch_up_with_the_log,
            self.servers.discard_those_left,
            self.pupils.discard_idle,
            self._sweep,
        ):
            try:
                await chore()
            except StorageError as error:
                log.error("A chore failed: %s", error)
            except Exception:
                log.exception("A chore failed")

    async def _sweep(self) -> None:
        if await self.db.read(brains.any_discarded):
            await self.db.write(brains.sweep)

    @asynccontextmanager
    async def training(self) -> AsyncIterator[None]:
        self.trainer.start()
        try:
            yield
        finally:
            await self.trainer.close()


@asynccontextmanager
async def serving(settings: Settings) -> AsyncIterator[Core]:
    """The core of a bot, with its worker processes and its trainer."""
    async with open_for_writing(settings.db) as db:
        with closing(Worker(niceness=10)) as gym, closing(Worker(niceness=2)) as desk, closing(Worker()) as study:
            core = Core(db, settings, gym, desk, time.time, Random(), study)
            async with core.training():
                yield core


@asynccontextmanager
async def for_command(settings: Settings, writes: bool, seed: int | None = None) -> AsyncIterator[Core]:
    """The core of one terminal command."""
    async with (open_for_writing if writes else open_for_reading)(settings.db) as db:
        yield Core(db, settings, Inline(), Inline(), time.time, Random(seed))
