"""Opens the database. One process writes, through one connection; any number may read."""

import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

import aiosqlite
import filelock
from aiosqlite import Connection

from storage.errors import DamagedError, InUseError, StorageError, WrongFileError, explained
from storage.files import beside, hand_over
from storage.lanes import BUSY_SECONDS, Lane
from storage.migrate import migrate, migrations, version_of
from storage.sessions import Session, Writer

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

BUSY_STEP_MS = 100
WRITING = (
    "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
    " PRAGMA journal_size_limit = 16000000;"
)
"""A commit is on the disk before it is answered. Writes that queue up meanwhile share the next one's sync."""
OLDEST_SQLITE = (3, 35)
"""It brought RETURNING."""


class _Discreet(sqlite3.Connection):
    """By default, SQLite would sort rows in the system's temporary folder, which the operator may not encrypt."""

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.execute("PRAGMA temp_store = MEMORY")


class Database:
    def __init__(self, path: Path, reads: Lane, writes: Lane, direct: Session | None = None) -> None:
        self._path, self._reads, self._writes, self._direct = path, reads, writes, direct
        self.read_only = reads is writes

    async def read(self, query: Callable[[Session, *Arguments], Result], *arguments: *Arguments) -> Result:
        """Run a function on one moment of what is committed. It never waits for a write."""
        return await self._reads.submit(lambda db: query(db, *arguments))

    async def look_up(self, query: Callable[[Session, *Arguments], Result], *arguments: *Arguments) -> Result:
        """`read`, for one statement that an index answers. That takes far less time than a trip to another thread."""
        if not self._direct:
            return await self.read(query, *arguments)
        with explained(self._path):
            return query(self._direct, *arguments)

    async def write(self, change: Callable[[Writer, *Arguments], Result], *arguments: *Arguments) -> Result:
        """Run a function as a transaction, and return once it is committed. If it raises, nothing has changed."""
        return await self._writes.submit(lambda db: change(db, *arguments))

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted rows would linger. Moves go on while a reader holds this up."""
        for _ in range(BUSY_SECONDS * 1000 // BUSY_STEP_MS):
            [(busy, *_)] = await self._writes.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            if not busy:
                return

    async def rebuild(self) -> None:
        """Write the file afresh. Moving rows between pages leaves copies, which deleting them does not reach."""
        folder = str(self._path.resolve().parent).replace("'", "''")
        try:
            # Its working copy is as large as the database, so it goes beside that and not into memory.
            await self._writes.execute(f"PRAGMA temp_store_directory = '{folder}'")
            if await self._writes.execute("PRAGMA temp_store_directory"):  # SQLite can be built without it.
                await self._writes.execute("PRAGMA temp_store = FILE")
            await self._writes.execute("VACUUM")
        finally:
            await self._writes.execute("PRAGMA temp_store = MEMORY")
            await self._writes.execute("PRAGMA temp_store_directory = ''")
        await self.scrub()


def is_sound(db: Session) -> bool:
    return db.all("PRAGMA integrity_check(1)") == [("ok",)] and not db.all("PRAGMA foreign_key_check")


@asynccontextmanager
async def open_for_writing(
    path: Path, before_upgrade: Callable[[Path], Awaitable[object]] | None = None
) -> AsyncIterator[Database]:
    """Create or upgrade the database, and keep every other writer out."""
    async with AsyncExitStack() as stack:
        with explained(path):
            stack.enter_context(sole_writer(path))
            opening = connect(path, "rw")  # First, since it may refuse this SQLite.
            if not _exists(path):
                path.touch(0o600)  # It will hold people's IDs. Its log and its backups take this mode too.
                hand_over(path, like=path.parent)
            setting_up = await stack.enter_async_context(opening)
            version = await _version_of_whole(setting_up, path)
            if before_upgrade and 0 < version < len(migrations()):
                await before_upgrade(path)
            await setting_up.executescript(f"PRAGMA journal_mode = WAL; {WRITING}")
            await migrate(setting_up, version, migrations())
            # SQLite opens a write-protected file without complaint, and would fail at the first move.
            await setting_up.executescript("BEGIN IMMEDIATE; DELETE FROM servers WHERE 0; COMMIT;")
            writes = _lane(stack, path, "rw", "BEGIN IMMEDIATE")
            writes.connection.executescript(f"{WRITING} PRAGMA busy_timeout = {BUSY_STEP_MS};")
            reads, direct = _lane(stack, path, "rw", "BEGIN"), Session(stack.enter_context(closing(_open(path, "rw"))))
            for lane in reads, writes:  # In KB. Snapshots would fill any cache, and the system has its own.
                await lane.execute("PRAGMA cache_size = -500")
            await setting_up.close()
        yield Database(path, reads, writes, direct)


@asynccontextmanager
async def open_for_reading(path: Path) -> AsyncIterator[Database]:
    """Open without changing or creating anything. A missing or older database is upgraded in memory."""
    async with AsyncExitStack() as stack:
        with explained(path):
            async with connect(path, "rw" if _exists(path) else "memory") as source:
                is_older = (version := await _version_of_whole(source, path)) < len(migrations())
                reads = _lane(stack, path, "memory" if is_older else "rw", "BEGIN")
                if is_older:
                    async with connect(path, "memory") as upgraded:
                        await source.backup(upgraded)
                        await migrate(upgraded, version, migrations())
                        await upgraded.backup(reads.connection)
            await reads.execute("PRAGMA query_only = ON")
        yield Database(path, reads, reads)


def _lane(stack: AsyncExitStack, path: Path, mode: str, begin: str) -> Lane:
    stack.push_async_callback((lane := Lane(_open(path, mode), path, begin)).close)
    return lane


@asynccontextmanager
async def open_as_stored(path: Path) -> AsyncIterator[Connection]:
    """For copying: in whichever schema it has."""
    async with AsyncExitStack() as stack:
        with explained(path):
            connection = await stack.enter_async_context(connect(path, "rw"))
            if not await _version_of_whole(connection, path):
                raise DamagedError(path, "it is empty")
        yield connection


async def _version_of_whole(connection: Connection, path: Path) -> int:
    """SQLite takes a missing end of a page for zeros, and a file of one byte for an empty or a foreign one."""
    if _exists(path) and path.stat().st_size == 1:
        raise DamagedError(path, "it is cut short")
    version, log = await version_of(connection, path), beside(path.resolve(), "-wal")
    [(page,)] = await connection.execute_fetchall("PRAGMA page_size")
    if _exists(path) and path.stat().st_size % page and not (log.exists() and log.stat().st_size):
        raise DamagedError(path, "it is cut short")
    return version


def connect(path: Path, mode: str) -> Connection:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed = ".".join(map(str, OLDEST_SQLITE))
        raise StorageError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and Noughty needs {needed} or later; "
            "use a newer system or image (Debian 12, Ubuntu 22.04), or a Python from python.org or conda-forge"
        )
    refuse_folder(path)
    return aiosqlite.connect(_uri(path, mode), uri=True, timeout=BUSY_SECONDS, isolation_level=None, factory=_Discreet)


def _open(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(
        _uri(path, mode),
        uri=True,
        timeout=BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        factory=_Discreet,
    )


def _uri(path: Path, mode: str) -> str:
    return f"{path.resolve().as_uri()}?mode={mode}"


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
        hand_over(Path(lock.lock_file), like=path)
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
