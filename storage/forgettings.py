"""Each request to be forgotten, as a digest. A file beside the database has them too, since that outlasts a restore."""

import hashlib
import os
import re
import secrets
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from storage import people, upkeep
from storage.errors import explained
from storage.files import hand_over, sync_folder
from storage.sessions import Session, Writer

_LINE = re.compile(rb"([0-9a-f]{16}) ([0-9a-f]{32}) ([0-9a-f]{64})")


class Request(NamedTuple):
    """The schema describes each column."""

    token: str
    salt: str
    digest: str


def file_of(database: Path) -> Path:
    """Its name does not start with the database's, so that clearing away a damaged one's files leaves it."""
    return database.with_name(f"forgotten.{database.name}.txt")


def on_file(database: Path) -> set[Request]:
    """A line that a crash has cut short is no request: it was never answered."""
    with explained(file := file_of(database)):
        text = file.read_bytes() if file.exists() else b""
    return {Request(*map(bytes.decode, parts)) for parts in _LINE.findall(text)}


def file_request(database: Path, person: int) -> Request:
    """All share one salt, so that looking for them takes one digest for each person."""
    salt = next((request.salt for request in on_file(database)), secrets.token_hex(16))
    put_on_file(database, [request := Request(secrets.token_hex(8), salt, _digest(salt, person))])
    return request


def put_on_file(database: Path, requests: Iterable[Request]) -> None:
    with explained(file := file_of(database)):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(0o600)
        hand_over(file, like=database)
        with file.open("a", encoding="ascii") as opened:
            opened.write("".join(f"\n{' '.join(request)}" for request in requests))
            opened.flush()
            os.fsync(opened.fileno())
        sync_folder(file.parent)


def carried_out(db: Session) -> set[Request]:
    return {Request(*row) for row in db.all("SELECT token, salt, digest FROM forgettings")}


def named_in(db: Session, requests: Collection[Request]) -> set[int]:
    salts, digests = {request.salt for request in requests}, {request.digest for request in requests}
    return {person for person in people.everyone(db) if any(_digest(salt, person) in digests for salt in salts)}


def carry_out(db: Writer, requests: Iterable[Request], named: Iterable[int], now: float) -> None:
    for request in requests:
        db.run("INSERT OR IGNORE INTO forgettings VALUES (?, ?, ?)", *request)
    for person in named:
        people.erase(db, person, now)
        upkeep.note_forgetting(db, now)


def _digest(salt: str, person: int) -> str:
    return hashlib.sha256(f"{salt} {person}".encode()).hexdigest()
