"""The names that people give to pupils and house games."""

import unicodedata

from bot.core.refusals import OverLimit, Reason
from bot.inputs import plain

LONGEST_NAME = 20


def visible(text: str) -> str:
    """On one line, and without what is unseen or changes the direction of writing. Emoji stay joined."""
    hidden = ("Cc", "Cf", "Cs")
    return " ".join(
        "".join(c for c in text if c.isspace() or c == "\u200d" or unicodedata.category(c) not in hidden).split()
    )


def checked_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", visible(typed))
    if len(name) > LONGEST_NAME or not plain(name):
        raise OverLimit(Reason.BAD_NAME, LONGEST_NAME)
    return name
