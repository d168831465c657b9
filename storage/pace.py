"""The accounts behind practice in quiet spells: what a brain has earned, and its news afterwards."""

from typing import NamedTuple

from storage.brains import COLUMNS, BrainRef
from storage.matches import LIVE
from storage.sessions import Session, Writer

DAY = 86_400
WEEK = 7 * DAY
YEAR = 366 * DAY
MOST_DUE = 2000
"""A brain that earns games faster than it has time to play them saves up no more."""


class Account(NamedTuple):
    brain: BrainRef
    unpractised: int
    daily: bool
    """Whether its daily practice has come round."""
    born_at: float
    never_fed: bool
    """Whether it has yet to have its first daily practice."""


class Spell(NamedTuple):
    news: str
    at: float


def note_ending(db: Writer, brain: int, now: float, learned: int | None, played: bool) -> None:
    """A match or lesson has ended. Only one that was `played` earns practice."""
    db.run(
        "UPDATE brains SET active_at = max(active_at, ?2), logged = coalesce(?3, logged),"
        " unpractised = unpractised + ?4, played_at = iif(?4, ?2, played_at) WHERE id = ?1",
        *(brain, now, learned, played),
    )


def quiet_accounts(db: Session, now: float, quiet_since: float, most_seconds: float) -> list[Account]:
    """The brains that have seen no move lately and have practice coming, in servers with time left for it today."""
    rows = db.all(
        f"SELECT {COLUMNS}, unpractised, coalesce(daily_at <= ?1 AND played_at > ?2, 0) AS daily,"
        " born_at, daily_at = born_at"
        " FROM brains WHERE state = 'current' AND owner = 0 AND active_at <= ?3"
        " AND (unpractised OR daily OR practice_due)"
        f" AND id NOT IN (SELECT brain FROM matches INDEXED BY matches_live WHERE {LIVE} AND moved_at > ?3)"
        " AND NOT (SELECT practised_on = ?4 AND practised >= ?5 FROM servers WHERE servers.id = server)",
        *(now - DAY, now - WEEK, quiet_since, now // DAY, most_seconds),
    )
    return [Account(BrainRef(*ref), matches, bool(daily), born, bool(new)) for *ref, matches, daily, born, new in rows]


def settle(db: Writer, account: Account, earned: int | None, now: float) -> int:
    """Turn the account into games to play, and return all that are due. None writes them all off."""
    due = db.value(
        "UPDATE brains SET unpractised = unpractised - ?, daily_at = iif(?, ?, daily_at),"
        " practice_due = coalesce(min(practice_due + ?, max(practice_due, ?)), 0) WHERE id = ? RETURNING practice_due",
        *(account.unpractised, account.daily, now, earned, MOST_DUE, account.brain.id),
    )
    return int(due)


def spend(db: Writer, brain: int, games: int, news: str | None) -> None:
    sql = "UPDATE brains SET practice_due = max(0, practice_due - ?), news = ? WHERE id = ?"
    db.run(sql, games, news, brain)


def seconds_spent(db: Session, server: int, now: float) -> float:
    return float(db.value("SELECT practised FROM servers WHERE id = ? AND practised_on = ?", server, now // DAY) or 0)


def spend_seconds(db: Writer, server: int, seconds: float, now: float) -> None:
    sql = "UPDATE servers SET practised = ?, practised_on = ? WHERE id = ?"
    db.run(sql, seconds_spent(db, server, now) + seconds, now // DAY, server)


def news(db: Session, brain: int) -> str | None:
    text: str | None = db.value("SELECT news FROM brains WHERE id = ?", brain)
    return text


def note_spell(db: Writer, brain: int, spell: Spell) -> None:
    db.run("UPDATE brains SET spell = ?, spell_at = ? WHERE id = ?", *spell, brain)


def last_spell(db: Session, brain: int) -> Spell | None:
    row = db.one("SELECT spell, spell_at FROM brains WHERE id = ? AND spell IS NOT NULL", brain)
    return Spell(*row) if row else None


def backdate(db: Writer, server: int, seconds: float) -> None:
    """Move a server's past further back."""
    times = ("active_at", "played_at", "daily_at", "born_at", "beaten_at", "spell_at")
    db.run(f"UPDATE brains SET {', '.join(f'{at} = {at} - ?1' for at in times)} WHERE server = ?2", seconds, server)
    sql = "UPDATE seasons SET started_at = started_at - ?1, ends_at = ends_at - ?1 WHERE server = ?2"
    db.run(sql, seconds, server)
    db.run("UPDATE servers SET played_at = played_at - ?, practised = 0 WHERE id = ?", seconds, server)
    sql = "UPDATE days SET began_at = began_at - ?1, ends_at = ends_at - ?1, back_at = back_at - ?1 WHERE server = ?2"
    db.run(sql, seconds, server)
    others = {
        "puzzles": "played_at",
        "duellists": "played_at",
        "sleuths": "solved_at",
        "gains": "at",
        "spent_lessons": "at",
    }
    for table, at in others.items():
        db.run(f"UPDATE {table} SET {at} = {at} - ? WHERE server = ?", seconds, server)
    db.run("UPDATE passings SET at = at - ? WHERE brain IN (SELECT id FROM brains WHERE server = ?)", seconds, server)
    sql = "UPDATE matches SET moved_at = moved_at - ? WHERE brain IN (SELECT id FROM brains WHERE server = ?)"
    db.run(sql, seconds, server)


def clear_news(db: Writer, brain: int) -> None:
    db.run("UPDATE brains SET news = NULL WHERE id = ?", brain)
