"""Input as people type and save it: choices in any case, and text files from any editor."""

import json
import logging
import unicodedata
from collections.abc import Iterable
from pathlib import Path

MAX_BYTES = 64 * 1024

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It warns of an empty file, and of one that is refused anyway.


class InputError(ValueError):
    """Something that a person typed or saved cannot be used. The message names the cause."""


class NotAChoice(InputError):
    def __init__(self, what: str, typed: str, choices: Iterable[str]) -> None:
        self.what, self.typed, self.choices = what, repr(typed[:40]), list(choices)
        super().__init__(f"{what} must be one of {', '.join(self.choices)}; not {self.typed}")


def plain(text: str) -> str:
    """Its letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold().replace("×", "x")))).casefold()


def pick(what: str, typed: str, choices: Iterable[str]) -> str:
    """The choice that was meant, whatever the case, spacing or accents."""
    known = {plain(choice): choice for choice in choices}
    if plain(typed) not in known:
        raise NotAChoice(what, typed, known.values())
    return known[plain(typed)]


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is larger than {MAX_BYTES // 1024} KB")
    try:
        return decode(data)
    except UnicodeDecodeError:
        raise InputError(f"{path} is not text; save it as UTF-8") from None


def decode(data: bytes) -> str:
    """Any form of Unicode, or Windows-1252. The libraries that guess by statistics misread files as short as these."""
    from bs4 import UnicodeDammit  # Worker processes never need it.

    read = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252"])
    text = read.unicode_markup or ""
    # PowerShell's >> appends UTF-16 to a UTF-8 file, which leaves NULs.
    if "\0" in text or (text and read.contains_replacement_characters):
        raise UnicodeDecodeError("utf-8", data, 0, len(data), "not text in any one encoding")
    # What a word processor or a web page makes of plain text.
    pasted = {"\ufeff": "", "\u200b": "", "\xa0": " ", "“": '"', "”": '"', "‘": "'", "’": "'", "\r": "\n"}
    return text.replace("\r\n", "\n").translate(str.maketrans(pasted))
