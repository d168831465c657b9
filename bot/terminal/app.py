"""The `ttt` command. Each subcommand imports what it needs late, so that none waits for another's libraries."""

import asyncio
import io
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from bot import __version__
from bot.base.exits import Exit, Fatal
from bot.base.inputs import InputError
from bot.base.refusals import Reason, Refusal
from bot.school.sparring import FIXED_OPPONENTS
from bot.terminal import options, workbench
from bot.terminal.options import Chart, Csv, Db, EngineTimeout, Game, Method, Seed, Server, Set, say, side_named, target
from bot.words import refusals
from learner import registry
from learner.games.rules import RulesError
from learner.guard import MethodError
from learner.methods.settings import TuningError
from learner.training.practice import SELF
from storage.errors import InUseError, StorageError, TooNewError, WrongFileError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

EXIT_CODES: dict[type[Exception], Exit] = {
    InputError: Exit.BAD_INPUT,
    RulesError: Exit.BAD_INPUT,
    TuningError: Exit.BAD_INPUT,
    MethodError: Exit.BAD_INPUT,
    WrongFileError: Exit.BAD_INPUT,
    TooNewError: Exit.DATABASE_TOO_NEW,
    InUseError: Exit.DATABASE_IN_USE,
    StorageError: Exit.STORAGE,
}


@app.callback(invoke_without_command=True)
def default(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """Noughty, a bot that learns tic-tac-toe. With no command: `bot` if DISCORD_TOKEN is set, else `demo`."""
    if version:
        typer.echo(f"noughty {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from bot.terminal import serve

        settings = options.settings()
        serve.bot(settings) if settings.token else serve.demo(settings, None, browser=True)


@app.command()
def bot(db: Db = None) -> None:
    """Connect to Discord."""
    from bot.terminal import serve

    settings = options.settings()
    if db and "db" in settings.model_fields_set and settings.db != db:
        say(f"warning: TTT_DB is ignored, since --db names {db}")
    serve.bot(settings.model_copy(update={"db": db or settings.db}))


@app.command()
def demo(
    db: Db = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="Else any free one.")] = None,
    browser: Annotated[bool, typer.Option(help="Open it in your browser, when run from a terminal.")] = True,
    language: Annotated[str, typer.Option(help="Of the server and its members, such as de or pt-BR.")] = "en",
) -> None:
    """Serve the real bot in a simulated Discord channel on this computer."""
    from bot.terminal import serve

    serve.demo(options.settings(db), port, browser, language)


@app.command()
def play(
    side: Annotated[str, typer.Option("--as", help="Your side. X moves first.")] = "X",
    seed: Seed = None,
    db: Db = None,
    game: Game = "classic",
    method: Method = None,
    server: Server = None,
) -> None:
    """Play the brain here. It learns from every game that you finish."""
    from bot.terminal import board

    asyncio.run(board.play(target(db, game, method, server), side_named("--as", side), seed))


@app.command()
def train(
    games: Annotated[int, typer.Option(min=0, help="How many games to practise.")],
    opponent: Annotated[
        str | None,
        typer.Option(help=f"{', '.join(FIXED_OPPONENTS)}, a method, or policy:FILE.py:function. Else {SELF}."),
    ] = None,
    seed: Seed = None,
    until: Annotated[str | None, typer.Option(help="Stop early once unbeatable, or flawless.")] = None,
    explore: Annotated[
        str | None, typer.Option(metavar="P", help="The share of its moves made at random: 0.1, or 1..0.05.")
    ] = None,
    engine: Annotated[str | None, typer.Option(help="Play this program, which answers as `ttt engine` does.")] = None,
    engine_timeout: EngineTimeout = 10,
    db: Db = None,
    game: Game = "classic",
    method: Method = None,
    server: Server = None,
    changes: Set = None,
) -> None:
    """Practise, alternating sides."""
    from bot.terminal import training

    chosen = target(db, game, method, server)
    if engine is not None and opponent is not None:
        raise InputError("give either --opponent or --engine, not both")
    policy = options.policy_named(opponent or SELF, chosen.rules)
    rival = SELF if policy else options.method_named("--opponent", opponent or SELF, FIXED_OPPONENTS)
    if rival == chosen.method and rival not in registry.names() and opponent != method:
        raise InputError(f"both methods are called {rival}, so they would share one brain; give one class another name")
    schedule = None if explore is None else options.schedule_in("--explore", str(explore))
    job = training.job_for(chosen, games, rival, seed, until, schedule)
    asyncio.run(training.train(chosen, job, engine, engine_timeout, options.changes_in(changes), policy))


@app.command()
def teach(
    squares: Annotated[
        list[str], typer.Argument(metavar="SQUARE...", help="A whole game's moves. Squares count from 0.")
    ],
    side: Annotated[str, typer.Option("--as", help="The brain's side in the lesson: X or O.")],
    db: Db = None,
    game: Game = "classic",
    method: Method = None,
    server: Server = None,
) -> None:
    """Record one lesson, which the brain takes as its own experience."""
    from bot.terminal import board

    asyncio.run(board.teach(target(db, game, method, server), side_named("--as", side), squares))


@app.command()
def stats(
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    chart: Chart = None,
    db: Db = None,
    game: Game = "classic",
    method: Method = None,
    server: Server = None,
    csv: Csv = None,
    weights: options.Weights = None,
) -> None:
    """Show the brain's progress."""
    from bot.terminal import progress

    asyncio.run(progress.show(target(db, game, method, server), as_json, chart, csv, weights))


@app.command()
def engine(db: Db = None, game: Game = "classic", method: Method = None, server: Server = None) -> None:
    """For each position on standard input, such as X...O...., print the squares that the brain might choose."""
    from bot.terminal import engines

    engines.serve(target(db, game, method, server))


app.registered_commands += workbench.app.registered_commands


@app.command()
def doctor(db: Db = None) -> None:
    """Check the settings, the database and the token, and print the invite link."""
    from bot.terminal import upkeep

    asyncio.run(upkeep.doctor(options.settings(db)))


@app.command()
def backup(file: Path, db: Db = None) -> None:
    """Write a consistent copy of the database, also while the bot runs."""
    from bot.terminal import upkeep

    asyncio.run(upkeep.backup(options.settings(db), file))


@app.command()
def restore(file: Path, db: Db = None) -> None:
    """Put a backup in the database's place. The database that it replaces is kept beside it."""
    from bot.terminal import upkeep

    asyncio.run(upkeep.restore(options.settings(db), file))


@app.command()
def person(
    id: Annotated[int, typer.Argument(metavar="ID", min=1, max=2**63 - 1, help="Their Discord user ID.")],
    forget: Annotated[bool, typer.Option("--forget", help="Forget them, as /ttt forget-me would.")] = False,
    db: Db = None,
) -> None:
    """Print all that is kept about one person, as JSON."""
    from bot.terminal import upkeep

    asyncio.run((upkeep.forget if forget else upkeep.show_person)(options.settings(db), id))


def main() -> None:
    """Every failure that has a remedy ends here, as one line and an exit code."""
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="ttt")
    except Fatal as error:
        _fail(error.code, str(error))
    except Refusal as refusal:
        if refusal.blames_the_method:
            _fail(Exit.BAD_INPUT, str(refusal.__cause__))
        _fail(Exit.STORAGE if refusal.reason is Reason.DAMAGED else Exit.BAD_INPUT, refusals.explain(refusal))
    except tuple(EXIT_CODES) as error:
        _fail(next(code for kind, code in EXIT_CODES.items() if isinstance(error, kind)), str(error))
    except ValidationError as error:
        _fail(Exit.STORAGE, f"the database has a damaged {error.title}; run `ttt doctor`")
    except OSError as error:
        _fail(Exit.STORAGE, str(error))


def _fail(code: Exit, message: str) -> None:
    say(f"error: {message}")
    try:
        sys.stdout.flush()
    except OSError:  # Python would try again on its way out, and change the code to 120.
        with suppress(OSError):
            sys.stdout.close()
    sys.exit(code)
