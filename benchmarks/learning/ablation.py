"""What each part of `discovery` is worth: the same brain with one part taken out."""

from collections.abc import Iterator
from functools import partial
from statistics import mean

from benchmarks.learning.large_boards import lost_to_perfect
from benchmarks.learning.raising import CLASSIC, born, each, grow
from benchmarks.learning.rows import Row
from benchmarks.learning.small_boards import LIMIT, three_move_wins
from bot.terminal.racing import spread
from learner.brain import Milestone
from learner.methods.discovery.tuning import TUNING, Tuning
from learner.rules import built_in


def small(**changes: float) -> Tuning:
    return TUNING._replace(small=TUNING.small._replace(**changes))


def large(**changes: float) -> Tuning:
    return TUNING._replace(large=TUNING.large._replace(**changes))


ON_CLASSIC = {
    "nothing": TUNING,
    "the most specific shape": TUNING._replace(specific=False),
    "experiments": TUNING._replace(calm_games_per_square=0),
    "the network": small(steps=0, match_steps=0),
    "all rounds but one": small(rounds=1),
    "the second opinion": small(candidates=0),
    "priorities in replay": small(least_priority=1000),
    "averaged weights": small(averaging=1),
    "proof search": TUNING._replace(sparring=LIMIT),
}
ON_5X5 = {
    "nothing": TUNING,
    "the book": large(book=0),
    "symmetries": TUNING._replace(symmetry=False),
    "rematches": large(rematches=0),
    "the second opinion": large(candidates=0),
}
CHECKPOINTS = range(5000, 10_001, 1000)


def on_classic() -> Iterator[Row]:
    for part, tuning in ON_CLASSIC.items():
        unbeatable, flawless = zip(*each(partial(_games, tuning), range(10)), strict=True)
        wins = mean(each(partial(three_move_wins, (0, 1, 2), tuning=tuning), range(20)))
        figure = f"{spread(unbeatable, LIMIT)}; {spread(flawless, LIMIT)}; {wins:.1f}"
        yield Row(f"Classic without {part}: unbeatable; flawless; wins of 0 1 2", figure)


def _games(tuning: Tuning, seed: int) -> tuple[int | None, int | None]:
    reached = grow(*born(CLASSIC, seed, tuning), LIMIT, Milestone.FLAWLESS).milestones
    return reached.get(Milestone.UNBEATABLE), reached.get(Milestone.FLAWLESS)


def on_5x5() -> Iterator[Row]:
    for part, tuning in ON_5X5.items():
        shares = [share for run in each(partial(_losses, tuning), range(2)) for share in run]
        yield Row(f"5x5 without {part}: lost to a perfect player", f"mean {mean(shares):.1%}, worst {max(shares):.1%}")


def _losses(tuning: Tuning, seed: int) -> list[float]:
    brain, rng = born(built_in("5x5"), seed, tuning)
    return [lost_to_perfect(grow(brain, rng, games), seed) for games in CHECKPOINTS]
