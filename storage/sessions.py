"""What the storage functions run their SQL on. They are plain functions, and run on a lane's thread."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from typing import Any


class Session:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def all(self, sql: str, *values: object) -> list[Any]:
        return self._connection.execute(sql, values).fetchall()

    def each(self, sql: str, *values: object) -> Iterator[Any]:
        """For more rows than fit in memory."""
        with closing(self._connection.execute(sql, values)) as rows:
            yield from rows

    def one(self, sql: str, *values: object) -> Any:
        rows = self.all(sql, *values)
        return rows[0] if rows else None

    def value(self, sql: str, *values: object) -> Any:
        row = self.one(sql, *values)
        return row[0] if row else None


class Writer(Session):
    """A session inside a write transaction. Only `Database.write` hands it out."""

    def run(self, sql: str, *values: object) -> None:
        self.all(sql, *values)
