"""The snapshots that an earlier release wrote, until each has been converted."""

from storage.brains import COLUMNS, BrainRef
from storage.sessions import Session, Writer

ITSELF = ""
"""In place of a younger self's milestone."""


def waiting(db: Session) -> list[tuple[BrainRef, str]]:
    """Brains before younger selves, and the latest played first."""
    rows = db.all(
        f"SELECT {COLUMNS}, milestone FROM unconverted CROSS JOIN brains ON id = brain WHERE state != 'discarded'"
        " ORDER BY milestone != '', active_at DESC"
    )
    return [(BrainRef(*ref), milestone) for *ref, milestone in rows]


def is_due(db: Session, brain: int, milestone: str) -> bool:
    return bool(db.value("SELECT 1 FROM unconverted WHERE brain = ? AND milestone = ?", brain, milestone))


def tick_off(db: Writer, brain: int, milestone: str) -> bool:
    """False if the brain has been deleted meanwhile."""
    return bool(db.all("DELETE FROM unconverted WHERE brain = ? AND milestone = ? RETURNING 1", brain, milestone))
