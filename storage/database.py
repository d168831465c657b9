"""Opens the database. One process writes, through one connection; any number may read."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

import aiosqlite
import filelock

from storage.errors import InUseError, WrongFileError, explain
from storage.migrate import migrate, migrations, version_of

BUSY_SECONDS = 10


class Session:
    """Runs statements on one connection, and turns SQLite's failures into ours."""

    def __init__(self, connection: aiosqlite.Connection, path: Path) -> None:
        self.connection = connection
        self.path = path

    async def all(self, sql: str, *values: object) -> list[Any]:
        with explained(self.path):
            return list(await self.connection.execute_fetchall(sql, values))

    async def one(self, sql: str, *values: object) -> Any:
        rows = await self.all(sql, *values)
        return rows[0] if rows else None

    async def value(self, sql: str, *values: object) -> Any:
        row = await self.one(sql, *values)
        return row[0] if row else None


class Writer(Session):
    """A session that may write. Only `Database.transaction` and `Database.statement` hand it out."""

    async def run(self, sql: str, *values: object) -> None:
        await self.all(sql, *values)


class Database(Session):
    """Reads see only what is committed, and never wait for a write."""

    def __init__(self, reader: aiosqlite.Connection, writer: aiosqlite.Connection, path: Path) -> None:
        super().__init__(reader, path)
        self._writer = Writer(writer, path)
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Writer]:
        async with self._turn:
            try:
                await self._writer.run("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.run("COMMIT")
            except BaseException:
                with explained(self.path):
                    await self._writer.connection.rollback()
                raise

    @asynccontextmanager
    async def statement(self) -> AsyncIterator[Writer]:
        """For a single statement, which is a transaction by itself and spares two trips to SQLite's thread."""
        async with self._turn:
            yield self._writer

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted rows would otherwise linger."""
        async with self.statement() as writer:
            await writer.run("PRAGMA wal_checkpoint(TRUNCATE)")

    async def is_sound(self) -> bool:
        return await self.all("PRAGMA quick_check") == [("ok",)] and not await self.all("PRAGMA foreign_key_check")


@asynccontextmanager
async def open_for_writing(path: Path) -> AsyncIterator[Database]:
    """Create or upgrade the database, and keep every other writer out."""
    async with AsyncExitStack() as stack:
        with explained(path):
            stack.enter_context(sole_writer(path))
            writer = await stack.enter_async_context(connect(path, "rwc"))
            version = await version_of(writer, path)
            # NORMAL survives any crash of the process. A power cut can cost the last commits, never the file.
            await writer.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
                " PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 16000000;"
            )
            await migrate(writer, version, migrations())
            # SQLite opens a write-protected file without complaint, and would fail at the first move.
            await writer.executescript("BEGIN IMMEDIATE; DELETE FROM servers WHERE 0; COMMIT;")
            reader = await stack.enter_async_context(connect(path, "rw"))
        yield Database(reader, writer, path)


@asynccontextmanager
async def open_for_reading(path: Path) -> AsyncIterator[Database]:
    """Open without changing or creating anything. A missing or older database is upgraded in memory."""
    async with AsyncExitStack() as stack:
        with explained(path):
            source = await stack.enter_async_context(connect(path, "rw" if _exists(path) else "memory"))
            reader, version = source, await version_of(source, path)
            if version < len(migrations()):
                reader = await stack.enter_async_context(connect(path, "memory"))
                await source.backup(reader)
                await migrate(reader, version, migrations())
            await reader.execute_fetchall("PRAGMA query_only = ON")
        yield Database(reader, reader, path)


def connect(path: Path, mode: str) -> aiosqlite.Connection:
    if path.is_dir():
        raise WrongFileError(f"{path} is a folder; name a file, such as {path / 'noughty.db'}")
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    return aiosqlite.connect(uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None)


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """The operating system frees this lock when its process dies, however it dies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(f"{path.resolve()}.lock", timeout=0)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise InUseError(path) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise explain(error, path) from error


def _exists(path: Path) -> bool:
    """Unlike `Path.exists`, this fails on a folder that may not be read."""
    try:
        path.stat()
    except FileNotFoundError:
        return False
    return True
