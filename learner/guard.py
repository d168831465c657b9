"""Stands between a brain and a method from elsewhere, so that whatever the method does wrong is a `MethodError`."""

import math
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from operator import index
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from learner.games.board import Game, Grid, Player, Position, to_text
from learner.methods.base import Arrays, Basis, Change, ChangeKind, Learner, Proof, Rating, RunawayError, Thought

RESERVED = ("about", "file", "allow_pickle")
"""Names that a snapshot needs for itself."""
ASKED_TWICE = 1000
SAMPLES = (
    "gave two answers in {position}, so the exam cannot judge it. `think` must not sample: return every move that it "
    "might choose, as `best(values)` does, and set `practice_exploration` for random moves in practice"
)


class MethodError(Exception):
    """A method is missing or has misbehaved."""

    def __init__(self, method: str, fault: str) -> None:
        super().__init__(method, fault)
        self.method, self.fault = method, fault

    def __str__(self) -> str:
        return f"the {self.method} method {self.fault}"


def teach(method: str, learner: Learner, game: Game) -> list[Change]:
    try:
        return learner.learn(game)
    except RunawayError as error:
        raise MethodError(method, str(error)) from None


@contextmanager
def blamed_on(method: str, doing: str) -> Iterator[None]:
    try:
        yield
    except MethodError:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [frame for frame in frames if Path(__file__).parent not in Path(frame.filename).parents]
        theirs = [
            frame for frame in theirs if not frame.filename.startswith(("<", contextmanager.__code__.co_filename))
        ]
        # The first is in the method's own file, though the error may come from a library that it called.
        own = [frame for frame in theirs if frame.filename == theirs[0].filename]
        where = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
        raise MethodError(method, f"failed in {doing}: {type(error).__name__}: {error}{where}") from error


class Guard:
    """It passes for the learner that it holds. The answers on which play rests are checked."""

    def __init__(self, name: str, make: Callable[[], Learner], grid: Grid) -> None:
        self.name, self._make, self._grid = name, make, grid
        self.size, self._doubt = self._grid.size, ASKED_TWICE
        with blamed_on(name, "__init__"):
            self._held = make()

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._held, name)
        return blamed_on(self.name, name)(found) if callable(getattr(Learner, name, None)) else found

    def __reduce__(self) -> tuple[Any, ...]:
        """It travels as its arrays, since the learner may hold what cannot be pickled."""
        return Guard, (self.name, self._make, self._grid), (self.dump(),)

    def __setstate__(self, state: tuple[Arrays]) -> None:
        self.load(*state)

    def think(self, position: Position) -> Thought:
        with blamed_on(self.name, "think"):
            return self._thought(position, self._held.think(position))

    def options(self, position: Position) -> Sequence[int]:
        with blamed_on(self.name, "think"):
            return self._legal(position, self._held.options(position))

    def survey(self, positions: Sequence[Position]) -> list[Sequence[int]]:
        """The exam asks this, and would take a sampled move for the only one. So it asks twice, at first."""
        with blamed_on(self.name, "think"):
            answers: list[Sequence[int]] = [
                self._legal(*pair) for pair in zip(positions, self._held.survey(positions), strict=True)
            ]
            again = positions[: max(1, self._doubt)]
            self._doubt -= len(again)
            for position, first, second in zip(again, answers, self._held.survey(again), strict=False):
                if set(first) != set(second):
                    raise MethodError(self.name, SAMPLES.format(position=to_text(position, self.size)))
        return answers

    def choose(self, position: Position, rng: Random) -> int:
        return self._player(self._held.choose)(position, rng)

    def decide(self, position: Position, rng: Random) -> tuple[int, Thought]:
        with blamed_on(self.name, "think"):
            square, thought = self._held.decide(position, rng)
            return self._legal(position, [square])[0], self._thought(position, thought)

    def self_play(self) -> tuple[Player, Player]:
        with blamed_on(self.name, "self_play"):
            x, o = self._held.self_play()
        return self._player(x), self._player(o)

    def learn(self, game: Game) -> list[Change]:
        with blamed_on(self.name, "learn"):
            return [Change(ChangeKind(kind), *map(index, rest)) for kind, *rest in self._held.learn(game) or ()]

    def dump(self) -> Arrays:
        return self._plain(self._held.dump)

    def dump_for_play(self) -> Arrays:
        return self._plain(self._held.dump_for_play)

    def _plain(self, dump: Callable[[], Arrays]) -> Arrays:
        with blamed_on(self.name, "dump"):
            arrays = {name: np.asarray(array) for name, array in dump().items()}
        for name, array in arrays.items():
            if not isinstance(name, str) or name in RESERVED:
                raise MethodError(self.name, f"cannot dump an array called {name!r}; give it another name")
            if array.dtype.hasobject:
                raise MethodError(self.name, f"dumped Python objects as {name!r}; a snapshot holds only plain arrays")
        return arrays

    def _player(self, player: Player) -> Player:
        def play(position: Position, rng: Random) -> int:
            with blamed_on(self.name, "choosing a move"):
                return self._legal(position, [player(position, rng)])[0]

        return play

    def _legal(self, position: Position, options: Sequence[int]) -> list[int]:
        squares, free = list(dict.fromkeys(map(index, options))), self._grid.legal_moves(position)
        if not squares or not set(squares) <= set(free):
            fault = f"an illegal move, {next(s for s in squares if s not in free)}," if squares else "no move"
            raise MethodError(self.name, f"offered {fault} in {to_text(position, self.size)}")
        return squares

    def _thought(self, position: Position, thought: Thought) -> Thought:
        """In plain types, with one rating from -1 to 1 for each legal move."""
        given = {rating.square: rating for rating in thought.ratings}
        ratings = []
        for square in self._grid.legal_moves(position):
            _, value, proof, habit = given.get(square, Rating(square, None))
            value = None if value is None or math.isnan(value) else max(-1.0, min(1.0, float(value)))
            ratings.append(Rating(square, value, proof and Proof(proof), bool(habit)))
        return Thought(ratings, self._legal(position, thought.options), Basis(thought.basis))
