"""Practice games. A learner is told each result only once the game has been played out."""

from random import Random

from learner.games.board import Game, Grid, Player, Side
from learner.games.rules import Rules, play
from learner.methods.base import Learner


def practice_game(
    rules: Rules,
    learner: Learner,
    rng: Random,
    opponent: Player | None = None,
    side: Side = Side.X,
    explore: float | None = None,
) -> Game:
    """One game for `learner` to learn from: against itself, or on `side` against an opponent."""
    share = learner.practice_exploration if explore is None else explore
    if opponent is None:
        x, o = learner.self_play()
        return play(rules, exploring(x, share, rules.grid), exploring(o, share, rules.grid), rng)
    own = exploring(learner.choose, share, rules.grid)
    game = play(rules, own, opponent, rng) if side is Side.X else play(rules, opponent, own, rng)
    return Game(game.moves, game.outcome, side)


def exploring(player: Player, share: float, size: int | Grid) -> Player:
    """The player, with that share of its moves made at random."""
    if not share:
        return player
    grid = Grid.of(size)
    return lambda position, rng: (
        rng.choice(grid.legal_moves(position)) if rng.random() < share else player(position, rng)
    )
