"""Pupils: their names and their grades."""

from typing import NamedTuple

from storage import brains
from storage.brains import COLUMNS, BrainRef
from storage.sessions import Session, Writer

_CLASSMATES = "server = ?1 AND house = ?2 AND rules = ?3 AND owner > 0"
_GRADED = f"brains INDEXED BY pupils_by_game JOIN grades ON brain = id AND games = ?4 WHERE {_CLASSMATES}"


class Ranked(NamedTuple):
    pupil: BrainRef
    grade: int


class Result(NamedTuple):
    """A pupil's grade at one of the ages that are ranked."""

    grade: int
    place: int
    out_of: int


def latest(db: Session, server: int, owner: int) -> BrainRef | None:
    row = db.one(
        f"SELECT {COLUMNS} FROM brains WHERE server = ? AND owner = ? ORDER BY active_at DESC, id DESC", server, owner
    )
    return BrainRef(*row) if row else None


def rename(db: Writer, pupil: int, name: str) -> None:
    db.run("UPDATE brains SET name = ? WHERE id = ? AND owner > 0", name, pupil)


def add_grade(db: Writer, pupil: int, games: int, grade: int) -> None:
    sql = "INSERT INTO grades SELECT ?1, ?2, ?3, coalesce(sum(grade), 0) FROM grades WHERE brain = ?1"
    db.run(sql, pupil, games, grade)


def top(db: Session, like: BrainRef, games: int, most: int) -> list[Ranked]:
    """The best pupils of the same game at that age. Of equals, the oldest comes first."""
    sql = f"SELECT {COLUMNS}, grade FROM {_GRADED} ORDER BY grade DESC, earlier DESC, id LIMIT ?5"
    return [Ranked(BrainRef(*ref), grade) for *ref, grade in db.all(sql, *_game(like), games, most)]


def results(db: Session, pupil: BrainRef) -> dict[int, Result]:
    """By age."""
    ahead = f"SELECT 1 + sum((grade, earlier, -id) > (?5, ?6, -?7)), count(*) FROM {_GRADED}"
    return {
        games: Result(grade, *db.one(ahead, *_game(pupil), games, grade, earlier, pupil.id))
        for games, grade, earlier in db.all("SELECT games, grade, earlier FROM grades WHERE brain = ?", pupil.id)
    }


def classmates(db: Session, like: BrainRef, most: int) -> list[BrainRef]:
    """Other people's pupils of the same game that have learned something, the latest to do so first."""
    sql = f"SELECT {COLUMNS} FROM brains INDEXED BY pupils_by_game WHERE {_CLASSMATES} AND owner != ?4 AND logged"
    return [BrainRef(*row) for row in db.all(f"{sql} ORDER BY active_at DESC LIMIT ?5", *_game(like), like.owner, most)]


def discard(db: Writer, pupil: int) -> None:
    brains.discard(db, "id = ? AND owner > 0", pupil)


def erase(db: Writer, person: int) -> None:
    brains.discard(db, "owner > 0 AND owner = ?", person)


def _game(like: BrainRef) -> tuple[object, ...]:
    return like.server, like.house, like.rules
