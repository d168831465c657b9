"""Positions, legal moves, and the record of a finished game. Nothing here knows how a game is won.

A position is one integer, seen from the side that moves next. So it is immutable, it hashes quickly, and one piece of
code serves both sides. Only this module knows how it is packed, in fields of 25 bits with one bit for each square:

    bits        99..75            74..50            49..25            24..0
    marks of    who just moved    who moves next    who just moved    who moves next
    squares     25 and up         25 and up         0 to 24           0 to 24

On a board of up to 25 squares it fits an int64, and is stored as one.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, IntEnum
from functools import cached_property, lru_cache
from itertools import accumulate
from random import Random
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Position: TypeAlias = int
Squares: TypeAlias = int
"""A set of squares, one bit each."""
Player: TypeAlias = Callable[[Position, Random], int]
Integers: TypeAlias = NDArray[np.int64]
Sets = TypeVar("Sets", Squares, Integers)
"""One set of squares, or an array of them."""

MAX_SQUARES = 25
"""In one field of a position."""
HALF = (1 << MAX_SQUARES) - 1
EMPTY: Position = 0


class Side(IntEnum):
    X = 0
    O = 1

    @property
    def other(self) -> "Side":
        return SIDES[1 - self]


SIDES = (Side.X, Side.O)


class Outcome(Enum):
    X_WINS = "X wins"
    O_WINS = "O wins"
    DRAW = "draw"

    @staticmethod
    def win_for(side: Side) -> "Outcome":
        return Outcome.O_WINS if side else Outcome.X_WINS

    @property
    def winner(self) -> Side | None:
        return None if self is Outcome.DRAW else SIDES[self is Outcome.O_WINS]

    def score(self, side: int) -> int:
        """1 if that side won, -1 if it lost, 0 for a draw."""
        if self is Outcome.DRAW:
            return 0
        return 1 if (self is Outcome.O_WINS) == side else -1


class Game(NamedTuple):
    """A game that was played out from the empty board: all that a learner is ever told."""

    moves: tuple[int, ...]
    outcome: Outcome
    side: Side | None = None
    """The learner's side; None if it played both, or only watched."""
    match: int | None = None
    """The number of the match or lesson; None in practice."""


@dataclass(frozen=True)
class Grid:
    """A board's geometry and its legal moves. Squares count from 0, row by row from the top."""

    rows: int
    columns: int
    falls: bool = False
    """Whether a square can be taken only once the one below it is."""

    @cached_property
    def size(self) -> int:
        return self.rows * self.columns

    def playable(self, taken: Sets) -> Sets:
        free = ~taken & (1 << self.size) - 1
        return free & ~(free >> self.columns) if self.falls else free

    def legal_moves(self, position: Position) -> tuple[int, ...]:
        mine, yours = halves(position)
        return squares_in(self.playable(mine | yours))

    def successors(self, position: Position) -> dict[int, Position]:
        """The position after each legal move."""
        mine, yours = halves(position)
        turned = position_of(yours, mine)
        return {square: turned | _MARKS[square] for square in squares_in(self.playable(mine | yours))}

    def allows(self, moves: Iterable[int]) -> bool:
        """Whether each of these moves is legal after those before it."""
        taken = 0
        for square in moves:
            if square not in squares_in(self.playable(taken)):
                return False
            taken |= 1 << square
        return True

    def below(self, square: int) -> Squares:
        """The squares that must be taken before this one."""
        return set_of(range(square + self.columns, self.size, self.columns)) if self.falls else 0

    def column(self, square: int) -> int:
        """As people count them, from 1."""
        return square % self.columns + 1

    def copies(self, shape: Squares) -> list[Squares]:
        """The shape in every place where it fits without being turned, from the top left."""
        rows, columns = zip(*(divmod(square, self.columns) for square in squares_in(shape)), strict=True)
        cornered = shape >> min(rows) * self.columns + min(columns)
        return [
            cornered << down * self.columns + across
            for down in range(self.rows - max(rows) + min(rows))
            for across in range(self.columns - max(columns) + min(columns))
        ]


def halves(position: Position) -> tuple[Squares, Squares]:
    """The marks of who moves next, and of who just moved."""
    if high := position >> 2 * MAX_SQUARES:
        mine, yours = (high & HALF) << MAX_SQUARES, high & ~HALF
        return mine | position & HALF, yours | position >> MAX_SQUARES & HALF
    return position & HALF, position >> MAX_SQUARES


def position_of(mine: Squares, yours: Squares) -> Position:
    """The reverse of `halves`."""
    return mine & HALF | (yours & HALF) << MAX_SQUARES | (mine >> MAX_SQUARES | yours & ~HALF) << 2 * MAX_SQUARES


def after(position: Position, square: int) -> Position:
    if position >> 2 * MAX_SQUARES or square >= MAX_SQUARES:
        mine, yours = halves(position)
        return position_of(yours, mine | 1 << square)
    return position >> MAX_SQUARES | (position & HALF | 1 << square) << MAX_SQUARES


_MARKS = [after(EMPTY, square) for square in range(2 * MAX_SQUARES)]


def predecessors(position: Position) -> list[Position]:
    """The positions one move before: any of the last mover's marks might have been the last."""
    mine, yours = halves(position)
    return [position_of(yours ^ 1 << square, mine) for square in squares_in(yours)]


def trace(moves: Iterable[int]) -> list[Position]:
    """Every position of a game, from the empty board to the one after the last move."""
    return list(accumulate(moves, after, initial=EMPTY))


def mover(position: Position) -> Side:
    return SIDES[position.bit_count() & 1]


def marks(position: Position, side: Side) -> Squares:
    return halves(position)[side is not mover(position)]


def legal_moves(position: Position, size: int) -> tuple[int, ...]:
    """The free squares of a board of `size` squares. Where marks may fall, ask its `Grid`."""
    mine, yours = halves(position)
    return squares_in(~(mine | yours) & (1 << size) - 1)


@lru_cache(maxsize=4096)
def squares_in(squares: Squares) -> tuple[int, ...]:
    return tuple([square for square in range(squares.bit_length()) if squares >> square & 1])


def set_of(squares: Iterable[int]) -> Squares:
    return sum(1 << square for square in set(squares))


def packed(positions: Iterable[Position], size: int) -> Integers:
    """Positions as an array to store. On a board of more than 25 squares, each is a row of two numbers."""
    return np.array(list(positions if size <= MAX_SQUARES else map(halves, positions)), np.int64)


def unpacked(array: Integers) -> list[Position]:
    return array.tolist() if array.ndim == 1 else [position_of(*row) for row in array.tolist()]


def to_text(position: Position, size: int) -> str:
    """The position row by row, such as `X...O....`."""
    xs, os = marks(position, Side.X), marks(position, Side.O)
    return "".join("X" if xs >> square & 1 else "O" if os >> square & 1 else "." for square in range(size))


def best(scores: Mapping[int, Any]) -> list[int]:
    """The squares that share the highest score."""
    top = max(scores.values())
    return [square for square, score in scores.items() if score == top]
