"""Least mean squares: the checkers design from chapter 1 of Tom Mitchell's *Machine Learning*.

    experiment generator   the empty board, from which `practice.play` starts every game
    performance system     `think`, which plays a clone of itself and so yields a game's trace
    critic                 `critic`, which turns the trace into training examples
    generalizer            `generalize`, which fits the weights to them

This is the one method that is told the shapes. Whether they win or lose, it has to learn.
"""

from collections.abc import Iterator, Mapping, Sequence
from operator import mul
from typing import NamedTuple

import numpy as np

from learner.games.board import SIDES, Game, Grid, Position, Squares, after, best, halves, mover, trace
from learner.methods.base import Arrays, Basis, Change, ChangeKind, Learner, Rating, Thought, Update
from learner.methods.inspection import Inspection
from learner.methods.settings import Share

WIN = 100.0
RATE = 0.03


class Tuning(NamedTuple):
    rate: Share = RATE


class Linear(Learner):
    name = "linear"
    summary = "is told the shapes, and learns what they are worth"
    practice_exploration = 0.3
    told_the_shapes = True
    default_tuning = Tuning()

    def __init__(
        self, size: int, shapes: Sequence[Squares], tuning: Tuning = default_tuning, grid: Grid | None = None
    ) -> None:
        super().__init__(size)
        self.shapes, self.tuning, self._grid = shapes, tuning, grid or Grid(1, size)
        self.longest = max(shape.bit_count() for shape in shapes)
        self.w = [0.0] * (1 + 2 * self.longest)

    def features(self, board: Position) -> list[int]:
        """A constant; then the open shapes with 1, 2, ... marks of who just moved; then the other's."""
        x = [1] + [0] * (2 * self.longest)
        theirs, mine = halves(board)
        for shape in self.shapes:
            if shape & mine:
                if not shape & theirs:
                    x[(shape & mine).bit_count()] += 1
            elif shape & theirs:
                x[self.longest + (shape & theirs).bit_count()] += 1
        return x

    def value(self, board: Position) -> float:
        """V(b) = w · x(b), for the player who just moved."""
        return float(sum(map(mul, self.w, self.features(board))))

    def think(self, position: Position) -> Thought:
        values = {square: self.value(after(position, square)) for square in self._grid.legal_moves(position)}
        ratings = [Rating(square, max(-1.0, min(1.0, value / WIN))) for square, value in values.items()]
        return Thought(ratings, best(values), Basis.INSTINCT if any(self.w) else Basis.GUESS)

    def critic(self, game: Game) -> Iterator[tuple[Position, float]]:
        """Each side's last board gets the result, and each other board its successor's estimate."""
        boards = trace(game.moves)[1:]
        for side in SIDES:
            target = WIN * game.outcome.score(side)
            for board in reversed(boards[side::2]):
                yield board, target
                target = self.value(board)

    def generalize(self, board: Position, target: float) -> None:
        x = self.features(board)
        # A step of more than 1/|x|² overshoots the target, and with many shapes that diverges.
        rate = min(self.tuning.rate, 1 / sum(map(mul, x, x)))
        error = target - sum(map(mul, self.w, x))
        self.w = [weight + rate * error * feature for weight, feature in zip(self.w, x, strict=True)]

    def learn(self, game: Game) -> list[Change]:
        """A win against a person only takes steps up. No feature is negative, so no rewarded move is marked down."""
        before = self.w
        rewarded = game.match is not None and game.side is not None and game.outcome.score(game.side) > 0
        for board, target in self.critic(game):
            if not rewarded:
                self.generalize(board, target)
            elif mover(board) is not game.side and self.value(board) < min(target, WIN):
                self.generalize(board, min(target, WIN))
        return [Change(ChangeKind.VALUES_MOVED)] if self.w != before else []

    def learn_openly(self, game: Game) -> list[Update]:
        updates = []
        for board, target in self.critic(game):
            before = self.value(board)
            self.generalize(board, target)
            features = tuple(self.features(board))
            updates.append(Update(board, mover(board).other, before, self.value(board), target, features))
        return updates

    def weights(self) -> Mapping[str, float]:
        counts = range(1, self.longest + 1)
        names = [
            "constant",
            *(f"{whose}, {count} in a shape" for whose in ("mine", "yours") for count in counts),
        ]
        return dict(zip(names, self.w, strict=True))

    def dump(self) -> Arrays:
        return {"weights": np.array(self.w, np.float64)}

    def inspect(self, arrays: Arrays) -> None:
        look = Inspection(arrays, self._grid)
        look.take("weights", np.float64, (len(self.w),))
        look.finish()

    def load(self, arrays: Arrays) -> None:
        self.w = arrays["weights"].tolist()
