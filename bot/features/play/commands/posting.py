"""Keeps a match's message true: after a click, once the brain has learned from it, and when it ends elsewhere."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial

from bot.base.match import Match, Outdated, Status
from bot.base.refusals import Reason, Refusal
from bot.chat.announcer import SOURCES, Announcer, Job
from bot.chat.ask import Ask
from bot.chat.cards import Look, Screen
from bot.chat.live import TOKEN_LIFE
from bot.chat.reply import delete
from bot.chat.routing import WRAPPERS, Handler
from bot.features.play.matches import Matches
from bot.features.play.reviews import Reviews
from bot.features.play.screens import match as match_screen
from storage import boards
from storage.boards import Posted
from storage.errors import StorageError

LOOK_AGAIN = timedelta(seconds=2)


async def post(ask: Ask, match: Match, private: bool = False) -> None:
    ask.on_screen["posted", match.id] = True  # Before it is, so that a click which races this one leaves it.
    try:
        with ask.reply.speaking(private):
            await ask.reply.send(_board(ask, match), private)
    except BaseException:
        ask.on_screen.pop(("posted", match.id), None)
        raise
    if ask.reply.kept_private and match.status is Status.INVITED:
        await ask.reply.edit(_board(ask, await ask.core[Matches].decline(ask.person, match.id, match.revision)))
        raise Refusal(Reason.NO_AUDIENCE)
    if ask.reply.posted:
        await _note_shown(ask, match, ask.reply.posted, private or ask.reply.kept_private)


def has_posted(ask: Ask, match: Match) -> bool:
    return ("posted", match.id) in ask.on_screen


async def show_board(ask: Ask, match: Match) -> None:
    await ask.show(_board(ask, match))


async def redraw(ask: Ask, match: Match) -> None:
    await ask.replace(partial(_board, ask, match))
    if message := ask.interaction.message:
        await _note_shown(ask, match, ask.reply.posted or message.id, message.flags.ephemeral)


def _board(ask: Ask, match: Match) -> Screen:
    return match_screen.draw(ask.look, match, ask.core[Matches].patience_for(match))


async def _note_shown(ask: Ask, match: Match, message: int, private: bool) -> None:
    """So that the board can be redrawn when the brain has learned from it, or if its time runs out."""
    known, ask.on_screen[message] = message in ask.on_screen, match.version
    if (match.notes.studying or (match.outcome and match.awaits_the_judge)) and not match.brain_traits.secret:
        ask.afterwards = partial(_add_the_note, ask, match, message, private, ask.reply.editor())
    if match.live and match.traits.public and not (private or known) and ask.own_channel:
        with suppress(StorageError):  # The board is shown, and its next click will still find the truth.
            if await ask.core.db.look_up(boards.of_match, match.id) != (board := Posted(ask.own_channel, message)):
                await ask.core.db.write(boards.note, match.id, board)


async def _add_the_note(
    ask: Ask, shown: Match, message: int, private: bool, edit: Callable[[Screen], Awaitable[None]]
) -> None:
    await ask.core.school.catch_up(shown.brain, shown.row.learned)
    for _ in range(TOKEN_LIFE // LOOK_AGAIN):  # If its step has failed, the chores try again.
        if not (match := await ask.core[Matches].stored(shown.id)) or not match.notes.studying:
            break
        await asyncio.sleep(LOOK_AGAIN.total_seconds())
    match = match and await ask.core[Reviews].judged(match)
    async with ask.turn:
        if ask.on_screen.get(message) == shown.version and (not match or match.notes != shown.notes):
            if shown.promises_news or (match and match.notes.has_news):
                with ask.reply.speaking(private):
                    await edit(_board(ask, match) if match else match_screen.gone(Refusal(Reason.GONE), private))
            ask.on_screen[message] = match and match.version


@WRAPPERS.append
async def _mend_the_clicked_message(handler: Handler[[]], ask: Ask) -> None:
    """A refusal may show that it is out of date."""
    message = ask.interaction.message
    try:
        await handler(ask)
    except Outdated as outdated:
        if not message or ask.on_screen.get(message.id) != outdated.match.version:
            await redraw(ask, outdated.match)
        if outdated.reason is not Reason.TIMED_OUT or outdated.match.winner is None:
            raise
        with ask.reply.speaking(private=True):
            await ask.reply.send(match_screen.timed_out(ask.look, outdated.match), private=True)
    except Refusal as refusal:
        if refusal.reason not in (Reason.GONE, Reason.NO_SUCH_GAME) or not message or ask.values:
            raise
        await ask.replace(partial(match_screen.gone, refusal, ask.clicked_in_private))


@SOURCES.append
async def _boards_to_close(announcer: Announcer) -> dict[tuple[int, int], Job]:
    """Most have been redrawn by the click that ended them, and are only to be struck off."""
    ended = await announcer.core.db.read(boards.ended)
    shown = {end.match for end in ended if announcer.on_screen.get(end.board) == (end.match, end.revision, False)}
    if shown:
        await announcer.core.db.write(boards.drop, *shown)
    due = (end for end in ended if end.match not in shown or end.pinged)
    return {(end.server, end.match): partial(_close_board, announcer, end.match) for end in due}


async def _close_board(announcer: Announcer, number: int, look: Look) -> None:
    """Of a match that timed out, was ended from elsewhere, or whose ending or note a restart cut off."""
    db = announcer.core.db
    if announcer.has_left(look.viewer.server):
        return
    if board := await db.look_up(boards.of_match, number):
        match = await announcer.core[Matches].stored(number)
        if match and announcer.on_screen.get(board.message) != match.version:
            await announcer.edit(board, look, match_screen.draw(look, match, 0))
        await db.write(boards.drop, number)
    if ping := await db.look_up(boards.ping, number):
        await delete(announcer.client, ping[0])
        await db.write(boards.drop_ping, number, ping[0])
