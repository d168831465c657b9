"""Joins the features to the core, for the bot or for one terminal command."""

import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, aclosing, asynccontextmanager
from random import Random

from bot.base.limits import Clock
from bot.base.settings import Settings
from bot.base.timekeeper import Stopwatch
from bot.core import Core
from bot.school.pool import Pool
from bot.school.workers import Runner, Worker, cores
from storage import rotation
from storage.database import Database, open_for_reading, open_for_writing

FEATURES = (
    "bot.features.play",
    "bot.features.reports",
    "bot.features.mystery",
    "bot.features.invent",
    "bot.features.pupil",
    "bot.features.daily",
    "bot.features.admin",
)
SMALL_BOT, MOST_WORKERS = 50, 3
"""In up to so many servers, it has one worker process, to save memory. In more, one for each spare core."""


def assemble(
    db: Database, settings: Settings, pool: Pool, clock: Clock, rng: Random, stopwatch: Clock | None = None
) -> Core:
    core = Core(db, settings, pool, clock, rng, stopwatch)
    for feature in FEATURES:
        core.load(feature)
    return core


@asynccontextmanager
async def serving(settings: Settings) -> AsyncIterator[Core]:
    """The core of a bot, with its worker processes."""
    spare_cores = max(1, min(MOST_WORKERS, cores() - 1))
    pool = Pool(Worker, lambda: settings.workers or (spare_cores if core.servers.joined > SMALL_BOT else 1))
    async with (
        _open_to_write(settings) as db,
        aclosing(assemble(db, settings, pool, time.time, Random(), Stopwatch())) as core,
    ):
        await core.forgetting.catch_up()
        yield core


@asynccontextmanager
async def for_command(settings: Settings, writes: bool, seed: int | None = None) -> AsyncIterator[Core]:
    """The core of one terminal command."""
    async with (
        _open_to_write(settings) if writes else open_for_reading(settings.db) as db,
        aclosing(assemble(db, settings, Pool(Runner), time.time, Random(seed))) as core,
    ):
        yield core


def _open_to_write(settings: Settings) -> AbstractAsyncContextManager[Database]:
    return open_for_writing(settings.db, rotation.take_before_upgrade if settings.backups else None)
