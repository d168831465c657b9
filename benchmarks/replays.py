"""What a worker spends on a replay, and how large it is: `python -m benchmarks.replays`."""

import time
from random import Random
from statistics import median

from benchmarks.load.databases import TRAINED, practised
from bot import charts
from bot.base.games import unborn
from bot.school.commentary import Replay, rated
from bot.school.saving import Stored
from learner.games.opponents import casual
from learner.games.rules import built_in, play

GAMES, LONGEST = 300, 10
"""The longest few of so many games between casual players are replayed."""


def main() -> None:
    print("| Game | Moves, most | CPU, median and most | Size, median and most |\n|---|---|---|---|")
    for name, age in TRAINED.items():
        rules, rng, seconds, sizes = built_in(name), Random(0), [], []
        stored = Stored(unborn(1, rules, "discovery"), practised(name, age).snapshot.data)
        games = sorted(
            (play(rules, casual(rules), casual(rules), rng) for _ in range(GAMES)), key=lambda g: len(g.moves)
        )
        for game in games[-LONGEST:]:
            start = time.process_time()
            sizes.append(len(charts.replay(rated(Replay(rules, game.moves, game.outcome.winner, None), stored))) / 1000)
            seconds.append(time.process_time() - start)
        times, size = f"{median(seconds):.2f} s, {max(seconds):.2f} s", f"{median(sizes):.0f} KB, {max(sizes):.0f} KB"
        print(f"| {name} | {len(games[-1].moves)} | {times} | {size} |", flush=True)


if __name__ == "__main__":
    main()
