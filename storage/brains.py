"""Brains: their generations, snapshots and checkups."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from storage.sessions import Session, Writer

COLUMNS = "brains.id, server, rules, method, generation, owner, season, house, title, name"
SWEEP_ROWS, SWEEP_BRAINS = 2000, 20
_LIKE = "server = ?1 AND rules = ?2 AND method = ?3 AND owner = ?4 AND season = ?5 AND house = ?6"


class BrainRef(NamedTuple):
    id: int
    """0 for a brain that nothing has been stored for yet."""
    server: int
    rules: str
    method: str
    generation: int
    owner: int = 0
    """The person whose pupil it is."""
    season: int = 0
    """The number of the mystery that it plays."""
    house: int = 0
    title: str = ""
    """The number and name of the house game that it plays."""
    name: str = ""
    """A pupil's."""

    @property
    def niche(self) -> tuple[object, ...]:
        """What all its generations have in common."""
        return self.server, self.rules, self.method, self.owner, self.season, self.house


class Snapshot(NamedTuple):
    data: bytes | None
    absorbed: int
    """The place in the log of the last match that it holds."""


def find_like(db: Session, like: BrainRef, state: str = "current") -> BrainRef | None:
    """The generation of a brain that is in that state."""
    row = db.one(
        f"SELECT {COLUMNS} FROM brains INDEXED BY brains_by_server WHERE {_LIKE} AND +state = ?7", *like.niche, state
    )
    return BrainRef(*row) if row else None


def rules(db: Session, brain: int) -> str | None:
    key: str | None = db.value("SELECT rules FROM brains WHERE id = ?", brain)
    return key


def state_of(db: Session, brain: int) -> str:
    """One that has been swept away is still "discarded"."""
    return str(db.value("SELECT state FROM brains WHERE id = ?", brain) or "discarded")


def has_played(db: Session, brain: int) -> bool:
    """Whether it has practised, or anyone has begun a match with it."""
    sql = "SELECT EXISTS (SELECT 1 FROM snapshots WHERE brain = ?1) OR EXISTS (SELECT 1 FROM matches WHERE brain = ?1)"
    return bool(db.value(sql, brain))


def shared(db: Session, server: int) -> list[BrainRef]:
    """The current and previous generations of a server's own brains."""
    sql = f"SELECT {COLUMNS} FROM brains WHERE server = ? AND owner = 0 AND season = 0 AND state != 'discarded'"
    return [BrainRef(*row) for row in db.all(sql, server)]


def kept(db: Session) -> list[BrainRef]:
    """The current and previous generations, in every server."""
    sql = f"SELECT {COLUMNS} FROM brains WHERE state != 'discarded'"
    return [BrainRef(*row) for row in db.all(sql)]


def create_like(db: Writer, like: BrainRef, now: float) -> BrainRef:
    """The next generation of a brain."""
    row = db.one(
        "INSERT INTO brains (server, rules, method, owner, season, house, title, generation, active_at, daily_at,"
        " born_at) SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, coalesce(max(generation), 0) + 1, ?8, ?8, ?8"
        f" FROM brains WHERE {_LIKE} RETURNING {COLUMNS}",
        *(*like.niche, like.title, now),
    )
    return BrainRef(*row)


def discard(db: Writer, where: str, *values: object) -> None:
    """Leave brains for `sweep`. Whatever names a person goes at once."""
    db.run(f"UPDATE brains SET state = 'discarded', owner = -(owner != 0), name = '' WHERE {where}", *values)


def set_state(db: Writer, brain: int, state: str) -> None:
    db.run("UPDATE brains SET state = ? WHERE id = ?", state, brain)


def sweep(db: Writer) -> None:
    """Delete some of what is discarded: a long log would hold up every move if it went in one go."""
    room = SWEEP_ROWS
    for (brain,) in db.all("SELECT id FROM brains WHERE state = 'discarded' LIMIT ?", SWEEP_BRAINS):
        sql = "DELETE FROM matches WHERE id IN (SELECT id FROM matches WHERE brain = ? LIMIT ?) RETURNING 1"
        if not (room := room - len(db.all(sql, brain, room))):
            return
        db.run("DELETE FROM brains WHERE id = ?", brain)


def any_discarded(db: Session) -> bool:
    return bool(db.value("SELECT 1 FROM brains WHERE state = 'discarded' LIMIT 1"))


def snapshot(db: Session, brain: int) -> Snapshot:
    row = db.one("SELECT data, absorbed FROM brains LEFT JOIN snapshots ON brain = id WHERE id = ?", brain)
    return Snapshot(*row) if row else Snapshot(None, 0)


def save_snapshot(db: Writer, brain: int, snapshot: Snapshot) -> None:
    db.run("INSERT OR REPLACE INTO snapshots VALUES (?, ?)", brain, snapshot.data)
    db.run("UPDATE brains SET absorbed = ? WHERE id = ?", snapshot.absorbed, brain)


def behind_the_log(db: Session) -> list[BrainRef]:
    sql = f"SELECT {COLUMNS} FROM brains WHERE logged > absorbed AND state != 'discarded'"
    return [BrainRef(*row) for row in db.all(sql)]


def checkups(db: Session, brain: int) -> list[str]:
    """Oldest first."""
    return [data for (data,) in db.all("SELECT data FROM checkups WHERE brain = ? ORDER BY games", brain)]


def latest_checkup(db: Session, brain: int) -> str | None:
    data: str | None = db.value("SELECT data FROM checkups WHERE brain = ? ORDER BY games DESC LIMIT 1", brain)
    return data


def age(db: Session, brain: int) -> int:
    """Its matches, and its practice as of its latest checkup."""
    sql = "SELECT json_extract(data, '$.practice_games') FROM checkups WHERE brain = ? ORDER BY games DESC LIMIT 1"
    return int(db.value(sql, brain) or 0) + log_ends(db, brain)[1]


def log_ends(db: Session, brain: int) -> tuple[int, int]:
    """The place of the last match in its snapshot, and of the last in its log. An imported brain's log starts late."""
    sql = "SELECT absorbed, max(absorbed, logged) FROM brains WHERE id = ? AND state != 'discarded'"
    return db.one(sql, brain) or (0, 0)


def count_checkups(db: Session, brain: int) -> int:
    return int(db.value("SELECT count(*) FROM checkups WHERE brain = ?", brain))


def save_checkup(db: Writer, brain: int, games: int, data: str) -> None:
    db.run("INSERT OR REPLACE INTO checkups VALUES (?, ?, ?)", brain, games, data)


def outdate_checkup(db: Writer, brain: int, games: int) -> None:
    """The brain has changed without ageing. A report that has no skills is taken again."""
    sql = "UPDATE checkups SET data = json_remove(data, '$.report.skills') WHERE brain = ? AND games = ?"
    db.run(sql, brain, games)


def keep_checkups(db: Writer, brain: int, games: Iterable[int]) -> None:
    sql = "DELETE FROM checkups WHERE brain = ? AND games NOT IN (SELECT value FROM json_each(?))"
    db.run(sql, brain, json.dumps(list(games)))
