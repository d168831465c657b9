"""Takes matches back out of a brain. A young one lives its other games again, on a draft, while play goes on."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.base.refusals import Refusal
from bot.school import story
from bot.school.checkups import glance, listed_habits
from bot.school.pool import Urgency
from bot.school.saving import Checkpoint, Stored
from bot.school.school import Course, Purpose, School
from bot.school.sparring import STEP_SECONDS
from bot.school.workers import WorkerLost, spell
from learner.games.board import Position
from learner.methods.base import Belief
from learner.training.brain import Brain
from storage import brains, catches, matches, records, runs
from storage.brains import BrainRef
from storage.database import Database
from storage.errors import StorageError
from storage.runs import Undoing
from storage.sessions import Writer


class Unlearned(NamedTuple):
    games: int = 0
    """How many of the matches it held."""
    habits: int = 0
    """How many bad habits ended."""
    age: int = 0
    beliefs: tuple[Belief, ...] = ()
    traces: bool = False
    """Whether some of what they taught it stays."""


class Undoings:
    def __init__(self, db: Database, school: School) -> None:
        self._db, self._school = db, school
        self._awaited: dict[int, asyncio.Future[Unlearned]] = {}

    async def begin(self, ref: BrainRef, taught: Collection[int]) -> asyncio.Future[Unlearned]:
        """Once this returns, the rest happens even if a step fails or the bot is restarted."""
        number = await self._db.write(runs.add_undoing, ref.id, taught)
        result = self._awaited[number] = asyncio.get_running_loop().create_future()
        self._start(ref)
        return result

    async def resume(self) -> None:
        for ref in await self._db.read(runs.with_undoings):
            if self._school.may_resume(ref, Purpose.UNDO):
                self._start(ref)

    async def make_way(self, ref: BrainRef) -> None:
        """Practice waits, since each of its games would be one more to live again."""
        if undoing := self._school.courses.get(Course.of(ref, Purpose.UNDO)):
            await asyncio.wait([undoing])

    def _start(self, ref: BrainRef) -> None:
        self._school.begin(ref, Purpose.UNDO, partial(self._work, ref))

    async def _work(self, ref: BrainRef) -> None:
        """One after the other, since each changes the games that the next has to live again."""
        while job := await self._db.look_up(runs.next_undoing, ref.id):
            try:
                done = await self._undo(ref, job)
            except Refusal:  # A damaged brain cannot play, so it has nothing to take back.
                done = Unlearned()
                await self._db.write(runs.drop_undoing, job.id)
            if (result := self._awaited.pop(job.id, None)) and not result.done():
                result.set_result(done)

    async def _undo(self, ref: BrainRef, job: Undoing) -> Unlearned:
        await self._school.catch_up(ref)
        done: Undoing | Unlearned = job
        while isinstance(done, Undoing):
            read_job, record = partial(_given, done), partial(_record, ref, done)
            done = await self._school.step(ref, Urgency.SPARE, read_job, _unlearn, record)
        with suppress(Refusal, StorageError, WorkerLost):  # The next report takes the checkup.
            await self._school.exams.check_up(ref, Urgency.SPARE, afresh=True)
        return done


def _given(job: Undoing, db: object) -> Undoing:
    return job


def _unlearn(stored: Stored, job: Undoing) -> tuple[Checkpoint | None, Undoing | Unlearned]:
    """A step of the school. Matches that it has learned since the last one are among the games to live again."""
    brain, time_is_up = stored.open(), spell(STEP_SECONDS)
    learner, draft = brain.learner, None
    if (games := learner.to_relive(job.matches)) is not None:
        draft = Brain(brain.rules, brain.method, brain.role, brain.tuning)
        if job.draft:
            draft.read(job.draft)
        for relived, game in enumerate(games[job.relived :], job.relived + 1):
            draft.learner.learn(game)
            if time_is_up() and relived < len(games):
                return None, job._replace(relived=relived, draft=draft.snapshot())
    habits, held = _bad_habits(brain), learner.remembered()
    if draft:
        learner.take_over(draft.learner.dump(), job.matches)
    learner.forget(job.matches)
    forgotten, ended = held - learner.remembered(), habits - _bad_habits(brain)
    done = Unlearned(len(forgotten), len(ended), brain.games, tuple(learner.beliefs()), learner.keeps_traces())
    return Checkpoint.of(brain), done


def _bad_habits(brain: Brain) -> set[tuple[Position, int]]:
    return {(habit.position, habit.square) for habit in listed_habits(brain, glance(brain))}


def _record(ref: BrainRef, job: Undoing, db: Writer, done: Undoing | Unlearned) -> None:
    if isinstance(done, Undoing):
        runs.advance_undoing(db, done)
        return
    runs.drop_undoing(db, job.id)
    brains.outdate_checkup(db, ref.id, done.age)
    story.drop_forgotten_finds(db, ref.id, done.beliefs)
    catches.drop(db, ref.id, job.matches)
    for teacher in matches.hosts(db, job.matches):
        records.clear_ambushes(db, ref.server, teacher)  # Their habits could be sprung until now.
