"""Steers both sides of a self-play game towards what it does not know yet.

It looks no further than one move ahead. The facts in memory say where the unknown lies.
"""

from collections.abc import Mapping
from math import exp
from random import Random

from learner.games.board import EMPTY, SIDES, Grid, Player, Position, Side, best, halves, mover, trace
from learner.methods.discovery.memory import Facts, Memory
from learner.methods.discovery.qlearning import QLearner, Values
from learner.methods.discovery.shapes import Shapes

WILDNESS = 0.75
"""The share of random moves in a random opening."""
LOYALTY = 0.02
"""When it is proving, how much better a move must feel to be tried before one that it has begun to prove."""


def experimenter(shapes: Shapes, grid: Grid) -> Player:
    """Completes doubtful suspects to test them, and avoids confirmed ones so that new shapes get a turn."""
    interest = {place: -1 if shapes.confirmed(s) else 1 for s in shapes.suspects for place in shapes.places(s)}

    def play(position: Position, rng: Random) -> int:
        missing = ~halves(position)[0]
        gaps = {shape & missing: score for shape, score in interest.items()}
        return rng.choice(best({square: gaps.get(1 << square, 0) for square in grid.legal_moves(position)}))

    return play


def sparring_partner(instinct: QLearner) -> Player:
    """Plays one game by softmax over its values, with a few random moves.

    Most of those are one side's opening, or the move with which it branches off from the start of an old game.
    """
    settings, replay, wild = instinct.settings, instinct.replay, range(0)
    trunk: dict[Position, int] = {}
    seen: dict[Position, Values] = {}

    def play(position: Position, rng: Random) -> int:
        nonlocal trunk, wild
        if position == EMPTY and replay and rng.random() < settings.branching:
            old = replay[rng.randrange(len(replay))]
            trunk = dict(zip(trace(old), old[: int(rng.random() ** 2 * len(old))], strict=False))
            wild = range(len(trunk), len(trunk) + 1)
        elif position == EMPTY:
            trunk, wild = {}, range(rng.choice(SIDES), rng.randint(0, settings.random_opening), 2)
        if position in trunk:
            return trunk[position]
        if rng.random() < (WILDNESS if position.bit_count() in wild else settings.epsilon):
            return rng.choice(instinct.graph.grid.legal_moves(position))
        (values,) = instinct.rate([position], seen, hasty=True)
        top = max(values.values())
        return rng.choices(list(values), [exp((value - top) / settings.temperature) for value in values.values()])[0]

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

    def __init__(self, memory: Memory, instinct: QLearner) -> None:
        self.memory, self.instinct = memory, instinct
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
        (values,) = self.instinct.survey([position])
        return best({square: values[square] + LOYALTY * move.seen for square, move in moves.items()})
