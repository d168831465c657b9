"""The instinct of snapshot format 1, kept only for the brains that were raised with it. No newborn has one.

This is the one place with tactics written by hand: a linear function of threats and forks. It goes on choosing a
released brain's moves while the network studies, and is dropped once the network has overtaken it.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from operator import mul
from random import Random
from typing import TypeAlias

import numpy as np

from learner.games.board import HALF, MAX_SQUARES, Game, Player, Position, Squares, best, legal_moves, mover, squares_in
from learner.legacy.instinct import Instinct
from learner.legacy.tuning import TUNING, Tuning
from learner.methods.base import Arrays
from learner.methods.discovery.memory import Memory
from learner.methods.discovery.shapes import Shapes

Features: TypeAlias = tuple[float, ...]

# A fork is two different squares, each of which would complete a shape.
NAMES = (
    "I complete a shape",
    "any other move",
    "you can complete one",
    "I have a fork",
    "you can make a fork",
    "mine, 1 to go",
    "mine, 2 to go",
    "mine, 3 to go",
    "yours, 2 to go",
    "yours, 3 to go",
)
COMPLETES: Features = (1.0,) + (0.0,) * (len(NAMES) - 1)


class StandIn:
    shyness, sets_traps = 0.0, False

    def __init__(self, size: int, shapes: Shapes) -> None:
        self.size, self.shapes = size, shapes
        self.tuning = shapes.tuning if isinstance(shapes.tuning, Tuning) else TUNING
        self.weights = [0.0] * len(NAMES)
        self.games = 0
        self.trials: list[int] = []
        """The network's latest results against it."""

    @property
    def has_a_feel(self) -> bool:
        return any(self.weights)

    def values(self, position: Position, squares: Iterable[int]) -> dict[int, float]:
        """V = w · x for each of these moves."""
        w, x = self.weights, describe(self.shapes.suspected, self.size, position)
        return {square: sum(map(mul, w, x[square])) for square in squares}

    def learn(self, game: Game, positions: Sequence[Position], memory: Memory) -> None:
        """Q-learning, backwards through the game. It skips the games that it always did."""
        lost = game.side is not None and game.outcome.score(game.side) < 0
        if memory.proof_closed or not (game.match is None or lost or self.shapes.calm == 0):
            return
        tuning = self.tuning
        step = max(tuning.last_step, tuning.first_step / (1 + self.games / tuning.step_halves_after))
        w, target = self.weights, float(-game.outcome.score(mover(positions[-1])))
        for position, played in zip(positions[-2::-1], game.moves[::-1], strict=True):
            moves = describe(self.shapes.suspected, self.size, position)
            x = moves[played]
            correction = step * (target - sum(map(mul, w, x))) / sum(map(mul, x, x))
            w = [weight + correction * feature for weight, feature in zip(w, x, strict=True)]
            reply = max([sum(map(mul, w, x)) for x in moves.values()])
            target = -tuning.discount * max(-1.0, min(1.0, reply))
        self.weights = w
        self.games += 1

    def trial(self, instinct: Instinct) -> tuple[Player, Player] | None:
        """If the next game of self-play is to be the network against the stand-in: X and O."""
        if (side := self._side_on_trial(instinct)) is None:
            return None

        def player(feel: "Instinct | StandIn") -> Player:
            def play(position: Position, rng: Random) -> int:
                free = legal_moves(position, self.size)
                # Each side's first move is random, or every trial would be the same game.
                return rng.choice(free if position.bit_count() < 2 else best(feel.values(position, free)))

            return play

        return (player(self), player(instinct)) if side else (player(instinct), player(self))

    def judge(self, game: Game, instinct: Instinct) -> None:
        if game.match is None and game.side is None and (side := self._side_on_trial(instinct)) is not None:
            self.trials = [*self.trials, game.outcome.score(side)][-self.tuning.trial_games :]

    def _side_on_trial(self, instinct: Instinct) -> int | None:
        number, remainder = divmod(instinct.games - self.tuning.apprenticeship, self.tuning.trial_every)
        return None if number < 0 or remainder else number % 2

    def is_overtaken(self, instinct: Instinct, memory: Memory) -> bool:
        """On a small board, once proofs decide its play. On a large one, once the network is clearly ahead."""
        if memory.mastered:
            return instinct.games >= self.tuning.childhood or memory.explored
        won, lost = self.trials.count(1), self.trials.count(-1)
        return len(self.trials) == self.tuning.trial_games and won - lost > 3 * (won + lost) ** 0.5

    def dump(self) -> Arrays:
        return {
            "weights": np.array(self.weights, np.float64),
            "instinct_games": np.array(self.games),
            "trials": np.array(self.trials, np.int8),
        }

    def load(self, arrays: Arrays) -> None:
        self.weights = arrays["weights"].reshape(len(NAMES)).tolist()
        self.games = int(arrays["instinct_games"])
        self.trials = arrays["trials"].tolist() if "trials" in arrays else []


class Prospects:
    """The shapes that one player can still complete."""

    def __init__(self, shapes: Iterable[Squares], held: Squares, blocked: Squares, size: int) -> None:
        self.ready: Squares = 0
        """The squares that complete one now."""
        self.ready_after: list[Squares] = [0] * size
        """For each square, the others that taking it would make ready."""
        self.total = [0] * 5
        self.through = [[], [], [0] * size, [0] * size, [0] * size]
        """How many shapes lack 2, 3 or 4 squares: in all, and through each square."""
        for shape in shapes:
            if shape & blocked:
                continue
            gap = shape & ~held
            to_go = gap.bit_count()
            if to_go == 1:
                self.ready |= gap
            elif to_go <= 4:
                self.total[to_go] += 1
                for square in squares_in(gap):
                    self.through[to_go][square] += 1
                    if to_go == 2:
                        self.ready_after[square] |= gap ^ 1 << square


@lru_cache(maxsize=256)
def describe(shapes: frozenset[Squares], size: int, position: Position) -> Mapping[int, Features]:
    """The features of each legal move, in the order of `NAMES`."""
    held, opposed, free = position & HALF, position >> MAX_SQUARES, legal_moves(position, size)
    mine, yours = Prospects(shapes, held, opposed, size), Prospects(shapes, opposed, held, size)
    your_forks = [(s, yours.ready_after[s]) for s in free if yours.ready_after[s].bit_count() > 1]
    features = {}
    for square in free:
        move = 1 << square
        if mine.ready & move:
            features[square] = COMPLETES
            continue
        threats = (mine.ready | mine.ready_after[square]).bit_count()
        exposed = yours.ready & ~move != 0
        forked = not exposed and threats > 1
        forkable = not (exposed or forked) and any(
            other != square and (ready & ~move).bit_count() > 1 for other, ready in your_forks
        )
        features[square] = (
            0.0,
            1.0,
            float(exposed),
            float(forked),
            float(forkable),
            # Shapes with further to go are more common, so their counts are scaled down more.
            threats / 2,
            (mine.total[2] - mine.through[2][square] + mine.through[3][square]) / 4,
            (mine.total[3] - mine.through[3][square] + mine.through[4][square]) / 8,
            (yours.total[2] - yours.through[2][square]) / 4,
            (yours.total[3] - yours.through[3][square]) / 8,
        )
    return features
