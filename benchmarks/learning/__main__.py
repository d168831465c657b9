"""Measures the learners and prints a Markdown table: `python -m benchmarks.learning [PART ...]`.

It needs the `bench` extra. The `race` part also redraws docs/images/methods.png.
"""

import argparse
import platform
from importlib.metadata import version

from benchmarks.learning import race, targets

PARTS = {
    "milestones": targets.milestones,
    "relapses": targets.relapses,
    "opponents": targets.opponents,
    "rules": targets.other_rules,
    "mcts": targets.against_mcts,
    "growth": targets.growth,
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
