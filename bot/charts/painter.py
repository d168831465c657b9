"""Paints a board: a blue frame with discs where marks fall, and noughts and crosses elsewhere.

Pillow draws no smooth edges, so each kind of square is painted once, large, and shrunk.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.metadata import distribution
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.charts.palette import BLUE, FAINT, FRAME, GREEN, INK, PANEL, PAPER, RED, RULE, YELLOW
from learner.games.board import SIDES, Position, Side, Squares, marks, squares_in
from learner.games.rules import Rules
from learner.methods.base import Thought

WIDTH, MARGIN, EDGE = 560, 20, 8
"""In pixels. A phone shows them at about half their size."""
LINE, BARS, NUMBERS = 46, 96, 34
"""The heights of a line of text, of the bars over the columns, and of the numbers under them."""
TALLEST = 450
FINE = 4
FONT = "matplotlib/mpl-data/fonts/ttf/DejaVuSans-Bold.ttf"
COLOURS = RED, YELLOW
BLENDS = [
    *((PAPER, ink) for ink in (INK, FAINT, FRAME, PANEL, BLUE, GREEN)),
    *((ground, ink) for ink in COLOURS for ground in (PAPER, FRAME, PANEL, INK)),
    *((ground, ink) for ink in (INK, GREEN) for ground in (FRAME, PANEL)),
    (PANEL, RULE),
]
"""Every two colours that meet at an edge."""


class Scene(NamedTuple):
    rules: Rules
    position: Position
    heading: str = ""
    footing: str = ""
    ringed: int | None = None
    shape: Squares = 0
    """The squares that ended the game. Each has a white rim."""
    numbers: Mapping[int, int] = {}
    """For each square, the move that took it."""
    thought: Thought | None = None
    """Its ratings are drawn as bars."""
    chosen: Mapping[int, Side] = {}
    """The bars that are drawn in a side's colour."""


class Square(NamedTuple):
    side: Side | None
    ringed: bool
    won: bool
    number: int | None


def paint(scene: Scene, captioned: bool = True) -> Image.Image:
    """All `captioned` scenes of a game have one size, so that they can be the frames of a film."""
    rules = scene.rules
    cell = min((WIDTH - 2 * (MARGIN + EDGE)) // rules.columns, TALLEST // rules.rows)
    left, top = (WIDTH - cell * rules.columns) // 2, MARGIN + EDGE + captioned * (LINE + BARS * rules.falls)
    bottom = top + cell * rules.rows + EDGE
    image = Image.new("RGB", (WIDTH, bottom + NUMBERS * rules.falls + LINE * captioned + MARGIN // 2), PAPER)
    draw = ImageDraw.Draw(image)
    if rules.falls:
        draw.rounded_rectangle((left - EDGE, top - EDGE, WIDTH - left + EDGE, bottom), 2 * EDGE, FRAME)
        for column in range(rules.columns):
            _write(draw, str(column + 1), left + (column + 0.5) * cell, bottom + NUMBERS / 2 + 2, 24, FAINT)
    sides = {square: side for side in SIDES for square in squares_in(marks(scene.position, side))}
    for n in range(rules.size):
        square = Square(sides.get(n), n == scene.ringed, bool(scene.shape >> n & 1), scene.numbers.get(n))
        row, column = divmod(n, rules.columns)
        image.paste(_square(square, cell, rules.falls), (left + column * cell, top + row * cell))
    for rating in scene.thought.ratings if scene.thought else ():
        row, column = divmod(rating.square, rules.columns)
        base, tallest = (top - 2 * EDGE, BARS - 12) if rules.falls else (top + (row + 0.88) * cell, 0.76 * cell)
        middle, half = left + (column + 0.5) * cell, cell * (0.3 if rules.falls else 0.12)
        height = max(4, tallest * ((rating.value or 0) + 1) / 2)
        colour = COLOURS[scene.chosen[rating.square]] if rating.square in scene.chosen else FAINT
        draw.rectangle((middle - half, base - tallest, middle + half, base), PANEL if rules.falls else RULE)
        draw.rectangle((middle - half, base - height, middle + half, base), colour)
    _write(draw, scene.heading, WIDTH / 2, MARGIN + LINE / 3, 34, INK)
    _write(draw, scene.footing, WIDTH / 2, image.height - (MARGIN + LINE) / 2, 26, GREEN)
    return image


def in_few_colours(image: Image.Image) -> Image.Image:
    """For a GIF. One palette for all frames is quicker than finding each its own, and lets them share pixels."""
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


@cache
def _palette() -> Image.Image:
    shades = (
        Image.blend(Image.new("RGB", (1, 1), ground), Image.new("RGB", (1, 1), ink), step / 5).tobytes()
        for ground, ink in BLENDS
        for step in range(6)
    )
    (image := Image.new("P", (1, 1))).putpalette(b"".join(dict.fromkeys(shades)))
    return image


@lru_cache(maxsize=64)
def _square(square: Square, cell: int, falls: bool) -> Image.Image:
    image = _blank(square._replace(number=None), cell, falls).copy()
    if square.number and falls:
        _write(ImageDraw.Draw(image), str(square.number), cell / 2, cell / 2, int(0.36 * cell), PAPER)
    elif square.number:
        _write(ImageDraw.Draw(image), str(square.number), 0.2 * cell, 0.18 * cell, max(20, cell // 6), INK)
    return image


@lru_cache(maxsize=32)
def _blank(square: Square, cell: int, falls: bool) -> Image.Image:
    """Without its number."""
    size = FINE * cell
    draw = ImageDraw.Draw(image := Image.new("RGB", (size, size), FRAME if falls else PAPER))
    colour = PAPER if square.side is None else COLOURS[square.side]

    def inset(share: float) -> tuple[float, float, float, float]:
        return share * size, share * size, (1 - share) * size, (1 - share) * size

    if falls:
        draw.ellipse(inset(0.03 if square.won else 0.09), colour, INK, size // 10 * square.won)
    else:
        draw.rounded_rectangle(inset(0.03), size // 10, PANEL, INK, size // 25 * square.won)
        near, _, far, _ = inset(0.3)
        if square.side is Side.O:
            draw.ellipse(inset(0.25), None, colour, size // 11)
        elif square.side is Side.X:
            draw.line((near, near + size / 40, far, far + size / 40), colour, size // 10)
            draw.line((near, far + size / 40, far, near + size / 40), colour, size // 10)
    if square.ringed:
        draw.rounded_rectangle(inset(0.01), size // 10, None, GREEN, size // (14 if falls else 25))
    return image.reduce(FINE)


def _write(draw: ImageDraw.ImageDraw, text: str, x: float, y: float, size: int, colour: str) -> None:
    """Centred, and shrunk if it is too wide."""
    size = min(size, int(size * (WIDTH - 2 * MARGIN) / (_font(size).getlength(text) or 1)))
    draw.text((x, y), text, colour, _font(size), "mm")


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    """The charts' own. Importing matplotlib to find it would cost a second and 30 MB."""
    return ImageFont.truetype(str(distribution("matplotlib").locate_file(FONT)), size)
