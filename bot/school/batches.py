"""The heavy work on a brain, as plain functions of plain data, so that a worker process can do it.

A batch starts from the stored snapshot and the log after it, and ends in a new snapshot. Matches that finish
meanwhile are simply the new snapshot's log.
"""

import time
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from random import Random
from typing import NamedTuple

from bot.base.traits import BRAINS, role_of
from bot.school.checkups import Checkup, check_up, listed_habits
from learner import exam
from learner.games import opponents
from learner.games.board import Game, Player
from learner.games.rules import Rules, from_key
from learner.training.brain import METHODS, Arrival, Brain, Role
from learner.training.curve import is_due
from learner.training.practice import SELF, Explore, share_at
from storage.brains import BrainRef, Snapshot

FIXED_OPPONENTS = (SELF, *opponents.OPPONENTS)
"""Any other opponent is a method."""
OPPONENTS = (*FIXED_OPPONENTS, *METHODS)
BATCH_SECONDS = 0.5
CHECKING_SECONDS = 0.5
"""How long a batch spends on checkups of the matches in its log."""
ALWAYS_CHECKED = 12
"""On a small board, so many of the latest matches each get a checkup, however busy the machine is. A pupil's all do."""


class Stored(NamedTuple):
    """A brain as the database holds it."""

    ref: BrainRef
    snapshot: bytes | None
    log: Sequence[Game] = ()
    latest: Checkup | None = None

    def open(self, after_each: Callable[[Brain], None] = lambda brain: None) -> Brain:
        brain = Brain.restore(from_key(self.ref.rules), self.ref.method, self.snapshot, role_of(self.ref))
        after_each(brain)
        for game in self.log:
            brain.learn(game)
            after_each(brain)
        return brain


@dataclass
class PracticeJob:
    """Some practice, and how far it has got. It travels to the worker and back with each batch."""

    games: int
    opponent: str = SELF
    rng: Random = field(default_factory=Random)
    explore: Explore = None
    until: exam.Standard | None = None
    only_if_wanted: bool = False
    rival: Stored | None = None
    """When the opponent is a method: a copy of its brain, which learns too and is then thrown away."""
    played: int = 0
    scores: dict[int, int] = field(default_factory=lambda: {1: 0, 0: 0, -1: 0})
    """Games by the brain's result; in self-play, by X's."""
    last_game: Game | None = None
    finished: bool = False

    @classmethod
    def catching_up(cls) -> "PracticeJob":
        """No games: the batch only takes the latest matches into the snapshot and the learning curve."""
        return cls(0)


class Checkpoint(NamedTuple):
    """What there is to store after a batch."""

    snapshot: Snapshot
    arrivals: list[Arrival]
    checkups: list[Checkup]


@lru_cache(maxsize=64)
def _newborn_checkup(rules: Rules, method: str, role: Role) -> Checkup:
    """All newborns of a kind are alike, and theirs is the longest exam, since they might play anything."""
    return check_up(Brain(rules, method, role))


class TrainingLoop:
    """A brain opened for practice, with checkups taken as they fall due."""

    def __init__(self, stored: Stored, job: PracticeJob, outsider: Player | None = None, thrifty: bool = False) -> None:
        """If `thrifty`, a large board's exam is repeated only as the brain grows, and after practice on request."""
        self.job, self._thrifty, self._latest = job, thrifty, stored.latest
        self._checkups: dict[int, Checkup] = {}
        self.forgetful = False
        """Whether its method has lost some of what it learned, on being stored."""
        deadline, left = time.perf_counter() + CHECKING_SECONDS, count(len(stored.log), -1)

        def note_match(brain: Brain) -> None:
            recent = (next(left) < ALWAYS_CHECKED and brain.rules.small) or BRAINS[brain.role].graded
            if not brain.games and not brain.tuning and brain.method in METHODS:
                self._checkups[0] = _newborn_checkup(brain.rules, brain.method, brain.role)
            elif (stored.log or not brain.games) and (recent or time.perf_counter() < deadline):
                self.check_up(brain)

        self.brain = stored.open(note_match)
        if stored.log:
            self.check_up(self.brain)
        self._rival = job.rival.open() if job.rival else None
        self._opponent = outsider or (self._rival.learner.choose if self._rival else None)
        if not self._opponent and job.opponent != SELF:
            self._opponent = opponents.opponent(job.opponent, self.brain.rules)

    def check_up(self, brain: Brain) -> Checkup:
        if brain.games not in self._checkups:
            self._checkups[brain.games] = self._latest = check_up(brain, self._latest if self._thrifty else None)
        return self._checkups[brain.games]

    def tune(self, changes: Mapping[str, object]) -> None:
        self.brain.tune(changes)
        self._checkups.pop(self.brain.games, None)

    def practise(self, seconds: float) -> None:
        brain, job, deadline = self.brain, self.job, time.perf_counter() + seconds
        while not self._is_finished() and time.perf_counter() < deadline:
            game = job.last_game = brain.practise(job.rng, self._opponent, share_at(job.explore, job.played, job.games))
            job.played += 1
            job.scores[game.outcome.score(game.side or 0)] += 1
            if self._rival and game.side is not None:
                self._rival.learner.learn(game._replace(side=game.side.other))
            # A large board's exam costs as much as a hundred games, and at first shows only noise.
            due = is_due(brain.games) and (brain.rules.small or brain.games >= brain.rules.size)
            if (brain.arrivals and brain.arrivals[-1].game == brain.games) or due:
                self.check_up(brain)

    def _is_finished(self) -> bool:
        job = self.job
        job.finished = (
            job.played >= job.games
            or (job.until is not None and self.brain.meets(job.until))
            or (job.only_if_wanted and not self.brain.learner.wants_practice())
        )
        return job.finished

    def checkpoint(self) -> Checkpoint:
        """Its last checkup is of the brain as it now stands."""
        job = self.job
        if stored := self.brain.as_stored():  # The curve must be of what is stored.
            self.brain, self._checkups, self._latest, self.forgetful = stored, {}, None, True
        if self.check_up(self.brain).examined_at and job.finished and job.games > 1 and not job.only_if_wanted:
            self._checkups[self.brain.games] = check_up(self.brain)
        checkups, self._checkups = list(self._checkups.values()), {}
        if self._rival and job.rival:
            job.rival = Stored(job.rival.ref, self._rival.snapshot())
        snapshot = Snapshot(self.brain.snapshot(), self.brain.people_games)
        return Checkpoint(snapshot, self.brain.take_arrivals(), checkups)


class Batch(NamedTuple):
    job: PracticeJob
    before: Checkup | None
    """The brain before the job's first game; None in later batches."""
    checkpoint: Checkpoint


def run_batch(stored: Stored, job: PracticeJob) -> Batch:
    """The job that is passed in stays as it is, so a batch that is not stored can be run again."""
    job = deepcopy(job)
    loop = TrainingLoop(stored, job, thrifty=True)
    before = None if job.played else loop.check_up(loop.brain)
    # Opening and saving a large brain take longer, and so do its batches.
    loop.practise(BATCH_SECONDS if loop.brain.rules.small else 2 * BATCH_SECONDS)
    return Batch(job, before, loop.checkpoint())


def caught_up(stored: Stored) -> Checkpoint:
    return TrainingLoop(stored, PracticeJob.catching_up()).checkpoint()


def examined(stored: Stored) -> list[Checkup]:
    """The checkups that the stored curve lacks, for a report that stores nothing."""
    return run_batch(stored, PracticeJob.catching_up()).checkpoint.checkups


class Unlearned(NamedTuple):
    games: int
    habits: int
    checkpoint: Checkpoint


def unlearned(stored: Stored, taught: Collection[int]) -> Unlearned:
    """The brain without these matches and lessons, with how many of them it held and how many bad habits ended."""
    loop = TrainingLoop(stored, PracticeJob.catching_up(), thrifty=True)
    brain, learner = loop.brain, loop.brain.learner
    habits, held = listed_habits(brain, loop.check_up(brain)), learner.remembered()
    learner.forget(taught)
    checkpoint = loop.checkpoint()
    # Forgetting changes its play and not its age, so the checkup at this age is out of date.
    checkpoint.checkups[-1] = check_up(brain)
    left = {(habit.position, habit.square) for habit in listed_habits(brain, checkpoint.checkups[-1])}
    ended = sum((habit.position, habit.square) not in left for habit in habits)
    return Unlearned(len(held - learner.remembered()), ended, checkpoint)
