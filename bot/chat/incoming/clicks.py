"""Sends each click to its handler. One that matches none is refused, rather than left unanswered."""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.chat.actions import Action, parse
from bot.chat.handlers import admin, admin_games, boards, invent, mystery, play, practice, pupil, reports
from bot.chat.incoming.ask import Ask
from bot.core.refusals import Reason, Refusal

HANDLERS: dict[Action, Callable[..., Awaitable[None]]] = {
    Action.PLAY: play.play_button,
    Action.LEVEL: play.level_button,
    Action.DUEL: play.duel_button,
    Action.MOVE: play.move,
    Action.RESIGN: play.resign,
    Action.ACCEPT: play.accept,
    Action.DECLINE: play.decline,
    Action.REMATCH: play.rematch,
    Action.WHY: play.why,
    Action.REVIEW: play.review,
    Action.STEP: play.step,
    Action.TEACH: play.teach_button,
    Action.UNDO: play.undo,
    Action.SUGGEST: play.suggest,
    Action.REPEAT: play.repeat,
    Action.STOP: practice.stop,
    Action.REFRESH: practice.refresh,
    Action.SKIP: practice.skip_a_day,
    Action.HELP: reports.help_page,
    Action.POINTS: reports.points,
    Action.SET_LANGUAGE: admin.set_language,
    Action.SET_METHOD: admin.set_method,
    Action.SET_PACE: admin.set_pace,
    Action.SET_TEACHERS: admin.set_teachers,
    Action.SET_ROLE: admin.set_role,
    Action.SET_CHANNELS: admin.set_channels,
    Action.SET_ANNOUNCEMENTS: admin.set_announcements,
    Action.FREEZE: admin.freeze,
    Action.OPEN_FORM: admin.open_form,
    Action.SUBMIT_FORM: admin.submit_form,
    Action.RESET: admin.confirm_reset,
    Action.RESET_OVER: admin.confirm_reset_over,
    Action.TAKE_BACK: admin.confirm_undo,
    Action.FORGET: admin.confirm_forget,
    Action.CANCEL: admin.cancel,
    Action.NOTHING: play.only_a_picture,
    Action.BRING_BACK: boards.bring_back,
    Action.GIVE_UP: boards.give_up,
    Action.PUPIL: pupil.card_button,
    Action.PUPIL_OF_GAME: pupil.choose_game,
    Action.PUPIL_LESSON: pupil.lesson,
    Action.PUPIL_MATCH: pupil.match,
    Action.PUPIL_BELIEFS: pupil.beliefs,
    Action.PUPIL_CURVE: pupil.curve,
    Action.PUPIL_RANKING: pupil.ranking,
    Action.PUPIL_ASK_NAME: pupil.ask_name,
    Action.PUPIL_NAME: pupil.name,
    Action.PUPIL_ASK_RESTART: pupil.ask_restart,
    Action.PUPIL_RESTART: pupil.restart,
    Action.BOUT_RIVALS: pupil.rivals,
    Action.BOUT: pupil.bout,
    Action.MYSTERY: mystery.card_button,
    Action.MYSTERY_MATCH: mystery.match,
    Action.NOTEBOOK: mystery.notebook,
    Action.SKETCH: mystery.sketch,
    Action.GUESS: mystery.guess,
    Action.PEEK: mystery.peek,
    Action.FAME: mystery.fame,
    Action.OLDER_FAME: mystery.older_fame,
    Action.DESIGN: invent.design,
    Action.PLAYTEST: invent.playtest,
    Action.SHAPES: invent.shapes,
    Action.ASK_TITLE: invent.ask_title,
    Action.INVENT: invent.submit,
    Action.SET_SEASON_DAYS: admin_games.set_season_days,
    Action.SET_INVENTORS: admin_games.set_inventors,
    Action.SET_INVENTOR_ROLE: admin_games.set_inventor_role,
    Action.END_SEASON: admin_games.end_season,
    Action.ASK_REMOVE_GAME: admin_games.ask_remove,
    Action.REMOVE_GAME: admin_games.remove,
}


async def route(ask: Ask) -> None:
    data: Any = ask.interaction.data
    action, numbers = parse(data.get("custom_id", "")) or (None, [])
    handler = HANDLERS[action] if action else None
    if handler is None or handler.__code__.co_argcount != 1 + len(numbers):
        raise Refusal(Reason.UNKNOWN)
    await handler(ask, *numbers)
