"""Pictures, as PNG or GIF bytes. Each is drawn in a worker, so the bot's own process imports no matplotlib."""

import gc
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from bot.base import memory
from bot.school.commentary import Growth, Replay
from bot.school.progress import Ascent, Mind, Progress, Rungs
from bot.words.catalogue import Language
from bot.words.language import speaking
from learner.games.board import Position
from learner.games.rules import Rules
from learner.training.curve import Row

NO_SET_UP = {"MPLBACKEND": "agg", "MATPLOTLIBRC": os.devnull}


@contextmanager
def _studio() -> Iterator[None]:
    """matplotlib as it ships, whatever set-up the user has, and no memory held afterwards."""
    _import_matplotlib()
    from matplotlib import rc_context, rcParamsDefault

    memory.give_back()
    with rc_context(rcParamsDefault):
        yield
    gc.collect()  # A figure is full of cycles, so its 10 MB of pixels would stay until the collector next ran.
    memory.give_back()


@cache
def _import_matplotlib() -> None:
    """The import itself fails on a backend that is not installed, and on a matplotlibrc that is not UTF-8."""
    theirs = {name: os.environ[name] for name in NO_SET_UP if name in os.environ}
    os.environ.update(NO_SET_UP)
    try:
        with chdir(Path(__file__).parent):  # A matplotlibrc in the current folder comes before any variable.
            import_module("matplotlib")
    finally:
        for name in NO_SET_UP:
            del os.environ[name]
        os.environ.update(theirs)


@_studio()
def learning_curve(progress: Progress) -> bytes:
    from bot.charts import curve

    return curve.draw(progress)


@_studio()
def headline(progress: Progress, rungs: Rungs) -> bytes:
    from bot.charts import growth

    return growth.draw(progress, rungs)


@_studio()
def ladder(standing: Ascent) -> bytes:
    from bot.charts import ascent

    return ascent.draw(standing)


@_studio()
def shapes_of(rules: Rules) -> bytes:
    from bot.charts import shapes

    return shapes.draw(rules)


@_studio()
def portrait(mind: Mind) -> bytes:
    from bot.charts import mind as picture

    return picture.draw(mind)


@_studio()
def race(curves: Mapping[str, Sequence[Sequence[Row]]], rules: Rules, opponent: str | None) -> bytes:
    """`curves` has each method's rows for each of its seeds."""
    from bot.charts import racing

    return racing.draw(curves, rules, opponent)


@_studio()
def weights(curves: Mapping[str, Sequence[Sequence[Mapping[str, Any]]]], rules: Rules) -> bytes:
    from bot.charts import racing

    return racing.weights(curves, rules)


def board(rules: Rules, position: Position, last: int) -> bytes:
    from bot.charts import films

    return films.still(rules, position, last)


def replay(game: Replay) -> bytes:
    from bot.charts import films

    return films.replay(game)


def growing_up(grown: Growth) -> bytes:
    from bot.charts import films

    return films.growing_up(grown)


def drawn_in(language: Language, draw: Callable[[], bytes]) -> bytes:
    with speaking(language):
        return draw()
