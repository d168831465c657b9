"""How soon `discovery` knows how a large game is won."""

from collections.abc import Iterator
from functools import partial
from random import Random

from benchmarks.learning.raising import Changes, each
from benchmarks.learning.rows import Row
from bot.terminal.racing import spread
from learner.games.board import set_of, squares_in
from learner.games.rules import Rules, built_in
from learner.training.brain import newborn
from learner.training.practice import practice_game

SEEDS, LIMIT = range(10), 1500


def scrambled(seed: int) -> Rules:
    order = Random(seed).sample(range(25), 25)
    return Rules(5, 5, tuple(sorted(set_of(order[n] for n in squares_in(s)) for s in built_in("5x5").shapes)), True)


def all_shapes() -> Iterator[Row]:
    boards = {name: [built_in(name)] * len(SEEDS) for name in ("4x4", "5x5", "7x6")}
    for name, rules in (boards | {"5x5, scrambled": list(map(scrambled, SEEDS))}).items():
        games = each(partial(_games, {}), rules, SEEDS)
        yield Row(f"{name}: games until all shapes and no others", spread(games, LIMIT))
    alone = each(partial(_games, {"generalise": False}), boards["5x5"], SEEDS)
    yield Row("5x5 without generalising: the same", spread(alone, LIMIT))


def _games(tuning: Changes, rules: Rules, seed: int) -> int | None:
    learner, rng = newborn("discovery", rules, tuning=tuning), Random(seed)
    for games in range(LIMIT):
        if {belief.shape for belief in learner.beliefs()} == set(rules.shapes):
            return games
        learner.learn(practice_game(rules, learner, rng))
    return None
