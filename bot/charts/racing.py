"""Several methods' curves in one chart: the median of the seeds, in a band from the best to the worst."""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any, TypeAlias

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator, FuncFormatter, NullLocator, PercentFormatter

from bot.charts.canvas import to_png
from bot.words import names
from learner.exam.judges import judge_for
from learner.exam.strength import is_rated
from learner.games.rules import Rules
from learner.training.curve import WEIGHT, Row

INK, FAINT, GRID = "#1f2328", "#59636e", "#d8dee4"
COLOURS = ("#0969da", "#bc4c00", "#1a7f37", "#6e7781", "#8250df", "#cf222e", "#9a6700")
DASHES = ("-", "--", ":", "-.")
"""So that the lines differ without colour too."""
TYPE = 21
"""In points. On a phone that is 360 pixels wide, it is 11 pixels."""
TITLES = {
    "expected_loss": "expected loss",
    "exploitability": "exploitability",
    "losses_against_random": "lost to random",
    "strength": "strength",
    "wins_against_casual": "wins against a casual player",
}
Curve: TypeAlias = Sequence[Sequence[Mapping[str, Any]]]
"""The rows of each seed."""


def draw(curves: Mapping[str, Sequence[Sequence[Row]]], rules: Rules, opponent: str | None) -> bytes:
    measure = "expected_loss" if judge_for(rules).exact else "strength" if is_rated(rules) else "wins_against_casual"
    parts = ["exploitability", "losses_against_random"] if measure == "expected_loss" else []
    figure = _slide(f"{names.plain_game(rules)}: {TITLES[measure]}", height=10.4 if parts else 5.4)
    mosaic: Any = [[measure, measure], parts] if parts else [[measure]]
    for key, axes in figure.subplot_mosaic(mosaic, height_ratios=[3, 2][: len(mosaic)]).items():
        lines = _plot(axes, [(seeds, key) for seeds in curves.values()], small=False)
        if key != measure:
            axes.xaxis.set_major_locator(FixedLocator([0, 10, 1000, 100_000]))
        if key != "strength":
            axes.set_ylim(0, None if key == "losses_against_random" else 1)
        if "_against_" in key:
            axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.set_title(
            "median of the seeds, and range" if key == measure else TITLES[key], loc="right", fontsize=TYPE, color=FAINT
        )
        if key == measure:
            against = f"games against {_plain(opponent)}" if opponent else "games of self-play"
            axes.set_xlabel(against, fontsize=TYPE, color=INK)
    return _finished(figure, lines, list(curves))


def weights(curves: Mapping[str, Curve], rules: Rules) -> bytes:
    """A panel for each method."""
    figure = _slide(f"{names.plain_game(rules)}: weights")
    keys = list(dict.fromkeys(key for seeds in curves.values() for key in seeds[0][-1] if key.startswith(WEIGHT)))
    across = math.ceil(math.sqrt(len(curves)))
    for place, (label, seeds) in enumerate(curves.items(), 1):
        axes = figure.add_subplot(math.ceil(len(curves) / across), across, place)
        lines = _plot(axes, [(seeds, key) for key in keys], small=len(curves) > 1)
        axes.set_title(_plain(label), loc="right", fontsize=14, color=FAINT)
        axes.set_xlabel("games", fontsize=14, color=INK)
    return _finished(figure, lines, [key.removeprefix(WEIGHT) for key in keys])


def _slide(title: str, height: float = 5.4) -> Figure:
    figure = Figure(figsize=(9.6, height), dpi=200, layout=ConstrainedLayoutEngine(w_pad=0.15, h_pad=0.1))
    figure.suptitle(title, fontsize=26, fontweight="bold", color=INK)
    return figure


def _plot(axes: Axes, series: Sequence[tuple[Curve, str]], small: bool) -> list[Line2D]:
    lines = []
    for (seeds, key), colour, dash in zip(series, cycle(COLOURS), cycle(DASHES), strict=False):
        games = [row["games"] for row in seeds[0]]
        scores = np.array([[row.get(key) for row in rows] for rows in seeds], float)
        middle = np.median(scores, axis=0)
        axes.plot(games[-1], middle[-1], "o", color=colour, markersize=4, clip_on=False)
        lines += axes.plot(games, middle, dash, color=colour, linewidth=2 if small else 3.5, clip_on=False, zorder=3)
        axes.fill_between(games, scores.min(axis=0), scores.max(axis=0), color=colour, alpha=0.15, linewidth=0)
    axes.set_xscale("symlog", linthresh=1, linscale=0.3)
    axes.xaxis.set_major_formatter(
        FuncFormatter(lambda value, _: f"{value / 1000:,.0f}k" if value >= 1000 else f"{value:,.0f}")
    )
    axes.xaxis.set_minor_locator(NullLocator())
    axes.margins(x=0)
    axes.tick_params(labelsize=12 if small else TYPE, length=0, colors=INK, pad=8)
    axes.grid(color=GRID)
    axes.spines[:].set_visible(False)
    return lines


def _finished(figure: Figure, lines: Sequence[Line2D], labels: Sequence[str]) -> bytes:
    """The key shrinks, so that a whole class leaves room for the curves."""
    labels, size = list(map(_plain, labels)), TYPE if len(labels) <= 4 else 13 if len(labels) <= 12 else 9
    columns = max(1, min(len(labels), 1190 // size // (sum(map(len, labels)) // len(labels) + 7)))
    figure.legend(lines, labels, loc="outside lower center", ncols=columns, fontsize=size, frameon=False)
    return to_png(figure)


def _plain(label: str) -> str:
    return label[-70:].replace("$", r"\$")
