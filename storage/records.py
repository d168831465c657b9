"""Results of ranked matches: the brain's record, each person's, and the leaderboard."""

from typing import NamedTuple

from storage.sessions import Session, Writer
from storage.tags import tag


class Tally(NamedTuple):
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @classmethod
    def of(cls, *scores: int) -> "Tally":
        return cls(scores.count(1), scores.count(0), scores.count(-1))

    @property
    def games(self) -> int:
        return sum(self)


class Record(NamedTuple):
    person: int
    tally: Tally
    points: int
    ambushes: int


def add_result(db: Writer, brain: int, person: int, score: int, points: int) -> None:
    """`score` is the person's: 1, 0 or -1."""
    tally = Tally.of(score)
    db.run(
        "INSERT INTO records (brain, person, won, drawn, lost, points) VALUES (?1, ?2, ?3, ?4, ?5, ?6)"
        " ON CONFLICT DO UPDATE SET won = won + ?3, drawn = drawn + ?4, lost = lost + ?5, points = points + ?6",
        *(brain, person, *tally, points),
    )
    db.run("UPDATE brains SET lost = lost + ?, drawn = drawn + ?, won = won + ? WHERE id = ?", *tally, brain)


def add_to_month(db: Writer, brain: int, person: int, month: int, score: int, points: int) -> None:
    """Follows `add_result`. A later month starts the totals afresh."""
    db.run(
        "UPDATE records SET former_month = month, former_points = month_points, former_lost = month_lost,"
        " month = ?3, month_won = 0, month_drawn = 0, month_lost = 0, month_points = 0"
        " WHERE brain = ?1 AND person = ?2 AND month < ?3",
        *(brain, person, month),
    )
    db.run(
        "UPDATE records SET month_won = month_won + ?, month_drawn = month_drawn + ?, month_lost = month_lost + ?,"
        " month_points = month_points + ? WHERE brain = ? AND person = ? AND month = ?",
        *(*Tally.of(score), points, brain, person, month),
    )


def add_ambush(db: Writer, brain: int, teacher: int) -> None:
    sql = "INSERT INTO records (brain, person, ambushes) VALUES (?, ?, 1)"
    db.run(f"{sql} ON CONFLICT DO UPDATE SET ambushes = ambushes + 1", brain, teacher)


def clear_ambushes(db: Writer, server: int, teacher: int) -> int:
    """Returns on how many brains' lists they were."""
    where = "ambushes AND person = ? AND brain IN (SELECT id FROM brains WHERE server = ?)"
    return len(db.all(f"UPDATE records SET ambushes = 0 WHERE {where} RETURNING 1", teacher, server))


def claim_line(db: Writer, brain: int, person: int, side: int, moves: bytes) -> bool:
    """True the first time that a person scores with these moves."""
    earlier, line = tag(db.value("SELECT server FROM brains WHERE id = ?", brain), person), bytes([side]) + moves
    if db.value("SELECT 1 FROM scored_lines WHERE person = ? AND brain = ? AND line = ?", earlier, brain, line):
        return False
    return bool(db.all("INSERT OR IGNORE INTO scored_lines VALUES (?, ?, ?) RETURNING 1", person, brain, line))


def of_brain(db: Session, brain: int) -> Tally:
    return Tally(*db.one("SELECT won, drawn, lost FROM brains WHERE id = ?", brain) or ())


def lately(db: Session, brain: int, games: int) -> Tally:
    """The brain's results in its latest ranked matches."""
    rows = db.all(
        "SELECT iif(winner IS NULL, 0, iif(winner = host_side, -1, 1)) FROM matches INDEXED BY matches_by_brain"
        " WHERE brain = ? AND kind = 'ranked' AND (status = 'finished' OR winner IS NOT NULL)"
        " ORDER BY id DESC LIMIT ?",
        *(brain, games),
    )
    return Tally.of(*(score for (score,) in rows))


def of_person(db: Session, brain: int, person: int) -> Record:
    found = _records(db, "brain = ? AND person = ?", brain, person)
    return found[0] if found else Record(person, Tally(), 0, 0)


def top_players(db: Session, brain: int, most: int) -> list[Record]:
    return _records(db, "brain = ? AND won + drawn + lost ORDER BY points DESC, lost LIMIT ?", brain, most)


def top_of_month(db: Session, brain: int, month: int, most: int) -> list[Record]:
    rows = db.all(
        "SELECT person, month_points, month_won, month_drawn, month_lost FROM records"
        " WHERE brain = ? AND month = ? ORDER BY month_points DESC, month_lost LIMIT ?",
        *(brain, month, most),
    )
    return [Record(person, Tally(*tally), points, 0) for person, points, *tally in rows]


def count_people(db: Session, brain: int) -> int:
    return int(db.value("SELECT count(*) FROM records WHERE brain = ?", brain))


def top_teachers(db: Session, brain: int, most: int) -> list[Record]:
    return _records(db, "brain = ? AND ambushes > 0 ORDER BY ambushes DESC LIMIT ?", brain, most)


def erase(db: Writer, person: int) -> None:
    db.run("DELETE FROM records WHERE person = ?", person)
    sql = "SELECT DISTINCT brain, server FROM scored_lines CROSS JOIN brains ON id = brain WHERE person = ?"
    for brain, server in db.all(sql, person):
        sql = "UPDATE OR REPLACE scored_lines SET person = ? WHERE person = ? AND brain = ?"
        db.run(sql, tag(server, person), person, brain)


def _records(db: Session, where: str, *values: object) -> list[Record]:
    rows = db.all(f"SELECT person, points, ambushes, won, drawn, lost FROM records WHERE {where}", *values)
    return [Record(person, Tally(*tally), points, ambushes) for person, points, ambushes, *tally in rows]
