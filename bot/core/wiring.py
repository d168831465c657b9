"""Joins the parts of the core, and owns their lifetimes."""

import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing
from datetime import timedelta
from random import Random

from bot.base.limits import Clock
from bot.base.servers import Servers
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
from bot.core.play import ratings
from bot.core.play.allowances import Allowances
from bot.core.play.endings import Endings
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
from bot.school.practice import Practice
from bot.school.study import get_ready
from bot.school.trainer import Trainer
from bot.school.turns import Queue
from bot.school.workers import Either, Inline, Queued, Runner, Worker
from storage import brains, rotation
from storage.database import Database, open_for_reading, open_for_writing
from storage.errors import StorageError

log = logging.getLogger(__name__)

SMALL_BOT = 50
"""In up to this many servers, one worker process does the work of three, to save memory."""


class Core:
    def __init__(
        self,
        db: Database,
        settings: Settings,
        background: Runner,
        foreground: Runner,
        clock: Clock,
        rng: Random,
        study: Runner | None = None,
        stopwatch: Clock | None = None,
        pictures: Runner | None = None,
    ) -> None:
        """The `background` runs practice, the `foreground` all that people wait for, and the `study` endings."""
        self.db, self.settings, self.foreground, self.clock = db, settings, foreground, clock
        self.pictures = pictures or foreground
        self.timekeeper = Timekeeper(db, clock, stopwatch)
        clock = self.timekeeper.now
        self.caretaker = Caretaker(db, settings, clock)
        self.forgetting = Forgetting(db, settings.db, clock)
        self.servers = Servers(db, clock)
        self.converter = Converter(db, background)
        self.brains = Brains(db, self.converter, clock, settings.cache_mb * 1_000_000)
        brisk = settings.match_minutes * 60
        patience = {False: brisk, True: max(brisk, settings.slow_match_minutes * 60)}
        self._allowances = allowances = Allowances(db, self.servers, clock)
        self._study = study or Inline()
        endings = Endings(db, self.brains, self.servers, self._study)
        self.matches = Matches(db, self.brains, endings, allowances, clock, rng, self.timekeeper.time_off, patience)
        self.whereabouts = Whereabouts(db)
        self.lobby = Lobby(db, self.brains, self.servers, self.matches, allowances, clock)
        self.trainer = Trainer(self.brains, background, clock)
        self.practice = Practice(db, self.brains, self.servers, self.trainer, clock, rng)
        self.tutor = Tutor(self.brains, self.matches, foreground, rng)
        self.reviews = Reviews(self.brains)
        self.reports = Reports(db, self.brains, self.servers, foreground, clock)
        self.transfers = Transfers(db, self.brains, self.reports, clock)
        self.admin = Admin(db, self.brains, self.servers, self.trainer, foreground, clock)
        self.pupils = Pupils(db, self.brains, self.lobby, self.reports, clock)
        self.bouts = Bouts(db, self.brains, self.servers, foreground, clock, rng)
        self.house = House(db, self.servers, self.trainer, foreground, clock)
        self.seasons = Seasons(db, self.servers, foreground, self.timekeeper, rng)
        self.sleuthing = Sleuthing(db, self.seasons, self.lobby, self.reports, clock)
        self.calendar = Calendar(db, self.servers, clock)
        self.puzzles = Puzzles(db, self.brains, self.servers, self.calendar, foreground, clock)
        self.digests = Digests(db, self.seasons)

    async def do_chores(self) -> None:
        """All that happens by the clock. A chore that fails is tried again next time, and holds up no other."""
        await _attempt(self.forgetting.catch_up)
        if not await _attempt(self.timekeeper.tick) or not self.timekeeper.in_touch:
            return  # The others would end things early.
        for chore in (
            self.matches.expire_abandoned,
            self.seasons.keep_time,
            self.calendar.keep_time,
            lambda: self.practice.use_quiet_spells(timedelta(minutes=self.settings.quiet_minutes)),
            self.practice.catch_up_with_the_log,
            self.servers.discard_those_left,
            self._allowances.drop_spent,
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
        """A large bot has an ending to study within seconds, and a worker takes one to start."""
        if self.servers.joined > SMALL_BOT:
            await _attempt(lambda: self._study.run(get_ready))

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
    """The core of a bot, with its worker processes and its trainer."""

    def is_large() -> bool:
        return core.servers.joined > SMALL_BOT if settings.workers is None else settings.workers > 1

    background, foreground, study = Worker(niceness=10), Worker(niceness=2), Worker()
    for_practice, for_pictures = Either(background, foreground, is_large), Queued(foreground, Queue.PICTURES)
    for_endings = Either(study, Queued(foreground, Queue.ENDINGS), is_large)
    async with _open_to_write(settings) as db:
        with closing(background), closing(foreground), closing(study):
            core = Core(
                db, settings, for_practice, foreground, time.time, Random(), for_endings, Stopwatch(), for_pictures
            )
            await core.forgetting.catch_up()
            async with core.training():
                yield core


@asynccontextmanager
async def for_command(settings: Settings, writes: bool, seed: int | None = None) -> AsyncIterator[Core]:
    """The core of one terminal command."""
    async with _open_to_write(settings) if writes else open_for_reading(settings.db) as db:
        yield Core(db, settings, Inline(), Inline(), time.time, Random(seed))


def _open_to_write(settings: Settings) -> AbstractAsyncContextManager[Database]:
    return open_for_writing(settings.db, rotation.take_before_upgrade if settings.backups else None)
