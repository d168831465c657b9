"""Pictures, as PNG bytes. Each is drawn in a worker process, so the bot's own never imports matplotlib."""

import gc
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from bot import memory
from bot.core.growth.reports import Mind, Progress
from bot.words.catalogue import Language
from bot.words.language import speaking
from learner.curve import Row
from learner.rules import Rules

Subject = TypeVar("Subject")


def learning_curve(progress: Progress) -> bytes:
    from bot.charts import curve

    return _tidily(curve.draw, progress)


def shapes_of(rules: Rules) -> bytes:
    from bot.charts import shapes

    return _tidily(shapes.draw, rules)


def portrait(mind: Mind) -> bytes:
    from bot.charts import mind as picture

    return _tidily(picture.draw, mind)


def race(curves: Mapping[str, Sequence[Sequence[Row]]], rules: Rules, opponent: str | None = None) -> bytes:
    """`curves` has each method's rows for each of its seeds."""
    from bot.charts import racing

    return racing.draw(curves, rules, opponent)


def drawn_in(language: Language, draw: Callable[[Subject], bytes], subject: Subject) -> bytes:
    with speaking(language):
        return draw(subject)


def _tidily(draw: Callable[[Subject], bytes], subject: Subject) -> bytes:
    """A figure is full of cycles, so its 10 MB of pixels would stay until the collector next happened to run."""
    memory.give_back()
    picture = draw(subject)
    gc.collect()
    memory.give_back()
    return picture
