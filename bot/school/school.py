"""The school: the only writer of brains. Its queue is the database, so a restart loses none of its work.

A step reads a snapshot and a job, has a worker make a new snapshot and some notes of them, and commits both together.
"""

import asyncio
import logging
import math
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache

from bot.base.limits import Clock, Once, Work
from bot.base.match import Match, match_in, read_match
from bot.base.refusals import Reason, Refusal
from bot.school import saving, story
from bot.school.brains import Brains
from bot.school.converting import Converter
from bot.school.exams import Exams
from bot.school.pool import Pool, Urgency
from bot.school.saving import Checkpoint, Stored, damage_refused, is_foreign
from bot.school.study import study
from bot.school.workers import WorkerLost
from learner import registry
from storage import brains, matches
from storage.brains import BrainRef
from storage.database import Database
from storage.errors import StorageError
from storage.sessions import Session, Writer

log = logging.getLogger(__name__)

Job = TypeVar("Job")
Note = TypeVar("Note")

MATCHES_IN_A_STEP = 20
SHELVED_SECONDS = 120


class Purpose(Enum):
    STUDY = auto()
    MATCH = auto()
    """One step of study. Whoever waits for a match joins these until it has been learned."""
    CHECKUP = auto()
    SELFPLAY = auto()
    QUIET = auto()
    UNDO = auto()
    TRIALS = auto()


class Course(NamedTuple):
    """One kind of work on one brain."""

    server: int
    brain: int
    purpose: Purpose

    @staticmethod
    def of(ref: BrainRef, purpose: Purpose) -> "Course":
        return Course(ref.server, ref.id, purpose)


class School:
    def __init__(self, db: Database, brains: Brains, converter: Converter, pool: Pool, clock: Clock) -> None:
        self._db, self._brains, self._converter, self.pool, self._clock = db, brains, converter, pool, clock
        self.exams = Exams(db, converter, pool)
        self.courses = Once[Any]()
        self._failed_at: LRUCache[Course, float] = LRUCache(1000)

    # Steps

    async def step(
        self,
        ref: BrainRef,
        urgency: Urgency,
        read_job: Callable[[Session], Job],
        work: Callable[[Stored, Job], tuple[Checkpoint | None, Note]],
        record: Callable[[Writer, Note], None],
    ) -> Note:
        await self._converter.bring_up_to_date(ref)
        async with self.pool.turn(ref.server, urgency, is_foreign(ref)) as worker:
            stored, job = await self._db.read(lambda db: (saving.stored(db, ref), read_job(db)))
            with damage_refused(ref):
                checkpoint, note = await worker.run(work, stored, job)
            await self.save(ref, checkpoint, lambda db: record(db, note))
        return note

    async def save(
        self, ref: BrainRef, checkpoint: Checkpoint | None, record: Callable[[Writer], None] = lambda db: None
    ) -> None:
        """The end of a step. A terminal command, which has the database to itself, may call it directly."""

        def commit(db: Writer) -> None:
            saving.require(db, ref)
            record(db)
            if checkpoint:
                saving.save_checkpoint(db, ref, checkpoint)

        await self._db.write(commit)
        if checkpoint:
            self._brains.replaced(ref)

    # Courses: many steps, in the background

    def begin(self, ref: BrainRef, purpose: Purpose, work: Work[Note]) -> asyncio.Task[Note]:
        """Unless it is under way already. A failure is logged."""
        return self.courses.start(Course.of(ref, purpose), partial(self._attend, ref, purpose, work))

    def may_resume(self, ref: BrainRef, purpose: Purpose) -> bool:
        """Not while it is under way, nor soon after a failure. A brain whose method is not installed rests."""
        course = Course.of(ref, purpose)
        shelved = 0 <= self._clock() - self._failed_at.get(course, -math.inf) < SHELVED_SECONDS
        return registry.has(ref.method) and course not in self.courses and not shelved

    async def _attend(self, ref: BrainRef, purpose: Purpose, work: Work[Note]) -> Note:
        try:
            return await work()
        except Exception as error:
            if not isinstance(error, StorageError):  # The next round of chores may find the storage well again.
                self._failed_at[Course.of(ref, purpose)] = self._clock()
            if not isinstance(error, Refusal) or error.blames_the_method:  # Damage has been logged already.
                facts = purpose.name.lower(), ref.id, error.__cause__ if isinstance(error, Refusal) else error
                explained = isinstance(error, Refusal | StorageError | WorkerLost)
                log.error("The %s of brain %s failed: %s", *facts, exc_info=not explained)
            raise

    async def close(self) -> None:
        await self.courses.cancel()
        await self._converter.close()
        self.pool.close()

    # Matches

    def wake(self, ref: BrainRef) -> None:
        """A match has been added to its log."""
        self.courses.start(Course.of(ref, Purpose.STUDY), partial(self.catch_up, ref, math.inf))

    async def resume(self) -> None:
        for ref in await self._db.read(brains.behind_the_log):
            if self.may_resume(ref, Purpose.MATCH):
                self.wake(ref)

    async def catch_up(self, ref: BrainRef, place: float | None = None) -> None:
        """Wait until it has learned the matches that have ended by now, or those up to a place, or has failed to."""
        if self._db.read_only or not registry.has(ref.method):
            return
        absorbed, logged = await self._db.look_up(brains.log_ends, ref.id)
        place = place or logged
        with suppress(Exception):
            while absorbed < min(place, logged):
                await asyncio.shield(self.begin(ref, Purpose.MATCH, partial(self._study, ref)))
                absorbed, logged = await self._db.look_up(brains.log_ends, ref.id)

    async def studied(self, match: Match) -> Match:
        """A finished match, once it has its notes."""
        if not match.notes.studying:
            return match
        await self.catch_up(match.brain, match.row.learned)
        return await self._db.look_up(read_match, match.id) or match

    def examine_soon(self, ref: BrainRef) -> None:
        if self.may_resume(ref, Purpose.CHECKUP):
            self.begin(ref, Purpose.CHECKUP, partial(self.exams.check_up, ref, Urgency.SPARE))

    async def _study(self, ref: BrainRef) -> None:
        # A method from elsewhere may fail in any match, and then it must be plain in which.
        queue = partial(_unlearned, ref, 1 if is_foreign(ref) else MATCHES_IN_A_STEP)
        try:
            await self.step(ref, Urgency.MATCH, queue, study, story.note_studies)
        except (Refusal, WorkerLost) as error:
            hopeless = error.reason is not Reason.GONE if isinstance(error, Refusal) else is_foreign(ref)
            if not hopeless or not await self._db.write(_give_up, ref):
                raise
            log.warning("Brain %s could not learn a match: %s", ref.id, error.__cause__ or error)
        else:
            self.examine_soon(ref)


def _unlearned(ref: BrainRef, most: int, db: Session) -> list[Match]:
    return [match_in(db, row) for row in matches.log_after(db, ref.id, brains.log_ends(db, ref.id)[0], most)]


def _give_up(db: Writer, ref: BrainRef) -> bool:
    """On the first match whose note is awaited. False if there is none."""
    if match := next((match for match in _unlearned(ref, -1, db) if match.notes.studying), None):
        matches.save_notes(db, match.id, match.noted(studying=False, method_failed=True).to_store().notes)
        matches.strike_off(db, match.row)
    return match is not None
