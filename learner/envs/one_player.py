"""Any rules as a Gymnasium environment, against a fixed opponent."""

from random import Random
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from learner.envs.arrays import action_mask, count_actions, square_of, to_array
from learner.games import opponents
from learner.games.board import EMPTY, SIDES, Player, Position, Side, after, mover
from learner.games.printing import Board
from learner.games.rules import Rules

Observation: TypeAlias = NDArray[np.int8]

RENDER_MODES = ["ansi", "human"]


def board_space(rules: Rules) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (rules.rows, rules.columns, 2), np.int8)


def checked(render_mode: str | None) -> str | None:
    if render_mode not in (None, *RENDER_MODES):
        raise ValueError(f"render_mode must be {' or '.join(RENDER_MODES)}, or None; not {render_mode!r}")
    return render_mode


def rendered(rules: Rules, position: Position, mode: str | None) -> str | None:
    if mode == "human":
        print(Board(rules, position), end="\n\n")
    return str(Board(rules, position)) if mode == "ansi" else None


class OnePlayer(gymnasium.Env[Observation, Any]):
    """The reward is 1, 0 or -1 at the end. An illegal move loses. The opponent learns nothing."""

    def __init__(self, rules: Rules, opponent: str | Player, side: Side | str | None, render_mode: str | None) -> None:
        self.metadata = {"render_modes": RENDER_MODES, "render_fps": 1}
        self.observation_space, self.action_space = board_space(rules), spaces.Discrete(count_actions(rules))
        self.rules, self.render_mode, self.position, self.side = rules, checked(render_mode), EMPTY, Side.X
        self._opponent, self._rng = opponent, Random()
        rules.admit(self._player)
        if side not in (None, *SIDES, "X", "O", "x", "o"):
            raise ValueError(f"side must be X, O or None, not {side!r}")
        self._chosen_side = Side[side.upper()] if isinstance(side, str) else side

    @property
    def _player(self) -> Player:
        """A named opponent is kept as its name, which can be pickled."""
        return opponents.opponent(self._opponent, self.rules) if isinstance(self._opponent, str) else self._opponent

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._rng = Random(int(self.np_random.integers(2**63)))
        self.position, self.side = (
            EMPTY,
            self._rng.choice(SIDES) if self._chosen_side is None else SIDES[self._chosen_side],
        )
        self._let_the_opponent_move()
        return self._seen()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        # Odd rules can end with the opponent's opening move. The first step then brings the result.
        if (
            not self.rules.outcome(self.position)
            and (square := square_of(self.rules, self.position, action)) is not None
        ):
            self.position = after(self.position, square)
            self._let_the_opponent_move()
            legal = True
        else:
            legal = self.rules.outcome(self.position) is not None
        outcome, (observation, info) = self.rules.outcome(self.position), self._seen()
        reward = outcome.score(self.side) if outcome else 0 if legal else -1
        return observation, float(reward), outcome is not None or not legal, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """sb3-contrib asks by this name."""
        return action_mask(self.rules, self.position) > 0

    def render(self) -> Any:
        return rendered(self.rules, self.position, self.render_mode)

    def _let_the_opponent_move(self) -> None:
        if mover(self.position) is not self.side and not self.rules.outcome(self.position):
            self.position = after(self.position, self._player(self.position, self._rng))
        if self.render_mode == "human":
            self.render()

    def _seen(self) -> tuple[Observation, dict[str, Any]]:
        return to_array(self.rules, self.position, self.side), {"action_mask": action_mask(self.rules, self.position)}
