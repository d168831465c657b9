"""Races. In each heat a newborn practises, with the exam at the ages that make a curve.

The exam meets it with random exploration switched off, so that a race compares what has been learned.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import count
from random import Random
from time import process_time
from typing import NamedTuple

from learner import exam
from learner.exam.candidate import Candidate, Survey
from learner.games.board import SIDES, Player
from learner.games.rules import Rules
from learner.guard import teach
from learner.registry import Method, name_of
from learner.training.brain import newborn
from learner.training.curve import Row, is_due, row, weights_of
from learner.training.practice import Explore, opponent_for, practice_game, share_at


class Racer(NamedTuple):
    """All that a race needs of a learner, so one from another library can enter too."""

    practise: Callable[[], object]
    survey: Survey
    weights: Callable[[], Mapping[str, float]] = dict


class Entrant(NamedTuple):
    """One method, with one choice of settings."""

    method: Method
    tuning: Mapping[str, object] | None = None
    explore: Explore = None

    def heat(
        self,
        rules: Rules,
        games: int,
        seed: int,
        opponent: str | Player | None,
        tick: Callable[[], None] = lambda: None,
    ) -> "Heat":
        shares = partial(share_at, self.explore, games=games)
        return run(racer(self.method, rules, seed, self.tuning, opponent, shares), rules, games, tick)


class Heat(NamedTuple):
    rows: list[Row]
    unbeatable_at: int | None
    """The first game after which it was."""
    seconds: float
    """The CPU time of its practice until then, or of all of it. The exam's is left out."""


def racer(
    method: Method,
    rules: Rules,
    seed: int,
    tuning: Mapping[str, object] | None = None,
    opponent: str | Player | None = None,
    explore: Callable[[int], float | None] = lambda played: None,
) -> Racer:
    """It plays the very games that a `Brain` would with that seed."""
    learner, rng, player, numbers = (
        newborn(method, rules, tuning=tuning),
        Random(seed),
        opponent_for(opponent, rules),
        count(),
    )

    def practise() -> None:
        played = next(numbers)
        game = practice_game(rules, learner, rng, player, SIDES[played % 2], explore(played))
        teach(name_of(method), learner, game)

    return Racer(practise, learner.survey, partial(weights_of, learner))


def run(runner: Racer, rules: Rules, games: int, tick: Callable[[], None] = lambda: None) -> Heat:
    rows, first, seconds, line = (
        [row(0, exam.examine(rules, Candidate(runner.survey)), runner.weights())],
        None,
        0.0,
        None,
    )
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
            rows.append(row(game, exam.examine(rules, player), runner.weights()))
        tick()
    return Heat(rows, first, seconds)


def compare(
    rules: Rules,
    entrants: Mapping[str, Method | Entrant] | Iterable[Method],
    games: int,
    seeds: int | Iterable[int] = 5,
    opponent: str | Player | None = None,
) -> list[dict[str, object]]:
    """A race, in this process. It returns every curve's rows, each with its label as `method`, and its `seed`."""
    labelled = entrants if isinstance(entrants, Mapping) else {name_of(method): method for method in entrants}
    field = {label: one if isinstance(one, Entrant) else Entrant(one) for label, one in labelled.items()}
    for entrant in field.values():  # A wrong setting is refused before anyone has run.
        newborn(entrant.method, rules, tuning=entrant.tuning)
        share_at(entrant.explore, 0, games)
    numbers = list(range(seeds) if isinstance(seeds, int) else seeds)
    return [
        {"method": label, "seed": seed, **row}
        for label, entrant in field.items()
        for seed in numbers
        for row in entrant.heat(rules, games, seed, opponent).rows
    ]
