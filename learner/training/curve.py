"""A learning curve as plain rows, which `csv`, pandas and matplotlib take as they are."""

from random import Random
from typing import TypedDict

from learner import exam
from learner.games import opponents
from learner.games.board import Player
from learner.training.brain import Brain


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


def row(games: int, report: exam.Report) -> Row:
    """The shares are the mean of playing X and playing O."""
    random, casual = exam.mean(report.against_random), report.against_casual and exam.mean(report.against_casual)
    return Row(
        games=games,
        weak_spots=report.weak_spots,
        unbeatable=report.unbeatable,
        flawless=report.flawless,
        wins_against_random=round(random.win, 6),
        losses_against_random=round(random.loss, 6),
        wins_against_casual=round(casual.win, 6) if casual else None,
        losses_against_casual=round(casual.loss, 6) if casual else None,
        strength=report.strength,
    )


def is_due(games: int) -> bool:
    """Exams fall on 0, 1, 2, 3, 4, 6, 8, 12, 16, 24 ... games: evenly on a logarithmic chart."""
    return games >> (games & -games).bit_length() <= 1


def train(
    brain: Brain,
    games: int,
    opponent: str | Player | None = None,
    seed: int | None = None,
    explore: float | None = None,
) -> list[Row]:
    """Practise so many games, by default against itself. The rows run from the brain as it was to as it is."""
    rng, last = Random(seed), brain.games + games
    rows: list[Row] = []
    player = opponents.opponent(opponent, brain.rules) if isinstance(opponent, str) else opponent
    while True:
        if not rows or is_due(brain.games) or brain.games == last:
            rows.append(row(brain.games, exam.examine(brain.rules, brain.candidate())))
        if brain.games >= last:
            return rows
        brain.practise(rng, player, explore)
