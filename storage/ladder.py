"""The ladder of one game in one server. Members' ratings outlast a reset, and a brain starts afresh."""

from typing import NamedTuple

from storage.brains import BrainRef
from storage.sessions import Session, Writer

BRAIN = 0
"""In place of a person's ID."""
FIRST_RATING = 1000
PROVISIONAL_GAMES = 5
CLIMB_BITS = 7
"""Between 64 and 128 points of a brain's climb are kept."""

_MEMBERS = "FROM duellists WHERE server = ?1 AND rules = ?2"


class Rung(NamedTuple):
    person: int
    rating: int = FIRST_RATING
    rated: int = 0
    """How many games have counted."""

    @property
    def provisional(self) -> bool:
        return self.rated < PROVISIONAL_GAMES


def rung(db: Session, game: BrainRef, person: int) -> Rung:
    if person == BRAIN:
        return Rung(BRAIN, *db.one("SELECT rating, rated FROM brains WHERE id = ?", game.id) or ())
    row = db.one(f"SELECT rating, rated {_MEMBERS} AND person = ?3", game.server, game.rules, person)
    return Rung(person, *row or ())


def top(db: Session, game: BrainRef, most: int) -> list[Rung]:
    """Of the members."""
    sql = f"SELECT person, rating, rated {_MEMBERS} ORDER BY rating DESC, won DESC LIMIT ?3"
    return [Rung(*row) for row in db.all(sql, game.server, game.rules, most)]


def between(db: Session, game: BrainRef, least: int, below: int) -> list[Rung]:
    sql = f"SELECT person, rating, rated {_MEMBERS} AND rating >= ?3 AND rating < ?4"
    return [Rung(*row) for row in db.all(sql, game.server, game.rules, least, below)]


def place(db: Session, game: BrainRef, rating: int) -> int:
    """Equal ratings share a place."""
    above = db.value(f"SELECT count(*) {_MEMBERS} AND rating > ?3", game.server, game.rules, rating)
    return 1 + int(above) + (rung(db, game, BRAIN).rating > rating)


def size(db: Session, game: BrainRef) -> int:
    """With the brain."""
    return 1 + int(db.value(f"SELECT count(*) {_MEMBERS}", game.server, game.rules))


def has_settled(db: Session, game: BrainRef, members: int) -> bool:
    """Whether so many members are past being provisional."""
    sql = f"SELECT 1 {_MEMBERS} AND rated >= ?3 LIMIT 1 OFFSET ?4"
    return bool(db.value(sql, game.server, game.rules, PROVISIONAL_GAMES, members - 1))


def save(db: Writer, game: BrainRef, new: Rung) -> None:
    if new.person != BRAIN:
        db.run(
            "INSERT INTO duellists (person, rating, rated, server, rules, won, drawn, lost)"
            " VALUES (?1, ?2, ?3, ?4, ?5, 0, 0, 0) ON CONFLICT DO UPDATE SET rating = ?2, rated = ?3",
            *(*new, game.server, game.rules),
        )
        return
    db.run("UPDATE brains SET rating = ?, rated = ? WHERE id = ?", new.rating, new.rated, game.id)
    every = 1 << max(0, new.rated.bit_length() - CLIMB_BITS)
    if not new.rated % every:
        db.run("INSERT OR REPLACE INTO climbs VALUES (?, ?, ?)", game.id, new.rated, new.rating)
        db.run("DELETE FROM climbs WHERE brain = ? AND rated % ?", game.id, every)


def climb(db: Session, game: BrainRef) -> dict[int, int]:
    """The brain's rating by its number of rated games, from none to today's."""
    now, kept = rung(db, game, BRAIN), db.all("SELECT rated, rating FROM climbs WHERE brain = ? ORDER BY 1", game.id)
    return {0: FIRST_RATING, **dict(kept), now.rated: now.rating}


def gained(db: Session, game: BrainRef, person: int, since: float, rival: int | None = None) -> int:
    """Less what they lost. With a `rival`, only against that one, or a forgotten member who may have been them."""
    sql = "SELECT total(points) FROM gains WHERE person = ? AND server = ? AND rules = ? AND at > ?"
    sql += " AND (?5 IS NULL OR rival = ?5 OR (?5 AND rival IS NULL AND points > 0))"
    return int(db.value(sql, person, game.server, game.rules, since, rival))


def note_gain(db: Writer, game: BrainRef, person: int, rival: int, points: int, at: float) -> None:
    db.run("INSERT INTO gains VALUES (?, ?, ?, ?, ?, ?)", person, game.server, game.rules, rival, at, points)


def oldest_gain(db: Session) -> float | None:
    at: float | None = db.value("SELECT at FROM gains ORDER BY rowid LIMIT 1")
    return at


def drop_gains(db: Writer, before: float) -> None:
    db.run("DELETE FROM gains WHERE at <= ?", before)


def erase(db: Writer, person: int) -> None:
    """Their rating goes with their duels."""
    db.run("DELETE FROM gains WHERE person = ?", person)
    db.run("UPDATE gains SET rival = NULL WHERE rival = ? AND rival > 0", person)
