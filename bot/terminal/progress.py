"""`ttt stats`."""

import json
import math
from pathlib import Path

import typer
from rich.console import Console
from rich.table import Table

from bot import charts
from bot.core.reports import Progress
from bot.core.wiring import for_command
from bot.inputs import InputError
from bot.terminal.options import Target, say
from bot.words import learning, names


async def show(target: Target, as_json: bool, chart: Path | None) -> None:
    if chart and chart.suffix.lower() != ".png":
        raise InputError(f"--chart writes a PNG, so its name must end in .png, not {chart}")
    async with for_command(target.settings, writes=False) as core:
        ref = await core.reports.brain(target.server, target.rules, target.method)
        progress = await core.reports.progress(ref)
        habits = len((await core.brains.get(ref)).learner.habits())
    if chart:
        try:
            chart.write_bytes(charts.learning_curve(progress))
        except OSError as error:
            raise InputError(f"cannot write {chart}: {error.strerror}") from None
        say(f"Wrote {chart}")
    if as_json:
        typer.echo(json.dumps(_as_data(progress) | {"habits": habits}, indent=2))
    else:
        _print(progress)


def _as_data(progress: Progress) -> dict[str, object]:
    now, report = progress.now, progress.now.report
    against = {"against_random": report.against_random, "against_casual": report.against_casual}
    return {
        "game": progress.rules.name,
        "method": progress.brain.method,
        "generation": progress.brain.generation,
        "games": now.games,
        "people_games": now.people_games,
        "practice_games": now.practice_games,
        "unbeatable": report.unbeatable,
        "unbeatable_since": progress.since("unbeatable"),
        "flawless": report.flawless,
        "flawless_since": progress.since("flawless"),
        "claims_unbeatable": now.claims_unbeatable,
        "weak_spots": report.weak_spots,
        "bad_habits": len(now.bad_habits),
        "shapes": now.shapes,
        "skills": {skill.name.lower(): grade.score for skill, grade in progress.skills.items()},
        "milestones": {milestone.name.lower(): game for milestone, game in progress.milestones.items()}
        | {skill.name.lower(): grade.learned_at for skill, grade in progress.skills.items()},
        "record": progress.record._asdict(),
        "lately": progress.lately._asdict(),
        **{name: sides and {"X": sides[0]._asdict(), "O": sides[1]._asdict()} for name, sides in against.items()},
    }


def _print(progress: Progress) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold")
    table.add_row("Brain", f"{names.game(progress.rules)}, generation {progress.brain.generation}")
    table.add_row("Method", f"{progress.brain.method}, which {names.METHODS[progress.brain.method]}")
    table.add_row("Verdict", learning.verdict(progress))
    for name, fact in learning.facts(progress).items():
        table.add_row(name, fact)
    for milestone, game in sorted(progress.milestones.items(), key=lambda item: item[1] or math.inf):
        table.add_row(names.MILESTONES[milestone], f"at game {game:,}" if game else "not yet")
    for skill, grade in progress.skills.items():
        table.add_row(names.SKILLS[skill], learning.grade_line(grade))
    Console(highlight=False).print(table, learning.facts_key(progress))
