"""Games, brains and the exam, in plain Python. docs/tutorial.md shows these names at work."""

from learner import exam
from learner.board import EMPTY, Game, Grid, Outcome, Position, Side, after, halves, legal_moves, mover, trace
from learner.brain import METHODS, Brain, Milestone
from learner.curve import Row, train
from learner.exam import examine
from learner.guard import MethodError
from learner.legacy import names as _released_names
from learner.methods.base import Basis, Learner, Player, Rating, Thought, best
from learner.methods.settings import Between, TuningError
from learner.opponents import OPPONENTS, opponent
from learner.practice import play, practice_game
from learner.printing import Board
from learner.rules import BUILT_IN, Rules, RulesError, built_in
from learner.rules import parse as parse_rules

_released_names.restore()

__all__ = [
    "BUILT_IN", "EMPTY", "METHODS", "OPPONENTS", "Basis", "Between", "Board", "Brain", "Game", "Grid", "Learner",
    "MethodError", "Milestone", "Outcome", "Player", "Position", "Rating", "Row", "Rules", "RulesError", "Side",
    "Thought", "TuningError", "after", "best", "built_in", "exam", "examine", "halves", "legal_moves", "mover",
    "opponent", "parse_rules", "play", "practice_game", "trace", "train",
]  # fmt: skip
