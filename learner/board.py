"""Positions, legal moves, and the record of a finished game. Nothing here knows how a game is won.

A position is one integer, seen from the side that moves next. Bit n of each half is square n:

    bits 49..25                      bits 24..0
    the marks of who just moved      the marks of who moves next

So it is immutable, it hashes quickly, and one piece of code serves both sides.
"""

from collections.abc import Iterable
from enum import Enum, IntEnum
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple, TypeAlias

Position: TypeAlias = int
Squares: TypeAlias = int
"""A set of squares, one bit each."""

MAX_SQUARES = 25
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


def after(position: Position, square: int) -> Position:
    return position >> MAX_SQUARES | (position & HALF | 1 << square) << MAX_SQUARES


def trace(moves: Iterable[int]) -> list[Position]:
    """Every position of a game, from the empty board to the one after the last move."""
    return list(accumulate(moves, after, initial=EMPTY))


def mover(position: Position) -> Side:
    return SIDES[position.bit_count() & 1]


def marks(position: Position, side: Side) -> Squares:
    return position & HALF if side is mover(position) else position >> MAX_SQUARES


def legal_moves(position: Position, size: int) -> tuple[int, ...]:
    """The free squares of a board of `size` squares."""
    return squares_in(~(position | position >> MAX_SQUARES) & (1 << size) - 1)


@lru_cache(maxsize=4096)
def squares_in(squares: Squares) -> tuple[int, ...]:
    return tuple([square for square in range(squares.bit_length()) if squares >> square & 1])


def set_of(squares: Iterable[int]) -> Squares:
    return sum(1 << square for square in set(squares))


def to_text(position: Position, size: int) -> str:
    """The position row by row, such as `X...O....`."""
    xs, os = marks(position, Side.X), marks(position, Side.O)
    return "".join("X" if xs >> square & 1 else "O" if os >> square & 1 else "." for square in range(size))
