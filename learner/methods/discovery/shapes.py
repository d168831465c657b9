"""Works out which sets of squares end the game, from nothing but how games ended.

Squares that a player held while the game went on are harmless: they contain no shape.
The squares of whoever ended a game contain one, and it includes their last move.

So each ending leaves a version space: the sets that lie within it and were never harmless. It *believes* the most
specific of them, the whole ending, which is sure to end a game. It *suspects* one of the smallest, and tests that.
Once a suspect is confirmed, it takes the place of the endings that contain it.
"""

from collections.abc import Iterable
from functools import reduce
from operator import and_
from typing import NamedTuple

import numpy as np

from learner.board import HALF, MAX_SQUARES, Game, Outcome, Position, Squares, mover, squares_in
from learner.methods.base import Arrays, Belief
from learner.methods.discovery.tuning import TUNING, Tuning


class Suspect(NamedTuple):
    predictions: int
    """How many new endings have contained it since it was suspected."""
    common: Squares
    """The squares that all of its endings share."""


class Shapes:
    def __init__(self, tuning: Tuning = TUNING) -> None:
        self.tuning = tuning
        self.believed: frozenset[Squares] = frozenset()
        self.suspects: dict[Squares, Suspect] = {}
        self.suspected: frozenset[Squares] = frozenset()
        self.harmless: dict[Squares, None] = {}
        self.endings: dict[Squares, int] = {}
        """The squares of whoever ended a game, with their last move. Both of these are oldest first."""
        self.completing_wins = True
        self.calm = 0
        """Games since the suspects last changed."""

    def learn(self, game: Game, final: Position) -> None:
        held, last, drawn = final >> MAX_SQUARES, game.moves[-1], game.outcome is Outcome.DRAW
        dropped = self._acquit(final & HALF) + self._acquit(held if drawn else held ^ 1 << last)
        doubtful = [ending for shape in dropped for ending in self.endings if ending & shape == shape]
        if not drawn and held not in self.endings:
            self.completing_wins = game.outcome.score(mover(final)) < 0
            doubtful.append(held)
            self._record_ending(held, last)
        for ending in doubtful:
            if ending in self.endings and not self.within(ending):
                self._explain(ending)

        self.calm += 1
        if (dropped or doubtful) and self.suspects.keys() != self.suspected:
            self.suspected, self.calm = frozenset(self.suspects), 0
        if dropped or doubtful:
            self._believe()

    def within(self, held: Squares) -> list[Squares]:
        return [shape for shape in self.suspects if held & shape == shape]

    def confirmed(self, shape: Squares) -> bool:
        """Whether it ended a game all by itself, or is all that the endings it foretold have in common."""
        predictions, common = self.suspects[shape]
        return common == shape and (predictions >= self.tuning.predictions_to_confirm or shape in self.endings)

    def disproved(self, shape: Squares) -> bool:
        return any(held & shape == shape for held in self.harmless)

    def beliefs(self, shapes: Iterable[Squares]) -> list[Belief]:
        return [Belief(s, s in self.suspects and self.confirmed(s), self.completing_wins) for s in shapes]

    def _believe(self) -> None:
        """Believe the confirmed suspects, and each ending that contains nothing smaller in which it believes."""
        believed = [shape for shape in self.suspects if self.confirmed(shape) or not self.tuning.specific]
        endings = np.fromiter(self.endings, np.int64)
        for shape in believed:
            endings = endings[endings & shape != shape]
        for _ in range(self.tuning.beliefs):
            if not len(endings):
                break
            believed.append(shape := int(endings[np.bitwise_count(endings).argmin()]))
            endings = endings[endings & shape != shape]
        self.believed = frozenset(believed)

    def _acquit(self, held: Squares) -> list[Squares]:
        """Note that these squares were harmless, and drop the suspects among them."""
        if held in self.harmless:
            return []
        self.harmless[held] = None
        if len(self.harmless) > self.tuning.evidence:
            del self.harmless[next(iter(self.harmless))]
        dropped = self.within(held)
        for shape in dropped:
            del self.suspects[shape]
        return dropped

    def _record_ending(self, held: Squares, last: int) -> None:
        self.endings[held] = last
        if len(self.endings) > self.tuning.evidence:
            del self.endings[next(iter(self.endings))]
        for shape in self.within(held):
            predictions, common = self.suspects[shape]
            self.suspects[shape] = Suspect(predictions + 1, common & held)

    def _explain(self, ending: Squares) -> None:
        """Suspect the smallest set that can have ended this game; of those, the one that explains most."""
        if len(self.suspects) == self.tuning.suspects:
            del self.suspects[min(self.suspects, key=lambda shape: self.suspects[shape].predictions)]
        last = 1 << self.endings[ending]
        candidates = _smallest_never_held(ending, last, self.harmless)
        related = [other for other in self.endings if other & last]
        explained = {shape: [other for other in related if other & shape == shape] for shape in candidates}
        shape = max(candidates, key=lambda shape: len(explained[shape]))
        self.suspects[shape] = Suspect(0, reduce(and_, explained[shape]))

    def dump(self) -> Arrays:
        return {
            "suspects": np.array([(shape, *about) for shape, about in self.suspects.items()], np.int64),
            "harmless": np.array(list(self.harmless), np.int32),
            "endings": np.array(list(self.endings.items()), np.int32),
            "shapes": np.array([self.completing_wins, self.calm], np.int64),
        }

    def load(self, arrays: Arrays) -> None:
        self.suspects = {shape: Suspect(*about) for shape, *about in arrays["suspects"].tolist()}
        self.suspected = frozenset(self.suspects)
        self.harmless = dict.fromkeys(arrays["harmless"].tolist())
        self.endings = dict(arrays["endings"].tolist())
        wins, self.calm = arrays["shapes"].tolist()
        self.completing_wins = bool(wins)
        self._believe()


def _smallest_never_held(ending: Squares, last: Squares, harmless: Iterable[Squares]) -> list[Squares]:
    """Grow subsets of the ending from its last move, a square at a time, until some were never harmless."""
    overlaps = list({held & ending for held in harmless if held & last})
    # In the values of both dictionaries, bit n says that overlap n contains the key.
    squares = {
        1 << square: sum(1 << n for n, held in enumerate(overlaps) if held >> square & 1)
        for square in squares_in(ending ^ last)
    }
    subsets = {last: (1 << len(overlaps)) - 1}
    while subsets:
        if never_held := [subset for subset, holders in subsets.items() if not holders]:
            return never_held
        subsets = {
            subset | square: holders & also
            for subset, holders in subsets.items()
            for square, also in squares.items()
            if square > subset ^ last  # Adding squares in rising order builds each subset once.
        }
    return [ending]  # Only games that contradict each other get here.
