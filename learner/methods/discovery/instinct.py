"""A feel for moves of which nothing is proved: a linear function of the features."""

from collections.abc import Iterable, Sequence
from operator import mul

import numpy as np

from learner.board import Game, Position, mover
from learner.methods.base import Arrays
from learner.methods.discovery.features import NAMES, describe
from learner.methods.discovery.shapes import Shapes
from learner.methods.discovery.tuning import TUNING


class Instinct:
    def __init__(self, size: int, shapes: Shapes) -> None:
        self.size = size
        self.shapes = shapes
        self.weights = [0.0] * len(NAMES)
        self.games = 0

    def values(self, position: Position, squares: Iterable[int]) -> dict[int, float]:
        """V = w · x for each of these moves: about 1 if it wins, and about -1 if it loses."""
        w, x = self.weights, describe(self.shapes.suspected, self.size, position)
        return {square: sum(map(mul, w, x[square])) for square in squares}

    def learn(self, game: Game, positions: Sequence[Position]) -> None:
        """Q-learning, backwards through the game, so that its result reaches every move at once."""
        step = max(TUNING.last_step, TUNING.first_step / (1 + self.games / TUNING.step_halves_after))
        w, target = self.weights, float(-game.outcome.score(mover(positions[-1])))
        for position, played in zip(positions[-2::-1], game.moves[::-1], strict=True):
            moves = describe(self.shapes.suspected, self.size, position)
            x = moves[played]
            # Dividing by |x|² makes the step a share of the error, however many shapes there are.
            correction = step * (target - sum(map(mul, w, x))) / sum(map(mul, x, x))
            w = [weight + correction * feature for weight, feature in zip(w, x, strict=True)]
            # The move before is worth the opposite of the best reply, whichever reply was made.
            reply = max([sum(map(mul, w, x)) for x in moves.values()])
            target = -TUNING.discount * max(-1.0, min(1.0, reply))
        self.weights = w
        self.games += 1

    def dump(self) -> Arrays:
        return {"weights": np.array(self.weights, np.float64), "instinct_games": np.array(self.games)}

    def load(self, arrays: Arrays) -> None:
        self.weights = arrays["weights"].tolist()
        self.games = int(arrays["instinct_games"])
