"""A brain's story, and the people in it: its events, the shapes that it was shown, whom it passed, who beat it last."""

from typing import NamedTuple

from storage.sessions import Session, Writer


class EventRow(NamedTuple):
    feat: str
    game: int
    in_match: bool
    person: int | None


class Find(NamedTuple):
    shape: int
    person: int | None


class Defeat(NamedTuple):
    person: int | None
    at: float


class Passing(NamedTuple):
    """The schema describes each column."""

    person: int
    match: int
    at: float
    told: bool


def add(db: Writer, brain: int, event: EventRow) -> bool:
    """A feat happens once, however often its game is replayed. True the first time."""
    sql = "INSERT OR IGNORE INTO events (brain, feat, game, in_match, person) VALUES (?, ?, ?, ?, ?) RETURNING 1"
    return bool(db.all(sql, brain, *event))


def drop(db: Writer, brain: int, feat: str) -> None:
    """So that it can happen again."""
    db.run("DELETE FROM events WHERE brain = ? AND feat = ?", brain, feat)


def of_brain(db: Session, brain: int) -> list[EventRow]:
    return _events(db, "brain = ?", brain)


def unread(db: Session, brain: int, person: int) -> list[EventRow]:
    read = db.value("SELECT event FROM readers WHERE person = ? AND brain = ?", person, brain) or 0
    return _events(db, "brain = ? AND id > ?", brain, read)


def take_unread(db: Writer, brain: int, person: int) -> list[EventRow]:
    if fresh := unread(db, brain, person):
        db.run("INSERT OR REPLACE INTO readers SELECT ?1, ?2, max(id) FROM events WHERE brain = ?2", person, brain)
    return fresh


def take_unannounced(db: Writer, brain: int) -> list[EventRow]:
    """They are left out of the daily news."""
    fresh = _events(db, "brain = ? AND NOT announced", brain)
    db.run("UPDATE events SET announced = 1 WHERE brain = ? AND NOT announced", brain)
    return fresh


def add_passing(db: Writer, brain: int, passing: Passing, unless_since: float) -> None:
    db.run(
        "INSERT INTO passings VALUES (?1, ?2, ?3, ?4, ?5, 0)"
        " ON CONFLICT DO UPDATE SET match = ?3, at = ?4, told = ?5, announced = 0 WHERE at <= ?6",
        *(brain, *passing, unless_since),
    )


def passed_in(db: Session, brain: int, match: int) -> tuple[int, ...]:
    sql = "SELECT person FROM passings WHERE brain = ? AND match = ?"
    return tuple(person for (person,) in db.all(sql, brain, match))


def take_untold_passing(db: Writer, brain: int, person: int) -> bool:
    sql = "UPDATE passings SET told = 1 WHERE brain = ? AND person = ? AND NOT told RETURNING 1"
    return bool(db.all(sql, brain, person))


def add_find(db: Writer, brain: int, find: Find, game: int) -> None:
    db.run("INSERT OR IGNORE INTO finds (brain, shape, person, game) VALUES (?, ?, ?, ?)", brain, *find, game)


def drop_find(db: Writer, brain: int, shape: int) -> None:
    db.run("DELETE FROM finds WHERE brain = ? AND shape = ?", brain, shape)


def finds(db: Session, brain: int) -> list[Find]:
    """Oldest first."""
    return [Find(*row) for row in db.all("SELECT shape, person FROM finds WHERE brain = ? ORDER BY game", brain)]


def note_defeat(db: Writer, brain: int, defeat: Defeat) -> None:
    db.run("UPDATE brains SET beaten_by = ?, beaten_at = ? WHERE id = ?", *defeat, brain)


def last_defeat(db: Session, brain: int) -> Defeat | None:
    row = db.one("SELECT beaten_by, beaten_at FROM brains WHERE id = ? AND beaten_at IS NOT NULL", brain)
    return Defeat(*row) if row else None


def erase(db: Writer, person: int) -> None:
    for table in "readers", "passings":
        db.run(f"DELETE FROM {table} WHERE person = ?", person)
    for table, column in ("events", "person"), ("finds", "person"), ("brains", "beaten_by"):
        db.run(f"UPDATE {table} SET {column} = NULL WHERE {column} = ?", person)


def _events(db: Session, where: str, *values: object) -> list[EventRow]:
    rows = db.all(f"SELECT feat, game, in_match, person FROM events WHERE {where} ORDER BY game, id", *values)
    return [EventRow(feat, game, bool(in_match), person) for feat, game, in_match, person in rows]
