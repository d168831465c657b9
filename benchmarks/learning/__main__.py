"""Measures the learners and prints a Markdown table: `python -m benchmarks.learning [PART ...]`.

It needs the `bench` extra. The `race` part also redraws docs/images/methods.png.
"""

import argparse
import platform
from importlib.metadata import version

from benchmarks.learning import ablation, large_boards, race, small_boards

PARTS = {
    "milestones": small_boards.milestones,
    "relapses": small_boards.relapses,
    "opponents": small_boards.people,
    "rules": small_boards.other_rules,
    "perfect": large_boards.against_perfect,
    "people": large_boards.against_people,
    "mcts": large_boards.against_mcts,
    "growth": large_boards.size,
    "ablation": ablation.on_classic,
    "ablation-5x5": ablation.on_5x5,
    "speed": race.speed,
    "race": race.race,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.learning", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default, all")
    parts = parser.parse_args().parts or list(PARTS)
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"there is no part called {unknown[0]}; choose from {', '.join(PARTS)}")

    print(f"Python {platform.python_version()}, OpenSpiel {version('open_spiel')}, {platform.machine()}\n")
    print("| Measure | Median (range) | Target |\n|---|---|---|")
    for part in parts:
        for row in PARTS[part]():
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
