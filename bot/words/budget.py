"""How many words a screen may have. What does not fit goes behind a button."""

import re

from bot.words.catalogue import ENGLISH
from bot.words.language import spoken

BOARD, HOME, STATS, CARD = 30, 50, 60, 70
"""In English: a finished board, the home screen, `/ttt stats`, and any other."""
IN_TRANSLATION = 1.3

_PICTURES = re.compile(r"```.*?```|.\ufe0f\u20e3|<a?:\w+:[0-9]+>", re.DOTALL)


def words_in(text: str) -> int:
    """A number or a name is one, and a time such as "in 2 days" three. Emoji and a grid of ratings are none."""
    text = _PICTURES.sub("", text)
    return sum(any(map(str.isalnum, token)) for token in text.split()) + 2 * text.count("<t:")


class Budget:
    """Offer it the most important text first."""

    def __init__(self, most: int, *spent: str | None) -> None:
        self._left = most * (1 if spoken() is ENGLISH else IN_TRANSLATION) - sum(words_in(text or "") for text in spent)

    def take(self, *choices: str | None, instead_of: str = "", sparing: str = "") -> str | None:
        """The first that there is room for, and still for a text that it is `sparing`."""
        for text in filter(None, choices):
            if (cost := words_in(text) - words_in(instead_of)) <= self._left - words_in(sparing):
                self._left -= cost
                return text
        return None
