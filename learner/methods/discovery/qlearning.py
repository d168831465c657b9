"""Instinct: deep Q-learning, with experience replay, lambda-returns and a target network.

    value of a move = the result                                   if it ended the game
                      -gamma * the value of the opponent's reply   if not

Only moves that were really played are learned from.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from learner.games.board import Game, Grid, Integers, Position, Squares, after, halves
from learner.methods.base import Arrays, RunawayError
from learner.methods.discovery import gnn, muon
from learner.methods.discovery.encoding import Floats, Graph
from learner.methods.discovery.settings import SETTINGS, Settings
from learner.methods.discovery.shapes import Shapes

Values: TypeAlias = dict[int, float]
"""Of each legal move: about 1 if it wins, and about -1 if it loses."""

DIGITS = 3
"""Values are rounded, so that moves which are alike stay tied."""
AT_ONCE = 1400
"""How many squares, of all its positions, go through the network in one pass. More fall out of the cache."""
SECOND_OPINION = 0.75
"""Its share in a move's value."""
NEAR = 0.1
"""A played move that is this near to the best is taken for no slip."""
SETTLING = 10
"""At first the network that plays follows the student closely: half of the way at this age."""
SHYNESS = 0.02
"""What a move loses in value for each point by which its habit's score is below zero. A small board has none, since
memory there soon proves which move of a lost game was to blame."""
HEAVIEST = 1000
"""Of a weight, and of its momentum. Larger ones could overflow in the network's layers. Trained ones stay under 10."""
NO_MOVE = -1


class QLearner:
    def __init__(self, grid: Grid, shapes: Shapes, settings: Settings, small: bool) -> None:
        self.shapes, self.settings, self._small = shapes, settings, small
        self.shyness = 0.0 if small else SHYNESS
        self.games = 0
        self.target = gnn.blank(settings.layers, settings.hidden_size)
        """A running average of the student's weights. Being steadier, it plays and sets the targets."""
        self._graph = Graph(grid, ())
        self.rest()

    def rest(self) -> None:
        """Drop all that only studying needs."""
        self.student, self.momentum = self.target.copy(), np.zeros_like(self.target)
        self.replay = np.zeros((0, self._graph.grid.size + 1), np.int8)
        """A row for each game, oldest first: its result for who moved last, and its moves."""

    @property
    def graph(self) -> Graph:
        if self._graph.shapes != self.shapes.believed:
            self._graph = Graph(self._graph.grid, self.shapes.believed)
        return self._graph

    # Rating

    @property
    def has_a_feel(self) -> bool:
        return bool(self.target[gnn.OUTPUT].any())

    def survey(self, positions: Sequence[Position]) -> list[Values]:
        """In double precision, every machine rounds to the same figures, and so plays the same moves."""
        seen = _impressions(self.target.tobytes(), self.graph.grid, self.graph.shapes) if self._small else {}
        return self.rate(positions, self.settings.top_k, seen, exact=True)

    def rate(
        self, positions: Sequence[Position], top_k: int, seen: dict[Position, Values], exact: bool = False
    ) -> list[Values]:
        """First impressions, with a second opinion of the best few moves: the worth of the position that each leaves.

        `seen` collects the first impressions, and holds for as long as it learns nothing.
        """
        precision = np.float64 if exact or self._small else np.float32
        self._glance(positions, seen, precision)
        goes_on = self.graph.goes_on
        leads = [{s: to for s in _top(seen[p], top_k) if goes_on(to := after(p, s))} for p in positions]
        self._glance([following for lead in leads for following in lead.values()], seen, precision)
        rated = [dict(seen[position]) for position in positions]
        for values, lead in zip(rated, leads, strict=True):
            for square, following in lead.items():
                replies = seen[following].values()
                worth = self._worth(max(replies), sum(replies) / len(replies))
                values[square] += SECOND_OPINION * (worth - values[square])
        return [{square: round(value, DIGITS) for square, value in values.items()} for values in rated]

    def _glance(
        self, positions: Iterable[Position], seen: dict[Position, Values], precision: type[np.floating]
    ) -> None:
        if not (new := [position for position in dict.fromkeys(positions) if position not in seen]):
            return
        mine, yours = np.array(list(map(halves, new))).T
        with _threads().limit(limits=1):
            values, legal = self._foresee(mine, yours, precision)
        for position, row, squares in zip(new, values.T.round(2 * DIGITS).tolist(), legal.T, strict=True):
            seen[position] = {square: row[square] for square in squares.nonzero()[0].tolist()}

    def _foresee(
        self, mine: Integers, yours: Integers, precision: type[np.floating]
    ) -> tuple[Floats, NDArray[np.bool]]:
        """By square and position: the target network's values, and which moves are legal."""
        batches = (self.graph.encode(mine[some], yours[some], precision) for some in self._pieces(len(mine)))
        values, legal = zip(*((gnn.forward(self.target, batch).values, batch.legal) for batch in batches), strict=True)
        return np.hstack(values), np.hstack(legal)

    def _pieces(self, count: int) -> list[slice]:
        """Of about equal length."""
        pieces = -(-count * self.graph.grid.size // AT_ONCE)
        return [slice(count * n // pieces, count * (n + 1) // pieces) for n in range(pieces)]

    def _worth(self, best: float, mean: float) -> float:
        """A move's value, given those of the replies. A few careless ones make it like the draws that set traps."""
        return -self.settings.gamma * (best + self.settings.opponent_epsilon * (mean - best))

    # Learning

    def learn(self, game: Game, effort: int) -> None:
        """Keep a game, and study it so many times. The random draws are seeded, so a log always replays alike."""
        rng = np.random.default_rng([self.games, *game.moves])
        if not self.games:
            self.target = gnn.initial(self.target, rng)
            self.rest()
        row = np.full((1, self.replay.shape[1]), NO_MOVE, np.int8)
        row[0, : len(game.moves) + 1] = game.outcome.score((len(game.moves) - 1) % 2), *game.moves
        self.replay = np.concatenate([self.replay, row])[-self.settings.buffer_size :]
        for _ in range(effort if self.settings.gradient_steps else 0):
            with _threads().limit(limits=1):
                self._study(rng)
        self.games += 1
        if game.match is None:
            self._require_balance()

    def _require_balance(self) -> None:
        """Momentum runs away long before the weights do. At the usual rate, a spike in it passes."""
        rate = self.settings.learning_rate
        watched = [self.student, self.momentum] if rate > SETTINGS.learning_rate else [self.student]
        if not np.abs(watched).max() <= HEAVIEST:
            raise RunawayError(f"has diverged: learning_rate={rate} is too high for this game and these settings")

    def _study(self, rng: np.random.Generator) -> None:
        """The newest game, and as many old ones as fill the batches."""
        settings = self.settings
        wanted = settings.gradient_steps * settings.batch_size
        games = self.replay[[-1, *rng.integers(len(self.replay), size=wanted)]]
        games = games[: np.searchsorted((games[:, 1:] != NO_MOVE).sum(1).cumsum(), wanted) + 1]
        mine, yours, squares, results = _turns(games)
        targets = self._returns(mine, yours, squares, results)

        rate = settings.learning_rate / (1 + self.games / settings.learning_rate_half_life)
        for drawn in np.array_split(rng.permutation(len(squares)), settings.gradient_steps):
            gradient = np.zeros_like(self.student)
            for some in map(drawn.__getitem__, self._pieces(len(drawn))):
                batch = self.graph.encode(mine[some], yours[some])
                done = gnn.forward(self.student, batch)
                played, errors = (squares[some], np.arange(len(some))), np.zeros_like(done.values)
                errors[played] = (done.values[played] - targets[some]) / len(drawn)
                gradient += gnn.gradient(self.student, batch, done, errors)
            muon.step(self.student, self.momentum, gradient, rate)
        self.target += max(settings.tau, 1 / (1 + self.games / SETTLING)) * (self.student - self.target)

    def _returns(self, mine: Integers, yours: Integers, squares: Integers, results: Floats) -> Floats:
        """The target of each played move, backed up from the end of its game."""
        values, others = self._foresee(mine, yours, np.float32)
        played = squares, np.arange(len(squares))
        means = values.mean(0, where=others).tolist()
        others[played] = False
        guesses, rivals = values[played].tolist(), values.max(0, where=others, initial=-1).tolist()

        targets = results.copy()
        for turn in np.isnan(results).nonzero()[0][::-1].tolist():
            reply = guesses[turn + 1] + self.settings.td_lambda * (targets[turn + 1] - guesses[turn + 1])
            best = max(reply, rivals[turn + 1])
            targets[turn] = self._worth((best + reply) / 2 if best - reply < NEAR else best, means[turn + 1])
        return targets

    def footprint(self) -> int:
        return 3 * self.target.nbytes + self.replay.nbytes

    def dump(self) -> Arrays:
        arrays = {"network": self.target, "studied": np.array(self.games), "replay": self.replay}
        return arrays | ({"student": np.stack([self.student, self.momentum])} if len(self.replay) else {})

    def load(self, arrays: Arrays) -> None:
        self.target = arrays["network"].reshape(self.target.shape).copy()
        self.rest()
        self.games, self.replay = int(arrays["studied"]), arrays["replay"]
        if len(self.replay):
            self.student, self.momentum = arrays["student"].copy()


def _top(values: Values, k: int) -> list[int]:
    """The k best moves, and any that tie with the last of them."""
    least = min(sorted(values.values(), reverse=True)[:k], default=np.inf)
    return [square for square, value in values.items() if value >= least]


def _turns(games: NDArray[np.int8]) -> tuple[Integers, Integers, Integers, Floats]:
    """For each move of these games: the mover's marks before it, the other's, its square, and the result or NaN."""
    moves = games[:, 1:].astype(np.int64)
    made, of_x = moves != NO_MOVE, np.arange(moves.shape[1]) % 2 == 0
    marks = made * (1 << moves.clip(0))
    taken = marks.cumsum(1) - marks
    mine = taken & np.where(of_x, marks[:, ::2].sum(1, keepdims=True), marks[:, 1::2].sum(1, keepdims=True))
    results = np.full(made.sum(), np.nan)
    results[made.sum(1).cumsum() - 1] = games[:, 0]
    return mine[made], (taken ^ mine)[made], moves[made], results


@lru_cache(maxsize=1)
def _impressions(weights: bytes, grid: Grid, shapes: frozenset[Squares]) -> dict[Position, Values]:
    """On a small board, the exam and the proof ask one network about the same few positions again and again."""
    return {}


@cache
def _threads() -> ThreadpoolController:
    """These matrices are too small to gain from more threads than one. The others would only spin."""
    # Once glibc has freed a block this large, it keeps smaller ones, instead of asking the system for them each time.
    np.empty(8 << 20, np.uint8)
    return ThreadpoolController()
