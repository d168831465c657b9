"""What people can find out about a brain. Reports change nothing."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.core.batches import Drill, run_batch
from bot.core.brains import Brains, curve, damage_refused
from bot.core.checkups import Checkup, since
from bot.core.servers import Servers
from bot.core.workers import Runner
from learner import exam
from learner.board import EMPTY
from learner.brain import Milestone, milestones_for
from learner.methods.base import Belief, Habit, Thought
from learner.rules import Rules, from_key
from learner.skills import Skill
from storage import matches, records
from storage.brains import BrainRef
from storage.database import Database
from storage.records import Record, Tally

LATELY = 20
LISTED = 10
HABITS_LISTED = 5


class Grade(NamedTuple):
    score: float
    learned_at: int | None
    """0 if that was before skills were tested."""


@dataclass(frozen=True)
class Progress:
    brain: BrainRef
    curve: list[Checkup]
    record: Tally
    lately: Tally
    resting: bool
    """Whether it has nothing left to learn or to heal."""

    @property
    def rules(self) -> Rules:
        return from_key(self.brain.rules)

    @property
    def now(self) -> Checkup:
        return self.curve[-1]

    @property
    def milestones(self) -> dict[Milestone, int | None]:
        """Each one that it can reach, with the game at which it did."""
        return {m: self.now.milestones.get(m) for m in milestones_for(self.brain.method, self.rules)}

    @property
    def skills(self) -> dict[Skill, Grade]:
        return {
            skill: Grade(score, self.now.skills.get(skill)) for skill, score in (self.now.report.skills or {}).items()
        }

    def since(self, standard: exam.Standard) -> int | None:
        return since(self.curve, standard)


class Mind(NamedTuple):
    brain: BrainRef
    games: int
    beliefs: list[Belief]
    opening: Thought
    weights: dict[str, float]
    positions: int


class ListedHabit(NamedTuple):
    habit: Habit
    teachers: tuple[int, ...]
    verdict: tuple[int, int] | None
    """What perfect play gives before and after the move; None on a board too large to solve."""


class Leaderboard(NamedTuple):
    brain: BrainRef
    players: list[Record]
    teachers: list[Record]


class Reports:
    def __init__(self, db: Database, brains: Brains, servers: Servers, worker: Runner) -> None:
        self._db, self._brains, self._servers, self._worker = db, brains, servers, worker

    async def brain(self, server: int, rules: Rules, method: str | None = None) -> BrainRef:
        return await self._brains.find(server, rules, await self._servers.method(server, method))

    async def progress(self, ref: BrainRef) -> Progress:
        brain = await self._brains.get(ref)
        games, resting = brain.games, not brain.learner.wants_practice()
        checkups = await self._db.read(curve, ref)
        if not checkups or checkups[-1].games < games or checkups[-1].report.skills is None:
            with damage_refused(ref):
                batch = await self._worker.run(run_batch, await self._brains.stored(ref), Drill(0))
            checkups = list({checkup.games: checkup for checkup in checkups + batch.harvest.checkups}.values())
        record, lately = (
            await self._db.read(records.of_brain, ref.id),
            await self._db.read(records.lately, ref.id, LATELY),
        )
        return Progress(ref, checkups, record, lately, resting)

    async def mind(self, ref: BrainRef) -> Mind:
        brain = await self._brains.get(ref)
        learner = brain.learner
        views = list(learner.beliefs()), learner.think(EMPTY), dict(learner.weights()), learner.positions()
        return Mind(ref, brain.games, *views)

    async def habits(self, ref: BrainRef) -> tuple[list[ListedHabit], int]:
        """The strongest bad habits, and how many there are. Where the exam cannot judge, all habits."""
        brain = await self._brains.get(ref)
        rules, habits = brain.rules, list(brain.learner.habits())
        if habits and rules.solvable:
            bad = (await self.progress(ref)).now.bad_habits
            habits = [habit for habit in habits if (habit.position, habit.square) in bad]
        habits.sort(key=lambda habit: (-habit.strength, habit.position.bit_count()))
        return [
            ListedHabit(
                habit,
                await self._db.read(matches.hosts, habit.taught_in),
                exam.verdict(rules, habit.position, habit.square) if rules.solvable else None,
            )
            for habit in habits[:HABITS_LISTED]
        ], len(habits)

    async def record(self, ref: BrainRef, person: int) -> Record:
        return await self._db.read(records.of_person, ref.id, person)

    async def leaderboard(self, ref: BrainRef) -> Leaderboard:
        players = await self._db.read(records.top_players, ref.id, LISTED)
        return Leaderboard(ref, players, await self._db.read(records.top_teachers, ref.id, LISTED))
