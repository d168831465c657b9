"""Self-play for instinct's sake. X and O take turns to be the steady one, who plays its best, and the wild one.

A game that the steady one lost is played again until it finds a way out. Each time, the book marks one more of its
moves as bad, so the blame travels back to the real mistake in a few games. Chance would take thousands.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from learner.games.board import SIDES, Game, Player, Position, Side, best, legal_moves, trace
from learner.legacy.instinct import Instinct
from learner.legacy.tuning import TUNING, Tuning
from learner.methods.base import Arrays


def wanderer(player: Player, size: int, tuning: Tuning = TUNING) -> Player:
    """The player, with enough slips to vary the games. Most are in the opening."""

    def play(position: Position, rng: Random) -> int:
        noise = tuning.opening_noise if position.bit_count() < tuning.opening else tuning.noise
        return rng.choice(legal_moves(position, size)) if rng.random() < noise else player(position, rng)

    return play


class LostGame(NamedTuple):
    moves: tuple[int, ...] = ()
    rematches: int = 0
    """How many more times it will play them again, unless it loses."""


class Sparring:
    def __init__(self, instinct: Instinct) -> None:
        self.instinct, self.tuning = instinct, instinct.tuning
        self.lost_games = [LostGame() for _ in SIDES]

    @property
    def _steady_side(self) -> Side:
        return SIDES[1 - self.instinct.games % 2]

    @property
    def _is_rematch(self) -> bool:
        """At most half of the games are, or a young brain would play little else."""
        return self.lost_games[self._steady_side].rematches > 0 and self.instinct.games // 2 % 2 == 1

    def players(self) -> tuple[Player, Player]:
        wild = self._avenger() if self._is_rematch else wanderer(self._dabbler, self.instinct.size, self.tuning)
        return (wild, self._steady) if self._steady_side is Side.O else (self._steady, wild)

    def learn(self, game: Game) -> None:
        """Takes a game of self-play, before instinct does."""
        side, lost = self._steady_side, self.lost_games[self._steady_side]
        if game.outcome.score(side) < 0 and (self._is_rematch or not lost.rematches):
            self.lost_games[side] = LostGame(game.moves, self.instinct.study.rematches)
        elif self._is_rematch:
            self.lost_games[side] = lost._replace(rematches=lost.rematches - 1)

    def _steady(self, position: Position, rng: Random) -> int:
        return rng.choice(best(self.instinct.values(position, legal_moves(position, self.instinct.size))))

    def _dabbler(self, position: Position, rng: Random) -> int:
        """Plays any move that does not feel much worse than the best, as a good player with other tastes would."""
        values = self.instinct.glance(position)
        least = max(values.values()) - self.tuning.margin
        return rng.choice([square for square, value in values.items() if value >= least])

    def _avenger(self) -> Player:
        """Repeats the moves that won. Where the game leaves them, it dabbles."""
        moves = self.lost_games[self._steady_side].moves
        known = dict(zip(trace(moves), moves, strict=False))
        return lambda position, rng: known[position] if position in known else self._dabbler(position, rng)

    def dump(self) -> Arrays:
        lost_games = zip(SIDES, self.lost_games, strict=True)
        return {f"grudge_{side.name}": np.array([count, *moves], np.int8) for side, (moves, count) in lost_games}

    def load(self, arrays: Arrays) -> None:
        stored = [arrays[f"grudge_{side.name}"].tolist() for side in SIDES]
        self.lost_games = [LostGame(tuple(moves), count) for count, *moves in stored]
