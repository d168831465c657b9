"""The three methods and OpenSpiel's Q-learner side by side on classic, under the same exam."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import median
from time import process_time
from typing import NamedTuple

from benchmarks.learning import chart
from benchmarks.learning.peers import QLearners
from benchmarks.learning.rows import Row, spread
from learner import exam
from learner.brain import Brain, newborn
from learner.methods.discovery.features import describe
from learner.practice import practice_game
from learner.rules import built_in

CLASSIC = built_in("classic")
PEER = "OpenSpiel QLearner"
# The seeds and games of each. The slower ones get fewer seeds, to keep the run to minutes.
FIELD = {"discovery": (20, 5_000), "table": (5, 200_000), "linear": (3, 200_000), PEER: (3, 200_000)}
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


def race() -> Iterator[Row]:
    curves = {}
    for name, (seeds, games) in FIELD.items():
        firsts, curves[name] = zip(*(_run(racer(name, seed), games) for seed in range(seeds)), strict=True)
        yield Row(f"{name}: games until first unbeatable, {seeds} seeds", spread(firsts, games))
        yield Row(f"{name}: weak spots after {games:,} games", spread([c[games] for c in curves[name]]))
    chart.draw(curves, CHART)


def _run(runner: Racer, games: int) -> tuple[int | None, dict[int, int]]:
    """The first game after which it was unbeatable, and its weak spots at five points in each decade."""
    checkpoints = {round(10 ** (step / 5)) for step in range(30)} | {games}
    first, line, spots = None, None, {}
    for game in range(1, games + 1):
        runner.practise()
        if first is None and not (line and exam.still_refutes(runner.options, line)):
            line = exam.refutation(CLASSIC, runner.options, "unbeatable")
            first = None if line else game
        if game in checkpoints:
            spots[game] = len({position for position, _ in exam.mistakes(CLASSIC, runner.options)})
    return first, spots


def speed() -> Iterator[Row]:
    """Each round times every learner in turn, so that a busy machine slows them alike."""
    with_exam = "discovery with the milestone exams"
    for games, rounds in (2_000, 7), (20_000, 3):
        rates: dict[str, list[float]] = {name: [] for name in (PEER, "discovery", with_exam, "table", "linear")}
        for seed in range(rounds):
            for name in rates:
                describe.cache_clear()
                practise = _brain(seed) if name == with_exam else racer(name, seed).practise
                start = process_time()
                for _ in range(games):
                    practise()
                rates[name].append(games / (process_time() - start))
        for name, own in rates.items():
            ratio = median(ours / theirs for ours, theirs in zip(own, rates[PEER], strict=True))
            figure = f"{median(own):,.0f}" + ("" if name == PEER else f", {ratio:.1f} times QLearner")
            target = "5 times" if name == "discovery" else ""
            yield Row(f"{name}: games a second over the first {games:,}", figure, target)


def _brain(seed: int) -> Callable[[], object]:
    brain, rng = Brain(CLASSIC, "discovery"), Random(seed)
    return lambda: brain.practise(rng)
