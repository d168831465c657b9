"""The chart that compares the methods."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator

INK, GRID = "#1f2328", "#d8dee4"
# A colour and a dash each, so that the lines differ without colour too.
STYLES = (("#0969da", "-"), ("#bc4c00", "--"), ("#1a7f37", ":"), ("#6e7781", "-."))


def draw(curves: Mapping[str, Sequence[Mapping[int, int]]], path: Path) -> None:
    """`curves` has, for each learner and seed, the weak spots after each number of games."""
    figure = Figure(figsize=(6.4, 5.2), dpi=150, layout="constrained")
    axes = figure.subplots()
    for (name, seeds), (colour, dash) in zip(curves.items(), STYLES, strict=True):
        games = list(seeds[0])
        spots = np.array([list(seed.values()) for seed in seeds])
        axes.plot(games, np.median(spots, axis=0), dash, color=colour, linewidth=3, label=name)
        axes.fill_between(games, spots.min(axis=0), spots.max(axis=0), color=colour, alpha=0.15, linewidth=0)

    axes.set_xscale("log")
    axes.set_yscale("symlog", linthresh=1, linscale=0.5)
    axes.set_ylim(-0.2, 5000)
    axes.margins(x=0)
    axes.set_xticks([1, 10, 100, 1000, 10_000, 100_000])
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.0f}"))
        axis.set_minor_locator(NullLocator())
    axes.set_xlabel("games of self-play", fontsize=15, color=INK)
    axes.tick_params(labelsize=14, length=0, colors=INK, pad=6)
    axes.grid(color=GRID)
    axes.spines[:].set_visible(False)
    figure.suptitle("Weak spots left in classic tic-tac-toe", fontsize=18, fontweight="bold", color=INK)
    figure.legend(loc="outside lower center", ncols=2, fontsize=15, frameon=False, handlelength=2.6)
    figure.savefig(path, metadata={"Software": None})
