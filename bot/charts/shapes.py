"""Shapes, each on a small board of its own."""

import math
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.patches import Rectangle

from bot.base.games import pooled
from bot.charts.canvas import box_at, new_figure, to_png
from bot.charts.palette import GREEN, ORANGE, RULE
from bot.words.language import _
from learner.games.patterns import pattern_in
from learner.games.rules import Rules
from learner.methods.base import Belief

WIDTH = 5.52
"""In inches."""


def draw(rules: Rules) -> bytes:
    ordered = sorted(rules.shapes, key=lambda shape: pattern_in(shape, rules.columns))
    shown = pooled(rules, [Belief(shape, True, rules.completing_wins) for shape in ordered])
    title = _("Its one shape", "All {n} shapes", n=len(shown))
    height = height_of(rules, len(shown))
    figure = new_figure(_("Each counts wherever it fits") if rules.falls else title, height + 0.9)
    plot(figure.add_axes(box_at(figure, 0.04, 0.92, 0.7, height)), rules, shown)
    return to_png(figure)


def height_of(rules: Rules, count: int) -> float:
    columns, rows = _span(rules, count)
    return WIDTH / columns * rows


def plot(axes: Axes, rules: Rules, shown: Sequence[Belief]) -> None:
    across, patches = _across(rules, len(shown)), []
    for number, belief in enumerate(shown):
        top, left = number // across * (rules.rows + 1), number % across * (rules.columns + 1)
        for square in range(rules.size):
            x, y, held = left + square % rules.columns, top + square // rules.columns, belief.shape >> square & 1
            if held and not belief.confirmed:
                patches.append(Rectangle((x + 0.12, y + 0.12), 0.64, 0.64, fill=False, color=ORANGE, linewidth=1.8))
            else:
                patches.append(Rectangle((x, y), 0.88, 0.88, color=GREEN if held else RULE, linewidth=0))
    axes.add_collection(PatchCollection(patches, match_original=True))
    columns, rows = _span(rules, len(shown))
    axes.set(xlim=(0, columns), ylim=(rows, 0))
    axes.axis("off")


def _across(rules: Rules, count: int) -> int:
    return 4 if rules.falls else 8 if count <= 24 else 10


def _span(rules: Rules, count: int) -> tuple[int, int]:
    """In squares, with one between the boards."""
    return _across(rules, count) * (rules.columns + 1) - 1, math.ceil(count / _across(rules, count)) * (
        rules.rows + 1
    ) - 1
