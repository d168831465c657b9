"""Consistent copies of the database, and bringing one back."""

import os
import shutil
import stat
from contextlib import suppress
from pathlib import Path

from storage.database import connect, is_sound, open_for_reading, refuse_folder, sole_writer
from storage.errors import DamagedError, StorageError, WrongFileError, explained
from storage.sessions import Session


async def back_up(database: Path, target: Path) -> None:
    """Copy one moment of the database, even while the bot writes. An earlier backup is replaced in one step."""
    _require_distinct(database, target)
    with explained(target):
        target = target.resolve()
        if target.exists() and not await _may_replace(target):
            raise WrongFileError(f"{target} exists, and is not an earlier backup; choose another file")
    await _copy(database, target)


async def _may_replace(file: Path) -> bool:
    """A working database is in WAL mode, and a backup never is."""
    if not file.is_file():
        return False
    try:
        async with open_for_reading(file) as database:
            return await database.read(Session.all, "PRAGMA journal_mode") != [("wal",)]
    except StorageError:
        return False


async def restore(backup: Path, database: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the database that it replaced was moved."""
    _require_distinct(backup, database)
    with explained(database), sole_writer(database):
        # SQLite keeps its log beside the file that a link leads to.
        database = database.resolve() if database.is_symlink() else database
        incoming = _beside(database, ".incoming")
        try:
            await _copy(backup, incoming)
        except DamagedError:
            raise StorageError(f"{backup} is damaged; choose another backup") from None
        await _carry_numbers(database, incoming)
        return _swap(incoming, database)


async def _carry_numbers(old: Path, new: Path) -> None:
    """Buttons from after the backup are still on screen, so their numbers must not go to new matches or brains."""
    used = []
    with suppress(StorageError):
        async with open_for_reading(old) as database:
            used = await database.read(Session.all, "SELECT name, seq FROM sqlite_sequence")
    async with connect(new, "rw") as connection:
        for table, last in used:
            await connection.execute_fetchall("DELETE FROM sqlite_sequence WHERE name = ? AND seq < ?", (table, last))
            await connection.execute_fetchall(
                "INSERT INTO sqlite_sequence SELECT ?1, ?2 WHERE ?1 NOT IN (SELECT name FROM sqlite_sequence)",
                (table, last),
            )


async def _copy(source: Path, target: Path) -> None:
    async with open_for_reading(source) as database:
        with explained(target):
            partial = _beside(target, f".{os.getpid()}.partial")
            partial.parent.mkdir(parents=True, exist_ok=True)
            try:
                async with connect(partial, "rwc") as copy:
                    await database.connection.backup(copy)
                    await copy.execute_fetchall("PRAGMA journal_mode = DELETE")  # one file, readable anywhere
                # A damaged database must not cost its last good backup too.
                if not await _is_sound(partial):
                    raise DamagedError(source)
                shutil.copymode(source, partial)
                partial.chmod(partial.stat().st_mode | stat.S_IWUSR)
                partial.replace(target)
            finally:
                partial.unlink(missing_ok=True)


async def _is_sound(file: Path) -> bool:
    with suppress(DamagedError):
        async with open_for_reading(file) as database:
            return await database.read(is_sound)
    return False


def _swap(incoming: Path, database: Path) -> Path | None:
    number = 1
    while (kept := _beside(database, f".replaced-{number}")).exists():
        number += 1
    # A log left by a crash belongs to the old file, and would ruin the new one.
    for suffix in ("", "-wal", "-shm"):
        if _beside(database, suffix).exists():
            _beside(database, suffix).rename(_beside(kept, suffix))
    incoming.rename(database)
    return kept if kept.exists() else None


def _require_distinct(source: Path, target: Path) -> None:
    with explained(source):
        if not source.is_file() or not source.stat().st_size:
            raise WrongFileError(f"there is no database at {source}")
    with explained(target):
        refuse_folder(target)
        if target.exists() and target.samefile(source):
            raise WrongFileError(f"{target} is the database itself; choose another file")


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)
