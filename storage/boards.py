"""Where public matches are shown, and the messages that tell duellists of them."""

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


def drop(db: Writer, match: int) -> None:
    db.run("DELETE FROM boards WHERE match = ?", match)


def any_played_out(db: Session) -> bool:
    return bool(db.value("SELECT 1 FROM boards CROSS JOIN matches ON id = match WHERE status = 'finished' LIMIT 1"))


def drop_played_out(db: Writer) -> None:
    """The click that ended each of these has redrawn it."""
    db.run("DELETE FROM boards WHERE (SELECT status FROM matches WHERE id = match) = 'finished'")


def ended(db: Session) -> list[tuple[int, int]]:
    """The server and number of each match that is over, and still has a board or a ping."""
    return db.all(
        "SELECT server, match FROM (SELECT match FROM boards UNION SELECT match FROM pings)"
        f" CROSS JOIN matches ON matches.id = match CROSS JOIN brains ON brains.id = brain WHERE NOT {LIVE}"
    )


def note_ping(db: Writer, match: int, ping: Posted, side: int) -> None:
    db.run("INSERT OR REPLACE INTO pings SELECT id, ?, ?, ? FROM matches WHERE id = ?", *ping, side, match)


def ping(db: Session, match: int) -> tuple[Posted, int] | None:
    """With the side that it is for."""
    row = db.one("SELECT channel, message, side FROM pings WHERE match = ?", match)
    return (Posted(*row[:2]), row[2]) if row else None


def drop_ping(db: Writer, match: int, ping: Posted) -> None:
    db.run("DELETE FROM pings WHERE match = ? AND message = ?", match, ping.message)
