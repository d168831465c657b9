"""Consistent copies of the database, and bringing one back."""

import os
from pathlib import Path

from storage.database import connect, explained, open_for_reading, sole_writer
from storage.errors import StorageError, WrongFileError


async def back_up(database: Path, target: Path) -> None:
    """Copy one moment of the database, even while the bot writes. An earlier backup is replaced in one step."""
    _require_distinct(database, target)
    if _beside(target, "-wal").exists():
        raise WrongFileError(f"{target} is a database that is in use; choose another file")
    async with open_for_reading(target):
        pass  # which refuses any file but a Noughty database, so that nothing else is overwritten
    await _copy(database, target)


async def restore(backup: Path, database: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the database that it replaced was moved."""
    _require_distinct(backup, database)
    async with open_for_reading(backup) as source:
        if not await source.is_sound():
            raise StorageError(f"{backup} is damaged; choose another backup")
    with explained(database), sole_writer(database):
        incoming = _beside(database, ".incoming")
        await _copy(backup, incoming)
        return _swap(incoming, database)


async def _copy(source: Path, target: Path) -> None:
    async with open_for_reading(source) as database:
        with explained(target):
            partial = _beside(target, f".{os.getpid()}.partial")
            partial.parent.mkdir(parents=True, exist_ok=True)
            try:
                async with connect(partial, "rwc") as copy:
                    await database.connection.backup(copy)
                    await copy.execute_fetchall("PRAGMA journal_mode = DELETE")  # one file, readable anywhere
                partial.replace(target)
            finally:
                partial.unlink(missing_ok=True)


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
    if not source.is_file() or not source.stat().st_size:
        raise WrongFileError(f"there is no database at {source}")
    if target.exists() and target.samefile(source):
        raise WrongFileError(f"{target} is the database itself; choose another file")


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)
