"""What `discovery` is held to on 3x3."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations, product
from random import Random
from statistics import mean, median
from typing import NamedTuple

from benchmarks.learning.raising import CLASSIC, SEEDS, Changes, born, each, grow, match, score
from benchmarks.learning.rows import Row
from bot.terminal.racing import spread
from learner import exam
from learner.games.board import SIDES, Side, set_of, squares_in
from learner.games.opponents import OPPONENTS, opponent
from learner.games.rules import Rules, built_in
from learner.training.brain import Milestone
from tests.learner.training import one_trick

LIMIT = 6000
DOUBLINGS = [2**power for power in range(12)]
LINES = [order for shape in CLASSIC.shapes for order in permutations(squares_in(shape))]
TARGETS = {
    Milestone.FIRST_SHAPE: "",
    Milestone.ALL_SHAPES: "50",
    Milestone.UNBEATABLE: "300, aim 150",
    Milestone.FLAWLESS: "900, aim 400",
    "flawless for good": "60, and at worst 150",
    Milestone.OWN_PROOF: "",
    "nothing left to learn": "",
}


class Life(NamedTuple):
    games: dict[str, int]
    reports: list[exam.Report]
    """At each doubling of its age, and at the end."""


def milestones() -> Iterator[Row]:
    lives = each(_life, SEEDS)
    for name, target in TARGETS.items():
        yield Row(f"Classic: games until {name}", spread([life.games.get(name) for life in lives], LIMIT), target)
    *ages, last = zip(*(life.reports for life in lives), strict=True)
    for games, reports in zip(DOUBLINGS, ages, strict=True):
        wins = median(mean(rates.win for rates in report.against_random) for report in reports)
        figure = f"{median(report.weak_spots for report in reports):,.1f}; {wins:.2%}"
        yield Row(f"Weak spots and wins against random at {games:,} games", figure, "never worse")
    for side, target in zip(SIDES, ("99%, no loss", "89%, no loss"), strict=True):
        wins, _, losses = zip(*(report.against_random[side] for report in last), strict=True)
        figure = f"{median(wins):.2%} (worst {min(wins):.2%}), losses {max(losses):.0%}"
        yield Row(f"Wins against random as {side.name}, when it has finished", figure, target)


def _life(seed: int) -> Life:
    """A brain can meet a standard and slip again, so the exam looks at every tenth game, and from 200 every 50th."""
    (brain, rng), games, reports = born(CLASSIC, seed), {}, []
    while brain.games < LIMIT and (brain.learner.wants_practice() or brain.games < DOUBLINGS[-1]):
        brain.practise(rng)
        gap = 10 if brain.games < 200 else 50
        if brain.games % gap == 0 and not brain.meets("flawless"):
            games["flawless for good"] = brain.games + gap
        if not brain.learner.wants_practice():
            games.setdefault("nothing left to learn", brain.games)
        if brain.games in DOUBLINGS:
            reports.append(exam.examine(CLASSIC, brain.candidate()))
    return Life({**games, **brain.milestones}, [*reports, exam.examine(CLASSIC, brain.candidate())])


def relapses() -> Iterator[Row]:
    beaten, flawed = sum(each(_is_beaten_again, SEEDS)), sum(each(_slips, range(100)))
    yield Row("Beatable again in 1,000 mixed practice games after its own proof", f"{beaten} of 20 seeds", "0")
    yield Row("Flawed again in 500 matches from its first flawless game", f"{flawed} of 100 seeds", "0")


def _is_beaten_again(seed: int) -> bool:
    brain, rng = born(CLASSIC, seed)
    grow(brain, rng, LIMIT, Milestone.OWN_PROOF)
    players = [None, *(opponent(name, CLASSIC) for name in OPPONENTS)]
    for game in range(1000):
        brain.practise(rng, players[game % 4], explore=0.3 if game % 8 < 4 else 0)
        if game % 10 == 9 and not brain.meets("unbeatable"):
            return True
    return False


def people() -> Iterator[Row]:
    wins = [mean(each(three_move_wins, [line] * 60, range(60))) for line in ((0, 1, 2), (8, 0, 4), (4, 7, 1))]
    yield Row("Wins of 0 1 2, of 8 0 4 and of 4 7 1 in 15 matches", ", ".join(f"{n:.2f}" for n in wins), "2")
    wins = each(three_move_wins, *zip(*product(LINES, range(5)), strict=True))
    yield Row(f"The same for all {len(LINES)} lines and orders, 5 seeds each", f"{mean(wins):.2f}", "2")

    lost = each(losses_to_casual, range(60))
    for first, target in (1, ""), (21, "at most 30%"):
        share = mean(mean(games[first - 1 : first + 9]) for games in lost)
        yield Row(f"Matches {first} to {first + 9} lost to casual, mean of 60 seeds", f"{share:.1%}", target)


def three_move_wins(line: tuple[int, ...], seed: int, tuning: Changes | None = None) -> int:
    """In a newborn's first 15 matches, against someone who plays this line as X, and another only when blocked."""
    brain, rng = born(CLASSIC, seed, tuning)
    return sum(match(brain, one_trick(line), rng, Side.O).moves[::2] == line for _ in range(15))


def losses_to_casual(seed: int) -> list[bool]:
    brain, rng = born(CLASSIC, seed)
    return [score(match(brain, opponent("casual", CLASSIC), rng)) < 0 for _ in range(30)]


def _slips(seed: int) -> bool:
    brain, rng = born(CLASSIC, seed)
    grow(brain, rng, LIMIT, Milestone.FLAWLESS)
    for game in range(500):
        match(brain, opponent(OPPONENTS[game % 3], CLASSIC), rng)
        if game % 10 == 9 and not brain.meets("flawless"):
            return True
    return False


def other_rules() -> Iterator[Row]:
    for name, variants in ("Misère", [built_in("misere")] * 20), ("100 invented 3x3 rules", _invented(100)):
        games = each(partial(games_until, Milestone.FLAWLESS), variants, range(len(variants)))
        yield Row(f"{name}: games until flawless", spread(games, LIMIT), f"{LIMIT:,}")


def games_until(
    milestone: Milestone, rules: Rules, seed: int, tuning: Changes | None = None, limit: int = LIMIT
) -> int | None:
    return grow(*born(rules, seed, tuning), limit, milestone).milestones.get(milestone)


def _invented(count: int) -> list[Rules]:
    """3 to 10 random shapes of 2 to 5 squares. Every other set of rules makes completing one lose."""
    rng = Random(0)
    return [
        Rules(3, 3, tuple(sorted(shapes)), number % 2 == 0)
        for number in range(count)
        for shapes in [{set_of(rng.sample(range(9), rng.randint(2, 5))) for _ in range(rng.randint(3, 10))}]
    ]
