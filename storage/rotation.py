"""The copies that the bot makes unasked, beside the database. They are numbered, so no clock can upset their order."""

import logging
import re
from datetime import UTC, datetime
from pathlib import Path

from storage import backups
from storage.errors import StorageError, explained
from storage.files import beside, hand_over

log = logging.getLogger(__name__)

_NAME = re.compile(r"([0-9]{6})-[0-9-]{10}(-before-upgrade)?\.db")


def folder_of(database: Path) -> Path:
    return beside(database, ".backups")


def copies(database: Path) -> list[Path]:
    """Oldest first."""
    return sorted(file for file in folder_of(database).glob("*.db") if _NAME.fullmatch(file.name))


async def take_daily(database: Path, kept: int) -> Path:
    await backups.back_up(database, target := _next(database))
    with explained(folder_of(database)):
        for old in copies(database)[:-kept]:
            if await backups.is_ahead(old, target):
                log.warning("Keeping %s, since it has matches that the database has never had", old)
            else:
                old.unlink()
    return target


async def take_before_upgrade(database: Path) -> None:
    """Unchecked: one damaged brain must not keep the bot from starting."""
    try:
        await backups.copy_unchecked(database, _next(database, "-before-upgrade"))
    except StorageError as error:
        raise StorageError(f"no backup could be made before upgrading: {error}, or set TTT_BACKUPS=0") from None


def _next(database: Path, remark: str = "") -> Path:
    folder = folder_of(database)
    with explained(folder):
        folder.mkdir(exist_ok=True)
        hand_over(folder, like=database)
        for leftover in folder.glob("*.partial*"):  # from a bot that was killed while it copied
            leftover.unlink()
        number = 1 + max((int(file.name[:6]) for file in copies(database)), default=0)
    return folder / f"{number:06}-{datetime.now(UTC):%Y-%m-%d}{remark}.db"
