"""Work on a brain that someone has asked for, and that must outlast a restart: practice, and undoing."""

import json
from collections.abc import Collection
from typing import NamedTuple

from storage.brains import COLUMNS, BrainRef
from storage.sessions import Session, Writer

_KEPT = "CROSS JOIN brains ON brains.id = brain WHERE state != 'discarded'"


class RunRow(NamedTuple):
    """The schema describes each column."""

    id: int
    brain: BrainRef
    games: int
    opponent: str
    played: int = 0
    first: str | None = None


class Undoing(NamedTuple):
    """The schema describes each column."""

    id: int
    matches: frozenset[int]
    relived: int
    draft: bytes | None


def add(db: Writer, brain: BrainRef, games: int, opponent: str) -> RunRow:
    sql = "INSERT INTO runs (brain, games, opponent) VALUES (?, ?, ?) RETURNING id"
    return RunRow(db.value(sql, brain.id, games, opponent), brain, games, opponent)


def under_way(db: Session, server: int | None = None) -> list[RunRow]:
    """In one server, or in all."""
    sql = (
        f"SELECT runs.id, games, opponent, played, first, {COLUMNS} FROM runs {_KEPT} AND server = coalesce(?, server)"
    )
    return [RunRow(row[0], BrainRef(*row[5:]), *row[1:5]) for row in db.all(sql, server)]


def advance(db: Writer, run: int, played: int, first: str) -> None:
    db.run("UPDATE runs SET played = ?, first = ? WHERE id = ?", played, first, run)


def drop(db: Writer, run: int) -> None:
    db.run("DELETE FROM runs WHERE id = ?", run)


def add_undoing(db: Writer, brain: int, matches: Collection[int]) -> int:
    sql = "INSERT INTO undoings (brain, matches) VALUES (?, ?) RETURNING id"
    return int(db.value(sql, brain, json.dumps(sorted(matches))))


def next_undoing(db: Session, brain: int) -> Undoing | None:
    row = db.one("SELECT id, matches, relived, draft FROM undoings WHERE brain = ? ORDER BY id LIMIT 1", brain)
    return Undoing(row[0], frozenset(json.loads(row[1])), *row[2:]) if row else None


def with_undoings(db: Session) -> list[BrainRef]:
    return [BrainRef(*row) for row in db.all(f"SELECT DISTINCT {COLUMNS} FROM undoings {_KEPT}")]


def advance_undoing(db: Writer, undoing: Undoing) -> None:
    db.run("UPDATE undoings SET relived = ?, draft = ? WHERE id = ?", undoing.relived, undoing.draft, undoing.id)


def drop_undoing(db: Writer, undoing: int) -> None:
    db.run("DELETE FROM undoings WHERE id = ?", undoing)
