"""A policy that was trained elsewhere, as a player."""

from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learner.envs.arrays import action_mask, action_of, square_of, to_array
from learner.exam.candidate import Candidate
from learner.games.board import Position, best, to_text
from learner.games.rules import Rules
from learner.guard import MethodError, blamed_on


class Outsider:
    """`policy(observation, mask)` returns an action, or a score for each. It may choose any of the best."""

    def __init__(
        self, rules: Rules, policy: Callable[[NDArray[np.int8], NDArray[np.int8]], Any], name: str = ""
    ) -> None:
        self.rules, self._policy, self._name = rules, policy, name or getattr(policy, "__name__", "given")

    def __call__(self, position: Position, rng: Random) -> int:
        return rng.choice(self.options(position))

    def candidate(self) -> Candidate:
        return Candidate.of(self.options)

    def options(self, position: Position) -> list[int]:
        rules, mask = self.rules, action_mask(self.rules, position)
        with blamed_on(self._name, "choosing a move"):
            answer = np.asarray(self._policy(to_array(rules, position), mask.copy())).reshape(-1)
        if (
            answer.size == 1
            and answer.dtype.kind in "iu"
            and (square := square_of(rules, position, answer[0])) is not None
        ):
            return [square]
        if answer.size != mask.size or answer.dtype.kind not in "fiub" or np.isnan(answer[mask > 0]).any():
            fault = f"answered {answer.tolist()} in {to_text(position, rules.size)}"
            raise MethodError(self._name, f"{fault}, which is neither a legal action nor {mask.size} scores")
        return best({square: answer[action_of(rules, square)] for square in rules.legal_moves(position)})
