"""A board in a message: as buttons, as emoji, or as both."""

from collections.abc import Callable, Sequence
from typing import Any

from discord import ButtonStyle, ui

from bot.chat import actions
from bot.chat.cards import BLANK, DISCS, SMALL_BLANK, Look, Part, lines
from learner.games.board import SIDES, Grid, Position, Squares, marks, set_of, squares_in
from learner.games.rules import Rules

TILES = dict(zip(DISCS, ("🟥", "🟨"), strict=True))
"""What a disc turns into in the shape that ended a game. It keeps its colour, and stands out without that."""
STARS = ("⭐", "💥", "✨")
"""For any other mark: the first that is not one of the server's."""
UNDER_LAST, BESIDE_LAST = "🔺", " ◄"
HINT, TARGET = "👉", "🎯"
PHONE_BUTTONS = 4
"""A row of more may wrap."""


def board(
    look: Look,
    rules: Rules,
    position: Position,
    last: int | None = None,
    shape: Squares = 0,
    move_id: Callable[[int], str] | None = None,
    hint: int | None = None,
) -> Sequence[Part]:
    """Without `move_id` it is only a picture.

    Where rows of buttons may wrap, emoji show the board too, and each free square's button names its column.
    """
    pointers = {} if hint is None else {hint: HINT}
    if not rules.falls and rules.columns <= PHONE_BUTTONS:
        return _squares(rules, _faces(look, rules, position, BLANK, pointers), last, shape, move_id)
    picture = in_emoji(look, rules, position, last, shape, pointers)
    if not move_id:
        return [picture]
    if rules.falls:
        return [picture, *_columns(rules.grid, set_of(rules.legal_moves(position)), move_id, hint)]
    numbered = {square: keycap(rules.grid.column(square)) for square in rules.legal_moves(position)} | pointers
    return [picture, *_squares(rules, _faces(look, rules, position, BLANK, numbered), last, shape, move_id)]


def in_emoji(
    look: Look,
    rules: Rules,
    position: Position,
    last: int | None = None,
    shape: Squares = 0,
    pointers: dict[int, str] | None = None,
) -> str:
    """Each row is a heading, in which emoji are half as large again. Arrows point at the last move."""
    own = look.marks(rules)
    faces, key = _faces(look, rules, position, BLANK if SMALL_BLANK in own else SMALL_BLANK, pointers or {}), None
    if shape:
        owner, star = faces[next(iter(squares_in(shape)))], next(star for star in STARS if star not in own)
        is_a_disc = owner in TILES and TILES[owner] not in own
        key = None if is_a_disc else f"-# {star} = {owner}"
        faces = [(TILES[owner] if is_a_disc else star) if shape >> n & 1 else face for n, face in enumerate(faces)]
    rows = ["".join(faces[square] for square in squares) for squares in _rows(rules)]
    numbers = [keycap(column + 1) for column in range(rules.columns)]
    if last is not None:
        rows[last // rules.columns] += BESIDE_LAST
        numbers[last % rules.columns] = UNDER_LAST
    is_numbered = rules.falls or rules.columns > PHONE_BUTTONS or last is not None
    return lines(*(f"# {row}" for row in rows + ["".join(numbers)] * is_numbered), key)


def with_target(look: Look, rules: Rules, position: Position, target: int) -> str:
    """Where marks fall, the empty rows at the top say nothing."""
    rows = in_emoji(look, rules, position, pointers={target: TARGET}).split("\n")
    return lines(*(row for row in rows if not rules.falls or row.strip(f"# {SMALL_BLANK}")))


def small_shape(rules: Rules, shape: Squares) -> str:
    faces = ["🟨" if shape >> number & 1 else SMALL_BLANK for number in range(rules.size)]
    rows = [squares for squares in _rows(rules) if not rules.falls or set_of(squares) & shape]
    return "\n".join("-# " + "".join(faces[number] for number in squares) for squares in rows)


def keycap(column: int) -> str:
    return f"{column}\ufe0f\u20e3"


def _squares(
    rules: Rules, faces: Sequence[str], last: int | None, shape: Squares, move_id: Callable[[int], str] | None
) -> list[ui.ActionRow[Any]]:
    """Discord dims a disabled button, so marks stay enabled to stay readable.

    On a picture the empty squares are dimmed, and so is all but the shape that ended the game: it stands out by more
    than its colour.
    """
    # Where completing a shape loses, it is no cause for green.
    ended = ButtonStyle.success if rules.completing_wins else ButtonStyle.danger

    def square(number: int) -> ui.Button[Any]:
        style = ended if shape >> number & 1 else ButtonStyle.primary if number == last else ButtonStyle.secondary
        custom_id = move_id(number) if move_id else actions.NOTHING.id(number)
        disabled = not shape >> number & 1 if shape else not move_id and faces[number] == BLANK
        return ui.Button(emoji=faces[number], style=style, custom_id=custom_id, disabled=disabled)

    return [ui.ActionRow(*map(square, squares)) for squares in _rows(rules)]


def _columns(grid: Grid, free: Squares, move_id: Callable[[int], str], hint: int | None) -> list[ui.ActionRow[Any]]:
    """Each names the square on which its mark would land, so a full column's names none, and is off."""
    landings = {grid.column(square): square for square in squares_in(free)}

    def button(column: int) -> ui.Button[Any]:
        hinted = hint is not None and grid.column(hint) == column
        face, style = (HINT, ButtonStyle.primary) if hinted else (keycap(column), ButtonStyle.secondary)
        custom_id = move_id(landings[column]) if column in landings else actions.NOTHING.id(column)
        return ui.Button(emoji=face, style=style, custom_id=custom_id, disabled=column not in landings)

    row = [button(column) for column in range(1, grid.columns + 1)]
    return [ui.ActionRow(*part) for part in (row[:PHONE_BUTTONS], row[PHONE_BUTTONS:]) if part]


def _faces(look: Look, rules: Rules, position: Position, blank: str, pointers: dict[int, str]) -> list[str]:
    held = {square: look.mark(rules, side) for side in SIDES for square in squares_in(marks(position, side))}
    return [pointers.get(square) or held.get(square, blank) for square in range(rules.size)]


def _rows(rules: Rules) -> list[range]:
    return [range(start, start + rules.columns) for start in range(0, rules.size, rules.columns)]
