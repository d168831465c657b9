"""Servers: their settings, and whether the bot is still in them."""

import json
from collections.abc import Iterable

from storage.database import Session, Writer

_GONE = "SELECT id FROM servers WHERE left_at <= ?1 AND id NOT IN (SELECT server FROM brains WHERE active_at > ?1)"


async def settings(db: Session, server: int) -> str:
    return str(await db.value("SELECT settings FROM servers WHERE id = ?", server) or "{}")


async def save_settings(db: Writer, server: int, settings: str) -> None:
    sql = "INSERT INTO servers (id, settings) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET settings = ?2"
    await db.run(sql, server, settings)


async def joined(db: Session) -> set[int]:
    return {id for (id,) in await db.all("SELECT id FROM servers WHERE joined")}


async def mark_joined(db: Writer, servers: Iterable[int]) -> None:
    await db.run(
        "INSERT INTO servers (id, joined) SELECT value, 1 FROM json_each(?) WHERE true"
        " ON CONFLICT DO UPDATE SET joined = 1, left_at = NULL",
        json.dumps(list(servers)),
    )


async def mark_left(db: Writer, servers: Iterable[int], now: float) -> None:
    sql = "UPDATE servers SET joined = 0, left_at = ? WHERE id IN (SELECT value FROM json_each(?))"
    await db.run(sql, now, json.dumps(list(servers)))


async def gone(db: Session, before: float) -> list[int]:
    """The servers that the bot left before that time, and where nobody has played since."""
    return [id for (id,) in await db.all(_GONE, before)]


async def discard(db: Writer, server: int) -> None:
    await db.run("UPDATE brains SET state = 'discarded' WHERE server = ?", server)
    await db.run("DELETE FROM servers WHERE id = ?", server)
