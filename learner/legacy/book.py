"""For boards too large to prove: the values, backed up along played games, of the moves that the network gets wrong.

It is a table of afterstates. A move is filed under the position that it leaves, so every order of moves shares one
entry, and so do positions that its beliefs make symmetrical.
"""

from collections.abc import Sequence

import numpy as np

from learner.games.board import MAX_SQUARES
from learner.legacy.graph import Floats, Integers
from learner.legacy.symmetry import Symmetry
from learner.methods.base import Arrays


class Book:
    def __init__(self, size: int, capacity: int, tolerance: float) -> None:
        self.capacity, self.tolerance = capacity, tolerance
        self.entries: dict[int, float] = {}
        """The one that was written longest ago comes first."""
        self._squares = np.arange(size)
        self.assume([tuple(range(size))])

    def assume(self, symmetries: Sequence[Symmetry]) -> None:
        self._images: Integers = 1 << np.array(symmetries, np.int64)

    def keys(self, positions: Integers) -> Integers:
        """For each position and square: the position after that move, under whichever symmetry makes it least."""
        mine = self._images @ (positions >> self._squares[:, None] & 1)
        yours = self._images @ (positions >> self._squares[:, None] + MAX_SQUARES & 1)
        least: Integers = (yours[:, :, None] | (mine[:, :, None] | self._images[:, None]) << MAX_SQUARES).min(0)
        return least

    def correct(self, keys: Integers, guesses: Floats) -> Floats:
        """The network's guesses, with the book's values wherever it has them."""
        values = map(self.entries.get, keys.ravel().tolist(), guesses.ravel().tolist())
        return np.fromiter(values, guesses.dtype, guesses.size).reshape(guesses.shape)

    def write(self, key: int, value: float, guess: float) -> None:
        self.entries.pop(key, None)
        if abs(value - guess) > self.tolerance:
            self.entries[key] = value
            if len(self.entries) > self.capacity:
                del self.entries[next(iter(self.entries))]

    def dump(self) -> Arrays:
        return {"book": np.array(list(self.entries), np.int64), "book_values": np.array(list(self.entries.values()))}

    def load(self, arrays: Arrays) -> None:
        self.entries = dict(zip(arrays["book"].tolist(), arrays["book_values"].tolist(), strict=True))
