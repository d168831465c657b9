"""What each part of `discovery` is worth: the same brain with one part taken out."""

from collections.abc import Iterator
from functools import partial
from statistics import mean
from unittest.mock import patch

import numpy as np

from benchmarks.learning.four_in_a_row import FOUR, SEEDS, mistakes
from benchmarks.learning.raising import CLASSIC, born, each, grow
from benchmarks.learning.rows import Row
from benchmarks.learning.small_boards import games_until
from bot.terminal.racing import spread
from learner.methods.discovery.encoding import _INPUTS, WAITS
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
AGE = 1000


def assumptions() -> Iterator[Row]:
    """What each thing that it assumes is worth at 7x6. The `shapes` part has the guess that a shape counts anywhere."""
    for part in "nothing", "the look ahead", "height and turn":
        shares = each(partial(_mistakes_without, part), SEEDS)
        yield Row(f"7x6 without {part}: mistakes at {AGE:,} games, %", spread(shares, digits=1))


def _mistakes_without(part: str, seed: int) -> float:
    blind = {precision: inputs * (np.arange(inputs.shape[1]) < WAITS) for precision, inputs in _INPUTS.items()}
    with patch.dict(_INPUTS, blind if part == "height and turn" else {}):
        brain = grow(*born(FOUR, seed, {"top_k": 0} if part == "the look ahead" else {}), AGE)
        return 100 * mean(mistakes(brain.candidate()))


def on_classic() -> Iterator[Row]:
    for part, tuning in WITHOUT.items():
        games = each(partial(games_until, Milestone.FLAWLESS, CLASSIC, tuning=tuning, limit=LIMIT), range(10))
        yield Row(f"Classic without {part}: games until flawless", spread(games, LIMIT))
