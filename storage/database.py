"""Opens the database. One process writes, through one connection; any number may read."""

import asyncio
import math
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

import aiosqlite
import filelock

from storage.errors import BusyError, InUseError, WrongFileError, explain
from storage.migrate import migrate, migrations, version_of

BUSY_SECONDS = 10
BUSY_STEP_MS = 100
"""A writer waits in steps, because nothing can interrupt a wait inside SQLite, not even a request to stop."""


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

    _stalled_since = _stalled_at = -math.inf

    async def all(self, sql: str, *values: object) -> list[Any]:
        """Waits out a stall. All writes share the wait, so that a long queue does not multiply it."""
        while True:
            try:
                rows = await super().all(sql, *values)
            except BusyError:
                now = time.monotonic()
                if now - self._stalled_at > BUSY_SECONDS:
                    self._stalled_since = now
                self._stalled_at = now
                if now - self._stalled_since > BUSY_SECONDS:
                    raise
            else:
                self._stalled_at = -math.inf
                return rows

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
        """Empty the write-ahead log, where deleted rows would linger. Moves go on while a reader holds this up."""
        for _ in range(BUSY_SECONDS * 1000 // BUSY_STEP_MS):
            async with self.statement() as writer:
                if not await writer.value("PRAGMA wal_checkpoint(TRUNCATE)"):
                    return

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
            await writer.execute_fetchall(f"PRAGMA busy_timeout = {BUSY_STEP_MS}")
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
    refuse_folder(path)
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    return aiosqlite.connect(uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None)


def refuse_folder(path: Path) -> None:
    if path.is_dir():
        raise WrongFileError(f"{path} is a folder; name a file, such as {path / 'noughty.db'}")


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """The operating system frees this lock when its process dies, however it dies."""
    refuse_folder(path)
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
