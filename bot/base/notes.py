"""What a board says beside its moves. All of it is stored as JSON, so a field is only ever added."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from pydantic import BaseModel, ConfigDict, TypeAdapter

from learner.exam.ambush import Prospect
from learner.exam.judges import Slip
from learner.exam.skills import Skill, puzzles
from learner.games.board import Side, Squares
from learner.methods.base import Change, Thought
from learner.training.brain import Brain, Milestone
from storage.records import Tally
from storage.selves import Rung

MOST_GAINED = 50
"""Of rating, and of points. In any 24 hours, and from any one member in `RIVAL_DAYS`."""
MOST_FROM_THE_BRAIN = 200
"""In `RIVAL_DAYS`. A brain that is frozen, or learns badly, falls for one trick again and again."""
RIVAL_DAYS = 30


class Rise(StrEnum):
    """What a brain has done on the ladder."""

    PASSED = "passed"
    FIRST = "first place"


class Form(StrEnum):
    """What has become of a brain that was once unbeatable."""

    RELAPSED = "relapsed"
    RECOVERED = "recovered"


Feat: TypeAlias = Milestone | Skill | Rise | Form


def foremost(feats: Iterable[Feat]) -> Feat:
    """The one to tell, of some that are given oldest first: the latest, but a skill only if there is nothing else."""
    return sorted(feats, key=lambda feat: not isinstance(feat, Skill))[-1]


class Answer(StrEnum):
    """What the guest made of an invitation, other than pressing Accept."""

    DECLINED = "declined"
    REMATCH = "rematch"
    """They asked for the rematch too, so it began in a new message."""


class Stage(StrEnum):
    """How far a brain has come."""

    SEEKING = "seeking"
    """It lacks some shapes."""
    LEARNING = "learning"
    GROWN = "grown"
    """It has been unbeatable, or has every skill."""

    @staticmethod
    def of(brain: Brain) -> "Stage":
        mastered = brain.milestones.keys() & {Milestone.UNBEATABLE, Milestone.FLAWLESS}
        if mastered or (brain.skills and len(brain.skills) == len(puzzles(brain.rules))):
            return Stage.GROWN
        return Stage.SEEKING if brain.learner.finds_shapes and brain.lacks_a_shape else Stage.LEARNING


class Limited(StrEnum):
    """Why a result brought less rating or points than it was worth, or none."""

    REPEAT = "repeat"
    OWN_BAIT = "own bait"
    BAIT = "bait"
    BRAIN = "brain"
    RIVAL = "rival"
    TODAY = "today"
    COPIED = "copied"


class Rated(NamedTuple):
    """Where someone stands on the ladder, and how a match moved them."""

    rating: int
    change: int
    place: int = 0
    out_of: int = 0
    """Both are 0 for someone who has no place."""
    provisional: bool = False
    limited: Limited | None = None


class News(NamedTuple):
    """What practice in quiet spells has changed since the last match."""

    games: int = 0
    shapes: int = 0
    """How many it now believes in, if that has changed."""
    positions: int = 0
    """It is never told. Stored news has it in this place."""
    habits_healed: int = 0
    milestones: tuple[Milestone, ...] = ()
    skills: tuple[Skill, ...] = ()

    @property
    def feats(self) -> tuple[Feat, ...]:
        return *self.skills, *self.milestones


NEWS = TypeAdapter(News)


class Decision(NamedTuple):
    """The brain's latest move, with what it thought at the time."""

    turn: int
    thought: Thought


class Trained(NamedTuple):
    """Where a lesson has left one of the brain's moves."""

    turn: int
    strength: float | None
    """Of the habit; None if the method keeps no habits."""
    value: float | None
    would_play: bool
    mistake: bool | None
    """None on a board that is too large to solve."""


class Graded(NamedTuple):
    """What the exam made of a pupil, before and after a game."""

    before: int
    after: int
    games: int
    weakest: Skill | None
    """None if it got every puzzle right."""
    delusion: Squares = 0
    """Squares that it believes to end a game, and that don't."""


class Briefing(BaseModel):
    """What the lobby tells the players of a new board."""

    news: News | None = None
    events: tuple[Feat, ...] = ()
    """What had happened since their last boards."""
    answer: Answer | None = None


class Learned(BaseModel):
    """What the brain made of a match that teaches."""

    change: Change | None = None
    shape_wins: bool = True
    shapes: int | None = None
    """If it has met a new shape: how many it then believed in."""
    finder: Side | None = None
    """Who showed it that shape; None if it stumbled on it."""
    instead: tuple[int, ...] = ()
    """If the slip was its own, and lost the match: what it would then play there."""
    slip: Slip | None = None
    judged: bool = False
    """Whether the judge has looked for the slip."""
    stage: Stage | None = None
    milestones: tuple[Milestone, ...] = ()
    skills: tuple[Skill, ...] = ()
    graded: Graded | None = None
    method_failed: bool = False
    """Whether it could not be learned, because of the method or of damage."""
    studying: bool = False
    """Whether the rest of this part is still to come."""

    @property
    def has_news(self) -> bool:
        return bool(self.change or self.slip or self.milestones or self.skills or self.method_failed)


class Score(BaseModel):
    """What a ranked match or a duel was worth."""

    points: int | None = None
    unscored: str = "repeat"
    """Why it earned no points, in a match from before those shared the ratings' limits."""
    in_step: int = 0
    """How many of the host's moves the brain had just made on another of their boards."""
    record: Tally | None = None
    """The host's, afterwards: against the brain or, in a duel, against the guest."""
    ratings: tuple[Rated, Rated] | None = None
    """The host's, and the guest's or the brain's."""
    climbs: tuple[Rise, ...] = ()
    baited_in: tuple[int, ...] = ()
    """If a habit lost it this match: the lessons that built the habit."""


class Coaching(BaseModel):
    """How a lesson for a shared brain is going."""

    plan: tuple[int, ...] = ()
    """The lesson that was suggested."""
    trained: tuple[Trained, ...] = ()
    prospect: Prospect | None = None


class Climbing(BaseModel):
    """Which of the brain's selves plays a match at a level or a climb, and where a climb left its host."""

    faced: Rung | None = None
    rung: int = 0
    top: int = 0
    """In a climb: that self's place, and the place of today's brain."""
    reached: int | None = None
    new_best: bool = False
    cleared: bool = False
    """Whether the result counted as a win."""


class Notes(Briefing, Learned, Score, Coaching, Climbing):
    """The parts, side by side in one record. It is stored, so that any redraw says the same. It holds no one's ID."""

    model_config = ConfigDict(frozen=True)

    decision: Decision | None = None
