"""How a brain rates the moves of a game, and how each of its selves rates one position. Both are for a worker."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.school.saving import Stored
from learner.exam.judges import Slip
from learner.exam.skills import Puzzle, Skill, puzzles
from learner.games.board import EMPTY, Side, trace
from learner.games.rules import Rules
from learner.methods.base import Thought
from learner.training.brain import Brain, SnapshotError
from storage.catches import Catch

CANDIDATES = 30
"""So many of the latest catches are weighed."""
PLAINEST_SKILLS = Skill.BLOCK, Skill.DODGE


class Replay(NamedTuple):
    rules: Rules
    moves: Sequence[int]
    winner: Side | None
    slip: Slip | None
    thoughts: Sequence[Thought] = ()
    """Before each move. A mystery's replay has none."""


class Growth(NamedTuple):
    rules: Rules
    puzzle: Puzzle
    catch: Catch | None
    """None if nobody has caught it. The position is then one of the exam's."""
    thoughts: Mapping[int, Thought]
    """By age, from the newborn to today's brain."""

    @property
    def today(self) -> Thought:
        return self.thoughts[max(self.thoughts)]


def rated(replay: Replay, stored: Stored) -> Replay:
    learner = stored.open().learner
    return replay._replace(thoughts=[learner.think(position) for position in trace(replay.moves)[:-1]])


def growth(rules: Rules, stored: Stored, younger: Sequence[Stored], catches: Sequence[Catch]) -> Growth:
    """In the position whose answer is now clearest to it."""
    brain, thoughts = stored.open(), {}
    caught = {Puzzle(trace(catch.moves)[-1], frozenset(catch.better)): catch for catch in catches[-CANDIDATES:]}
    puzzle = max(caught or _set_puzzles(rules), key=lambda puzzle: _lead(brain, puzzle))
    for kept in younger:
        with suppress(SnapshotError):
            earlier = kept.open()
            thoughts[earlier.games] = earlier.learner.think(puzzle.position)
    thoughts[brain.games] = brain.learner.think(puzzle.position)
    return Growth(rules, puzzle, caught.get(puzzle), dict(sorted(thoughts.items())))


def _set_puzzles(rules: Rules) -> Sequence[Puzzle]:
    sheets = (puzzles(rules).get(skill, ())[:CANDIDATES] for skill in PLAINEST_SKILLS)
    return next(filter(None, sheets), [Puzzle(EMPTY, frozenset())])


def _lead(brain: Brain, puzzle: Puzzle) -> tuple[bool, float]:
    """Whether it is right, and by how much its favourite leads its other moves. A lead over many counts for more."""
    thought = brain.learner.think(puzzle.position)
    best, second, *_ = *sorted((rating.value or 0 for rating in thought.ratings), reverse=True), -1
    return set(thought.options) <= puzzle.answers, (best - second) * len(thought.ratings)
