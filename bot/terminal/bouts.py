"""`ttt bout`: any two players, neither of which learns."""

import asyncio
import json
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from bot.core.wiring import for_command
from bot.runtime.inputs import InputError, plain
from bot.runtime.signals import Stop, stop_signal
from bot.terminal import options, sharing
from bot.terminal.engines import Interrupted, outside_engine
from bot.terminal.options import Target, say
from bot.words import names
from learner.games import opponents
from learner.games.board import SIDES, Game, Player, Side
from learner.games.rules import play
from learner.training.brain import Brain
from storage.records import Tally

ENGINE = "engine:"


def hold(target: Target, typed: tuple[str, str], games: int, seed: int | None, timeout: float, as_json: bool) -> None:
    rng = Random(seed)
    played: list[Game] = []
    with ExitStack() as stack:
        stop = stack.enter_context(stop_signal())
        players = [_player(words, target, timeout, stop, stack) for words in typed]
        with options.progress_bar("Playing", games) as advance_to, suppress(Interrupted):
            while len(played) < games and not stop.requested:
                side = SIDES[len(played) % 2]
                played.append(play(target.rules, players[side], players[side.other], rng)._replace(side=side))
                advance_to(len(played))
    _report(typed, played, as_json)


def _player(typed: str, target: Target, timeout: float, stop: Stop, stack: ExitStack) -> Player:
    if typed.lower().startswith(ENGINE):
        return stack.enter_context(outside_engine(typed[len(ENGINE) :], target.rules, timeout, stop))
    if plain(typed) in opponents.OPPONENTS:
        return opponents.opponent(plain(typed), target.rules)
    brain = _exported(Path(typed), target) if Path(typed).is_file() else asyncio.run(_stored(typed, target))
    say(f"{typed} has played {names.count(brain.games, 'game')}.")
    return lambda position, rng: brain.learner.decide(position, rng)[0]


def _exported(file: Path, target: Target) -> Brain:
    brain = sharing.read(file).brain
    if brain.rules != target.rules:
        raise InputError(f"{file} plays {names.plain_game(brain.rules)}; name that game with --game")
    return brain


async def _stored(typed: str, target: Target) -> Brain:
    method, at, number = typed.rpartition("@")
    method, server = (method, int(number)) if at and number.isdecimal() and len(number) < 20 else (typed, target.server)
    if server >= 2**63:
        raise InputError(f"{number} is not a server's ID")
    others = (*opponents.OPPONENTS, f"{ENGINE}COMMAND", "an exported file")
    name = options.method_named("a player", method, others)
    async with for_command(target.settings, writes=False) as core:
        return await core.brains.get(await core.reports.brain(server, target.rules, name))


def _report(typed: tuple[str, str], played: list[Game], as_json: bool) -> None:
    def tally(*sides: Side) -> Tally:
        scores = Counter(game.outcome.score(game.side or 0) for game in played if game.side in sides)
        return Tally(scores[1], scores[0], scores[-1])

    tallies = {"as X": tally(Side.X), "as O": tally(Side.O), "in all": tally(*SIDES)}
    different = len({game.moves for game in played})
    if as_json:
        sides = {side.name: tally(side)._asdict() for side in SIDES}
        totals = {"players": typed, "games": len(played), "different_games": different, **tally(*SIDES)._asdict()}
        typer.echo(json.dumps(totals | sides, indent=2))
        return
    table = Table(box=box.SIMPLE_HEAD)
    table.add_column(f"{typed[0]} against {typed[1]}", overflow="fold")
    for heading in "Won", "Drawn", "Lost":
        table.add_column(heading, justify="right")
    for name, results in tallies.items():
        table.add_row(name, *(f"{count:,}" for count in results))
    Console(highlight=False, markup=False).print(table, f"Different games: {different:,} of {len(played):,}")
