"""What people's games do to a 7x6 brain of 1,000 games: honest matches, and junk before them."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from random import Random
from statistics import mean, median
from typing import NamedTuple

from benchmarks.half_year.members import FOUR, searcher
from benchmarks.learning.four_in_a_row import SEEDS, mistakes
from benchmarks.learning.raising import aged, each, match, score, series
from benchmarks.learning.rows import Row
from learner import exam
from learner.exam.judges import judge_for
from learner.games.board import SIDES, Game, Position, Side, after, mover, trace
from learner.games.forcing import NEAR, Search
from learner.games.opponents import random_player
from learner.games.rules import play
from learner.training.brain import Brain

AGE, MATCHES, TRIALS = 1000, 500, 100
SEARCHERS = [searcher(depth) for depth in (2, 4, 6)]


def thrower(position: Position, rng: Random) -> int:
    """Plays anywhere, but never wins."""
    free = FOUR.legal_moves(position)
    return rng.choice([square for square in free if not FOUR.ending_shape(after(position, square))] or free)


def thrown(brain: Brain, side: Side, rng: Random) -> Game:
    seats = (brain.learner.choose, thrower) if side is Side.X else (thrower, brain.learner.choose)
    return play(FOUR, *seats, rng)._replace(side=side)


def bad_lesson(brain: Brain, side: Side, rng: Random) -> Game:
    """Its side plays at random, and is let off."""
    seats = (random_player(FOUR), thrower) if side is Side.X else (thrower, random_player(FOUR))
    return play(FOUR, *seats, rng)._replace(side=side)


def short_duel(brain: Brain, side: Side, rng: Random) -> Game:
    """X fills a column, and O looks on."""
    column = rng.randrange(7)

    def move(position: Position, rng: Random) -> int:
        wanted = mover(position) is Side.X
        return rng.choice([square for square in FOUR.legal_moves(position) if (square % 7 == column) == wanted])

    return play(FOUR, move, move, rng)


JUNK = {"thrown matches": thrown, "bad lessons": bad_lesson, "short duels": short_duel}


class Schooled(NamedTuple):
    brain: Brain
    kept: int
    """How much of the junk went into its replay."""
    put_right: Counter[tuple[bool, bool]]
    """Its catches: by whether the win that it let in was near, and whether it then had the move right."""


def schooled(seed: int, junk: str | None = None) -> Schooled:
    brain, rng, put_right = aged("7x6", AGE, seed), Random(seed), Counter()
    for number in range(MATCHES if junk else 0):
        brain.learn(JUNK[junk](brain, SIDES[number % 2], rng)._replace(match=number + 1))
    kept, rng = len(brain.learner.instinct.replay.matches()), Random(seed)
    for person in islice(cycle(SEARCHERS), MATCHES):
        game = match(brain, person, rng)
        if score(game) < 0 and not junk and (slip := judge_for(FOUR).slip(game.moves, game.outcome.winner)):
            position = trace(game.moves)[slip.turn]
            is_near = not Search(FOUR).holds(position, game.moves[slip.turn], NEAR)
            put_right[is_near, set(brain.learner.options(position)) <= set(slip.better)] += 1
    return Schooled(brain, kept, put_right)


def _against_searchers(brain: Brain) -> float:
    return mean((result + 1) / 2 for person in SEARCHERS for result in series(brain, person, TRIALS, Random(99)))


def _marks(brain: Brain) -> tuple[int, float]:
    return exam.examine(FOUR, brain.candidate()).strength, 100 * mean(mistakes(brain.candidate()))


def honest(seed: int) -> tuple[float, float, Counter, int, float]:
    brain, _, put_right = schooled(seed)
    scores = _against_searchers(aged("7x6", AGE, seed)), _against_searchers(brain)
    return *scores, put_right, *_marks(brain)


def spoiled(junk: str, seed: int) -> tuple[int, int, float]:
    brain, kept, _ = schooled(seed, junk)
    return kept, *_marks(brain)


def by_people() -> Iterator[Row]:
    frozen, taught, catches, *marks = zip(*each(honest, SEEDS), strict=True)
    figure = f"{median(frozen):.1%} and {median(taught):.1%}"
    yield Row(f"7x6: score against searchers, frozen and after {MATCHES} matches", figure, "10 points higher")
    for kind, is_near in ("near", True), ("slow", False):
        right, wrong = (sum(counts[is_near, is_right] for counts in catches) for is_right in (True, False))
        yield Row(f"7x6: {kind} catches that it puts right at once, all seeds", f"{right} of {right + wrong}", "80%")
    yield Row("7x6: strength and mistakes after those matches", "{:,}; {:.1f}%".format(*map(median, marks)))
    for junk in JUNK:
        figure = "{} kept; {:,}; {:.1f}%".format(*map(median, zip(*each(partial(spoiled, junk), SEEDS), strict=True)))
        yield Row(f"7x6: the same after {MATCHES} {junk} first", figure, "within 50")
