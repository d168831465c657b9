"""A perfect player for the large boards. It compiles perfect.c, so it needs `cc`."""

import ctypes
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from random import Random

from learner.games.board import Position, after, halves, mover
from learner.games.rules import Rules


class Perfect:
    """Picks at random among the moves that keep the best result."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        with tempfile.TemporaryDirectory() as folder:
            library = Path(folder) / "perfect.so"
            subprocess.run(
                ["cc", "-O2", "-shared", "-fPIC", "-o", library, Path(__file__).with_suffix(".c")], check=True
            )
            self._solver = ctypes.CDLL(str(library))
        self._solver.set_shapes((ctypes.c_uint32 * len(rules.shapes))(*rules.shapes), len(rules.shapes))

    def achieves(self, position: Position, aim: int) -> bool:
        """Whether the side to move can get at least this result."""
        if outcome := self.rules.outcome(position):
            return outcome.score(mover(position)) >= aim
        return bool(self._solver.achieves(*halves(position), aim))

    def __call__(self, position: Position, rng: Random) -> int:
        free = self.rules.legal_moves(position)
        # The first best move of a shuffled list is a fair pick, and most of the others need not be solved.
        shuffled = rng.sample(free, len(free))
        for aim in 1, 0:
            if self.achieves(position, aim):
                return next(square for square in shuffled if not self.achieves(after(position, square), 1 - aim))
        return shuffled[0]


perfect = cache(Perfect)
