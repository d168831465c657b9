"""`ttt stats`."""

import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import typer
from rich.console import Console
from rich.table import Table

from bot import charts
from bot.app import for_command
from bot.base.inputs import InputError
from bot.features.reports.logic import Reports
from bot.school.checkups import Checkup, measured
from bot.school.progress import Progress
from bot.terminal import outputs
from bot.terminal.options import Target
from bot.words import learning, names
from learner import registry
from learner.exam.judges import judge_for
from learner.games.rules import Rules
from learner.training.brain import Brain, Milestone
from learner.training.curve import WEIGHT, Row, columns, row, weights_of

_EXAMINED = list(Row.__annotations__)
CSV_COLUMNS = (*_EXAMINED[:8], "people_games", "practice_games", "shapes", "positions", *_EXAMINED[8:], "claimed")
"""Scripts may read columns by their places, so add new ones at the end."""


async def show(target: Target, as_json: bool, chart: Path | None, csv: Path | None, weights: Path | None) -> None:
    outputs.check_chart(chart)
    outputs.check_chart(weights, "--weights")
    outputs.check(csv)
    if as_json and csv == outputs.STANDARD_OUTPUT:
        raise InputError("--json and --csv cannot both go to standard output")
    async with for_command(target.settings, writes=False) as core:
        ref = await core[Reports].brain(target.server, target.rules, target.method)
        progress, brain = await core[Reports].progress(ref), await core.brains.get(ref)
    rows = [_as_row(checkup) for checkup in measured(progress.curve)]
    if weights:
        outputs.write(weights, weights_chart({ref.method: [rows]}, target.rules))
    if chart:
        outputs.write(chart, charts.learning_curve(progress))
    if csv:
        outputs.write(csv, outputs.as_csv(columns(rows, CSV_COLUMNS), rows))
    if as_json:
        typer.echo(json.dumps(_as_data(progress) | _insides(brain), indent=2))
    elif csv != outputs.STANDARD_OUTPUT:
        _print(progress, brain)


def _as_row(checkup: Checkup) -> dict[str, object]:
    ages = {"people_games": checkup.people_games, "practice_games": checkup.practice_games}
    sizes = {"shapes": checkup.shapes, "positions": checkup.positions}
    return {**row(checkup.games, checkup.report, checkup.weights), **ages, **sizes, "claimed": checkup.claimed}


def weights_chart(curves: Mapping[str, Sequence[Sequence[Mapping[str, Any]]]], rules: Rules) -> bytes:
    """`curves` has the rows of each seed of each method."""
    weighed = {label: seeds for label, seeds in curves.items() if any(name.startswith(WEIGHT) for name in seeds[0][-1])}
    if not weighed:
        raise InputError("--weights needs a method that shows its weights, as linear does")
    return charts.weights(weighed, rules)


def _insides(brain: Brain) -> dict[str, object]:
    learner = brain.learner
    return {
        "habits": len(learner.habits()),
        "positions": learner.positions(),
        "weights": {name: float(weight) for name, weight in learner.weights().items()},
        "tuning": brain.tuning,
    }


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
        "expected_loss": report.expected_loss,
        "exploitability": report.exploitability,
        "weak_spots": report.weak_spots,
        "strength": report.strength,
        "bad_habits": len(now.bad_habits),
        "shapes": now.shapes,
        "skills": {skill.name.lower(): grade.score for skill, grade in progress.skills.items()},
        "milestones": {milestone.name.lower(): now.milestones.get(milestone) for milestone in _listed(progress)}
        | {skill.name.lower(): grade.learned_at for skill, grade in progress.skills.items()},
        "record": progress.record._asdict(),
        "lately": progress.lately._asdict(),
        **{name: sides and {"X": sides[0]._asdict(), "O": sides[1]._asdict()} for name, sides in against.items()},
    }


def _listed(progress: Progress) -> list[Milestone]:
    """Scripts find a small board's keys even where this brain cannot reach the milestone."""
    proof = [Milestone.OWN_PROOF] if registry.traits(progress.brain.method).proves else []
    judged = [Milestone.UNBEATABLE, *proof, Milestone.FLAWLESS] if judge_for(progress.rules).exact else []
    return [milestone for milestone in Milestone if milestone in progress.milestones or milestone in judged]


def _print(progress: Progress, brain: Brain) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold")
    table.add_row("Brain", f"{names.game(progress.rules)}, generation {progress.brain.generation}")
    table.add_row("Method", f"{progress.brain.method}, which {names.summary(progress.brain.method)}")
    if brain.tuning:
        table.add_row("Tuning", ", ".join(f"{name}={value}" for name, value in brain.tuning.items()))
    table.add_row("Verdict", learning.verdict(progress))
    for name, said in ("Relapse", learning.relapse(progress)), ("Catches", learning.catches(progress)):
        if said:
            table.add_row(name, said)
    if (report := progress.now.report).expected_loss is not None:
        table.add_row("Expected loss", f"{report.expected_loss:.3f}, with exploitability {report.exploitability:.3f}")
    if claimed := sum(checkup.claimed for checkup in progress.curve):
        table.add_row("Curve", f"{claimed} of its {len(progress.curve)} points are an imported file's claims")
    for name, fact in learning.facts(progress).items():
        table.add_row(name, fact)
    for milestone, game in sorted(progress.milestones.items(), key=lambda item: item[1] or math.inf):
        table.add_row(str(names.MILESTONES[milestone]), f"at game {game:,}" if game else "not yet")
    for skill, grade in progress.skills.items():
        table.add_row(str(names.SKILLS[skill]), learning.grade_line(grade))
    if positions := brain.learner.positions():
        table.add_row("Size", f"{names.count(positions, 'position')} remembered")
    for name, weight in weights_of(brain.learner).items():
        table.add_row(f"Weight: {name}", f"{weight:z.2f}")
    Console(highlight=False, markup=False).print(table, learning.facts_key(progress))
