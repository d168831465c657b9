"""What `discovery` is held to on 4x4 and 5x5. Each seed is raised once, and copies of it take the tests."""

import tracemalloc
from collections.abc import Iterator
from functools import cache
from random import Random
from statistics import mean, median
from time import process_time
from typing import NamedTuple

from benchmarks.learning.peers import mcts
from benchmarks.learning.perfect import perfect
from benchmarks.learning.raising import born, copy, each, grow, match, score, series
from benchmarks.learning.rows import Row
from bot.terminal.racing import spread
from learner.board import Position, Side, trace
from learner.brain import Brain, Milestone
from learner.methods.base import Player
from learner.opponents import casual
from learner.practice import play
from learner.rules import built_in

SEEDS = range(5)
AGES = {"4x4": 10_000, "5x5": 20_000}
LOST_AS_X = (14, 6, 12, 11, 10, 7, 0, 9, 13, 15, 8, 1, 3, 4, 2, 5)
SEARCHES = {1000: 100, 10_000: 30}
"""The simulations of each MCTS opponent, and the games that each seed plays against it."""


@cache
def lives(game: str) -> list[dict[int, bytes]]:
    """Each seed's snapshot at every 1,000 games."""
    return each(_life, [game] * len(SEEDS), SEEDS)


def _life(game: str, seed: int) -> dict[int, bytes]:
    brain, rng = born(built_in(game), seed)
    return {games: grow(brain, rng, games).snapshot() for games in range(1000, AGES[game] + 1, 1000)}


def _at(game: str, games: int) -> list[Brain]:
    return [Brain.restore(built_in(game), "discovery", life[games]) for life in lives(game)]


def against_perfect() -> Iterator[Row]:
    for game, age in AGES.items():
        brains = _at(game, age)
        games = spread([brain.milestones.get(Milestone.ALL_SHAPES) for brain in brains], age)
        yield Row(f"{game}: games until all shapes", games, "finds them")
        for skill in brains[0].skills:
            yield Row(f"{game}: games until the skill {skill}", spread([b.skills.get(skill) for b in brains], age))
        for games in range(1000, age + 1, 1000):
            shares = each(lost_to_perfect, _at(game, games), SEEDS)
            target = {"4x4": "none", "5x5": "1%"}[game] if games == age else "3%" * (game == "5x5" and games > 7000)
            yield Row(f"{game}: lost to a perfect player at {games:,}", ", ".join(f"{s:.1%}" for s in shares), target)


def lost_to_perfect(brain: Brain, seed: int) -> float:
    return series(brain, perfect(brain.rules), 1000, Random(seed)).count(-1) / 1000


def against_people() -> Iterator[Row]:
    for game in AGES:
        wins = each(repeater_wins, _at(game, 4000), SEEDS)
        yield Row(f"{game}: a repeater's wins in the next 50, at 4,000 games", ", ".join(map(str, wins)), "10")
    for seed, (before, taught, undone) in enumerate(each(_lessons, _at("4x4", 3000), SEEDS)):
        figure = f"{before:.1%}, {taught:.1%} and {undone:.1%}"
        yield Row(
            f"4x4, seed {seed}: wins against casual before 150 lost lessons, after, and undone", figure, "3 points"
        )


def repeater_wins(brain: Brain, seed: int) -> int | str:
    """Someone plays X perfectly until they first win. From then on they also repeat every move that has won."""
    rng, known, results = Random(seed), {}, []

    def person(position: Position, rng: Random) -> int:
        return known[position] if position in known else perfect(brain.rules)(position, rng)

    for _ in range(1000):
        game = match(brain, person, rng, Side.O)
        results += [score(game)] * bool(known)
        if score(game) < 0:
            known |= dict(zip(trace(game.moves)[::2], game.moves[::2], strict=False))
        if len(results) == 50:
            break
    return results.count(-1) if known else "no first win in 1,000"


def _lessons(brain: Brain, seed: int) -> list[float]:
    def wins() -> float:
        return series(brain, casual(brain.rules), 2000, Random(seed)).count(1) / 2000

    shares, lessons = [wins()], range(1, 151)
    for number in lessons:
        brain.learn(brain.rules.game(LOST_AS_X)._replace(side=Side.X, match=number))
    shares.append(wins())
    brain.learner.forget(lessons)
    return [*shares, wins()]


def against_mcts() -> Iterator[Row]:
    for simulations, games in SEARCHES.items():
        runs = each(_bout, _at("5x5", AGES["5x5"]), SEEDS, [simulations] * len(SEEDS))
        scores = [(mean(run.results) + 1) / 2 for run in runs]
        results = [result for run in runs for result in run.results]
        record = "{} won, {} drawn, {} lost".format(*map(results.count, (1, 0, -1)))
        figure = f"{median(scores):.1%} (worst {min(scores):.1%}); {record}"
        yield Row(f"5x5: score against MCTS at {simulations:,}, {games} games a seed", figure, "70%" * (games == 100))
        ours, theirs = median(run.ours for run in runs), median(run.theirs for run in runs)
        yield Row("5x5: a move, beside the search's", f"{ours * 1000:.2f} ms and {theirs * 1000:.0f} ms", "5 ms")


class Bout(NamedTuple):
    results: list[int]
    ours: float
    theirs: float
    """Seconds a move."""


class Timed:
    def __init__(self, player: Player) -> None:
        self.player, self.seconds = player, []

    def __call__(self, position: Position, rng: Random) -> int:
        start = process_time()
        square = self.player(position, rng)
        self.seconds.append(process_time() - start)
        return square


def _bout(brain: Brain, seed: int, simulations: int) -> Bout:
    rng, ours, theirs = Random(seed), Timed(brain.learner.choose), Timed(mcts(seed, simulations))
    seats = [(ours, theirs), (theirs, ours)]
    results = [play(brain.rules, *seats[n % 2], rng).outcome.score(n % 2) for n in range(SEARCHES[simulations])]
    return Bout(results, mean(ours.seconds), mean(theirs.seconds))


def size() -> Iterator[Row]:
    stored = max(len(snapshot) for life in lives("5x5") for snapshot in life.values())
    yield Row("5x5: largest snapshot in self-play", f"{stored / 1e6:.2f} MB", "2 MB")
    brain, rng = _at("5x5", AGES["5x5"])[0], Random(0)
    stored = held = 0
    for number in range(3000):
        match(brain, casual(brain.rules), rng)
        if number % 100 == 0:
            stored, held = max(stored, len(brain.snapshot())), max(held, _held(brain))
    yield Row("5x5: largest snapshot in 3,000 matches after that", f"{stored / 1e6:.2f} MB", "2 MB")
    yield Row("5x5: most memory held then, by tracemalloc", f"{held / 1e6:.2f} MB", "5 MB")


def _held(brain: Brain) -> int:
    tracemalloc.start()
    _twin = copy(brain)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held
