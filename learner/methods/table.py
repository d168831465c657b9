"""State values from outcomes: Brian Schröder's solution to Ruby Quiz 11, weaknesses included.

It treats positions and squares as opaque IDs, so it only knows where a move leads once it has seen it played.
"""

from collections.abc import Sequence
from operator import itemgetter
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from learner.games.board import (
    EMPTY,
    SIDES,
    Game,
    Grid,
    Integers,
    Position,
    Side,
    after,
    best,
    mover,
    packed,
    trace,
    unpacked,
)
from learner.methods.base import Arrays, Basis, Change, ChangeKind, Learner, Rating, Thought, Update
from learner.methods.inspection import Inspection
from learner.methods.settings import Between, Share

REWARDS = {1: 100.0, 0: 0.0, -1: -1000.0}
MAX_STATES = 50_000
"""Nine times as many as 3x3 has. On larger boards, states beyond it are not recorded."""


class Tuning(NamedTuple):
    win: Annotated[float, Between(1, 1_000_000)] = REWARDS[1]
    draw: Annotated[float, Between(-1_000_000, 1_000_000)] = REWARDS[0]
    loss: Annotated[float, Between(-1_000_000, -1)] = REWARDS[-1]
    fading: Share = 0.5
    """How much of the result reaches each state, as a share of what reached the one after it."""
    states: Annotated[int, Between(1, 200_000)] = MAX_STATES


class Table(Learner):
    name = "table"
    summary = "keeps a score for every position, and learns slowly"
    default_tuning = Tuning()
    match_exploration = 0.05
    practice_exploration = 0.2

    def __init__(self, size: int, tuning: Tuning = default_tuning, grid: Grid | None = None) -> None:
        super().__init__(size)
        self._grid = grid or Grid(1, size)
        self.tuning, self.rewards = tuning, {1: tuning.win, 0: tuning.draw, -1: tuning.loss}
        self.leads_to: dict[Position, dict[int, Position]] = {}
        self.values: tuple[dict[Position, float], ...] = ({}, {})

    def options(self, position: Position) -> Sequence[int]:
        known = self._known_moves(position)
        return sorted(best(known)) if known else self._grid.legal_moves(position)

    def think(self, position: Position) -> Thought:
        known = self._known_moves(position)
        most, least = max(self.rewards.values()), min(self.rewards.values())
        scaled = {move: max(-1.0, min(1.0, value / (most if value > 0 else -least))) for move, value in known.items()}
        ratings = [Rating(square, scaled.get(square)) for square in self._grid.legal_moves(position)]
        return Thought(ratings, self.options(position), Basis.MEMORY if known else Basis.GUESS)

    def _known_moves(self, state: Position) -> dict[int, float]:
        values = self.values[mover(state)]
        return {move: values.get(result, 0.0) for move, result in self.leads_to.get(state, {}).items()}

    def learn(self, game: Game) -> list[Change]:
        states = trace(game.moves)
        for state, move, result in zip(states, game.moves, states[1:], strict=False):
            if state in self.leads_to or len(self.leads_to) < self.tuning.states:
                self.leads_to.setdefault(state, {})[move] = result

        moved = False
        for side in SIDES if game.side is None else (game.side,):
            values, reward, share = self.values[side], self.rewards[game.outcome.score(side)], 1.0
            for state in _listed(states, side):
                old = values.get(state, 0.0)
                new = (1 - share) * old + share * reward
                if new != old and (state in values or len(values) < self.tuning.states):
                    values[state], moved = new, True
                share *= self.tuning.fading

        return [Change(ChangeKind.VALUES_MOVED)] if moved else []

    def learn_openly(self, game: Game) -> list[Update]:
        listed = [(state, side) for side in SIDES for state in _listed(trace(game.moves), side)]
        before = [self.values[side].get(state) for state, side in listed]
        self.learn(game)
        return [
            Update(state, side, old, self.values[side].get(state), self.rewards[game.outcome.score(side)])
            for (state, side), old in zip(listed, before, strict=True)
        ]

    def positions(self) -> int:
        return len(self.leads_to)

    def footprint(self) -> int:
        return 10_000 + 600 * self.positions()

    def dump(self) -> Arrays:
        edges = [(state, *edge) for state, moves in self.leads_to.items() for edge in moves.items()]
        states, moves, results = (list(map(itemgetter(part), edges)) for part in range(3))
        columns = packed(states, self.size), np.array(moves, np.int64), packed(results, self.size)
        arrays: dict[str, NDArray[Any]] = {"edges": np.column_stack(columns)}
        for side, values in zip(SIDES, self.values, strict=True):
            arrays[f"states_{side.name}"] = packed(values, self.size)
            arrays[f"values_{side.name}"] = np.array(list(values.values()), np.float64)
        return arrays

    def inspect(self, arrays: Arrays) -> None:
        look = Inspection(arrays, self._grid)
        width = 1 + 2 * packed([EMPTY], self.size).size
        edges = look.take("edges", np.int64, (None, width), 0, np.inf, longest=1_000_000)
        states, moves, results = _columns(edges)
        look.positions(states)
        look.moves(states, moves)
        leads = list(map(after, unpacked(states), moves.tolist()))
        look.require(unpacked(results) == leads, "holds a move that leads elsewhere")
        for side in SIDES:
            look.take(f"values_{side.name}", np.float64, (len(look.take_positions(f"states_{side.name}")),))
        look.finish()

    def load(self, arrays: Arrays) -> None:
        states, moves, results = _columns(arrays["edges"])
        for state, move, result in zip(unpacked(states), moves.tolist(), unpacked(results), strict=True):
            self.leads_to.setdefault(state, {})[move] = result
        for side, values in zip(SIDES, self.values, strict=True):
            states, numbers = arrays[f"states_{side.name}"], arrays[f"values_{side.name}"]
            values.update(zip(unpacked(states), numbers.tolist(), strict=True))


def _columns(edges: Integers) -> tuple[Integers, Integers, Integers]:
    """Stored edges as states, moves and results. On the largest boards a state takes two columns."""
    edges = edges if len(edges) else edges.reshape(0, 3)
    return (edges[:, 0], edges[:, 1], edges[:, 2]) if edges.shape[1] == 3 else (edges[:, :2], edges[:, 2], edges[:, 3:])


def _listed(states: Sequence[Position], side: Side) -> list[Position]:
    """The state before and the state after each of that side's moves, from the end of the game backwards."""
    return [state for turn in range(side, len(states) - 1, 2) for state in states[turn : turn + 2]][::-1]
