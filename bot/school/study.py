"""Lets a brain learn a finished match, and notes what the board may then say of it."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from bot.base.games import CLASSIC, game_of, pooled
from bot.base.match import Match
from bot.base.notes import Graded, Stage, Trained
from bot.school.saving import Checkpoint, Stored
from bot.school.workers import spell
from learner.exam import ambush
from learner.exam.skills import Skill, grade, puzzles, report_card
from learner.games.board import Side, Squares, halves
from learner.games.patterns import alike
from learner.methods.base import ChangeKind, Habit, Learner
from learner.training.brain import Brain

RANKED_AGES = (10, 25, 50)
"""Pupils are ranked by their grades after so many games."""
STEP_SECONDS = 0.2


class Studied(NamedTuple):
    match: Match
    """With what the brain made of it."""
    game: int
    """The brain's age afterwards."""
    found: tuple[Squares, ...]


def get_ready() -> None:
    """Do now what the first study would have to."""
    Brain(CLASSIC).practise(Random(0))
    puzzles(CLASSIC)


def study(stored: Stored, queue: Sequence[Match]) -> tuple[Checkpoint, list[Studied]]:
    """A step of the school: the first of these matches, and as many more as there is time for."""
    brain, time_is_up, done = stored.open(), spell(STEP_SECONDS), []
    for match in queue:
        if match.notes.studying:
            done.append(_study(brain, match))
        else:  # An earlier release has told what it taught.
            brain.learn(game_of(match.row))
        if time_is_up():
            break
    return Checkpoint.of(brain), done


def _study(brain: Brain, match: Match) -> Studied:
    graded = match.brain_traits.graded
    before = grade(brain.rules, report_card(brain.rules, brain.candidate())) if graded else None
    match, habits = judged(match), {turn for turn, _ in followed(brain.learner, match)}
    match, found = _learn(brain, match, habits)
    slip, is_beaten = match.notes.slip, not match.traits.watched and match.host_score == 1
    if slip and is_beaten and not (match.notes.baited_in and slip.turn in habits):
        match = match.noted(instead=tuple(brain.learner.options(match.positions[slip.turn])))
    if before is not None:
        match = match.noted(graded=marks(brain, before))
    stage = None if match.brain_traits.secret else Stage.of(brain)
    return Studied(match.noted(stage=stage, studying=False), brain.games, found)


def judged(match: Match) -> Match:
    """For a worker. An older match may hold moves in `instead` that are of another position."""
    if not match.awaits_the_judge:
        return match
    return match.noted(slip=match.judge.slip(match.moves, match.winner), judged=True, instead=())


def marks(pupil: Brain, before: int, scores: Mapping[Skill, float] | None = None) -> Graded:
    """Without its `scores`, it sits the exam."""
    rules, scores = pupil.rules, scores or report_card(pupil.rules, pupil.candidate())
    weakest = min((skill for skill, score in scores.items() if score < 1), key=scores.__getitem__, default=None)
    delusion = next((belief.shape for belief in pupil.learner.beliefs() if not rules.shapes_in(belief.shape)), 0)
    return Graded(before, grade(rules, scores), pupil.games, weakest, delusion)


def _learn(brain: Brain, match: Match, habits: set[int]) -> tuple[Match, tuple[Squares, ...]]:
    """The match with what it taught, and the shapes in it that were new. On some turns it followed `habits`."""
    learner, feats, old = brain.learner, {*brain.milestones, *brain.skills}, brain.learner.beliefs()
    # The moves of one line become habits one after another. Only its first blunder is news.
    told = ChangeKind.HABIT_BROKEN if any(_blundered(match, turn) for turn in habits) else ChangeKind.HABIT_FORMED
    changes = [
        change
        for change in brain.learn(game_of(match.row))
        if change.shape or (change.kind is told and _blundered(match, change.position.bit_count()))
    ]
    beliefs, held = learner.beliefs(), halves(match.position)[1]
    # A shape that it already had, with other spare squares around it, is no find.
    ended = match.rules.ending_shapes(match.position)
    unmet = [shape for shape in ended if all(s & ~was.shape for s in alike(match.rules, shape) for was in old)]
    found = tuple(b.shape for b in beliefs if not b.shape & ~held and any(not shape & ~b.shape for shape in unmet))
    match = match.noted(
        milestones=tuple(milestone for milestone in brain.milestones if milestone not in feats),
        skills=tuple(skill for skill, game in brain.skills.items() if game and skill not in feats),
    )
    if match.brain_traits.secret:  # What it now believes may be the answer.
        return match, ()
    if change := min(
        changes, key=lambda c: (c.kind is not ChangeKind.HABIT_BROKEN, c.shape not in found), default=None
    ):
        match = match.noted(change=change, shape_wins=all(belief.wins for belief in beliefs))
    if any(change.shape in found for change in changes):
        match = match.noted(shapes=len(pooled(match.rules, beliefs)), finder=_finder(match))
    if match.traits.solo and match.brain_traits.public:
        prospect = ambush.assess(match.rules, learner, match.moves, match.host_side.other)
        match = match.noted(trained=_trained(learner, match), prospect=prospect)
    return match, found


def _blundered(match: Match, turn: int) -> bool:
    slip = match.notes.slip
    return (slip is not None and slip.turn == turn) or match.judge.is_a_blunder(
        match.positions[turn], match.moves[turn]
    )


def _finder(match: Match) -> Side | None:
    """The person who completed the shape, or made the brain complete it. A teacher makes all the moves."""
    if match.traits.has_guest:
        return match.turn.other
    shown = match.traits.solo or match.turn is match.brain_side or match.host_score == 1
    return match.host_side if shown else None


def _brain_turns(match: Match) -> range:
    return range(match.host_side.other, len(match.moves), 2)


def is_mistake(match: Match, turn: int) -> bool | None:
    return turn in match.mistakes if match.judge.exact else None


def followed(learner: Learner, match: Match) -> Iterator[tuple[int, Habit]]:
    """The turns on which a strong habit had the brain's move."""
    for turn in _brain_turns(match):
        if (habit := learner.habit(match.positions[turn], match.moves[turn])) and habit.strength >= 1:
            yield turn, habit


def _trained(learner: Learner, match: Match) -> tuple[Trained, ...]:
    moves = []
    for turn in _brain_turns(match):
        position, square = match.positions[turn], match.moves[turn]
        habit, thought = learner.habit(position, square), learner.think(position)
        value = next(rating.value for rating in thought.ratings if rating.square == square)
        would_play = list(thought.options) == [square]
        moves.append(Trained(turn, habit.strength if habit else None, value, would_play, is_mistake(match, turn)))
    return tuple(moves)
