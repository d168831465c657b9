"""How the benchmarks raise and play brains. Seeds always count up from 0."""

from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from random import Random
from typing import TypeVar

from learner.board import SIDES, Game, Side
from learner.brain import Brain, Milestone
from learner.methods.base import Player
from learner.methods.discovery import Discovery
from learner.methods.discovery.tuning import TUNING, Tuning
from learner.practice import play, practice_game
from learner.rules import Rules, built_in

CLASSIC = built_in("classic")
SEEDS = range(20)
T = TypeVar("T")


def each(measure: Callable[..., T], *arguments: Iterable[object]) -> list[T]:
    """`map`, on all cores."""
    with ProcessPoolExecutor() as pool:
        return list(pool.map(measure, *arguments))


def born(rules: Rules, seed: int, tuning: Tuning = TUNING) -> tuple[Brain, Random]:
    brain = Brain(rules, "discovery")
    brain.learner = Discovery(rules.size, tuning)
    return brain, Random(seed)


def grow(brain: Brain, rng: Random, games: int, until: Milestone | None = None) -> Brain:
    while brain.games < games and until not in brain.milestones:
        brain.practise(rng)
    return brain


def copy(brain: Brain) -> Brain:
    return Brain.restore(brain.rules, "discovery", brain.snapshot())


def match(brain: Brain, person: Player, rng: Random, side: Side | None = None) -> Game:
    """Learn from one match, with a fixed opponent in the seat of a person. By default its sides alternate."""
    side = SIDES[brain.people_games % 2] if side is None else side
    game = practice_game(brain.rules, brain.learner, rng, person, side)._replace(match=brain.people_games + 1)
    brain.learn(game)
    return game


def score(game: Game) -> int:
    return game.outcome.score(game.side)


def series(brain: Brain, opponent: Player, games: int, rng: Random) -> list[int]:
    """Its results in games from which it learns nothing, as X and as O in turn."""
    rules, options = brain.rules, brain.candidate()

    def own(position: int, rng: Random) -> int:
        return rng.choice(options(position))

    seats = [(own, opponent), (opponent, own)]
    return [play(rules, *seats[game % 2], rng).outcome.score(game % 2) for game in range(games)]
