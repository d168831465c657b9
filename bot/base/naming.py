"""The names that people give to pupils and house games."""

import re
import unicodedata

from bot.base.refusals import OverLimit, Reason

LONGEST_NAME = 20
BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")
"""Letters and symbols that are drawn as nothing."""
JOINERS = re.compile("[\u180e\u200c\u200d\U000e0020-\U000e007f]")
"""Unseen themselves, they give Persian, Indic and Mongolian words and some emoji their form."""
UNSEEN = re.compile(f"{JOINERS.pattern}|[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
SPACING = re.compile(f"{UNSEEN.pattern}|[\\s_\u2010\u2011-]")
ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u0652]")
"""The marks that people leave out when they type: those of Latin, Greek, Cyrillic, Hebrew and Arabic."""
TURKISH_LOWER = str.maketrans("I\u0130", "\u0131i")


def visible(text: str) -> str:
    """On one line, and without what is unseen or changes the direction of writing."""
    hidden = ("Cc", "Cf", "Cs")
    kept = (
        c for c in BLANKS.sub(" ", text) if c.isspace() or JOINERS.match(c) or unicodedata.category(c) not in hidden
    )
    return " ".join(word for word in "".join(kept).split() if UNSEEN.sub("", word))


def checked_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", visible(typed))
    if len(name) > LONGEST_NAME or not any(map(str.isalnum, name)):
        raise OverLimit(Reason.BAD_NAME, LONGEST_NAME)
    return name


def same(name: str, other: str) -> bool:
    """Whether they differ only in spacing and case, by the usual rules of case or by the Turkish."""
    return bool(_readings(name) & _readings(other))


def roughly(name: str) -> str:
    """Without case, accents or punctuation, for finding a name that was typed in haste."""
    bare = ACCENTS.sub("", unicodedata.normalize("NFD", min(_readings(name)))).replace("\u0131", "i")
    return "".join(c for c in bare if unicodedata.category(c)[0] in "LMN")


def _readings(name: str) -> set[str]:
    name = SPACING.sub("", unicodedata.normalize("NFKC", visible(name))).replace("×", "x")
    return {unicodedata.normalize("NFC", form.casefold()) for form in (name, name.translate(TURKISH_LOWER))}
