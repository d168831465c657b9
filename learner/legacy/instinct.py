"""A feel for moves of which nothing is proved: deep Q-learning, on replayed moves, with a book of its own errors.

    value of a move = the result                                      if it ended the game
                      -discount * the value of the opponent's reply   if not

Only moves that were really played are learned from.
"""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from learner.games.board import HALF, MAX_SQUARES, Game, Position, legal_moves, mover
from learner.legacy.adam import Adam
from learner.legacy.book import Book
from learner.legacy.graph import Floats, Graph, Integers
from learner.legacy.network import Network
from learner.legacy.replay import GOES_ON, Replay
from learner.legacy.symmetry import symmetries
from learner.legacy.tuning import TUNING, Tuning
from learner.methods.base import Arrays
from learner.methods.discovery.shapes import Shapes

DIGITS = 3
"""Values are rounded, so that moves which are alike stay tied."""
SURVEYED = 32
"""How many positions it rates at once. Larger arrays fall out of the processor's cache."""


class Instinct:
    def __init__(self, size: int, shapes: Shapes, tuning: Tuning = TUNING) -> None:
        self.size, self.shapes, self.tuning = size, shapes, tuning
        self.study = study = tuning.study(size)
        self.shyness, self.sets_traps = study.shyness, study.carelessness > 0
        self.games = 0
        self.average = Network(study.rounds, study.width)
        """A running average of the student's weights. Being steadier, it plays and sets the targets."""
        self.book = Book(size, study.book, study.tolerance)
        self._graph = Graph(size, ())
        self.rest()

    def rest(self) -> None:
        """Drop all that only studying needs."""
        self.student = self.average.with_weights(self.average.weights.copy())
        self.adam = Adam(np.zeros_like(self.average.weights), np.zeros_like(self.average.weights))
        self.replay = Replay(self.study.replay)

    @property
    def weights(self) -> list[float]:
        weights: list[float] = self.average.weights.tolist()
        return weights

    @property
    def has_a_feel(self) -> bool:
        return bool(self.average.layers[-1].any())

    def values(self, position: Position, squares: Iterable[int]) -> dict[int, float]:
        """The value of each of these moves: about 1 if it wins, and about -1 if it loses."""
        values = self.survey([position])[0]
        return {square: values[square] for square in squares}

    def survey(self, positions: Sequence[Position]) -> list[list[float]]:
        """The value of every square in each position. Those of taken squares mean nothing."""
        with _threads().limit(limits=1) if len(positions) > 1 else nullcontext():
            rows: list[list[float]] = self._consider(np.array(positions)).round(DIGITS).tolist() if positions else []
        return rows

    def glance(self, position: Position) -> dict[int, float]:
        """Its first impression of each legal move."""
        values = self._rate(np.array([position]), np.float32)[0].tolist()
        return {square: values[square] for square in legal_moves(position, self.size)}

    def _consider(self, positions: Integers) -> Floats:
        """Its first impressions, with a second opinion of the best few moves: the worth of the position each leaves."""
        graph, values = self.graph, self._rate_precisely(positions).round(2 * DIGITS)
        if candidates := min(self.study.candidates, self.size):
            ranked = np.where(graph.free(positions), values, -np.inf)
            rows, squares = np.nonzero((ranked >= np.sort(ranked)[:, -candidates, None]) & (ranked > -np.inf))
            following = _after(positions[rows], squares)
            if (goes_on := graph.goes_on(following)).any():
                moves = rows[goes_on], squares[goes_on]
                # In an exam, many orders of moves lead to the same position.
                different, places = np.unique(following[goes_on], return_inverse=True)
                second = self._worth(self._rate_precisely(different), graph.free(different))
                values[moves] = (values[moves] + second[places]) / 2
        return values

    def _rate_precisely(self, positions: Integers) -> Floats:
        """In double precision, every machine rounds to the same figures and so plays the same moves."""
        starts = range(0, len(positions), SURVEYED)
        return np.concatenate([self._rate(positions[start : start + SURVEYED], np.float64) for start in starts])

    def learn(self, game: Game, positions: Sequence[Position], steps: int | None = None) -> None:
        """Take a game in, and then study for some steps. The random draws are seeded, so a log always replays alike."""
        rng = np.random.default_rng([self.games, *game.moves])
        if not self.games:
            self.student.randomise(rng)
            self.average.weights[:] = self.student.weights
        with _threads().limit(limits=1):
            self.replay.add(game, positions, self._review(game, np.array(positions[:-1])))
            self._study(self.study.steps if steps is None else steps, rng)
        self.games += 1

    def _review(self, game: Game, positions: Integers) -> Floats:
        """Back the result up along the game and into the book. Returns the network's error at each move."""
        boards = self.graph.boards(positions, np.float32)
        guesses, keys = self.average.forward(boards).values, self.book.keys(positions)
        values, errors = self.book.correct(keys, guesses), np.zeros(len(positions))
        target = float(game.outcome.score(mover(int(positions[-1]))))
        for turn, square in reversed(list(enumerate(game.moves))):
            key, guess = int(keys[turn, square]), float(guesses[turn, square])
            self.book.write(key, target, guess)
            errors[turn] = abs(target - guess)
            values[turn, keys[turn] == key] = target
            target = float(self._worth(values[turn], boards.free[turn]))
        return errors

    def _study(self, steps: int, rng: np.random.Generator) -> None:
        study, replay = self.study, self.replay
        rate = study.rate / (1 + self.games / study.rate_halves_after)
        for drawn in replay.draw(rng, steps * study.batch, study.least_priority).reshape(steps, study.batch):
            positions, squares = replay.positions[drawn], replay.squares[drawn].astype(np.int64)
            played = np.arange(study.batch), squares
            following = _after(positions, squares)
            replies = self._worth(self._rate(following, np.float32), self.graph.free(following))
            targets = np.where(replay.results[drawn] == GOES_ON, replies, replay.results[drawn])

            forward = self.student.forward(self.graph.boards(positions, np.float32))
            guesses, errors = forward.values[played], np.zeros_like(forward.values)
            errors[played] = guesses - targets
            self.adam.step(self.student.weights, self.student.gradient(forward, errors / study.batch), rate)

            replay.errors[drawn] = abs(errors[played])
            if self.book.entries:
                keys = self.book.keys(positions)[played]
                for key, target, guess in zip(keys.tolist(), targets.tolist(), guesses.tolist(), strict=True):
                    if key in self.book.entries:
                        self.book.write(key, target, guess)
        if steps:
            share = max(study.averaging, 1 / (1 + self.games / study.settling))
            self.average.weights += share * (self.student.weights - self.average.weights)

    def _rate(self, positions: Integers, precision: type[np.floating]) -> Floats:
        guesses = self.average.forward(self.graph.boards(positions, precision)).values
        return self.book.correct(self.book.keys(positions), guesses) if self.book.entries else guesses

    def _worth(self, replies: Floats, free: Floats) -> Floats:
        """What a move is worth, given the values of the replies to it.

        It expects the best reply, or now and then a careless one. So among drawn moves it likes those that set traps.
        """
        best = np.where(free, replies, -1).max(-1)
        careless = (replies * free).sum(-1) / np.maximum(free.sum(-1), 1)
        worth: Floats = -self.study.discount * (best + self.study.carelessness * (careless - best))
        return worth

    @property
    def graph(self) -> Graph:
        """The squares and the shapes that it now believes in."""
        if self._graph.shapes != (believed := self.shapes.believed):
            self._graph = Graph(self.size, believed)
            if self.study.book and self.tuning.symmetry:
                self.book.assume(symmetries(self.size, believed))
        return self._graph

    def footprint(self) -> int:
        return 20 * self.average.weights.size + 15 * len(self.replay.positions) + 130 * len(self.book.entries)

    def dump(self) -> Arrays:
        arrays = {"network": self.average.weights, "studied": np.array([self.games, self.adam.steps])}
        if self.adam.steps:
            arrays["student"] = np.stack([self.student.weights, self.adam.mean, self.adam.square])
        return {**arrays, **self.replay.dump(), **self.book.dump()}

    def load(self, arrays: Arrays) -> None:
        self.average = self.average.with_weights(arrays["network"].copy())
        self.rest()
        self.games, self.adam.steps = arrays["studied"].tolist()
        if self.adam.steps:
            self.student.weights[:], self.adam.mean[:], self.adam.square[:] = arrays["student"]
        self.replay.load(arrays)
        self.book.load(arrays)


def _after(positions: Integers, squares: Integers) -> Integers:
    return positions >> MAX_SQUARES | (positions & HALF | 1 << squares) << MAX_SQUARES


_threads = cache(ThreadpoolController)
"""These matrices are too small to gain from more threads than one. The others would only spin."""
