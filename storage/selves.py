"""A shared brain's younger selves, and those of them that have earned a rung."""

from typing import NamedTuple

from storage.brains import COLUMNS, BrainRef
from storage.sessions import Session, Writer

ITSELF, NEWBORN = "", "newborn"
"""In place of a younger self's name: today's brain, and the one self that needs nothing stored."""


class Rung(NamedTuple):
    """The schema describes each column."""

    name: str
    games: int
    feat: str | None = None
    score: float | None = None
    unbeatable: bool = False


def get(db: Session, brain: int, name: str) -> bytes | None:
    data: bytes | None = db.value("SELECT data FROM younger_selves WHERE brain = ? AND name = ?", brain, name)
    return data


def names(db: Session, brain: int) -> list[str]:
    return [name for (name,) in db.all("SELECT name FROM younger_selves WHERE brain = ?", brain)]


def add(db: Writer, brain: int, name: str, data: bytes) -> bool:
    """False if it has one of that name, which stays as it is."""
    sql = "INSERT OR IGNORE INTO younger_selves (brain, name, data) VALUES (?, ?, ?) RETURNING 1"
    return bool(db.all(sql, brain, name, data))


def convert(db: Writer, brain: int, name: str, data: bytes) -> None:
    db.run("UPDATE younger_selves SET data = ? WHERE brain = ? AND name = ?", data, brain, name)


def with_untried(db: Session) -> list[BrainRef]:
    """The latest played first."""
    untried = "SELECT brain FROM younger_selves INDEXED BY selves_untried WHERE NOT tried"
    sql = f"SELECT {COLUMNS} FROM brains WHERE id IN ({untried}) AND +state = 'current' ORDER BY active_at DESC"
    return [BrainRef(*row) for row in db.all(sql)]


def untried(db: Session, brain: int) -> list[str]:
    sql = "SELECT name FROM younger_selves INDEXED BY selves_untried WHERE brain = ? AND NOT tried"
    return [name for (name,) in db.all(sql, brain)]


def note_trial(db: Writer, brain: int, name: str, earned: Rung | None) -> None:
    sql = "UPDATE younger_selves SET tried = 1 WHERE brain = ? AND name = ? RETURNING 1"
    if db.all(sql, brain, name) and earned:
        db.run("INSERT OR IGNORE INTO rungs VALUES (?, ?, ?, ?, ?, ?)", brain, *earned)


def rungs(db: Session, brain: int) -> list[Rung]:
    """From the newborn up."""
    rows = db.all(f"SELECT {', '.join(Rung._fields)} FROM rungs WHERE brain = ? ORDER BY games", brain)
    return [Rung(NEWBORN, 0), *(Rung(*row[:-1])._replace(unbeatable=bool(row[-1])) for row in rows)]


def size(db: Session, brain: int) -> int:
    """In bytes, of them all."""
    return int(db.value("SELECT total(length(data)) FROM younger_selves WHERE brain = ?", brain))


def drop_a_spare(db: Writer, brain: int) -> bool:
    """The largest that has neither a milestone nor a rung. False if there is none."""
    spare = (
        "SELECT name FROM younger_selves WHERE brain = ?1 AND tried AND name GLOB '[0-9]*'"
        " AND name NOT IN (SELECT name FROM rungs WHERE brain = ?1) ORDER BY length(data) DESC LIMIT 1"
    )
    return bool(db.all(f"DELETE FROM younger_selves WHERE brain = ?1 AND name = ({spare}) RETURNING 1", brain))
