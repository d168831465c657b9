"""Where public matches are shown, and the messages that tell duellists of them."""

import json
from typing import NamedTuple

from storage.matches import LIVE
from storage.sessions import Session, Writer


class Posted(NamedTuple):
    channel: int
    message: int


def note(db: Writer, match: int, board: Posted) -> None:
    db.run("INSERT OR REPLACE INTO boards SELECT id, ?, ? FROM matches WHERE id = ?", *board, match)


def of_match(db: Session, match: int) -> Posted | None:
    row = db.one("SELECT channel, message FROM boards WHERE match = ?", match)
    return Posted(*row) if row else None


def drop(db: Writer, *matches: int) -> None:
    db.run("DELETE FROM boards WHERE match IN (SELECT value FROM json_each(?))", json.dumps(matches))


class Ended(NamedTuple):
    server: int
    match: int
    revision: int
    board: int | None
    """Its message."""
    pinged: bool


def ended(db: Session) -> list[Ended]:
    """Each match that is over and studied, and still has a board or a ping."""
    rows = db.all(
        "SELECT server, match, revision, boards.message, pings.message IS NOT NULL"
        " FROM (SELECT match FROM boards UNION SELECT match FROM pings) LEFT JOIN boards USING (match)"
        " LEFT JOIN pings USING (match) CROSS JOIN matches ON matches.id = match CROSS JOIN brains ON brains.id = brain"
        f" WHERE NOT {LIVE} AND coalesce(learned, 0) <= absorbed"
    )
    return [Ended(*row) for row in rows]


def note_ping(db: Writer, match: int, ping: Posted, side: int) -> None:
    db.run("INSERT OR REPLACE INTO pings SELECT id, ?, ?, ? FROM matches WHERE id = ?", *ping, side, match)


def ping(db: Session, match: int) -> tuple[Posted, int] | None:
    """With the side that it is for."""
    row = db.one("SELECT channel, message, side FROM pings WHERE match = ?", match)
    return (Posted(*row[:2]), row[2]) if row else None


def drop_ping(db: Writer, match: int, ping: Posted) -> None:
    db.run("DELETE FROM pings WHERE match = ? AND message = ?", match, ping.message)
