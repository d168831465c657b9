"""Joins the parts of the core, and owns their lifetimes."""

import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, aclosing, asynccontextmanager
from datetime import timedelta
from functools import partial
from random import Random

from bot.base.limits import Clock
from bot.base.servers import LOCAL, Servers
from bot.base.settings import Settings
from bot.base.timekeeper import Stopwatch, Timekeeper
from bot.core.daily.calendar import Calendar
from bot.core.daily.digest import Digests
from bot.core.daily.puzzles import Puzzles
from bot.core.newborns.bouts import Bouts
from bot.core.newborns.house import House
from bot.core.newborns.pupils import Pupils
from bot.core.newborns.seasons import Seasons
from bot.core.newborns.sleuthing import Sleuthing
from bot.core.play import allowances, ratings
from bot.core.play.lobby import Lobby
from bot.core.play.matches import Matches
from bot.core.play.reviews import Reviews
from bot.core.play.tutor import Tutor
from bot.core.play.whereabouts import Whereabouts
from bot.core.reports import Reports
from bot.core.upkeep.admin import Admin
from bot.core.upkeep.caretaker import Caretaker
from bot.core.upkeep.forgetting import Forgetting
from bot.core.upkeep.transfers import Transfers
from bot.school.brains import Brains
from bot.school.converting import Converter
from bot.school.pool import Pool, Urgency
from bot.school.practice import Practice
from bot.school.school import School
from bot.school.study import get_ready
from bot.school.undoing import Undoings
from bot.school.workers import Runner, Worker, cores
from storage import brains, rotation
from storage.database import Database, open_for_reading, open_for_writing
from storage.errors import StorageError

log = logging.getLogger(__name__)

SMALL_BOT, MOST_WORKERS = 50, 3
"""In up to so many servers, it has one worker process, to save memory. In more, one for each spare core."""


class Core:
    def __init__(
        self, db: Database, settings: Settings, pool: Pool, clock: Clock, rng: Random, stopwatch: Clock | None = None
    ) -> None:
        self.db, self.settings, self.pool, self.clock = db, settings, pool, clock
        self.timekeeper = Timekeeper(db, clock, stopwatch)
        clock = self.timekeeper.now
        self.caretaker = Caretaker(db, settings, clock)
        self.forgetting = Forgetting(db, settings.db, clock)
        self.servers = Servers(db, clock)
        self.converter = Converter(db, pool)
        self.brains = Brains(db, self.converter, clock, settings.cache_mb * 1_000_000)
        self.school = school = School(db, self.brains, self.converter, pool, clock)
        self.undoings = Undoings(db, school)
        brisk = settings.match_minutes * 60
        patience = {False: brisk, True: max(brisk, settings.slow_match_minutes * 60)}
        self.matches = Matches(db, self.brains, self.servers, school, clock, rng, self.timekeeper.time_off, patience)
        self.whereabouts = Whereabouts(db)
        self.lobby = Lobby(db, self.brains, self.servers, self.matches, school, clock)
        self.practice = Practice(db, self.brains, self.servers, school, self.undoings, clock, rng)
        self.tutor = Tutor(self.brains, self.matches, school, rng)
        self.reviews = Reviews(self.brains)
        self.reports = Reports(db, self.brains, self.servers, school, clock)
        self.transfers = Transfers(db, self.brains, self.reports, clock)
        self.admin = Admin(db, self.brains, self.servers, self.practice, self.undoings, clock)
        self.pupils = Pupils(db, self.brains, self.lobby, self.reports, clock)
        self.bouts = Bouts(db, self.brains, self.servers, school, clock, rng)
        self.house = House(db, self.servers, pool, clock)
        self.seasons = Seasons(db, self.servers, pool, self.timekeeper, rng)
        self.sleuthing = Sleuthing(db, self.seasons, self.lobby, self.reports, clock)
        self.calendar = Calendar(db, self.servers, clock)
        self.puzzles = Puzzles(db, self.brains, self.servers, self.calendar, pool, clock)
        self.digests = Digests(db, self.seasons)

    async def do_chores(self) -> None:
        """All that happens by the clock. A chore that fails is tried again next time, and holds up no other."""
        for resume in self.forgetting.catch_up, self.school.resume, self.undoings.resume, self.practice.resume:
            await _attempt(resume)
        if not await _attempt(self.timekeeper.tick) or not self.timekeeper.in_touch:
            return  # The others would end things early.
        for chore in (
            self.matches.expire_abandoned,
            self.seasons.keep_time,
            self.calendar.keep_time,
            lambda: self.practice.use_quiet_spells(timedelta(minutes=self.settings.quiet_minutes)),
            self.servers.discard_those_left,
            lambda: allowances.drop_spent(self.db, self.timekeeper.now()),
            lambda: ratings.note_absentees(self.db, self.timekeeper.now()),
            lambda: ratings.drop_old_gains(self.db, self.timekeeper.now()),
            self._sweep,
        ):
            await _attempt(chore)

    async def look_after_the_file(self) -> None:
        """The chores that may take long."""
        if await _attempt(self.timekeeper.settle):
            await _attempt(self.caretaker.rebuild_if_due)
            await _attempt(self.caretaker.back_up_if_due)
        await _attempt(self.converter.convert_some)

    async def warm_up(self) -> None:
        """A worker takes a second or two to start, which the first match to end should not wait for."""
        self.school.courses.start("warm up", partial(self.pool.run, LOCAL, Urgency.SPARE, get_ready))

    async def aclose(self) -> None:
        await self.school.close()

    async def _sweep(self) -> None:
        if await self.db.read(brains.any_discarded):
            await self.db.write(brains.sweep)


async def _attempt(chore: Callable[[], Awaitable[object]]) -> bool:
    try:
        await chore()
    except StorageError as error:
        log.error("A chore failed: %s", error)
    except Exception:
        log.exception("A chore failed")
    else:
        return True
    return False


@asynccontextmanager
async def serving(settings: Settings) -> AsyncIterator[Core]:
    """The core of a bot, with its worker processes."""
    spare_cores = max(1, min(MOST_WORKERS, cores() - 1))
    pool = Pool(Worker, lambda: settings.workers or (spare_cores if core.servers.joined > SMALL_BOT else 1))
    async with (
        _open_to_write(settings) as db,
        aclosing(Core(db, settings, pool, time.time, Random(), Stopwatch())) as core,
    ):
        await core.forgetting.catch_up()
        yield core


@asynccontextmanager
async def for_command(settings: Settings, writes: bool, seed: int | None = None) -> AsyncIterator[Core]:
    """The core of one terminal command."""
    async with (
        _open_to_write(settings) if writes else open_for_reading(settings.db) as db,
        aclosing(Core(db, settings, Pool(Runner), time.time, Random(seed))) as core,
    ):
        yield core


def _open_to_write(settings: Settings) -> AbstractAsyncContextManager[Database]:
    return open_for_writing(settings.db, rotation.take_before_upgrade if settings.backups else None)
