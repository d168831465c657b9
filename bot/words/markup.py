"""Discord's markup, and keeping what people typed from being read as any."""

import re
import unicodedata

from bot.base.naming import LONGEST_NAME, visible
from bot.words.language import _


def as_text(name: str) -> str:
    """A name that Discord cannot read as markup, a mention, a link or a change of writing direction."""
    name = visible(name)
    name = name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"
    name = re.sub(r"[\\*_~`|<>\[\]():#/]|^-|(?<=\d)\.(?= )", r"\\\g<0>", name).replace("@", "@\u200b")
    return isolated(name) or _("someone")


def isolated(name: str) -> str:
    """A name that runs from right to left would otherwise draw the numbers beside it into its own order."""
    return f"\u2068{name}\u2069" if {"R", "AL", "AN"} & set(map(unicodedata.bidirectional, name)) else name


def moment(time: float) -> str:
    """Discord shows it as "in an hour" or "2 days ago"."""
    return f"<t:{int(time)}:R>"
