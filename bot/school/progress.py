"""What is known of a brain, as plain records for words and charts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.base.games import rules_of
from bot.base.notes import Feat, News, Rated
from bot.school import story
from bot.school.checkups import Checkup, measured, since
from learner import exam
from learner.exam.skills import Skill
from learner.games.rules import Rules
from learner.methods.base import Belief, Thought
from learner.training.brain import Milestone, milestones_for
from storage.brains import BrainRef
from storage.catches import Count
from storage.events import Defeat
from storage.records import Tally


class Grade(NamedTuple):
    score: float
    learned_at: int | None
    """0 if that was before skills were tested."""


class QuietSpell(NamedTuple):
    news: News
    at: float


class Ascent(NamedTuple):
    """A brain on the ladder."""

    standing: Rated
    ratings: dict[int, int]
    """By its number of rated games."""
    members: list[int]
    """Today's ratings of the best of them."""


class Rungs(NamedTuple):
    ages: list[int]
    own: int
    """The viewer's, counted from 1."""


class Measure(Enum):
    STRENGTH = auto()
    BEATABLE = auto()
    WINS = auto()
    """Against a casual player."""


@dataclass(frozen=True)
class Progress:
    brain: BrainRef
    curve: list[Checkup]
    record: Tally
    lately: Tally
    resting: bool
    """Whether it has nothing left to learn or to heal."""
    events: Mapping[Feat, story.Event]
    last_defeat: Defeat | None
    last_spell: QuietSpell | None
    standing: Rated | None
    """None until it has played a rated game."""
    catches: Count

    @property
    def rules(self) -> Rules:
        return rules_of(self.brain)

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

    @property
    def growth(self) -> tuple[Measure, dict[int, float]]:
        """The measure that best shows it in this game, by age. Checkups from earlier releases may lack one."""
        curve = measured(self.curve)
        measures: dict[Measure, list[float | None]] = {
            Measure.STRENGTH: [checkup.report.strength for checkup in curve],
            Measure.BEATABLE: [checkup.report.expected_loss for checkup in curve],
            Measure.WINS: [(checkup.against_casual or checkup.against_random).win for checkup in curve],
        }
        measure = next(measure for measure, values in measures.items() if values[-1] is not None)
        return measure, {c.games: v for c, v in zip(curve, measures[measure], strict=True) if v is not None}

    def since(self, standard: exam.Standard) -> int | None:
        return since(self.curve, standard)


class Mind(NamedTuple):
    brain: BrainRef
    games: int
    beliefs: list[Belief]
    opening: Thought
    weights: dict[str, float]
    positions: int
    finders: Sequence[tuple[int | None, int]]
    """Each person who showed it some of its beliefs, and how many. The most come first."""
