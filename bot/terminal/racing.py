"""`ttt race`."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial
from math import inf
from pathlib import Path
from statistics import median
from typing import NamedTuple, cast

from rich import box
from rich.console import Console
from rich.table import Table

from bot import charts
from bot.base.inputs import InputError
from bot.school.pool import Pool, Urgency
from bot.school.workers import Worker, WorkerLost, cores, tick
from bot.terminal import options, outputs
from bot.terminal.progress import weights_chart
from bot.words import names
from learner import registry
from learner.exam.judges import judge_for
from learner.exam.strength import is_rated
from learner.games.rules import Rules
from learner.methods.base import Learner
from learner.methods.settings import TuningError, flat, plain_name, unknown
from learner.training import race
from learner.training.brain import Brain
from learner.training.curve import Row, columns
from learner.training.practice import Explore
from learner.training.race import Heat

REPORT_SECONDS = 0.1
COLUMNS = ("method", "seed", *Row.__annotations__)
EXPLORE = "explore"
"""A setting that every racer has."""


class Entrant(NamedTuple):
    label: str
    method: str
    """As it was typed, since each worker must load a file for itself."""
    tuning: Mapping[str, str]
    explore: Explore = None


class Course(NamedTuple):
    rules: Rules
    games: int
    seeds: range
    opponent: str | None


def hold(
    typed: Sequence[str],
    changes: Mapping[str, str],
    course: Course,
    csv: Path | None,
    chart: Path | None,
    weights: Path | None,
) -> None:
    outputs.check(csv)
    outputs.check_chart(chart)
    outputs.check_chart(weights, "--weights")
    field = _field(typed, changes, course.rules)
    options.policy_named(course.opponent or "", course.rules)
    jobs = [partial(_heat, entrant, course, seed) for entrant in field for seed in course.seeds]
    with options.progress_bar("Racing", len(jobs) * course.games) as advance_to:
        try:
            heats = iter(asyncio.run(_on_all_cores(jobs, advance_to)))
        except WorkerLost:
            raise InputError("a racer's process died. Its method crashed, or ran out of memory") from None
    results = {entrant.label: [next(heats) for _ in course.seeds] for entrant in field}
    Console(stderr=csv == outputs.STANDARD_OUTPUT, highlight=False, markup=False).print(_table(results, course))
    if csv:
        rows = [
            {"method": label, "seed": seed, **row}
            for label, runs in results.items()
            for seed, heat in zip(course.seeds, runs, strict=True)
            for row in heat.rows
        ]
        outputs.write(csv, outputs.as_csv(columns(rows, COLUMNS), rows))
    curves = {label: [heat.rows for heat in runs] for label, runs in results.items()}
    if chart:
        outputs.write(chart, charts.race(curves, course.rules, course.opponent))
    if weights:
        outputs.write(weights, weights_chart(curves, course.rules))


async def _on_all_cores(jobs: Sequence[Callable[[], Heat]], report: Callable[[int], None]) -> list[Heat]:
    """`report` is told how many games have been played. The first error, or Ctrl-C, ends them all."""
    workers = [Worker(stuck_seconds=None) for _ in range(min(cores(), len(jobs)))]
    pool = Pool(iter(workers).__next__, workers.__len__, stand_ins=0)
    heats = asyncio.gather(*(pool.run(number, Urgency.WANTED, job) for number, job in enumerate(jobs)))
    with closing(pool):
        while not heats.done():
            await asyncio.wait([heats], timeout=REPORT_SECONDS)
            report(sum(worker.ticks for worker in workers))
        return heats.result()


def _field(typed: Sequence[str], changes: Mapping[str, str], rules: Rules) -> list[Entrant]:
    """Each of the `changes` goes to every method that has such a setting."""
    field, called, kinds = zip(*(_entrant(words, changes, rules) for words in dict.fromkeys(typed)), strict=True)
    if strange := [name for name in changes if all(name not in _settings(kind) for kind in kinds)]:
        raise TuningError(
            unknown(strange[0], [*{name: 0 for kind in kinds for name in flat(kind.default_tuning)}, EXPLORE])
        )
    # Methods from several files may have one name, and are then told apart as they were typed.
    if len(set(called)) < len({entrant.method for entrant in field}):
        return [entrant._replace(label=words) for entrant, words in zip(field, dict.fromkeys(typed), strict=True)]
    return list(field)


def _entrant(words: str, changes: Mapping[str, str], rules: Rules) -> tuple[Entrant, str, type[Learner]]:
    """From METHOD or METHOD,NAME=VALUE. It comes with its method's name and class."""
    method, *own = words.split(",")
    while own and "=" not in own[0] and ".py:" in ",".join(own).lower():  # A comma in a file's name.
        method += f",{own.pop(0)}"
    kind = registry.find(name := options.method_named("METHOD", method))
    tuning = {key: value for key, value in changes.items() if key in _settings(kind)} | options.changes_in(own)
    if strange := [key for key in tuning if not {key, plain_name(key)} & _settings(kind)]:
        raise TuningError(unknown(strange[0], [*flat(kind.default_tuning), EXPLORE]))
    schedule = None if EXPLORE in flat(kind.default_tuning) else tuning.pop(EXPLORE, None)
    Brain(rules, name, tuning=tuning)  # A wrong value is refused before anyone has run.
    explore = None if schedule is None else options.schedule_in(EXPLORE, schedule)
    return Entrant(", ".join([name, *own]), method, tuning, explore), name, kind


def _settings(kind: type[Learner]) -> set[str]:
    return {*flat(kind.default_tuning), EXPLORE}


def _heat(entrant: Entrant, course: Course, seed: int) -> Heat:
    method = options.method_named("METHOD", entrant.method)
    opponent = options.policy_named(course.opponent or "", course.rules) or course.opponent
    return race.Entrant(method, entrant.tuning, entrant.explore).heat(course.rules, course.games, seed, opponent, tick)


def _table(results: Mapping[str, Sequence[Heat]], course: Course) -> Table:
    """The best come first, by its first column."""
    caption = f"{names.count(course.games, 'game')}, {names.count(len(course.seeds), 'seed')}: median (range)"
    # Each column's heading, its key in a row, its scale and its digits.
    if exact := judge_for(course.rules).exact:
        shown = [("Expected\nloss", "expected_loss", 1, 3), ("Exploit-\nability", "exploitability", 1, 3)]
        shown += [
            ("% lost to\nrandom", "losses_against_random", 100, 1),
            ("% won against\nrandom", "wins_against_random", 100, 1),
        ]
        shown += [("Weak spots", "weak_spots", 1, 0)]
    else:
        shown = [("Strength", "strength", 1, 0)] * is_rated(course.rules)
        shown += [
            ("% won against\ncasual", "wins_against_casual", 100, 1),
            ("% lost to\ncasual", "losses_against_casual", 100, 1),
        ]
    table = Table(
        "Method", box=box.SIMPLE_HEAD, caption=caption, caption_justify="left", collapse_padding=True, pad_edge=False
    )
    table.columns[0].overflow = "fold"
    for heading in [column[0] for column in shown] + ["Unbeatable\nat"] * exact:
        table.add_column(heading, justify="right")

    def ends(label: str, key: str, scale: int = 1) -> list[float]:
        return [scale * cast(float, dict(heat.rows[-1])[key]) for heat in results[label]]

    for label in sorted(results, key=lambda label: median(ends(label, shown[0][1])), reverse=not exact):
        cells = [spread(ends(label, key, scale), digits=digits) for _, key, scale, digits in shown]
        cells += [spread([heat.unbeatable_at for heat in results[label]], course.games)] * exact
        table.add_row(label, *(cell.replace(" (", "\n(") for cell in cells))
    return table


def spread(counts: Sequence[float | None], limit: int = 0, digits: int = 0) -> str:
    """The median and the range. None stands for a seed that had not got there after `limit` games."""
    ranked = sorted(inf if count is None else count for count in counts)
    middle, least, most = (
        f"over {limit:,}" if count == inf else f"{count:,.{digits}f}"
        for count in (median(ranked), ranked[0], ranked[-1])
    )
    return middle if least == most else f"{middle} ({least} to {most})"
