"""Each day's puzzle, and people's attempts at it."""

from enum import StrEnum
from typing import NamedTuple

from storage.days import Day
from storage.sessions import Session, Writer
from storage.tags import tag

_OF_DAY = "server = ?1 AND number = ?2"


class Source(StrEnum):
    """In order of preference."""

    BRAIN_MISSED = "brain missed"
    MEMBER_MISSED = "member missed"
    PLAYED = "played"
    SEEDED = "seeded"


class Puzzle(NamedTuple):
    """The schema describes each column."""

    moves: bytes
    length: int
    source: Source = Source.SEEDED
    played_at: float | None = None
    solved: bool | None = None


class Attempt(NamedTuple):
    """The schema describes each column."""

    person: int
    failed: int = 0
    line: bytes = b""
    streak: int = 0
    shared: bool = False
    wrong: bytes = b""


class Played(NamedTuple):
    moves: bytes
    brain_side: int | None
    at: float


def of_day(db: Session, day: Day) -> Puzzle | None:
    if not (row := db.one(f"SELECT {', '.join(Puzzle._fields)} FROM puzzles WHERE {_OF_DAY}", *day[:2])):
        return None
    moves, length, source, played_at, solved = row
    return Puzzle(moves, length, Source(source), played_at, None if solved is None else bool(solved))


def add(db: Writer, day: Day, puzzle: Puzzle) -> None:
    db.run("INSERT OR IGNORE INTO puzzles VALUES (?, ?, ?, ?, ?, ?, ?)", *day[:2], *puzzle)


def brain_record(db: Session, server: int) -> tuple[int, int]:
    """How many it has solved, and how many it has sat."""
    solved, sat = db.one("SELECT total(solved), count(solved) FROM puzzles WHERE server = ?", server)
    return int(solved), sat


def unused_games(db: Session, server: int, rules: str, since: float, most: int) -> list[Played]:
    """The latest ranked matches and duels that were played out, but for any that a puzzle has come from."""
    rows = db.all(
        "SELECT moves, iif(kind = 'duel', NULL, 1 - host_side), moved_at"
        " FROM brains CROSS JOIN matches INDEXED BY matches_by_brain ON brain = brains.id"
        " WHERE server = ?1 AND owner = 0 AND season = 0 AND house = 0 AND rules = ?2 AND state = 'current'"
        " AND kind IN ('ranked', 'duel') AND status = 'finished' AND moved_at > ?3 AND NOT EXISTS ("
        "  SELECT 1 FROM puzzles WHERE server = ?1 AND puzzles.moves = substr(matches.moves, 1, length(puzzles.moves))"
        " ) ORDER BY matches.id DESC LIMIT ?4",
        *(server, rules, since, most),
    )
    return [Played(*row) for row in rows]


def attempt(db: Session, day: Day, person: int) -> Attempt:
    """Someone who has been forgotten today goes on from where they were."""
    sql = f"SELECT {', '.join(Attempt._fields[1:])} FROM attempts WHERE {_OF_DAY} AND person IN (?3, ?4)"
    return Attempt(person, *db.one(f"{sql} ORDER BY person DESC", *day[:2], person, tag(day.server, person)) or ())


def has_tried(db: Session, server: int, person: int) -> bool:
    return bool(db.value("SELECT 1 FROM attempts WHERE person = ? AND server = ? LIMIT 1", person, server))


def save(db: Writer, day: Day, attempt: Attempt) -> None:
    db.run("INSERT OR REPLACE INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *day[:2], *attempt)


def streak(db: Session, day: Day, person: int) -> int:
    sql = "SELECT max(streak) FROM attempts WHERE server = ?1 AND number >= ?2 AND person = ?3"
    return int(db.value(sql, day.server, day.since, person) or 0)


def former_streak(db: Session, day: Day, person: int, tries: int) -> int:
    """As of the latest earlier puzzle that they solved, or that took all their `tries`."""
    sql = "SELECT streak FROM attempts WHERE server = ? AND number < ? AND person = ? AND (streak OR failed >= ?)"
    return int(db.value(f"{sql} ORDER BY number DESC LIMIT 1", *day[:2], person, tries) or 0)


def solvers(db: Session, day: Day) -> list[int]:
    """Fewest tries first, then the longest streaks."""
    sql = f"SELECT person FROM attempts WHERE {_OF_DAY} AND streak AND person > 0 ORDER BY failed, streak DESC, person"
    return [person for (person,) in db.all(sql, *day[:2])]


def erase(db: Writer, person: int) -> None:
    """Their tries at each server's latest puzzle stay until the next, without their streak."""
    for (server,) in db.all("SELECT DISTINCT server FROM attempts WHERE person = ?", person):
        db.run(
            "UPDATE OR REPLACE attempts SET person = ?3, streak = min(streak, 1) WHERE server = ?1 AND person = ?2"
            " AND number = (SELECT max(number) FROM days WHERE server = ?1)",
            *(server, person, tag(server, person)),
        )
    db.run("DELETE FROM attempts WHERE person = ?", person)
