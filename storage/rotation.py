"""The copies that the bot makes unasked, beside the database. They are numbered, so no clock can upset their order."""

import logging
import re
from datetime import UTC, datetime
from pathlib import Path

from storage import backups, soundness
from storage.errors import StorageError, explained
from storage.files import beside, hand_over

log = logging.getLogger(__name__)

UPGRADE = "-before-upgrade"
_NAME = re.compile(r"([0-9]{6})-[0-9-]{10}(-before-upgrade)?\.db")


def folder_of(database: Path) -> Path:
    return beside(database, ".backups")


def origin_of(backup: Path) -> Path | None:
    """The database that one of these copies was made of."""
    folder = backup.absolute().parent
    return folder.with_suffix("") if folder.suffix == ".backups" else None


def copies(database: Path) -> list[Path]:
    """Oldest first."""
    return sorted(file for file in folder_of(database).glob("*.db") if _NAME.fullmatch(file.name))


async def take_daily(database: Path, kept: int) -> Path:
    """The copy from before an upgrade stays for as long as a daily one does, and takes no place of theirs."""
    await backups.back_up(database, target := _next(database))
    made = copies(database)
    daily = [copy for copy in made if not copy.stem.endswith(UPGRADE)]
    await _delete([copy for copy in made if len(daily) > kept and copy <= daily[-kept - 1]], target)
    return target


async def delete_all(database: Path) -> None:
    """For an operator who wants none. A database that is damaged keeps them."""
    with explained(folder := folder_of(database)):
        _sweep(folder)
    if made := copies(database):
        await soundness.check(database)
        await _delete(made, database)


async def _delete(old: list[Path], successor: Path) -> None:
    for copy in old:
        if await backups.is_ahead(copy, successor):
            log.warning("Keeping %s, since it has matches that the database has never had", copy)
        else:
            with explained(copy.parent):
                copy.unlink()


async def take_before_upgrade(database: Path) -> None:
    """Unchecked: one damaged brain must not keep the bot from starting."""
    try:
        await backups.copy_unchecked(database, _next(database, UPGRADE))
    except StorageError as error:
        raise StorageError(f"no backup could be made before upgrading: {error}, or set TTT_BACKUPS=0") from None


def _sweep(folder: Path) -> None:
    for leftover in folder.glob("*.partial*"):  # from a bot that was killed while it copied
        leftover.unlink()


def _next(database: Path, remark: str = "") -> Path:
    folder = folder_of(database)
    with explained(folder):
        folder.mkdir(exist_ok=True)
        hand_over(folder, like=database)
        _sweep(folder)
        number = 1 + max((int(file.name[:6]) for file in copies(database)), default=0)
    return folder / f"{number:06}-{datetime.now(UTC):%Y-%m-%d}{remark}.db"
