"""What can be said of the moves of one game. There is a judge for each kind of rules."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, NamedTuple

from learner import exam
from learner.exam.skills import Oversight, Skill, oversight
from learner.games.board import Position, trace
from learner.games.opponents import foresee
from learner.games.rules import Rules


class Mistake(NamedTuple):
    """What perfect play gave the mover before and after a move, and the moves that would have kept it."""

    before: int
    then: int
    better: list[int]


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

    def oversights(self, moves: Sequence[int]) -> dict[int, Oversight]:
        """The wins and blocks that were there to take."""
        return {}

    def slips(self, moves: Sequence[int]) -> Collection[int]:
        """The turns that may have changed the result."""
        return self.oversights(moves)


class Shallow(Judge):
    def forced(self, position: Position, depth: int) -> int:
        return _foreseen(self.rules, position, depth)

    def oversights(self, moves: Sequence[int]) -> dict[int, Oversight]:
        turns = enumerate(zip(trace(moves), moves, strict=False))
        return {turn: missed for turn, move in turns if (missed := oversight(self.rules, *move))}


class Perfect(Shallow):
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

    def oversights(self, moves: Sequence[int]) -> dict[int, Oversight]:
        """A win that is only put off is none."""
        missed, mistakes = super().oversights(moves), self.mistakes(moves)
        return {turn: one for turn, one in missed.items() if one.skill is Skill.BLOCK or turn in mistakes}

    def slips(self, moves: Sequence[int]) -> Collection[int]:
        return self.mistakes(moves)


def judge_for(rules: Rules) -> Judge:
    return (Perfect if rules.solvable else Shallow if rules.shapes else Judge)(rules)


_foreseen = lru_cache(maxsize=4096)(foresee)
