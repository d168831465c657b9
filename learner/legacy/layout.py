"""The arrays of a discovery snapshot, and what each may hold."""

import numpy as np

from learner.games.board import MAX_SQUARES, SIDES
from learner.legacy.diary import ORIGIN
from learner.legacy.network import Network
from learner.legacy.replay import GOES_ON
from learner.legacy.stand_in import NAMES
from learner.legacy.tuning import Tuning
from learner.methods.base import Arrays
from learner.methods.discovery import checks
from learner.methods.discovery.checks import WEIGHT
from learner.methods.inspection import Inspection


def inspect(arrays: Arrays, size: int, tuning: Tuning) -> None:
    origin = {name.removeprefix(ORIGIN): array for name, array in arrays.items() if name.startswith(ORIGIN)}
    now = {name: array for name, array in arrays.items() if not name.startswith(ORIGIN)}
    for group in (now, origin) if origin else (now,):
        look = Inspection(group, size)
        checks.shapes(look, np.int32)
        checks.memory(look)
        checks.habits(look)
        _stand_in(look)
        if group is now:
            _instinct(look, tuning)
            _sparring(look)
            checks.diary(look)
        look.finish()


def _stand_in(look: Inspection) -> None:
    if "weights" in look.left:
        look.take("weights", np.float64, (len(NAMES),))
        look.take("instinct_games", np.int64, (), 0)
        look.take("trials", np.int8, (None,), -1, 1)


def _instinct(look: Inspection, tuning: Tuning) -> None:
    study = tuning.study(look.size)
    weights = len(Network(study.rounds, study.width).weights)
    look.take("network", np.float32, (weights,), -WEIGHT, WEIGHT)
    if look.take("studied", np.int64, (2,), 0)[1]:
        look.within(look.take("student", np.float32, (3, weights), -WEIGHT, WEIGHT)[2], 0, WEIGHT)
    positions = look.take_positions("replay_positions")
    look.moves(positions, look.take("replay_squares", np.int8, (len(positions),)))
    look.take("replay_results", np.int8, (len(positions),), -1, GOES_ON)
    look.take("replay_errors", np.float32, (len(positions),), 0, 10)
    book = look.take("book", np.int64, (None,), 0, 1 << 2 * MAX_SQUARES)
    look.take("book_values", np.float64, (len(book),), -10, 10)


def _sparring(look: Inspection) -> None:
    for side in SIDES:
        lost = look.take(f"grudge_{side.name}", np.int8, (None,), 0).tolist()
        look.require(len(lost), "is empty")
        look.line(lost[1:])
