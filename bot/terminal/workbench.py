"""The subcommands of `ttt` for studying methods and sharing brains."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from bot.base.inputs import pick
from bot.base.servers import LOCAL
from bot.school.sparring import FIXED_OPPONENTS
from bot.terminal import options
from bot.terminal.options import AnyGame, Chart, Csv, Db, EngineTimeout, Game, Method, Seed, Server, Set, target
from learner.training.practice import SELF

app = typer.Typer()

PLAYER = (
    "An opponent, a method's stored brain (METHOD or METHOD@SERVER), an exported file (FILE or FILE@FILE.py:Class), "
    "engine:COMMAND, or policy:FILE.py:function."
)


@app.command()
def race(
    methods: Annotated[
        list[str],
        typer.Argument(metavar="METHOD...", help="Each may have settings of its own: linear,rate=0.1,explore=1..0"),
    ],
    games: Annotated[int, typer.Option(min=1, help="How many games each newborn practises.")],
    seeds: Annotated[int, typer.Option(min=1, max=1000, help="How many newborns of each method.")] = 5,
    seed: Annotated[int, typer.Option(help="The first seed.")] = 0,
    opponent: Annotated[str, typer.Option(help=f"{', '.join(FIXED_OPPONENTS)}, or policy:FILE.py:function.")] = SELF,
    csv: Csv = None,
    chart: Chart = None,
    game: Game = "classic",
    changes: Set = None,
    weights: options.Weights = None,
) -> None:
    """Raise newborns of each method side by side, on all cores. No database is touched."""
    from bot.terminal import racing

    against = opponent if opponent.lower().startswith(options.POLICY) else pick("--opponent", opponent, FIXED_OPPONENTS)
    course = racing.Course(
        options.rules_for(game), games, range(seed, seed + seeds), None if against == SELF else against
    )
    racing.hold(methods, options.changes_in(changes), course, csv, chart, weights)


@app.command()
def bout(
    first: Annotated[str, typer.Argument(help=PLAYER)],
    second: Annotated[str, typer.Argument(help="The same.")],
    games: Annotated[int, typer.Option(min=1, help="How many for each pair. Sides alternate.")] = 100,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    seed: Seed = None,
    engine_timeout: EngineTimeout = 10,
    db: Db = None,
    game: Annotated[str | None, typer.Option(help="As elsewhere. Else that of an exported player, or classic.")] = None,
    server: Server = None,
    others: Annotated[list[str] | None, typer.Argument(metavar="[MORE...]", help="With more, all play all.")] = None,
    methods: Annotated[
        list[str] | None, typer.Option("--method", metavar="FILE.py:Class", help="Of an exported brain. Repeatable.")
    ] = None,
) -> None:
    """Play two or more players against each other. Nobody learns."""
    from bot.terminal import bouts

    players = (first, second, *(others or ()))
    bouts.load(methods or ())
    chosen = target(db, game or bouts.first_file(players) or "classic", None, server)
    bouts.hold(chosen, players, games, seed, engine_timeout, as_json)


@app.command()
def trace(
    squares: Annotated[
        list[str] | None, typer.Argument(metavar="[SQUARE...]", help="A whole game's moves. Else it plays itself.")
    ] = None,
    seed: Seed = None,
    db: Db = None,
    game: Game = "classic",
    method: Method = None,
    server: Server = None,
    changes: Set = None,
) -> None:
    """Show, step by step, what the brain would learn from one game."""
    from bot.terminal import tracing

    asyncio.run(tracing.show(target(db, game, method, server), squares or (), seed, options.changes_in(changes)))


@app.command()
def export(
    file: Path,
    previous: Annotated[bool, typer.Option("--previous", help="The generation before the current one.")] = False,
    db: Db = None,
    game: Game = "classic",
    method: Method = None,
    server: Server = None,
) -> None:
    """Write one brain to a file, with its rules, curve and milestones, and nobody's ID."""
    from bot.terminal import sharing

    asyncio.run(sharing.export(target(db, game, method, server), file, previous))


@app.command("import")
def import_(file: Path, db: Db = None, game: AnyGame = None, method: Method = None, server: Server = None) -> None:
    """Make an exported brain the next generation. The one that it replaces is kept."""
    from bot.terminal import sharing

    chosen = target(db, game or "classic", method, server)
    where = [*(("--db", db) if db else ()), *(() if server is None else ("--server", server))]
    rules = chosen.rules if game else None
    asyncio.run(sharing.import_(chosen.settings, file, chosen.server, rules, chosen.method, method, where))


@app.command()
def games(file: Path, db: Db = None, game: AnyGame = None, server: Server = None) -> None:
    """Write a server's finished games as CSV, with nobody's ID. A FILE of - is standard output."""
    from bot.terminal import sharing

    rules = options.rules_for(game) if game else None
    asyncio.run(sharing.games(options.settings(db), file, LOCAL if server is None else server, rules))
