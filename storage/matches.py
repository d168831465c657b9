"""Matches: the boards in play, and the log from which brains learn."""

import json
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from storage import brains
from storage.brains import BrainRef
from storage.sessions import Session, Writer
from storage.tags import tag

LIVE = "status IN ('invited', 'open')"


class Kind(StrEnum):
    RANKED = "ranked"
    UNRANKED = "unranked"
    CLIMB = "climb"
    DUEL = "duel"
    LESSON = "lesson"
    PRIVATE = "private"
    """Against a pupil, or in a mystery. It teaches, and scores nothing."""


class Status(StrEnum):
    INVITED = "invited"
    OPEN = "open"
    FINISHED = "finished"
    RESIGNED = "resigned"
    EXPIRED = "expired"
    CALLED_OFF = "called off"


class MatchRow(NamedTuple):
    """The schema describes each column."""

    id: int
    brain: BrainRef
    kind: Kind
    host: int | None
    guest: int | None
    host_side: int
    level: str | None
    status: Status
    moves: bytes
    revision: int
    moved_at: float
    winner: int | None = None
    learned: int | None = None
    sequel: int | None = None
    notes: str = "{}"
    slow: bool = False


class Logged(NamedTuple):
    id: int
    kind: Kind
    host_side: int
    moves: bytes
    winner: int | None


_FIELDS = MatchRow._fields[2:]
_SELECT = (
    f"SELECT matches.id, {', '.join(_FIELDS)}, {brains.COLUMNS} FROM matches JOIN brains ON brains.id = brain"
    " WHERE state != 'discarded'"
)
_LESSONS = (
    "FROM matches INDEXED BY lessons_by_time JOIN brains ON brains.id = brain"
    " WHERE host = ?1 AND kind = 'lesson' AND learned IS NOT NULL AND moved_at > ?2"
)


def _row(row: Any) -> MatchRow:
    id, kind, host, guest, host_side, level, status, *rest = row[: 1 + len(_FIELDS)]
    brain = BrainRef(*row[1 + len(_FIELDS) :])
    return MatchRow(id, brain, Kind(kind), host, guest, host_side, level, Status(status), *rest)


def get(db: Session, match: int) -> MatchRow | None:
    row = db.one(f"{_SELECT} AND matches.id = ?", match)
    return _row(row) if row else None


def ever_was(db: Session, match: int) -> bool:
    return bool(db.value("SELECT ? BETWEEN 1 AND seq FROM sqlite_sequence WHERE name = 'matches'", match))


def every(db: Session) -> Iterator[MatchRow]:
    return map(_row, db.each(_SELECT))


def finished_in(db: Session, server: int) -> Iterator[MatchRow]:
    """Those that were played out, oldest first. A mystery's are left out: its endings would give it away."""
    sql = f"{_SELECT} AND server = ? AND season = 0 AND status = 'finished' ORDER BY matches.id"
    return map(_row, db.each(sql, server))


def latest(db: Session, brain: int, host: int, kind: Kind) -> int | None:
    sql = "SELECT id FROM matches INDEXED BY matches_by_host WHERE host = ? AND kind = ? AND brain = ? ORDER BY id DESC"
    number: int | None = db.value(f"{sql} LIMIT 1", host, kind, brain)
    return number


def call_off(db: Writer, brain: int) -> None:
    db.run(f"UPDATE matches SET status = 'called off', revision = revision + 1 WHERE brain = ? AND {LIVE}", brain)


def call_off_in(db: Writer, server: int) -> None:
    for (brain,) in db.all("SELECT id FROM brains WHERE server = ?", server):
        call_off(db, brain)


def add(db: Writer, match: MatchRow) -> int:
    """Store a new match, and return its number."""
    sql = f"INSERT INTO matches (brain, {', '.join(_FIELDS)}) VALUES (?{', ?' * len(_FIELDS)}) RETURNING id"
    return int(db.value(sql, match.brain.id, *match[2:]))


def update(db: Writer, match: MatchRow) -> bool:
    """Store the next revision of a match. False if the stored one is not the one before, or its brain is gone."""
    rows = db.all(
        "UPDATE matches SET status = ?, moves = ?, moved_at = ?, winner = ?, learned = ?, notes = ?, guest = ?,"
        " revision = revision + 1 WHERE id = ? AND revision = ?"
        " AND (SELECT state FROM brains WHERE brains.id = brain) != 'discarded' RETURNING 1",
        *(match.status, match.moves, match.moved_at, match.winner, match.learned, match.notes, match.guest),
        *(match.id, match.revision - 1),
    )
    return bool(rows)


def set_sequel(db: Writer, match: int, sequel: int) -> None:
    db.run("UPDATE matches SET sequel = ? WHERE id = ?", sequel, match)


def log_after(db: Session, brain: int, absorbed: int, most: int = -1) -> list[MatchRow]:
    sql = f"{_SELECT} AND brain = ? AND learned > ? ORDER BY learned LIMIT ?"
    return [_row(row) for row in db.all(sql, brain, absorbed, most)]


def save_notes(db: Writer, match: int, notes: str) -> None:
    db.run("UPDATE matches SET notes = ? WHERE id = ?", notes, match)


def strike_off(db: Writer, match: MatchRow) -> None:
    """Take a match that could not be learned out of the log. The later ones move up."""
    db.run("UPDATE matches SET learned = NULL WHERE id = ?", match.id)
    for later in log_after(db, match.brain.id, match.learned or 0):
        db.run("UPDATE matches SET learned = learned - 1 WHERE id = ?", later.id)
    db.run("UPDATE brains SET logged = logged - 1 WHERE id = ?", match.brain.id)


def abandoned(db: Session, before: float, most: int, slow: bool) -> list[int]:
    sql = f"SELECT id FROM matches INDEXED BY matches_live WHERE {LIVE} AND moved_at <= ? AND slow = ? LIMIT ?"
    return [id for (id,) in db.all(sql, before, slow, most)]


def count_live(db: Session, host: int, status: Status) -> int:
    """The invitations, or the matches against a brain, that a person has started and not seen through."""
    sql = (
        f"SELECT count(*) FROM matches INDEXED BY matches_live JOIN brains ON brains.id = brain WHERE {LIVE}"
        " AND host = ? AND status = ? AND state != 'discarded'"
        " AND (status = 'invited' OR kind NOT IN ('lesson', 'duel'))"
    )
    return int(db.value(sql, host, status))


def live_with(db: Session, person: int, most: int) -> list[MatchRow]:
    """The boards that a person has a hand in, in any server, with lessons last. Not invitations to them."""
    numbers = (
        f"SELECT id FROM matches INDEXED BY matches_live WHERE {LIVE}"
        " AND (host = ?1 OR (guest = ?1 AND status = 'open'))"
    )
    sql = f"{_SELECT} AND matches.id IN ({numbers}) ORDER BY kind = 'lesson', iif(kind = 'lesson', -1, 1) * matches.id"
    return [_row(row) for row in db.all(f"{sql} LIMIT ?2", person, most)]


def lessons_since(db: Session, server: int, host: int, since: float) -> list[float]:
    """When each ended, the latest first."""
    spent = "SELECT at FROM spent_lessons WHERE server = ?3 AND tag = ?4 AND at > ?2"
    sql = f"SELECT moved_at {_LESSONS} AND server = ?3 UNION ALL {spent} ORDER BY 1 DESC"
    return [at for (at,) in db.all(sql, host, since, server, tag(server, host))]


def keep_lessons_spent(db: Writer, host: int, since: float) -> None:
    """Before a person is forgotten."""
    for server, at in db.all(f"SELECT server, moved_at {_LESSONS} AND state != 'discarded'", host, since):
        db.run("INSERT INTO spent_lessons VALUES (?, ?, ?)", server, tag(server, host), at)


def any_lessons_spent(db: Session, before: float) -> bool:
    return bool(db.value("SELECT 1 FROM spent_lessons WHERE at <= ? LIMIT 1", before))


def drop_lessons_spent(db: Writer, before: float) -> None:
    db.run("DELETE FROM spent_lessons WHERE at <= ?", before)


def beside(db: Session, match: MatchRow) -> list[bytes]:
    """The moves of its host's other boards of this game, where a brain has their side and has moved more lately."""
    own = "SELECT id FROM matches WHERE host = ?1 AND kind = '{}' AND brain = ?5"
    latest = f"SELECT id FROM ({own} ORDER BY id DESC LIMIT 5)"
    sql = (
        f"SELECT moves FROM (SELECT id AS other FROM matches INDEXED BY matches_live WHERE host = ?1 AND {LIVE}"
        f" UNION {latest.format('ranked')} UNION {latest.format('unranked')} UNION {latest.format('climb')})"
        " CROSS JOIN matches ON matches.id = other CROSS JOIN brains ON brains.id = brain"
        " WHERE kind IN ('ranked', 'unranked', 'climb') AND host_side != ?2 AND rules = ?3"
        f" AND (moved_at > ?4 OR (moved_at = ?4 AND {LIVE}))"
    )
    values = match.host, match.host_side, match.brain.rules, match.moved_at, match.brain.id
    return [moves for (moves,) in db.all(sql, *values)]


def taught_by(db: Session, brain: int, person: int) -> set[int]:
    """All of one person's games that a brain has been told of: matches, lessons, and duels on either side."""
    sql = (
        "SELECT id FROM matches INDEXED BY matches_by_host WHERE host = ?1 AND brain = ?2 AND learned IS NOT NULL UNION"
        " SELECT id FROM matches INDEXED BY matches_by_guest WHERE guest = ?1 AND brain = ?2 AND learned IS NOT NULL"
    )
    return {id for (id,) in db.all(sql, person, brain)}


def has_rewarded(db: Session, brain: int, host: int, side: int, opening: bytes) -> bool:
    """Whether a person, on that side, has let this brain win a lesson that began with these moves."""
    sql = (
        "SELECT 1 FROM matches INDEXED BY lessons_that_it_won WHERE host = ? AND kind = 'lesson' AND brain = ?"
        " AND learned IS NOT NULL AND host_side = ? AND winner = 1 - host_side AND moves BETWEEN ? AND ? LIMIT 1"
    )
    return bool(db.value(sql, host, brain, side, opening, opening + b"\xff"))


def resume(db: Writer, server: int, now: float) -> list[int]:
    """Give a server's live matches their full time again, and return their numbers."""
    sql = f"UPDATE matches SET moved_at = ? WHERE {LIVE} AND brain IN (SELECT id FROM brains WHERE server = ?)"
    return sorted(id for (id,) in db.all(f"{sql} RETURNING id", now, server))


def lessons_among(db: Session, matches: Iterable[int]) -> tuple[int, ...]:
    sql = "SELECT id FROM matches WHERE id IN (SELECT value FROM json_each(?)) AND kind = 'lesson' ORDER BY id"
    return tuple(id for (id,) in db.all(sql, json.dumps(list(matches))))


def hosts(db: Session, matches: Iterable[int]) -> tuple[int, ...]:
    """Who played these matches and lessons with the brain, the most frequent first."""
    sql = (
        "SELECT host FROM matches WHERE id IN (SELECT value FROM json_each(?)) AND host IS NOT NULL"
        " AND kind != 'duel' GROUP BY host ORDER BY count(*) DESC, min(id)"
    )
    return tuple(host for (host,) in db.all(sql, json.dumps(list(matches))))


def erase(db: Writer, person: int) -> None:
    """Call off a person's live matches, and take their ID off all of them. The moves stay in the log."""
    for column in ("host", "guest"):
        db.run(
            f"UPDATE matches SET {column} = NULL, revision = revision + ({LIVE}),"
            f" status = iif({LIVE}, 'called off', status) WHERE {column} = ?",
            person,
        )
