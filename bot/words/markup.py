"""Keeps what people typed from being read as anything but text."""

import re

from bot.core.newborns.naming import LONGEST_NAME, visible
from bot.words.language import _


def as_text(name: str) -> str:
    """A name that Discord cannot read as markup, a mention, a link or a change of writing direction."""
    name = visible(name)
    name = name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"
    return re.sub(r"[\\*_~`|<>\[\]():#/]|^-|(?<=\d)\.(?= )", r"\\\g<0>", name).replace("@", "@\u200b") or _("someone")
