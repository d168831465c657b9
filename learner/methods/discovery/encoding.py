"""Positions as the network sees them: a graph of the free squares and the believed shapes that run through them.

All that is said of a shape is who has marks in it and how many squares it lacks. Where marks fall, a square also says
how many moves must come before it is legal, how high it lies, and whose turn it is. What that is worth is learned.
"""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from learner.games.board import Grid, Integers, Position, Squares, halves

Floats: TypeAlias = NDArray[np.floating]

LACKING, WAITS, HEIGHTS = 5, 6, 7
"""Larger counts than these look alike."""
GAIN = 1.8
CLOSED = 3 * LACKING
"""The kind of a shape that nobody can complete. Others hold marks of nobody, of who moves next or of the other."""
_ONE_HOT = np.eye(WAITS + 2 * HEIGHTS)
_INPUTS: dict[type, Floats] = {
    precision: (_ONE_HOT[:WAITS, None] + _ONE_HOT[WAITS:]).reshape(-1, len(_ONE_HOT)).astype(precision)
    for precision in (np.float32, np.float64)
}
"""A square's features, for each wait, height and turn."""


class Batch(NamedTuple):
    """The comments give each array's axes."""

    links: Floats  # shape, square: above 0 where the shape has the square
    kinds: Integers  # shape, position
    inputs: Floats  # square, position, feature
    free: Floats  # square, position, 1
    legal: NDArray[np.bool]  # square, position
    unlocks: int
    """Where marks fall, taking square n makes square n - `unlocks` legal."""


class Graph:
    def __init__(self, grid: Grid, shapes: Iterable[Squares]) -> None:
        self.grid, self.shapes = grid, frozenset(shapes)
        self._shapes = np.array(sorted(self.shapes), np.int64)[:, None]
        self._squares = 1 << np.arange(grid.size)[:, None]
        self._below = np.array([grid.below(square) for square in range(grid.size)])[:, None]
        self._heights = np.minimum(np.bitwise_count(self._below), HEIGHTS - 1)
        links = self._shapes & self._squares.T > 0
        # Sums along the links grow with their number. Unless that is evened out, a dense graph overflows the network.
        density = links.sum() / max(links.size, 1) ** 0.5
        self._links = (links * min(0.5, GAIN / max(density, 1))).astype(np.float32)

    def goes_on(self, position: Position) -> bool:
        """Whether, by these shapes, the game is not yet over."""
        return position.bit_count() < self.grid.size and all(map((~halves(position)[1]).__and__, self.shapes))

    def encode(self, mine: Integers, yours: Integers, precision: type[np.floating] = np.float32) -> Batch:
        """`mine` are the marks of who moves next, in each position."""
        taken, shapes = mine | yours, self._shapes
        owner = (shapes & mine > 0) + 2 * (shapes & yours > 0)
        lacking = np.minimum(np.bitwise_count(shapes & ~taken), LACKING)
        kinds = np.where((owner < 3) & (lacking > 0), owner * LACKING + lacking - 1, CLOSED)

        wait = np.minimum(np.bitwise_count(self._below & ~taken), WAITS - 1)
        # Without heights the turn tells nothing new, and in a brain's first games it would pass for the cause of a win.
        turn = np.bitwise_count(taken) % 2 * self.grid.falls
        inputs = _INPUTS[precision].take(wait * 2 * HEIGHTS + 2 * self._heights + turn, 0)

        free = self._squares & taken == 0
        legal = free & (wait == 0)
        unlocks = self.grid.columns if self.grid.falls else 0
        return Batch(self._links, kinds, inputs, free[:, :, None].astype(precision), legal, unlocks)
