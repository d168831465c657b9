"""Pictures, as PNG bytes. Each is drawn in a worker process, so the bot's own never imports matplotlib."""

from bot.core.reports import Mind, Progress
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
