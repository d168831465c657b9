"""Steers both sides of one self-play game towards what memory does not know yet.

1. Prove: settle what perfect play gives from the empty board.
2. Master: settle each position that its own play can reach, on either side.
3. Explore: visit the rest of the board, to learn where careless opponents slip.

It only ever looks one move ahead. The facts in memory say where the unknown lies.
"""

from random import Random

from learner.board import EMPTY, Position, Side, mover
from learner.methods.base import best
from learner.methods.discovery.instinct import Instinct
from learner.methods.discovery.memory import UNKNOWN, Memory, back_up


class Curiosity:
    def __init__(self, memory: Memory, instinct: Instinct) -> None:
        self.memory = memory
        self.instinct = instinct
        start = memory.of(EMPTY)
        self.pupil = Side.X if not start.mastered else Side.O if not start.covered else None
        self.aim: int | None = None

    def move(self, position: Position, rng: Random) -> int:
        return rng.choice(self._options(position))

    def _options(self, position: Position) -> list[int]:
        moves = self.memory.moves(position)
        here = self.memory.facts.get(position) or back_up(moves.values())
        low, high = -here.high, -here.low
        if self.aim is None or not low < self.aim <= high:
            asking = low < high and (position == EMPTY or mover(position) is self.pupil)
            self.aim = low + 1 if asking else None
        if self.aim is not None:
            squares = [square for square, move in moves.items() if move.high >= self.aim]
            self.aim = 1 - self.aim
        elif mover(position) is self.pupil and not here.mastered:
            squares = [square for square, move in moves.items() if move.low == high]
        elif self.pupil is not None and mover(position) is not self.pupil and not here.covered:
            squares = [square for square, move in moves.items() if not move.mastered]
        else:
            return best({s: (not move.explored, move is UNKNOWN) for s, move in moves.items()})
        if len(squares) == 1:
            return squares
        values = self.instinct.values(position, squares)
        return best({s: (values[s], moves[s] is not UNKNOWN) for s in squares})
