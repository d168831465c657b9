"""Games, brains and the exam, in plain Python. docs/tutorial.md shows these names at work."""

from learner import envs, exam
from learner.envs import to_array
from learner.exam import examine
from learner.games.board import (
    EMPTY,
    Game,
    Grid,
    Outcome,
    Player,
    Position,
    Side,
    after,
    best,
    halves,
    legal_moves,
    mover,
    trace,
)
from learner.games.opponents import OPPONENTS, opponent
from learner.games.printing import Board
from learner.games.rules import BUILT_IN, Rules, RulesError, built_in, play
from learner.games.rules import parse as parse_rules
from learner.guard import MethodError
from learner.methods.base import Basis, Learner, Rating, Thought
from learner.methods.settings import Between, TuningError
from learner.training.brain import METHODS, Brain, Milestone, SnapshotError
from learner.training.curve import Row, train
from learner.training.practice import practice_game
from learner.training.race import Entrant, compare

__all__ = [
    "BUILT_IN", "EMPTY", "METHODS", "OPPONENTS", "Basis", "Between", "Board", "Brain", "Entrant", "Game", "Grid",
    "Learner", "MethodError", "Milestone", "Outcome", "Player", "Position", "Rating", "Row", "Rules", "RulesError",
    "Side", "SnapshotError", "Thought", "TuningError", "after", "best", "built_in", "compare", "envs", "exam",
    "examine", "halves", "legal_moves", "mover", "opponent", "parse_rules", "play", "practice_game", "to_array",
    "trace", "train",
]  # fmt: skip
