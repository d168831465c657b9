"""Tells a duellist that the duel is waiting. An edit notifies nobody, and a card's notification has no text."""

import logging

from bot.base.match import Match, Status
from bot.chat.ask import Ask
from bot.chat.reply import UNDELIVERED, delete
from bot.features.play.screens import match as match_screen
from storage import boards
from storage.boards import Posted

log = logging.getLogger(__name__)

QUIET_SECONDS = 600


async def tell_the_other(ask: Ask, match: Match) -> None:
    """Follows what a person has just done. Their own ping has served, and one for the other replaces any before it."""
    if not match.traits.has_guest or not match.guest:
        return
    own, db = match.side_of(ask.person.id), ask.core.db
    due = match.status is Status.INVITED or match.waited >= QUIET_SECONDS
    try:
        if (old := await db.look_up(boards.ping, match.id)) and (due or old[1] == own):
            await delete(ask.interaction.client, old[0])
            await db.write(boards.drop_ping, match.id, old[0])
    except UNDELIVERED as error:  # One ping too many does less harm than one too few.
        log.info("A ping could not be deleted: %s", error)
    if not due:
        return
    try:
        with ask.reply.speaking(private=False):
            message = await ask.reply.add(match_screen.ping(ask.look, match, own.other), private=False)
    except UNDELIVERED as error:
        log.warning("A duellist could not be pinged: %s", error)
        return
    if match.live and (channel := ask.own_channel):
        await db.write(boards.note_ping, match.id, Posted(channel, message), own.other)
