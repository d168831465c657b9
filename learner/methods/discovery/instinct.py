"""A feel for positions that it has never been in: a linear function of the suspected shapes."""

from collections.abc import Collection, Iterable, Sequence
from operator import mul
from typing import TypeAlias

import numpy as np

from learner.board import HALF, MAX_SQUARES, Game, Position, Squares, legal_moves, trace
from learner.methods.base import Arrays
from learner.methods.discovery.tuning import TUNING

Features: TypeAlias = tuple[float, ...]

FEATURES = (
    "any move",
    "I complete a shape",
    "you can complete one",
    "I have two ways to",
    "you can get two ways",
    "mine, 1 short",
    "mine, 2 short",
    "mine, 3 short",
    "yours, 2 short",
    "yours, 3 short",
)
COMPLETED: Features = (0, 1, 0, 0, 0, 0, 0, 0, 0, 0)


def describe(my_gaps: Sequence[Squares], your_gaps: Sequence[Squares], move: Squares) -> Features:
    mine, yours = [0] * (MAX_SQUARES + 1), [0] * (MAX_SQUARES + 1)
    my_threats = your_pairs = your_forks = 0
    for gap in my_gaps:
        gap &= ~move
        mine[short := gap.bit_count()] += 1
        if short == 1:
            my_threats |= gap
    if mine[0]:
        return COMPLETED
    for gap in your_gaps:
        if not gap & move:
            yours[short := gap.bit_count()] += 1
            if short == 2:
                your_forks |= your_pairs & gap
                your_pairs |= gap
    exposed = yours[1] > 0
    fork = not exposed and my_threats.bit_count() > 1
    forkable = not exposed and not fork and (your_forks & (my_threats or HALF)) > 0
    return (1, 0, exposed, fork, forkable, mine[1] / 2, mine[2] / 4, mine[3] / 8, yours[2] / 4, yours[3] / 8)


class Instinct:
    def __init__(self, size: int, shapes: Collection[Squares]) -> None:
        self.size = size
        self.shapes = shapes
        self.weights = [0.0] * len(FEATURES)
        self.games = 0

    def features(self, position: Position, squares: Iterable[int]) -> dict[int, Features]:
        mine, yours = position & HALF, position >> MAX_SQUARES
        my_gaps = [shape & ~mine for shape in self.shapes if not shape & yours]
        your_gaps = [shape & ~yours for shape in self.shapes if not shape & mine]
        return {square: describe(my_gaps, your_gaps, 1 << square) for square in squares}

    def value(self, features: Features) -> float:
        return float(sum(map(mul, self.weights, features)))

    def values(self, position: Position, squares: Iterable[int]) -> dict[int, float]:
        return {square: self.value(x) for square, x in self.features(position, squares).items()}

    def learn(self, game: Game) -> None:
        step = max(TUNING.last_step, TUNING.first_step / (1 + self.games / TUNING.step_halves_after))
        self.games += 1
        target = float(game.outcome.score((len(game.moves) - 1) % 2))
        for position, played in zip(trace(game.moves)[-2::-1], game.moves[::-1], strict=True):
            moves = self.features(position, legal_moves(position, self.size))
            x = moves[played]
            correction = step * (target - self.value(x)) / sum(map(mul, x, x))
            self.weights = [w + correction * feature for w, feature in zip(self.weights, x, strict=True)]
            target = -TUNING.discount * max(-1.0, min(1.0, max(map(self.value, moves.values()))))

    def dump(self) -> Arrays:
        return {"weights": np.array(self.weights, np.float64), "instinct_games": np.array(self.games)}

    def load(self, arrays: Arrays) -> None:
        self.weights = arrays["weights"].tolist()
        self.games = int(arrays["instinct_games"])
