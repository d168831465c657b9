"""Each server's days: when they began, what happened on the one before, and whether they have been posted."""

import math
from typing import NamedTuple

from storage.brains import COLUMNS, BrainRef
from storage.pace import DAY
from storage.sessions import Session, Writer

KEPT = 30
HOUR = 3600
_SHARED = "server = ?1 AND owner = 0 AND season = 0 AND state = 'current'"


class Day(NamedTuple):
    """The schema describes each column."""

    server: int
    number: int
    began_at: float
    ends_at: float
    weekday: int
    event: int
    since: int = 1
    down: float = 0
    back_at: float = 0
    awaited: bool = False
    brain: int | None = None
    climbed: int = 0
    streak: int = 0

    def follows(self, last: "Day") -> bool:
        return self.began_at - last.ends_at < DAY


_COLUMNS = ", ".join(Day._fields)


def latest(db: Session, server: int) -> Day | None:
    return _day(db, "server = ? ORDER BY number DESC", server)


def before(db: Session, day: Day) -> Day | None:
    """The latest that is stored, which may be long before."""
    return _day(db, "server = ? AND number < ? ORDER BY number DESC", day.server, day.number)


def begin(db: Writer, day: Day) -> None:
    db.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", day.server)
    db.run("DELETE FROM days WHERE server = ? AND number <= ?", day.server, day.number - KEPT)
    db.run("DELETE FROM attempts WHERE server = ? AND person < 0", day.server)
    db.run("UPDATE days SET awaited = 0 WHERE server = ? AND awaited", day.server)
    db.run(f"INSERT INTO days ({_COLUMNS}) VALUES (?{', ?' * (len(day) - 1)})", *day)
    db.run(f"UPDATE brains SET dawn_rating = rating, dawn_rated = rated WHERE {_SHARED}", day.server)


def next_hour(hour: int, time: float) -> float:
    """The first moment from then on that is at that hour, in UTC."""
    return math.ceil((time - hour * HOUR) / DAY) * DAY + hour * HOUR


def move_end(db: Writer, server: int, hour: int, now: float) -> None:
    """The day stays at least a day long, so that a change of the hour brings no extra puzzle or post."""
    if (day := latest(db, server)) and now < day.ends_at:
        sql = "UPDATE days SET ends_at = ? WHERE server = ? AND number = ?"
        db.run(sql, next_hour(hour, max(day.began_at + DAY, now)), server, day.number)


def note_absence(db: Writer, seconds: float, now: float) -> None:
    db.run(
        "UPDATE days SET back_at = ?2, down = down + max(0, min(ends_at, ?2) - max(began_at, ?1)) WHERE ends_at > ?1",
        *(now - seconds, now),
    )


def overdue(db: Session, played_since: float, now: float) -> list[int]:
    """The servers where people play, and whose day is over."""
    end = "SELECT ends_at FROM days WHERE server = id ORDER BY number DESC LIMIT 1"
    sql = f"SELECT id FROM servers WHERE played_at > ? AND coalesce(({end}), 0) <= ?"
    return [server for (server,) in db.all(sql, played_since, now)]


def awaited(db: Session) -> list[Day]:
    return [Day(*row) for row in db.all(f"SELECT {_COLUMNS} FROM days WHERE awaited")]


def close_post(db: Writer, day: Day) -> None:
    db.run("UPDATE days SET awaited = 0 WHERE server = ? AND number = ?", *day[:2])


def streak(db: Session, day: Day) -> int:
    """It stands for as long as that day's puzzle can still be solved."""
    sql = "SELECT max(streak) FROM days WHERE server = ? AND number >= ?"
    return int(db.value(sql, day.server, day.since) or 0)


def extend_streak(db: Writer, day: Day) -> None:
    """Only the day's first solver does."""
    sql = "UPDATE days SET streak = ?3 WHERE server = ?1 AND number = ?2 AND NOT streak"
    db.run(sql, *day[:2], streak(db, day) + 1)


def busiest(db: Session, server: int) -> tuple[int | None, int]:
    """The brain with the most rated games since the latest day began, and the change in its rating."""
    sql = f"SELECT id, rating - dawn_rating FROM brains WHERE {_SHARED} AND rated > dawn_rated"
    return db.one(f"{sql} ORDER BY rated - dawn_rated DESC, id LIMIT 1", server) or (None, 0)


def current_brain(db: Session, server: int, brain: int | None) -> BrainRef | None:
    row = db.one(f"SELECT {COLUMNS} FROM brains WHERE {_SHARED} AND id = ?2", server, brain)
    return BrainRef(*row) if row else None


def latest_event(db: Session) -> int:
    return int(db.value("SELECT max(id) FROM events") or 0)


def feats(db: Session, server: int, after: int, until: int) -> list[tuple[BrainRef, str, int | None]]:
    """Between two events, oldest first. Each has the person whose match it was."""
    sql = f"SELECT {COLUMNS}, feat, person FROM brains CROSS JOIN events ON brain = brains.id WHERE {_SHARED}"
    rows = db.all(
        f"{sql} AND NOT announced AND events.id > ?2 AND events.id <= ?3 ORDER BY events.id", server, after, until
    )
    return [(BrainRef(*ref), feat, person) for *ref, feat, person in rows]


def passed(db: Session, brain: int, since: float, until: float) -> tuple[int, ...]:
    sql = "SELECT person FROM passings WHERE brain = ? AND at >= ? AND at < ? ORDER BY at"
    return tuple(person for (person,) in db.all(sql, brain, since, until))


def winners(db: Session, day: Day, until: float, by_ambush: bool) -> tuple[int, ...]:
    """Who beat one of the server's brains from that day's start. Those who did so most often come first."""
    rows = db.all(
        "SELECT host FROM brains CROSS JOIN matches INDEXED BY defeats_by_time ON brain = brains.id"
        f" WHERE {_SHARED} AND kind = 'ranked' AND winner = host_side AND moved_at >= ?2 AND moved_at < ?3 AND host > 0"
        " AND (json_extract(notes, '$.baited_in[0]') IS NOT NULL) = ?4 GROUP BY host ORDER BY count(*) DESC, host",
        *(day.server, day.began_at, until, by_ambush),
    )
    return tuple(person for (person,) in rows)


def put_right(db: Session, day: Day) -> tuple[int | None, ...]:
    """Who made each of the catches that a brain came to get right on that day."""
    sql = f"SELECT person FROM brains CROSS JOIN catches ON brain = brains.id WHERE {_SHARED}"
    return tuple(person for (person,) in db.all(f"{sql} AND righted_on = ?2 AND is_right", *day[:2]))


def champions(db: Session, server: int, month: int) -> tuple[int, ...]:
    """All who scored most in a month, over all games."""
    rows = db.all(
        "SELECT person, sum(iif(month = ?2, month_points, former_points)) AS scored"
        f" FROM brains CROSS JOIN records ON brain = id WHERE {_SHARED} AND ?2 IN (month, former_month)"
        " GROUP BY person HAVING scored ORDER BY scored DESC, person",
        *(server, month),
    )
    return tuple(person for person, scored in rows if scored == rows[0][1])


def _day(db: Session, where: str, *values: object) -> Day | None:
    row = db.one(f"SELECT {_COLUMNS} FROM days WHERE {where} LIMIT 1", *values)
    return Day(*row) if row else None
