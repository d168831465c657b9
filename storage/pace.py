"""The accounts behind practice in quiet spells: what a brain has earned, and its news afterwards."""

from typing import NamedTuple

from storage.brains import COLUMNS, BrainRef
from storage.matches import LIVE
from storage.sessions import Session, Writer

DAY = 86_400
WEEK = 7 * DAY


class Account(NamedTuple):
    brain: BrainRef
    unpractised: int
    daily: bool
    """Whether its daily practice has come round."""


def note_ending(db: Writer, brain: int, now: float, learned: int | None, played: bool) -> None:
    """A match or lesson has ended. Only one that was `played` earns practice."""
    db.run(
        "UPDATE brains SET active_at = max(active_at, ?2), logged = coalesce(?3, logged),"
        " unpractised = unpractised + ?4, played_at = iif(?4, ?2, played_at) WHERE id = ?1",
        *(brain, now, learned, played),
    )


def quiet_accounts(db: Session, now: float, quiet_since: float) -> list[Account]:
    """The brains that have seen no move lately and have practice coming."""
    rows = db.all(
        f"SELECT {COLUMNS}, unpractised, coalesce(daily_at <= ?1 AND played_at > ?2, 0) AS daily"
        " FROM brains WHERE state = 'current' AND active_at <= ?3 AND (unpractised OR daily OR practice_due)"
        f" AND id NOT IN (SELECT brain FROM matches INDEXED BY matches_live WHERE {LIVE} AND moved_at > ?3)",
        *(now - DAY, now - WEEK, quiet_since),
    )
    return [Account(BrainRef(*ref), unpractised, bool(daily)) for *ref, unpractised, daily in rows]


def settle(db: Writer, account: Account, earned: int | None, now: float) -> int:
    """Turn the account into games to play, and return all that are due. None writes them all off."""
    due = db.value(
        "UPDATE brains SET unpractised = unpractised - ?, daily_at = iif(?, ?, daily_at),"
        " practice_due = coalesce(practice_due + ?, 0) WHERE id = ? RETURNING practice_due",
        *(account.unpractised, account.daily, now, earned, account.brain.id),
    )
    return int(due)


def spend(db: Writer, brain: int, games: int, news: str | None) -> None:
    sql = "UPDATE brains SET practice_due = max(0, practice_due - ?), news = ? WHERE id = ?"
    db.run(sql, games, news, brain)


def news(db: Session, brain: int) -> str | None:
    text: str | None = db.value("SELECT news FROM brains WHERE id = ?", brain)
    return text


def clear_news(db: Writer, brain: int) -> None:
    db.run("UPDATE brains SET news = NULL WHERE id = ?", brain)
