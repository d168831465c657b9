"""The files that commands write. A name is checked before the work begins, and a file is never left half written."""

import csv
import io
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from bot.base.exits import Exit, Fatal
from bot.base.inputs import InputError
from bot.terminal.options import say
from storage.files import beside

STANDARD_OUTPUT = Path("-")
SQLITE = b"SQLite format 3\0"


def check(path: Path | None) -> None:
    if path is None or path == STANDARD_OUTPUT:
        return
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder called {path.parent}")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise Fatal(Exit.STORAGE, f"cannot write {path}: permission denied")
    if path.is_file():
        with path.open("rb") as file:
            if file.read(len(SQLITE)) == SQLITE:
                raise InputError(f"cannot write {path}: it is a database")


def check_chart(path: Path | None, option: str = "--chart") -> None:
    if path and path.suffix.lower() != ".png":
        raise InputError(f"{option} writes a PNG, so its name must end in .png, not {path}")
    check(path)


def write(path: Path, content: bytes) -> None:
    if path == STANDARD_OUTPUT:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
        return
    try:
        if path.exists() and not path.is_file():  # A pipe or a device.
            path.write_bytes(content)
        else:
            _replace(path.resolve(), content)
    except OSError as error:
        raise Fatal(Exit.STORAGE, f"cannot write {path}: {error.strerror}") from None
    say(f"Wrote {path}")


def _replace(path: Path, content: bytes) -> None:
    draft = beside(path, f".{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    text = io.StringIO()
    table = csv.DictWriter(text, columns, lineterminator="\n")
    table.writeheader()
    table.writerows(rows)
    return text.getvalue().encode()
