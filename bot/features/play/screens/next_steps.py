"""The buttons that start something, for any card to offer."""

from typing import Any

from discord import ButtonStyle, ui

from bot.chat import actions
from bot.chat.cards import button, start_button
from bot.words import names
from bot.words.language import _
from learner.games.board import Side
from learner.games.rules import Rules, built_in

FOUR = built_in("7x6")


def climb_button(rules: Rules, style: ButtonStyle = ButtonStyle.secondary) -> ui.Button[Any]:
    return button(_("Climb"), actions.CLIMB.id(rules), style)


def puzzle_button(style: ButtonStyle = ButtonStyle.secondary) -> ui.Button[Any]:
    return button(_("Today's puzzle"), actions.PUZZLE.id(), style)


def mystery_button() -> ui.Button[Any]:
    return button(_("Mystery"), actions.MYSTERY.id())


def four_button() -> ui.Button[Any]:
    return start_button(names.plain_game(FOUR), actions.PLAY, FOUR, Side.X, primary=False)
