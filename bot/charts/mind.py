"""A portrait of a brain: the shapes that it believes in, or else its weights. It is as tall as those need."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from bot.base.games import pooled, rules_of
from bot.charts import shapes
from bot.charts.canvas import TEXT, Box, box_at, fit, new_figure, panel, subject, to_png
from bot.charts.palette import BLUE, FAINT, GREEN, INK, ORANGE, RULE
from bot.school.progress import Mind
from bot.words import names
from bot.words.language import N_, _
from learner.games.rules import Rules
from learner.methods.base import Belief
from learner.registry import traits

MOST_SHAPES, MOST_PATTERNS, MOST_WEIGHTS = 50, 8, 51
# In inches.
TOP, KEY_LINE, WEIGHT_ROW = 1.05, 0.35, 0.28
# By whether they win, and whether all are shown.
BELIEFS = {
    (True, True): N_("{n} shape that I expect to win", "{n} shapes that I expect to win"),
    (False, True): N_("{n} shape that I expect to lose", "{n} shapes that I expect to lose"),
    (True, False): N_("{shown} of {n} shape that I expect to win", "{shown} of {n} shapes that I expect to win"),
    (False, False): N_("{shown} of {n} shape that I expect to lose", "{shown} of {n} shapes that I expect to lose"),
}
WEIGHTS_KEY = N_("A rating is the sum of these, over the shapes\nthat only one of us is in. It stops at ±99.")


def draw(mind: Mind) -> bytes:
    rules, kind = rules_of(mind.brain), traits(mind.brain.method)
    weights = dict(list(mind.weights.items())[:MOST_WEIGHTS])
    held = sorted(pooled(rules, mind.beliefs), key=lambda belief: (not belief.confirmed, belief.shape))
    shown = held[: MOST_PATTERNS if rules.falls else MOST_SHAPES]
    height = shapes.height_of(rules, len(shown)) if shown else WEIGHT_ROW * len(weights)
    figure = new_figure(
        _("{name}: my brain at {n} game", "{name}: my brain at {n} games", name=subject(mind.brain), n=mind.games),
        TOP + height + KEY_LINE * (1 if shown else 2) + 0.1,
    )
    if shown:
        _beliefs(figure, box_at(figure, 0.04, 0.92, TOP, height), rules, shown, len(held))
    else:
        _weights(figure, box_at(figure, 0.5, 0.46, TOP, height), weights, kind.told_the_shapes)
    return to_png(figure)


def _under(figure: Figure, box: Box, left: float, text: str, colour: str, room: float = 0.92) -> None:
    top = box[1] - 0.08 / figure.get_figheight()
    fit(figure, figure.text(left, top, text, color=colour, size=TEXT, va="top"), room)


def _beliefs(figure: Figure, box: Box, rules: Rules, shown: Sequence[Belief], total: int) -> None:
    heading = BELIEFS[shown[0].wins, len(shown) == total]
    axes = panel(figure, _(heading, n=total, shown=len(shown)), box)
    shapes.plot(axes, rules, shown)
    _under(figure, box, 0.04, _("■ confirmed"), GREEN, room=0.38)
    _under(figure, box, 0.46, _("□ only suspected"), ORANGE, room=0.5)


def _weights(figure: Figure, box: Box, weights: dict[str, float], of_shapes: bool) -> None:
    heading = _("I was told the shapes. What each is worth:") if of_shapes else _("The weights that I have learned")
    axes, values = panel(figure, heading, box), list(weights.values())
    colours = [BLUE if value >= 0 else ORANGE for value in values]
    bars = axes.barh([names.weight(name) for name in weights], values, color=colours)
    axes.bar_label(bars, fmt="%+.0f" if of_shapes else "%+.2g", color=INK, fontsize=TEXT - 1, padding=3)
    reach = 1.6 * max(1.0, *map(abs, values))
    axes.set(xlim=(-reach, reach), xticks=[])
    axes.axvline(0, color=RULE)
    axes.invert_yaxis()
    if of_shapes:
        _under(figure, box, 0.04, _(WEIGHTS_KEY), FAINT)
