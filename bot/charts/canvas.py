"""The look that the pictures share. They are small figures with large type, so that they read on a phone."""

import io
from typing import TypeAlias

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.text import Text

from bot.base.games import rules_of
from bot.base.traits import traits_of
from bot.charts.palette import FAINT, INK, PAPER
from bot.school.progress import Progress
from bot.words import names
from bot.words.language import _
from bot.words.markup import isolated
from storage.brains import BrainRef

TITLE, HEADING, TEXT = 19, 15, 13
SMALL = 3.9, 4.4
"""The height and width of a chart with one panel, in inches. It is narrow, so its type is large on a phone."""

Box: TypeAlias = tuple[float, float, float, float]
"""Left, bottom, width and height, as shares of the figure."""


def new_figure(title: str, height: float, width: float = 6) -> Figure:
    figure = Figure(figsize=(width, height), dpi=160, facecolor=PAPER)
    text = figure.text(0.04, 1 - 0.2 / height, title, color=INK, size=TITLE, weight="bold", va="top", parse_math=False)
    fit(figure, text, 0.92)
    return figure


def fit(figure: Figure, text: Text, room: float) -> None:
    """Shrink it to that share of the figure's width, since names and translations can be long."""
    width = text.get_window_extent().width / figure.bbox.width
    if width > room:
        text.set_fontsize(float(text.get_fontsize()) * room / width)


def aged(progress: Progress) -> str:
    return _("{name}: {n} game old", "{name}: {n} games old", name=subject(progress.brain), n=progress.now.games)


def subject(brain: BrainRef) -> str:
    """What a picture is of. People may name things in letters that the font lacks, which would show as boxes."""
    letters = get_font(findfont(FontProperties(weight="bold"))).get_charmap()
    name = brain.name or names.plain_game(rules_of(brain))
    if all(ord(letter) in letters for letter in name if letter.isalnum()):
        return isolated(" ".join("".join(letter for letter in name if ord(letter) in letters).split()))
    return _("Your pupil") if traits_of(brain).personal else _("A house game")


def box_at(figure: Figure, left: float, width: float, top: float, height: float) -> Box:
    """`left` and `width` are shares of the figure's width. `top` and `height` are inches, down from its top."""
    inches = figure.get_figheight()
    return left, 1 - (top + height) / inches, width, height / inches


def panel(figure: Figure, heading: str, box: Box, indent: float = 0.04, room: float = 0.92) -> Axes:
    axes = figure.add_axes(box, facecolor=PAPER)
    above = box[1] + box[3] + 0.12 / figure.get_figheight()
    fit(figure, figure.text(indent, above, heading, color=INK, size=HEADING, va="bottom"), room)
    axes.tick_params(colors=FAINT, labelsize=TEXT, length=0, pad=7, which="both")
    axes.spines[:].set_visible(False)
    return axes


def to_png(figure: Figure) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format="png", metadata={"Software": None})
    return file.getvalue()
