"""Pictures, as PNG bytes. Each is drawn in a worker process, so the bot's own never imports matplotlib."""

from bot.core.reports import Mind, Progress


def learning_curve(progress: Progress) -> bytes:
    from bot.charts import curve

    return curve.draw(progress)


def portrait(mind: Mind) -> bytes:
    from bot.charts import mind as picture

    return picture.draw(mind)
