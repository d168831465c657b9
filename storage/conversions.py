"""The snapshots that an earlier release wrote, until each has been converted."""

from storage.brains import COLUMNS, BrainRef
from storage.sessions import Session, Writer


def waiting(db: Session) -> list[tuple[BrainRef, str]]:
    """Brains before younger selves, and the latest played first."""
    rows = db.all(
        f"SELECT {COLUMNS}, self FROM (SELECT brain, name AS self FROM unconverted) CROSS JOIN brains ON id = brain"
        " WHERE state != 'discarded' ORDER BY self != '', active_at DESC"
    )
    return [(BrainRef(*ref), name) for *ref, name in rows]


def is_due(db: Session, brain: int, name: str) -> bool:
    return bool(db.value("SELECT 1 FROM unconverted WHERE brain = ? AND name = ?", brain, name))


def tick_off(db: Writer, brain: int, name: str) -> bool:
    """False if the brain has been deleted meanwhile."""
    return bool(db.all("DELETE FROM unconverted WHERE brain = ? AND name = ? RETURNING 1", brain, name))
