"""Works out which sets of squares end the game, from nothing but how games ended.

Squares that a player held while the game went on are harmless: they contain no shape.
The squares of whoever ended a game contain one, and it includes their last move.

So each ending leaves a version space: the sets that lie within it and were never harmless. It *believes* the most
specific of them, the whole ending, which is sure to end a game. It *suspects* one of the smallest, and tests that.
Once a suspect is confirmed, it takes the place of the endings that contain it.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import reduce
from operator import and_
from typing import NamedTuple, Self

import numpy as np

from learner.games.board import Game, Outcome, Position, Squares, halves, mover, squares_in
from learner.methods.base import Arrays, Belief

MOST_EVIDENCE = 4000
"""How many harmless sets of squares it keeps, and how many endings."""
MOST_SUSPECTS = 300
"""More than a rules file can have shapes."""
MOST_UNCONFIRMED = 60
"""How many unconfirmed shapes it believes in at once. The smallest come first."""
PREDICTIONS_TO_CONFIRM = 2


class Suspect(NamedTuple):
    predictions: int
    """How many new endings have contained it since it was suspected."""
    common: Squares
    """The squares that all of its endings share."""


class Shapes:
    def __init__(self, trusts_suspects: bool = False) -> None:
        self.trusts_suspects = trusts_suspects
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
        (other, held), last, drawn = halves(final), game.moves[-1], game.outcome is Outcome.DRAW
        dropped = self._acquit(other) + self._acquit(held if drawn else held ^ 1 << last)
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

    def places(self, suspect: Squares) -> Sequence[Squares]:
        """The shapes that a suspect stands for."""
        return (suspect,)

    def within(self, held: Squares) -> list[Squares]:
        return [shape for shape in self.suspects for place in self.places(shape) if held & place == place]

    def confirmed(self, shape: Squares) -> bool:
        """Whether it ended a game all by itself, or is all that the endings it foretold have in common."""
        predictions, common = self.suspects[shape]
        alone = any(place in self.endings for place in self.places(shape))
        return common == shape and (alone or predictions >= PREDICTIONS_TO_CONFIRM)

    def disproved(self, shape: Squares) -> bool:
        return any(held & shape == shape for held in self.harmless)

    def beliefs(self) -> list[Belief]:
        sure = {place for shape in self.suspects if self.confirmed(shape) for place in self.places(shape)}
        return [Belief(shape, shape in sure, self.completing_wins) for shape in sorted(self.believed)]

    def _believe(self) -> None:
        """Believe the confirmed suspects, and each ending that contains nothing smaller in which it believes."""
        trusted = [shape for shape in self.suspects if self.confirmed(shape) or self.trusts_suspects]
        believed = [place for shape in trusted for place in self.places(shape)]
        endings = np.fromiter(self.endings, np.int64)
        for shape in believed:
            endings = endings[endings & shape != shape]
        for _ in range(MOST_UNCONFIRMED):
            if not len(endings):
                break
            believed.append(shape := int(endings[np.bitwise_count(endings).argmin()]))
            endings = endings[endings & shape != shape]
        self.believed = frozenset(believed)

    def _acquit(self, held: Squares) -> list[Squares]:
        """Note that these squares were harmless, and drop the suspects among them. Returns the shapes that fell."""
        if held in self.harmless:
            return []
        self.harmless[held] = None
        if len(self.harmless) > MOST_EVIDENCE:
            del self.harmless[next(iter(self.harmless))]
        dropped = dict.fromkeys(self.within(held))
        for shape in dropped:
            del self.suspects[shape]
        return [place for shape in dropped for place in self.places(shape)]

    def _record_ending(self, held: Squares, last: int) -> None:
        self.endings[held] = last
        if len(self.endings) > MOST_EVIDENCE:
            del self.endings[next(iter(self.endings))]
        for shape in dict.fromkeys(self.within(held)):
            predictions, common = self.suspects[shape]
            # Multiplying by shape / place shifts the ending from where it fell to where the suspect is.
            shifted = [held * shape // place for place in self.places(shape) if held & place == place]
            self.suspects[shape] = Suspect(predictions + 1, reduce(and_, shifted, common))

    def _explain(self, ending: Squares) -> None:
        if len(self.suspects) == MOST_SUSPECTS:
            del self.suspects[min(self.suspects, key=lambda shape: self.suspects[shape].predictions)]
        shape, about = self._suspect(ending)
        self.suspects[shape] = about

    def _suspect(self, ending: Squares) -> tuple[Squares, Suspect]:
        """The smallest set that can have ended this game; of those, the one that explains most."""
        last = 1 << self.endings[ending]
        candidates = smallest_never_held(ending, last, self.harmless)
        related = [other for other in self.endings if other & last]
        explained = {shape: [other for other in related if other & shape == shape] for shape in candidates}
        shape = max(candidates, key=lambda shape: len(explained[shape]))
        return shape, Suspect(0, reduce(and_, explained[shape]))

    def without_evidence(self) -> Self:
        """A copy with the same beliefs, and only the endings that those rest on."""
        bare, needed = copy(self), self.believed.union(*map(self.places, self.suspects))
        bare.harmless, bare.endings = {}, {held: last for held, last in self.endings.items() if held in needed}
        return bare

    def dump(self) -> Arrays:
        return {
            "suspects": np.array([(shape, *about) for shape, about in self.suspects.items()], np.int64),
            "harmless": np.array(list(self.harmless), np.int64),
            "endings": np.array(list(self.endings.items()), np.int64),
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


def smallest_never_held(ending: Squares, last: Squares, harmless: Iterable[Squares]) -> list[Squares]:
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
