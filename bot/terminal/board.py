"""`ttt play` and `ttt teach`: matches and lessons at the keyboard."""

import signal
import sys

import typer

from bot.app import for_command
from bot.base.match import CutShort, Match, Outdated
from bot.core import Core
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from bot.features.play.reviews import Reviews
from bot.features.reports.logic import Reports
from bot.terminal.options import Target, game_in, say
from bot.words import learning, lessons, names
from learner.exam.judges import Claim
from learner.games.board import Side, to_text
from learner.games.rules import Rules

QUIT = ("q", "quit", "exit", "resign")
LONGEST_ANSWER = 1000
BETTER = {Claim.HOLDS: "held out", Claim.SAVES: "saved the game", Claim.WINS: "forced a win"}


async def play(target: Target, side: Side, seed: int | None) -> None:
    target.try_before_creating()
    async with for_command(target.settings, writes=True, seed=seed) as core:
        typer.echo(f"{names.goal(target.rules)}. Type a {_noun(target.rules)}'s number, or q to leave.")
        while True:
            match = await core[Lobby].challenge(target.person, target.rules, side, method=target.method)
            typer.echo(f"\nYou are {side.name}.")
            if match.notes.news:
                typer.echo(learning.news_line(match.notes.news))
            if events := learning.events_line(match.notes):
                typer.echo(events)
            match = await core[Reviews].judged(await _play_out(core, target, match))
            typer.echo(" ".join(filter(None, [_result(match), _slip(match), learning.closing_line(match)])))
            await core[Reports].progress(match.brain)  # It takes the checkup.
            if not match.outcome or _ask("Again, on the other side? [y/N] ") not in ("y", "yes"):
                return
            side = side.other


async def _play_out(core: Core, target: Target, match: Match) -> Match:
    while match.live:
        _draw(match)
        square, ids = _ask_square(match), (target.person, match.id, match.revision)
        try:
            match = await (core[Matches].walk_away(*ids) if square is None else core[Matches].move(*ids, square))
        except CutShort:
            raise
        except Outdated as outdated:
            match = outdated.match
    if match.outcome:
        _draw(match)
    return match


def _ask_square(match: Match) -> int | None:
    rules = match.rules
    free = {
        str(rules.grid.column(square) if rules.falls else square): square
        for square in rules.legal_moves(match.position)
    }
    while (typed := _ask("Your move: ")) is not None and typed not in QUIT:
        if typed in free:
            return free[typed]
        full = rules.falls and typed in map(str, range(1, rules.columns + 1))
        fault = f"Column {typed} is full" if full else f"{typed[:40]!r} is not a free {_noun(rules)}"
        say(f"{fault}. Choose from {' '.join(sorted(free, key=int))}.")
    return None


def _noun(rules: Rules) -> str:
    return "column" if rules.falls else "square"


def _ask(prompt: str) -> str | None:
    """None when the input ends, or on Ctrl-C."""
    typer.echo(prompt, nl=False)
    # asyncio's own handler would leave the read below waiting.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        line = sys.stdin.readline(LONGEST_ANSWER)
    except KeyboardInterrupt:
        line = ""
    finally:
        signal.signal(signal.SIGINT, previous)
    if not line or not sys.stdin.isatty():
        typer.echo()
    return line.strip().lower() if line else None


def _draw(match: Match) -> None:
    rules, moves = match.rules, match.moves
    if moves and match.turn is match.host_side:
        typer.echo(f"I play {'' if rules.falls else f'{moves[-1]}, '}{names.square(rules, moves[-1])}.")
    cells = [
        typer.style(f"{'.' if rules.falls else square:^4}", dim=True)
        if mark == "."
        else typer.style(
            f"[{mark}] " if match.ending_squares >> square & 1 else f"{mark:^4}",
            bold=True,
            fg="red" if mark == "X" else "cyan",
        )
        for square, mark in enumerate(to_text(match.position, rules.size))
    ]
    rows = ("|".join(cells[start : start + rules.columns]) for start in range(0, rules.size, rules.columns))
    if rules.falls:
        typer.echo("\n".join(["", *rows, " ".join(f"{column + 1:^4}" for column in range(rules.columns)), ""]))
    else:
        typer.echo("\n" + f"\n{'+'.join(['----'] * rules.columns)}\n".join(rows) + "\n")


def _result(match: Match) -> str:
    if not match.outcome:
        return "You left the match."
    return {1: "You win!", 0: "A draw.", -1: "I win."}[match.outcome.score(match.host_side)]


def _slip(match: Match) -> str | None:
    if not (slip := match.notes.slip) or slip.side is not match.host_side:
        return None
    return f"On move {slip.turn + 1}, {names.squares(match.rules, slip.better, 'or')} would have {BETTER[slip.claim]}."


async def teach(target: Target, side: Side, typed: list[str]) -> None:
    game = game_in(typed, target.rules)
    target.try_before_creating()
    async with for_command(target.settings, writes=True) as core:
        match = await core[Lobby].start_lesson(target.person, target.rules, side, target.method)
        for square in game.moves:
            match = await core[Matches].move(target.person, match.id, match.revision, square)
        match = await core.school.studied(match)
        await core[Reports].progress(match.brain)  # It takes the checkup.
    result = names.RESULTS[game.outcome.score(side)]
    say(f"As {side.name}, that was {result} for me. {learning.closing_line(match)}".rstrip())
    say(learning.trained_heading(match))
    for move in match.notes.trained:
        say(learning.trained_line(match, move))
    if prospect := match.notes.prospect:
        say("\n".join([lessons.advice(match, prospect), *lessons.ambush_steps(match, prospect)]))
