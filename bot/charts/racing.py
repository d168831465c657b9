"""Several methods' curves on one slide: the median of the seeds, in a band from the best to the worst."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import FuncFormatter, NullLocator, PercentFormatter

from bot.charts.canvas import to_png
from bot.words import names
from learner.exam.judges import judge_for
from learner.exam.strength import is_rated
from learner.games.rules import Rules
from learner.training.curve import Row

INK, FAINT, GRID = "#1f2328", "#59636e", "#d8dee4"
COLOURS = ("#0969da", "#bc4c00", "#1a7f37", "#6e7781", "#8250df", "#cf222e", "#9a6700")
DASHES = ("-", "--", ":", "-.")
"""So that the lines differ without colour too."""
TITLES = {
    "weak_spots": "weak spots left",
    "strength": "strength",
    "wins_against_casual": "wins against a casual player",
}


def draw(curves: Mapping[str, Sequence[Sequence[Row]]], rules: Rules, opponent: str | None) -> bytes:
    figure = Figure(figsize=(9.6, 5.4), dpi=200, layout=ConstrainedLayoutEngine(w_pad=0.25, h_pad=0.1))
    measure = "weak_spots" if judge_for(rules).exact else "strength" if is_rated(rules) else "wins_against_casual"
    axes, lines = figure.subplots(), []
    for seeds, colour, dash in zip(curves.values(), cycle(COLOURS), cycle(DASHES), strict=False):
        games = [row["games"] for row in seeds[0]]
        scores = np.array([[dict(row)[measure] for row in rows] for rows in seeds])
        lines += axes.plot(games, np.median(scores, axis=0), dash, color=colour, linewidth=3.5, clip_on=False, zorder=3)
        axes.fill_between(games, scores.min(axis=0), scores.max(axis=0), color=colour, alpha=0.15, linewidth=0)

    whole = FuncFormatter(lambda value, _: f"{value:,.0f}")
    axes.set_xscale("symlog", linthresh=1, linscale=0.3)
    axes.xaxis.set_major_formatter(whole)
    axes.margins(x=0)
    if judge_for(rules).exact:
        axes.set_yscale("symlog", linthresh=1, linscale=0.4)
        axes.set_ylim(0, max(10, 1.5 * axes.dataLim.y1))
    elif measure == "wins_against_casual":
        axes.set_ylim(0, 1)
    axes.yaxis.set_major_formatter(PercentFormatter(1) if measure == "wins_against_casual" else whole)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_minor_locator(NullLocator())
    axes.set_xlabel(f"games against {opponent}" if opponent else "games of self-play", fontsize=18, color=INK)
    axes.tick_params(labelsize=17, length=0, colors=INK, pad=8)
    axes.grid(color=GRID)
    axes.spines[:].set_visible(False)
    figure.suptitle(f"{names.plain_game(rules)}: {TITLES[measure]}", fontsize=23, fontweight="bold", color=INK)
    axes.set_title("median of the seeds, and range", loc="right", fontsize=14, color=FAINT)
    labels = [label.replace("$", r"\$")[-70:] for label in curves]
    columns = max(1, min(len(labels), 70 // (sum(map(len, labels)) // len(labels) + 7)))
    figure.legend(lines, labels, loc="outside lower center", ncols=columns, fontsize=17, frameon=False)
    return to_png(figure)
