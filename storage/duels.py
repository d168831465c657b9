"""Results of duels, for each server and game: everyone's record, and each pair's. The ratings are the ladder's."""

from typing import NamedTuple

from storage.brains import BrainRef
from storage.ladder import FIRST_RATING
from storage.records import Tally
from storage.sessions import Session, Writer

_ADD = "won = won + excluded.won, drawn = drawn + excluded.drawn, lost = lost + excluded.lost"


class Duellist(NamedTuple):
    person: int
    rating: int = FIRST_RATING
    tally: Tally = Tally()


def add_result(db: Writer, game: BrainRef, person: int, rival: int, score: int, rating: int) -> None:
    """One person's half of a duel. `score` is theirs: 1, 0 or -1."""
    key, tally = (person, game.server, game.rules), Tally.of(score)
    values = "VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET"
    columns = "person, server, rules, rating, won, drawn, lost"
    db.run(f"INSERT INTO duellists ({columns}) {values} rating = excluded.rating, {_ADD}", *key, rating, *tally)
    db.run(f"INSERT INTO rivalries {values} {_ADD}", *key, rival, *tally)


def of_person(db: Session, game: BrainRef, person: int) -> Duellist:
    return next(iter(_duellists(db, game, "AND person = ?", person)), Duellist(person))


def top(db: Session, game: BrainRef, most: int) -> list[Duellist]:
    return _duellists(db, game, "AND won + drawn + lost ORDER BY rating DESC, won DESC LIMIT ?", most)


def rivalries(db: Session, game: BrainRef, person: int) -> dict[int, Tally]:
    """A person's record against each rival, the most played first."""
    rows = db.all(
        "SELECT rival, won, drawn, lost FROM rivalries WHERE person = ? AND server = ? AND rules = ?"
        " ORDER BY won + drawn + lost DESC",
        *(person, game.server, game.rules),
    )
    return {rival: Tally(*tally) for rival, *tally in rows}


def erase(db: Writer, person: int) -> None:
    db.run("DELETE FROM duellists WHERE person = ?", person)
    db.run("DELETE FROM rivalries WHERE person = ?1 OR rival = ?1", person)


def _duellists(db: Session, game: BrainRef, rest: str, value: int) -> list[Duellist]:
    sql = f"SELECT person, rating, won, drawn, lost FROM duellists WHERE server = ? AND rules = ? {rest}"
    rows = db.all(sql, game.server, game.rules, value)
    return [Duellist(person, rating, Tally(*tally)) for person, rating, *tally in rows]
