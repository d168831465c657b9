"""A portrait of a brain: what it believes, and how it rates the opening moves."""

import math

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from bot.charts.canvas import (
    BLUE,
    FAINT,
    GREEN,
    HEADING,
    INK,
    ORANGE,
    PANEL,
    PAPER,
    RULE,
    TEXT,
    new_figure,
    panel,
    to_png,
)
from bot.core.reports import Mind
from bot.words import names
from learner.brain import discovers
from learner.methods.base import Belief
from learner.rules import Rules, from_key

MOST_SHAPES = 40
HEAT = LinearSegmentedColormap.from_list("heat", ["#a85a00", PANEL, "#2f6fd6"])
UPPER = (0.04, 0.52, 0.92, 0.32)


def draw(mind: Mind) -> bytes:
    rules = from_key(mind.brain.rules)
    figure = new_figure(f"{names.game(rules)}: my brain at {names.count(mind.games, 'game')}", 6.2)
    if discovers(mind.brain.method):
        _beliefs(figure, rules, mind.beliefs)
    elif mind.weights:
        _weights(panel(figure, "I was told the shapes. My weights:", (0.45, 0.5, 0.42, 0.34)), mind.weights)
    else:
        remembered = names.count(mind.positions, "position")
        _say(
            panel(figure, "I know nothing of shapes", UPPER),
            f"I keep a score for each position.\nSo far: {remembered}.",
        )
    _opening(figure, rules, mind)
    return to_png(figure)


def _say(axes: Axes, text: str) -> None:
    axes.axis("off")
    axes.text(0.5, 0.5, text, color=FAINT, size=HEADING, ha="center", va="center", linespacing=1.5)


def _beliefs(figure: Figure, rules: Rules, beliefs: list[Belief]) -> None:
    if not beliefs:
        _say(
            panel(figure, "Shapes that I believe in", UPPER),
            "None yet. Finish a game with\na winner, and I'll start guessing.",
        )
        return
    shown = sorted(beliefs, key=lambda belief: (not belief.confirmed, belief.shape))[:MOST_SHAPES]
    counted = (
        names.count(len(beliefs), "shape") if len(shown) == len(beliefs) else f"{len(shown)} of {len(beliefs)} shapes"
    )
    axes = _board_panel(figure, f"{counted} that I expect to {'win' if beliefs[0].wins else 'lose'}", UPPER)
    across = 4 if len(shown) == 8 else 5 if len(shown) <= 10 else 7 if len(shown) <= 21 else 10
    for number, belief in enumerate(shown):
        top, left = number // across * (rules.rows + 1), number % across * (rules.columns + 1)
        for square in range(rules.size):
            corner = (left + square % rules.columns, top + square // rules.columns)
            if not belief.shape >> square & 1:
                axes.add_patch(Rectangle(corner, 0.88, 0.88, color=PANEL, linewidth=0))
            elif belief.confirmed:
                axes.add_patch(Rectangle(corner, 0.88, 0.88, color=GREEN, linewidth=0))
            else:
                axes.add_patch(
                    Rectangle(
                        (corner[0] + 0.1, corner[1] + 0.1),
                        0.68,
                        0.68,
                        fill=False,
                        color=ORANGE,
                        linewidth=1.8,
                    )
                )
    axes.set_xlim(0, across * (rules.columns + 1) - 1)
    axes.set_ylim(max(2, math.ceil(len(shown) / across)) * (rules.rows + 1) - 1, 0)
    figure.text(0.04, 0.475, "■ confirmed", color=GREEN, size=TEXT)
    figure.text(0.32, 0.475, "□ only suspected", color=ORANGE, size=TEXT)


def _weights(axes: Axes, weights: dict[str, float]) -> None:
    values = list(weights.values())
    bars = axes.barh(list(weights), values, color=[BLUE if value >= 0 else ORANGE for value in values])
    axes.bar_label(bars, fmt="%+.0f", color=INK, fontsize=TEXT - 1, padding=3)
    reach = 1.5 * max(1.0, *map(abs, values))
    axes.set(xlim=(-reach, reach), xticks=[])
    axes.axvline(0, color=RULE)
    axes.invert_yaxis()


def _opening(figure: Figure, rules: Rules, mind: Mind) -> None:
    axes = _board_panel(figure, "How I rate the opening moves", (0.04, 0.02, 0.5, 0.36))
    size = TEXT + 2 if rules.size <= 9 else TEXT - 2
    # Ratings of an empty board lie close together, so the colours span only what is there.
    reach = max(0.2, *(abs(rating.value or 0) for rating in mind.opening.ratings))
    picky = len(mind.opening.options) < rules.size
    for rating in mind.opening.ratings:
        row, column = divmod(rating.square, rules.columns)
        edge = INK if picky and rating.square in mind.opening.options else PAPER
        colour = HEAT(0.5 + (rating.value or 0) / reach / 2)
        axes.add_patch(
            Rectangle((column + 0.04, row + 0.04), 0.92, 0.92, facecolor=colour, edgecolor=edge, linewidth=2)
        )
        label = names.rating(rating.value) + (f"\n{rating.proof}" if rating.proof and rules.size <= 9 else "")
        axes.text(column + 0.5, row + 0.5, label, color=INK, size=size, ha="center", va="center")
    axes.set(xlim=(0, rules.columns), ylim=(rules.rows, 0))
    key = "From −99, hopeless,\nto +99, winning.\n\n" + (
        "I would pick a\nframed square." if picky else "I would pick any\nof them."
    )
    figure.text(0.47, 0.2, key, color=FAINT, size=TEXT + 1, va="center", linespacing=1.3)


def _board_panel(figure: Figure, heading: str, box: tuple[float, float, float, float]) -> Axes:
    axes = panel(figure, heading, box)
    axes.set_aspect("equal", anchor="NW")
    axes.axis("off")
    return axes
