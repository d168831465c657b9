"""The three methods and OpenSpiel's Q-learner side by side on classic, under the same exam."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from statistics import median
from time import process_time

from benchmarks.learning.peers import QLearners
from benchmarks.learning.raising import CLASSIC, SEEDS, each
from benchmarks.learning.rows import Row
from benchmarks.learning.small_boards import games_until
from bot import charts
from bot.terminal.racing import spread
from learner.training import race as racing
from learner.training.brain import Milestone
from learner.training.race import Heat, Racer

PEER = "OpenSpiel QLearner"
# The seeds and games of each. The slower ones get fewer seeds, to keep the run to minutes.
FIELD = {"discovery": (20, 5_000), "table": (4, 200_000), "linear": (2, 200_000), PEER: (4, 200_000)}
CHART = Path(__file__).parents[2] / "docs" / "images" / "methods.png"


def racer(name: str, seed: int) -> Racer:
    if name == PEER:
        peer = QLearners(seed)
        return Racer(peer.practise, partial(map, peer.options))
    return racing.racer(name, CLASSIC, seed)


def race() -> Iterator[Row]:
    for name, (seeds, games) in FIELD.items():
        losses, spots = ([run.rows[-1][key] for run in _runs(name)] for key in ("expected_loss", "weak_spots"))
        firsts = [run.unbeatable_at for run in _runs(name)]
        yield Row(f"{name}: expected loss after {games:,} games, {seeds} seeds", spread(losses, digits=3))
        yield Row(f"{name}: weak spots after {games:,} games", spread(spots))
        yield Row(f"{name}: games until first unbeatable", spread(firsts, games))
    CHART.write_bytes(charts.race({name: [run.rows for run in _runs(name)] for name in FIELD}, CLASSIC, None))


@cache
def _runs(name: str) -> list[Heat]:
    return each(partial(_run, name), range(FIELD[name][0]))


def _run(name: str, seed: int) -> Heat:
    return racing.run(racer(name, seed), CLASSIC, FIELD[name][1])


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
