"""`ttt race`."""

from collections.abc import Mapping, Sequence
from functools import partial
from math import inf
from pathlib import Path
from statistics import median
from typing import NamedTuple

from rich import box
from rich.console import Console
from rich.table import Table

from bot import charts
from bot.core.crew import Tick, on_all_cores
from bot.core.workers import WorkerLost
from bot.runtime.inputs import InputError
from bot.terminal import options, outputs
from bot.words import names
from learner import registry
from learner.exam.judges import judge_for
from learner.exam.strength import is_rated
from learner.games.rules import Rules
from learner.legacy.door import retired
from learner.methods.settings import TuningError, flat, unknown
from learner.training import race
from learner.training.brain import Brain
from learner.training.curve import Row
from learner.training.race import Heat

COLUMNS = ("method", "seed", *Row.__annotations__)


class Entrant(NamedTuple):
    label: str
    method: str
    """As it was typed, since each worker must load a file for itself."""
    tuning: Mapping[str, str]


class Course(NamedTuple):
    rules: Rules
    games: int
    seeds: range
    opponent: str | None


def hold(
    typed: Sequence[str], changes: Mapping[str, str], course: Course, csv: Path | None, chart: Path | None
) -> None:
    outputs.check(csv)
    outputs.check_chart(chart)
    field = _field(typed, changes, course.rules)
    jobs = [partial(_heat, entrant, course, seed) for entrant in field for seed in course.seeds]
    with options.progress_bar("Racing", len(jobs) * course.games) as advance_to:
        try:
            heats = iter(on_all_cores(jobs, advance_to))
        except WorkerLost:
            raise InputError("a racer's process died. Its method crashed, or ran out of memory") from None
    results = {entrant.label: [next(heats) for _ in course.seeds] for entrant in field}
    Console(stderr=csv == outputs.STANDARD_OUTPUT, highlight=False, markup=False).print(_table(results, course))
    if csv:
        rows = (
            {"method": label, "seed": seed, **row}
            for label, runs in results.items()
            for seed, heat in zip(course.seeds, runs, strict=True)
            for row in heat.rows
        )
        outputs.write(csv, outputs.as_csv(COLUMNS, rows))
    if chart:
        curves = {label: [heat.rows for heat in runs] for label, runs in results.items()}
        outputs.write(chart, charts.race(curves, course.rules, course.opponent))


def _field(typed: Sequence[str], changes: Mapping[str, str], rules: Rules) -> list[Entrant]:
    """Each is METHOD or METHOD,NAME=VALUE. Each of the `changes` goes to every method that has such a setting."""
    field: dict[str, Entrant] = {}
    known: list[str] = []
    accepted: set[str] = set()
    for words in dict.fromkeys(typed):
        method, *own = words.split(",")
        while own and "=" not in own[0] and ".py:" in ",".join(own).lower():  # A comma in a file's name.
            method += f",{own.pop(0)}"
        name = options.method_named("METHOD", method)
        kind = registry.find(name)
        known += flat(kind.default_tuning)
        settings = [*flat(kind.default_tuning), *retired(kind)]
        accepted |= set(settings)
        tuning = {key: value for key, value in changes.items() if key in settings} | options.changes_in(own)
        options.say_notes(Brain(rules, name, tuning=tuning))
        label = ", ".join([name, *own])
        label = words if label in field else label
        field[label] = Entrant(label, method, tuning)
    if strange := [name for name in changes if name not in accepted]:
        raise TuningError(unknown(strange[0], list(dict.fromkeys(known))))
    return list(field.values())


def _heat(entrant: Entrant, course: Course, seed: int, tick: Tick) -> Heat:
    method = options.method_named("METHOD", entrant.method)
    return race.run(
        race.racer(method, course.rules, seed, entrant.tuning, course.opponent), course.rules, course.games, tick
    )


def _table(results: Mapping[str, Sequence[Heat]], course: Course) -> Table:
    caption = f"{names.count(course.games, 'game')}, {names.count(len(course.seeds), 'seed')}: median (range)"
    exact, opponent = judge_for(course.rules).exact, "random" if judge_for(course.rules).exact else "casual"
    table = Table("Method", box=box.SIMPLE_HEAD, caption=caption, caption_justify="left")
    table.columns[0].overflow = "fold"
    rated = is_rated(course.rules)
    for heading in (
        *(("Strength",) if rated else ()),
        *(("Weak spots", "Unbeatable at") if exact else ()),
        f"% won against\n{opponent}",
        f"% lost to\n{opponent}",
    ):
        table.add_column(heading, justify="right")
    for label, heats in results.items():
        ends = [heat.rows[-1] for heat in heats]
        cells = [
            spread([end["weak_spots"] for end in ends]),
            spread([heat.unbeatable_at for heat in heats], course.games),
        ]
        strength = [spread([end["strength"] for end in ends])]
        won = [end["wins_against_random"] if exact else end["wins_against_casual"] for end in ends]
        lost = [end["losses_against_random"] if exact else end["losses_against_casual"] for end in ends]
        shares = [spread([100 * (share or 0) for share in column], digits=1) for column in (won, lost)]
        table.add_row(
            label, *(cell.replace(" (", "\n(") for cell in (cells if exact else strength if rated else []) + shares)
        )
    return table


def spread(counts: Sequence[float | None], limit: int = 0, digits: int = 0) -> str:
    """The median and the range. None stands for a seed that had not got there after `limit` games."""
    ranked = sorted(inf if count is None else count for count in counts)
    middle, least, most = (
        f"over {limit:,}" if count == inf else f"{count:,.{digits}f}"
        for count in (median(ranked), ranked[0], ranked[-1])
    )
    return middle if least == most else f"{middle} ({least} to {most})"
