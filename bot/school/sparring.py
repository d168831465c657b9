"""Practice games, as plain functions of plain data, so that a worker process can play them."""

import time
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from bot.base.games import pooled
from bot.school.checkups import Checkup, glance
from bot.school.saving import Checkpoint, Stored
from bot.school.workers import spell
from learner import exam
from learner.games import opponents
from learner.games.board import Game, Player
from learner.training.brain import METHODS, Brain
from learner.training.curve import is_due
from learner.training.practice import SELF, Explore, share_at

FIXED_OPPONENTS = (SELF, *opponents.OPPONENTS)
"""Any other opponent is a method."""
OPPONENTS = (*FIXED_OPPONENTS, *METHODS)
STEP_SECONDS = 1.0
"""Unless someone needs the worker sooner. Each step rewrites the snapshot."""


@dataclass
class PracticeJob:
    """Some practice, and how far it has got. It travels to the worker and back with each step."""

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


class Sparring:
    def __init__(self, brain: Brain, job: PracticeJob, outsider: Player | None = None) -> None:
        self.brain, self.job = brain, job
        self.rival = job.rival.open() if job.rival else None
        self._opponent = outsider or (self.rival.learner.choose if self.rival else None)
        if not self._opponent and job.opponent != SELF:
            self._opponent = opponents.opponent(job.opponent, brain.rules)

    def go_on(self, time_is_up: Callable[[], bool]) -> bool:
        """Play one game or more. It stops early, and returns True, at an age that should have a checkup."""
        brain, job, due = self.brain, self.job, False
        while not self._is_finished():
            game = job.last_game = brain.practise(job.rng, self._opponent, share_at(job.explore, job.played, job.games))
            job.played += 1
            job.scores[game.outcome.score(game.side or 0)] += 1
            if self.rival and game.side is not None:
                self.rival.learner.learn(game._replace(side=game.side.other))
            # A large board's exam costs as much as a hundred games, and at first shows only noise.
            due = is_due(brain.games) and (brain.rules.small or brain.games >= brain.rules.size)
            if (due := due or brain.games in brain.milestones.values()) or time_is_up():
                self._is_finished()
                break
        return due

    def _is_finished(self) -> bool:
        job = self.job
        job.finished = (
            job.played >= job.games
            or (job.until is not None and self.brain.meets(job.until))
            or (job.only_if_wanted and not self.brain.learner.wants_practice())
        )
        return job.finished


class Practised(NamedTuple):
    job: PracticeJob
    games: int
    before: Checkup
    after: Checkup
    """These two are only a `glance`."""
    shapes: int
    """How many it now believes in, as members count them, if that has changed."""
    checkup_due: bool
    steady: bool
    """Whether later games will take about as long. Those that prove a small board take a hundred times longer."""
    seconds: float
    """Of CPU."""


def practise(stored: Stored, job: PracticeJob) -> tuple[Checkpoint, Practised]:
    """A step of the school. The job that is passed in stays as it is."""
    began = time.process_time()
    sparring = Sparring(brain := stored.open(), later := deepcopy(job))
    proving = brain.rules.small and brain.learner.proves and brain.learner.wants_practice() and job.opponent == SELF
    had = _shapes(brain)
    before, due = glance(brain), sparring.go_on(spell(STEP_SECONDS))
    if sparring.rival and job.rival:
        later.rival = Stored(job.rival.ref, sparring.rival.snapshot())
    games, shapes = later.played - job.played, 0 if (has := _shapes(brain)) == had else has
    checkpoint, after = Checkpoint.of(brain), glance(brain)
    return checkpoint, Practised(later, games, before, after, shapes, due, not proving, time.process_time() - began)


def _shapes(brain: Brain) -> int:
    return len(pooled(brain.rules, brain.learner.beliefs()))
