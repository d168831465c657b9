"""Guesses that a shape counts wherever else it fits, so that one ending is evidence for all its shifted copies.

Such a pattern falls as soon as any copy is held harmlessly. Where a single shape explains more endings than any
pattern does, it suspects that instead, so it still learns a board whose rows and columns mean nothing.
"""

from collections.abc import Sequence
from functools import reduce
from operator import and_

import numpy as np

from learner.games.board import Grid, Squares, set_of
from learner.methods.base import Arrays
from learner.methods.discovery.shapes import Shapes, Suspect, smallest_never_held


class Patterns(Shapes):
    def __init__(self, grid: Grid, trusts_suspects: bool) -> None:
        super().__init__(trusts_suspects)
        self.grid = grid
        self._patterns: dict[Squares, Sequence[Squares]] = {}
        """The copies of each suspect that is a pattern."""

    def places(self, suspect: Squares) -> Sequence[Squares]:
        return self._patterns.get(suspect) or (suspect,)

    def _believe(self) -> None:
        self._patterns = {shape: copies for shape, copies in self._patterns.items() if shape in self.suspects}
        super()._believe()
        # Before a single shape was found, an ending that contains it may have passed for a pattern.
        believed = np.fromiter(self.believed, np.int64)
        self.believed = frozenset(believed[(believed[:, None] & believed == believed).sum(1) == 1].tolist())

    def _suspect(self, ending: Squares) -> tuple[Squares, Suspect]:
        single, about = super()._suspect(ending)
        self._patterns.pop(single, None)
        last, endings = self.endings[ending], np.fromiter(self.endings, np.int64)[:, None]
        copies = {s: self.grid.copies(s) for s in smallest_never_held(ending, 1 << last, self._harmless_around(last))}
        hits = {shape: endings & places == places for shape, places in copies.items()}
        shape = max(hits, key=lambda shape: hits[shape].any(1).sum())
        if hits[shape].any(1).sum() < (endings & single == single).sum() or any(map(self.disproved, copies[shape])):
            return single, about
        self._patterns[shape] = copies[shape]
        shifted = [int(endings[row, 0]) * shape // copies[shape][place] for row, place in np.argwhere(hits[shape])]
        return shape, Suspect(0, reduce(and_, shifted))

    def _harmless_around(self, last: int) -> list[Squares]:
        """Each harmless set, shifted in every way that brings one of its squares onto this one."""
        grid, harmless, shifted = self.grid, np.fromiter(self.harmless, np.int64), []
        for square in range(grid.size):
            across = grid.column(last) - grid.column(square)
            stays = set_of(n for n in range(grid.size) if 0 < grid.column(n) + across <= grid.columns)
            sets = harmless[harmless >> square & 1 > 0] & stays
            shifted += (sets << last - square if last > square else sets >> square - last).tolist()
        return shifted

    def dump(self) -> Arrays:
        return {**super().dump(), "patterns": np.fromiter(self._patterns, np.int64)}

    def load(self, arrays: Arrays) -> None:
        self._patterns = {shape: self.grid.copies(shape) for shape in map(int, arrays.get("patterns", ()))}
        super().load(arrays)
