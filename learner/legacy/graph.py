"""Boards as the network sees them: squares, joined to the believed shapes that run through them.

All that is said of a shape is who has marks in it and how many squares it lacks. What that is worth has to be learned.
"""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from learner.games.board import HALF, MAX_SQUARES, Squares

Floats: TypeAlias = NDArray[np.floating]
Integers: TypeAlias = NDArray[np.int64]

LACKING = 5
"""Shapes that lack more squares than this look alike."""
KINDS = 3 * LACKING
"""A shape has marks of nobody, of who moves next or of the other, and lacks 1 to `LACKING` squares."""


class Boards(NamedTuple):
    """A batch of positions. The comments give each array's axes."""

    links: Floats  # shape, square: 1 where the shape has the square
    kinds: Floats  # kind, position, shape: 1 for the shape's kind
    open: Floats  # position, shape: 1 unless both players have marks in it
    free: Floats  # position, square: 1 unless it is taken


class Graph:
    def __init__(self, size: int, shapes: Iterable[Squares]) -> None:
        self.shapes = frozenset(shapes)
        self._shapes = np.array(sorted(self.shapes), np.int64)
        self._squares = 1 << np.arange(size)
        self._links = (self._shapes[:, None] & self._squares) > 0

    def boards(self, positions: Integers, precision: type[np.floating]) -> Boards:
        mine, yours = positions[:, None] & HALF, positions[:, None] >> MAX_SQUARES
        empty = ~(mine | yours)
        owner = (self._shapes & mine > 0) + 2 * (self._shapes & yours > 0)
        lacking = np.minimum(np.bitwise_count(self._shapes & empty), LACKING)
        is_open = (owner < 3) & (lacking > 0)
        kinds = np.arange(1, KINDS + 1)[:, None, None] == (owner * LACKING + lacking) * is_open
        return Boards(*(array.astype(precision) for array in (self._links, kinds, is_open, self._squares & empty > 0)))

    def goes_on(self, positions: Integers) -> NDArray[np.bool]:
        """Whether, by these shapes, each game is not yet over."""
        completed = (positions[:, None] >> MAX_SQUARES & self._shapes == self._shapes).any(1)
        return np.asarray(~completed & (np.bitwise_count(positions) < len(self._squares)))

    def free(self, positions: Integers) -> Floats:
        return np.asarray(self._squares & (positions | positions >> MAX_SQUARES)[:, None] == 0, np.float32)
