"""How storage fails. Each message is one line, with the remedy."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from storage.files import someone_elses


class StorageError(Exception):
    """The database could not be read or written. Nothing was half done."""


class InUseError(StorageError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is in use by another Noughty process (a bot, a demo or a ttt command); "
            "stop that first, or choose another database with --db or TTT_DB"
        )


class TooNewError(StorageError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} was written by a newer release and is untouched; upgrade Noughty to open it")


class DamagedError(StorageError):
    def __init__(self, path: Path, fault: str = "SQLite cannot read it") -> None:
        self.fault = fault
        super().__init__(f"{path} is damaged ({fault}); bring a backup back with `ttt restore FILE`")


class ForeignError(StorageError):
    def __init__(self, file: Path) -> None:
        super().__init__(f"{file} belongs to another user; run Noughty as that user, or `chown` it to this one")


class BusyError(StorageError):
    """Another program is in the middle of writing."""


class WrongFileError(StorageError):
    """A path that names something other than what was asked for."""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise _explain(error, path) from error


def _explain(error: sqlite3.Error | OSError, path: Path) -> StorageError:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith("SQLITE_NOTADB"):
        return WrongFileError(f"{path} is not a Noughty database; choose another file")
    if name.startswith("SQLITE_CORRUPT") or str(error).startswith("Could not decode"):
        return DamagedError(path)
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return StorageError(f"cannot write to {path} ({error}); free some space and check the disk")
    if name.startswith("SQLITE_BUSY"):
        return BusyError(f"another program is holding {path}; close it and try again")
    if isinstance(error, OSError) or name.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_PERM")):
        if foreign := someone_elses(path):
            return ForeignError(foreign)
        cause = error.strerror if isinstance(error, OSError) else error
        return StorageError(f"cannot write to {path} ({cause}); make its folder writable, or choose another path")
    return StorageError(f"{path} failed ({error}); run `ttt doctor`")
