"""The arrays of a snapshot, and what each may hold."""

import numpy as np

from learner.games.board import Grid
from learner.methods.base import Arrays
from learner.methods.discovery import gnn
from learner.methods.discovery.diary import NONE, Diary
from learner.methods.discovery.qlearning import HEAVIEST
from learner.methods.inspection import HUGE, Inspection


def inspect(arrays: Arrays, grid: Grid, newborn: Arrays) -> None:
    look = Inspection(arrays, grid)
    _shapes(look)
    _memory(look)
    _habits(look)
    _diary(look)
    if "patterns" in newborn:
        look.squares(look.take("patterns", np.int64, (None,), most=np.inf, longest=1000), least=1)
    grown = gnn.larger(young := newborn["network"]).shape
    _instinct(look, grown if np.shape(arrays.get("network", ())) == grown else young.shape)
    look.finish()


def _shapes(look: Inspection) -> None:
    suspects = look.take("suspects", np.int64, (None, 3), 0, np.inf, longest=1000)
    look.squares(suspects[:, ::2], least=1)
    look.squares(look.take("harmless", np.int64, (None,), most=np.inf, longest=20_000))
    endings = look.take("endings", np.int64, (None, 2), most=np.inf, longest=20_000)
    look.squares(endings[:, 0])
    look.within(endings[:, 1], 0, look.size - 1)
    look.require(endings[:, 0] >> endings[:, 1] & 1, "holds an ending without its last move")
    look.within(look.take("shapes", np.int64, (2,), 0)[0], 0, 1)


def _memory(look: Inspection) -> None:
    facts = look.take("facts", np.float64, (None, 8), -1.001, 1.001)
    look.require(facts[:, 0] <= facts[:, 1], "holds bounds that cross")
    positions = look.take_positions("positions")
    look.take("position_facts", np.int32, (len(positions),), 0, len(facts) - 1)


def _habits(look: Inspection) -> None:
    clock = int(look.take("clock", np.int64, (), 0))
    journal = look.take("journal", np.int64, (None, 5), longest=10_000)
    for column, limits in zip(journal.T, [(-HUGE, HUGE), (0, clock), (0, 1), (-1, 1), (1, look.size)], strict=True):
        look.within(column, *limits)
    look.require(np.diff(journal[:, 1]) >= 0, "is out of order")
    moves = look.take("journal_moves", np.uint8, (int(journal[:, 4].sum()),))
    for game in np.split(moves, np.cumsum(journal[:, 4])):
        look.line(game.tolist())


def _diary(look: Inspection) -> None:
    games, whole = Diary(look.size, 0), look.take("diary_whole", bool, ())
    games.load({"diary_whole": whole, "diary": look.take("diary", np.uint8, (None,), longest=600_000)})
    look.require(games.is_legible(), "cannot be read")
    for game in games:
        look.require(len(game.moves), "holds a game without a move")
        look.line(game.moves)


def _instinct(look: Inspection, weights: tuple[int, ...]) -> None:
    look.take("network", np.float32, weights, -HEAVIEST, HEAVIEST)
    look.take("studied", np.int64, (), 0)
    replay = look.take("replay", np.int8, (None, look.size + 1), NONE, longest=20_000)
    look.take("replay_matches", np.int64, (len(replay),))
    look.within(replay[:, 0], -1, 1)
    look.require(replay[:, 1] != NONE, "holds a game without a move")
    for moves in replay[:, 1:]:
        look.line(moves[: np.count_nonzero(moves != NONE)].tolist())
    if len(replay):
        look.take("student", np.float32, (2, *weights), -HEAVIEST, HEAVIEST)
