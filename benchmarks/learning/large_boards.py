"""What `discovery` is held to on 4x4 and 5x5. Each seed is raised once, and copies of it take the tests."""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import mean
from time import process_time
from typing import NamedTuple

from benchmarks.learning.peers import mcts
from benchmarks.learning.perfect import perfect
from benchmarks.learning.raising import aged, copy, each, match, score, series
from benchmarks.learning.rows import Row
from bot.terminal.racing import spread
from learner.games.board import Player, Position, Side, trace
from learner.games.opponents import casual
from learner.games.rules import play
from learner.training.brain import Brain

SEEDS = range(3)
AGES = {"4x4": range(1000, 4001, 1000), "5x5": range(4000, 10_001, 1000)}
LOST_AS_X = (14, 6, 12, 11, 10, 7, 0, 9, 13, 15, 8, 1, 3, 4, 2, 5)


def _at(game: str, games: int) -> list[Brain]:
    return each(partial(aged, game, games), SEEDS)


def against_perfect(game: str) -> Iterator[Row]:
    brains = _at(game, age := AGES[game][-1])
    for skill in brains[0].skills:
        yield Row(f"{game}: games until the skill {skill}", spread([b.skills.get(skill) for b in brains], age))
    for games in AGES[game]:
        shares = each(lost_to_perfect, _at(game, games), SEEDS)
        yield Row(f"{game}: lost to a perfect player at {games:,}", ", ".join(f"{share:.1%}" for share in shares))


def lost_to_perfect(brain: Brain, seed: int) -> float:
    return series(brain, perfect(brain.rules), 1000, Random(seed)).count(-1) / 1000


def against_people() -> Iterator[Row]:
    wins = each(_repeater, _at("5x5", 4000), SEEDS)
    yield Row("5x5: a repeater's wins in the next 50, at 4,000 games", ", ".join(map(str, wins)))
    for seed, (before, taught, undone) in enumerate(each(_lessons, _at("4x4", 3000), SEEDS)):
        figure = f"{before:.1%}, {taught:.1%} and {undone:.1%}"
        yield Row(f"4x4, seed {seed}: wins against casual before 150 lost lessons, after, and undone", figure)


def _repeater(brain: Brain, seed: int) -> int | str:
    return repeater_wins(brain, seed, perfect(brain.rules), perfect(brain.rules))


def repeater_wins(brain: Brain, seed: int, first: Player, then: Player) -> int | str:
    """Someone plays X in one way until they first win. Then they repeat every move that has won, or play the other."""
    rng, known, results = Random(seed), {}, []

    def person(position: Position, rng: Random) -> int:
        return known[position] if position in known else (then if known else first)(position, rng)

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
    for seed, bout in enumerate(each(partial(timed_bout, simulations=1000, games=50), _at("5x5", 10_000), SEEDS)):
        yield Row(f"5x5, seed {seed}: against MCTS at 1,000", str(bout))


class Bout(NamedTuple):
    results: list[int]
    ours: float
    theirs: float
    """Seconds a move."""

    def __str__(self) -> str:
        record = "{} won, {} drawn, {} lost".format(*map(self.results.count, (1, 0, -1)))
        speed = f"a move in {self.ours * 1000:.1f} ms, to its {self.theirs * 1000:.0f} ms"
        return f"{(mean(self.results) + 1) / 2:.1%}: {record}; {speed}"


class Timed:
    def __init__(self, player: Player) -> None:
        self.player, self.seconds = player, []

    def __call__(self, position: Position, rng: Random) -> int:
        start = process_time()
        square = self.player(position, rng)
        self.seconds.append(process_time() - start)
        return square


def timed_bout(brain: Brain, seed: int, simulations: int, games: int) -> Bout:
    rng, ours, theirs = Random(seed), Timed(brain.learner.choose), Timed(mcts(brain.rules, seed, simulations))
    seats = [(ours, theirs), (theirs, ours)]
    results = [play(brain.rules, *seats[n % 2], rng).outcome.score(n % 2) for n in range(games)]
    return Bout(results, mean(ours.seconds), mean(theirs.seconds))


def held(brain: Brain) -> int:
    tracemalloc.start()
    _twin = copy(brain)
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size
