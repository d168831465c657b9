"""The games that instinct studies again and again, with the match that each came from."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learner.games.board import Game, Integers
from learner.methods.base import Arrays
from learner.methods.discovery.diary import NONE
from learner.methods.discovery.encoding import Floats


class Turns(NamedTuple):
    """Each move of some games, one game after the other."""

    mine: Integers
    yours: Integers
    """The marks before it: the mover's, and the other's."""
    squares: Integers
    results: Floats
    """For the mover, if it ended the game. Otherwise NaN."""


class Replay:
    def __init__(self, size: int, capacity: int) -> None:
        self._size, self._capacity = size, capacity
        self._rows = np.zeros((0, size + 1), np.int8)
        """One for each game, oldest first: its result for who moved last, and its moves."""
        self._matches = np.zeros(0, np.int64)

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, number: int) -> list[int]:
        """The moves of one game."""
        return [square for square in self._rows[number, 1:].tolist() if square != NONE]

    def __contains__(self, game: Game) -> bool:
        return bool((self._rows == self._row(game)).all(1).any())

    def add(self, game: Game) -> None:
        self._rows = np.concatenate([self._rows, self._row(game)])[-self._capacity :]
        self._matches = np.append(self._matches, NONE if game.match is None else game.match)[-self._capacity :]

    def matches(self) -> set[int]:
        return set(self._matches[self._matches != NONE].tolist())

    def remove(self, matches: Collection[int]) -> list[list[int]]:
        """Returns the moves of each game that went."""
        unwanted = np.isin(self._matches, list(matches))
        lines = [self[number] for number in unwanted.nonzero()[0].tolist()]
        self._rows, self._matches = self._rows[~unwanted], self._matches[~unwanted]
        return lines

    def renumber(self, numbers: Mapping[int, int]) -> None:
        self._matches = np.array([numbers.get(match, match) for match in self._matches.tolist()], np.int64)

    def attribute(self, lines: Mapping[int, Sequence[int]]) -> None:
        """Given the moves of some matches, mark a game that has those moves as the earliest such match."""
        numbers = {tuple(lines[match]): match for match in sorted(lines, reverse=True)}
        self._matches = np.array([numbers.pop(tuple(self[n]), NONE) for n in range(len(self))], np.int64)

    def turns_of(self, game: Game) -> Turns:
        return _turns(self._row(game))

    def draw(self, moves: int, rng: np.random.Generator) -> Turns:
        """The newest game, and random ones until there are so many moves."""
        rows = self._rows[[-1, *rng.integers(len(self), size=moves)]]
        return _turns(rows[: np.searchsorted((rows[:, 1:] != NONE).sum(1).cumsum(), moves) + 1])

    def _row(self, game: Game) -> NDArray[np.int8]:
        row = np.full((1, self._size + 1), NONE, np.int8)
        row[0, : len(game.moves) + 1] = game.outcome.score((len(game.moves) - 1) % 2), *game.moves
        return row

    def footprint(self) -> int:
        return self._rows.nbytes + self._matches.nbytes

    def dump(self) -> Arrays:
        return {"replay": self._rows, "replay_matches": self._matches}

    def load(self, arrays: Arrays) -> None:
        self._rows, self._matches = arrays["replay"], arrays["replay_matches"].copy()


def _turns(rows: NDArray[np.int8]) -> Turns:
    moves = rows[:, 1:].astype(np.int64)
    made, of_x = moves != NONE, np.arange(moves.shape[1]) % 2 == 0
    marks = made * (1 << moves.clip(0))
    taken = marks.cumsum(1) - marks
    mine = taken & np.where(of_x, marks[:, ::2].sum(1, keepdims=True), marks[:, 1::2].sum(1, keepdims=True))
    results = np.full(made.sum(), np.nan)
    results[made.sum(1).cumsum() - 1] = rows[:, 0]
    return Turns(mine[made], (taken ^ mine)[made], moves[made], results)
