"""What the commands share: the options that pick a brain, and where messages go."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from bot.core.servers import LOCAL, TERMINAL_PERSON, Person
from bot.inputs import InputError, pick, read_text
from bot.settings import Settings, database_path, load_settings
from learner import rules as game_rules
from learner.board import Side
from learner.brain import METHODS
from learner.rules import BUILT_IN, Rules, RulesError


def _database(typed: str) -> Path:
    try:
        return database_path(typed)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None


Db = Annotated[
    Path | None,
    typer.Option(parser=_database, metavar="PATH", help="The database. Else TTT_DB, else one in your data folder."),
]
Game = Annotated[str, typer.Option(help=f"{', '.join(BUILT_IN)}, or a rules file.")]
Method = Annotated[
    str | None, typer.Option(help=f"{', '.join(METHODS)}. Else the server's, which starts as {METHODS[0]}.")
]
Server = Annotated[
    int | None,
    typer.Option(min=0, max=2**63 - 1, help="A Discord server's ID, or 0 for DMs. Else the local brain."),
]
Seed = Annotated[int | None, typer.Option(help="Makes the run repeatable.")]


@dataclass(frozen=True)
class Target:
    """The brain that a command works on."""

    settings: Settings
    rules: Rules
    method: str | None
    server: int

    @property
    def person(self) -> Person:
        return Person(TERMINAL_PERSON, self.server, operator=True)


def target(db: Path | None, game: str, method: str | None, server: int | None) -> Target:
    method = None if method is None else pick("--method", method, METHODS)
    return Target(settings(db), rules_for(game), method, LOCAL if server is None else server)


def settings(db: Path | None = None) -> Settings:
    loaded = load_settings(os.environ, lambda warning: say(f"warning: {warning}"))
    return loaded.model_copy(update={"db": db}) if db else loaded


def rules_for(game: str) -> Rules:
    path = Path(game)
    if not (path.suffix or len(path.parts) > 1):
        try:
            return game_rules.built_in(pick("--game", game, BUILT_IN))
        except InputError:
            if not path.is_file():
                raise InputError(
                    f"--game must be one of {', '.join(BUILT_IN)}, or a rules file; not {game!r}"
                ) from None
    try:
        return game_rules.parse(read_text(path))
    except RulesError as error:
        raise InputError(f"{path}: {error}") from None


def side_named(option: str, typed: str) -> Side:
    return Side[pick(option, typed, "XO")]


def messages() -> Console:
    return Console(stderr=True, markup=False, highlight=False, emoji=False)


def say(message: str) -> None:
    """Messages go to standard error, which leaves standard output to results."""
    typer.echo(message, err=True)
