"""Results of duels, for each server and game: everyone's record, and each pair's. The ratings are the ladder's."""

from storage.brains import BrainRef
from storage.records import Tally
from storage.sessions import Session, Writer


def add_result(db: Writer, game: BrainRef, person: int, rival: int, score: int) -> None:
    """One person's half of a duel, once it has been rated. `score` is theirs: 1, 0 or -1."""
    key, tally = (person, game.server, game.rules), Tally.of(score)
    added = "won = won + ?4, drawn = drawn + ?5, lost = lost + ?6"
    db.run(f"UPDATE duellists SET {added} WHERE person = ?1 AND server = ?2 AND rules = ?3", *key, *tally)
    sql = f"INSERT INTO rivalries VALUES (?1, ?2, ?3, ?7, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET {added}"
    db.run(sql, *key, *tally, rival)


def of_person(db: Session, game: BrainRef, person: int) -> Tally:
    sql = "SELECT won, drawn, lost FROM duellists WHERE person = ? AND server = ? AND rules = ?"
    return Tally(*db.one(sql, person, game.server, game.rules) or ())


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
