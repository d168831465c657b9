"""The outside judgement of a player. No learner ever learns from it.

On small boards it is exact: both sides, every reply, and every move among which the player might choose.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from learner.board import EMPTY, SIDES, Position, Side, Squares, after, legal_moves, mover, trace
from learner.methods.base import Player
from learner.opponents import casual, random_player
from learner.practice import play
from learner.rules import Rules

Policy: TypeAlias = Callable[[Position], Sequence[int]]
"""Every square that a player might choose in a position."""
Line: TypeAlias = tuple[int, ...]
Standard: TypeAlias = Literal["unbeatable", "flawless"]

SAMPLED_GAMES = 50
"""On a large board: games on each side against each opponent."""


class Rates(NamedTuple):
    win: float
    draw: float
    loss: float


@dataclass(frozen=True)
class Report:
    against_random: tuple[Rates, Rates]
    """As X, and as O."""
    against_casual: tuple[Rates, Rates] | None = None
    unbeatable: bool | None = None
    flawless: bool | None = None
    weak_spots: int | None = None
    """Positions that it can reach in which it might give away a win or a draw."""


def examine(rules: Rules, policy: Policy) -> Report:
    if not rules.solvable:
        return Report(_sample(rules, policy, random_player(rules)), _sample(rules, policy, casual(rules)))
    policy = cache(policy)
    weak_spots = len({position for position, _ in mistakes(rules, policy)})
    return Report(
        against_random=(_exact_rates(rules, policy, Side.X), _exact_rates(rules, policy, Side.O)),
        unbeatable=refutation(rules, policy, "unbeatable") is None,
        flawless=weak_spots == 0,
        weak_spots=weak_spots,
    )


class Solution(NamedTuple):
    values: Mapping[Position, int]
    """For every possible position, the result of perfect play for the side to move."""
    finished: frozenset[Position]


@lru_cache(maxsize=8)
def solve(rules: Rules) -> Solution:
    values: dict[Position, int] = {}
    finished = set()

    def value(position: Position) -> int:
        if position not in values:
            if outcome := rules.outcome(position):
                finished.add(position)
                values[position] = outcome.score(mover(position))
            else:
                values[position] = max([-value(after(position, s)) for s in legal_moves(position, rules.size)])
        return values[position]

    value(EMPTY)
    return Solution(values, frozenset(finished))


def verdict(rules: Rules, position: Position, square: int) -> tuple[int, int]:
    """What perfect play gives the mover before and after a move. The move is a mistake if they differ."""
    values = solve(rules).values
    return values[position], -values[after(position, square)]


def mistakes(rules: Rules, policy: Policy) -> set[tuple[Position, int]]:
    """Every move that the player can come to make which gives away a win or a draw."""
    values = solve(rules).values
    return {
        (position, square)
        for side in SIDES
        for _, position, square in _reachable_moves(rules, policy, side)
        if -values[after(position, square)] < values[position]
    }


def refutation(rules: Rules, policy: Policy, standard: Standard) -> Line | None:
    """A line of play whose last move shows that the player falls short of the standard, if there is one."""
    for side in reversed(SIDES):
        for line, position, square in _reachable_moves(rules, policy, side):
            if _falls_short(rules, standard, position, square):
                return (*line, square)
    return None


def still_refutes(policy: Policy, line: Line) -> bool:
    """Whether the player might still follow a refutation: far quicker than looking for a new one."""
    positions = trace(line)
    return all(line[turn] in policy(positions[turn]) for turn in range(len(line) - 1, -1, -2))


def findable_shapes(rules: Rules) -> set[Squares]:
    """The shapes that games can reveal: those that fit in one player's marks and contain no smaller one."""
    fits = (rules.size + 1) // 2
    return {shape for shape in rules.shapes if shape.bit_count() <= fits and rules.shapes_in(shape) == [shape]}


def _falls_short(rules: Rules, standard: Standard, position: Position, square: int) -> bool:
    before, then = verdict(rules, position, square)
    if standard == "flawless":
        return then < before
    start = solve(rules).values[EMPTY]
    return then < 0 <= (-start if mover(position) else start)


def _reachable_moves(rules: Rules, policy: Policy, side: Side) -> Iterator[tuple[Line, Position, int]]:
    """Each move that the player might make on that side, with one line that leads to it."""
    seen = set(solve(rules).finished)
    stack: list[tuple[Line, Position]] = [((), EMPTY)]
    while stack:
        line, position = stack.pop()
        own_turn = len(line) % 2 == side
        for square in policy(position) if own_turn else legal_moves(position, rules.size):
            if own_turn:
                yield line, position, square
            if (child := after(position, square)) not in seen:
                seen.add(child)
                stack.append(((*line, square), child))


def _exact_rates(rules: Rules, policy: Policy, side: Side) -> Rates:
    """Spread the chance of reaching each position down the game, one move at a time."""
    values, finished = solve(rules)
    totals = {1: 0.0, 0: 0.0, -1: 0.0}
    chances, own_turn = {EMPTY: 1.0}, side is Side.X
    while chances:
        reached: dict[Position, float] = {}
        for position, chance in chances.items():
            if position in finished:
                totals[values[position] if own_turn else -values[position]] += chance
                continue
            squares = policy(position) if own_turn else legal_moves(position, rules.size)
            for square in squares:
                child = after(position, square)
                reached[child] = reached.get(child, 0.0) + chance / len(squares)
        chances, own_turn = reached, not own_turn
    return Rates(*totals.values())


def _sample(rules: Rules, policy: Policy, opponent: Player) -> tuple[Rates, Rates]:
    rng = Random(0)

    def player(position: Position, rng: Random) -> int:
        return rng.choice(policy(position))

    def rates(side: Side, x: Player, o: Player) -> Rates:
        scores = [play(rules, x, o, rng).outcome.score(side) for _ in range(SAMPLED_GAMES)]
        return Rates(*(scores.count(score) / SAMPLED_GAMES for score in (1, 0, -1)))

    return rates(Side.X, player, opponent), rates(Side.O, opponent, player)
