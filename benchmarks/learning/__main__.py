"""Measures the learners and prints a Markdown table: `python -m benchmarks.learning [PART ...]`.

It needs the `bench` extra. The `race` part also redraws docs/images/methods.png.
"""

import argparse
import os
import platform
import tempfile
from functools import partial
from importlib.metadata import version
from pathlib import Path

from benchmarks.learning import (
    ablation,
    effort,
    four_in_a_row,
    judging,
    large_boards,
    race,
    schooling,
    shapes,
    small_boards,
)
from benchmarks.learning.raising import KEPT

PARTS = {
    "milestones": small_boards.milestones,
    "relapses": small_boards.relapses,
    "opponents": small_boards.people,
    "rules": small_boards.other_rules,
    "shapes": shapes.all_shapes,
    "4x4": partial(large_boards.against_perfect, "4x4"),
    "5x5": partial(large_boards.against_perfect, "5x5"),
    "people": large_boards.against_people,
    "mcts": large_boards.against_mcts,
    "7x6-early": four_in_a_row.early,
    "7x6": four_in_a_row.life,
    "7x6-people": schooling.by_people,
    "7x6-effort": effort.beside_the_earlier_release,
    "7x6-rate": effort.rate,
    "7x6-mcts": four_in_a_row.against_mcts,
    "7x6-costs": four_in_a_row.costs,
    "7x6-repeater": four_in_a_row.against_a_repeater,
    "7x6-long": four_in_a_row.long_life,
    "7x6-assumptions": ablation.assumptions,
    "7x6-judge": judging.against_the_referee,
    "ablation": ablation.on_classic,
    "speed": race.speed,
    "race": race.race,
}
MARKED = {"7x6", "7x6-long", "7x6-people", "7x6-effort", "7x6-assumptions"}
"""These parts count mistakes on the test positions."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.learning", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default, all")
    parser.add_argument("--keep", metavar="FOLDER", help="keep the raised brains here, and use any that it holds")
    given = parser.parse_args()
    parts = given.parts or list(PARTS)
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"there is no part called {unknown[0]}; choose from {', '.join(PARTS)}")

    if not four_in_a_row.POSITIONS.exists() and (needy := sorted(MARKED.intersection(parts))):
        print(f"Left out, since {four_in_a_row.POSITIONS} is missing: {', '.join(needy)}")
        parts = [part for part in parts if part not in MARKED]

    print(f"Python {platform.python_version()}, OpenSpiel {version('open_spiel')}, {platform.machine()}\n")
    print("| Measure | Median (range) | Target |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ[KEPT] = given.keep or scratch
        Path(os.environ[KEPT]).mkdir(parents=True, exist_ok=True)
        for part in parts:
            for row in PARTS[part]():
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
