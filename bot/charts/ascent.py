"""The brain's rating, rising through the members'."""

from matplotlib.ticker import FuncFormatter, MaxNLocator

from bot.charts.canvas import SMALL, TEXT, box_at, fit, new_figure, panel, to_png
from bot.charts.palette import FAINT, INK, ORANGE
from bot.school.progress import Ascent
from bot.words import ladder
from bot.words.language import _, number


def draw(ascent: Ascent) -> bytes:
    figure = new_figure(_("The ladder: I am {place}", place=ladder.place(ascent.standing)), *SMALL)
    axes = panel(figure, "", box := box_at(figure, 0.19, 0.6, top=0.8, height=2))
    games, ratings = list(ascent.ratings), list(ascent.ratings.values())
    axes.hlines(ascent.members, 0, games[-1], color=FAINT, linewidth=1, alpha=max(0.2, 0.9 - len(ascent.members) / 100))
    axes.plot(games, ratings, color=ORANGE, linewidth=3, solid_capstyle="round", clip_on=False, zorder=3)
    end = games[-1], ratings[-1]
    axes.annotate(number(end[1]), end, (9, 0), "data", "offset points", color=INK, size=TEXT + 1, weight="bold")
    axes.set_xlim(0, games[-1])
    for axis, ticks in (axes.xaxis, 4), (axes.yaxis, 3):
        axis.set_major_locator(MaxNLocator(ticks, integer=True))
        axis.set_major_formatter(FuncFormatter(lambda value, place: number(int(value))))
    key = _("My rating by ranked matches. Each grey line is a member today.")
    key = key.replace(". ", ".\n")
    fit(figure, figure.text(0.04, box[1] - 0.38 / figure.get_figheight(), key, color=FAINT, size=TEXT, va="top"), 0.92)
    return to_png(figure)
