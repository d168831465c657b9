"""The one trainer. It gives every run of practice a batch in turn, so that no server starves another."""

import asyncio
import logging
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial

from cachetools import LRUCache

from bot.base.limits import Clock
from bot.base.notes import NEWS, News
from bot.base.refusals import Refusal
from bot.school.batches import Batch, PracticeJob, run_batch
from bot.school.brains import Brains
from bot.school.checkups import Checkup
from bot.school.saving import damage_refused
from bot.school.workers import Runner, WorkerLost
from storage import pace
from storage.brains import BrainRef
from storage.errors import StorageError
from storage.sessions import Writer

log = logging.getLogger(__name__)

ATTEMPTS = 3
RETRY_SECONDS = 0.5
SHELVED_SECONDS = 120
GRACE_SECONDS = 2
LOCKED_SECONDS = 0.1
SHOWS_IN_A_ROW = 4
"""A show is one game, so this many take about as long as one batch of other practice."""


class Purpose(Enum):
    SELFPLAY = auto()
    WATCH = auto()
    QUIET = auto()
    CHECKUP = auto()
    """No games: it takes the latest matches into the snapshot and the learning curve."""


class Ending(Enum):
    FINISHED = auto()
    STOPPED = auto()
    FAILED = auto()


@dataclass(eq=False)
class Run:
    brain: BrainRef
    purpose: Purpose
    job: PracticeJob
    before: Checkup | None = None
    after: Checkup | None = None
    """The brain as last stored."""
    stopping: bool = False
    failures: int = 0
    ending: Ending | None = None
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    began: float = field(default_factory=time.perf_counter)
    seconds: float = 0.0
    """From its start until its latest batch was stored, waits for other runs included."""
    estimate: float | None = None
    """In seconds, from before it began."""

    @property
    def seconds_left(self) -> float | None:
        """At its rate so far; None before its first batch."""
        return self.seconds * (self.job.games / self.job.played - 1) if self.job.played else None


class Trainer:
    def __init__(self, brains: Brains, worker: Runner, clock: Clock) -> None:
        self._brains, self._worker, self._clock = brains, worker, clock
        self._queue: deque[Run] = deque()
        self._runs: dict[tuple[BrainRef, Purpose], Run] = {}
        self._shelved_until: LRUCache[BrainRef, float] = LRUCache(1000)
        self._wake = asyncio.Event()
        self._working: asyncio.Task[None] | None = None
        self._closing = False
        self._shows_in_a_row = 0

    def is_free_for(self, brain: BrainRef, purpose: Purpose) -> bool:
        """Whether background work should be offered: it is not under way, and has not just failed."""
        shelved = 0 < self._shelved_until.get(brain, 0) - self._clock() <= SHELVED_SECONDS
        return (brain, purpose) not in self._runs and not shelved

    def submit(self, brain: BrainRef, purpose: Purpose, job: PracticeJob) -> Run:
        """Start a run, or return the one that is already under way for the same brain and purpose."""
        if (brain, purpose) not in self._runs:
            run = self._runs[brain, purpose] = Run(brain, purpose, job)
            self._queue.append(run)
            self._wake.set()
        return self._runs[brain, purpose]

    def runs(self, server: int) -> list[Run]:
        return [run for run in self._runs.values() if run.brain.server == server]

    async def stop(self, runs: list[Run]) -> None:
        """Returns once they have ended. A batch that is under way is kept."""
        for run in runs:
            run.stopping = True
            if run in self._queue:
                self._queue.remove(run)
                self._end(run, Ending.STOPPED)
        for run in runs:
            await run.ended.wait()

    def start(self) -> None:
        self._working = asyncio.create_task(self._work(), name="trainer")

    async def close(self) -> None:
        """Let the batch that is under way finish and be saved, unless it takes too long."""
        self._closing = True
        self._wake.set()
        if self._working and not self._working.done():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._working, GRACE_SECONDS)
        self._queue.clear()
        for run in list(self._runs.values()):
            self._end(run, Ending.STOPPED)

    async def _work(self) -> None:
        while not self._closing:
            if run := self._next():
                await self._take_turn(run)
            elif self._queue:
                await asyncio.sleep(LOCKED_SECONDS)
            else:
                self._wake.clear()
                await self._wake.wait()

    def _next(self) -> Run | None:
        """Shows, which someone is waiting for, take turns with all other practice. Each kind goes in order.

        A brain that is being rewritten elsewhere keeps its place, and holds up no other.
        """
        ready = [run for run in self._queue if not self._brains.rewriting.held(run.brain.id)]
        show_next = self._shows_in_a_row < SHOWS_IN_A_ROW
        run = min(ready, key=lambda run: (run.purpose is Purpose.WATCH) != show_next, default=None)
        if run:
            self._queue.remove(run)
            self._shows_in_a_row = self._shows_in_a_row + 1 if run.purpose is Purpose.WATCH else 0
        return run

    async def _take_turn(self, run: Run) -> None:
        try:
            await self._advance(run)
            run.failures = 0
        except Refusal as refusal:
            if refusal.blames_the_method:
                log.error("A batch failed for brain %s: %s", run.brain.id, refusal.__cause__)
            run.failures = ATTEMPTS
        except Exception as error:
            run.failures += 1
            facts = (run.brain.id, run.failures, ATTEMPTS, error)
            explained = isinstance(error, StorageError | WorkerLost)
            log.error("A batch failed for brain %s (attempt %s of %s): %s", *facts, exc_info=not explained)
            await asyncio.sleep(RETRY_SECONDS)
        if run.failures >= ATTEMPTS:
            self._shelved_until[run.brain] = self._clock() + SHELVED_SECONDS
            self._end(run, Ending.FAILED)
        elif run.job.finished or run.stopping:
            self._end(run, Ending.FINISHED if run.job.finished else Ending.STOPPED)
        else:
            self._queue.append(run)

    async def _advance(self, run: Run) -> None:
        async with self._brains.rewriting[run.brain.id]:
            with damage_refused(run.brain):
                batch = await self._worker.run(run_batch, await self._brains.stored(run.brain), run.job)
            booking = partial(_book_quiet_practice, run, batch, self._clock()) if run.purpose is Purpose.QUIET else None
            await self._brains.save(run.brain, batch.checkpoint, batch.job.played > run.job.played, booking)
        run.job, run.before, run.after = batch.job, run.before or batch.before, batch.checkpoint.checkups[-1]
        run.seconds = time.perf_counter() - run.began

    def _end(self, run: Run, ending: Ending) -> None:
        del self._runs[run.brain, run.purpose]
        run.ending, run.job.rival = ending, None
        run.ended.set()
        if run.job.played:
            facts = (
                run.brain.id,
                run.brain.server,
                run.job.played,
                run.purpose.name.lower(),
                ending.name.lower(),
            )
            log.info("Brain %s of server %s practised %s games (%s, %s)", *facts)


def _book_quiet_practice(run: Run, batch: Batch, now: float, writer: Writer) -> None:
    """Take the games off what is due, and add what they changed to the news."""
    stored, played = pace.news(writer, run.brain.id), batch.job.played - run.job.played
    before, after = batch.before or run.after, batch.checkpoint.checkups[-1]
    if played and before:
        old = NEWS.validate_json(stored) if stored else News()
        news = News(
            games=old.games + played,
            shapes=after.shapes if after.shapes != before.shapes else old.shapes,
            positions=old.positions + max(0, after.positions - before.positions),
            habits_healed=old.habits_healed + max(0, len(before.bad_habits) - len(after.bad_habits)),
            milestones=(*old.milestones, *after.milestones_after(before)),
            skills=(*old.skills, *after.skills_after(before)),
        )
        stored = NEWS.dump_json(news).decode()
        pace.note_spell(writer, run.brain.id, pace.Spell(stored, now))
    # A run that ends early, with nothing left to learn, forfeits the games that were still due.
    spent = batch.job.games - run.job.played if batch.job.finished else played
    pace.spend(writer, run.brain.id, spent, stored)
