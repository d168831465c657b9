"""When a brain practises: on request, for an audience, and by itself in quiet spells."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from enum import Enum, auto
from functools import partial
from random import Random
from typing import Literal, NamedTuple

from cachetools import LRUCache

from bot.base.games import rules_of
from bot.base.limits import Clock
from bot.base.refusals import Detailed, OverLimit, Reason, Refusal
from bot.base.servers import Pace, Servers, ServerSettings
from bot.school.brains import Brains
from bot.school.checkups import CHECKUP, Checkup
from bot.school.pool import Urgency
from bot.school.rations import DAILY_SECONDS, book_quiet_practice, earned
from bot.school.saving import require
from bot.school.school import Course, Purpose, School
from bot.school.sparring import FIXED_OPPONENTS, PracticeJob, Practised, practise
from bot.school.undoing import Undoings
from learner.games.board import Game
from learner.games.rules import Rules
from learner.training.practice import practice_game
from storage import brains, pace, runs, servers
from storage.brains import BrainRef
from storage.database import Database
from storage.errors import StorageError
from storage.runs import RunRow
from storage.sessions import Session, Writer

log = logging.getLogger(__name__)

MAX_SELFPLAY = 200_000
TIMED_STEPS, FEWEST_TIMED_SECONDS = 30, 3


class Ending(Enum):
    FINISHED = auto()
    STOPPED = auto()
    FAILED = auto()
    GONE = auto()
    """Its game has been removed."""


@dataclass(eq=False)
class Run:
    brain: BrainRef
    purpose: Purpose
    job: PracticeJob
    number: int = 0
    """Of an admin's, which is stored."""
    before: Checkup | None = None
    after: Checkup | None = None
    ending: Ending | None = None
    timed: deque[tuple[int, float]] = field(default_factory=lambda: deque(maxlen=TIMED_STEPS))
    """The games and the seconds of its latest steps at a steady pace, with their waits for a turn."""

    @property
    def seconds_left(self) -> float | None:
        """None until its pace can be told."""
        games, seconds = sum(games for games, _ in self.timed), sum(seconds for _, seconds in self.timed)
        return (
            seconds / games * (self.job.games - self.job.played) if games and seconds > FEWEST_TIMED_SECONDS else None
        )


class Showing(NamedTuple):
    """A practice game to watch."""

    brain: BrainRef
    game: Game
    practised: Practised | None
    """None if the brain is frozen, and so learned nothing from it."""


class AlreadyPractising(Detailed[Literal[Reason.ALREADY_PRACTISING], int]):
    """With the number of the run that is under way."""


class _Barred(Exception):
    """Its server is frozen or has had its share for today, or its generation has been put aside."""


class Practice:
    def __init__(
        self,
        db: Database,
        brains: Brains,
        servers: Servers,
        school: School,
        undoings: Undoings,
        clock: Clock,
        rng: Random,
    ) -> None:
        self._db, self._brains, self._servers, self._school, self._undoings = db, brains, servers, school, undoings
        self._clock, self._rng = clock, rng
        self._under_way: dict[Course, Run] = {}
        self._numbered: LRUCache[int, Run] = LRUCache(1000)

    async def prepare(self, server: int, rules: Rules, method: str, job: PracticeJob) -> BrainRef:
        """The brain that is to do the job. An opponent that is a method gets its brain too."""
        if (await self._servers.settings(server)).frozen:
            raise Refusal(Reason.FROZEN)
        await self._fetch_rival(server, rules, job)
        ref = await self._brains.find_or_create(server, rules, method)
        await self._brains.get(ref)  # Loading it is how a damaged brain gets refused.
        return ref

    async def _fetch_rival(self, server: int, rules: Rules, job: PracticeJob) -> None:
        if job.opponent not in FIXED_OPPONENTS and not job.rival:
            await self._brains.get(rival := await self._brains.find(server, rules, job.opponent))
            job.rival = await self._brains.stored(rival)

    async def watch(self, server: int, rules: Rules) -> Showing:
        settings = await self._servers.settings(server)
        if settings.frozen:
            ref = await self._brains.find(server, rules, settings.method_in_use)
            game = await self._brains.ask(ref, lambda brain: practice_game(rules, brain.learner, self._rng))
            return Showing(ref, game, None)
        ref = await self.prepare(server, rules, settings.method_in_use, job := self._job(1))
        done = await self._school.step(ref, Urgency.WANTED, lambda db: job, practise, lambda db, done: None)
        self._school.examine_soon(ref)
        assert done.job.last_game
        return Showing(ref, done.job.last_game, done)

    # An admin's runs

    async def selfplay(self, server: int, rules: Rules, games: int, opponent: str) -> Run:
        if not 1 <= games <= MAX_SELFPLAY:
            raise OverLimit(Reason.TOO_MANY_GAMES, MAX_SELFPLAY)
        ref = await self.prepare(server, rules, await self._servers.method(server), PracticeJob(games, opponent))
        return self._start(self._run_of(await self._db.write(_add_run, ref, games, opponent)))

    async def numbered(self, server: int, number: int) -> Run:
        """One that is under way, or that has ended since the bot started."""
        await self.resume(server)
        if not (run := self._numbered.get(number)) or run.brain.server != server:
            raise Refusal(Reason.PRACTICE_OVER)
        return run

    async def resume(self, server: int | None = None) -> None:
        for row in await self._db.look_up(runs.under_way, server):
            if not (run := self._run_of(row)).ending and self._school.may_resume(row.brain, Purpose.SELFPLAY):
                self._start(run)

    def _run_of(self, row: RunRow) -> Run:
        if row.id not in self._numbered:
            (job := self._job(row.games, row.opponent)).played = row.played
            before = CHECKUP.validate_json(row.first) if row.first else None
            self._numbered[row.id] = Run(row.brain, Purpose.SELFPLAY, job, row.id, before)
        return self._numbered[row.id]

    async def _fast_forward(self, run: Run) -> None:
        exams, ref = self._school.exams, run.brain
        await self._fetch_rival(ref.server, rules_of(ref), run.job)
        run.before = run.before or (await exams.check_up(ref, Urgency.SPARE))[-1]
        first = CHECKUP.dump_json(run.before).decode()
        await self._pursue(run, lambda db, done: runs.advance(db, run.number, done.job.played, first))
        if (after := (await exams.check_up(ref, Urgency.SPARE))[-1]).examined_at and run.job.games > 1:
            after = (await exams.check_up(ref, Urgency.SPARE, afresh=True))[-1]
        run.after = after

    # Quiet spells

    async def use_quiet_spells(self, quiet: timedelta) -> None:
        now = self._clock()
        for account in await self._db.read(pace.quiet_accounts, now, now - quiet.total_seconds(), DAILY_SECONDS):
            if not self._school.may_resume(account.brain, Purpose.QUIET):
                continue
            settings = await self._servers.settings(account.brain.server)
            chosen = Pace.OFF if settings.frozen else settings.pace
            account, games = earned(account, chosen, now)
            if due := await self._db.write(pace.settle, account, None if chosen is Pace.OFF else games, now):
                (job := self._job(due)).only_if_wanted = True
                self._start(Run(account.brain, Purpose.QUIET, job))

    async def _use_quiet_spell(self, run: Run) -> None:
        await self._pursue(run, lambda db, done: book_quiet_practice(db, run.brain, done, self._clock()))
        await self._school.exams.check_up(run.brain, Urgency.SPARE)

    # Any run

    def runs(self, server: int) -> list[Run]:
        return [run for course, run in self._under_way.items() if course.server == server and not run.ending]

    async def wait_for(self, run: Run) -> None:
        if task := self._school.courses.get(Course.of(run.brain, run.purpose)):
            await asyncio.wait([task])

    async def stop(self, server: int, chosen: Callable[[Run], bool]) -> None:
        """What they have learned is kept."""
        await self.resume(server)
        stored = [self._run_of(row) for row in await self._db.look_up(runs.under_way, server)]
        for run in filter(chosen, dict.fromkeys([*self.runs(server), *stored])):
            async with self._school.pool.turn(server, Urgency.MATCH):  # So it is between two steps.
                if not run.ending:
                    await self._end(run, Ending.STOPPED)  # First, or it could be resumed in between.
                    if task := self._school.courses.get(Course.of(run.brain, run.purpose)):
                        task.cancel()
            if run.number and run.before:
                with suppress(Refusal):
                    run.after = (await self._school.exams.check_up(run.brain))[-1]

    def _start(self, run: Run) -> Run:
        self._under_way[Course.of(run.brain, run.purpose)] = run
        self._school.begin(run.brain, run.purpose, partial(self._see_through, run))
        return run

    async def _see_through(self, run: Run) -> None:
        try:
            await (self._fast_forward if run.number else self._use_quiet_spell)(run)
            await self._end(run, Ending.FINISHED)
        except StorageError:  # The chores take it up again.
            raise
        except _Barred:
            await self._end(run, Ending.STOPPED)
        except Exception as error:
            gone = isinstance(error, Refusal) and error.reason is Reason.GONE
            await self._end(run, Ending.GONE if gone else Ending.FAILED)
            raise
        finally:
            self._under_way.pop(Course.of(run.brain, run.purpose), None)

    async def _pursue(self, run: Run, record: Callable[[Writer, Practised], None]) -> None:
        while not run.job.finished:
            await self._undoings.make_way(run.brain)
            began = time.perf_counter()
            read_job = partial(_next_of, run, self._clock)
            done = await self._school.step(run.brain, Urgency.SPARE, read_job, practise, record)
            run.job, run.before, run.after = done.job, run.before or done.before, None if run.number else done.after
            if done.steady:
                run.timed.append((done.games, time.perf_counter() - began))
            if done.checkup_due:
                await self._school.exams.check_up(run.brain, Urgency.SPARE)

    async def _end(self, run: Run, ending: Ending) -> None:
        if run.number:
            await self._db.write(runs.drop, run.number)
        run.ending, run.job.rival = ending, None
        if run.job.played:
            facts = run.brain.id, run.brain.server, run.job.played, run.purpose.name.lower(), ending.name.lower()
            log.info("Brain %s of server %s practised %s games (%s, %s)", *facts)

    def _job(self, games: int, opponent: str = PracticeJob.opponent) -> PracticeJob:
        return PracticeJob(games, opponent, Random(self._rng.getrandbits(64)))


def _add_run(db: Writer, ref: BrainRef, games: int, opponent: str) -> RunRow:
    if others := runs.under_way(db, ref.server):
        raise AlreadyPractising(Reason.ALREADY_PRACTISING, others[0].id)
    return runs.add(db, ref, games, opponent)


def _next_of(run: Run, clock: Clock, db: Session) -> PracticeJob:
    """A freeze or a reset stops the runs that it finds. This stops one that a race or a restart hid from it."""
    require(db, ref := run.brain)
    if brains.state_of(db, ref.id) != "current" or ServerSettings.as_stored(servers.settings(db, ref.server)).frozen:
        raise _Barred
    if run.purpose is Purpose.QUIET and pace.seconds_spent(db, ref.server, clock()) >= DAILY_SECONDS:
        raise _Barred
    return run.job
