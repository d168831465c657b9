"""Looks for damage in all that is stored. SQLite's own check sees only how the pages fit together."""

import io
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeAlias

from aiosqlite import Connection

from storage.database import connect, is_sound, open_for_reading
from storage.errors import DamagedError, explained
from storage.migrate import migrate, migrations, version_of
from storage.sessions import Session

Audit: TypeAlias = Callable[[Session], str | None]
"""It names the first fault that it finds."""

JSON_COLUMNS = (
    ("servers", "settings"), ("brains", "news"), ("brains", "spell"), ("checkups", "data"), ("matches", "notes"),
    ("sleuths", "tried"),
)  # fmt: skip

_GAP_IN_A_LOG = """
    SELECT brains.id, server FROM brains LEFT JOIN matches ON brain = brains.id AND learned IS NOT NULL
    WHERE state != 'discarded' GROUP BY brains.id
    HAVING logged != coalesce(max(learned), 0) OR count(learned) != max(learned) - min(learned) + 1
        OR absorbed NOT BETWEEN min(learned) - 1 AND max(learned)
"""
"""A log need not start at 1, since an imported brain comes without its matches."""


async def check(file: Path, *audits: Audit) -> None:
    """Raises `DamagedError`. The further `audits` are for what storage itself cannot judge."""
    await check_schema(file)
    async with open_for_reading(file) as database:
        for audit in _audit, *audits:
            if fault := await database.read(audit):
                raise DamagedError(file, fault)


async def check_schema(file: Path) -> None:
    """It must have all that its version was made with. An operator may add indexes and tables, but no column."""
    with explained(file):
        if not file.is_file() or file.stat().st_size <= 1:  # `open_for_reading` judges these.
            return
        async with connect(file, "rw") as stored, connect(file, "memory") as model:
            await migrate(model, 0, migrations()[: await version_of(stored, file)])
            found, wanted = await _parts(stored), await _parts(model)
    for part, columns in wanted.items():
        if part not in found:
            raise DamagedError(file, f"it lacks the {part}")
        if found[part] != columns:
            raise DamagedError(file, f"the {part} has the wrong columns")


async def _parts(connection: Connection) -> dict[str, list[str]]:
    """Each table, index and trigger, with its columns. Their SQL would differ with the SQLite that altered it."""
    rows = await connection.execute_fetchall(
        "SELECT part.type || ' ' || part.name, coalesce(field.name, key.name) FROM sqlite_master AS part"
        " LEFT JOIN pragma_table_info(part.name) AS field ON part.type = 'table'"
        " LEFT JOIN pragma_index_info(part.name) AS key ON part.type = 'index'"
        " WHERE part.type != 'view' ORDER BY part.type != 'table', part.name, field.cid, key.seqno"
    )
    parts: dict[str, list[str]] = {}
    for part, column in rows:
        parts.setdefault(part, []).append(column)
    return parts


def texts(db: Session, table: str, column: str) -> Iterator[str]:
    """Of one of the `JSON_COLUMNS`."""
    return (text for (text,) in db.each(f"SELECT {column} FROM {table} WHERE {column} IS NOT NULL"))


def _audit(db: Session) -> str | None:
    if not is_sound(db):
        return "its tables and indexes disagree"
    if not db.value("SELECT 1 FROM upkeep"):
        return "it lacks the row of the table upkeep"
    if gap := db.one(_GAP_IN_A_LOG):
        return "the log of brain {}, of server {}, has a gap".format(*gap)
    for table, column in JSON_COLUMNS:
        if db.value(f"SELECT 1 FROM {table} WHERE {column} IS NOT NULL AND NOT json_valid({column}) LIMIT 1"):
            return f"some {column} of its {table} cannot be read"
    for table in "snapshots", "younger_selves":
        sql = f"SELECT id, server, data FROM {table} JOIN brains ON id = brain WHERE state != 'discarded'"
        for brain, server, data in db.each(sql):
            if not _checksums_hold(data):
                return f"brain {brain}, of server {server}, cannot be read"
    return None


def _checksums_hold(snapshot: bytes) -> bool:
    try:
        with zipfile.ZipFile(io.BytesIO(snapshot)) as file:
            return file.testzip() is None
    except Exception:  # zip and zlib each fail in many ways of their own
        return False
