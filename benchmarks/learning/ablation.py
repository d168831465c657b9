"""What each part of `discovery` is worth: the same brain with one part taken out."""

from collections.abc import Iterator
from functools import partial

from benchmarks.learning.raising import CLASSIC, each
from benchmarks.learning.rows import Row
from benchmarks.learning.small_boards import games_until
from bot.terminal.racing import spread
from learner.training.brain import Milestone

LIMIT = 400
WITHOUT = {
    "nothing": {},
    "the network": {"gradient_steps": 0},
    "the second opinion": {"top_k": 0},
    "all layers but one": {"layers": 1},
    "lambda-returns": {"td_lambda": 0},
    "experiments": {"calm_games_per_square": 0},
}


def on_classic() -> Iterator[Row]:
    for part, tuning in WITHOUT.items():
        games = each(partial(games_until, Milestone.FLAWLESS, CLASSIC, tuning=tuning, limit=LIMIT), range(10))
        yield Row(f"Classic without {part}: games until flawless", spread(games, LIMIT))
