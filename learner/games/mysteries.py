"""Invents secret rules that a person could work out from a few endings."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations, product
from random import Random

from learner.games.board import Grid, Squares, set_of
from learner.games.patterns import EDGES, Design, Pattern, extent, forms_of, pattern_in, placements, turnings
from learner.games.playtest import Limits, playtest
from learner.games.rules import Rules

SQUARES = (3, 4)
MOST_SHAPES = 48
"""The rival has to find every one within a season."""
FEWEST_SHAPES = 4
FAIR = Limits(most_over_at_once=0.3, most_drawn=1 / 3, fewest_won=0.2)
"""Stricter than for a house game, since a draw gives no clue."""


def generate(seed: int, met: Sequence[str] = ()) -> Rules:
    """A fair mystery whose key is not among those `met`. If none is left, the one that comes first there."""
    rng, recency = Random(seed), {key: place for place, key in enumerate(met, 1)}
    kinds = _kinds()
    crowds = Counter(kinds.values())
    # Each kind is as likely to come first as any other, however many games it has.
    ranked = sorted(kinds, key=lambda rules: (recency.get(rules.key, 0), rng.expovariate(1) * crowds[kinds[rules]]))
    return next(rules for rules in ranked if not playtest(rules).flaw(FAIR))


@cache
def _kinds() -> dict[Rules, tuple[int, bool, int]]:
    return {rules: (rules.size, len(forms_of(rules)) > 1, rules.shapes[0].bit_count()) for rules in candidates()}


def candidates() -> list[Rules]:
    """All the rules that are worth a playtest."""
    drawings = (set_of(squares) for count in SQUARES for squares in combinations(range(16), count))
    patterns = sorted(filter(_is_simple, {pattern_in(drawing, 4) for drawing in drawings}))
    games = dict.fromkeys(
        Design(edge, drawing, turns, wins).rules()
        for pattern, edge, turns, wins in product(patterns, EDGES, (False, True), (True, False))
        for drawing in placements(pattern, Grid(edge, edge))[:1]
    )
    return [rules for rules in games if FEWEST_SHAPES <= len(rules.shapes) <= MOST_SHAPES]


def _is_simple(pattern: Pattern) -> bool:
    """A straight line, whole or broken; or, within 3x3, three squares, or four that touch or are symmetrical."""
    if max(extent(pattern)) > 3:
        diagonal = any(all(row == column for row, column in form) for form in turnings(pattern))
        return diagonal or min(extent(pattern)) == 1
    return len(pattern) == 3 or _touches(pattern) or len(turnings(pattern)) < 8


def _touches(pattern: Pattern) -> bool:
    reached = {pattern[0]}
    for _ in pattern:
        reached = {(r, c) for r, c in pattern if any(abs(r - row) <= 1 >= abs(c - column) for row, column in reached)}
    return len(reached) == len(pattern)


def against(drawing: Squares, moves: Sequence[int], decisive: bool, edge: int) -> Squares | None:
    """Why a finished game rules a guess out, by nothing but what its players saw. None if it does not.

    Either somebody held the pattern and play went on, and these are its squares. Or the game ended, and the pattern
    was not made in any way that it might lie, which is 0.
    """
    grid, pattern, earlier = Grid(edge, edge), pattern_in(drawing, edge), moves[:-1] if decisive else moves
    for held in set_of(earlier[::2]), set_of(earlier[1::2]):
        if harmless := next((shape for shape in placements(pattern, grid) if not shape & ~held), None):
            return harmless
    shapes = (shape for form in turnings(pattern) for shape in placements(form, grid))
    made = any(shape >> moves[-1] & 1 and not shape & ~set_of(moves[::-2]) for shape in shapes)
    return 0 if decisive and not made else None
