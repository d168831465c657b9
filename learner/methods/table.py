"""State values from outcomes: Brian Schröder's solution to Ruby Quiz 11, weaknesses included.

It treats positions and squares as opaque IDs, so it only knows where a move leads once it has seen it played.
"""

from collections.abc import Sequence

import numpy as np

from learner.board import SIDES, Game, Position, legal_moves, mover, trace
from learner.methods.base import Arrays, Basis, Change, ChangeKind, Learner, Rating, Thought, best

REWARDS = {1: 100.0, 0: 0.0, -1: -1000.0}
MAX_STATES = 50_000
"""Nine times as many as 3x3 has. On larger boards, states beyond it are not recorded."""


class Table(Learner):
    name = "table"
    match_exploration = 0.05
    practice_exploration = 0.2

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.leads_to: dict[Position, dict[int, Position]] = {}
        self.values: tuple[dict[Position, float], ...] = ({}, {})

    def options(self, position: Position) -> Sequence[int]:
        known = self._known_moves(position)
        return sorted(best(known)) if known else legal_moves(position, self.size)

    def think(self, position: Position) -> Thought:
        known = self._known_moves(position)
        scaled = {move: value / (REWARDS[1] if value > 0 else -REWARDS[-1]) for move, value in known.items()}
        ratings = [Rating(square, scaled.get(square)) for square in legal_moves(position, self.size)]
        return Thought(ratings, self.options(position), Basis.MEMORY if known else Basis.GUESS)

    def _known_moves(self, state: Position) -> dict[int, float]:
        values = self.values[mover(state)]
        return {move: values.get(result, 0.0) for move, result in self.leads_to.get(state, {}).items()}

    def learn(self, game: Game) -> list[Change]:
        states, known = trace(game.moves), len(self.leads_to)
        for state, move, result in zip(states, game.moves, states[1:], strict=False):
            if state in self.leads_to or len(self.leads_to) < MAX_STATES:
                self.leads_to.setdefault(state, {})[move] = result

        moved = False
        for side in SIDES if game.side is None else (game.side,):
            values, reward, share = self.values[side], REWARDS[game.outcome.score(side)], 1.0
            # Each of its own moves lists the state before it and the state after it.
            listed = [state for turn in range(side, len(game.moves), 2) for state in states[turn : turn + 2]]
            for state in reversed(listed):
                old = values.get(state, 0.0)
                new = (1 - share) * old + share * reward
                if new != old and (state in values or len(values) < MAX_STATES):
                    values[state], moved = new, True
                share /= 2

        if new_states := len(self.leads_to) - known:
            return [Change(ChangeKind.NEW_POSITIONS, amount=new_states)]
        return [Change(ChangeKind.VALUES_MOVED)] if moved else []

    def positions(self) -> int:
        return len(self.leads_to)

    def footprint(self) -> int:
        return 10_000 + 600 * self.positions()

    def dump(self) -> Arrays:
        edges = [(state, *edge) for state, moves in self.leads_to.items() for edge in moves.items()]
        arrays = {"edges": np.array(edges, np.int64)}
        for side, values in zip(SIDES, self.values, strict=True):
            arrays[f"states_{side.name}"] = np.array(list(values), np.int64)
            arrays[f"values_{side.name}"] = np.array(list(values.values()), np.float64)
        return arrays

    def load(self, arrays: Arrays) -> None:
        for state, move, result in arrays["edges"].tolist():
            self.leads_to.setdefault(state, {})[move] = result
        for side, values in zip(SIDES, self.values, strict=True):
            states, numbers = arrays[f"states_{side.name}"], arrays[f"values_{side.name}"]
            values.update(zip(states.tolist(), numbers.tolist(), strict=True))
