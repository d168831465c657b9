"""Any rules as a PettingZoo AEC environment."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from learner.envs.arrays import action_mask, count_actions, square_of, to_array
from learner.envs.one_player import RENDER_MODES, board_space, checked, rendered
from learner.games.board import EMPTY, SIDES, after, mover
from learner.games.rules import Rules, RulesError

AGENTS = ("player_0", "player_1")


def wrapped(rules: Rules, render_mode: str | None) -> Any:
    """As PettingZoo's own board games are."""
    game = wrappers.TerminateIllegalWrapper(TwoPlayers(rules, render_mode), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(game))


class TwoPlayers(AECEnv):  # type: ignore[misc]
    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {"name": f"noughty_{rules.name}_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.rules, self.render_mode = rules, checked(render_mode)
        self.position, self.possible_agents = EMPTY, list(AGENTS)
        actions = count_actions(rules)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(observation=board_space(rules), action_mask=spaces.Box(0, 1, (actions,), np.int8))
            for agent in AGENTS
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.position, self.agents, self.agent_selection = EMPTY, list(AGENTS), AGENTS[0]
        self.rewards, self._cumulative_rewards = dict.fromkeys(AGENTS, 0), dict.fromkeys(AGENTS, 0)
        self.terminations, self.truncations = dict.fromkeys(AGENTS, False), dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in AGENTS}

    def observe(self, agent: str) -> dict[str, Any]:
        board = to_array(self.rules, self.position, SIDES[AGENTS.index(agent)])
        return {
            "observation": board,
            "action_mask": action_mask(self.rules, self.position) * (agent == self.agent_selection),
        }

    def step(self, action: int) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if (square := square_of(self.rules, self.position, action)) is None:
            raise RulesError(f"action {action} is illegal here")
        self.position = after(self.position, square)
        if outcome := self.rules.outcome(self.position):
            self.rewards = {AGENTS[side]: outcome.score(side) for side in SIDES}
            self.terminations = dict.fromkeys(AGENTS, True)
            self._accumulate_rewards()
        self.agent_selection = AGENTS[mover(self.position)]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return rendered(self.rules, self.position, self.render_mode)

    def close(self) -> None:
        """It holds nothing."""
