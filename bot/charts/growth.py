"""One line that shows a brain growing, with its rungs on it."""

from functools import partial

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
    height_at = partial(np.interp, xp=[timeline.place(age) for age in ages], fp=values)
    for number, age in enumerate(rungs.ages, 1):
        at, own = (age, float(height_at(timeline.place(age)))), number == rungs.own
        disc = {"boxstyle": "circle,pad=0.2", "facecolor": ORANGE if own else INK, "edgecolor": PAPER}
        look = {"size": TEXT - 2, "weight": "bold", "ha": "center", "va": "center", "zorder": 5 + own}
        axes.text(*at, str(number), color=PAPER, bbox=disc).set(**look)
        if own:
            # Translators: It labels the reader's rung on a chart. At most 6 characters.
            axes.annotate(_("You"), at, (-7 if age else 0, 21), textcoords="offset points", color=ORANGE).set(
                **look | {"size": TEXT}
            )
    key = figure.text(0.5, 0.03, _("My age in games. The discs are my rungs."), color=FAINT, size=TEXT, ha="center")
    fit(figure, key, 0.92)
    return to_png(figure)
