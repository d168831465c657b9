"""A checkup is the exam's report on a brain at one age. In a row, they are its learning curve."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter

from bot.base.traits import BRAINS
from learner import exam
from learner.exam.judges import judge_for
from learner.exam.skills import Skill, grade, report_card
from learner.games.board import Position
from learner.methods.base import Habit
from learner.training.brain import Brain, Milestone
from learner.training.curve import weights_of

MOST_KEPT = 200
RECENT_KEPT = 30
GROWTH, FEWEST_GAMES = 1.2, 8
"""A large board's exam takes seconds. Its report stands until the brain is this many times as old, and then some."""
UNEXAMINED = exam.Report((exam.Rates(0, 0, 0), exam.Rates(0, 0, 0)), skills={})
"""A mystery's rival has no other. Its results would hint at the rules, so they are never shown."""


@dataclass(frozen=True)
class Checkup:
    people_games: int
    practice_games: int
    report: exam.Report
    bad_habits: tuple[tuple[Position, int], ...]
    """The habits that it can come to play and that the exam knows to be mistakes."""
    claims_unbeatable: bool
    milestones: dict[Milestone, int]
    shapes: int
    positions: int
    skills: dict[Skill, int] = field(default_factory=dict)
    """The game at which each was learned, as in `Brain.skills`. The report has the scores."""
    grade: int | None = None
    """A pupil's."""
    examined_at: int | None = None
    """If it carries the report of an earlier checkup: the brain's age then."""
    weights: dict[str, float] = field(default_factory=dict)
    claimed: bool = False
    """Whether it came in an imported file, with no brain of that age to examine."""

    @property
    def games(self) -> int:
        return self.people_games + self.practice_games

    @property
    def relapsed(self) -> bool:
        return Milestone.UNBEATABLE in self.milestones and not self.report.unbeatable

    @property
    def against_random(self) -> exam.Rates:
        return exam.mean(self.report.against_random)

    @property
    def against_casual(self) -> exam.Rates | None:
        return exam.mean(self.report.against_casual) if self.report.against_casual else None

    def milestones_after(self, earlier: "Checkup") -> dict[Milestone, int]:
        return {milestone: game for milestone, game in self.milestones.items() if milestone not in earlier.milestones}

    def skills_after(self, earlier: "Checkup") -> dict[Skill, int]:
        return {skill: game for skill, game in self.skills.items() if game > earlier.games}

    def feats_after(self, earlier: "Checkup") -> list[tuple[int, Milestone | Skill]]:
        """Each with its game, in order."""
        feats: list[tuple[int, Milestone | Skill]] = [(game, s) for s, game in self.skills_after(earlier).items()]
        feats += [(game, milestone) for milestone, game in self.milestones_after(earlier).items()]
        return sorted(feats, key=lambda feat: feat[0])


CHECKUP = TypeAdapter(Checkup)


def check_up(brain: Brain, earlier: Checkup | None = None, sat: Sequence[exam.Sides] = ()) -> Checkup:
    """Given an `earlier` one whose report still stands, it spares the brain the exam."""
    rules, candidate, traits, now = brain.rules, brain.candidate(), BRAINS[brain.role], glance(brain)
    if traits.secret:
        return now
    if earlier and stands(earlier, brain):
        report, age = earlier.report, earlier.examined_at or earlier.games
        report = replace(report, skills=report_card(rules, candidate)) if traits.graded else report
        now = replace(now, examined_at=None if age == brain.games else age)
    else:
        report = exam.examine(rules, candidate, sat)
    return replace(now, report=report, grade=grade(rules, report.skills or {}) if traits.graded else None)


def glance(brain: Brain) -> Checkup:
    """All of a checkup but the exam."""
    learner, rules = brain.learner, brain.rules
    habits = [(habit.position, habit.square) for habit in learner.habits()] if judge_for(rules).exact else []
    mistakes = exam.mistakes(rules, brain.candidate()) if habits else set()
    return Checkup(
        people_games=brain.people_games,
        practice_games=brain.practice_games,
        report=UNEXAMINED,
        bad_habits=tuple(habit for habit in habits if habit in mistakes),
        claims_unbeatable=learner.claims_unbeatable(),
        milestones=dict(brain.milestones),
        shapes=len(learner.beliefs()),
        positions=learner.positions(),
        skills=dict(brain.skills),
        weights=weights_of(learner),
    )


def is_of(checkup: Checkup | None, brain: Brain) -> bool:
    """Whether it shows the brain as it is. One from an earlier release may lack some figures."""
    if not checkup or checkup.games < brain.games or checkup.report.skills is None:
        return False
    return checkup.report.exploitability is not None or not brain.rules.solvable or BRAINS[brain.role].secret


def listed_habits(brain: Brain, checkup: Checkup | None) -> list[Habit]:
    """The bad ones. Where the exam cannot judge, and so no checkup is needed, all that it would follow."""
    learner = brain.learner
    followed = [habit for habit in learner.habits() if list(learner.options(habit.position)) == [habit.square]]
    if checkup and judge_for(brain.rules).exact:
        return [habit for habit in followed if (habit.position, habit.square) in checkup.bad_habits]
    return followed


def stands(earlier: Checkup, brain: Brain) -> bool:
    age = earlier.examined_at or earlier.games
    same_skills = earlier.report.skills is not None and earlier.skills == brain.skills
    return not brain.rules.small and same_skills and 0 < age <= brain.games < GROWTH * age + FEWEST_GAMES


def measured(curve: Sequence[Checkup]) -> list[Checkup]:
    """The checkups with a report of their own, and the latest."""
    return [checkup for checkup in curve[:-1] if checkup.examined_at is None] + list(curve[-1:])


def since(curve: Sequence[Checkup], standard: exam.Standard) -> int | None:
    """The game since which the brain has met the standard without a break; None if it does not now."""
    start = None
    for checkup in reversed(curve):
        if not getattr(checkup.report, standard):
            first = curve[-1].milestones.get(Milestone(standard), 0)
            # The milestone knows the exact game of the first time. After a relapse, the nearest checkup must do.
            return first if start is not None and first > checkup.games else start
        start = checkup.games
    return start


def thinned(curve: Sequence[Checkup]) -> list[Checkup]:
    """Keep the recent checkups, ever fewer of the older ones, and those on which `since` rests."""
    keep = {checkup.games for checkup in curve[-RECENT_KEPT:]}
    for standard in ("unbeatable", "flawless"):
        failures = [n for n, checkup in enumerate(curve) if not getattr(checkup.report, standard)]
        keep |= {checkup.games for n in failures[-1:] for checkup in curve[n : n + 2]}
    kept: list[Checkup] = []
    for checkup in curve:
        if not kept or checkup.games in keep or (not checkup.examined_at and checkup.games > kept[-1].games * 1.15):
            kept.append(checkup)
    return kept
