"""Rules made from a pattern: a drawing of a few squares. Each place where it fits on the board is a shape."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from learner.games.board import Grid, Squares, set_of, squares_in
from learner.games.rules import Rules

Pattern: TypeAlias = tuple[tuple[int, int], ...]
"""Rows and columns, in order, pushed into the top left corner."""

EDGES = (3, 4, 5)
FALLING = 7
"""In place of an edge: the board of four in a row."""
FALLING_GRID = Grid(6, 7, falls=True)
BOARDS = (*EDGES, FALLING)


class Design(NamedTuple):
    """A pattern as it was drawn on a square board, and what becomes of it."""

    edge: int
    drawing: Squares
    turns: bool
    """Whether it also counts turned and mirrored."""
    wins: bool

    @property
    def grid(self) -> Grid:
        return FALLING_GRID if self.edge == FALLING else Grid(self.edge, self.edge)

    @property
    def pad(self) -> int:
        """The edge of the square that it is drawn on."""
        return min(self.edge, EDGES[-1])

    def rules(self) -> Rules:
        pattern, grid = pattern_in(self.drawing, self.pad), self.grid
        forms = turnings(pattern) if self.turns else {pattern}
        shapes = sorted(shape for form in forms for shape in placements(form, grid))
        return Rules(grid.rows, grid.columns, tuple(shapes), self.wins, falls=grid.falls)

    def resized(self, edge: int) -> "Design":
        """On another board, with the drawing if it fits."""
        moved = self._replace(edge=edge)
        fitting = placements(pattern_in(self.drawing, self.pad), Grid(moved.pad, moved.pad)) if self.drawing else []
        return moved._replace(drawing=fitting[0] if fitting else 0)


def pattern_in(squares: Squares, columns: int) -> Pattern:
    return _cornered(divmod(square, columns) for square in squares_in(squares))


def extent(pattern: Pattern) -> tuple[int, int]:
    """Its height and width."""
    return 1 + max(row for row, _ in pattern), 1 + max(column for _, column in pattern)


def turnings(pattern: Pattern) -> set[Pattern]:
    flips = [[(down * row, across * column) for row, column in pattern] for down in (1, -1) for across in (1, -1)]
    return {_cornered(cells) for flip in flips for cells in (flip, [(column, row) for row, column in flip])}


def placements(pattern: Pattern, grid: Grid) -> list[Squares]:
    height, width = extent(pattern)
    if height > grid.rows or width > grid.columns:
        return []
    return grid.copies(set_of(row * grid.columns + column for row, column in pattern))


def alike(rules: Rules, shape: Squares) -> list[Squares]:
    """The shapes that people take for the same one. Where marks fall, they think in patterns."""
    return rules.grid.copies(shape) if rules.falls else [shape]


def forms_of(rules: Rules) -> list[Pattern]:
    """The pattern behind these rules, in each way that it may lie."""
    return sorted({pattern_in(shape, rules.columns) for shape in rules.shapes})


def _cornered(cells: Iterable[tuple[int, int]]) -> Pattern:
    rows, columns = zip(*cells, strict=True)
    return tuple(sorted((row - min(rows), column - min(columns)) for row, column in zip(rows, columns, strict=True)))
