"""The scripted people. The better they play, the fewer they are, and the more often each of them comes."""

from random import Random
from typing import NamedTuple

from learner.games.board import SIDES, Player, Position, Side, Squares, halves, squares_in
from learner.games.opponents import casual
from learner.games.rules import built_in

FOUR = built_in("7x6")
SLIPS = 0.05
"""The share of a searcher's moves that are played as `casual` would."""
TASTE = 8
"""A searcher likes each move up to this much more than its search does, so that its games vary as a person's do."""
AS_X = 0.75
"""X is the default side, and a rematch swaps."""
WIN = 10**6
THROUGH = [[shape for shape in FOUR.shapes if shape >> square & 1] for square in range(FOUR.size)]


def careless(position: Position, rng: Random) -> int:
    """Usually sees a win in one, sees half of the threats, and otherwise plays anywhere."""
    free = FOUR.legal_moves(position)
    for held, alertness in zip(halves(position), (0.8, 0.5), strict=True):
        if (squares := [s for s in free if FOUR.shapes_in(held | 1 << s)]) and rng.random() < alertness:
            return rng.choice(squares)
    return rng.choice(free)


def searcher(depth: int) -> Player:
    """The exam's search, with alpha-beta pruning, since it has one board at a time and may look deeper."""

    def play(position: Position, rng: Random) -> int:
        if position.bit_count() < 2 or rng.random() < SLIPS:
            return casual(FOUR)(position, rng)
        tastes = {square: rng.randint(0, TASTE) for square in FOUR.legal_moves(position)}
        return _search(*halves(position), 0, depth, -10 * WIN, 10 * WIN, tastes)[1]

    return play


def _search(
    mine: Squares, yours: Squares, lead: int, depth: int, alpha: int, beta: int, tastes: dict[int, int] | None = None
) -> tuple[int, int]:
    """The value for the side to move, and its best move."""
    moves = [(_gain(mine, yours, square), square) for square in squares_in(FOUR.grid.playable(mine | yours))]
    if not moves:
        return 0, 0
    moves.sort(reverse=True)
    gain, best = moves[0]
    if gain == WIN or depth == 1:
        return WIN * depth if gain == WIN else lead + gain, best
    for gain, square in moves:
        gain += tastes[square] if tastes else 0
        value = -_search(yours, mine | 1 << square, -lead - gain, depth - 1, -beta, -alpha)[0]
        if value > alpha:
            alpha, best = value, square
        if alpha >= beta:
            break
    return alpha, best


def _gain(mine: Squares, yours: Squares, square: int) -> int:
    """An open line is worth the cube of its marks."""
    gain = 0
    for line in THROUGH[square]:
        if not line & yours:
            if (marks := (line & mine).bit_count()) == 3:
                return WIN
            gain += (marks + 1) ** 3 - marks**3
        elif not line & mine:
            gain += (line & yours).bit_count() ** 3
    return gain


class Sort(NamedTuple):
    play: Player
    members: int
    keenness: int
    """How often each plays, against the others. The best come as often as the sharp members of the month do."""


SORTS = {
    "careless": Sort(careless, 60, 1),
    "casual": Sort(casual(FOUR), 45, 1),
    "2 moves": Sort(searcher(2), 27, 3),
    "4 moves": Sort(searcher(4), 12, 6),
    "6 moves": Sort(searcher(6), 6, 12),
}
MEMBERS = [name for name, sort in SORTS.items() for _ in range(sort.members)]


def visitor(rng: Random) -> tuple[int, Player, Side]:
    [number] = rng.choices(range(len(MEMBERS)), [SORTS[name].keenness for name in MEMBERS])
    return number, SORTS[MEMBERS[number]].play, SIDES[rng.random() >= AS_X]
