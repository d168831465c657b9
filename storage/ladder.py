"""The ladder of one game in one server. Members' ratings outlast a reset, and a brain starts afresh."""

from typing import NamedTuple

from storage.brains import BrainRef
from storage.sessions import Session, Writer
from storage.tags import tag

BRAIN = 0
"""In place of a person's ID."""
FIRST_RATING = 1000
PROVISIONAL_GAMES = 5
CLIMB_BITS = 7
"""Between 64 and 128 points of a brain's climb are kept."""

_MEMBERS = "FROM duellists WHERE server = ?1 AND rules = ?2"
_PLACED = f"{_MEMBERS} AND rated >= {PROVISIONAL_GAMES} AND NOT away"
_GAINS = "FROM gains WHERE person IN (?1, ?2) AND server = ?3 AND rules = ?4 AND at > ?5"


class Gain(NamedTuple):
    rating: int
    points: int


class Seat(NamedTuple):
    person: int
    rating: int = FIRST_RATING
    rated: int = 0
    """How many games have counted."""
    away: bool = False

    @property
    def provisional(self) -> bool:
        return self.rated < PROVISIONAL_GAMES

    @property
    def has_a_place(self) -> bool:
        return not self.provisional and not self.away


def seat(db: Session, game: BrainRef, person: int) -> Seat:
    if person == BRAIN:
        return Seat(BRAIN, *db.one("SELECT rating, rated FROM brains WHERE id = ?", game.id) or ())
    row = db.one(f"SELECT rating, rated, away {_MEMBERS} AND person = ?3", game.server, game.rules, person)
    return Seat(person, *row or ())


def top(db: Session, game: BrainRef, most: int) -> list[Seat]:
    """Of the members who have a place and then, if there is room, of those whose rating is provisional."""
    seats: list[Seat] = []
    for members in _PLACED, f"{_MEMBERS} AND rated < {PROVISIONAL_GAMES} AND NOT away":
        sql = f"SELECT person, rating, rated {members} ORDER BY rating DESC, won DESC LIMIT ?3"
        seats += [Seat(*row) for row in db.all(sql, game.server, game.rules, most - len(seats))]
    return seats


def between(db: Session, game: BrainRef, least: int, below: int) -> list[Seat]:
    sql = f"SELECT person, rating, rated {_PLACED} AND rating >= ?3 AND rating < ?4"
    return [Seat(*row) for row in db.all(sql, game.server, game.rules, least, below)]


def place(db: Session, game: BrainRef, rating: int) -> int:
    """Equal ratings share a place."""
    above = db.value(f"SELECT count(*) {_PLACED} AND rating > ?3", game.server, game.rules, rating)
    brain = seat(db, game, BRAIN)
    return 1 + int(above) + (brain.has_a_place and brain.rating > rating)


def size(db: Session, game: BrainRef) -> int:
    """How many have a place, the brain included."""
    return seat(db, game, BRAIN).has_a_place + int(db.value(f"SELECT count(*) {_PLACED}", game.server, game.rules))


def any_absent(db: Session, since: float) -> bool:
    return bool(db.value("SELECT 1 FROM duellists WHERE NOT away AND played_at <= ? LIMIT 1", since))


def mark_absent(db: Writer, since: float) -> None:
    db.run("UPDATE duellists SET away = 1 WHERE NOT away AND played_at <= ?", since)


def save(db: Writer, game: BrainRef, new: Seat, now: float) -> None:
    if new.person != BRAIN:
        db.run(
            "INSERT INTO duellists (person, rating, rated, server, rules, played_at, won, drawn, lost)"
            " VALUES (?1, ?2, ?3, ?4, ?5, ?6, 0, 0, 0)"
            " ON CONFLICT DO UPDATE SET rating = ?2, rated = ?3, played_at = ?6, away = 0",
            *(*new[:3], game.server, game.rules, now),
        )
        return
    db.run("UPDATE brains SET rating = ?, rated = ? WHERE id = ?", new.rating, new.rated, game.id)
    every = 1 << max(0, new.rated.bit_length() - CLIMB_BITS)
    if not new.rated % every:
        db.run("INSERT OR REPLACE INTO climbs VALUES (?, ?, ?)", game.id, new.rated, new.rating)
        db.run("DELETE FROM climbs WHERE brain = ? AND rated % ?", game.id, every)


def climb(db: Session, game: BrainRef) -> dict[int, int]:
    """The brain's rating by its number of rated games, from none to today's."""
    now, kept = seat(db, game, BRAIN), db.all("SELECT rated, rating FROM climbs WHERE brain = ? ORDER BY 1", game.id)
    return {0: FIRST_RATING, **dict(kept), now.rated: now.rating}


def gained(db: Session, game: BrainRef, person: int, since: float, rival: int | None = None) -> Gain:
    """With a `rival`, only against that one, or a forgotten member who may have been them.

    Their rating is less what they lost. From before they were forgotten, only what they won counts.
    """
    sql = f"SELECT total(iif(person < 0, max(points, 0), points)), total(scored) {_GAINS}"
    sql += " AND (?6 IS NULL OR rival = ?6 OR (?6 AND rival IS NULL AND points > 0))"
    return Gain(*map(int, db.one(sql, person, tag(game.server, person), game.server, game.rules, since, rival)))


def lost_to_the_brain(db: Session, game: BrainRef, person: int, since: float) -> int:
    """Less what they won from it."""
    sql = f"SELECT -total(points) {_GAINS} AND rival = {BRAIN}"
    return int(db.value(sql, person, tag(game.server, person), game.server, game.rules, since))


def note_gain(db: Writer, game: BrainRef, person: int, rival: int, gain: Gain, at: float) -> None:
    columns = "person, server, rules, rival, at, points, scored"
    db.run(
        f"INSERT INTO gains ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?)", person, game.server, game.rules, rival, at, *gain
    )


def oldest_gain(db: Session) -> float | None:
    at: float | None = db.value("SELECT at FROM gains ORDER BY rowid LIMIT 1")
    return at


def drop_gains(db: Writer, before: float) -> None:
    db.run("DELETE FROM gains WHERE at <= ?", before)


def erase(db: Writer, person: int) -> None:
    """Their rating goes with their duels. What they have gained lately still counts towards the limits."""
    for (server,) in db.all("SELECT DISTINCT server FROM gains WHERE person = ?", person):
        db.run("UPDATE gains SET person = ? WHERE person = ? AND server = ?", tag(server, person), person, server)
    db.run("UPDATE gains SET rival = NULL WHERE rival = ? AND rival > 0", person)
