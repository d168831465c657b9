"""Fixed players to practise and be measured against. Unlike a learner, they know the rules."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from learner.games.board import Player, Position, after, best, halves, mover
from learner.games.rules import Rules

OPPONENTS = ("random", "casual", "minimax")
CASUAL_ALERTNESS = 0.8
LIMITED_DEPTH = 3


def opponent(name: str, rules: Rules) -> Player:
    players = {"random": random_player, "casual": casual, "minimax": minimax}
    if name not in players:
        raise KeyError(f"there is no opponent called {name}; choose from {', '.join(OPPONENTS)}")
    return players[name](rules)


def title(name: str, rules: Rules) -> str:
    """An opponent's name as it is shown: minimax is only perfect on a board that it can solve."""
    return f"minimax, limited to depth {LIMITED_DEPTH}" if name == "minimax" and not rules.solvable else name


def random_player(rules: Rules) -> Player:
    return lambda position, rng: rng.choice(rules.legal_moves(position))


def casual(rules: Rules) -> Player:
    """Takes a win in one, usually stops a loss in one, and otherwise plays at random."""

    def completing(held: int, free: Sequence[int]) -> list[int]:
        missing = {shape & ~held for shape in rules.shapes}
        return [square for square in free if 1 << square in missing]

    def play(position: Position, rng: Random) -> int:
        free, (held, opposed) = rules.legal_moves(position), halves(position)
        mine = completing(held, free)
        if not rules.completing_wins:
            careful = [square for square in free if square not in mine]
        elif mine:
            return rng.choice(mine)
        else:
            careful = completing(opposed, free)
        return rng.choice(careful if careful and rng.random() < CASUAL_ALERTNESS else free)

    return play


def minimax(rules: Rules) -> Player:
    """Plays at random among the moves that alpha-beta search rates best."""
    return lambda position, rng: rng.choice(minimax_options(rules, position))


@lru_cache(maxsize=8192)
def minimax_options(rules: Rules, position: Position) -> Sequence[int]:
    depth = rules.size if rules.solvable else LIMITED_DEPTH
    free = rules.legal_moves(position)
    return best({square: -_alpha_beta(rules, after(position, square), depth - 1, -1, 1) for square in free})


def foresee(rules: Rules, position: Position, depth: int) -> int:
    """The result that the side to move can force within so many moves; 0 if neither side can force a win."""
    return _alpha_beta(rules, position, depth, -1, 1)


def _alpha_beta(rules: Rules, position: Position, depth: int, alpha: int, beta: int) -> int:
    """The result for the side to move, clamped to the window; 0 beyond the horizon."""
    if outcome := rules.outcome(position):
        return outcome.score(mover(position))
    if depth == 0:
        return 0
    for square in rules.legal_moves(position):
        alpha = max(alpha, -_alpha_beta(rules, after(position, square), depth - 1, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha
