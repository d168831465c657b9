"""The order in which memory, habits and instinct get a say in a move."""

from collections.abc import Sequence

from learner.board import Position
from learner.methods.base import Basis, Proof, Rating, best
from learner.methods.discovery.habits import Habits
from learner.methods.discovery.instinct import Instinct
from learner.methods.discovery.memory import Facts, Memory
from learner.methods.discovery.tuning import TUNING


def weigh(position: Position, memory: Memory, habits: Habits, instinct: Instinct) -> tuple[Sequence[int], Basis]:
    """The moves among which it cannot choose, and what singled them out."""
    moves = memory.moves(position)

    # 1. A move that has been seen to win on the spot.
    if wins := [square for square, move in moves.items() if move.finished and move.low > 0]:
        return wins, Basis.MEMORY

    # 2. A strong habit, however bad.
    leanings = habits.leanings(position, moves)
    if leanings and (habit := habits.takeover(position, leanings)) is not None:
        return [habit], Basis.HABIT

    # 3. A covered move that no other can better. Any will do, so take what people, or the careless, fall for.
    ceiling = max([move.high for move in moves.values()])
    if sure := [square for square, move in moves.items() if move.covered and move.low == ceiling]:
        return best({s: (leanings.get(s, 0.0), moves[s].my_chances) for s in sure}), Basis.MEMORY

    # 4. Instinct, among the safe moves, or else those not known to lose. Preferring a safe move to one that
    # might win is what keeps it unbeatable once its proof has closed.
    safe = [square for square, move in moves.items() if move.low >= 0]
    allowed = safe or [square for square, move in moves.items() if move.high >= 0] or list(moves)
    values = instinct.values(position, moves)
    options = best({square: (values[square], leanings.get(square, 0.0)) for square in allowed})
    if safe or values[options[0]] < max(values.values()):
        return options, Basis.MEMORY
    return options, Basis.INSTINCT if len(set(values.values())) > 1 else Basis.GUESS


def rate(position: Position, memory: Memory, habits: Habits, instinct: Instinct) -> list[Rating]:
    """Instinct's value of each move, held within what memory has proved."""
    moves = memory.moves(position)
    values, leanings = instinct.values(position, moves), habits.leanings(position, moves)
    has_a_feel = any(instinct.weights)
    return [
        Rating(
            square,
            float(max(move.low, min(move.high, values[square]))) if has_a_feel or _proof(move) else None,
            _proof(move),
            leanings.get(square, 0.0) >= TUNING.strong,
        )
        for square, move in moves.items()
    ]


def _proof(move: Facts) -> Proof | None:
    if move.low >= 0:
        return Proof.WINS if move.low > 0 else Proof.SAFE
    return Proof.LOSES if move.high < 0 else None
