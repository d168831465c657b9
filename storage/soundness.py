"""Looks for damage in all that is stored. SQLite's own check sees only how the pages fit together."""

import io
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeAlias

from storage.database import is_sound, open_for_reading
from storage.errors import DamagedError
from storage.sessions import Session

Audit: TypeAlias = Callable[[Session], str | None]
"""It names the first fault that it finds."""

JSON_COLUMNS = (
    ("servers", "settings"), ("brains", "news"), ("brains", "spell"), ("checkups", "data"), ("matches", "notes"),
    ("sleuths", "tried"),
)  # fmt: skip


async def check(file: Path, *audits: Audit) -> None:
    """Raises `DamagedError`. The further `audits` are for what storage itself cannot judge."""
    async with open_for_reading(file) as database:
        for audit in _audit, *audits:
            if fault := await database.read(audit):
                raise DamagedError(file, fault)


def texts(db: Session, table: str, column: str) -> Iterator[str]:
    """Of one of the `JSON_COLUMNS`."""
    return (text for (text,) in db.each(f"SELECT {column} FROM {table} WHERE {column} IS NOT NULL"))


def _audit(db: Session) -> str | None:
    if not is_sound(db):
        return "its tables and indexes disagree"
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
