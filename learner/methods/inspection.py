"""Checks of arrays that came from a stranger, for a method's `inspect`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from learner.games.board import EMPTY, Grid, halves, packed

HUGE = 10**12
LONGEST = 250_000
"""No tuning lets a method keep more positions or moves than this."""


class FlawError(ValueError):
    """An array that the method could not have written. The message names it."""


class Inspection:
    def __init__(self, arrays: Mapping[str, NDArray[Any]], grid: Grid) -> None:
        self.grid = grid
        self.left, self.size = dict(arrays), self.grid.size
        """The arrays that have not been taken yet."""
        self._name = ""

    def take(
        self,
        name: str,
        kind: DTypeLike,
        shape: tuple[int | None, ...],
        least: float = -HUGE,
        most: float = HUGE,
        longest: int = LONGEST,
    ) -> NDArray[Any]:
        """An array of that type and shape, with numbers in that range. A first length of None is up to `longest`."""
        self._name = name
        self.require(name in self.left, "is missing")
        array = self.left.pop(name)
        if shape[:1] == (None,) and array.ndim:
            self.require(len(array) <= longest, "is too long")
            shape = (len(array), *shape[1:])
            array = array.reshape([length or 0 for length in shape]) if array.shape == (0,) else array
        self.require(array.dtype == kind, "is of the wrong type")
        self.require(array.shape == shape, "is of the wrong size")
        self.within(array, least, most)
        return array

    def take_positions(self, name: str) -> NDArray[Any]:
        array = self.take(name, np.int64, (None, *packed([EMPTY], self.size).shape[1:]), 0, np.inf)
        self.positions(array)
        return array

    # These judge parts of the array that was taken last.

    def within(self, numbers: NDArray[Any], least: float, most: float) -> None:
        self.require((numbers >= least) & (numbers <= most), "holds a number that is out of range")

    def squares(self, sets: NDArray[Any], least: int = 0) -> None:
        self.within(sets, least, (1 << self.size) - 1)

    def positions(self, positions: NDArray[Any]) -> None:
        moving, moved = _marks(positions)
        self.squares(moving | moved)
        lead = np.bitwise_count(moved).astype(int) - np.bitwise_count(moving)
        self.require((moving & moved == 0) & (lead >= 0) & (lead <= 1), "holds an impossible position")

    def moves(self, positions: NDArray[Any], squares: NDArray[Any]) -> None:
        self.within(squares, 0, self.size - 1)
        playable = self.grid.playable(np.bitwise_or(*_marks(positions)))
        self.require(playable >> squares & 1, "holds an illegal move")

    def line(self, moves: Sequence[int]) -> None:
        self.require(self.grid.allows(moves), "holds an illegal move")

    def require(self, truth: Any, otherwise: str) -> None:
        if not np.all(truth):
            raise FlawError(f"the array {self._name[:40]!r} {otherwise}")

    def finish(self) -> None:
        self._name = next(iter(self.left), "")
        self.require(not self.left, "is not one of the method's")


def _marks(positions: NDArray[Any]) -> NDArray[Any]:
    """Of packed positions: those of who moves next, and of who just moved."""
    return (
        np.array(list(map(halves, positions.tolist())) if positions.ndim == 1 else positions, np.int64).reshape(-1, 2).T
    )
