"""What practice at 7x6 costs: beside an earlier release, and beside numpy's own matrix product."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import process_time
from unittest.mock import patch

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.learning.four_in_a_row import SEEDS, mistakes
from benchmarks.learning.raising import aged, each
from benchmarks.learning.rows import Row
from learner.methods.discovery import gnn
from learner.training.brain import Brain

ROOT, EARLIER = Path(__file__).parents[2], "3e1201e"
ITS_DEFAULTS = {"gamma": 0.99, "opponent_epsilon": 0.07}
"""With these, today's code plays its brains as it did."""
GOAL, FIRST, EVERY, LAST = 0.045, 2000, 500, 8000
RAISING = """
import pathlib, random, sys, time
from learner import Brain, built_in
brain, rng = Brain(built_in("7x6")), random.Random(int(sys.argv[1]))
for games in sys.stdin:
    while brain.games < int(games):
        brain.practise(rng)
    pathlib.Path(sys.argv[2]).write_bytes(brain.snapshot())
    print(time.process_time(), flush=True)
"""


def beside_the_earlier_release() -> Iterator[Row]:
    with TemporaryDirectory() as earlier:
        subprocess.run(["git", "clone", "--quiet", ROOT, earlier], check=True)
        subprocess.run(["git", "checkout", "--quiet", EARLIER], cwd=earlier, check=True)
        runs = each(partial(_both, earlier), SEEDS)
    for seed, ((games, seconds), (old_games, old_seconds)) in enumerate(runs):
        figure = f"{games:,} in {seconds:.0f} s, and {old_games:,} in {old_seconds:.0f} s"
        yield Row(f"7x6, seed {seed}: games and CPU to reach {GOAL:.1%}, today and at {EARLIER}", figure)
    yield Row("7x6: the ratio of those times", f"{median(now[1] / then[1] for now, then in runs):.2f}", "0.33")


def _both(earlier: str, seed: int) -> tuple[tuple[int, float], tuple[int, float]]:
    return to_the_goal(ROOT, {}, seed), to_the_goal(Path(earlier), ITS_DEFAULTS, seed)


def to_the_goal(code: Path, tuning: dict[str, float], seed: int) -> tuple[int, float]:
    """The games and the seconds, or those at the `LAST` check."""
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-c", RAISING, str(seed), file := Path(folder, "brain")]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, cwd=code, env=os.environ | {"PYTHONPATH": str(code)}, **pipes) as child:
            for games in range(FIRST, LAST + 1, EVERY):
                print(games, file=child.stdin, flush=True)
                seconds, brain = float(child.stdout.readline()), Brain.load(file)
                brain.tune(tuning)
                if mean(mistakes(brain.candidate())) <= GOAL:
                    break
    return games, seconds


def rate() -> Iterator[Row]:
    brain, rng, operations, forward, gradient = aged("7x6", 8000, 0), Random(0), [], gnn.forward, gnn.gradient

    def counted(function, passes: int):
        return lambda weights, batch, *more: (
            operations.append(passes * _operations(weights, batch)) or function(weights, batch, *more)
        )

    with patch.multiple(gnn, forward=counted(forward, 1), gradient=counted(gradient, 2)):
        for _ in range(100):
            brain.practise(rng)
    brain, rng, square = aged("7x6", 8000, 0), Random(0), np.ones((1024, 1024), np.float32)
    with threadpool_limits(1):
        ours = sum(operations) / _seconds(lambda: brain.practise(rng), 100)
        peak = 20 * 2 * len(square) ** 3 / _seconds(lambda: square @ square, 20)
    figure = f"{ours / 1e9:.0f} and {peak / 1e9:.0f}: {ours / peak:.2f}; {sum(operations) / 1e11:.2f} GFLOP a game"
    yield Row("7x6: GFLOP/s in practice, and in a product of two matrices 1,024 square", figure)


def _operations(weights, batch) -> int:
    """Of one pass through the layers, each with four dense products and two sparse ones. Going back takes two."""
    layers, width = (len(weights) - gnn.ENDS) // gnn.PER_LAYER, weights.shape[1]
    return layers * 2 * width * (4 * width * len(batch.inputs) + 2 * batch.to_shapes.nnz)


def _seconds(work, times: int) -> float:
    start = process_time()
    for _ in range(times):
        work()
    return process_time() - start
