"""`ttt trace`: a copy of the brain learns one game, and shows its working."""

from collections.abc import Mapping, Sequence
from random import Random

from rich import box
from rich.console import Console
from rich.table import Table

from bot.app import for_command
from bot.features.reports.logic import Reports
from bot.school.saving import damage_refused
from bot.terminal.options import Target, game_in
from bot.words import names
from learner.games.board import Game, Position
from learner.games.printing import Board
from learner.games.rules import Rules
from learner.methods.base import Update
from learner.training.practice import practice_game


async def show(target: Target, squares: Sequence[str], seed: int | None, changes: Mapping[str, str]) -> None:
    rules = target.rules
    given = game_in(squares, rules) if squares else None
    async with for_command(target.settings, writes=False) as core:
        ref = await core[Reports].brain(target.server, rules, target.method)
        with damage_refused(ref):
            brain = (await core.brains.stored(ref)).open()
    if changes:
        brain.tune(changes)
    game, before = given or practice_game(rules, brain.learner, Random(seed)), dict(brain.learner.weights())
    updates = brain.learner.learn_openly(game)

    out = Console(highlight=False, markup=False)
    out.print(f"A copy of the {brain.method} brain, after {names.count(brain.games, 'game')}. Nothing is stored.\n")
    if not any(update.features for update in updates):
        out.print(_moves(game, given is not None), _values(rules, updates))
        return
    out.print("1. The experiment generator sets the problem: the empty board.\n")
    out.print(f"2. The performance system plays it out.\n{_moves(game, given is not None)}\n")
    out.print("3. The critic makes an example of each board, for the side that just moved.")
    out.print("The target is the value of that side's next board or, at the end, the result.")
    out.print(_values(rules, updates))
    out.print("4. The generalizer fits the weights to each example in turn:")
    out.print("w += rate * (target - value) * features")
    out.print(_weights(before, brain.learner.weights()))


def _moves(game: Game, given: bool) -> str:
    text = "You gave the moves: {moves}. Result: {result}." if given else "Against itself: {moves}. Result: {result}."
    return text.format(moves=" ".join(map(str, game.moves)), result=game.outcome.value)


def _values(rules: Rules, updates: Sequence[Update]) -> Table:
    columns = {
        "For": [update.side.name for update in updates],
        "Board": [_line(rules, update.position) for update in updates],
        "Features": [" ".join(map(str, update.features)) for update in updates],
        "Target": [_number(update.target, "") for update in updates],
        "Value before": [_number(update.before, "none") for update in updates],
        "Value after": [_number(update.after, "none") for update in updates],
    }
    return _table({heading: cells for heading, cells in columns.items() if any(cells)})


def _weights(before: Mapping[str, float], after: Mapping[str, float]) -> Table:
    old, new = ([_number(weights.get(name), "none") for name in after] for weights in (before, after))
    return _table({"Weight": list(after), "Before": old, "After": new})


def _table(columns: Mapping[str, Sequence[str]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD)
    for number, heading in enumerate(columns):
        table.add_column(heading, justify="right" if number else "left", overflow="fold")
    for cells in zip(*columns.values(), strict=True):
        table.add_row(*cells)
    return table


def _line(rules: Rules, position: Position) -> str:
    rows = Board(rules, position).rows
    # Where marks fall, the empty rows at the top are left out, and the others are stacked.
    return "\n".join([row for row in rows if row.strip(".")] + [""]) if rules.falls else "/".join(rows)


def _number(value: float | None, otherwise: str) -> str:
    return otherwise if value is None else f"{value:z,.2f}"
