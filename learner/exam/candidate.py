"""A player as the exam meets it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import count
from typing import Protocol, TypeAlias

from learner.games.board import Position
from learner.guard import ASKED_TWICE, MethodError

Policy: TypeAlias = Callable[[Position], Sequence[int]]
"""Every square that a player might choose in a position."""
Survey: TypeAlias = Callable[[Sequence[Position]], Iterable[Sequence[int]]]
"""The same for many positions at once, which a network answers far sooner than one by one."""

AT_ONCE = 64
SAMPLES = (
    "gave two answers in one position, so the exam cannot judge it. It must not sample: have it give its best moves"
)


class Examinee(Protocol):
    """A brain, or a policy from outside."""

    def candidate(self) -> "Candidate": ...


class Candidate:
    """A policy that is asked each question once, so it holds only for as long as the player learns nothing."""

    def __init__(self, survey: Survey, slips: float = 0.0) -> None:
        self.slips = slips
        """The share of its moves against people that it makes at random instead."""
        self._survey = survey
        self._answers: dict[Position, Sequence[int]] = {}

    @staticmethod
    def of(policy: Policy | Examinee) -> "Candidate":
        if hasattr(policy, "candidate"):
            return policy.candidate()
        return policy if isinstance(policy, Candidate) else Candidate(partial(map, _steady(policy)))

    def __call__(self, position: Position) -> Sequence[int]:
        if position not in self._answers:
            self.prepare([position])
        return self._answers[position]

    def prepare(self, positions: Iterable[Position]) -> None:
        new = [position for position in dict.fromkeys(positions) if position not in self._answers]
        for some in (new[start : start + AT_ONCE] for start in range(0, len(new), AT_ONCE)):
            self._answers.update(zip(some, self._survey(some), strict=True))

    def chances(self, position: Position, free: Sequence[int]) -> dict[int, float]:
        """How likely a person is to see each move."""
        options = self(position)
        chances = dict.fromkeys(free, self.slips / len(free)) if self.slips else {}
        return chances | {square: chances.get(square, 0) + (1 - self.slips) / len(options) for square in options}


def _steady(policy: Policy) -> Policy:
    """A policy that samples would pass for one that has a single move everywhere. So at first it is asked twice."""
    asked = count()

    def options(position: Position) -> Sequence[int]:
        answer = policy(position)
        if next(asked) < ASKED_TWICE and set(answer) != set(policy(position)):
            raise MethodError("given", SAMPLES)
        return answer

    return options
