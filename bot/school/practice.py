"""When a brain practises: on request, for an audience, and by itself in quiet spells."""

import math
import timeit
from datetime import timedelta
from functools import partial
from random import Random
from typing import Literal, NamedTuple

from bot.base.limits import Clock, RateLimit
from bot.base.refusals import Detailed, OverLimit, Reason, Refusal
from bot.base.servers import Pace, Servers
from bot.base.traits import traits_of
from bot.school.batches import FIXED_OPPONENTS, PracticeJob
from bot.school.brains import Brains
from bot.school.checkups import FEWEST_GAMES, GROWTH
from bot.school.saving import damage_refused
from bot.school.trainer import Purpose, Run, Trainer
from learner import registry
from learner.exam.strength import is_rated
from learner.games.board import EMPTY, Game
from learner.games.opponents import LIMITED_DEPTH, foresee
from learner.games.rules import Rules, from_key
from learner.training.brain import Brain
from learner.training.practice import practice_game
from storage import brains, pace
from storage.brains import BrainRef
from storage.database import Database

MAX_SELFPLAY = 200_000
WATCH_COOLDOWN = timedelta(seconds=45)


class Ration(NamedTuple):
    per_match: int
    per_day: int


RATIONS = {
    Pace.OFF: Ration(0, 0),
    Pace.SLOW: Ration(1, 2),
    Pace.NORMAL: Ration(2, 5),
    Pace.FAST: Ration(10, 50),
}
CHILDHOOD = timedelta(days=14)
CHILDHOOD_RATIONS = {Pace.SLOW: Ration(0, 1), Pace.NORMAL: Ration(0, 2)}
"""So little that people make the discoveries. A hundred games of practice would leave them none."""
LARGE_BOARD_RATIONS = 5
"""A board of more than 9 squares gets this many, unless its marks fall."""
LONG_CHILDHOOD = timedelta(days=42)
LONG_RATIONS = {Pace.OFF: Ration(0, 0), Pace.SLOW: Ration(0, 3), Pace.NORMAL: Ration(0, 10), Pace.FAST: Ration(5, 25)}
"""Where marks fall. People's games alone take it past most of them, so until then only the fast pace gives any."""
THOUGHTS_FOR_A_GAME, THOUGHTS_FOR_AN_EXAM = 0.8, 10
"""Each takes about as long as thinking so many times for each square of the board."""


def ration_for(rules: Rules, chosen: Pace, age: timedelta) -> Ration:
    lean = chosen in CHILDHOOD_RATIONS
    if is_rated(rules):
        return LONG_RATIONS[Pace.OFF if lean and age < LONG_CHILDHOOD else chosen]
    ration = CHILDHOOD_RATIONS[chosen] if lean and age < CHILDHOOD else RATIONS[chosen]
    return ration if rules.small else Ration(*(LARGE_BOARD_RATIONS * games for games in ration))


class Showing(NamedTuple):
    """A practice game to watch."""

    game: Game
    run: Run | None
    """None if the brain is frozen, and so learned nothing from it."""


class AlreadyPractising(Detailed[Literal[Reason.ALREADY_PRACTISING], Run]):
    """With the run that is under way."""


class Practice:
    def __init__(
        self, db: Database, brains: Brains, servers: Servers, trainer: Trainer, clock: Clock, rng: Random
    ) -> None:
        self._db, self._brains, self._servers, self._trainer = db, brains, servers, trainer
        self._clock, self._rng = clock, rng
        self._watching = RateLimit(1, WATCH_COOLDOWN.total_seconds(), clock, Reason.WATCH_COOLDOWN)

    async def prepare(self, server: int, rules: Rules, method: str, job: PracticeJob) -> BrainRef:
        """The brain that is to do the job. An opponent that is a method gets its brain too."""
        if (await self._servers.settings(server)).frozen:
            raise Refusal(Reason.FROZEN)
        if job.opponent not in FIXED_OPPONENTS:
            rival = await self._brains.find(server, rules, job.opponent)
            await self._brains.get(rival)  # Loading it is how a damaged brain gets refused.
            job.rival = await self._brains.stored(rival)
        ref = await self._brains.find_or_create(server, rules, method)
        await self._brains.get(ref)
        return ref

    async def selfplay(self, server: int, rules: Rules, games: int, opponent: str) -> Run:
        if not 1 <= games <= MAX_SELFPLAY:
            raise OverLimit(Reason.TOO_MANY_GAMES, MAX_SELFPLAY)
        job = self._job(games, opponent=opponent)
        ref = await self.prepare(server, rules, await self._servers.method(server), job)
        with damage_refused(ref):
            estimate = _seconds_for(job, await self._brains.get(ref))
        for run in self._trainer.runs(server):
            if run.purpose is Purpose.SELFPLAY:
                raise AlreadyPractising(Reason.ALREADY_PRACTISING, run)
        run = self._trainer.submit(ref, Purpose.SELFPLAY, job)
        run.estimate = estimate
        return run

    async def watch(self, server: int, rules: Rules) -> Showing:
        self._watching.spend(server)
        settings = await self._servers.settings(server)
        if settings.frozen:
            brain = await self._brains.get(await self._brains.find(server, rules, settings.method_in_use))
            return Showing(practice_game(rules, brain.learner, self._rng), None)
        job = self._job(1)
        run = self._trainer.submit(await self.prepare(server, rules, settings.method_in_use, job), Purpose.WATCH, job)
        await run.ended.wait()
        if run.job.last_game is None:
            raise Refusal(Reason.PRACTICE_FAILED)
        return Showing(run.job.last_game, run)

    async def use_quiet_spells(self, quiet: timedelta) -> None:
        now = self._clock()
        for account in await self._db.read(pace.quiet_accounts, now, now - quiet.total_seconds()):
            if not self._may_offer(account.brain, Purpose.QUIET):
                continue
            settings = await self._servers.settings(account.brain.server)
            chosen = Pace.OFF if settings.frozen else settings.pace
            age = timedelta(seconds=now - account.born_at)
            if chosen in CHILDHOOD_RATIONS and age < CHILDHOOD:
                account = account._replace(daily=account.daily or account.never_fed)
            ration = ration_for(from_key(account.brain.rules), chosen, age)
            earned = account.unpractised * ration.per_match + account.daily * ration.per_day
            earned *= traits_of(account.brain).practises
            if due := await self._db.write(pace.settle, account, None if chosen is Pace.OFF else earned, now):
                job = self._job(due)
                job.only_if_wanted = True
                self._trainer.submit(account.brain, Purpose.QUIET, job)

    async def catch_up_with_the_log(self) -> None:
        for ref in await self._db.read(brains.behind_the_log):
            if self._may_offer(ref, Purpose.CHECKUP):
                self._trainer.submit(ref, Purpose.CHECKUP, PracticeJob.catching_up())

    def _may_offer(self, brain: BrainRef, purpose: Purpose) -> bool:
        """A brain whose method came from a file, or has been uninstalled, rests."""
        return registry.has(brain.method) and self._trainer.is_free_for(brain, purpose)

    def _job(self, games: int, opponent: str = PracticeJob.opponent) -> PracticeJob:
        return PracticeJob(games, opponent, Random(self._rng.getrandbits(64)))


def _seconds_for(job: PracticeJob, brain: Brain) -> float:
    """Timing a thought takes in the method, the brain's age and the machine. Only minimax adds much to it."""
    rules = brain.rules
    thought = min(timeit.repeat(partial(brain.learner.think, EMPTY), repeat=3, number=1))
    searches = job.opponent == "minimax" and not rules.small
    search = timeit.timeit(partial(foresee, rules, EMPTY, LIMITED_DEPTH), number=1) if searches else 0
    exams = 2 + math.log(1 + job.games / (brain.games + FEWEST_GAMES), GROWTH)
    return rules.size * (job.games * (THOUGHTS_FOR_A_GAME * thought + search) + exams * THOUGHTS_FOR_AN_EXAM * thought)
