"""The outside judgement of a player. No learner ever learns from it.

On small boards it is exact: both sides, every reply, and every move among which the player might choose.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from learner.exam import strength
from learner.exam.candidate import Candidate, Examinee, Policy
from learner.exam.skills import Skill, report_card
from learner.games.board import EMPTY, SIDES, Player, Position, Side, Squares, after, mover, trace
from learner.games.opponents import casual, random_player
from learner.games.rules import Rules

Line: TypeAlias = tuple[int, ...]
Standard: TypeAlias = Literal["unbeatable", "flawless"]

SAMPLED_GAMES = 50
"""On a large board: games on each side against each opponent."""


class Rates(NamedTuple):
    win: float
    draw: float
    loss: float


Sides: TypeAlias = tuple[Rates, Rates]
"""As X, and as O."""


def mean(sides: Sides) -> Rates:
    return Rates(*((x + o) / 2 for x, o in zip(*sides, strict=True)))


@dataclass(frozen=True)
class Report:
    against_random: Sides
    against_casual: Sides | None = None
    unbeatable: bool | None = None
    flawless: bool | None = None
    weak_spots: int | None = None
    """Positions that it can reach in which it might choose to give away a win or a draw."""
    skills: dict[Skill, float] | None = field(default=None, hash=False)
    """None in a report from release 1.0."""
    strength: int | None = None
    """Its rating, where marks fall."""
    exploitability: float | None = None
    """What its worst enemy gains from it in a game, over perfect play: a win counts 1, and a loss -1."""

    @property
    def expected_loss(self) -> float | None:
        """The figure to rank by. Exploitability alone cannot tell weak players apart, since all of them always lose."""
        return None if self.exploitability is None else (self.exploitability + mean(self.against_random).loss) / 2


def examine(rules: Rules, policy: Policy | Examinee, sat: Sequence[Sides] = ()) -> Report:
    """`sat` has the results of its first `sittings`, if it has had those already."""
    rules.admit(policy)
    player = Candidate.of(policy)
    skills = report_card(rules, player)
    if not rules.solvable:
        results = [*sat, *(sitting(player) for sitting in sittings(rules)[len(sat) :])]
        scores = [rates.win + rates.draw / 2 for rates in map(mean, results)]
        rating = strength.rating(scores) if strength.is_rated(rules) else None
        return Report(results[0], results[1], skills=skills, strength=rating)
    weak_spots = len({position for position, _ in mistakes(rules, player)})
    return Report(
        against_random=(_exact_rates(rules, player, Side.X), _exact_rates(rules, player, Side.O)),
        unbeatable=refutation(rules, as_met(rules, player), "unbeatable") is None,
        flawless=refutation(rules, as_met(rules, player), "flawless") is None,
        weak_spots=weak_spots,
        skills=skills,
        exploitability=exploitability(rules, player) if weak_spots or player.slips else 0.0,
    )


def sittings(rules: Rules) -> list[Callable[[Candidate], Sides]]:
    """A board that is too large to solve is examined by games against each of a few opponents."""
    if rules.solvable:
        return []
    games = strength.GAMES if strength.is_rated(rules) else SAMPLED_GAMES
    searches = [Candidate(strength.search(rules, depth)) for depth in strength.DEPTHS if strength.is_rated(rules)]
    return [
        *(partial(series, rules, opponent, games, 0) for opponent in (random_player(rules), casual(rules))),
        *(partial(series, rules, search, games, strength.OPENING) for search in searches),
    ]


def exploitability(rules: Rules, policy: Policy | Examinee) -> float:
    """The mean, as X and as O, of what it loses to a best response: an opponent who knows its chances of each move."""
    player, (values, finished) = Candidate.of(policy), solve(rules)

    @cache
    def score(position: Position, own_turn: bool) -> float:
        if position in finished:
            return values[position] if own_turn else -values[position]
        free = rules.legal_moves(position)
        if not own_turn:
            return min(score(after(position, square), True) for square in free)
        chances = player.chances(position, free)
        return sum(chance * score(after(position, square), False) for square, chance in chances.items())

    return max(0.0, -(score(EMPTY, True) + score(EMPTY, False)) / 2)


def as_met(rules: Rules, player: Candidate) -> Policy:
    """All that people might see it play. If it makes any moves at random, that is every legal move."""
    return rules.legal_moves if player.slips else player


class Solution(NamedTuple):
    values: Mapping[Position, int]
    """For every possible position, the result of perfect play for the side to move."""
    finished: frozenset[Position]


@lru_cache(maxsize=16)
def solve(rules: Rules) -> Solution:
    values: dict[Position, int] = {}
    finished = set()

    def value(position: Position) -> int:
        if position not in values:
            if outcome := rules.outcome(position):
                finished.add(position)
                values[position] = outcome.score(mover(position))
            else:
                values[position] = max([-value(after(position, s)) for s in rules.legal_moves(position)])
        return values[position]

    value(EMPTY)
    return Solution(values, frozenset(finished))


@lru_cache(maxsize=1024)
def forced_winner(rules: Rules) -> Side | None:
    """The side that wins if both play perfectly. None if that is a draw, or the board is too large to tell."""
    return {1: Side.X, -1: Side.O}.get(solve(rules).values[EMPTY]) if rules.solvable else None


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
    player, positions, turns = Candidate.of(policy), trace(line), range(len(line) - 1, -1, -2)
    player.prepare(positions[turn] for turn in turns)
    return all(line[turn] in player(positions[turn]) for turn in turns)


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
    """Each move that the player might make on that side, earliest first, with one line that leads to it."""
    player, finished = Candidate.of(policy), solve(rules).finished
    lines: dict[Position, Line] = {EMPTY: ()}
    own_turn = side is Side.X
    while lines:
        if own_turn:
            player.prepare(lines)
        reached = {}
        for position, line in lines.items():
            for square in player(position) if own_turn else rules.legal_moves(position):
                if own_turn:
                    yield line, position, square
                if (child := after(position, square)) not in finished:
                    reached[child] = (*line, square)
        lines, own_turn = reached, not own_turn


def _exact_rates(rules: Rules, player: Candidate, side: Side) -> Rates:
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
            free = rules.legal_moves(position)
            moves = player.chances(position, free) if own_turn else dict.fromkeys(free, 1 / len(free))
            for square, share in moves.items():
                child = after(position, square)
                reached[child] = reached.get(child, 0.0) + chance * share
        chances, own_turn = reached, not own_turn
    return Rates(*totals.values())


def series(
    rules: Rules, opponent: Player | Candidate, games: int, opening: int, player: Candidate, seed: int = 0
) -> Sides:
    """So many games on each side, whose `opening` moves are random.

    They are played side by side, so that a candidate can be asked about all the boards at once.
    """
    rng = Random(seed)

    def moves(who: Player | Candidate, boards: list[Position]) -> list[int]:
        if not isinstance(who, Candidate):
            return [who(board, rng) for board in boards]
        who.prepare(boards)
        chances = [who.chances(board, rules.legal_moves(board)) for board in boards]
        return [rng.choices(list(shares), list(shares.values()))[0] for shares in chances]

    def rates(side: Side) -> Rates:
        boards, scores = [EMPTY] * games, []
        while boards:
            who = player if mover(boards[0]) is side else opponent
            squares = moves(random_player(rules) if boards[0].bit_count() < opening else who, boards)
            boards = list(map(after, boards, squares))
            outcomes = [rules.outcome(board) for board in boards]
            scores += [outcome.score(side) for outcome in outcomes if outcome]
            boards = [board for board, outcome in zip(boards, outcomes, strict=True) if not outcome]
        return Rates(*(scores.count(score) / games for score in (1, 0, -1)))

    return rates(Side.X), rates(Side.O)
