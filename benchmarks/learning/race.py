"""The three methods and OpenSpiel's Q-learner side by side on classic, under the same exam."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from random import Random
from statistics import median
from time import process_time
from typing import NamedTuple

from benchmarks.learning import chart
from benchmarks.learning.peers import QLearners
from benchmarks.learning.raising import CLASSIC, SEEDS, each
from benchmarks.learning.rows import Row, spread
from benchmarks.learning.small_boards import games_until
from learner import exam
from learner.brain import Milestone, newborn
from learner.practice import practice_game

PEER = "OpenSpiel QLearner"
# The seeds and games of each. The slower ones get fewer seeds, to keep the run to minutes.
FIELD = {"discovery": (20, 5_000), "table": (4, 200_000), "linear": (2, 200_000), PEER: (4, 200_000)}
CHART = Path(__file__).parents[2] / "docs" / "images" / "methods.png"


class Racer(NamedTuple):
    practise: Callable[[], object]
    options: exam.Policy


def racer(name: str, seed: int) -> Racer:
    if name == PEER:
        peer = QLearners(seed)
        return Racer(peer.practise, peer.options)
    learner, rng = newborn(name, CLASSIC), Random(seed)
    return Racer(lambda: learner.learn(practice_game(CLASSIC, learner, rng)), learner.options)


class Run(NamedTuple):
    first: int | None
    """The first game after which it was unbeatable."""
    seconds: float
    """The CPU time of its practice until then."""
    spots: dict[int, int]
    """Its weak spots, at five ages in each decade."""


def race() -> Iterator[Row]:
    for name, (seeds, games) in FIELD.items():
        runs = _runs(name)
        yield Row(f"{name}: games until first unbeatable, {seeds} seeds", spread([run.first for run in runs], games))
        yield Row(f"{name}: weak spots after {games:,} games", spread([run.spots[games] for run in runs]))
    chart.draw({name: [run.spots for run in _runs(name)] for name in FIELD}, CHART)


@cache
def _runs(name: str) -> list[Run]:
    return each(partial(_run, name), range(FIELD[name][0]))


def _run(name: str, seed: int) -> Run:
    runner, games = racer(name, seed), FIELD[name][1]
    checkpoints = {round(10 ** (step / 5)) for step in range(30)} | {games}
    first, seconds, line, spots = None, 0.0, None, {}
    for game in range(1, games + 1):
        start = process_time()
        runner.practise()
        seconds += process_time() - start if first is None else 0
        if first is None and not (line and exam.still_refutes(runner.options, line)):
            line = exam.refutation(CLASSIC, runner.options, "unbeatable")
            first = None if line else game
        if game in checkpoints:
            spots[game] = len({position for position, _ in exam.mistakes(CLASSIC, runner.options)})
    return Run(first, seconds, spots)


def speed() -> Iterator[Row]:
    """CPU time spent on learning. An untimed run finds the number of games, so that the exam's time is left out."""
    ours = [_seconds("discovery", seed, games_until(Milestone.FLAWLESS, CLASSIC, seed)) for seed in SEEDS]
    yield Row("discovery: CPU until flawless", f"{median(ours):.2f} s ({min(ours):.2f} to {max(ours):.2f})")
    theirs = [run.seconds for run in _runs(PEER)]
    yield Row(f"{PEER}: CPU until unbeatable, or until it was stopped", ", ".join(f"{s:.0f} s" for s in theirs))
    yield Row("The ratio of their medians", f"1 to {median(theirs) / median(ours):.0f}", "1 to 30, aim 1 to 100")


def _seconds(name: str, seed: int, games: int) -> float:
    runner, start = racer(name, seed), process_time()
    for _ in range(games):
        runner.practise()
    return process_time() - start
