"""The most that each screen may say, in English."""

from bot.chat import actions
from bot.words.budget import words_in

WORDS = {"board": 30, "home": 50, "stats": 60, None: 70}
BOARD_BUTTONS = 4


def problems(text, buttons, kind=None):
    """`buttons` are the IDs of those with a label. A finished board is known by its More."""
    kind = "board" if any(button and button.startswith(f"ttt:{actions.MORE}:") for button in buttons) else kind
    found = [f"{words_in(text)} words in {text!r}"] * (words_in(text) > WORDS[kind])
    return found + [f"{len(buttons)} buttons under {text!r}"] * (kind == "board" and len(buttons) > BOARD_BUTTONS)
