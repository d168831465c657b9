"""Sends each click to its handler. One that matches none is refused, rather than left unanswered."""

from typing import Any

from bot.base.refusals import Reason, Refusal
from bot.chat import actions
from bot.chat.handlers import admin, admin_games, boards, home, invent, mystery, play, practice, pupil, puzzle, reports  # noqa: F401
from bot.chat.handlers.ask import Ask
from bot.chat.handlers.routing import HANDLERS


async def route(ask: Ask) -> None:
    data: Any = ask.interaction.data
    button, numbers = actions.read(data.get("custom_id", "")) or (None, [])
    if button is None or len(numbers) != len(button.types):
        raise Refusal(Reason.UNKNOWN)
    await HANDLERS[button](ask, *numbers)
