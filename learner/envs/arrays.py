"""Positions as arrays, and moves as actions. An action is a square or, where marks fall, a column from 0."""

from operator import index

import numpy as np
from numpy.typing import NDArray

from learner.games.board import Grid, Position, Side, marks, mover
from learner.games.rules import Rules


def count_actions(board: Rules | Grid) -> int:
    return board.columns if board.falls else board.size


def to_array(board: Rules | Grid, position: Position, side: Side | None = None) -> NDArray[np.int8]:
    """Rows by columns by 2: the marks of that side, by default the one to move, and then the other's."""
    side = mover(position) if side is None else side
    planes = np.array([marks(position, side), marks(position, side.other)])
    return np.array(planes >> np.arange(board.size)[:, None] & 1, np.int8).reshape(board.rows, board.columns, 2)


def action_of(board: Rules | Grid, square: int) -> int:
    return square % count_actions(board)


def square_of(board: Rules | Grid, position: Position, action: int) -> int | None:
    """None if the action is illegal."""
    return next((square for square in board.legal_moves(position) if action_of(board, square) == index(action)), None)


def action_mask(board: Rules | Grid, position: Position) -> NDArray[np.int8]:
    mask = np.zeros(count_actions(board), np.int8)
    mask[[action_of(board, square) for square in board.legal_moves(position)]] = 1
    return mask
