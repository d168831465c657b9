"""Brains: their generations, snapshots, younger selves and checkups."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from storage.database import Session, Writer

COLUMNS = "brains.id, server, rules, method, generation"
SWEEP_ROWS = 2000


class BrainRef(NamedTuple):
    id: int
    """0 for a brain that nothing has been stored for yet."""
    server: int
    rules: str
    method: str
    generation: int


class Snapshot(NamedTuple):
    data: bytes | None
    absorbed: int
    """The place in the log of the last match that it holds."""


async def find(db: Session, server: int, rules: str, method: str, state: str = "current") -> BrainRef | None:
    sql = f"SELECT {COLUMNS} FROM brains WHERE server = ? AND rules = ? AND method = ? AND state = ?"
    row = await db.one(sql, server, rules, method, state)
    return BrainRef(*row) if row else None


async def kept(db: Session, server: int | None = None) -> list[BrainRef]:
    """The current and previous generations of one server, or of all."""
    sql = f"SELECT {COLUMNS} FROM brains WHERE state != 'discarded' AND (?1 IS NULL OR server = ?1)"
    return [BrainRef(*row) for row in await db.all(sql, server)]


async def create(db: Writer, server: int, rules: str, method: str, now: float) -> BrainRef:
    row = await db.one(
        "INSERT INTO brains (server, rules, method, generation, active_at, daily_at)"
        " SELECT ?1, ?2, ?3, coalesce(max(generation), 0) + 1, ?4, ?4"
        f" FROM brains WHERE server = ?1 AND rules = ?2 AND method = ?3 RETURNING {COLUMNS}",
        *(server, rules, method, now),
    )
    return BrainRef(*row)


async def set_state(db: Writer, brain: int, state: str) -> None:
    await db.run("UPDATE brains SET state = ? WHERE id = ?", state, brain)


async def sweep(db: Writer) -> None:
    """Delete part of one discarded brain: a long log would hold up every move if it went in one go."""
    brain = await db.value("SELECT id FROM brains WHERE state = 'discarded'")
    sql = "DELETE FROM matches WHERE id IN (SELECT id FROM matches WHERE brain = ? LIMIT ?) RETURNING 1"
    if brain and len(await db.all(sql, brain, SWEEP_ROWS)) < SWEEP_ROWS:
        await db.run("DELETE FROM brains WHERE id = ?", brain)


async def any_discarded(db: Session) -> bool:
    return bool(await db.value("SELECT 1 FROM brains WHERE state = 'discarded' LIMIT 1"))


async def snapshot(db: Session, brain: int) -> Snapshot:
    row = await db.one("SELECT data, absorbed FROM brains LEFT JOIN snapshots ON brain = id WHERE id = ?", brain)
    return Snapshot(*row) if row else Snapshot(None, 0)


async def save_snapshot(db: Writer, brain: int, snapshot: Snapshot) -> None:
    await db.run("INSERT OR REPLACE INTO snapshots VALUES (?, ?)", brain, snapshot.data)
    await db.run("UPDATE brains SET absorbed = ? WHERE id = ?", snapshot.absorbed, brain)


async def behind_the_log(db: Session) -> list[BrainRef]:
    sql = f"SELECT {COLUMNS} FROM brains WHERE logged > absorbed AND state != 'discarded'"
    return [BrainRef(*row) for row in await db.all(sql)]


async def younger_self(db: Session, brain: int, milestone: str) -> bytes | None:
    sql = "SELECT data FROM younger_selves WHERE brain = ? AND milestone = ?"
    data: bytes | None = await db.value(sql, brain, milestone)
    return data


async def save_younger_self(db: Writer, brain: int, milestone: str, data: bytes) -> None:
    await db.run("INSERT OR REPLACE INTO younger_selves VALUES (?, ?, ?)", brain, milestone, data)


async def checkups(db: Session, brain: int) -> list[str]:
    """Oldest first."""
    return [data for (data,) in await db.all("SELECT data FROM checkups WHERE brain = ? ORDER BY games", brain)]


async def count_checkups(db: Session, brain: int) -> int:
    return int(await db.value("SELECT count(*) FROM checkups WHERE brain = ?", brain))


async def save_checkups(db: Writer, brain: int, by_games: dict[int, str]) -> None:
    sql = "INSERT OR REPLACE INTO checkups SELECT ?, key, value FROM json_each(?)"
    await db.run(sql, brain, json.dumps(by_games))


async def keep_checkups(db: Writer, brain: int, games: Iterable[int]) -> None:
    sql = "DELETE FROM checkups WHERE brain = ? AND games NOT IN (SELECT value FROM json_each(?))"
    await db.run(sql, brain, json.dumps(list(games)))
