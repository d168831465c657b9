"""A learning curve as plain rows, which `csv`, pandas and matplotlib take as they are."""

import warnings
from collections.abc import Iterable, Mapping
from random import Random
from typing import TypedDict, cast

from learner import exam
from learner.games.board import Player
from learner.guard import MethodError
from learner.methods.base import Learner
from learner.training.brain import FORGETS, Brain, SnapshotError
from learner.training.practice import Explore, opponent_for, share_at

WEIGHT = "weight: "
MOST_WEIGHTS = 40


class Row(TypedDict):
    """What the exam said at one age. None stands for what it does not measure on that board."""

    games: int
    weak_spots: int | None
    unbeatable: bool | None
    flawless: bool | None
    wins_against_random: float
    losses_against_random: float
    wins_against_casual: float | None
    losses_against_casual: float | None
    strength: int | None
    expected_loss: float | None
    exploitability: float | None


def weights_of(learner: Learner) -> dict[str, float]:
    """Those that a reader can follow. A network's mean nothing one by one."""
    weights = {} if learner.finds_shapes else learner.weights()
    return {str(name): float(weight) for name, weight in weights.items()} if len(weights) <= MOST_WEIGHTS else {}


def columns(rows: Iterable[Mapping[str, object]], first: Iterable[str] = Row.__annotations__) -> list[str]:
    """With those of any weights."""
    return list(dict.fromkeys([*first, *(name for row in rows for name in row)]))


def row(games: int, report: exam.Report, weights: Mapping[str, float] | None = None) -> Row:
    """The shares are the mean of playing X and playing O. Each weight adds a column."""
    random, casual = exam.mean(report.against_random), report.against_casual and exam.mean(report.against_casual)
    examined = Row(
        games=games,
        weak_spots=report.weak_spots,
        unbeatable=report.unbeatable,
        flawless=report.flawless,
        wins_against_random=round(random.win, 6),
        losses_against_random=round(random.loss, 6),
        wins_against_casual=round(casual.win, 6) if casual else None,
        losses_against_casual=round(casual.loss, 6) if casual else None,
        strength=report.strength,
        expected_loss=report.expected_loss and round(report.expected_loss, 6),
        exploitability=report.exploitability and round(report.exploitability, 6),
    )
    return cast(Row, {**examined, **{WEIGHT + name: weight for name, weight in (weights or {}).items()}})


def is_due(games: int) -> bool:
    """Exams fall on 0, 1, 2, 3, 4, 6, 8, 12, 16, 24 ... games: evenly on a logarithmic chart."""
    return games >> (games & -games).bit_length() <= 1


def train(
    brain: Brain,
    games: int,
    opponent: str | Player | None = None,
    seed: int | None = None,
    explore: Explore = None,
) -> list[Row]:
    """Practise so many games, by default against itself. The rows run from the brain as it was to as it is."""
    rng, player, rows = Random(seed), opponent_for(opponent, brain.rules), list[Row]()
    for played in range(max(0, games) + 1):
        if not rows or is_due(brain.games) or played == games:
            rows.append(row(brain.games, exam.examine(brain.rules, brain), weights_of(brain.learner)))
        if played < games:
            brain.practise(rng, player, share_at(explore, played, games))
    try:
        if brain.as_stored():
            warnings.warn(FORGETS.format(method=brain.method), stacklevel=2)
    except (MethodError, SnapshotError) as error:
        warnings.warn(f"this brain cannot be stored: {error}", stacklevel=2)
    return rows
