"""What `discovery` is held to. Seeds always count up from 0."""

from collections.abc import Iterator
from random import Random
from statistics import mean, median
from time import process_time

from benchmarks.learning.peers import mcts
from benchmarks.learning.rows import Row, spread
from learner import exam
from learner.board import SIDES, Position, set_of
from learner.brain import Brain, Milestone
from learner.methods.base import Player
from learner.opponents import OPPONENTS, opponent
from learner.practice import play, practice_game
from learner.rules import Rules, built_in

CLASSIC = built_in("classic")
SEEDS = range(20)


def train(rules: Rules, seed: int, games: int, until: Milestone | None = None) -> tuple[Brain, Random]:
    brain, rng = Brain(rules, "discovery"), Random(seed)
    while brain.games < games and until not in brain.milestones:
        brain.practise(rng)
    return brain, rng


def match(brain: Brain, name: str, rng: Random) -> int:
    """Learn from one match, with a fixed opponent in the person's seat, and return the brain's score."""
    side = SIDES[brain.people_games % 2]
    game = practice_game(brain.rules, brain.learner, rng, opponent(name, brain.rules), side)
    brain.learn(game._replace(match=brain.people_games + 1))
    return game.outcome.score(side)


def milestones() -> Iterator[Row]:
    runs = [_life(seed) for seed in SEEDS]
    targets = {
        Milestone.FIRST_SHAPE: "",
        Milestone.ALL_SHAPES: "50",
        Milestone.UNBEATABLE: "450, worst 700, aim 300",
        "unbeatable for good": "",
        Milestone.OWN_PROOF: "",
        Milestone.FLAWLESS: "2,000, worst 3,000, aim 1,200",
        "flawless for good": "",
        "nothing left to learn": "",
    }
    for name, target in targets.items():
        yield Row(f"Classic: games until {name}", spread([run.get(name) for run in runs], 6000), target)


def _life(seed: int) -> dict[str, int]:
    """A brain can meet a standard and slip again, so the exam looks again after every tenth game."""
    brain, rng, games = Brain(CLASSIC, "discovery"), Random(seed), {}
    while brain.learner.wants_practice() and brain.games < 6000:
        brain.practise(rng)
        for standard in "unbeatable", "flawless":
            if brain.games % 10 == 0 and not brain.meets(standard):
                games[f"{standard} for good"] = brain.games + 10
    return {**games, **brain.milestones, "nothing left to learn": brain.games}


def relapses() -> Iterator[Row]:
    beaten = 0
    for seed in SEEDS:
        brain, rng = train(CLASSIC, seed, 6000, Milestone.OWN_PROOF)
        players = [None, *(opponent(name, CLASSIC) for name in OPPONENTS)]
        for game in range(1000):
            brain.practise(rng, players[game % 4], explore=0.3 if game % 8 < 4 else 0)
            if game % 10 == 9 and not brain.meets("unbeatable"):
                beaten += 1
                break
    yield Row("Beatable again in 1,000 mixed practice games after its own proof", f"{beaten} of 20 seeds", "0")

    slipped = 0
    for seed in range(100):
        brain, rng = train(CLASSIC, seed, 6000, Milestone.FLAWLESS)
        for game in range(500):
            match(brain, OPPONENTS[game % 3], rng)
            if game % 10 == 9 and not brain.meets("flawless"):
                slipped += 1
                break
    yield Row("Flawed again in 500 matches from its first flawless game", f"{slipped} of 100 seeds", "0")


def opponents() -> Iterator[Row]:
    lost = []
    for seed in range(60):
        brain, rng = Brain(CLASSIC, "discovery"), Random(seed)
        lost.append([match(brain, "casual", rng) < 0 for _ in range(30)])
    for first, target in (1, ""), (21, "at most 30%"):
        share = mean(mean(games[first - 1 : first + 9]) for games in lost)
        yield Row(f"Matches {first} to {first + 9} lost to casual, mean of 60 seeds", f"{share:.1%}", target)

    reports = []
    for seed in SEEDS:
        brain, rng = train(CLASSIC, seed, 3000)
        for _ in range(10_000):
            brain.practise(rng, opponent("random", CLASSIC))
        reports.append(exam.examine(CLASSIC, brain.learner.options).against_random)
    for side, target in zip(SIDES, ("99%, no loss", "89%, no loss"), strict=True):
        wins, losses = [rates[side].win for rates in reports], [rates[side].loss for rates in reports]
        figure = f"{median(wins):.2%} (worst {min(wins):.2%}), losses {max(losses):.0%}"
        yield Row(f"Wins against random as {side.name}, after 3,000 + 10,000 games", figure, target)


def other_rules() -> Iterator[Row]:
    def games_until(milestone: Milestone, variants: list[Rules], limit: int) -> str:
        brains = [train(rules, seed, limit, milestone)[0] for seed, rules in enumerate(variants)]
        return spread([brain.milestones.get(milestone) for brain in brains], limit)

    for name, variants in ("Misère", [built_in("misere")] * 20), ("100 invented 3x3 rules", _invented(100)):
        yield Row(f"{name}: games until flawless", games_until(Milestone.FLAWLESS, variants, 6000), "6,000")
    for name in "4x4", "5x5":
        figure = games_until(Milestone.ALL_SHAPES, [built_in(name)] * 20, 20_000)
        yield Row(f"{name}: games until all shapes", figure, "finds them")


def _invented(count: int) -> list[Rules]:
    """3 to 10 random shapes of 2 to 5 squares. Every other set of rules makes completing one lose."""
    rng = Random(0)
    return [
        Rules(3, 3, tuple(sorted(shapes)), number % 2 == 0)
        for number in range(count)
        for shapes in [{set_of(rng.sample(range(9), rng.randint(2, 5))) for _ in range(rng.randint(3, 10))}]
    ]


class Timed:
    def __init__(self, player: Player) -> None:
        self.player, self.seconds = player, []

    def __call__(self, position: Position, rng: Random) -> int:
        start = process_time()
        square = self.player(position, rng)
        self.seconds.append(process_time() - start)
        return square


def against_mcts() -> Iterator[Row]:
    rules, ratios, scores = built_in("5x5"), [], []
    for seed in range(5):
        brain, rng = train(rules, seed, 20_000)
        ours, theirs = Timed(brain.learner.choose), Timed(mcts(seed, simulations=1000))
        results = [play(rules, ours, theirs, rng).outcome.score(0) for _ in range(100)]
        results += [play(rules, theirs, ours, rng).outcome.score(1) for _ in range(100)]
        scores.append((mean(results) + 1) / 2)
        ratios.append(mean(theirs.seconds) / mean(ours.seconds))
        record = "{} won, {} drawn, {} lost".format(*map(results.count, (1, 0, -1)))
        times = f"{mean(ours.seconds) * 1000:.2f} ms a move against {mean(theirs.seconds) * 1000:.0f} ms"
        yield Row(f"5x5 after 20,000 games against MCTS, seed {seed}", f"{record}; {times}")
    yield Row("5x5: score against MCTS", f"{median(scores):.1%} (worst {min(scores):.1%})", "70%")
    yield Row("5x5: moves faster than MCTS", f"{median(ratios):.0f} times", "50 times")


def growth() -> Iterator[Row]:
    """Time per game is compared with a twin that stopped at a tenth of the age, in alternating slices."""
    for name, games, target in ("classic", 13_000, "1 MB"), ("5x5", 20_000, "5 MB"):
        rules = built_in(name)
        old, rng = train(rules, 0, games)
        young, stored, held = Brain.restore(rules, "discovery", old.snapshot()), 0, 0
        while old.games < 10 * games:
            old.practise(rng)
            if old.games % 1000 == 0:
                stored, held = max(stored, len(old.snapshot())), max(held, old.learner.footprint())
        yield Row(f"{name}: largest snapshot in {old.games:,} games", f"{stored / 1e6:.2f} MB", target)
        yield Row(f"{name}: largest footprint in memory", f"{held / 1e6:.2f} MB")
        seconds = [0.0, 0.0]
        for turn in range(80):
            start = process_time()
            for _ in range(100):
                (young, old)[turn % 2].practise(rng)
            seconds[turn % 2] += process_time() - start
        figure = " and ".join(f"{total / 4:.2f} ms" for total in seconds)
        yield Row(f"{name}: time per game after {games:,} and {10 * games:,} games", figure, "flat")
