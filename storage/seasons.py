"""The seasons of each server's mystery."""

from typing import Any, NamedTuple

from storage import brains, matches
from storage.brains import BrainRef
from storage.sessions import Session, Writer

METHOD = "discovery"
_BRAIN = "server = ?1 AND owner = 0 AND season = ?2"


class SeasonRow(NamedTuple):
    """The schema describes each column."""

    server: int
    number: int
    rules: str
    title: str
    inventor: int | None
    started_at: float
    ends_at: float
    over: bool = False
    rationed: int = 0
    solved_in: int | None = None


_COLUMNS = ", ".join(SeasonRow._fields)


def latest(db: Session, server: int, most: int) -> list[SeasonRow]:
    """Newest first."""
    return _rows(db, "server = ? ORDER BY number DESC LIMIT ?", server, most)


def ended(db: Session, server: int, before: int | None, most: int) -> list[SeasonRow]:
    """Newest first, from before that number."""
    where = "server = ?1 AND over AND (?2 IS NULL OR number < ?2) ORDER BY number DESC LIMIT ?3"
    return _rows(db, where, server, before, most)


def since(db: Session, server: int, time: float) -> list[SeasonRow]:
    """Those that had not ended by then, oldest first."""
    return _rows(db, "server = ? AND ends_at > ? ORDER BY number", server, time)


def due(db: Session, now: float, most: int) -> list[SeasonRow]:
    return _rows(db, "NOT over AND ends_at <= ? ORDER BY ends_at LIMIT ?", now, most)


def raced(db: Session) -> list[SeasonRow]:
    """Those that are running, and whose brain has met a person and not solved it."""
    met = "SELECT 1 FROM brains WHERE server = seasons.server AND owner = 0 AND season = number AND logged"
    return _rows(db, f"NOT over AND solved_in IS NULL AND EXISTS ({met})")


def brain(db: Session, season: SeasonRow) -> BrainRef:
    row = db.one(f"SELECT {brains.COLUMNS} FROM brains WHERE {_BRAIN} AND state != 'discarded'", *season[:2])
    return BrainRef(*row) if row else _unborn(season)


def begin(db: Writer, season: SeasonRow) -> None:
    db.run(f"INSERT INTO seasons ({_COLUMNS}) VALUES (?{', ?' * (len(season) - 1)})", *season)
    # Its time of activity is 0, or seasons that start by themselves would keep a deserted server's data for ever.
    brains.create_like(db, _unborn(season), 0)


def end(db: Writer, season: SeasonRow, now: float) -> None:
    """Its brain stays for one more season, so that the boards that are still on screen can say what became of them."""
    rival = brain(db, season).id
    matches.call_off(db, rival)
    brains.discard(db, "server = ? AND owner = 0 AND season > 0 AND season < ?", *season[:2])
    brains.set_state(db, rival, "previous")
    db.run("DELETE FROM benched WHERE server = ?", season.server)
    db.run("DELETE FROM cards WHERE server = ? AND season < ?", *season[:2])
    db.run(
        "UPDATE seasons SET over = 1, ends_at = min(ends_at, ?3), news = EXISTS (SELECT 1 FROM cards WHERE server = ?1)"
        " OR EXISTS (SELECT 1 FROM matches WHERE brain = ?4) WHERE server = ?1 AND number = ?2",
        *(*season[:2], now, rival),
    )


def ration(db: Writer, season: SeasonRow, games: int) -> None:
    """Bring the practice that its brain has been granted up to so many games."""
    db.run(f"UPDATE brains SET practice_due = practice_due + ?3 WHERE {_BRAIN}", *season[:2], games - season.rationed)
    db.run("UPDATE seasons SET rationed = ?3 WHERE server = ?1 AND number = ?2", *season[:2], games)


def note_solved(db: Writer, rival: BrainRef, games: int) -> None:
    db.run(
        "UPDATE seasons SET solved_in = ?, news = 1 WHERE server = ? AND number = ? AND solved_in IS NULL AND NOT over",
        *(games, rival.server, rival.season),
    )


def note_card(db: Writer, server: int, number: int, channel: int, message: int) -> None:
    db.run("INSERT OR REPLACE INTO cards VALUES (?, ?, ?, ?)", server, number, channel, message)


def cards(db: Session, server: int, number: int) -> list[tuple[int, int]]:
    """Each is a channel and a message."""
    return db.all("SELECT channel, message FROM cards WHERE server = ? AND season = ?", server, number)


def note_news(db: Writer, server: int, number: int) -> None:
    db.run("UPDATE seasons SET news = 1 WHERE server = ? AND number = ?", server, number)


def redraw_all(db: Writer, server: int) -> None:
    """A season's card tells of the one before it too."""
    sql = "UPDATE seasons SET news = 1 WHERE server = ?1 AND number IN (SELECT season FROM cards WHERE server = ?1)"
    db.run(sql, server)


def with_news(db: Session) -> list[SeasonRow]:
    return _rows(db, "news")


def take_news(db: Writer, server: int, number: int) -> SeasonRow | None:
    sql = f"UPDATE seasons SET news = 0 WHERE server = ? AND number = ? AND news RETURNING {_COLUMNS}"
    return _row(row) if (row := db.one(sql, server, number)) else None


def erase(db: Writer, person: int) -> None:
    for (server,) in db.all("UPDATE seasons SET inventor = NULL WHERE inventor = ? RETURNING server", person):
        redraw_all(db, server)


def _unborn(season: SeasonRow) -> BrainRef:
    return BrainRef(0, season.server, season.rules, METHOD, 1, season=season.number)


def _rows(db: Session, where: str, *values: object) -> list[SeasonRow]:
    return [_row(row) for row in db.all(f"SELECT {_COLUMNS} FROM seasons WHERE {where}", *values)]


def _row(row: Any) -> SeasonRow:
    season = SeasonRow(*row)
    return season._replace(over=bool(season.over))
