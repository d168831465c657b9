"""Opens the database. One process writes, through one connection; any number may read."""

import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import TypeVar, TypeVarTuple

import filelock

from storage.errors import InUseError, WrongFileError, explained
from storage.lanes import BUSY_SECONDS, Connection, Lane
from storage.migrate import migrate, migrations, version_of
from storage.sessions import Session, Writer

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

BUSY_STEP_MS = 100


class Database:
    def __init__(self, reader: Connection, writer: Connection, path: Path) -> None:
        self.connection, self._path = reader, path
        self._reads, self._writes = Lane(reader, path, "BEGIN"), Lane(writer, path, "BEGIN IMMEDIATE")

    async def read(self, query: Callable[[Session, *Arguments], Result], *arguments: *Arguments) -> Result:
        """Run a function on one moment of what is committed. It never waits for a write."""
        return await self._reads.submit(lambda db: query(db, *arguments))

    async def write(self, change: Callable[[Writer, *Arguments], Result], *arguments: *Arguments) -> Result:
        """Run a function as a transaction, and return once it is committed. If it raises, nothing has changed."""
        return await self._writes.submit(lambda db: change(db, *arguments))

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted rows would linger. Moves go on while a reader holds this up."""
        for _ in range(BUSY_SECONDS * 1000 // BUSY_STEP_MS):
            with explained(self._path):
                [(busy, *_)] = await self._writes.connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            if not busy:
                return

    async def close(self) -> None:
        await self._reads.close()
        await self._writes.close()


def is_sound(db: Session) -> bool:
    return db.all("PRAGMA quick_check") == [("ok",)] and not db.all("PRAGMA foreign_key_check")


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
        stack.push_async_callback((db := Database(reader, writer, path)).close)
        yield db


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
        stack.push_async_callback((db := Database(reader, reader, path)).close)
        yield db


def connect(path: Path, mode: str) -> Connection:
    refuse_folder(path)
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    return Connection(lambda: sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None), 64)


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


def _exists(path: Path) -> bool:
    """Unlike `Path.exists`, this fails on a folder that may not be read."""
    try:
        path.stat()
    except FileNotFoundError:
        return False
    return True
