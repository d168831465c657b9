"""Who owns the database's files. What root does to them must not lock out the service that they belong to."""

import os
import shutil
import stat
import sys
from contextlib import suppress
from pathlib import Path


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def hand_over(file: Path, like: Path) -> None:
    """Give a file the owner of another or, if there is none, of the folder that it would be in."""
    if sys.platform != "win32":
        model = next(path for path in (like, *like.absolute().parents) if path.exists()).stat()
        with suppress(OSError):  # Only root may, and only root needs to.
            os.chown(file, model.st_uid, model.st_gid, follow_symlinks=False)


def take_after(file: Path, model: Path) -> None:
    """Give a file the mode of another, but leave its owner able to write."""
    shutil.copymode(model, file)
    file.chmod(file.stat().st_mode | stat.S_IWUSR)


def someone_elses(database: Path) -> Path | None:
    """A file of the database that this user may not write because it is not theirs."""
    if sys.platform != "win32":
        for file in (beside(database, suffix) for suffix in ("", ".lock", "-wal", "-shm")):
            with suppress(OSError):
                if file.is_file() and file.stat().st_uid != os.geteuid() and not os.access(file, os.R_OK | os.W_OK):
                    return file
    return None


def sync_folder(folder: Path) -> None:
    """So that a file which was made or renamed in it outlasts a power cut. Windows cannot open a folder."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
