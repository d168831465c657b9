"""Reading a board off the screen, by its buttons' IDs and faces rather than by its words."""

from bot.chat import actions
from bot.chat.boards import keycap
from bot.chat.cards import BLANK, DEFAULT_MARKS

FREE = (BLANK, *map(keycap, range(1, 8)))
_NAMING_A_MATCH = (actions.MOVE, actions.ACCEPT, actions.REMATCH, actions.REPEAT)


def buttons(message, *kinds):
    return [b for b in message.buttons if (found := actions.read(b.custom_id or "")) and found[0] in kinds]


def button(message, action):
    found = buttons(message, action)
    assert found, f"no {action} button on {message}"
    return found[0]


def number(message):
    """The number of the match."""
    return actions.read(buttons(message, *_NAMING_A_MATCH)[0].custom_id)[1][0]


def squares(message):
    return buttons(message, actions.MOVE, actions.NOTHING)


def free(message):
    return [square for square in buttons(message, actions.MOVE) if square.emoji in FREE]


def marks(message):
    """The side on each square that is taken."""
    return {
        n: DEFAULT_MARKS.index(square.emoji) for n, square in enumerate(squares(message)) if square.emoji not in FREE
    }


def marks_after(moves):
    return {square: turn % 2 for turn, square in enumerate(moves)}
