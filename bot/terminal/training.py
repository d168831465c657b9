"""`ttt train`."""

import time
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from random import Random

from bot.app import for_command
from bot.base.inputs import InputError, pick
from bot.base.signals import Stop, stop_signal
from bot.core import Core
from bot.school.checkups import Checkup, check_up
from bot.school.saving import Checkpoint, damage_refused
from bot.school.sparring import FIXED_OPPONENTS, PracticeJob, Sparring
from bot.school.workers import spell
from bot.terminal.engines import Interrupted, outside_engine
from bot.terminal.options import Target, progress_bar, say
from bot.words import learning, names
from learner.exam.judges import judge_for
from learner.games.board import Player
from learner.games.rules import Rules
from learner.guard import MethodError
from learner.training.brain import FORGETS, Brain, Milestone
from learner.training.practice import Explore
from storage.brains import BrainRef
from storage.records import Tally

SLICE_SECONDS = 0.1
SAVE_SECONDS = 5
SAVING_SHARE = 0.1
"""Each save takes a checkup. Where that is slow, saves are spaced out to take this share of the time."""


class TrainingLoop(Sparring):
    """It has the brain to itself, so it takes checkups as they fall due, and saves only now and then."""

    def __init__(self, brain: Brain, job: PracticeJob, outsider: Player | None) -> None:
        super().__init__(brain, job, outsider)
        self._checkups: dict[int, Checkup] = {}
        self.forgetful = False
        """Whether its method has lost some of what it learned, on being stored."""

    def check_up(self) -> Checkup:
        if self.brain.games not in self._checkups:
            self._checkups[self.brain.games] = check_up(self.brain)
        return self._checkups[self.brain.games]

    def checkpoint(self) -> Checkpoint:
        """Its last checkup is of the brain as it now stands."""
        if stored := self.brain.as_stored():  # The curve must be of what is stored.
            self.brain, self._checkups, self.forgetful = stored, {}, True
        self.check_up()
        checkups, self._checkups = list(self._checkups.values()), {}
        return Checkpoint.of(self.brain, checkups)


def job_for(
    target: Target, games: int, opponent: str, seed: int | None, until: str | None, explore: Explore
) -> PracticeJob:
    if isinstance(explore, float | int) and not 0 <= explore <= 1:
        raise InputError(f"--explore is a share from 0 to 1, not {explore}")
    job = PracticeJob(games, opponent, Random(seed), explore)
    if until is not None:
        job.until = "flawless" if pick("--until", until, ("unbeatable", "flawless")) == "flawless" else "unbeatable"
        if not judge_for(target.rules).exact:
            raise InputError("--until needs a board of at most 9 squares; the exam cannot judge a larger one")
    return job


async def train(
    target: Target,
    job: PracticeJob,
    engine: str | None,
    engine_timeout: float,
    changes: Mapping[str, str],
    policy: Player | None,
) -> None:
    target.try_before_creating(changes)
    if job.opponent not in FIXED_OPPONENTS:
        replace(target, method=job.opponent).try_before_creating()
    with ExitStack() as stack:
        stop = stack.enter_context(stop_signal())
        outsider = (
            policy
            if engine is None
            else stack.enter_context(outside_engine(engine, target.rules, engine_timeout, stop))
        )
        against = "the policy" if policy else "the engine" if outsider else names.opponent(job.opponent, target.rules)
        async with for_command(target.settings, writes=True) as core:
            method = await core.servers.method(target.server, target.method)
            Brain(target.rules, method, tuning=changes)  # A wrong setting is refused before anything is stored.
            ref = await core.practice.prepare(target.server, target.rules, method, job)
            await core.school.catch_up(ref)
            with damage_refused(ref):
                loop = TrainingLoop((await core.brains.stored(ref)).open(), job, outsider)
            if changes:
                loop.brain.tune(changes)
            before = loop.check_up()
            try:
                with suppress(Interrupted):
                    await _practise(core, ref, loop, stop, f"{names.game(target.rules)} against {against}")
            except InputError as error:
                await _save(core, ref, loop)
                raise InputError(f"{error}. What it learned in {names.count(job.played, 'game')} is kept") from None
            except MethodError as error:  # The game in hand is half learned.
                kept = names.count((await core.brains.stored(ref)).open().games, "game")
                raise InputError(f"{error}. The brain is kept as it was after {kept}") from None
            after = await _save(core, ref, loop)
    if loop.forgetful:
        say(f"warning: {FORGETS.format(method=method)}. These figures are of what was stored")
    _report(job, against, loop.brain.rules, before, after)


async def _practise(core: Core, ref: BrainRef, loop: TrainingLoop, stop: Stop, title: str) -> None:
    with progress_bar(title, loop.job.games) as advance_to:
        due = time.monotonic() + SAVE_SECONDS
        while not loop.job.finished and not stop.requested:
            if loop.go_on(spell(SLICE_SECONDS)):
                loop.check_up()
            advance_to(loop.job.played)
            if (start := time.monotonic()) > due:
                await _save(core, ref, loop)
                due = start + max(SAVE_SECONDS, (time.monotonic() - start) / SAVING_SHARE)


async def _save(core: Core, ref: BrainRef, loop: TrainingLoop) -> Checkup:
    checkpoint = loop.checkpoint()
    await core.school.save(ref, checkpoint)
    return checkpoint.checkups[-1]


def _report(job: PracticeJob, against: str, rules: Rules, before: Checkup, after: Checkup) -> None:
    results = Tally(job.scores[1], job.scores[0], job.scores[-1])
    as_x = " as X" if job.last_game and job.last_game.side is None else ""
    stopped = "" if job.finished else "Stopped early. "
    say(f"{stopped}I practised {names.count(job.played, 'game')} against {against}: {names.tally(results)}{as_x}.")
    old = learning.comparable(before, rules)
    if None not in (losses := [checkup.report.expected_loss for checkup in (before, after)]):
        say(f"Expected loss: {losses[0]:.3f} -> {losses[1]:.3f}")
    for name, figure in learning.comparable(after, rules).items():
        say(f"{name}: {old[name]} -> {figure}")
    for game, feat in after.feats_after(before):
        if isinstance(feat, Milestone):
            say(f"Milestone: {str(names.MILESTONES[feat]).lower()} at game {game:,}")
        else:
            say(f"Milestone at game {game:,}: {learning.SKILL_BOASTS[feat]}")
