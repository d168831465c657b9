"""All that is stored about one person: finding it, and erasing it."""

from typing import Any

from storage import (
    catches,
    climbers,
    duels,
    events,
    inventions,
    ladder,
    last_games,
    matches,
    pupils,
    puzzles,
    records,
    seasons,
    sleuths,
)
from storage.pace import DAY
from storage.sessions import Session, Writer

COLUMNS = {
    "matches": ("host", "guest"),
    "records": ("person",),
    "scored_lines": ("person",),
    "duellists": ("person",),
    "rivalries": ("person", "rival"),
    "gains": ("person", "rival"),
    "events": ("person",),
    "finds": ("person",),
    "catches": ("person",),
    "readers": ("person",),
    "passings": ("person",),
    "brains": ("owner", "beaten_by"),
    "inventions": ("inventor",),
    "seasons": ("inventor",),
    "sleuths": ("person",),
    "attempts": ("person",),
    "climbers": ("person",),
    "last_games": ("person",),
}
"""Each one that can hold a person's ID."""
SOMEONE_ELSE = "someone else"


def everyone(db: Session) -> set[int]:
    sql = " UNION ".join(
        f"SELECT {c} FROM {table} WHERE {c} > 0" for table, columns in COLUMNS.items() for c in columns
    )
    return {person for (person,) in db.all(sql)}


def kept(db: Session, person: int) -> dict[str, list[dict[str, Any]]]:
    """Every row that names them, by table. It is for handing to them, so it names nobody else."""

    def shown(table: str, column: str, value: Any) -> Any:
        if column in COLUMNS[table] and value and value != person:
            return SOMEONE_ELSE
        return list(value) if isinstance(value, bytes) else value

    found = {}
    for table, columns in COLUMNS.items():
        names = [name for (name,) in db.all("SELECT name FROM pragma_table_info(?) ORDER BY cid", table)]
        if rows := db.all(f"SELECT * FROM {table} WHERE {' OR '.join(f'{c} = ?1' for c in columns)}", person):
            found[table] = [{n: shown(table, n, value) for n, value in zip(names, row, strict=True)} for row in rows]
    return found


def erase(db: Writer, person: int, now: float) -> None:
    """What they have used up of any limit stays, under a tag."""
    sleuths.bench(db, person)
    matches.keep_lessons_spent(db, person, now - DAY)
    games, rooms = (matches, records, duels, ladder, events, catches), (pupils, inventions, seasons, sleuths, puzzles)
    for tables in *games, *rooms, climbers, last_games:
        tables.erase(db, person)
