"""OpenSpiel's tabular Q-learner and its Monte Carlo tree search, and BitBully, behind this project's interfaces."""

from collections.abc import Sequence
from functools import cache
from random import Random

import bitbully as bully
import numpy as np
import pyspiel
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import tabular_qlearner

from learner.games.board import EMPTY, Player, Position, Side, best, legal_moves, marks, mover, predecessors, squares_in
from learner.games.rules import Rules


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
        state = _state(self.environment.game, _squares(position))
        values = self.agents[mover(position)]._q_values.get(str(state.observation_tensor(0)), {})
        return best({square: values.get(square, 0.0) for square in legal_moves(position, 9)})


def mcts(rules: Rules, seed: int, simulations: int) -> Player:
    """The C++ `MCTSBot` on 5x5 or 7x6: one random rollout, `uct_c` 2, solver on."""
    game = pyspiel.load_game("connect_four") if rules.falls else pyspiel.load_game("mnk", {"m": 5, "n": 5, "k": 4})
    evaluator = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, simulations, 1000, True, seed, False)

    def play(position: Position, rng: Random) -> int:
        if not rules.falls:
            return int(bot.step(_state(game, _squares(position))))
        return _landing(rules, position, bot.step(_state(game, _columns(rules, position, set()))))

    return play


def bitbully(rules: Rules) -> Player:
    """Perfect at 7x6. It picks at random among the moves that win soonest, or lose latest."""
    solver = bully.BitBully()

    @cache
    def options(position: Position) -> list[int]:
        board = bully.Board.from_moves(_columns(rules, position, set()))
        return [_landing(rules, position, column) for column in sorted(best(solver.score_all_moves(board)))]

    return lambda position, rng: rng.choice(options(position))


def _landing(rules: Rules, position: Position, column: int) -> int:
    return next(square for square in rules.legal_moves(position) if square % rules.columns == column)


def _columns(rules: Rules, position: Position, tried: set[Position]) -> list[int] | None:
    """Some order in which these marks can have fallen."""
    if position == EMPTY:
        return []
    tried.add(position)
    for before in predecessors(position):
        squares = [square for square, then in rules.grid.successors(before).items() if then == position]
        stands = squares and squares[0] - rules.columns not in _squares(position)
        if stands and before not in tried and (columns := _columns(rules, before, tried)) is not None:
            return [*columns, squares[0] % rules.columns]
    return None


def _squares(position: Position) -> list[int]:
    """Where marks don't fall, any order of the same marks leads to a position."""
    squares = [list(squares_in(marks(position, side))) for side in Side]
    return [squares[turn % 2].pop() for turn in range(position.bit_count())]


def _state(game: pyspiel.Game, actions: Sequence[int]) -> pyspiel.State:
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state
