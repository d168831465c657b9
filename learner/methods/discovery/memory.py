"""What played games have proved of each position.

A finished position has its result. Any other gets its facts from the positions one move on,
of which those that no game has reached might give anything. So facts only ever get sharper.
"""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import cache
from math import fsum

import numpy as np

from learner.board import EMPTY, HALF, MAX_SQUARES, Game, Position, after, mover, squares_in
from learner.methods.base import Arrays
from learner.methods.discovery.tuning import TUNING


@dataclass(frozen=True, slots=True, eq=False)
class Facts:
    """What is proved of a position, from the view of who just moved: so also of the move that led to it."""

    low: int = -1
    high: int = 1
    """The worst and the best result that perfect play might still give."""
    covered: bool = False
    """Who just moved knows a best answer to whatever follows, to the end of the game."""
    mastered: bool = False
    """Who moves next knows a best move that is covered."""
    explored: bool = False
    """Every position that can follow has been seen."""
    finished: bool = False
    my_chances: float = 0.0
    your_chances: float = 0.0
    """Once explored: the mean result of perfect against random play, for who just moved and for the other."""


UNSEEN = Facts()
MARKS = [after(EMPTY, square) for square in range(MAX_SQUARES)]
# Thousands of positions have the same few facts. Sharing the objects saves memory, and lets `is` compare them.
shared = cache(Facts)


class Memory:
    def __init__(self, size: int) -> None:
        self.board = (1 << size) - 1
        self.facts: dict[Position, Facts] = {}

    def of(self, position: Position) -> Facts:
        return self.facts.get(position, UNSEEN)

    def moves(self, position: Position) -> dict[int, Facts]:
        """What is proved of each legal move."""
        # This is the hottest code of all, so `legal_moves` and `after` are spelled out.
        mine, yours, recall, moves = position & HALF, position >> MAX_SQUARES, self.facts.get, {}
        turned = yours | mine << MAX_SQUARES
        for square in squares_in(self.board ^ mine ^ yours):
            moves[square] = recall(turned | MARKS[square], UNSEEN)
        return moves

    @property
    def proof_closed(self) -> bool:
        """Whether it knows what perfect play gives from the empty board."""
        start = self.of(EMPTY)
        return start.low == start.high

    def back_up(self, position: Position) -> Facts:
        """The facts of an unfinished position, given those of its moves."""
        moves = self.moves(position).values()
        low = high = -1
        best_covered = -2
        all_mastered = all_explored = True
        for move in moves:
            if move.low > low:
                low = move.low
            if move.high > high:
                high = move.high
            if move.covered and move.low > best_covered:
                best_covered = move.low
            if not move.explored:
                all_explored = False
                if not move.mastered:
                    all_mastered = False
        # The best move's result, seen by the other side, is the position's.
        if not all_explored:
            return shared(-high, -low, all_mastered, best_covered == high, False, False, 0.0, 0.0)
        # Rounding keeps equal chances equal, so that they stay ties; adding zero turns -0.0 into 0.0.
        careless = round(TUNING.haste * fsum([move.your_chances for move in moves]) / len(moves), 9) + 0.0
        perfect = max([move.my_chances for move in moves if move.low == high])
        return shared(-high, -low, True, True, True, False, careless, perfect)

    def learn(self, game: Game, positions: Sequence[Position]) -> int:
        """Remember a game's positions, and return how many were new."""
        new = [position for position in reversed(positions) if position not in self.facts]
        for position in new:
            if position == positions[-1]:
                result = -game.outcome.score(mover(position))
                self._store(position, shared(result, result, True, True, True, True, result, -result))
            else:
                self._store(position, self.back_up(position))
        if len(self.facts) > TUNING.positions:
            self._make_room()
        return len(new)

    def _store(self, position: Position, facts: Facts) -> None:
        """Set a position's facts, and pass the news to the remembered positions one move before it."""
        self.facts[position] = facts
        if facts.low < 0 < facts.high:  # Nothing is proved, so there is no news.
            return
        yours = position >> MAX_SQUARES
        turned = yours | (position & HALF) << MAX_SQUARES
        for square in squares_in(yours):  # Any of the last mover's marks might have been the last move.
            parent = turned ^ 1 << square
            old = self.facts.get(parent)
            if old and not old.explored and (sharper := self.back_up(parent)) is not old:
                self._store(parent, sharper)

    def _make_room(self) -> None:
        """Keep the newest positions of which something is proved. Only large boards come to this."""
        proved = [(position, facts) for position, facts in self.facts.items() if not facts.low < 0 < facts.high]
        self.facts = dict(proved[-TUNING.positions // 2 :])

    def dump(self) -> Arrays:
        kinds = {facts: number for number, facts in enumerate(dict.fromkeys(self.facts.values()))}
        return {
            "positions": np.fromiter(self.facts, np.int64),
            "position_facts": np.fromiter(map(kinds.__getitem__, self.facts.values()), np.int32),
            "facts": np.array([astuple(facts) for facts in kinds], np.float64),
        }

    def load(self, arrays: Arrays) -> None:
        kinds = [
            shared(int(low), int(high), *map(bool, flags), mine, yours)
            for low, high, *flags, mine, yours in arrays["facts"].tolist()
        ]
        facts = map(kinds.__getitem__, arrays["position_facts"].tolist())
        self.facts = dict(zip(arrays["positions"].tolist(), facts, strict=True))
