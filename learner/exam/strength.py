"""Strength as one number, for games where marks fall: an Elo rating, from games against fixed anchors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from learner.exam.candidate import Survey
from learner.games.board import Integers, Position, best, halves
from learner.games.rules import Rules

DEPTHS = (2, 4)
ANCHORS = (0, 400, 1000, 1100)
"""The ratings of `random`, `casual` and a search of each depth. They define the scale, and are spaced about as
they score against each other on 7x6."""
GAMES = 16
"""On each side, against each anchor."""
OPENING = 2
"""The first moves of a game against a search are random, or few of the games would differ."""
WIN = 10**9


def is_rated(rules: Rules) -> bool:
    """With at most seven moves to choose from, a search is cheap enough."""
    return rules.falls and not rules.small


def rating(scores: Sequence[float]) -> int:
    """The rating at which Elo's formula expects these scores in all, given one from 0 to 1 for each anchor."""
    half_a_game = 0.25 / GAMES
    total = min(max(sum(scores), half_a_game), len(ANCHORS) - half_a_game)
    ratings = np.arange(ANCHORS[0] - 1000, ANCHORS[-1] + 1000, 10)
    expected = (1 / (1 + 10 ** ((np.array(ANCHORS) - ratings[:, None]) / 400))).sum(1)
    return int(ratings[abs(expected - total).argmin()])


class _Nodes(NamedTuple):
    mine: Integers
    yours: Integers
    lead: Integers
    """How far ahead the side to move is."""


def search(rules: Rules, depth: int) -> Survey:
    """Minimax to that depth, over many boards at once. At its horizon, an open shape counts the cube of its marks."""
    grid, sign = rules.grid, 1 if rules.completing_wins else -1
    bits = 1 << np.arange(rules.size)
    lists = [[shape for shape in rules.shapes if shape & bit] for bit in bits.tolist()]
    through = np.array([shapes + [0] * (1 + max(map(len, lists)) - len(shapes)) for shapes in lists])

    def moves(nodes: _Nodes, depth: int) -> tuple[Integers, Integers, Integers]:
        """Every legal move of these nodes: which node it is of, its square, and its value."""
        parents, squares = np.nonzero(grid.playable(nodes.mine | nodes.yours)[:, None] & bits)
        mine, yours, shapes = nodes.mine[parents] | bits[squares], nodes.yours[parents], through[squares]
        own, other = (np.bitwise_count(shapes & marks[:, None]).astype(np.int16) for marks in (mine, yours))
        gain = (own > 0) * (other == 0) * (own**3 - (own - 1) ** 3) + (own == 1) * other**3
        ended = ((own > 0) & (own == np.bitwise_count(shapes))).any(1)
        full = np.bitwise_count(mine | yours) == rules.size
        lead = nodes.lead[parents] + sign * gain.sum(1)
        values = np.where(ended, sign * WIN * depth, np.where(full, 0, lead))
        if depth > 1 and (goes_on := ~ended & ~full).any():
            of, _, replies = moves(_Nodes(yours[goes_on], mine[goes_on], -lead[goes_on]), depth - 1)
            values[goes_on] = -np.maximum.reduceat(replies, np.flatnonzero(np.diff(of, prepend=-1)))
        return parents, squares, values

    def survey(positions: Sequence[Position]) -> list[Sequence[int]]:
        mine, yours = np.array(list(map(halves, positions))).T
        parents, squares, values = moves(_Nodes(mine, yours, np.zeros_like(mine)), depth)
        rows = (parents == number for number in range(len(positions)))
        return [best(dict(zip(squares[row].tolist(), values[row].tolist(), strict=True))) for row in rows]

    return survey
