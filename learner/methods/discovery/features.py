"""Describes the board after each legal move, in terms of the suspected shapes.

The features say what is there. What each is worth, even completing a shape, is for instinct to learn.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeAlias

from learner.board import HALF, MAX_SQUARES, Position, Squares, legal_moves, squares_in

Features: TypeAlias = tuple[float, ...]

# A fork is two different squares, each of which would complete a shape.
NAMES = (
    "I complete a shape",
    "any other move",
    "you can complete one",
    "I have a fork",
    "you can make a fork",
    "mine, 1 to go",
    "mine, 2 to go",
    "mine, 3 to go",
    "yours, 2 to go",
    "yours, 3 to go",
)
COMPLETES: Features = (1.0,) + (0.0,) * (len(NAMES) - 1)


class Prospects:
    """The shapes that one player can still complete."""

    def __init__(self, shapes: Iterable[Squares], held: Squares, blocked: Squares, size: int) -> None:
        self.ready: Squares = 0
        """The squares that complete one now."""
        self.ready_after: list[Squares] = [0] * size
        """For each square, the others that taking it would make ready."""
        self.total = [0] * 5
        self.through = [[], [], [0] * size, [0] * size, [0] * size]
        """How many shapes lack 2, 3 or 4 squares: in all, and through each square."""
        for shape in shapes:
            if shape & blocked:
                continue
            gap = shape & ~held
            to_go = gap.bit_count()
            if to_go == 1:
                self.ready |= gap
            elif to_go <= 4:
                self.total[to_go] += 1
                for square in squares_in(gap):
                    self.through[to_go][square] += 1
                    if to_go == 2:
                        self.ready_after[square] |= gap ^ 1 << square


# Practice describes a position once to move and again to learn, and openings come up all the time.
@lru_cache(maxsize=1024)
def describe(shapes: frozenset[Squares], size: int, position: Position) -> Mapping[int, Features]:
    """The features of each legal move, in the order of `NAMES`."""
    held, opposed, free = position & HALF, position >> MAX_SQUARES, legal_moves(position, size)
    mine, yours = Prospects(shapes, held, opposed, size), Prospects(shapes, opposed, held, size)
    your_forks = [(s, yours.ready_after[s]) for s in free if yours.ready_after[s].bit_count() > 1]
    features = {}
    for square in free:
        move = 1 << square
        if mine.ready & move:
            features[square] = COMPLETES
            continue
        threats = (mine.ready | mine.ready_after[square]).bit_count()
        exposed = yours.ready & ~move != 0
        forked = not exposed and threats > 1
        forkable = not (exposed or forked) and any(
            other != square and (ready & ~move).bit_count() > 1 for other, ready in your_forks
        )
        features[square] = (
            0.0,
            1.0,
            float(exposed),
            float(forked),
            float(forkable),
            # Shapes with further to go are more common, so their counts are scaled down more.
            threats / 2,
            (mine.total[2] - mine.through[2][square] + mine.through[3][square]) / 4,
            (mine.total[3] - mine.through[3][square] + mine.through[4][square]) / 8,
            (yours.total[2] - yours.through[2][square]) / 4,
            (yours.total[3] - yours.through[3][square]) / 8,
        )
    return features
