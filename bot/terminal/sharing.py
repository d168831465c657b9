"""`ttt export`, `ttt import` and `ttt games`: what may leave the database, none of which names a person."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from bot.app import for_command
from bot.base.games import game_of, unborn
from bot.base.inputs import InputError
from bot.base.refusals import Refusal
from bot.base.settings import Settings
from bot.base.traits import MATCHES, role_of
from bot.core import Core
from bot.features.admin import brain_files
from bot.features.admin.brain_files import BrainFileError, Parcel
from bot.features.admin.transfers import Transfers
from bot.features.reports.logic import Reports
from bot.terminal import outputs
from bot.terminal.options import Target, command, read_bytes, say
from bot.words import names
from learner import registry
from learner.games.board import SIDES
from learner.games.rules import BUILT_IN, Rules, from_key
from learner.registry import NotInstalledError
from storage import matches
from storage.brains import BrainRef
from storage.files import beside, hand_over
from storage.matches import MatchRow
from storage.sessions import Session

GAME_COLUMNS = ("game", "rules", "method", "generation", "brain", "kind", "level", "brain_side", "moves", "result")


async def export(target: Target, file: Path, previous: bool) -> None:
    outputs.check(file)
    async with for_command(target.settings, writes=False) as core:
        like = await core[Reports].brain(target.server, target.rules, target.method)
        generations = await core[Transfers].generations(like)
        ref = generations.previous if previous else like
        if ref is None:
            raise InputError("that brain has no previous generation")
        parcel = await core[Transfers].pack(ref)
    data = brain_files.write(parcel)
    try:
        brain_files.read(data)
    except BrainFileError as error:
        raise InputError(f"this brain could not be imported again: {error}") from None
    outputs.write(file, data)
    say(f"It holds {_described(parcel)}.")


def read(file: Path) -> Parcel:
    with explained(file):
        return brain_files.read(read_bytes(file))


@contextmanager
def explained(file: Path) -> Iterator[None]:
    try:
        yield
    except BrainFileError as error:
        raise InputError(f"{file} is not a brain that I can use: {error}") from None
    except NotInstalledError as error:
        hint = "If you have its code and trust it, add --method FILE.py:Class"
        raise InputError(f"{file} holds a brain, but {error}. {hint}") from None


async def import_(
    settings: Settings,
    file: Path,
    server: int,
    rules: Rules | None,
    method: str | None,
    typed: str | None,
    where: Sequence[object],
) -> None:
    """The file says which game and method it is of. If the command does too, they must agree.

    The method as it was `typed`, and the options that say `where`, go into the commands that it recommends.
    """
    parcel = read(file)
    brain = parcel.brain
    if (rules or brain.rules) != brain.rules or (method or brain.method) != brain.method:
        raise InputError(f"{file} holds {_described(parcel)}, which is not what --game and --method ask for")
    async with for_command(settings, writes=True) as core:
        old = await core[Transfers].generations(unborn(server, brain.rules, brain.method))
        if old.pushed_out:
            await _set_aside(core, old.pushed_out)
        ref = await core[Transfers].unpack(server, parcel)
        played = await core.servers.method(server)
    say(f"Imported {_described(parcel)}, as generation {ref.generation}.")
    if parcel.edited:
        say("warning: its learning curve has been edited, so only the points that the exam could check are kept")
    elif claimed := sum(checkup.claimed for checkup in parcel.curve):
        say(f"The exam could not check {names.count(claimed, 'point')} of its curve. They are marked as claimed.")
    installed = brain.method in registry.names()
    game = brain.rules.name if brain.rules.name in BUILT_IN else file.absolute()
    which = "--game", game, "--method", brain.method if installed else typed or brain.method, *where
    say(f"To see it: {command('stats', *which)}. Other commands take the same options.")
    if old.current and old.has_played:
        say(
            f"Generation {old.current.generation} is kept: {command('export', 'previous.brain', '--previous', *which)}."
        )
    if played != brain.method and installed:
        say(f"The {played} method plays here, until another is chosen in `/ttt admin settings`.")


async def _set_aside(core: Core, ref: BrainRef) -> None:
    file = beside(core.settings.db, f".{ref.id}.brain")
    try:
        outputs.write(file, brain_files.write(await core[Transfers].pack(ref)))
    except Refusal:
        say(f"Two generations are kept, so generation {ref.generation}, which cannot be read, is deleted.")
    else:
        hand_over(file, core.settings.db)
        say(f"Two generations are kept, so generation {ref.generation} moves to that file, without its leaderboard.")


def _described(parcel: Parcel) -> str:
    brain = parcel.brain
    tuning = "".join(f", {name}={value}" for name, value in brain.tuning.items())
    return f"a {brain.method} brain for {names.plain_game(brain.rules)} ({names.count(brain.games, 'game')}{tuning})"


async def games(settings: Settings, file: Path, server: int, rules: Rules | None) -> None:
    def table(db: Session) -> bytes:
        played = (match for match in matches.finished_in(db, server) if not rules or match.brain.rules == rules.key)
        return outputs.as_csv(GAME_COLUMNS, map(_nameless, played))

    outputs.check(file)
    async with for_command(settings, writes=False) as core:
        outputs.write(file, await core.db.read(table))


def _nameless(match: MatchRow) -> dict[str, object]:
    """No time either, which could be matched with a channel's history."""
    game, brain = game_of(match), match.brain
    return {
        "game": from_key(brain.rules).name,
        "rules": brain.rules,
        "method": brain.method,
        "generation": brain.generation,
        "brain": role_of(brain).name.lower(),
        "kind": match.kind,
        "level": match.level,
        "brain_side": None if MATCHES[match.kind].has_guest else SIDES[match.host_side].other.name,
        "moves": " ".join(map(str, game.moves)),
        "result": game.outcome.value,
    }
