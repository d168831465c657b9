"""The positions in which people have caught a brain out."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from storage.brains import BrainRef
from storage.sessions import Session, Writer

KEPT = 200
"""For each brain: the latest."""


class Catch(NamedTuple):
    """The schema describes each column."""

    moves: bytes
    better: bytes
    is_right: bool


class Count(NamedTuple):
    caught: int
    right: int


def add(db: Writer, brain: BrainRef, catch: Catch, match: int, person: int | None) -> None:
    """The same moves again are the same catch, and its first finder's."""
    sql = "INSERT OR IGNORE INTO catches VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, iif(?4, 0, NULL))"
    db.run(sql, brain.id, *catch, match, person)
    mark(db, brain, {catch.moves: catch.is_right})
    latest = "SELECT id FROM catches WHERE brain = ?1 ORDER BY id DESC LIMIT ?2"
    db.run(f"DELETE FROM catches WHERE brain = ?1 AND id NOT IN ({latest})", brain.id, KEPT)


def of_brain(db: Session, brain: int) -> list[Catch]:
    rows = db.all("SELECT moves, better, is_right FROM catches WHERE brain = ? ORDER BY id", brain)
    return [Catch(moves, better, bool(is_right)) for moves, better, is_right in rows]


def finder(db: Session, brain: int, catch: Catch) -> int | None:
    person: int | None = db.value("SELECT person FROM catches WHERE brain = ? AND moves = ?", brain, catch.moves)
    return person


def mark(db: Writer, brain: BrainRef, answers: Mapping[bytes, bool]) -> None:
    today = db.value("SELECT max(number) FROM days WHERE server = ?", brain.server) or 0
    for moves, is_right in answers.items():
        db.run(
            "UPDATE catches SET is_right = ?3, righted_on = coalesce(righted_on, iif(?3, ?4, NULL))"
            " WHERE brain = ?1 AND moves = ?2",
            *(brain.id, moves, is_right, today),
        )


def count(db: Session, brain: int) -> Count:
    return Count(*db.one("SELECT count(*), coalesce(sum(is_right), 0) FROM catches WHERE brain = ?", brain))


def drop(db: Writer, brain: int, matches: Iterable[int]) -> None:
    sql = "DELETE FROM catches WHERE brain = ? AND match IN (SELECT value FROM json_each(?))"
    db.run(sql, brain, json.dumps(list(matches)))


def erase(db: Writer, person: int) -> None:
    db.run("UPDATE catches SET person = NULL WHERE person = ?", person)
