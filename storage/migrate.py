"""Brings a database up to this release's schema. Its version is SQLite's own `user_version`."""

import re
from importlib import resources
from pathlib import Path

import aiosqlite

from storage.errors import StorageError, TooNewError, WrongFileError

APPLICATION_ID = int.from_bytes(b"XOXO")
_NAME = re.compile(r"[0-9]{3}_[a-z0-9_]+\.sql")


def migrations() -> list[str]:
    """Only numbered files count, since editors and version control leave others beside them."""
    files = [file for file in (resources.files("storage") / "migrations").iterdir() if _NAME.fullmatch(file.name)]
    files.sort(key=lambda file: file.name)
    if [int(file.name[:3]) for file in files] != list(range(1, len(files) + 1)):
        raise StorageError(
            f"the migrations are not numbered in order ({', '.join(f.name for f in files)}); reinstall Noughty"
        )
    return [file.read_text("utf-8") for file in files]


async def version_of(connection: aiosqlite.Connection, path: Path) -> int:
    """The schema's version, 0 for an empty file. Refuses what this release must not touch."""
    [(application, version, tables)] = await connection.execute_fetchall(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    )
    if tables and application != APPLICATION_ID:
        raise WrongFileError(f"{path} is another program's database; choose another file")
    if version > len(migrations()):
        raise TooNewError(path)
    return int(version)


async def migrate(connection: aiosqlite.Connection, version: int, scripts: list[str]) -> None:
    """Run the scripts after `version`, in one transaction. So a file is never left between two releases."""
    if scripts[version:]:
        record = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(scripts)};"
        try:
            await connection.executescript("\n".join(["BEGIN IMMEDIATE;", *scripts[version:], record, "COMMIT;"]))
        finally:
            await connection.rollback()
