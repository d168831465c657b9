"""Lets a brain learn a finished match, and notes what the board may then say of it."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from bot.base.games import game_of
from bot.base.match import Match
from bot.base.notes import Graded, Stage, Trained
from learner.exam import ambush
from learner.exam.skills import Skill, grade, puzzles, report_card
from learner.games.board import Side, Squares, halves
from learner.games.patterns import alike
from learner.games.rules import built_in
from learner.methods.base import ChangeKind, Habit, Learner
from learner.training.brain import Arrival, Brain, Milestone

OPENING = 3
"""Where marks fall, a habit in so many first moves is no bait. With seven choices, its openings soon are all habits."""


class StudyResult(NamedTuple):
    """What there is to store beside the match."""

    skills: int = 0
    """How many the brain had when it played."""
    fatal_turn: int | None = None
    """If the brain lost: where it went wrong."""
    game: int = 0
    """The brain's age afterwards."""
    found: tuple[Squares, ...] = ()
    arrivals: tuple[Arrival, ...] = ()
    fatal_habit: tuple[int, ...] = ()
    """If a habit chose the move of its `fatal_turn`: the games that built it."""


def get_ready() -> None:
    """Do now what the first study would have to."""
    Brain(built_in("classic")).practise(Random(0))
    puzzles(built_in("classic"))


def needs_study(brain: Brain, match: Match) -> bool:
    """A brain that has its shapes and did not lose only notes the result, in a few milliseconds."""
    if not match.traits.public or match.brain.house:
        return True
    if not brain.rules.small:
        return Milestone.ALL_SHAPES not in brain.milestones or match.host_score == 1
    return brain.learner.wants_practice() and (brain.lacks_a_shape or match.host_score == 1)


def study(brain: Brain, match: Match, frozen: bool) -> tuple[Brain, Match, StudyResult]:
    """Returns the brain too, since in a worker it is a copy that learns."""
    studied = StudyResult(skills=len(brain.skills))
    if match.traits.scores and match.host_score == 1:
        match = match.noted(baited_in=_bait(brain.learner, match))
        if (fatal := ambush.fatal_turn(match.rules, match.moves, match.host_side.other)) is not None:
            habit = dict(_followed(brain.learner, match)).get(fatal)
            studied = studied._replace(fatal_turn=fatal, fatal_habit=habit.taught_in if habit else ())
    if not frozen:
        graded = match.brain_traits.graded
        before = grade(brain.rules, report_card(brain.rules, brain.candidate())) if graded else None
        match, found = _learn(brain, match)
        if before is not None:
            match = match.noted(graded=marks(brain, before))
        studied = studied._replace(game=brain.games, found=found)
    if not match.brain_traits.secret:
        match = match.noted(stage=Stage.of(brain))
    return brain, match, studied._replace(arrivals=tuple(brain.take_arrivals()))


def marks(pupil: Brain, before: int, scores: Mapping[Skill, float] | None = None) -> Graded:
    """Without its `scores`, it sits the exam."""
    rules, scores = pupil.rules, scores or report_card(pupil.rules, pupil.candidate())
    weakest = min((skill for skill, score in scores.items() if score < 1), key=scores.__getitem__, default=None)
    delusion = next((belief.shape for belief in pupil.learner.beliefs() if not rules.shapes_in(belief.shape)), 0)
    return Graded(before, grade(rules, scores), pupil.games, weakest, delusion)


def _learn(brain: Brain, match: Match) -> tuple[Match, tuple[Squares, ...]]:
    """The match with what it taught, and the shapes in it that were new."""
    learner, feats, old = brain.learner, {*brain.milestones, *brain.skills}, brain.learner.beliefs()
    # The moves of one line become habits one after another. Only the first that `/ttt habits` would list is news.
    news = {turn for turn in _brain_turns(match) if _is_mistake(match, turn) is not False}
    news = set() if any(turn in news for turn, _ in _followed(learner, match)) else news
    changes = [
        change
        for change in brain.learn(game_of(match.row))
        if change.kind is not ChangeKind.HABIT_FORMED or change.position.bit_count() in news
    ]
    beliefs, held = learner.beliefs(), halves(match.position)[1]
    # A shape that it already had, with other spare squares around it, is no find.
    ended = match.rules.ending_shapes(match.position)
    unmet = [shape for shape in ended if all(s & ~was.shape for s in alike(match.rules, shape) for was in old)]
    found = tuple(b.shape for b in beliefs if not b.shape & ~held and any(not shape & ~b.shape for shape in unmet))
    match = match.changed(learned=brain.people_games).noted(
        milestones=tuple(milestone for milestone in brain.milestones if milestone not in feats),
        skills=tuple(skill for skill, game in brain.skills.items() if game and skill not in feats),
    )
    if match.brain_traits.secret:  # What it now believes may be the answer.
        return match, ()
    if change := min(changes, key=lambda change: change.shape not in found, default=None):
        match = match.noted(change=change, shape_wins=all(belief.wins for belief in beliefs))
        if change.shape in found:
            match = match.noted(shapes=len(beliefs), finder=_finder(match))
        elif change.is_to_a_move:
            match = match.noted(instead=tuple(learner.options(change.position)))
    if match.traits.solo and match.brain_traits.public:
        prospect = ambush.assess(match.rules, learner, match.moves, match.host_side.other)
        match = match.noted(trained=_trained(learner, match), prospect=prospect)
    return match, found


def _finder(match: Match) -> Side | None:
    """The person who completed the shape, or made the brain complete it. A teacher makes all the moves."""
    if match.traits.has_guest:
        return match.turn.other
    shown = match.traits.solo or match.turn is match.brain_side or match.host_score == 1
    return match.host_side if shown else None


def _brain_turns(match: Match) -> range:
    return range(match.host_side.other, len(match.moves), 2)


def _is_mistake(match: Match, turn: int) -> bool | None:
    return turn in match.mistakes if match.judge.exact else None


def _followed(learner: Learner, match: Match) -> Iterator[tuple[int, Habit]]:
    """The turns on which a strong habit had the brain's move."""
    for turn in _brain_turns(match):
        if (habit := learner.habit(match.positions[turn], match.moves[turn])) and habit.strength >= 1:
            yield turn, habit


def _bait(learner: Learner, match: Match) -> tuple[int, ...]:
    """The games that built the habit which lost it this match. If the exam cannot tell, any that it followed."""
    habits = [
        habit
        for turn, habit in _followed(learner, match)
        if _is_mistake(match, turn) is not False and not (match.rules.falls and turn < OPENING)
    ]
    return tuple(game for habit in (habits[:1] if match.judge.exact else habits) for game in habit.taught_in)


def _trained(learner: Learner, match: Match) -> tuple[Trained, ...]:
    moves = []
    for turn in _brain_turns(match):
        position, square = match.positions[turn], match.moves[turn]
        habit, thought = learner.habit(position, square), learner.think(position)
        value = next(rating.value for rating in thought.ratings if rating.square == square)
        would_play = list(thought.options) == [square]
        moves.append(Trained(turn, habit.strength if habit else None, value, would_play, _is_mistake(match, turn)))
    return tuple(moves)


RANKED_AGES = (10, 25, 50)
"""Pupils are ranked by their grades after so many games."""
