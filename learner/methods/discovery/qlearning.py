"""Instinct: deep Q-learning, with experience replay, lambda-returns and a target network.

    value of a move = the result                                   if it ended the game
                      -gamma * the value of the opponent's reply   if not

Only moves that were really played are learned from.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np
from threadpoolctl import ThreadpoolController

from learner.games.board import Game, Grid, Integers, Position, Squares, after, halves
from learner.methods.base import Arrays, RunawayError
from learner.methods.discovery import gnn, muon
from learner.methods.discovery.encoding import Floats, Graph
from learner.methods.discovery.replay import Replay, Turns
from learner.methods.discovery.settings import SETTINGS, Settings
from learner.methods.discovery.shapes import Shapes

Values: TypeAlias = dict[int, float]
"""Of each legal move: about 1 if it wins, and about -1 if it loses."""

DIGITS = 3
"""Values are rounded, so that moves which are alike stay tied."""
AT_ONCE = 2800
"""How many squares, of all its positions, go through the network in one pass. More fall out of the cache."""
SECOND_OPINION = 0.75
"""Its share in a move's value."""
DOUBT = 0.3
"""In self-play, a move that looks this much worse than the best gets no second opinion."""
NEAR = 0.1
"""A played move that is this near to the best is taken for no slip."""
FAIR = 0.03
"""Added to each error, so that a move which it has right still has a chance of being studied."""
MATCH_TAU = 0.08
"""The least `tau` in the study of a match, so that the next match shows what this one taught."""
SETTLING = 10
"""At first the network that plays follows the student closely: half of the way at this age."""
SHYNESS = 0.02
"""What a move loses in value for each point by which its habit's score is below zero. A small board has none, since
memory there soon proves which move of a lost game was to blame."""
HEAVIEST = 1000
"""Of a weight, and of its momentum. Larger ones could overflow in the network's layers. Trained ones stay under 10."""


class QLearner:
    def __init__(self, grid: Grid, shapes: Shapes, settings: Settings, small: bool) -> None:
        self.shapes, self.settings, self._small = shapes, settings, small
        self.shyness = 0.0 if small else SHYNESS
        self.games = 0
        self.target = self._newborn()
        """A running average of the student's weights. Being steadier, it plays and sets the targets."""
        self._graph = Graph(grid, ())
        self.rest()

    def _newborn(self) -> Floats:
        return gnn.blank(self.settings.layers, self.settings.hidden_size)

    def rest(self) -> None:
        """Drop all that only studying needs."""
        self.student, self.momentum = self.target.copy(), np.zeros_like(self.target)
        self.replay = Replay(self._graph.grid.size, self.settings.buffer_size)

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
        return self.rate(positions, seen)

    def rate(self, positions: Sequence[Position], seen: dict[Position, Values], hasty: bool = False) -> list[Values]:
        """First impressions, with a second opinion of the best few moves: the worth of the position that each leaves.

        `seen` collects the first impressions, and holds for as long as it learns nothing. Self-play is `hasty`.
        """
        precision = np.float32 if hasty and not self._small else np.float64
        top_k, within = (self.settings.top_k // 2, DOUBT) if hasty else (self.settings.top_k, np.inf)
        self._glance(positions, seen, precision)
        goes_on = self.graph.goes_on
        leads = [{s: to for s in _top(seen[p], top_k, within) if goes_on(to := after(p, s))} for p in positions]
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
            values = self._foresee(mine, yours, precision)
        for position, row in zip(new, values.round(2 * DIGITS).tolist(), strict=True):
            seen[position] = {square: row[square] for square in self.graph.grid.legal_moves(position)}

    def _foresee(self, mine: Integers, yours: Integers, precision: type[np.floating]) -> Floats:
        """The target network's values, by position and square. A move that is not legal has NaN."""
        values = np.full((len(mine), self.graph.grid.size), np.nan, precision)
        for some in self._pieces(len(mine)):
            batch = self.graph.encode(mine[some], yours[some], precision)
            values[some][batch.moves] = gnn.forward(self.target, batch).values
        return values

    def _pieces(self, count: int) -> list[slice]:
        """Of about equal length."""
        pieces = -(-count * self.graph.grid.size // AT_ONCE)
        return [slice(count * n // pieces, count * (n + 1) // pieces) for n in range(pieces)]

    def _worth(self, best: float, mean: float) -> float:
        """A move's value, given those of the replies. A few careless ones make it like the draws that set traps."""
        return -self.settings.gamma * (best + self.settings.opponent_epsilon * (mean - best))

    # Learning

    def surprise(self, game: Game) -> float:
        """How wrong it was about a game's moves: the sum of its squared errors."""
        with _threads().limit(limits=1):
            targets, guesses = self._returns(self.replay.turns_of(game))
        return float(((targets - guesses) ** 2).sum())

    def learn(self, game: Game, effort: int) -> None:
        """Keep a game, and study it so many times. The random draws are seeded, so a log always replays alike."""
        rng = np.random.default_rng([self.games, *game.moves])
        if not self.games:
            self.target = gnn.initial(self.target, rng)
            self.rest()
        elif 0 < self.settings.grows_at <= self.games and self.target.shape == self._newborn().shape:
            fresh = gnn.initial(gnn.larger(self.target), rng)
            self.target, self.student = gnn.grown(self.target, fresh), gnn.grown(self.student, fresh)
            self.momentum = np.zeros_like(fresh)
        self.replay.add(game)
        tau = self.settings.tau / max(1, self.games / self.settings.learning_rate_half_life)
        for _ in range(effort if self.settings.gradient_steps else 0):
            with _threads().limit(limits=1):
                self._study(rng, tau if game.match is None else max(tau, MATCH_TAU))
        self.games += 1
        if game.match is None:
            self._require_balance()

    def _require_balance(self) -> None:
        """Momentum runs away long before the weights do. At the usual rate, a spike in it passes."""
        rate = self.settings.learning_rate
        watched = [self.student, self.momentum] if rate > SETTINGS.learning_rate else [self.student]
        if not np.abs(watched).max() <= HEAVIEST:
            raise RunawayError(f"has diverged: learning_rate={rate} is too high for this game and these settings")

    def _study(self, rng: np.random.Generator, tau: float) -> None:
        """The newest game, and as many old ones as fill the batches."""
        settings = self.settings
        mine, yours, squares, _ = turns = self.replay.draw(settings.gradient_steps * settings.batch_size, rng)
        targets, guesses = self._returns(turns)
        chances = _chances(np.abs(targets - guesses), settings.focus)
        (chosen,) = (rng.random(len(chances)) < chances).nonzero()
        # Dividing by its chance makes each move count for those like it that were passed over.
        weights = settings.gradient_steps / len(chances) / chances

        rate = settings.learning_rate / (1 + self.games / settings.learning_rate_half_life)
        for drawn in np.array_split(rng.permutation(chosen), settings.gradient_steps):
            gradient = np.zeros_like(self.student)
            for some in map(drawn.__getitem__, self._pieces(len(drawn))):
                batch = self.graph.encode(mine[some], yours[some])
                done = gnn.forward(self.student, batch)
                played, errors = batch.moves[1] == squares[some][batch.moves[0]], np.zeros_like(done.values)
                errors[played] = (done.values[played] - targets[some]) * weights[some]
                gradient += gnn.gradient(self.student, batch, done, errors)
            self.student *= 1 - settings.weight_decay * rate
            muon.step(self.student, self.momentum, gradient, rate)
        self.target += max(tau, 1 / (1 + self.games / SETTLING)) * (self.student - self.target)

    def _returns(self, turns: Turns) -> tuple[Floats, Floats]:
        """The target of each played move, backed up from the end of its game, and what it takes the move for now."""
        mine, yours, squares, results = turns
        values = self._foresee(mine, yours, np.float32)
        played, others = (np.arange(len(squares)), squares), ~np.isnan(values)
        means = values.mean(1, where=others).tolist()
        others[played] = False
        guesses, rivals = values[played].tolist(), values.max(1, where=others, initial=-1).tolist()

        targets = results.copy()
        for turn in np.isnan(results).nonzero()[0][::-1].tolist():
            reply = guesses[turn + 1] + self.settings.td_lambda * (targets[turn + 1] - guesses[turn + 1])
            best = max(reply, rivals[turn + 1])
            targets[turn] = self._worth((best + reply) / 2 if best - reply < NEAR else best, means[turn + 1])
        return targets, np.array(guesses)

    def footprint(self) -> int:
        return 3 * self.target.nbytes + self.replay.footprint()

    def dump(self) -> Arrays:
        arrays = {"network": self.target, "studied": np.array(self.games), **self.replay.dump()}
        return arrays | ({"student": np.stack([self.student, self.momentum])} if len(self.replay) else {})

    def load(self, arrays: Arrays) -> None:
        network, young = arrays["network"], self._newborn()
        self.target = network.reshape((young if network.size == young.size else gnn.larger(young)).shape).copy()
        self.rest()
        self.games = int(arrays["studied"])
        self.replay.load(arrays)
        if len(self.replay):
            self.student, self.momentum = arrays["student"].copy()


def _chances(errors: Floats, share: float) -> Floats:
    """Of each move being studied: about this share in all, and higher where it is more wrong."""
    chances = errors + FAIR if share < 1 else np.ones_like(errors)
    for _ in range(4):  # What a chance has over 1 goes to the others.
        chances = np.minimum(1, chances * share / chances.mean())
    return chances


def _top(values: Values, k: int, within: float) -> list[int]:
    """The k best moves and any that tie with the last of them, if they are `within` so much of the best."""
    least = min(sorted(values.values(), reverse=True)[:k], default=np.inf)
    least = max(least, max(values.values()) - within)
    return [square for square, value in values.items() if value >= least]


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
