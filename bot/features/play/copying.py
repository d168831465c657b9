"""Notices a move that was copied from the brain's own, on another board."""

from collections.abc import Iterator
from itertools import product

from bot.base.match import Match
from learner.games.board import Grid, Position, trace
from storage import matches
from storage.sessions import Session

ALLOWED = 1
"""In a match. One may be chance, as when both boards open in the centre."""


def is_copied(db: Session, match: Match) -> bool:
    """Whether the brain has made its host's latest move, in the same position, since they were last answered here."""
    others = [moves[: len(match.moves)] for moves in matches.beside(db, match.row)]
    return any(match.position in _images(match.rules.grid, moves) for moves in others)


def _images(grid: Grid, moves: bytes) -> Iterator[Position]:
    """The position after these moves, turned and mirrored in every way that keeps the board's outline."""
    cells = [divmod(square, grid.columns) for square in moves]
    for down, across, swapped in product((False, True), (False, True), {False, grid.rows == grid.columns}):
        moved = [(grid.rows - 1 - r if down else r, grid.columns - 1 - c if across else c) for r, c in cells]
        yield trace([c * grid.columns + r if swapped else r * grid.columns + c for r, c in moved])[-1]
