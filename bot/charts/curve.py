"""The learning curve. Games with people are dots, and practice is a plain line."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeAlias

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from bot.base.traits import traits_of
from bot.charts.canvas import TEXT, Box, aged, box_at, fit, new_figure, panel, to_png
from bot.charts.palette import BLUE, FAINT, GREEN, INK, ORANGE, PAPER, RULE
from bot.charts.timeline import Timeline
from bot.school.checkups import Checkup, measured
from bot.school.progress import Progress
from bot.words import names
from bot.words.language import _, number, percent
from bot.words.learning import STRENGTH
from learner.exam.judges import judge_for
from learner.exam.skills import Skill
from learner.exam.strength import ANCHORS
from learner.training.brain import Milestone

Measure: TypeAlias = Callable[[Figure, Box, Sequence[Checkup]], Axes]

MARKED = (Milestone.ALL_SHAPES, Milestone.UNBEATABLE, Milestone.FLAWLESS)
WIDE, NARROW = 36, 22
"""The characters that fit under a large panel, and under a skill's."""
HEIGHT, SKILL_ROW = 5.6, 1.45
"""In inches: the figure without skills, and each row of two."""


def draw(progress: Progress) -> bytes:
    curve = progress.curve
    figure = new_figure(aged(progress), HEIGHT + SKILL_ROW * math.ceil(len(progress.skills) / 2))
    first, second = _measures(progress)
    upper = first(figure, box_at(figure, 0.14, 0.72, top=1.0, height=1.43), curve)
    lower = second(figure, box_at(figure, 0.14, 0.72, top=3.16, height=1.5), curve)
    timeline = _dress(figure, upper, lower, progress)
    for place, skill in enumerate(progress.skills):
        row, column = divmod(place, 2)
        box = box_at(figure, 0.04 + 0.49 * column, 0.39, top=HEIGHT - 0.02 + SKILL_ROW * row, height=0.68)
        _plot_skill(figure, box, progress, skill, timeline)
    return to_png(figure)


def _dress(figure: Figure, upper: Axes, lower: Axes, progress: Progress) -> Timeline:
    """Add the axis of games, the milestones and the key."""
    graded = traits_of(progress.brain).graded
    timeline = Timeline.of(progress.curve if graded else measured(progress.curve))
    for axes in (upper, lower):
        timeline.apply(axes, WIDE)
    for milestone in MARKED:
        if game := progress.milestones.get(milestone):
            _mark(upper, lower, game, milestone, high=judge_for(progress.rules).exact and not graded)
    # Translators: The unit of a chart's axis. At most 8 characters.
    unit = lower.annotate(
        _("games"), (0, 0), (-52, -17.5), "axes fraction", "offset points", color=FAINT, size=TEXT - 1
    )
    fit(figure, unit, 0.6 / figure.get_figwidth())
    if not progress.now.games:
        invitation = _("Play me, and\nwatch this move.")
        upper.text(0.55, 0.5, invitation, color=FAINT, size=TEXT, ha="center", va="center", transform=upper.transAxes)
    # Translators: The key to a chart's lines. At most 14 characters.
    keys = [
        Line2D([], [], color=ORANGE, marker="o", linewidth=2, label=_("with people")),
        Line2D([], [], color=BLUE, linewidth=3, label=_("in practice")),
        Line2D([], [], color=GREEN, linewidth=1.6, linestyle=":", label=_("learned")),
    ]
    if graded:
        del keys[1]
    if any(checkup.claimed for checkup in progress.curve):
        # Translators: The key to an imported file's part of a chart. At most 14 characters.
        keys[-1] = Line2D([], [], color=FAINT, linestyle="--", label=_("unchecked"))
    figure.legend(
        handles=keys,
        loc="lower center",
        ncols=3,
        columnspacing=1,
        handlelength=1.4,
        frameon=False,
        labelcolor=INK,
        fontsize=TEXT,
    )
    return timeline


def _measures(progress: Progress) -> tuple[Measure, Measure]:
    rated = progress.now.report.strength is not None
    first = _grade if traits_of(progress.brain).graded else _strength if rated else _against_random
    first = _expected_loss if first is _against_random and _has_losses(progress) else first
    return first, _weak_spots if judge_for(progress.rules).exact else _against_casual


def _has_losses(progress: Progress) -> bool:
    """Checkups from earlier releases lack the measure."""
    return 2 * sum(checkup.report.expected_loss is not None for checkup in progress.curve) > len(progress.curve)


def _expected_loss(figure: Figure, box: Box, curve: Sequence[Checkup]) -> Axes:
    curve = [checkup for checkup in curve if checkup.report.expected_loss is not None]
    return _plot_wins(panel(figure, _("How beatable I am"), box), curve, [c.report.expected_loss or 0 for c in curve])


def _grade(figure: Figure, box: Box, curve: Sequence[Checkup]) -> Axes:
    axes = panel(figure, _("Grade"), box)
    axes.set(yticks=[0, 50, 100], ylim=(0, 106))
    _plot(axes, curve, [checkup.grade or 0 for checkup in curve], str(curve[-1].grade))
    return axes


def _strength(figure: Figure, box: Box, curve: Sequence[Checkup]) -> Axes:
    axes, ratings = panel(figure, _(STRENGTH), box), [checkup.report.strength or 0 for checkup in measured(curve)]
    axes.set_yticks(levels := range(0, max(*ratings, ANCHORS[-1]) + 1, 500), map(number, levels))
    axes.set_ylim(min(*ratings, 0), 1.06 * max(*ratings, ANCHORS[-1]))
    _plot(axes, measured(curve), ratings, number(ratings[-1]))
    return axes


def _weak_spots(figure: Figure, box: Box, curve: Sequence[Checkup]) -> Axes:
    axes, spots = panel(figure, _("Weak spots left"), box), [checkup.report.weak_spots or 0 for checkup in curve]
    axes.set_yscale("symlog", linthresh=1, linscale=0.6)
    axes.set_yticks(ticks := _powers(max(*spots, 10)), map(_short, ticks))
    axes.set_ylim(-0.35, max(*spots, 10) * 1.8)
    _plot(axes, curve, spots, number(spots[-1]))
    return axes


def _against_random(figure: Figure, box: Box, curve: Sequence[Checkup]) -> Axes:
    wins = [checkup.against_random.win for checkup in measured(curve)]
    return _plot_wins(panel(figure, _("Wins against random moves"), box), measured(curve), wins)


def _against_casual(figure: Figure, box: Box, curve: Sequence[Checkup]) -> Axes:
    wins = [rates.win for checkup in measured(curve) if (rates := checkup.against_casual)]
    return _plot_wins(panel(figure, _("Wins against a casual player"), box), measured(curve), wins)


def _plot_skill(figure: Figure, box: Box, progress: Progress, skill: Skill, timeline: Timeline) -> None:
    grade = progress.skills[skill]
    # A flawless brain can miss only puzzles that its own play never reaches. A pupil is graded by them all the same.
    score = "" if progress.now.report.flawless and not traits_of(progress.brain).graded else f" {percent(grade.score)}"
    axes = panel(figure, _(names.SKILLS[skill]) + score, box, indent=box[0], room=0.44)
    curve = progress.curve if traits_of(progress.brain).graded else measured(progress.curve)
    curve = [checkup for checkup in curve if skill in (checkup.report.skills or {})]
    axes.set_yticks([0, 1], ["", ""])
    axes.set_ylim(0, 1.06)
    _plot(axes, curve, [(checkup.report.skills or {})[skill] for checkup in curve], "", dot=22)
    timeline.apply(axes, NARROW)
    axes.tick_params(labelsize=TEXT - 1, pad=4)
    if grade.learned_at:
        axes.axvline(grade.learned_at, color=GREEN, linewidth=1.2, linestyle=":", clip_on=False)


def _plot_wins(axes: Axes, curve: Sequence[Checkup], wins: Sequence[float]) -> Axes:
    axes.set_yticks([0, 0.5, 1], map(percent, (0, 0.5, 1)))
    axes.set_ylim(0, 1.06)
    _plot(axes, curve, wins, percent(math.ceil(100 * wins[-1]) / 100 if wins[-1] < 0.01 else wins[-1]))
    return axes


def _plot(axes: Axes, curve: Sequence[Checkup], values: Sequence[float], latest: str, dot: int = 50) -> None:
    axes.grid(axis="y", color=RULE, linewidth=0.8)
    games = [checkup.games for checkup in curve]
    axes.fill_between(games, values, color=BLUE, alpha=0.08, linewidth=0)
    dots = []
    for n, (before, checkup) in enumerate(pairwise(curve), 1):
        practised = checkup.practice_games > before.practice_games
        span = slice(n - 1, n + 1)
        if before.claimed or checkup.claimed:
            axes.plot(games[span], values[span], color=FAINT, linewidth=1.5, linestyle="--")
            continue
        axes.plot(
            games[span],
            values[span],
            color=BLUE if practised else ORANGE,
            linewidth=3 if practised else 2,
            solid_capstyle="round",
        )
        if checkup.people_games > before.people_games:
            dots.append(n)
    axes.scatter(games[:1], values[:1], 0.7 * dot, color=FAINT, zorder=3, clip_on=False)
    axes.scatter(
        [games[n] for n in dots],
        [values[n] for n in dots],
        dot,
        color=ORANGE,
        edgecolors=PAPER,
        zorder=4,
        clip_on=False,
    )
    axes.annotate(
        latest,
        (games[-1], values[-1]),
        (9, 0),
        textcoords="offset points",
        color=INK,
        size=TEXT + 1,
        weight="bold",
        va="center",
        annotation_clip=False,
    )


def _powers(most: int) -> list[int]:
    return [0, *(10**power for power in range(int(math.log10(most)) + 1))]


def _short(value: int) -> str:
    # Translators: Thousands, on a chart's axis.
    return _("{thousands}k", thousands=value // 1000) if value >= 1000 else str(value)


def _mark(upper: Axes, lower: Axes, game: int, milestone: Milestone, high: bool) -> None:
    """Its label is `high` over a curve that falls."""
    for axes in (upper, lower):
        axes.axvline(game, color=GREEN, linewidth=1.2, linestyle=":", zorder=1, clip_on=False)
    # Flawless often follows close on unbeatable, so their labels face away from each other.
    offset, align = (4, "left") if milestone is Milestone.FLAWLESS else (-2, "right")
    upper.annotate(
        names.level(milestone),
        (game, 1 if high else 0.03),
        (offset, 0),
        ("data", "axes fraction"),
        "offset points",
        color=GREEN,
        size=TEXT - 1.5,
        rotation=90,
        ha=align,
        va="top" if high else "bottom",
    )
