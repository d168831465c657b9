"""Works out which sets of squares end the game, from nothing but how games ended.

Squares that a player held while the game went on are harmless: they contain no shape.
The squares of whoever ended a game contain one, and it includes their last move.
"""

from collections.abc import Iterable
from functools import reduce
from operator import and_
from typing import NamedTuple

import numpy as np

from learner.board import MAX_SQUARES, Game, Outcome, Squares, set_of, squares_in
from learner.methods.base import Arrays
from learner.methods.discovery.tuning import TUNING


class Suspect(NamedTuple):
    endings: int
    """How many different endings it explains."""
    common: Squares
    """The squares that all of them share."""


class Shapes:
    def __init__(self) -> None:
        self.suspects: dict[Squares, Suspect] = {}
        self.harmless: dict[Squares, None] = {}
        self.endings: dict[Squares, int] = {}
        """The squares of whoever ended a game, with their last move."""
        self.completing_wins = True

    def learn(self, game: Game) -> None:
        last = game.moves[-1]
        held, others = set_of(game.moves[::-2]), set_of(game.moves[-2::-2])
        drawn = game.outcome is Outcome.DRAW
        dropped = self._acquit(others) + self._acquit(held if drawn else held ^ 1 << last)

        doubtful = [e for e in self.endings if any(e & s == s for s in dropped)] if dropped else []
        if not drawn and held not in self.endings:
            self.completing_wins = game.outcome.score((len(game.moves) - 1) % 2) > 0
            self._record_ending(held, last)
            doubtful.append(held)
        for ending in doubtful:
            if ending in self.endings and not self._shapes_in(ending):
                self._explain(ending)

    def confirmed(self, shape: Squares) -> bool:
        """Whether it ended a game all by itself, or is all that several endings have in common."""
        endings, common = self.suspects[shape]
        return common == shape and (endings >= TUNING.endings_to_confirm or shape in self.endings)

    def _shapes_in(self, held: Squares) -> list[Squares]:
        return [shape for shape in self.suspects if held & shape == shape]

    def _acquit(self, held: Squares) -> list[Squares]:
        """Note that these squares were harmless, and drop the suspects among them."""
        if held in self.harmless:
            return []
        self.harmless[held] = None
        if len(self.harmless) > TUNING.evidence:
            del self.harmless[next(iter(self.harmless))]
        dropped = self._shapes_in(held)
        for shape in dropped:
            del self.suspects[shape]
        return dropped

    def _record_ending(self, held: Squares, last: int) -> None:
        self.endings[held] = last
        if len(self.endings) > TUNING.evidence:
            del self.endings[next(iter(self.endings))]
        for shape in self._shapes_in(held):
            endings, common = self.suspects[shape]
            self.suspects[shape] = Suspect(endings + 1, common & held)

    def _explain(self, ending: Squares) -> None:
        """Suspect the smallest set that can have ended this game; of those, the one that explains most."""
        last = 1 << self.endings[ending]
        candidates = _smallest_never_held(ending, last, self.harmless)
        related = [other for other in self.endings if other & last]
        explained = {shape: [e for e in related if e & shape == shape] for shape in candidates}
        shape = max(candidates, key=lambda shape: len(explained[shape]))
        self.suspects[shape] = Suspect(len(explained[shape]), reduce(and_, explained[shape]))

    def dump(self) -> Arrays:
        return {
            "suspects": np.array([(shape, *about) for shape, about in self.suspects.items()], np.int64),
            "harmless": np.array(list(self.harmless), np.int32),
            "endings": np.array(list(self.endings.items()), np.int32),
            "completing_wins": np.array(self.completing_wins),
        }

    def load(self, arrays: Arrays) -> None:
        self.suspects.update((shape, Suspect(*about)) for shape, *about in arrays["suspects"].tolist())
        self.harmless = dict.fromkeys(arrays["harmless"].tolist())
        self.endings = dict(arrays["endings"].tolist())
        self.completing_wins = bool(arrays["completing_wins"])


def _smallest_never_held(ending: Squares, last: Squares, harmless: Iterable[Squares]) -> list[Squares]:
    """Grow subsets of the ending from its last move, a square at a time, until some were never harmless."""
    overlaps = list({held & ending for held in harmless if held & last})
    # Bit n of a `holders` value says that overlap n contains the square, or the subset.
    holders = {
        1 << square: sum(1 << n for n, held in enumerate(overlaps) if held >> square & 1)
        for square in squares_in(ending ^ last)
    }
    subsets = {last: (1 << len(overlaps)) - 1}
    for _ in range(MAX_SQUARES):
        if never_held := [subset for subset, held_by in subsets.items() if not held_by]:
            return never_held
        subsets = {
            subset | square: held_by & also
            for subset, held_by in subsets.items()
            for square, also in holders.items()
            if square > subset ^ last
        }
    # Only games that contradict each other get here.
    return [ending]
