"""Difficulty levels: the brain as it now is, with a share of its moves made at random."""

from random import Random

from learner.games.board import Position
from learner.methods.base import Learner, Thought

SLIPS = {"easy": 0.75, "medium": 0.35, "hard": 0.12}
"""Chosen so that `casual`, as X, beats a finished classic brain about 75%, 40% and 15% of the time."""


def decide(learner: Learner, level: str | None, position: Position, rng: Random) -> tuple[int, Thought]:
    """Its move in a match, with the reasons. At any level that is not in `SLIPS` it plays its best."""
    square, thought = learner.decide(position, rng)
    if level in SLIPS and rng.random() < SLIPS[level]:
        thought = thought.ignored()
        square = rng.choice(thought.options)
    return square, thought
