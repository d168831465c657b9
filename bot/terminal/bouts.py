"""`ttt bout`: any players, none of which learns."""

import asyncio
import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from itertools import combinations
from pathlib import Path
from random import Random

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from bot.app import for_command
from bot.base.inputs import InputError, plain
from bot.base.signals import Stop, stop_signal
from bot.features.admin import brain_files
from bot.features.reports.logic import Reports
from bot.terminal import options, sharing
from bot.terminal.engines import Interrupted, outside_engine
from bot.terminal.options import Target, say
from bot.words import names
from learner import registry
from learner.games import opponents
from learner.games.board import SIDES, Game, Player, Side
from learner.games.rules import play
from learner.training.brain import Brain
from storage.records import Tally

ENGINE = "engine:"


def hold(target: Target, typed: Sequence[str], games: int, seed: int | None, timeout: float, as_json: bool) -> None:
    rng = Random(seed)
    pairs: dict[tuple[int, int], list[Game]] = {pair: [] for pair in combinations(range(len(typed)), 2)}
    with ExitStack() as stack:
        stop = stack.enter_context(stop_signal())
        players = [_player(words, target, timeout, stop, stack) for words in typed]
        with options.progress_bar("Playing", games * len(pairs)) as advance_to, suppress(Interrupted):
            # Round by round, so that the table is fair if it is cut short.
            for done, (number, pair) in enumerate((number, pair) for number in range(games) for pair in pairs):
                if stop.requested:
                    break
                side = SIDES[number % 2]
                pairs[pair].append(
                    play(target.rules, players[pair[side]], players[pair[side.other]], rng)._replace(side=side)
                )
                advance_to(done + 1)
    _league(typed, pairs, as_json) if typed[2:] else _report(typed, pairs[0, 1], as_json)


def load(methods: Iterable[str]) -> None:
    loaded = [options.method_named("--method", method) for method in dict.fromkeys(methods)]
    if twice := next((name for name in loaded if loaded.count(name) > 1), None):
        raise InputError(f"two methods are called {twice}; give each brain its own, as FILE@FILE.py:Class")


def first_file(typed: Iterable[str]) -> str | None:
    return next((str(found[0].absolute()) for found in map(_file_in, typed) if found), None)


def _file_in(typed: str) -> tuple[Path, str] | None:
    """An exported brain, with any method that is named after it."""
    if typed.lower().startswith((ENGINE, options.POLICY)) or plain(typed) in opponents.OPPONENTS:
        return None
    cuts = [len(typed), *(place for place, letter in enumerate(typed) if letter == "@")]
    return next(((Path(typed[:cut]), typed[cut + 1 :]) for cut in cuts if Path(typed[:cut]).is_file()), None)


def _player(typed: str, target: Target, timeout: float, stop: Stop, stack: ExitStack) -> Player:
    if typed.lower().startswith(ENGINE):
        return stack.enter_context(outside_engine(typed[len(ENGINE) :], target.rules, timeout, stop))
    if plain(typed) in opponents.OPPONENTS:
        return opponents.opponent(plain(typed), target.rules)
    if policy := options.policy_named(typed, target.rules):
        return policy
    with registry.for_now():  # A classmate's method may have the same name.
        brain = _exported(*found, target) if (found := _file_in(typed)) else asyncio.run(_stored(typed, target))
    say(f"{typed} has played {names.count(brain.games, 'game')}.")
    return brain


def _exported(file: Path, method: str, target: Target) -> Brain:
    if method:
        options.method_named("a brain's method", method)
    with sharing.explained(file):
        brain = brain_files.player(options.read_bytes(file))
    if brain.rules != target.rules:
        raise InputError(
            f"{file} plays {names.plain_game(brain.rules)}, and this bout is of {names.plain_game(target.rules)}"
        )
    return brain


async def _stored(typed: str, target: Target) -> Brain:
    method, at, number = typed.rpartition("@")
    method, server = (method, int(number)) if at and number.isdecimal() and len(number) < 20 else (typed, target.server)
    if server >= 2**63:
        raise InputError(f"{number} is not a server's ID")
    others = (*opponents.OPPONENTS, f"{ENGINE}COMMAND", f"{options.POLICY}FILE.py:function", "an exported file")
    name = options.method_named("a player", method, others)
    async with for_command(target.settings, writes=False) as core:
        return await core.brains.get(await core[Reports].brain(server, target.rules, name))


def _tally(played: Iterable[Game], *sides: Side) -> Tally:
    return Tally.of(*(game.outcome.score(game.side or 0) for game in played if game.side in (sides or SIDES)))


def _as_data(typed: Sequence[str], played: list[Game]) -> dict[str, object]:
    totals = {"players": typed, "games": len(played), "different_games": len({game.moves for game in played})}
    return {**totals, **_tally(played)._asdict(), **{side.name: _tally(played, side)._asdict() for side in SIDES}}


def _report(typed: Sequence[str], played: list[Game], as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps(_as_data(typed, played), indent=2))
        return
    table = Table(box=box.SIMPLE_HEAD)
    table.add_column(f"{typed[0]} against {typed[1]}", overflow="fold")
    for heading in "Won", "Drawn", "Lost":
        table.add_column(heading, justify="right")
    for name, sides in {"as X": [Side.X], "as O": [Side.O], "in all": []}.items():
        table.add_row(name, *(f"{count:,}" for count in _tally(played, *sides)))
    different = len({game.moves for game in played})
    Console(highlight=False, markup=False).print(table, f"Different games: {different:,} of {len(played):,}")


def _league(typed: Sequence[str], pairs: Mapping[tuple[int, int], list[Game]], as_json: bool) -> None:
    results = {pair: _tally(played) for pair, played in pairs.items()}
    results |= {(b, a): Tally(*reversed(tally)) for (a, b), tally in results.items()}
    totals = [
        Tally(*map(sum, zip(*(tally for (a, _), tally in results.items() if a == n), strict=True)))
        for n in range(len(typed))
    ]
    order = sorted(range(len(typed)), key=lambda n: -_score(totals[n]))
    if as_json:
        standings = [{"player": typed[n], "score": _score(totals[n]), **totals[n]._asdict()} for n in order]
        bouts = [_as_data((typed[a], typed[b]), played) for (a, b), played in pairs.items()]
        typer.echo(json.dumps({"players": typed, "standings": standings, "bouts": bouts}, indent=2))
        return
    caption = "The row's score in %, overall and against each place. A draw counts half."
    table = Table("", "Player", box=box.SIMPLE_HEAD, caption=caption, caption_justify="left", collapse_padding=True)
    for heading in "Score", *map(str, range(1, len(order) + 1)):
        table.add_column(heading, justify="right")
    for place, n in enumerate(order, 1):
        against = ("-" if n == other else f"{100 * _score(results[n, other]):.0f}" for other in order)
        table.add_row(str(place), typed[n], f"{100 * _score(totals[n]):.1f}", *against)
    # A whole class is wider than a terminal, and a figure that is cut off would mislead.
    width = max(80, 20 + max(map(len, typed)) + 5 * len(order))
    Console(highlight=False, markup=False, width=width).print(table)


def _score(tally: Tally) -> float:
    return (tally.won + tally.drawn / 2) / max(1, tally.games)
