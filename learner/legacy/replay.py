"""The latest moves that were played, to be studied again: prioritised experience replay."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from learner.games.board import Game, Position, mover
from learner.legacy.graph import Floats, Integers
from learner.methods.base import Arrays

GOES_ON = 2
"""In place of a result, for a move that did not end its game."""


class Replay:
    """Four arrays with one entry for each move, oldest first."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.positions: Integers = np.zeros(0, np.int64)
        self.squares: NDArray[np.int8] = np.zeros(0, np.int8)
        self.results: NDArray[np.int8] = np.zeros(0, np.int8)
        """For whoever made the move."""
        self.errors: Floats = np.zeros(0, np.float32)
        """How wrong the network was about it, when it last looked."""

    def add(self, game: Game, positions: Sequence[Position], errors: Floats) -> None:
        results = [GOES_ON] * (len(game.moves) - 1) + [game.outcome.score(mover(positions[-2]))]
        columns = zip(self.dump().items(), (positions[:-1], game.moves, results, errors), strict=True)
        self.load({name: np.append(old, np.array(new, old.dtype))[-self.capacity :] for (name, old), new in columns})

    def draw(self, rng: np.random.Generator, count: int, least_priority: float) -> Integers:
        """The numbers of some moves, each drawn in proportion to its last error."""
        running = np.cumsum(self.errors + least_priority, dtype=np.float64)
        return np.asarray(np.searchsorted(running, rng.random(count) * running[-1]), np.int64)

    def dump(self) -> Arrays:
        return {
            "replay_positions": self.positions,
            "replay_squares": self.squares,
            "replay_results": self.results,
            "replay_errors": self.errors,
        }

    def load(self, arrays: Arrays) -> None:
        self.positions, self.squares, self.results, self.errors = (arrays[name] for name in self.dump())
