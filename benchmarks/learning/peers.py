"""OpenSpiel's tabular Q-learner and its Monte Carlo tree search, behind this project's interfaces."""

from collections.abc import Sequence
from random import Random

import numpy as np
import pyspiel
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import tabular_qlearner

from learner.board import Position, Side, legal_moves, marks, mover, squares_in
from learner.methods.base import Player, best


class QLearners:
    """Two `QLearner`s with default settings, in self-play, driven as OpenSpiel's own example does."""

    def __init__(self, seed: int) -> None:
        np.random.seed(seed)  # It draws from numpy's global generator.
        self.environment = rl_environment.Environment("tic_tac_toe")
        self.agents = [tabular_qlearner.QLearner(side, num_actions=9) for side in (0, 1)]

    def practise(self) -> None:
        step = self.environment.reset()
        while not step.last():
            action = self.agents[step.observations["current_player"]].step(step).action
            step = self.environment.step([action])
        for agent in self.agents:
            agent.step(step)

    def options(self, position: Position) -> Sequence[int]:
        """Its greedy moves. Stepping the agent would add to its table, so this reads the table instead."""
        state = _state(self.environment.game, position)
        values = self.agents[mover(position)]._q_values.get(str(state.observation_tensor(0)), {})
        return best({square: values.get(square, 0.0) for square in legal_moves(position, 9)})


def mcts(seed: int, simulations: int) -> Player:
    """The C++ `MCTSBot` on 5x5 with four in a line: random rollouts, `uct_c` 2, solver on."""
    game = pyspiel.load_game("mnk", {"m": 5, "n": 5, "k": 4})
    evaluator = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, simulations, 1000, True, seed, False)

    def play(position: Position, rng: Random) -> int:
        return int(bot.step(_state(game, position)))

    return play


def _state(game: pyspiel.Game, position: Position) -> pyspiel.State:
    """OpenSpiel's state for an unfinished position. Any order of the same marks leads to it."""
    state = game.new_initial_state()
    squares = [list(squares_in(marks(position, side))) for side in Side]
    for turn in range(position.bit_count()):
        state.apply_action(squares[turn % 2].pop())
    return state
