"""Servers: their settings, and whether the bot is still in them."""

import json
from collections.abc import Collection, Iterable

from storage import brains, matches
from storage.sessions import Session, Writer

_GONE = (
    "SELECT id FROM servers WHERE left_at <= ?1 AND coalesce(played_at, 0) <= ?1"
    " AND id NOT IN (SELECT server FROM brains WHERE active_at > ?1)"
)


def settings(db: Session, server: int) -> str:
    return str(db.value("SELECT settings FROM servers WHERE id = ?", server) or "{}")


def save_settings(db: Writer, server: int, settings: str) -> None:
    sql = "INSERT INTO servers (id, settings) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET settings = ?2"
    db.run(sql, server, settings)


def note_play(db: Writer, server: int, at: float) -> None:
    db.run("UPDATE servers SET played_at = max(coalesce(played_at, 0), ?) WHERE id = ?", at, server)


def played_since(db: Session, server: int, time: float) -> bool:
    return bool(db.value("SELECT played_at > ? FROM servers WHERE id = ?", time, server))


def joined(db: Session) -> set[int]:
    return {id for (id,) in db.all("SELECT id FROM servers WHERE joined")}


def mark_joined(db: Writer, servers: Iterable[int]) -> None:
    db.run(
        "INSERT INTO servers (id, joined) SELECT value, 1 FROM json_each(?) WHERE true"
        " ON CONFLICT DO UPDATE SET joined = 1, left_at = NULL",
        json.dumps(list(servers)),
    )


def mark_left(db: Writer, servers: Iterable[int], now: float) -> None:
    sql = "UPDATE servers SET joined = 0, left_at = ? WHERE id IN (SELECT value FROM json_each(?))"
    db.run(sql, now, json.dumps(list(servers)))


def leave(db: Writer, servers: Collection[int], now: float) -> None:
    """Nobody there can reach their boards any more, so nobody loses one."""
    mark_left(db, servers, now)
    for server in servers:
        matches.call_off_in(db, server)


def strangers(db: Session, but: Iterable[int]) -> list[int]:
    """The servers that have data although the bot was never a member, and whose time is not yet running."""
    sql = "SELECT id FROM servers WHERE NOT joined AND left_at IS NULL AND id NOT IN (SELECT value FROM json_each(?))"
    return [id for (id,) in db.all(sql, json.dumps(list(but)))]


def gone(db: Session, before: float) -> list[int]:
    """The servers that the bot left before that time, and where nobody has played since."""
    return [id for (id,) in db.all(_GONE, before)]


def discard(db: Writer, server: int) -> None:
    brains.discard(db, "server = ?", server)
    for table in "duellists", "rivalries", "gains", "inventions", "seasons":
        db.run(f"DELETE FROM {table} WHERE server = ?", server)
    db.run("DELETE FROM servers WHERE id = ?", server)
