"""What is known of a brain, as plain records for words and charts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.base.games import rules_of
from bot.base.notes import Feat, News, Rated
from bot.school import story
from bot.school.checkups import Checkup, since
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
    ascent: Ascent | None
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
