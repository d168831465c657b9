"""Ways of raising a brain that the learner's tests share."""

import pickle
from collections.abc import Sequence
from functools import cache
from random import Random

from learner.games.board import (
    HALF,
    MAX_SQUARES,
    SIDES,
    Game,
    Player,
    Position,
    Side,
    legal_moves,
    set_of,
    squares_in,
    trace,
)
from learner.games.opponents import opponent
from learner.games.rules import Rules, built_in
from learner.methods.base import Change
from learner.training.brain import Brain, Milestone
from learner.training.practice import practice_game
from tests import grown

CLASSIC = built_in("classic")


def rules_of(rows: int, columns: int, shapes: Sequence[Sequence[int]], wins: bool = True) -> Rules:
    return Rules(rows, columns, tuple(sorted({set_of(shape) for shape in shapes})), wins)


def practise(brain: Brain, games: int, seed: int = 0, against: str | None = None) -> Brain:
    rng, player = Random(seed), opponent(against, brain.rules) if against else None
    for _ in range(games):
        brain.practise(rng, player)
    return brain


@cache
def _raised(until: Milestone, seed: int, rules: Rules, limit: int) -> bytes:
    brain, rng = Brain(rules, "discovery"), Random(seed)
    while until not in brain.milestones and brain.games < limit:
        brain.practise(rng)
    return pickle.dumps(brain)


def raised(until: Milestone, limit: int, seed: int = 0, rules: Rules = CLASSIC) -> Brain:
    """A discovery brain, stopped at the very game at which it reached the milestone."""
    brain: Brain = pickle.loads(_raised(until, seed, rules, limit))
    assert until in brain.milestones, f"not {until} after {limit} games"
    return brain


def finished() -> Brain:
    """A classic discovery brain with nothing left to learn."""
    return grown.brain(CLASSIC, 3000)


def schooled() -> Brain:
    """A 4x4 discovery brain that plays well."""
    return grown.brain(built_in("4x4"), 700)


def teach(brain: Brain, side: Side | None, moves: Sequence[int], times: int = 1) -> list[Change]:
    """The same match or lesson several times, numbered from 1 on. Returns what the last one changed."""
    game = brain.rules.game(moves)
    return [brain.learn(game._replace(side=side, match=brain.people_games + 1)) for _ in range(times)][-1]


def play_match(brain: Brain, against: str, rng: Random) -> tuple[Game, list[Change]]:
    """A match with a fixed opponent in the person's seat. Sides alternate."""
    side = SIDES[brain.people_games % 2]
    game = practice_game(brain.rules, brain.learner, rng, opponent(against, brain.rules), side)
    game = game._replace(match=brain.people_games + 1)
    return game, brain.learn(game)


def match_against(brain: Brain, person: Player, side: Side, rng: Random) -> Game:
    """A match in which the brain has that side."""
    game = practice_game(brain.rules, brain.learner, rng, person, side)._replace(match=brain.people_games + 1)
    brain.learn(game)
    return game


def one_trick(line: Sequence[int]) -> Player:
    """Someone who plays this line, and goes for another only when blocked."""

    def person(position: Position, rng: Random) -> int:
        mine, yours, free = position & HALF, position >> MAX_SQUARES, legal_moves(position, 9)
        if not set_of(line) & yours:
            return next(square for square in line if square in free)
        gaps = [shape & ~mine for shape in CLASSIC.shapes if not shape & yours]
        return next(iter(squares_in(min(gaps, key=int.bit_count)))) if gaps else free[0]

    return person


def three_move_wins(line: Sequence[int], seed: int, matches: int = 15) -> int:
    """How often a newborn, as O, falls for `one_trick`."""
    brain, rng = Brain(CLASSIC, "discovery"), Random(seed)
    return sum(match_against(brain, one_trick(line), Side.O, rng).moves[::2] == tuple(line) for _ in range(matches))


def position_after(*moves: int) -> int:
    return trace(moves)[-1]


def dropped(columns):
    """The squares of a game of four in a row, written as its columns."""
    return tuple(35 + int(column) - 1 - 7 * columns[:turn].count(column) for turn, column in enumerate(columns))
