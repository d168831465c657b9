"""How the benchmarks raise and play brains. Seeds always count up from 0."""

import os
import pickle
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from typing import TypeVar

from learner.games.board import EMPTY, SIDES, Game, Player, Side, after, mover
from learner.games.rules import Rules, built_in
from learner.training.brain import Brain, Milestone
from learner.training.practice import practice_game

CLASSIC = built_in("classic")
SEEDS = range(20)
T = TypeVar("T")
Changes = Mapping[str, object]
KEPT = "NOUGHTY_KEPT_BRAINS"
"""The environment variable that tells the workers where raised brains are kept."""


def each(measure: Callable[..., T], *arguments: Iterable[object]) -> list[T]:
    """`map`, on all cores."""
    with ProcessPoolExecutor() as pool:
        return list(pool.map(measure, *arguments))


def born(rules: Rules, seed: int, tuning: Changes | None = None) -> tuple[Brain, Random]:
    return Brain(rules, "discovery", tuning=tuning), Random(seed)


def aged(game: str, games: int, seed: int) -> Brain:
    """That seed after so many thousand games of self-play. Every thousandth is kept, so no game is played twice."""
    rules, file = built_in(game), Path(os.environ[KEPT], game)
    for age in range(1000, games + 1, 1000):
        earlier, file = (file.with_name(f"{game}-{seed}-{n}") for n in (age - 1000, age))
        if not file.exists():
            snapshot, rng = pickle.loads(earlier.read_bytes()) if age > 1000 else (None, Random(seed))
            brain = grow(Brain.restore(rules, "discovery", snapshot), rng, age)
            file.write_bytes(pickle.dumps((brain.snapshot(), rng)))
    return Brain.restore(rules, "discovery", pickle.loads(file.read_bytes())[0])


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
    """Its results in games from which it learns nothing, half as X and half as O. They are played side by side."""
    rules, options, scores = brain.rules, brain.candidate(), []
    for side in SIDES:
        boards = [EMPTY] * (games // 2)
        while boards:
            if own_turn := mover(boards[0]) is side:
                options.prepare(boards)
            boards = [after(b, rng.choice(options(b)) if own_turn else opponent(b, rng)) for b in boards]
            scores += [outcome.score(side) for outcome in map(rules.outcome, boards) if outcome]
            boards = [board for board in boards if not rules.outcome(board)]
    return scores
