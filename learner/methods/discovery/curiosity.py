"""Steers both sides of a self-play game towards what it does not know yet.

It looks no further than one move ahead. The facts in memory say where the unknown lies.
"""

from collections.abc import Sequence
from random import Random

from learner.board import EMPTY, HALF, Position, Side, legal_moves, mover
from learner.methods.base import Player, best
from learner.methods.discovery.instinct import Instinct
from learner.methods.discovery.memory import UNSEEN, Facts, Memory
from learner.methods.discovery.shapes import Shapes
from learner.methods.discovery.tuning import TUNING


def experimenter(shapes: Shapes, size: int) -> Player:
    """Completes doubtful suspects to test them, and avoids confirmed ones so that new shapes get a turn."""
    interest = {shape: -1 if shapes.confirmed(shape) else 1 for shape in shapes.suspects}

    def play(position: Position, rng: Random) -> int:
        gaps = {shape & ~(position & HALF): score for shape, score in interest.items()}
        return rng.choice(best({square: gaps.get(1 << square, 0) for square in legal_moves(position, size)}))

    return play


def wanderer(player: Player, size: int) -> Player:
    """For boards too large to prove: its best play, with enough slips to vary the games."""
    return lambda position, rng: (
        rng.choice(legal_moves(position, size)) if rng.random() < TUNING.noise else player(position, rng)
    )


class Prover:
    """Plays one game on a small board, which always reaches a position that memory lacks.

    1. Prove: settle what perfect play gives from the empty board.
    2. Master: for X and then for O, settle every position that its own play can reach.
    3. Explore: visit the rest of the board, to learn where careless opponents slip.
    """

    def __init__(self, memory: Memory, instinct: Instinct) -> None:
        self.memory = memory
        self.instinct = instinct
        start = memory.of(EMPTY)
        self.pupil = Side.X if not start.mastered else Side.O if not start.covered else None
        """The side that is being mastered."""
        self.aim: int | None = None
        """The open question: can the side to move get at least this result?"""

    def play(self, position: Position, rng: Random) -> int:
        moves = self.memory.moves(position)
        squares = self._unsettled(position, moves) if self.pupil is not None else []
        if not squares:
            unseen = [square for square, move in moves.items() if move is UNSEEN]
            return rng.choice(unseen or [s for s, move in moves.items() if not move.explored] or list(moves))
        if len(squares) == 1:
            return squares[0]
        # Trying the likeliest move first keeps the proof small, as does sticking to a move once tried.
        values = self.instinct.values(position, squares)
        return rng.choice(best({s: (values[s], moves[s] is not UNSEEN) for s in squares}))

    def _unsettled(self, position: Position, moves: dict[int, Facts]) -> Sequence[int]:
        """The moves that lead on to what is still to be proved or mastered."""
        here = self.memory.facts.get(position) or self.memory.back_up(position)
        low, high, pupils_turn = -here.high, -here.low, mover(position) is self.pupil
        # Keep to the question for as long as it is open. At the start, or for the pupil, ask a new one.
        if self.aim is None or not low < self.aim <= high:
            self.aim = high if low < high and (pupils_turn or position == EMPTY) else None
        if (aim := self.aim) is not None:
            self.aim = 1 - aim  # The other side aims to prevent it.
            return [square for square, move in moves.items() if move.high >= aim]
        if pupils_turn:
            return [] if here.mastered else [square for square, move in moves.items() if move.low == high]
        return [square for square, move in moves.items() if not move.mastered]
