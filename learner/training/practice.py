"""Practice games. A learner is told each result only once the game has been played out."""

from collections.abc import Callable
from numbers import Real
from random import Random
from typing import TypeAlias

from learner.games import opponents
from learner.games.board import Game, Grid, Player, Side
from learner.games.rules import Rules, play
from learner.methods.base import Learner
from learner.methods.settings import TuningError

SELF = "self"
Explore: TypeAlias = float | tuple[float, float] | Callable[[int], float] | None
"""A share of moves made at random; a straight line from a run's first game to its last; or a function of the games
played so far in the run. None is the method's own."""


def share_at(explore: Explore, played: int, games: int) -> float | None:
    if isinstance(explore, tuple | list) and len(explore) == 2:
        first, last = map(_share, explore)
        return first + (last - first) * played / max(1, games - 1) if played < games - 1 or not played else last
    return None if explore is None else _share(explore(played) if callable(explore) else explore)


def _share(value: object) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) <= 1:
        raise TuningError(
            f"explore must be a share from 0 to 1, a pair such as (1, 0.05), or a function; not {value!r}"
        )
    return float(value)


def opponent_for(given: str | Player | None, rules: Rules) -> Player | None:
    """None for self-play."""
    player = None if given == SELF else opponents.opponent(given, rules) if isinstance(given, str) else given
    rules.admit(player)
    return player


def practice_game(
    rules: Rules,
    learner: Learner,
    rng: Random,
    opponent: Player | None = None,
    side: Side = Side.X,
    explore: float | None = None,
) -> Game:
    """One game for `learner` to learn from: against itself, or on `side` against an opponent."""
    share = learner.practice_exploration if explore is None else _share(explore)
    if opponent is None:
        x, o = learner.self_play()
        return play(rules, exploring(x, share, rules.grid), exploring(o, share, rules.grid), rng)
    own = exploring(learner.choose, share, rules.grid)
    game = play(rules, own, opponent, rng) if side is Side.X else play(rules, opponent, own, rng)
    return Game(game.moves, game.outcome, side)


def exploring(player: Player, share: float, grid: Grid) -> Player:
    """The player, with that share of its moves made at random."""
    if not share:
        return player
    return lambda position, rng: (
        rng.choice(grid.legal_moves(position)) if rng.random() < share else player(position, rng)
    )
