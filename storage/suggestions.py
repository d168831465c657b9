"""What finished boards have suggested to each person."""

from typing import NamedTuple

from storage.sessions import Session, Writer


class Told(NamedTuple):
    """The schema describes each column."""

    known: frozenset[str] = frozenset()
    resting: bool = False


def told(db: Session, server: int, person: int) -> Told:
    row = db.one("SELECT known, resting FROM suggestions WHERE person = ? AND server = ?", person, server)
    return Told(frozenset(filter(None, row[0].split(","))), bool(row[1])) if row else Told()


def save(db: Writer, server: int, person: int, told: Told) -> None:
    sql = "INSERT OR REPLACE INTO suggestions VALUES (?, ?, ?, ?)"
    db.run(sql, person, server, ",".join(sorted(told.known)), told.resting)


def erase(db: Writer, person: int) -> None:
    db.run("DELETE FROM suggestions WHERE person = ?", person)
