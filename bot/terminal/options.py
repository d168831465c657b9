"""What the commands share: the options that pick a brain, and where messages go."""

import os
import shlex
import subprocess
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.base.inputs import InputError, pick, read_text
from bot.base.servers import LOCAL, TERMINAL_PERSON, Person
from bot.base.settings import Settings, database_path, load_settings
from learner import envs, registry
from learner.games import board
from learner.games import rules as game_rules
from learner.games.board import Player, Side
from learner.games.rules import BUILT_IN, Rules, RulesError
from learner.methods.base import Learner
from learner.training import archive
from learner.training.brain import DEFAULT_METHOD, METHODS, Brain, SnapshotError, subject_of
from learner.training.practice import Explore, share_at

if TYPE_CHECKING:
    from rich.console import Console


POLICY = "policy:"
ZIP = b"PK\x03\x04"


def _database(typed: str) -> Path:
    try:
        return database_path(typed)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None


Db = Annotated[
    Path | None,
    typer.Option(parser=_database, metavar="PATH", help="The database. Else TTT_DB, else one in your data folder."),
]
Game = Annotated[str, typer.Option(help=f"{', '.join(BUILT_IN)}, a rules file, or an exported brain, for its rules.")]
Method = Annotated[
    str | None,
    typer.Option(help=f"{', '.join(METHODS)}, an installed one, or FILE.py:Class. Else the server's ({METHODS[0]})."),
]
Set = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Change one of the method's settings. Repeatable."),
]
Server = Annotated[
    int | None,
    typer.Option(min=0, max=2**63 - 1, help="A Discord server's ID, or 0 for DMs. Else the local brain."),
]
AnyGame = Annotated[str | None, typer.Option(help=f"{', '.join(BUILT_IN)}, or a rules file. Else any.")]
Csv = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write the learning curve as CSV; - is standard output.")
]
Chart = Annotated[Path | None, typer.Option(metavar="FILE.png", help="Also draw the learning curve.")]
Weights = Annotated[Path | None, typer.Option(metavar="FILE.png", help="Draw how the weights have changed.")]
EngineTimeout = Annotated[float, typer.Option(help="Seconds that an outside program may take over a move.")]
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

    def try_before_creating(self, changes: Mapping[str, str] | None = None) -> None:
        """So that a wrong setting, or a method that cannot play this game, leaves no empty database behind."""
        if not os.path.exists(self.settings.db):  # noqa: PTH110 - Path's raises on what storage explains better
            Brain(self.rules, self.method or DEFAULT_METHOD, tuning=changes)


def target(db: Path | None, game: str, method: str | None, server: int | None) -> Target:
    method = None if method is None else method_named("--method", method)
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
        # By its start, since a zip that is cut short has lost its index, which is at the end.
        is_a_brain = (data := read_bytes(path)).startswith(ZIP)
        return subject_of(data)[0] if is_a_brain else game_rules.parse(read_text(path))
    except (RulesError, SnapshotError) as error:
        raise InputError(f"{path}: {error}") from None


def read_bytes(file: Path) -> bytes:
    """Of an exported brain. One byte too many shows that it is too large."""
    try:
        with file.open("rb") as opened:
            return opened.read(archive.MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None


def command(*words: object) -> str:
    """One to recommend, as it can be typed."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return f"`{join(['ttt', *map(str, words)])}`"


def policy_named(typed: str, rules: Rules) -> Player | None:
    """If it is policy:FILE.py:function."""
    if not typed.lower().startswith(POLICY):
        return None
    file, _, name = typed[len(POLICY) :].strip().rpartition(":")
    if not file or not callable(policy := getattr(registry.run_file(Path(file).expanduser(), typed), name, None)):
        raise InputError(f"{typed} names no function; a policy is given as {POLICY}FILE.py:function")
    return envs.player(rules, policy, typed)


def schedule_in(option: str, typed: str) -> Explore:
    """A share, or two with `..` between."""
    with suppress(ValueError):
        first, *last = map(float, typed.split(".."))
        share_at(explore := (first, last[0]) if len(last) == 1 else float(typed), 0, 1)
        return explore
    raise InputError(f"{option} is a share from 0 to 1, or a first and a last such as 1..0.05; not {typed[:40]}")


def method_named(option: str, typed: str, others: Iterable[str] = ()) -> str:
    """The name of a method, or one of the `others`. FILE.py:Class is loaded first."""
    if kind := class_in_a_file(typed):
        return registry.name_of(kind)
    try:
        return pick(option, typed, [*others, *registry.names()])
    except InputError as error:
        raise InputError(f"{error}. A method of your own is named as FILE.py:Class") from None


def class_in_a_file(typed: str) -> type[Learner] | None:
    file, _, class_name = typed.strip().rpartition(":")
    return registry.from_file(Path(file).expanduser(), class_name) if file.lower().endswith(".py") else None


def changes_in(typed: Iterable[str] | None) -> dict[str, str]:
    """Of `--set`."""
    if strange := [one for one in typed or () if "=" not in one]:
        raise InputError(f"a setting is given as NAME=VALUE, not {strange[0][:40]!r}")
    return {name.strip(): value for name, _, value in (one.partition("=") for one in typed or ())}


def game_in(typed: Iterable[str], rules: Rules) -> board.Game:
    """A whole game, from its squares."""
    words = " ".join(typed).replace(",", " ").split()
    if strange := next((word for word in words if not word.isdecimal() or len(word) > 9), None):
        raise InputError(f"a square is a number from 0 to {rules.size - 1}, not {strange!r}")
    return rules.game([int(word) for word in words])


def side_named(option: str, typed: str) -> Side:
    return Side[pick(option, typed, "XO")]


def messages() -> "Console":
    from rich.console import Console  # The bot itself never needs its 3 MB.

    return Console(stderr=True, markup=False, highlight=False, emoji=False)


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yields the function that moves it on to a count."""
    from rich.progress import (
        BarColumn,
        MofNCompleteColumn,
        Progress,
        TaskProgressColumn,
        TextColumn,
        TimeRemainingColumn,
    )

    columns = TextColumn(title, markup=False), BarColumn(), TaskProgressColumn(), MofNCompleteColumn()
    with Progress(*columns, TimeRemainingColumn(), console=messages()) as bar:
        task = bar.add_task("", total=total)
        yield lambda done: bar.update(task, completed=done)


def say(message: str) -> None:
    """Messages go to standard error, which leaves standard output to results."""
    typer.echo(message, err=True)
