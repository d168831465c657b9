"""A portrait of a brain: what it believes, and how it rates the opening moves. It is as tall as those need."""

import textwrap
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from bot.base.games import pooled, rules_of
from bot.charts import shapes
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
    Box,
    box_at,
    fit,
    new_figure,
    panel,
    subject,
    to_png,
)
from bot.school.progress import Mind
from bot.words import names
from bot.words.language import N_, _
from learner.games.rules import Rules
from learner.methods.base import Belief, Proof, Thought
from learner.registry import traits

MOST_SHAPES, MOST_PATTERNS, MOST_WEIGHTS = 50, 8, 51
KEY_COLUMNS = 29
HEAT = LinearSegmentedColormap.from_list("heat", ["#a85a00", PANEL, "#2f6fd6"])
# In inches.
TOP, KEY_LINE, HEADING_LINE, OPENING, WEIGHT_ROW = 1.05, 0.3, 0.6, 2.5, 0.28
# By whether they win, and whether all are shown.
BELIEFS = {
    (True, True): N_("{n} shape that I expect to win", "{n} shapes that I expect to win"),
    (False, True): N_("{n} shape that I expect to lose", "{n} shapes that I expect to lose"),
    (True, False): N_("{shown} of {n} shape that I expect to win", "{shown} of {n} shapes that I expect to win"),
    (False, False): N_("{shown} of {n} shape that I expect to lose", "{shown} of {n} shapes that I expect to lose"),
}
# Translators: What a move is proved to do, in one square of a picture. At most 6 characters.
PROOFS = {Proof.WINS: N_("wins"), Proof.SAFE: N_("safe"), Proof.LOSES: N_("loses")}
# Translators: The key to a picture. The first word is the one in its squares.
PROOF_KEY = {
    Proof.WINS: N_("wins: proved to win"),
    Proof.SAFE: N_("safe: proved not to lose"),
    Proof.LOSES: N_("loses: proved to lose"),
}
WEIGHTS_KEY = N_("A rating is the sum of these, over the shapes\nthat only one of us is in. It stops at ±99.")


def draw(mind: Mind) -> bytes:
    rules, kind = rules_of(mind.brain), traits(mind.brain.method)
    weights = dict(list(mind.weights.items())[:MOST_WEIGHTS]) if not kind.finds_shapes else {}
    held = sorted(pooled(rules, mind.beliefs), key=lambda belief: (not belief.confirmed, belief.shape))
    shown = held[: MOST_PATTERNS if rules.falls else MOST_SHAPES]
    if shown:
        upper, key = shapes.height_of(rules, len(shown)), KEY_LINE
    else:
        upper, key = (WEIGHT_ROW * len(weights), 2 * KEY_LINE) if weights else (0.3, 0)
    lower = TOP + upper + key + HEADING_LINE
    figure = new_figure(
        _("{name}: my brain at {n} game", "{name}: my brain at {n} games", name=subject(mind.brain), n=mind.games),
        lower + OPENING + 0.15,
    )
    box = box_at(figure, 0.04, 0.92, TOP, upper)
    if shown:
        _beliefs(figure, box, rules, shown, len(held))
    elif kind.finds_shapes:
        _say(figure, panel(figure, _("Shapes that I believe in"), box), _("None yet. Finish a game with a winner."))
    elif weights:
        _weights(figure, box_at(figure, 0.5, 0.46, TOP, upper), weights, kind.told_the_shapes)
    elif mind.games and not mind.positions:
        _say(figure, panel(figure, _("I know nothing of shapes"), box), _("My method shows only its ratings."))
    else:
        text = _("I keep a score for {n} position.", "I keep scores for {n} positions.", n=mind.positions)
        _say(figure, panel(figure, _("I know nothing of shapes"), box), text)
    _opening(figure, box_at(figure, 0.04, OPENING / 6, lower, OPENING), rules, mind.opening)
    return to_png(figure)


def _say(figure: Figure, axes: Axes, text: str) -> None:
    axes.axis("off")
    fit(figure, axes.text(0, 0.5, text, color=FAINT, size=HEADING, va="center"), 0.92)


def _under(figure: Figure, box: Box, left: float, text: str, colour: str, room: float = 0.92) -> None:
    top = box[1] - 0.08 / figure.get_figheight()
    fit(figure, figure.text(left, top, text, color=colour, size=TEXT, va="top"), room)


def _beliefs(figure: Figure, box: Box, rules: Rules, shown: Sequence[Belief], total: int) -> None:
    heading = BELIEFS[shown[0].wins, len(shown) == total]
    axes = _board_panel(figure, _(heading, n=total, shown=len(shown)), box)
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


def _opening(figure: Figure, box: Box, rules: Rules, thought: Thought) -> None:
    axes, small = _board_panel(figure, _("How I rate the opening moves"), box), rules.small
    # Ratings of an empty board lie close together, so the colours span only what is there.
    reach = max(0.2, *(abs(rating.value or 0) for rating in thought.ratings))
    picky = len(thought.options) < len(thought.ratings)
    for rating in thought.ratings:
        row, column = divmod(rating.square, rules.columns)
        if rules.falls:  # One line for each column, since seven figures side by side would be too small.
            row, column = column, 1
            axes.text(
                0.9,
                row + 0.5,
                str(row + 1),
                color=FAINT,
                size=TEXT - 1,
                ha="right",
                va="center",
            )
        edge = INK if picky and rating.square in thought.options else PAPER
        colour = HEAT(0.5 + (rating.value or 0) / reach / 2)
        axes.add_patch(
            Rectangle((column + 0.04, row + 0.04), 0.92, 0.92, facecolor=colour, edgecolor=edge, linewidth=2)
        )
        label = (
            "★" * rating.habit
            + names.rating(rating.value)
            + (f"\n{_(PROOFS[rating.proof])}" if rating.proof and small else "")
        )
        size = TEXT + 2 if small else TEXT - 2
        axes.text(column + 0.5, row + 0.5, label, color=INK, size=size, ha="center", va="center")
    axes.set(xlim=(0, rules.columns), ylim=(rules.rows, 0))
    if rules.falls:
        axes.set(xlim=(0, 2), ylim=(rules.columns, 0), aspect="auto")
    key = [_("I would pick a framed square.") if picky else _("I would pick any of them.")]
    if any(rating.value is not None for rating in thought.ratings):
        key.append(_("+99 is winning, and −99 is hopeless."))
    key += [_(text) for proof, text in PROOF_KEY.items() if small and any(r.proof is proof for r in thought.ratings)]
    key += [_("?: I can't rate it yet")] * any(rating.value is None for rating in thought.ratings)
    key += [_("★: a habit, which overrules my ratings")] * any(rating.habit for rating in thought.ratings)
    wrapped = "\n".join(textwrap.fill(text, KEY_COLUMNS) for text in key)
    middle = box[1] + box[3] / 2
    fit(figure, figure.text(0.49, middle, wrapped, color=FAINT, size=TEXT + 1, va="center", linespacing=1.4), 0.49)


def _board_panel(figure: Figure, heading: str, box: Box) -> Axes:
    axes = panel(figure, heading, box)
    axes.set_aspect("equal", anchor="NW")
    axes.axis("off")
    return axes
