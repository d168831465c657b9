"""A server's first weeks, as a Markdown table: `python -m benchmarks.month [MATCHES_A_DAY ...]`."""

import argparse
from functools import partial

from benchmarks.learning.raising import each
from benchmarks.month.server import LAST_DAY, live
from bot.base.servers import Pace
from bot.terminal.racing import spread


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.month", description=__doc__)
    parser.add_argument("crowds", nargs="*", type=int, default=[15, 3, 100], metavar="MATCHES_A_DAY")
    parser.add_argument("--pace", choices=list(Pace), default=Pace.NORMAL)
    parser.add_argument("--seeds", type=int, default=10)
    chosen = parser.parse_args()
    print("| Matches a day | People's wins | Winners | Lines first seen in a match | Day unbeatable | Day flawless |")
    print("|---|---|---|---|---|---|")
    for crowd in chosen.crowds:
        months = each(partial(live, crowd, pace=chosen.pace), range(chosen.seeds))
        print(
            f"| {crowd} | {' | '.join(spread(column, LAST_DAY) for column in zip(*months, strict=True))} |", flush=True
        )


if __name__ == "__main__":
    main()
