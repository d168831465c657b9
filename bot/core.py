"""What all features stand on: the database, the clock, the servers and the school. It knows of no feature."""

import logging
from collections.abc import Awaitable, Callable
from datetime import timedelta
from functools import partial
from importlib import import_module
from random import Random
from typing import Any, TypeAlias, TypeVar

from bot.base.caretaker import Caretaker
from bot.base.forgetting import Forgetting
from bot.base.limits import Clock
from bot.base.servers import LOCAL, Servers
from bot.base.settings import Settings
from bot.base.timekeeper import Timekeeper
from bot.school.brains import Brains
from bot.school.converting import Converter
from bot.school.pool import Pool, Urgency
from bot.school.practice import Practice
from bot.school.school import School
from bot.school.study import get_ready
from bot.school.trials import Trials
from bot.school.undoing import Undoings
from storage import brains
from storage.database import Database
from storage.errors import StorageError

log = logging.getLogger(__name__)


Chore: TypeAlias = Callable[[], Awaitable[object]]
SomePart = TypeVar("SomePart", bound="Part")


class Core:
    def __init__(
        self, db: Database, settings: Settings, pool: Pool, clock: Clock, rng: Random, stopwatch: Clock | None = None
    ) -> None:
        self.db, self.settings, self.pool, self.clock, self.rng = db, settings, pool, clock, rng
        self.timekeeper = Timekeeper(db, clock, stopwatch)
        clock = self.timekeeper.now
        self.caretaker = Caretaker(db, settings, clock)
        self.forgetting = Forgetting(db, settings.db, clock)
        self.servers = Servers(db, clock)
        self.converter = Converter(db, pool)
        self.brains = Brains(db, self.converter, clock, settings.cache_mb * 1_000_000)
        self.school = School(db, self.brains, self.converter, pool, clock)
        self.undoings = Undoings(db, self.school)
        self.practice = Practice(db, self.brains, self.servers, self.school, self.undoings, clock, rng)
        self.trials = Trials(db, self.brains, self.school)
        self.features: list[str] = []
        self.chores: list[Chore] = []
        """The features' own, in the order of their loading."""
        self._parts: dict[type[Part], Any] = {}

    def load(self, feature: str) -> None:
        """A feature is a package. Its `setup`, if it has one, registers its chores and what forget-me erases."""
        if setup := getattr(import_module(feature), "setup", None):
            setup(self)
        self.features.append(feature)

    def __getitem__(self, kind: type[SomePart]) -> SomePart:
        if kind not in self._parts:
            self._parts[kind] = kind(self)
        part: SomePart = self._parts[kind]
        return part

    async def do_chores(self) -> None:
        """All that happens by the clock. A chore that fails is tried again next time, and holds up no other."""
        for resume in self.forgetting.catch_up, self.school.resume, self.undoings.resume, self.practice.resume:
            await _attempt(resume)
        if not await _attempt(self.timekeeper.tick) or not self.timekeeper.in_touch:
            return  # The others would end things early.
        practise = partial(self.practice.use_quiet_spells, timedelta(minutes=self.settings.quiet_minutes))
        own: list[Chore] = [practise, self.trials.resume, self.servers.discard_those_left, self._sweep]
        for chore in self.chores + own:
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


class Part:
    """Some of a feature's logic. A core has one of each kind, as in `core[Lobby]`."""

    def __init__(self, core: Core) -> None:
        self._core, self._db, self._clock, self._rng = core, core.db, core.timekeeper.now, core.rng
        self._servers, self._brains, self._school, self._pool = core.servers, core.brains, core.school, core.pool


async def _attempt(chore: Chore) -> bool:
    try:
        await chore()
    except StorageError as error:
        log.error("A chore failed: %s", error)
    except Exception:
        log.exception("A chore failed")
    else:
        return True
    return False
