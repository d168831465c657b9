"""Positions as the network sees them: a graph of the free squares and the believed shapes that run through them.

All that is said of a shape is who has marks in it and how many squares it lacks. Where marks fall, a square also says
how many moves must come before it is legal, how high it lies, and whose turn it is. What that is worth is learned.
"""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

from learner.games.board import Grid, Integers, Position, Squares, halves

Floats: TypeAlias = NDArray[np.floating]

LACKING, WAITS, HEIGHTS = 5, 6, 7
"""Larger counts than these look alike."""
GAIN = 1.8
KINDS = 3 * LACKING
"""An open shape holds marks of nobody, of who moves next or of the other."""
_ONE_HOT = np.eye(WAITS + 2 * HEIGHTS)
_INPUTS: dict[type, Floats] = {
    precision: (_ONE_HOT[:WAITS, None] + _ONE_HOT[WAITS:]).reshape(-1, len(_ONE_HOT)).astype(precision)
    for precision in (np.float32, np.float64)
}
"""A square's features, for each wait, height and turn."""


class Batch(NamedTuple):
    """Many positions as one graph. Taken squares, and shapes that nobody can complete, are left out."""

    inputs: Floats
    """A row for each free square: position by position, and in each column from the top."""
    owners: Integers
    """The position of each row."""
    starts: Integers
    """The first row of each position."""
    begun: NDArray[np.bool]
    """Whether each position has a mark."""
    kinds: Integers
    """Of each open shape."""
    to_shapes: csr_array
    to_squares: csc_array
    """Multiplying by these sums each open shape's free squares, and each free square's open shapes."""
    legal: Integers
    """The rows that are legal moves."""
    moves: tuple[Integers, Integers]
    """The position and the square of each of those."""
    falls: bool
    """Whether taking a square makes the one in the row before it legal, if that is not legal already."""


class Graph:
    def __init__(self, grid: Grid, shapes: Iterable[Squares]) -> None:
        self.grid, self.shapes = grid, frozenset(shapes)
        self._shapes = np.array(sorted(self.shapes), np.int64)
        self._order = np.arange(grid.size).reshape(grid.rows, grid.columns).T.ravel()
        self._squares = 1 << self._order
        self._below = np.array([grid.below(square) for square in self._order.tolist()])
        self._heights = 2 * np.minimum(np.bitwise_count(self._below), HEIGHTS - 1)
        links = self._shapes[:, None] & self._squares > 0
        # Each shape's squares come first in its row. The rest of the row points past the board's end.
        places = np.sort(np.where(links, np.arange(grid.size), grid.size))
        self._members = places[:, : links.sum(1).max(initial=0)]
        # Sums along the links grow with their number. Unless that is evened out, a dense graph overflows the network.
        density = links.sum() / max(links.size, 1) ** 0.5
        self._gain = np.float32(min(0.5, GAIN / max(density, 1)))

    def goes_on(self, position: Position) -> bool:
        """Whether, by these shapes, the game is not yet over."""
        return position.bit_count() < self.grid.size and all(map((~halves(position)[1]).__and__, self.shapes))

    def encode(self, mine: Integers, yours: Integers, precision: type[np.floating] = np.float32) -> Batch:
        """`mine` are the marks of who moves next, in each position."""
        free, marks = ~(mine | yours), np.bitwise_count(mine | yours)
        owners, places = (self._squares & free[:, None]).nonzero()
        wait = np.minimum(np.bitwise_count(self._below[places] & free[owners]), WAITS - 1)
        # Without heights the turn tells nothing new, and in a brain's first games it would pass for the cause of a win.
        turn = marks[owners] % 2 * self.grid.falls
        inputs = _INPUTS[precision].take(wait * 2 * HEIGHTS + self._heights[places] + turn, 0)

        holder = (self._shapes & mine[:, None] > 0) + 2 * (self._shapes & yours[:, None] > 0)
        lacking = np.bitwise_count(self._shapes & free[:, None])
        is_open = (holder < 3) & (lacking > 0)
        kinds = (holder * LACKING + np.minimum(lacking, LACKING) - 1)[is_open]

        rows = np.full((len(mine), self.grid.size + 1), -1, np.int32)
        rows[owners, places] = np.arange(len(owners))
        members = rows[:, self._members][is_open]
        members, ends = members[members >= 0], np.zeros(len(kinds) + 1, np.int32)
        lacking[is_open].cumsum(out=ends[1:])
        links = np.full(len(members), self._gain, precision), members, ends
        to_shapes, to_squares = csr_array(links, (len(kinds), len(owners))), csc_array(links, (len(owners), len(kinds)))

        starts, (legal,) = owners.searchsorted(np.arange(len(mine))), (wait == 0).nonzero()
        moves = owners[legal], self._order[places[legal]]
        return Batch(inputs, owners, starts, marks > 0, kinds, to_shapes, to_squares, legal, moves, self.grid.falls)
