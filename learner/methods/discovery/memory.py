"""What played games have proved of each position.

A finished position has its result. Any other gets its facts from the positions one move on,
where a position that no game has reached might give anything. So facts only ever get sharper.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from learner.board import EMPTY, HALF, MAX_SQUARES, Game, Position, legal_moves, mover, squares_in, trace
from learner.methods.base import Arrays
from learner.methods.discovery.tuning import TUNING


class Facts(NamedTuple):
    """What is proved of a position, from the view of who just moved: so also of the move that led to it."""

    low: int = -1
    high: int = 1
    """The worst and the best result that perfect play might still give."""
    finished: bool = False
    covered: bool = False
    """Who just moved knows a best answer to whatever follows, to the end of the game."""
    mastered: bool = False
    """Who moves next knows a best move, and it is covered."""
    explored: bool = False
    """Every position that can follow has been seen."""
    my_chances: float = 0.0
    your_chances: float = 0.0
    """Once explored: the mean result of perfect against careless play, for who just moved and the other."""


UNKNOWN = Facts()
# Thousands of positions have the same few facts, so they share the objects.
shared = lru_cache(maxsize=4096)(Facts)


def back_up(moves: Collection[Facts]) -> Facts:
    """The facts of a position, given those of every move from it."""
    lows, highs, _, _, mastered, explored, _, chances = zip(*moves, strict=True)
    low, high = max(lows), max(highs)
    best = [move for move in moves if move.low == high and move.covered]
    if not all(explored):
        return shared(-high, -low, False, all(mastered), bool(best), False, 0.0, 0.0)
    # Rounding keeps equal chances equal, in whatever order they were added up.
    careless = round(TUNING.patience * sum(sorted(chances)) / len(chances), 9)
    return shared(-high, -low, False, True, True, True, careless, max([move.my_chances for move in best]))


class Memory:
    def __init__(self, size: int) -> None:
        self.size = size
        self.facts: dict[Position, Facts] = {}

    def of(self, position: Position) -> Facts:
        return self.facts.get(position, UNKNOWN)

    def moves(self, position: Position) -> dict[int, Facts]:
        """What is proved of each legal move."""
        # This is `after`, with the part that all moves share taken out of the loop.
        swapped, recall = position >> MAX_SQUARES | (position & HALF) << MAX_SQUARES, self.facts.get
        return {s: recall(swapped | 1 << MAX_SQUARES + s, UNKNOWN) for s in legal_moves(position, self.size)}

    @property
    def proved(self) -> bool:
        """Whether it knows the result of perfect play from the empty board."""
        start = self.of(EMPTY)
        return start.low == start.high

    def learn(self, game: Game) -> int:
        """Remember a game's positions, and return how many were new."""
        *earlier, last = trace(game.moves)
        known = len(self.facts)
        if last not in self.facts:
            result = game.outcome.score(mover(last).other)
            self._store(last, shared(result, result, True, True, True, True, float(result), float(-result)))
        for position in reversed(earlier):
            if position not in self.facts:
                self._store(position, back_up(self.moves(position).values()))
        new = len(self.facts) - known
        if len(self.facts) > TUNING.positions:
            self._make_room()
        return new

    def _store(self, position: Position, facts: Facts) -> None:
        """Set a position's facts, and pass any news to the remembered positions one move before it."""
        old = self.facts.get(position, UNKNOWN)
        self.facts[position] = facts
        if facts == old:
            return
        swapped = position >> MAX_SQUARES | (position & HALF) << MAX_SQUARES
        for square in squares_in(position >> MAX_SQUARES):
            parent = swapped ^ 1 << square
            if parent in self.facts and not self.facts[parent].explored:
                self._store(parent, back_up(self.moves(parent).values()))

    def _make_room(self) -> None:
        """Keep the newest positions of which something is proved. Only large boards come to this."""
        proved = [(position, facts) for position, facts in self.facts.items() if facts != UNKNOWN]
        self.facts = dict(proved[-TUNING.positions // 2 :])

    def dump(self) -> Arrays:
        kinds = {facts: number for number, facts in enumerate(dict.fromkeys(self.facts.values()))}
        return {
            "positions": np.fromiter(self.facts, np.int64),
            "position_facts": np.fromiter(map(kinds.__getitem__, self.facts.values()), np.int32),
            "facts": np.array(list(kinds), np.float64),
        }

    def load(self, arrays: Arrays) -> None:
        kinds = [
            shared(int(low), int(high), *map(bool, flags), mine, yours)
            for low, high, *flags, mine, yours in arrays["facts"].tolist()
        ]
        facts = map(kinds.__getitem__, arrays["position_facts"].tolist())
        self.facts = dict(zip(arrays["positions"].tolist(), facts, strict=True))
