"""Whether some rules make a game worth playing, judged by playing them."""

from enum import Enum, auto
from functools import lru_cache
from random import Random
from typing import NamedTuple

from learner.games.board import Side
from learner.games.opponents import casual, random_player
from learner.games.rules import Rules, play

GAMES = 200
"""Half are between random players, who stand for those who don't know the rules, and half between casual ones."""


class Flaw(Enum):
    OVER_AT_ONCE = auto()
    DRAWN = auto()
    ONE_SIDED = auto()


class Limits(NamedTuple):
    """Shares of the games."""

    most_over_at_once: float
    most_drawn: float
    fewest_won: float


PLAYABLE = Limits(most_over_at_once=0.5, most_drawn=0.6, fewest_won=0.1)


class Playtest(NamedTuple):
    """Shares of the games."""

    x_won: float
    o_won: float
    drawn: float
    over_at_once: float
    """Those that ended as soon as a player had enough marks for a shape."""

    def flaw(self, limits: Limits = PLAYABLE) -> Flaw | None:
        if self.over_at_once > limits.most_over_at_once:
            return Flaw.OVER_AT_ONCE
        if self.drawn > limits.most_drawn:
            return Flaw.DRAWN
        return Flaw.ONE_SIDED if min(self.x_won, self.o_won) < limits.fewest_won else None


@lru_cache(maxsize=1024)
def playtest(rules: Rules) -> Playtest:
    rng, soonest = Random(0), 2 * min(shape.bit_count() for shape in rules.shapes)
    games = [play(rules, player, player, rng) for player in [random_player(rules), casual(rules)] * (GAMES // 2)]
    winners = [game.outcome.winner for game in games]
    x_won, o_won, drawn = (winners.count(side) / GAMES for side in (*Side, None))
    at_once = sum(len(game.moves) <= soonest and game.outcome.winner is not None for game in games)
    return Playtest(x_won, o_won, drawn, at_once / GAMES)
