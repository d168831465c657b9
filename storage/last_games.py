"""The game that each person last played in each server."""

from storage.brains import BrainRef
from storage.sessions import Session, Writer


def get(db: Session, server: int, person: int) -> tuple[str, int] | None:
    """Its rules, and its number if it is a house game."""
    row = db.one("SELECT rules, house FROM last_games WHERE person = ? AND server = ?", person, server)
    return (row[0], row[1]) if row else None


def note(db: Writer, person: int, game: BrainRef) -> None:
    db.run("INSERT OR REPLACE INTO last_games VALUES (?, ?, ?, ?)", person, game.server, game.rules, game.house)


def erase(db: Writer, person: int) -> None:
    db.run("DELETE FROM last_games WHERE person = ?", person)
