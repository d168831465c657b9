"""Steers both sides of a self-play game towards what it does not know yet.

It looks no further than one move ahead. The facts in memory say where the unknown lies.
"""

from collections.abc import Mapping
from random import Random

from learner.board import EMPTY, HALF, Position, Side, legal_moves, mover
from learner.methods.base import Player, best
from learner.methods.discovery.choice import Feel
from learner.methods.discovery.memory import Facts, Memory
from learner.methods.discovery.shapes import Shapes
from learner.methods.discovery.tuning import TUNING, Tuning


def experimenter(shapes: Shapes, size: int) -> Player:
    """Completes doubtful suspects to test them, and avoids confirmed ones so that new shapes get a turn."""
    interest = {shape: -1 if shapes.confirmed(shape) else 1 for shape in shapes.suspects}

    def play(position: Position, rng: Random) -> int:
        gaps = {shape & ~(position & HALF): score for shape, score in interest.items()}
        return rng.choice(best({square: gaps.get(1 << square, 0) for square in legal_moves(position, size)}))

    return play


def wanderer(player: Player, size: int, tuning: Tuning = TUNING) -> Player:
    """The player, with enough slips to vary the games. Most are in the opening."""

    def play(position: Position, rng: Random) -> int:
        noise = tuning.opening_noise if position.bit_count() < tuning.opening else tuning.noise
        return rng.choice(legal_moves(position, size)) if rng.random() < noise else player(position, rng)

    return play


class Prover:
    """Plays one game on a small board, which always reaches a position that memory lacks.

    It is a depth-first proof search in which each descent is a whole game. Its goals, in order:

    1. Prove: settle what perfect play gives from the empty board.
    2. Master: for X and then for O, settle every position that its own play can reach.
    3. Explore: visit the rest of the board, to learn where careless opponents slip.

    A position is settled by asking whether the side to move can get its `high`. Say that is a win, so the aim is 1.
    That side tries a move which might still win. The other side's aim is then 0, a draw, so it tries a move which
    might still draw, and so on to the end. Whoever is wrong has one move fewer to try next time.
    """

    def __init__(self, memory: Memory, instinct: Feel, tuning: Tuning = TUNING) -> None:
        self.memory, self.instinct, self.tuning = memory, instinct, tuning
        start = memory.of(EMPTY)
        self.pupil = Side.X if not start.mastered else Side.O if not start.covered else None
        """The side that is being mastered."""
        self.aim: int | None = None
        """The open question: can the side to move get at least this result?"""

    def play(self, position: Position, rng: Random) -> int:
        moves = self.memory.moves(position)
        if self.pupil is not None and (squares := self._unsettled(position, moves)):
            return rng.choice(self._likeliest(position, {square: moves[square] for square in squares}))
        unseen = [square for square, move in moves.items() if not move.seen]
        unexplored = [square for square, move in moves.items() if not move.explored]
        return rng.choice(unseen or unexplored or list(moves))

    def _unsettled(self, position: Position, moves: Mapping[int, Facts]) -> list[int]:
        """The moves that lead on to what is still to be proved or mastered."""
        here = self.memory.facts.get(position) or self.memory.back_up(position)
        # Facts are from the view of who just moved, so turn them round.
        at_least, at_most = -here.high, -here.low
        pupils_turn = mover(position) is self.pupil

        if self.aim is not None and not at_least < self.aim <= at_most:
            self.aim = None  # The question has been answered.
        if self.aim is None and at_least < at_most and (pupils_turn or position == EMPTY):
            self.aim = at_most
        if self.aim is not None:
            hopeful = [square for square, move in moves.items() if move.high >= self.aim]
            self.aim = 1 - self.aim  # To stop a win is to draw, and to stop a draw is to win.
            return hopeful

        # No question is open. The pupil needs one best move that is covered, and an answer to each of the other's.
        if pupils_turn:
            return [] if here.mastered else [square for square, move in moves.items() if move.high >= at_most]
        return [square for square, move in moves.items() if not move.mastered]

    def _likeliest(self, position: Position, moves: Mapping[int, Facts]) -> list[int]:
        """Trying the best move first keeps the proof small, as does sticking to a move once tried."""
        if len(moves) == 1:
            return list(moves)
        values = self.instinct.values(position, moves)
        return best({square: values[square] + self.tuning.loyalty * move.seen for square, move in moves.items()})
