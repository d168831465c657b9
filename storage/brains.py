"""Brains: their generations, snapshots, younger selves and checkups."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from storage.sessions import Session, Writer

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


def find(db: Session, server: int, rules: str, method: str, state: str = "current") -> BrainRef | None:
    sql = f"SELECT {COLUMNS} FROM brains WHERE server = ? AND rules = ? AND method = ? AND state = ?"
    row = db.one(sql, server, rules, method, state)
    return BrainRef(*row) if row else None


def kept(db: Session, server: int | None = None) -> list[BrainRef]:
    """The current and previous generations of one server, or of all."""
    sql = f"SELECT {COLUMNS} FROM brains WHERE state != 'discarded' AND (?1 IS NULL OR server = ?1)"
    return [BrainRef(*row) for row in db.all(sql, server)]


def create(db: Writer, server: int, rules: str, method: str, now: float) -> BrainRef:
    row = db.one(
        "INSERT INTO brains (server, rules, method, generation, active_at, daily_at, born_at)"
        " SELECT ?1, ?2, ?3, coalesce(max(generation), 0) + 1, ?4, ?4, ?4"
        f" FROM brains WHERE server = ?1 AND rules = ?2 AND method = ?3 RETURNING {COLUMNS}",
        *(server, rules, method, now),
    )
    return BrainRef(*row)


def find_or_create(db: Writer, server: int, rules: str, method: str, now: float) -> BrainRef:
    return find(db, server, rules, method) or create(db, server, rules, method, now)


def set_state(db: Writer, brain: int, state: str) -> None:
    db.run("UPDATE brains SET state = ? WHERE id = ?", state, brain)


def sweep(db: Writer) -> None:
    """Delete part of one discarded brain: a long log would hold up every move if it went in one go."""
    brain = db.value("SELECT id FROM brains WHERE state = 'discarded'")
    sql = "DELETE FROM matches WHERE id IN (SELECT id FROM matches WHERE brain = ? LIMIT ?) RETURNING 1"
    if brain and len(db.all(sql, brain, SWEEP_ROWS)) < SWEEP_ROWS:
        db.run("DELETE FROM brains WHERE id = ?", brain)


def any_discarded(db: Session) -> bool:
    return bool(db.value("SELECT 1 FROM brains WHERE state = 'discarded' LIMIT 1"))


def snapshot(db: Session, brain: int) -> Snapshot:
    row = db.one("SELECT data, absorbed FROM brains LEFT JOIN snapshots ON brain = id WHERE id = ?", brain)
    return Snapshot(*row) if row else Snapshot(None, 0)


def save_snapshot(db: Writer, brain: int, snapshot: Snapshot) -> None:
    db.run("INSERT OR REPLACE INTO snapshots VALUES (?, ?)", brain, snapshot.data)
    db.run("UPDATE brains SET absorbed = ? WHERE id = ?", snapshot.absorbed, brain)


def behind_the_log(db: Session) -> list[BrainRef]:
    sql = f"SELECT {COLUMNS} FROM brains WHERE logged > absorbed AND state != 'discarded'"
    return [BrainRef(*row) for row in db.all(sql)]


def younger_self(db: Session, brain: int, milestone: str) -> bytes | None:
    sql = "SELECT data FROM younger_selves WHERE brain = ? AND milestone = ?"
    data: bytes | None = db.value(sql, brain, milestone)
    return data


def save_younger_self(db: Writer, brain: int, milestone: str, data: bytes) -> None:
    db.run("INSERT OR REPLACE INTO younger_selves VALUES (?, ?, ?)", brain, milestone, data)


def checkups(db: Session, brain: int) -> list[str]:
    """Oldest first."""
    return [data for (data,) in db.all("SELECT data FROM checkups WHERE brain = ? ORDER BY games", brain)]


def count_checkups(db: Session, brain: int) -> int:
    return int(db.value("SELECT count(*) FROM checkups WHERE brain = ?", brain))


def save_checkup(db: Writer, brain: int, games: int, data: str) -> None:
    db.run("INSERT OR REPLACE INTO checkups VALUES (?, ?, ?)", brain, games, data)


def keep_checkups(db: Writer, brain: int, games: Iterable[int]) -> None:
    sql = "DELETE FROM checkups WHERE brain = ? AND games NOT IN (SELECT value FROM json_each(?))"
    db.run(sql, brain, json.dumps(list(games)))
