"""`ttt doctor`, `ttt backup`, `ttt restore FILE` and `ttt person`."""

import json
import os
import time
from contextlib import suppress
from pathlib import Path

import typer

from bot.app import for_command
from bot.base.exits import Exit, Fatal
from bot.base.forgetting import Forgetting
from bot.base.refusals import Refusal
from bot.base.settings import Settings
from bot.terminal.audit import first_fault
from bot.terminal.options import say
from bot.words import names
from learner.games.rules import from_key
from storage import backups, brains, conversions, forgettings, people, rotation, soundness
from storage.database import is_sound, open_for_reading, open_for_writing
from storage.errors import DamagedError, ForeignError, InUseError, StorageError, WrongFileError
from storage.files import someone_elses
from storage.selves import ITSELF


async def doctor(settings: Settings) -> None:
    """It changes nothing, so it is safe beside a running bot. The first fault ends it, with that fault's code."""
    from bot.chat import installs
    from bot.chat.client import invite_link
    from bot.connect import application_of
    from bot.terminal.serve import NO_TOKEN

    typer.echo("Settings: ok")
    typer.echo(f"Database: ok, {await _check_database(settings)}")
    if not settings.token:
        raise Fatal(Exit.NO_TOKEN, NO_TOKEN)
    name, application = await application_of(settings.token.get_secret_value())
    typer.echo(f"Token: ok, it belongs to {name}")
    for advice in installs.advice(application, settings):
        say(f"warning: {advice}")
    typer.echo(f"Invite link: {invite_link(application.id)}")


async def _check_database(settings: Settings) -> str:
    path = settings.db.absolute()
    await soundness.check_schema(path)
    async with for_command(settings, writes=False) as core:
        _check_writable(path)
        if not await core.db.read(is_sound):
            raise DamagedError(path)
        kept, damaged = await core.db.read(brains.kept), []
        # One that is still to be converted would take seconds. The audit below reads it as it is.
        old = await core.db.read(conversions.waiting)
        for ref in sorted(set(kept) - {ref for ref, name in old if name == ITSELF}):
            try:
                await core.brains.get(ref)
            except Refusal as refusal:
                which = f"{from_key(ref.rules).name} ({ref.method}, generation {ref.generation}) in server {ref.server}"
                if refusal.blames_the_method:
                    say(f"warning: the brain for {which} is kept, but {refusal.__cause__}")
                else:
                    damaged.append(which)
    if damaged:
        raise StorageError(
            f"cannot read the brain for {'; '.join(damaged)}. Use `ttt restore FILE`, or `/ttt admin reset` there"
        )
    await soundness.check(path, first_fault)
    return f"{path} holds {names.count(len(kept), 'brain')}" if kept else f"{path} holds no brain yet"


def _check_writable(path: Path) -> None:
    if foreign := someone_elses(path):
        raise ForeignError(foreign)
    folder = next(parent for parent in path.parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise StorageError(f"cannot write to {path}; make it and its folder writable, or choose another path")


async def backup(settings: Settings, file: Path) -> None:
    await backups.back_up(settings.db, file, first_fault)
    say(f"Backed up {settings.db} to {file}")


async def restore(settings: Settings, file: Path) -> None:
    """Whoever has been forgotten since the backup was made is forgotten again."""
    requests = forgettings.on_file(origin) if (origin := rotation.origin_of(file)) else set()
    with suppress(StorageError):  # It may be damaged, which is why the requests are on file too.
        async with open_for_reading(settings.db) as old:
            requests |= await old.read(forgettings.carried_out)
    if unfiled := requests - forgettings.on_file(settings.db):
        forgettings.put_on_file(settings.db, unfiled)
    replaced = await backups.restore(file, settings.db, first_fault)
    say(
        f"Restored {settings.db} from {file}" + (f". The database that was there is now {replaced}" if replaced else "")
    )
    if forgettings.on_file(settings.db):
        async with open_for_writing(settings.db) as db:
            if count := await Forgetting(db, settings.db, time.time).catch_up():
                await db.rebuild()
                say(f"Forgot {count:,} again, who had asked for that since")


async def show_person(settings: Settings, person: int) -> None:
    _require_a_database(settings.db)
    async with open_for_reading(settings.db) as db:
        typer.echo(json.dumps(await db.read(people.kept, person), indent=2, ensure_ascii=False))


async def forget(settings: Settings, person: int) -> None:
    _require_a_database(settings.db)
    try:
        async with for_command(settings, writes=True) as core:
            await core.forgetting.forget(person)
            await core.db.rebuild()
    except InUseError:
        forgettings.file_request(settings.db, person)
        say("The database is in use. The running bot, or else the next to start, will forget them within a minute")
    else:
        say("They are forgotten")


def _require_a_database(path: Path) -> None:
    """Otherwise a slip in the path would pass for an answer."""
    if not path.is_file():
        raise WrongFileError(f"there is no database at {path}")
