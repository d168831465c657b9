"""Consistent copies of the database, and bringing one back."""

import os
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from storage.database import connect, open_as_stored, refuse_folder, sole_writer
from storage.errors import DamagedError, StorageError, WrongFileError, explained
from storage.files import beside, hand_over, sync_folder, take_after
from storage.migrate import version_of
from storage.soundness import Audit, check


async def back_up(database: Path, target: Path, *audits: Audit) -> None:
    """Copy one moment of the database, even while the bot writes. An earlier backup is replaced in one step."""
    _require_distinct(database, target)
    with explained(target):
        target = target.resolve()
        if target.exists() and not await _may_replace(target):
            raise WrongFileError(f"{target} exists, and is not an earlier backup; choose another file")
    async with _copy_of(database, target) as copy:
        # A damaged or emptied database must not cost its last good backup too.
        await _check(copy, database, audits)
        if target.exists() and await is_ahead(target, copy):
            raise StorageError(
                f"{target} has matches or brains that {database} has never had, so it is kept; "
                "bring it back with `ttt restore FILE`, or choose another file"
            )
        hand_over(copy, like=target if target.exists() else database)
        take_after(copy, target if target.exists() else database)
        copy.replace(target)
        sync_folder(target.parent)


async def copy_unchecked(database: Path, target: Path) -> None:
    async with _copy_of(database, target) as copy:
        hand_over(copy, like=database)
        take_after(copy, database)
        copy.replace(target)
        sync_folder(target.parent)


async def is_ahead(backup: Path, database: Path) -> bool:
    """Whether a backup has come further than the database, which must then have been emptied or swapped."""
    old, new = await _numbers(backup), await _numbers(database)
    return any(last > new.get(table, 0) for table, last in old.items())


async def _may_replace(file: Path) -> bool:
    """A working database is in WAL mode, and a backup never is."""
    if not file.is_file():
        return False
    try:
        async with connect(file, "rw") as connection:
            await version_of(connection, file)
            [(mode,)] = await connection.execute_fetchall("PRAGMA journal_mode")
            return bool(mode != "wal")
    except (StorageError, sqlite3.Error):
        return False


async def restore(backup: Path, database: Path, *audits: Audit) -> Path | None:
    """Put a backup in the database's place. Returns where the database that it replaced was moved."""
    _require_distinct(backup, database)
    with explained(database), sole_writer(database):
        # SQLite keeps its log beside the file that a link leads to.
        database = database.resolve() if database.is_symlink() else database
        try:
            async with _copy_of(backup, database) as incoming:
                await _check(incoming, backup, audits)
                await _carry_numbers(database, incoming)
                hand_over(incoming, like=database)
                take_after(incoming, database if database.exists() else backup)
                return _swap(incoming, database)
        except DamagedError as error:
            raise StorageError(f"{backup} is damaged ({error.fault}); choose another backup") from None


async def _numbers(file: Path) -> dict[str, int]:
    """The last number that each table has given out. They only ever rise, even across a restore."""
    if not file.exists():
        return {}
    with suppress(StorageError, sqlite3.Error):
        async with connect(file, "rw") as connection:
            return {row[0]: row[1] for row in await connection.execute_fetchall("SELECT * FROM sqlite_sequence")}
    return {}


async def _carry_numbers(old: Path, new: Path) -> None:
    """Buttons from after the backup are still on screen, so their numbers must not go to new matches or brains."""
    used, had = await _numbers(old), await _numbers(new)
    async with connect(new, "rw") as connection:
        for table, last in used.items():
            await connection.execute_fetchall("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
            row = table, max(last, had.get(table, 0))
            await connection.execute_fetchall("INSERT INTO sqlite_sequence VALUES (?, ?)", row)


@asynccontextmanager
async def _copy_of(source: Path, target: Path) -> AsyncIterator[Path]:
    """A copy beside the target, in the schema that the source has. It is deleted unless it is moved into place."""
    partial = beside(target, f".{os.getpid()}.partial")
    try:
        async with open_as_stored(source) as original:
            with explained(target):
                partial.parent.mkdir(parents=True, exist_ok=True)
                partial.touch(0o600)
                async with connect(partial, "rw") as copy:
                    await original.backup(copy)
                    await copy.execute_fetchall("PRAGMA journal_mode = DELETE")  # one file, readable anywhere
        with explained(target):
            yield partial
    finally:
        with suppress(OSError):
            partial.unlink()


async def _check(copy: Path, source: Path, audits: Sequence[Audit]) -> None:
    try:
        await check(copy, *audits)
    except DamagedError as error:
        raise DamagedError(source, error.fault) from None


def _swap(incoming: Path, database: Path) -> Path | None:
    number = 1
    while (kept := beside(database, f".replaced-{number}")).exists():
        number += 1
    # A log left by a crash belongs to the old file, and would ruin the new one.
    for suffix in ("", "-wal", "-shm"):
        if beside(database, suffix).exists():
            beside(database, suffix).rename(beside(kept, suffix))
    incoming.rename(database)
    sync_folder(database.parent)
    return kept if kept.exists() else None


def _require_distinct(source: Path, target: Path) -> None:
    with explained(source):
        if not source.is_file() or not source.stat().st_size:
            raise WrongFileError(f"there is no database at {source}")
    with explained(target):
        refuse_folder(target)
        if target.exists() and target.samefile(source):
            raise WrongFileError(f"{target} is the database itself; choose another file")
