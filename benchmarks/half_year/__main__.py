"""A server's first months at four in a row, as a Markdown table: `python -m benchmarks.half_year`."""

import argparse
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import fmean, median

from benchmarks.half_year.server import MATCHES_A_DAY, Life, live
from benchmarks.learning.raising import each

WEEK, MONTH = 7, 30


def figures(life: Life) -> Iterator[tuple[str, float]]:
    days = life.days
    yield "Patterns with a finder named, of 4", life.finders
    for end in WEEK, 3 * WEEK, 6 * WEEK, len(days):
        wins = sum(len(day.winners) for day in days[:end][-WEEK:])
        yield f"People's wins in the week to day {end}, %", 100 * wins / (WEEK * MATCHES_A_DAY)
    yield "Different winners in six weeks", len({winner for day in days[: 6 * WEEK] for winner in day.winners})
    yield "On the ladder after a week", days[WEEK - 1].out_of
    for end in WEEK, 2 * WEEK, 3 * WEEK, *range(MONTH, len(days) + 1, MONTH):
        yield f"Its place on day {end}", days[end - 1].place
    firsts = (number for number, day in enumerate(days, 1) if day.place == 1)
    yield "The first day that it ends in first place", next(firsts, float("inf"))
    for end in WEEK, MONTH, len(days):
        yield f"Its strength on day {end}", days[end - 1].strength
    yield "CPU on the mean day, s", fmean(day.seconds for day in days)
    yield "CPU on the dearest day, s", max(day.seconds for day in days)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.half_year", description=__doc__)
    parser.add_argument("--days", type=int, default=180, help="At least 42")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="Leave each seed's database there")
    chosen = parser.parse_args()
    lives = [dict(figures(life)) for life in each(partial(live, chosen.days, keep=chosen.keep), range(chosen.seeds))]
    print("| Measure | Median | Range |\n|---|---|---|")
    for name in lives[0]:
        values = [life[name] for life in lives]
        print(f"| {name} | {median(values):,.0f} | {min(values):,.0f} to {max(values):,.0f} |")


if __name__ == "__main__":
    main()
