"""House games, and the mysteries that members have queued."""

from typing import NamedTuple

from storage import brains
from storage.sessions import Session, Writer
from storage.tags import tag


class Invention(NamedTuple):
    id: int
    server: int
    inventor: int | None
    title: str
    rules: str
    queued: bool
    tag: int = 0
    """In place of an inventor who has been forgotten, so that it still counts towards their quota."""


def of_server(db: Session, server: int) -> list[Invention]:
    """Oldest first."""
    rows = db.all(
        "SELECT id, server, inventor, title, rules, queued FROM inventions WHERE server = ? ORDER BY id", server
    )
    return [
        Invention(
            id, server, inventor if (inventor or 0) > 0 else None, title, rules, bool(queued), min(inventor or 0, 0)
        )
        for id, server, inventor, title, rules, queued in rows
    ]


def add(db: Writer, new: Invention) -> Invention:
    sql = "INSERT INTO inventions (server, inventor, title, rules, queued) VALUES (?, ?, ?, ?, ?) RETURNING id"
    return new._replace(id=db.value(sql, *new[1:-1]))


def remove(db: Writer, game: Invention) -> None:
    """With its brains, its pupils and its ladder."""
    db.run("DELETE FROM inventions WHERE id = ?", game.id)
    if not game.queued:
        brains.discard(db, "server = ? AND house = ?", game.server, game.id)
        for table in "duellists", "rivalries", "gains":
            db.run(f"DELETE FROM {table} WHERE server = ? AND rules = ?", game.server, game.rules)


def erase(db: Writer, person: int) -> None:
    db.run("DELETE FROM inventions WHERE inventor = ? AND queued", person)
    for id, server in db.all("SELECT id, server FROM inventions WHERE inventor = ?", person):
        db.run("UPDATE inventions SET inventor = ? WHERE id = ?", tag(server, person), id)
