"""A server's first months at four in a row, as a Markdown table: `python -m benchmarks.half_year`."""

import argparse
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean, median

from benchmarks.half_year.members import SORTS
from benchmarks.half_year.server import NEWCOMER_DAY, Life, live
from benchmarks.learning.raising import each

MONTH = 30


def figures(life: Life) -> Iterator[tuple[str, float]]:
    days = life.days
    lately = [match for day in days[-MONTH:] for match in day.matches]
    for sort in SORTS:
        won = [match.score == 1 for match in lately if match.climb and match.sort == sort]
        yield f"Climbs won in the last month, %: {sort}", 100 * fmean(won)
    yield "Ranked matches won in the last month, %", 100 * fmean(m.score == 1 for m in lately if not m.climb)
    if life.newcomer:
        yield f"Climbs until the first win of a careless member who joins on day {NEWCOMER_DAY}", life.newcomer
    for end in MONTH, len(days):
        yield f"Rungs on day {end}", days[end - 1].rungs
    yield "The lowest score of a rung against the one below, %", 100 * min(life.steps)
    yield "The median such score, %", 100 * median(life.steps)
    yield f"Its strength on day {MONTH}", days[MONTH - 1].strength
    yield "Its strength at the end", life.strength
    yield "Its age at the end", life.games
    yield "Its younger selves at the end, KB", life.stored / 1000
    yield "Patterns with a finder named, of 4", life.finders
    yield "CPU for practice on the mean day, s", fmean(day.practice_seconds for day in days)
    yield "CPU for practice on the dearest day, s", max(day.practice_seconds for day in days)


def table(lives: Sequence[Life]) -> Iterator[str]:
    yield "| Measure | Median | Range |\n|---|---|---|"
    seeds = [dict(figures(life)) for life in lives]
    for name in seeds[0]:
        values = [seed[name] for seed in seeds]
        yield f"| {name} | {median(values):,.0f} | {min(values):,.0f} to {max(values):,.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.half_year", description=__doc__)
    parser.add_argument("--days", type=int, default=180, help=f"At least {MONTH}")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="Leave each seed's database there")
    chosen = parser.parse_args()
    print(*table(each(partial(live, chosen.days, keep=chosen.keep), range(chosen.seeds))), sep="\n")


if __name__ == "__main__":
    main()
