"""What the judge finds in games of four in a row, with BitBully as the referee."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from random import Random
from statistics import mean
from time import process_time
from typing import NamedTuple

from bitbully import BitBully, Board

from benchmarks.half_year.members import FOUR, SORTS
from benchmarks.learning.raising import aged, each
from benchmarks.learning.rows import Row
from learner.exam.judges import Claim, judge_for
from learner.games.board import Game, Player, Side
from learner.games.rules import play

GAMES = 8
"""For each pair of players, in each order."""


class Judged(NamedTuple):
    claim: Claim | None
    wrong: bool
    late: bool
    """Whether the loser could still draw after move 9."""
    seconds: float


def against_the_referee() -> Iterator[Row]:
    groups = {"members": list(product(SORTS, SORTS)), "a 1,000-game brain": _both_ways("brain", list(SORTS)[2:]) * 3}
    for name, pairs in groups.items():
        games = [one for some in each(partial(_judged, "brain" in name), pairs, range(len(pairs))) for one in some]
        claims, seconds = [game.claim for game in games], [game.seconds for game in games]
        named = f"{1 - claims.count(None) / len(games):.0%} of {len(games)}"
        yield Row(f"Judge, games of {name}: decisive ones in which it names a move", named, "85%")
        late = [game.claim for game in games if game.late]
        yield Row("Those among them that were lost after move 9", f"{len(late) - late.count(None)} of {len(late)}")
        wrong = f"{sum(game.wrong for game in games)} of {claims.count(Claim.SAVES)}"
        yield Row("Wrong claims that moves save", wrong, "0")
        yield Row("Seconds for a game: mean, and most", f"{mean(seconds):.2f}, {max(seconds):.1f}")


def _both_ways(one: str, others: list[str]) -> list[tuple[str, str]]:
    return [pair for other in others for pair in ((one, other), (other, one))]


def _board(game: Game, moves: int) -> Board:
    return Board.from_moves([square % 7 for square in game.moves[:moves]])


def _judged(with_a_brain: bool, pair: tuple[str, str], seed: int) -> list[Judged]:
    players: dict[str, Player] = {name: sort.play for name, sort in SORTS.items()}
    if with_a_brain:
        players["brain"] = aged("7x6", 1000, 0)
    rng, referee, found = Random(seed), BitBully(), []
    for _ in range(GAMES):
        game = play(FOUR, *map(players.get, pair), rng)
        if game.outcome.winner is not None:
            start, slip = process_time(), judge_for(FOUR).slip(game.moves, game.outcome.winner)
            seconds, wrong = process_time() - start, False
            if slip and slip.claim is Claim.SAVES:
                scores = referee.score_all_moves(_board(game, slip.turn))
                wrong = {column for column, score in scores.items() if score >= 0} != {s % 7 for s in slip.better}
            turns = range(9 + (game.outcome.winner is Side.O), len(game.moves), 2)
            late = any(referee.mtdf(_board(game, turn)) >= 0 for turn in turns)
            found.append(Judged(slip and slip.claim, wrong, late, seconds))
    return found
