"""A board where marks fall. With too many squares for buttons, it is emoji, and a button for each column."""

from collections.abc import Callable, Sequence
from typing import Any

from discord import ButtonStyle, ui

from bot.chat import actions
from learner.games.board import Grid, Squares, squares_in

STARS = ("⭐", "💥", "✨")
"""For the shape that ended a game: the first that is not one of the server's marks."""
UNDER_LAST, BESIDE_LAST = "🔺", " ◄"
HINT = "👉"
FIRST_ROW = 4
"""Of buttons. Five may wrap on a phone."""


def keycap(column: int) -> str:
    return f"{column}\ufe0f\u20e3"


def picture(grid: Grid, faces: Sequence[str], last: int | None = None, shape: Squares = 0) -> str:
    """Arrows point at the last move, from below and from the side. Stars stand in for the `shape`."""
    star = next(star for star in STARS if star not in faces)
    cells = [star if shape >> square & 1 else face for square, face in enumerate(faces)]
    rows = ["".join(cells[start : start + grid.columns]) for start in range(0, grid.size, grid.columns)]
    numbers = [keycap(grid.column(square)) for square in range(grid.columns)]
    if last is not None:
        rows[last // grid.columns] += BESIDE_LAST
        numbers[last % grid.columns] = UNDER_LAST
    return "\n".join([*rows, "".join(numbers)])


def buttons(grid: Grid, free: Squares, move_id: Callable[[int], str], hint: int | None) -> list[ui.ActionRow[Any]]:
    """Each names the square on which its mark would land, so a full column's names none, and is off."""
    landings = {grid.column(square): square for square in squares_in(free)}

    def button(column: int) -> ui.Button[Any]:
        hinted = hint is not None and grid.column(hint) == column
        face, style = (HINT, ButtonStyle.primary) if hinted else (keycap(column), ButtonStyle.secondary)
        custom_id = move_id(landings[column]) if column in landings else actions.NOTHING.id(column)
        return ui.Button(emoji=face, style=style, custom_id=custom_id, disabled=column not in landings)

    row = [button(column) for column in range(1, grid.columns + 1)]
    return [ui.ActionRow(*part) for part in (row[:FIRST_ROW], row[FIRST_ROW:]) if part]
