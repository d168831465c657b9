"""When the bot last ran, backed up and forgot someone; and moving stored times when its clock has moved."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from storage import days
from storage.sessions import Session, Writer

_PAST = {
    "brains": ("active_at", "played_at", "daily_at", "born_at", "beaten_at", "spell_at"),
    "duellists": ("played_at",),
    "gains": ("at",),
    "spent_lessons": ("at",),
    "passings": ("at",),
    "servers": ("left_at", "played_at"),
    "upkeep": ("backed_up_at", "forgot_at"),
}
_PAUSED = {
    "brains": ("active_at", "played_at", "daily_at", "born_at"),
    "duellists": ("played_at",),
    "servers": ("left_at", "played_at"),
}
"""The times from which something runs out."""


class Times(NamedTuple):
    """The schema describes each column."""

    seen_at: float | None
    backed_up_at: float | None
    forgot_at: float | None


def times(db: Session) -> Times:
    return Times(*db.one("SELECT seen_at, backed_up_at, forgot_at FROM upkeep"))


def note_seen(db: Writer, now: float) -> None:
    db.run("UPDATE upkeep SET seen_at = ?", now)


def note_backup(db: Writer, now: float) -> None:
    db.run("UPDATE upkeep SET backed_up_at = ?", now)


def note_forgetting(db: Writer, now: float) -> None:
    """The earliest request decides when the file is rebuilt. One that comes during a rebuild calls for another."""
    db.run("UPDATE upkeep SET forgot_at = coalesce(forgot_at, ?), rebuilding = 0", now)


def begin_rebuild(db: Writer, now: float) -> None:
    db.run("UPDATE upkeep SET forgot_at = ?, rebuilding = 1", now)


def end_rebuild(db: Writer) -> None:
    db.run("UPDATE upkeep SET forgot_at = NULL WHERE rebuilding")


def excuse_absence(db: Writer, seconds: float, now: float) -> None:
    """Time in which nobody could reach the bot counts for nothing: it ends, deletes and breaks nothing."""
    _move_forward(db, _PAUSED, seconds, now)
    sql = "UPDATE seasons SET started_at = started_at + ?1, ends_at = ends_at + ?1, news = 1"
    db.run(f"{sql} WHERE NOT over", seconds)


def follow_forward(db: Writer, seconds: float, now: float) -> None:
    """The clock has jumped ahead."""
    _move_forward(db, _PAST, seconds, now)
    db.run("UPDATE seasons SET started_at = started_at + ?1, ends_at = ends_at + ?1", seconds)


def _move_forward(db: Writer, times: Mapping[str, Sequence[str]], seconds: float, now: float) -> None:
    for table, columns in times.items():
        for column in columns:
            db.run(f"UPDATE {table} SET {column} = min({column} + ?, ?) WHERE {column}", seconds, now)
    days.note_absence(db, seconds, now)


def follow_back(db: Writer, seconds: float, now: float, month: int) -> None:
    """The clock has been put back. Only what it has left in the future moves with it."""
    for table, columns in (_PAST | {"matches": ("moved_at",), "sleuths": ("solved_at",)}).items():
        for column in columns:
            db.run(f"UPDATE {table} SET {column} = min({column} - ?1, ?2) WHERE {column} > ?2", seconds, now)
    sql = "UPDATE seasons SET started_at = started_at - ?1, ends_at = ends_at - ?1 WHERE started_at > ?2"
    db.run(sql, seconds, now)
    sql = "UPDATE days SET began_at = began_at - ?1, ends_at = ends_at - ?1, back_at = 0 WHERE began_at > ?2"
    db.run(sql, seconds, now)
    db.run("UPDATE records SET month = ?1 WHERE month > ?1", month)
