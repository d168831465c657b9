"""Some moves, one at a time, between a Back and a Next button."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from bot.chat.boards import board
from bot.chat.cards import Look, Part, button, row
from bot.words import names, reasons
from bot.words.language import _
from learner.games.board import SIDES, trace
from learner.games.rules import Rules


def last_move(look: Look, rules: Rules, moves: Sequence[int]) -> str:
    """Who made it, where, and what it did."""
    played = _(
        "{mark} played {square}.",
        mark=look.mark(rules, SIDES[(len(moves) - 1) % 2]),
        square=names.square(rules, moves[-1]),
    )
    return f"{played} {reasons.deed(rules, trace(moves)[-2], moves[-1]) or ''}".rstrip()


def stepper(
    look: Look, rules: Rules, start: Sequence[int], line: Sequence[int], shown: int, id_for: Callable[[int], str]
) -> list[Part]:
    """The board after the `start`, and so many moves of the `line`."""
    position = trace([*start, *line[:shown]])[-1]
    back = button(_("Back"), id_for(shown - 1), disabled=shown == 1)
    onward = button(_("Next"), id_for(shown + 1), ButtonStyle.primary, disabled=shown == len(line))
    return [*board(look, rules, position, line[shown - 1], rules.ending_squares(position)), row(back, onward)]
