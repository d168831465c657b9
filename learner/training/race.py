"""One newborn's run in a race: practice, with the exam at the ages that make a curve.

The exam meets it with random exploration switched off, so that a race compares what has been learned.
"""

from collections.abc import Callable, Mapping
from itertools import cycle
from random import Random
from time import process_time
from typing import NamedTuple

from learner import exam
from learner.exam.candidate import Candidate, Survey
from learner.games import opponents
from learner.games.board import SIDES
from learner.games.rules import Rules
from learner.registry import Method
from learner.training.brain import newborn
from learner.training.curve import Row, is_due, row
from learner.training.practice import practice_game


class Racer(NamedTuple):
    """All that a race needs of a learner, so one from another library can enter too."""

    practise: Callable[[], object]
    survey: Survey


class Heat(NamedTuple):
    rows: list[Row]
    unbeatable_at: int | None
    """The first game after which it was."""
    seconds: float
    """The CPU time of its practice until then, or of all of it. The exam's is left out."""


def racer(
    method: Method, rules: Rules, seed: int, tuning: Mapping[str, object] | None = None, opponent: str | None = None
) -> Racer:
    """It plays the very games that a `Brain` would with that seed."""
    learner, rng, sides = newborn(method, rules, tuning=tuning), Random(seed), cycle(SIDES)
    player = opponents.opponent(opponent, rules) if opponent else None
    return Racer(lambda: learner.learn(practice_game(rules, learner, rng, player, next(sides))), learner.survey)


def run(runner: Racer, rules: Rules, games: int, tick: Callable[[], None] = lambda: None) -> Heat:
    rows, first, seconds, line = [row(0, exam.examine(rules, Candidate(runner.survey)))], None, 0.0, None
    for game in range(1, games + 1):
        start = process_time()
        runner.practise()
        player = Candidate(runner.survey)
        if first is None:
            seconds += process_time() - start
            if rules.solvable and not (line and exam.still_refutes(player, line)):
                line = exam.refutation(rules, player, "unbeatable")
                first = None if line else game
        if is_due(game) or game == games:
            rows.append(row(game, exam.examine(rules, player)))
        tick()
    return Heat(rows, first, seconds)
