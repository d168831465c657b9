"""One line that shows a brain growing, with its rungs on it."""

import numpy as np
from matplotlib.ticker import FuncFormatter, MaxNLocator

from bot.charts.canvas import SMALL, TEXT, aged, box_at, fit, new_figure, panel, to_png
from bot.charts.palette import BLUE, FAINT, INK, ORANGE, PAPER, RULE
from bot.charts.timeline import Timeline
from bot.school.progress import Measure, Progress, Rungs
from bot.words import learning
from bot.words.language import _

ROOM = 26
"""The characters that fit under it."""
LEAST_STRENGTH = 400
"""The axis goes at least this high, so that a newborn's noise does not look like growth."""
DISC = 0.07
"""A rung's width, as a share of the axis."""


def draw(progress: Progress, rungs: Rungs) -> bytes:
    (measure, curve), figure = progress.growth, new_figure(aged(progress), *SMALL)
    ages, values = list(curve), list(curve.values())
    box = box_at(figure, 0.19, 0.74, top=1.05, height=2.05)
    axes = panel(figure, _(learning.MEASURES[measure]), box)
    axes.grid(axis="y", color=RULE, linewidth=0.8)
    axes.fill_between(ages, values, color=BLUE, alpha=0.1, linewidth=0)
    axes.plot(ages, values, color=BLUE, linewidth=3, clip_on=False)
    top = max(*values, LEAST_STRENGTH) if measure is Measure.STRENGTH else 1
    axes.set_ylim(min(*values, 0), 1.15 * top)
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10], prune="upper"))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, place: learning.figure(measure, value)))
    (timeline := Timeline(progress.now.games, logarithmic=True)).apply(axes, ROOM)
    axes.tick_params(pad=12)
    places, along = _apart([timeline.place(age) for age in rungs.ages]), axes.get_yaxis_transform()
    heights = np.interp(places, [timeline.place(age) for age in ages], values)
    for number, at in enumerate(zip(places, heights, strict=True), 1):
        own = number == rungs.own
        disc = {"boxstyle": "circle,pad=0.2", "facecolor": ORANGE if own else INK, "edgecolor": PAPER}
        look = {"size": TEXT - 2, "weight": "bold", "ha": "center", "va": "center", "zorder": 5 + own}
        axes.text(*at, str(number), color=PAPER, bbox=disc, transform=along).set(**look)
        if own:
            # Translators: It labels the reader's rung on a chart. At most 6 characters.
            axes.annotate(_("You"), at, (-7 if number > 1 else 0, 21), along, "offset points", color=ORANGE).set(
                **look | {"size": TEXT}
            )
    key = figure.text(0.5, 0.03, _("My age in games. The discs are my rungs."), color=FAINT, size=TEXT, ha="center")
    fit(figure, key, 0.92)
    return to_png(figure)


def _apart(places: list[float]) -> list[float]:
    """Rungs of nearly the same age are moved along the axis, so that none hides another."""
    steps = np.arange(len(places)) * min(DISC, 1 / len(places))
    return list(np.minimum(np.maximum.accumulate(places - steps), 1 - steps[-1]) + steps)
