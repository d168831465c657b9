"""Pictures, as PNG bytes. Each is drawn in a worker process, so the bot's own never imports matplotlib."""

from collections.abc import Mapping, Sequence

from bot.core.growth.reports import Mind, Progress
from learner.curve import Row
from learner.rules import Rules


def learning_curve(progress: Progress) -> bytes:
    from bot.charts import curve

    return curve.draw(progress)


def shapes_of(rules: Rules) -> bytes:
    from bot.charts import shapes

    return shapes.draw(rules)


def portrait(mind: Mind) -> bytes:
    from bot.charts import mind as picture

    return picture.draw(mind)


def race(curves: Mapping[str, Sequence[Sequence[Row]]], rules: Rules, opponent: str | None = None) -> bytes:
    """`curves` has each method's rows for each of its seeds."""
    from bot.charts import racing

    return racing.draw(curves, rules, opponent)
