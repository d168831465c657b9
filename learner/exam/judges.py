"""What can be said of the moves of one game. There is a judge for each kind of rules."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import ClassVar, NamedTuple

from learner import exam
from learner.exam.skills import completing, threatened
from learner.games.board import Position, Side, after, trace
from learner.games.forcing import EVER, NEAR, Search, TooHardError
from learner.games.opponents import LIMITED_DEPTH, foresee
from learner.games.rules import Rules

BUDGET = 100_000
"""How many positions a judge may look into for one game: about two seconds' worth."""
FOR_A_PROOF = 10_000
"""How many more, to tell whether the moves that hold out would save the game. Early in a game no budget would do."""


class Mistake(NamedTuple):
    """What perfect play gave the mover before and after a move, and the moves that would have kept it."""

    before: int
    then: int
    better: list[int]


class Claim(StrEnum):
    """What has been proved of some moves, and of no other in that position."""

    HOLDS = "holds"
    """They let in no forced win that is `NEAR`."""
    SAVES = "saves"
    """They keep at least a draw."""
    WINS = "wins"
    """They force a win that is `NEAR`."""


class Slip(NamedTuple):
    """The move that lost a game or, in a draw, the last that let a win go."""

    turn: int
    better: tuple[int, ...]
    claim: Claim

    @property
    def side(self) -> Side:
        return Side(self.turn % 2)


class Deed(StrEnum):
    """What a move does, for anyone to see."""

    COMPLETES = "completes"
    MISSES = "misses"
    """It passes up a win on the spot."""
    BLOCKS = "blocks"
    FORKS = "forks"
    THREATENS = "threatens"


@dataclass(frozen=True)
class Judge:
    """This one has been told of no shapes, so it finds nothing. Turns are counted from 0."""

    rules: Rules
    exact: ClassVar[bool] = False
    """Whether every move in which it finds no mistake is sound."""

    def forced(self, position: Position, depth: int) -> int:
        """The result that the side to move can force. Unless it is `exact`, it looks only so many moves ahead."""
        return 0

    def verdict(self, position: Position, square: int) -> tuple[int, int] | None:
        """What perfect play gives the mover before and after a move, if it can tell."""
        return None

    def mistakes(self, moves: Sequence[int]) -> dict[int, Mistake]:
        return {}

    def is_a_blunder(self, position: Position, square: int) -> bool:
        """Whether a glance shows that another move is better."""
        return False

    def deed(self, position: Position, square: int) -> Deed | None:
        return None

    def slip(self, moves: Sequence[int], winner: Side | None) -> Slip | None:
        """None if nobody is to blame, or if it cannot tell. It may take seconds."""
        return None

    def punishment(self, moves: Sequence[int], winner: Side, square: int) -> list[int]:
        """The rest of the game, if the loser had played that move, no better, in the place of their `slip`."""
        return []


class Searching(Judge):
    def forced(self, position: Position, depth: int) -> int:
        return _foreseen(self.rules, position, depth)

    def is_a_blunder(self, position: Position, square: int) -> bool:
        holding = _holding(Search(self.rules), position, (LIMITED_DEPTH + 1) // 2)
        return bool(holding) and square not in holding

    def deed(self, position: Position, square: int) -> Deed | None:
        if self.rules.ending_shape(then := after(position, square)):
            return Deed.COMPLETES
        if not self.rules.completing_wins:
            return None
        if completing(self.rules, position):
            return Deed.MISSES
        if square in threatened(self.rules, position):
            return Deed.BLOCKS
        threats = len(threatened(self.rules, then))
        return Deed.FORKS if threats > 1 else Deed.THREATENS if threats else None

    def slip(self, moves: Sequence[int], winner: Side | None) -> Slip | None:
        search = Search(self.rules, BUDGET)
        with suppress(TooHardError):
            return _win_let_go(search, moves) if winner is None else _losing_move(search, moves, winner.other)
        return None

    def punishment(self, moves: Sequence[int], winner: Side, square: int) -> list[int]:
        # The search that found the slip has the proof.
        slip = _losing_move(search := Search(self.rules, BUDGET), moves, winner.other)
        assert slip
        search.budget = math.inf
        return [square, *search.winning_line(after(trace(moves)[slip.turn], square), EVER)]


class Perfect(Searching):
    exact = True

    def forced(self, position: Position, depth: int) -> int:
        return exam.solve(self.rules).values[position]

    def verdict(self, position: Position, square: int) -> tuple[int, int]:
        return exam.verdict(self.rules, position, square)

    def mistakes(self, moves: Sequence[int]) -> dict[int, Mistake]:
        found = {}
        for turn, (position, square) in enumerate(zip(trace(moves), moves, strict=False)):
            before, then = self.verdict(position, square)
            if then < before:
                free = self.rules.legal_moves(position)
                found[turn] = Mistake(before, then, [s for s in free if self.verdict(position, s)[1] == before])
        return found

    def is_a_blunder(self, position: Position, square: int) -> bool:
        before, then = self.verdict(position, square)
        return then < before


def judge_for(rules: Rules) -> Judge:
    return (Perfect if rules.solvable else Searching if rules.shapes else Judge)(rules)


def _losing_move(search: Search, moves: Sequence[int], loser: Side) -> Slip | None:
    """The last that let in a near win which another would have avoided. Failing that, a win of any length."""
    positions = trace(moves)
    for within in NEAR, EVER:
        for turn in reversed(range(loser, len(moves), 2)):
            if search.holds(positions[turn], moves[turn], within):
                break
            if better := _holding(search, positions[turn], within):
                saves = within == EVER or _all_save(search, positions[turn], better)
                return Slip(turn, better, Claim.SAVES if saves else Claim.HOLDS)
    return None


def _holding(search: Search, position: Position, within: int) -> tuple[int, ...]:
    return tuple(square for square in search.rules.legal_moves(position) if search.holds(position, square, within))


def _all_save(search: Search, position: Position, squares: Sequence[int]) -> bool:
    search.budget = FOR_A_PROOF
    with suppress(TooHardError):
        return all(search.holds(position, square, EVER) for square in squares)
    return False


def _win_let_go(search: Search, moves: Sequence[int]) -> Slip | None:
    """In a draw, no move can have kept the last win that there was."""
    for turn, position in reversed(list(enumerate(trace(moves)[:-1]))):
        if search.shortest_win(position, NEAR):
            return Slip(turn, tuple(search.winning_moves(position, NEAR)), Claim.WINS)
    return None


_foreseen = lru_cache(maxsize=4096)(foresee)
