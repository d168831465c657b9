"""Patterns in emoji, and the grid of buttons on which people draw them."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from discord import ButtonStyle, ui

from bot.base.games import HouseRules
from bot.chat.cards import BLANK, SMALL_BLANK
from learner.games.board import Squares
from learner.games.patterns import Design, Pattern, extent, forms_of
from learner.games.rules import Rules

Grid: TypeAlias = list[list[str]]

BLANK_DESIGN = Design(edge=4, drawing=0, turns=True, wins=True)
INK = "🟨"
GAP = "\u2003"
PHONE_EMOJI = 11
"""How many fit on a line."""


def pattern_of(rules: Rules) -> str | None:
    """A house game's, in small print."""
    return drawn(forms_of(rules)[:1]) if isinstance(rules, HouseRules) else None


def drawn(patterns: Sequence[Pattern]) -> str:
    height, width = map(max, zip(*map(extent, patterns), strict=True))
    grids = [
        [[INK if (r, c) in form else SMALL_BLANK for c in range(width)] for r in range(height)] for form in patterns
    ]
    return side_by_side(grids, "-# ")


def on_boards(rules: Rules, shapes: Sequence[Squares]) -> str:
    rows, columns = range(rules.rows), range(rules.columns)
    grids = [
        [[INK if shape >> r * rules.columns + c & 1 else SMALL_BLANK for c in columns] for r in rows]
        for shape in shapes
    ]
    return side_by_side(grids, "-# ")


def side_by_side(grids: Sequence[Grid], style: str = "") -> str:
    """Grids of one size: as many of them as a phone has room for."""
    abreast = (PHONE_EMOJI + 1) // (len(grids[0][0]) + 1)
    return "\n".join(style + GAP.join(map("".join, line)) for line in zip(*grids[:abreast], strict=True))


def pad(edge: int, drawing: Squares, id_for: Callable[[Squares], str]) -> list[ui.ActionRow[Any]]:
    """Each button carries the drawing that pressing it makes, so a double click draws a square once."""

    def square(number: int) -> ui.Button[Any]:
        face, style = (INK, ButtonStyle.primary) if drawing >> number & 1 else (BLANK, ButtonStyle.secondary)
        return ui.Button(emoji=face, style=style, custom_id=id_for(drawing ^ 1 << number))

    return [ui.ActionRow(*map(square, range(start, start + edge))) for start in range(0, edge * edge, edge)]
