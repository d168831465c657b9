"""Where each member stands on a brain's rungs."""

from typing import NamedTuple

from storage.brains import COLUMNS, BrainRef
from storage.days import Day
from storage.records import Tally
from storage.sessions import Session, Writer


class Climber(NamedTuple):
    """The schema describes each column."""

    rung: int = 1
    best: int = 1
    drew: bool = False
    tally: Tally = Tally()


class Best(NamedTuple):
    brain: BrainRef
    rung: int
    people: tuple[int, ...]


def get(db: Session, brain: int, person: int) -> Climber:
    row = db.one(
        "SELECT rung, best, drew, won, drawn, lost FROM climbers WHERE brain = ? AND person = ?", brain, person
    )
    return Climber(row[0], row[1], bool(row[2]), Tally(*row[3:])) if row else Climber()


def save(db: Writer, brain: BrainRef, person: int, climber: Climber) -> None:
    today = db.value("SELECT coalesce(max(number), 1) FROM days WHERE server = ?", brain.server)
    db.run(
        "INSERT INTO climbers VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, iif(?4 > 1, ?9, NULL)) ON CONFLICT DO UPDATE SET"
        " rung = ?3, best = ?4, drew = ?5, won = ?6, drawn = ?7, lost = ?8, best_on = iif(?4 > best, ?9, best_on)",
        *(brain.id, person, *climber[:3], *climber.tally, today),
    )


def new_best(db: Session, day: Day) -> Best | None:
    """The highest rung that anyone reached for the first time on that day, with all who did."""
    rows = db.all(
        f"SELECT {COLUMNS}, best, person FROM brains CROSS JOIN climbers ON brain = brains.id"
        " WHERE server = ? AND owner = 0 AND state = 'current' AND best_on = ? ORDER BY best DESC, brain, person",
        *day[:2],
    )
    if not rows:
        return None
    *brain, rung, _ = rows[0]
    return Best(BrainRef(*brain), rung, tuple(row[-1] for row in rows if row[:-1] == rows[0][:-1]))


def erase(db: Writer, person: int) -> None:
    db.run("DELETE FROM climbers WHERE person = ?", person)
