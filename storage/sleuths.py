"""What each person has done about a mystery: their matches, their guesses, and their place."""

import hashlib
import json
from typing import NamedTuple

from storage import seasons
from storage.brains import BrainRef
from storage.matches import Kind, Logged
from storage.sessions import Session, Writer

PODIUM = 3
_COLUMNS = "person, tried, peeked, matches, solved_at, first"
_OWN_MATCHES = "FROM matches INDEXED BY matches_by_host WHERE host = ? AND kind = 'private' AND brain = ?"


class Sleuth(NamedTuple):
    """The schema describes each column."""

    person: int
    tried: tuple[int, ...] = ()
    peeked: bool = False
    matches: int | None = None
    solved_at: float | None = None
    first: bool = False


def get(db: Session, server: int, season: int, person: int) -> Sleuth:
    return next(iter(_sleuths(db, server, season, "AND person = ?", person)), Sleuth(person))


def save(db: Writer, server: int, season: int, sleuth: Sleuth) -> None:
    sql = f"INSERT OR REPLACE INTO sleuths (server, season, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    db.run(sql, server, season, sleuth.person, json.dumps(sleuth.tried), *sleuth[2:])


def podium(db: Session, server: int, season: int) -> list[Sleuth]:
    order = "ORDER BY peeked, matches, json_array_length(tried), solved_at"
    return _sleuths(db, server, season, f"AND matches IS NOT NULL {order} LIMIT ?", PODIUM)


def count_solvers(db: Session, server: int, season: int) -> int:
    return int(db.value("SELECT count(matches) FROM sleuths WHERE server = ? AND season = ?", server, season))


def solves(db: Session, server: int, person: int) -> tuple[int, int]:
    """The mysteries that they have solved, and those that they have won."""
    sql = "SELECT count(matches), total(place = 1) FROM sleuths WHERE person = ? AND server = ?"
    solved, won = db.one(sql, person, server)
    return solved, int(won)


def award_places(db: Writer, server: int, season: int) -> None:
    for place, sleuth in enumerate(podium(db, server, season), 1):
        sql = "UPDATE sleuths SET place = ? WHERE server = ? AND season = ? AND person = ?"
        db.run(sql, place, server, season, sleuth.person)


def champions(db: Session, server: int, most: int) -> list[tuple[int, int]]:
    """Each person with the number of seasons that they have won."""
    sql = "SELECT person, count(*) FROM sleuths WHERE server = ? AND place = 1 GROUP BY 1 ORDER BY 2 DESC, min(season)"
    return db.all(f"{sql} LIMIT ?", server, most)


def count_matches(db: Session, rival: BrainRef, person: int) -> tuple[int, int]:
    """Those in which both sides moved, and those that were played out."""
    sql = f"SELECT total(length(moves) >= 2), total(status = 'finished') {_OWN_MATCHES}"
    begun, finished = db.one(sql, person, rival.id)
    return int(begun), int(finished)


def endings(db: Session, rival: BrainRef, person: int, most: int, skipped: int) -> list[Logged]:
    """Newest first."""
    sql = (
        f"SELECT id, host_side, moves, winner {_OWN_MATCHES} AND status = 'finished' ORDER BY id DESC LIMIT ? OFFSET ?"
    )
    return [Logged(id, Kind.PRIVATE, *rest) for id, *rest in db.all(sql, person, rival.id, most, skipped)]


def erase(db: Writer, person: int) -> None:
    """Those behind them on a podium move up."""
    for server, season, place in db.all("DELETE FROM sleuths WHERE person = ? RETURNING server, season, place", person):
        seasons.redraw_all(db, server)
        if place:
            award_places(db, server, season)


def bench(db: Writer, person: int) -> None:
    """Before a person is forgotten: otherwise they would start afresh, with all that they know of the secret."""
    sql = (
        "SELECT server, number FROM seasons WHERE NOT over AND (inventor = ?1 OR (server, number) IN ("
        " SELECT server, season FROM sleuths WHERE person = ?1 UNION"
        " SELECT server, season FROM matches JOIN brains ON brains.id = brain WHERE host = ?1 AND kind = 'private'))"
    )
    for server, season in db.all(sql, person):
        db.run("INSERT OR IGNORE INTO benched VALUES (?, ?, ?)", server, season, _tag(server, season, person))


def is_benched(db: Session, server: int, season: int, person: int) -> bool:
    sql = "SELECT 1 FROM benched WHERE server = ? AND season = ? AND tag = ?"
    return bool(db.value(sql, server, season, _tag(server, season, person)))


def _tag(server: int, season: int, person: int) -> int:
    return int.from_bytes(hashlib.sha256(f"{server} {season} {person}".encode()).digest()[:2])


def _sleuths(db: Session, server: int, season: int, rest: str, value: int) -> list[Sleuth]:
    rows = db.all(f"SELECT {_COLUMNS} FROM sleuths WHERE server = ? AND season = ? {rest}", server, season, value)
    return [
        Sleuth(person, tuple(json.loads(tried)), bool(peeked), needed, solved_at, bool(first))
        for person, tried, peeked, needed, solved_at, first in rows
    ]
