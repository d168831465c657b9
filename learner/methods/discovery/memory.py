"""What played games have proved of each position: minimax over the positions seen so far, by backing up bounds.

A finished position has its result. Any other gets its facts from the positions one move on, of which those that no
game has reached might give anything. So facts only ever get sharper. With O to move, and bounds for who moves:

    X X .      O takes 2   never played                          from -1 to 1
    O . .      O takes 4   X then took 2 and won                 -1
    . . .      the rest    never played                          from -1 to 1

One reply that wins is enough to prove that 4 loses. To prove that 2 is safe, every reply must have been answered.
"""

from collections.abc import Collection, Sequence
from hashlib import sha256
from math import fsum
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np

from learner.games.board import EMPTY, Game, Grid, Position, mover, packed, predecessors, unpacked
from learner.methods.base import Arrays

LOSS, DRAW, WIN = -1, 0, 1
HASTE = 0.99
"""What a careless opponent's slip is worth one move earlier, so that quick wins come first."""


class Facts(NamedTuple):
    """What is proved of a position, from the view of who just moved: so also of the move that led to it."""

    low: int = LOSS
    high: int = WIN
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
    seen: bool = True

    @property
    def proves_anything(self) -> bool:
        return self.low > LOSS or self.high < WIN


UNSEEN = Facts(seen=False)


def ending(result: int) -> Facts:
    """The facts of a finished position."""
    return Facts(
        low=result,
        high=result,
        covered=True,
        mastered=True,
        explored=True,
        finished=True,
        my_chances=result,
        your_chances=-result,
    )


def backed_up(moves: Collection[Facts]) -> Facts:
    """The facts of an unfinished position, given those of its moves."""
    # Who is to move will take the best, so they get at least the best low, and at most the best high.
    at_least, at_most = max([move.low for move in moves]), max([move.high for move in moves])
    facts = Facts(
        low=-at_most,
        high=-at_least,
        covered=all(move.mastered for move in moves),
        mastered=any(move.covered and move.low == at_most for move in moves),
        explored=all(move.explored for move in moves),
    )
    if not facts.explored:
        return facts
    careless = HASTE * fsum([move.your_chances for move in moves]) / len(moves)
    perfect = max([move.my_chances for move in moves if move.low == at_most])
    # Rounding keeps equal chances equal, so that they stay ties.
    return facts._replace(my_chances=round(careless, 9), your_chances=perfect)


class Table(dict[Position, Facts]):
    """A dict that can be referred to weakly."""


_EXPLORED: WeakValueDictionary[bytes, Table] = WeakValueDictionary()
"""A memory that has seen everything never changes, and is the same for every master of a game. So they share it."""


class Memory:
    def __init__(self, grid: Grid, capacity: int = 40_000) -> None:
        self.grid, self.capacity = grid, capacity
        self.facts: dict[Position, Facts] = {}
        self._kinds: dict[Facts, Facts] = {}
        """Thousands of positions have the same few facts. Sharing one copy of each saves memory."""
        self._borrowed = b""
        """The key of the table, if another brain had loaded it first."""

    def footprint(self) -> int:
        return 0 if _EXPLORED.get(self._borrowed) is self.facts else 95 * len(self.facts)

    def of(self, position: Position) -> Facts:
        return self.facts.get(position, UNSEEN)

    def moves(self, position: Position) -> dict[int, Facts]:
        """What is proved of each legal move."""
        return {square: self.facts.get(to, UNSEEN) for square, to in self.grid.successors(position).items()}

    @property
    def proof_closed(self) -> bool:
        """Whether it knows what perfect play gives from the empty board."""
        start = self.of(EMPTY)
        return start.low == start.high

    @property
    def mastered(self) -> bool:
        """Whether it knows a best move wherever its own play can lead, as X and as O."""
        start = self.of(EMPTY)
        return start.mastered and start.covered

    @property
    def explored(self) -> bool:
        """Whether it has seen every position there is."""
        return self.of(EMPTY).explored

    def back_up(self, position: Position) -> Facts:
        return backed_up(self.moves(position).values())

    def learn(self, game: Game, positions: Sequence[Position]) -> None:
        """Remember a game's positions, from the last to the first."""
        if self.explored:
            return
        new = [position for position in reversed(positions) if position not in self.facts]
        for position in new:
            if position == positions[-1]:
                self._store(position, ending(game.outcome.score(mover(position).other)))
            else:
                self._store(position, self.back_up(position))
        if len(self.facts) > self.capacity:
            self.keep_proved(self.capacity // 2)

    def forget(self, positions: Collection[Position]) -> None:
        """Drop these positions, and work out again what the others prove."""
        old, self.facts = self.facts, {}
        for position in sorted(old.keys() - positions, key=int.bit_count, reverse=True):
            self._store(position, old[position] if old[position].finished else self.back_up(position))

    def keep_proved(self, most: int) -> None:
        """Keep only the newest positions of which something is proved. Only large boards come to this."""
        self.facts = dict(
            [(position, facts) for position, facts in self.facts.items() if facts.proves_anything][-most:]
        )

    def _store(self, position: Position, facts: Facts) -> None:
        """Set a position's facts, and pass any news to the remembered positions one move before it."""
        self.facts[position] = self._kinds.setdefault(facts, facts)
        for parent in predecessors(position) if facts.proves_anything else ():
            old = self.facts.get(parent)
            if old and not old.explored and (sharper := self.back_up(parent)) != old:
                self._store(parent, sharper)

    def dump(self) -> Arrays:
        table = dict(sorted(self.facts.items())) if self.explored else self.facts
        kinds = {facts: number for number, facts in enumerate(dict.fromkeys(table.values()))}
        return {
            "positions": packed(table, self.grid.size),
            "position_facts": np.fromiter(map(kinds.__getitem__, table.values()), np.int32),
            # The last field, `seen`, is always true and is left out. Adding zero turns -0.0 into 0.0.
            "facts": np.array([facts[:-1] for facts in kinds], np.float64) + 0.0,
        }

    def load(self, arrays: Arrays) -> None:
        key = sha256(b"".join(arrays[name].tobytes() for name in ("positions", "position_facts", "facts"))).digest()
        if shared := _EXPLORED.get(key):
            self.facts, self._borrowed = shared, key
            return
        kinds = [
            Facts._make([int(low), int(high), *map(bool, flags), mine, yours, True])
            for low, high, *flags, mine, yours in arrays["facts"].tolist()
        ]
        self._kinds = {facts: facts for facts in kinds}
        facts = map(kinds.__getitem__, arrays["position_facts"].tolist())
        self.facts = dict(zip(unpacked(arrays["positions"]), facts, strict=True))
        if self.explored:
            self.facts = _EXPLORED[key] = Table(self.facts)
