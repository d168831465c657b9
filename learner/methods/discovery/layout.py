"""The arrays of a discovery snapshot, and what each may hold."""

import numpy as np

from learner.board import MAX_SQUARES, SIDES
from learner.methods.base import Arrays
from learner.methods.discovery.diary import ORIGIN, Diary
from learner.methods.discovery.network import Network
from learner.methods.discovery.replay import GOES_ON
from learner.methods.discovery.stand_in import NAMES
from learner.methods.discovery.tuning import Tuning
from learner.methods.inspection import HUGE, Inspection

WEIGHT = 1000
"""Larger ones could overflow in the network's layers. Trained ones stay under 10."""


def inspect(arrays: Arrays, size: int, tuning: Tuning) -> None:
    origin = {name.removeprefix(ORIGIN): array for name, array in arrays.items() if name.startswith(ORIGIN)}
    now = {name: array for name, array in arrays.items() if not name.startswith(ORIGIN)}
    parts = _shapes, _memory, _habits, _stand_in
    for group, checks in (now, (*parts, _instinct, _sparring, _diary)), (origin, parts if origin else ()):
        look = Inspection(group, size)
        for check in checks:
            check(look, tuning)
        look.finish()


def _shapes(look: Inspection, tuning: Tuning) -> None:
    suspects = look.take("suspects", np.int64, (None, 3), 0, longest=1000)
    look.squares(suspects[:, ::2], least=1)
    look.squares(look.take("harmless", np.int32, (None,), longest=20_000))
    endings = look.take("endings", np.int32, (None, 2), longest=20_000)
    look.squares(endings[:, 0])
    look.within(endings[:, 1], 0, look.size - 1)
    look.require(endings[:, 0] >> endings[:, 1] & 1, "holds an ending without its last move")
    look.within(look.take("shapes", np.int64, (2,), 0)[0], 0, 1)


def _memory(look: Inspection, tuning: Tuning) -> None:
    facts = look.take("facts", np.float64, (None, 8), -1.001, 1.001)
    look.require(facts[:, 0] <= facts[:, 1], "holds bounds that cross")
    positions = look.take_positions("positions")
    look.take("position_facts", np.int32, (len(positions),), 0, len(facts) - 1)


def _habits(look: Inspection, tuning: Tuning) -> None:
    clock = int(look.take("clock", np.int64, (), 0))
    journal = look.take("journal", np.int64, (None, 5), longest=10_000)
    for column, limits in zip(journal.T, [(-HUGE, HUGE), (0, clock), (0, 1), (-1, 1), (1, look.size)], strict=True):
        look.within(column, *limits)
    look.require(np.diff(journal[:, 1]) >= 0, "is out of order")
    moves = look.take("journal_moves", np.uint8, (int(journal[:, 4].sum()),))
    for game in np.split(moves, np.cumsum(journal[:, 4])):
        look.line(game.tolist())


def _stand_in(look: Inspection, tuning: Tuning) -> None:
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


def _sparring(look: Inspection, tuning: Tuning) -> None:
    for side in SIDES:
        grudge = look.take(f"grudge_{side.name}", np.int8, (None,), 0).tolist()
        look.require(len(grudge), "is empty")
        look.line(grudge[1:])


def _diary(look: Inspection, tuning: Tuning) -> None:
    diary = Diary(look.size, tuning.diary)
    whole = look.take("diary_whole", bool, ())
    diary.load({"diary_whole": whole, "diary": look.take("diary", np.uint8, (None,), longest=400_000)})
    look.require(diary.is_legible(), "cannot be read")
    for game in diary:
        look.require(len(game.moves), "holds a game without a move")
        look.line(game.moves)
