"""What `discovery` reaches on 7x6."""

import json
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from pathlib import Path
from random import Random
from statistics import mean, median
from time import process_time
from typing import NamedTuple

from benchmarks.learning import peers
from benchmarks.learning.large_boards import held, repeater_wins, timed_bout
from benchmarks.learning.raising import aged, born, copy, each, grow, match, series
from benchmarks.learning.rows import Row
from learner import exam
from learner.exam import strength
from learner.exam.candidate import Candidate
from learner.games.board import EMPTY, Position, after
from learner.games.opponents import casual
from learner.games.rules import built_in, play

FOUR = built_in("7x6")
AGE, LONG = 16_000, (2000, 4000, 8000, 12_000, 16_000)
OLDEST = range(20_000, 64_001, 4000)
"""For seed 0 alone."""
SEEDS = range(3)
SEARCHES = {1000: 100, 10_000: 20}
"""The simulations of each MCTS opponent, and the games that each seed plays against it."""
POSITIONS = Path(__file__).parents[3] / "shared" / "data" / "four-positions.json"


def mistakes(player: Candidate) -> list[float]:
    """For each of Pascal Pons's six sets: the chance that its move gives away a win or a draw."""

    def drop(position: Position, column: str) -> Position:
        return next(after(position, s) for s in FOUR.legal_moves(position) if FOUR.grid.column(s) == int(column))

    shares = []
    for rows in json.loads(POSITIONS.read_text()).values():
        results = {reduce(drop, columns, EMPTY): list(map("-ldw".index, letters)) for columns, letters in rows}
        player.prepare(results)
        shares.append(mean(mean(of[s % 7] < max(of) for s in player(position)) for position, of in results.items()))
    return shares


def _marked(shares: Sequence[float]) -> str:
    return f"{', '.join(f'{100 * share:.1f}' for share in shares)}; mean {mean(shares):.2%}"


def early() -> Iterator[Row]:
    yield Row("7x6: score against casual at 100 games", ", ".join(f"{s:.0%}" for s in each(_early, SEEDS)), "75%")


def _early(seed: int) -> float:
    return (mean(series(grow(*born(FOUR, seed), 100), casual(FOUR), 200, Random(seed))) + 1) / 2


def against_mcts() -> Iterator[Row]:
    for simulations, games in SEARCHES.items():
        for seed, bout in enumerate(each(_bout, SEEDS, [simulations] * len(SEEDS))):
            yield Row(f"7x6, seed {seed}: against MCTS at {simulations:,}, {games} games", str(bout))


def _bout(seed: int, simulations: int):
    return timed_bout(aged("7x6", AGE, seed), seed, simulations, SEARCHES[simulations])


def costs() -> Iterator[Row]:
    """Ours and the search's take turns, so that both meet the same load."""
    brain, rng, search, ours, theirs = aged("7x6", AGE, 0), Random(0), peers.mcts(FOUR, 0, 1000), 0.0, 0.0
    for _ in range(20):
        start = process_time()
        for _ in range(5):
            brain.practise(rng)
        middle = process_time()
        play(FOUR, search, search, rng)
        ours, theirs = ours + (middle - start) / 100, theirs + (process_time() - middle) / 20
    figure = f"{ours * 1000:.0f} ms and {theirs * 1000:.0f} ms: {ours / theirs:.2f}"
    yield Row("7x6: a practice game with its study, and a game of MCTS-1,000 self-play", figure)

    exam.examine(FOUR, FOUR.legal_moves)  # The puzzles are set only once.
    start = process_time()
    exam.examine(FOUR, brain.candidate())
    yield Row("7x6: an exam", f"as much as {(process_time() - start) / ours:.0f} practice games")
    for _ in range(300):
        match(brain, casual(FOUR), rng)
    figure = f"{len(brain.snapshot()) / 1e6:.2f} MB and {held(brain) / 1e6:.2f} MB"
    yield Row("7x6: stored, and in memory by tracemalloc, after 300 matches more", figure)


def against_a_repeater() -> Iterator[Row]:
    wins = each(_repeater, [seed for seed in SEEDS for _ in range(3)], range(3 * len(SEEDS)))
    yield Row("7x6: wins of one winning line in the next 50, three lines for each seed", ", ".join(map(str, wins)))


def _repeater(seed: int, line: int) -> int | str:
    """The line is a perfect player's. Off it, they play as `casual`."""
    return repeater_wins(copy(aged("7x6", AGE, seed)), line, peers.bitbully(FOUR), casual(FOUR))


def life() -> Iterator[Row]:
    yield Row("7x6: mistakes of the exam's search, 4 deep", _marked(mistakes(Candidate(strength.search(FOUR, 4)))))
    for games in LONG:
        yield _row(games, each(milepost, [games] * len(SEEDS), SEEDS))


def long_life() -> Iterator[Row]:
    for games in OLDEST:
        yield _row(games, [milepost(games, 0)])


class Milepost(NamedTuple):
    mistakes: list[float]
    strength: int
    record: tuple[int, ...]
    """As X against a perfect player: won, drawn and lost."""


def milepost(games: int, seed: int) -> Milepost:
    brain, perfect, rng = aged("7x6", games, seed), peers.bitbully(FOUR), Random(0)
    options = cache(brain.learner.options)
    scores = [play(FOUR, lambda at, rng: rng.choice(options(at)), perfect, rng).outcome.score(0) for _ in range(100)]
    rating = exam.examine(FOUR, brain.candidate()).strength
    return Milepost(mistakes(brain.candidate()), rating, tuple(map(scores.count, (1, 0, -1))))


def _row(games: int, seeds: list[Milepost]) -> Row:
    middle = sorted((seed.mistakes for seed in seeds), key=mean)[len(seeds) // 2]
    records = ", ".join("-".join(map(str, seed.record)) for seed in seeds)
    figure = f"{_marked(middle)}; {median(seed.strength for seed in seeds):,}; {records}"
    return Row(f"7x6 at {games:,} games: mistakes; strength; each seed as X against BitBully", figure)
