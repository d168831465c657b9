"""Posts a brain's events in the channel that its server has chosen. This is all that the bot says unasked."""

import logging

import discord

from bot import charts
from bot.chat.handlers.reports import drawn
from bot.chat.people import People
from bot.chat.reply import UNDELIVERED, post
from bot.chat.screens import reports
from bot.chat.screens.parts import Look
from bot.core.refusals import Refusal
from bot.core.servers import LOCAL, Person
from bot.core.wiring import Core
from storage.brains import BrainRef
from storage.errors import StorageError

log = logging.getLogger(__name__)

EXPECTED = (*UNDELIVERED, discord.RateLimited, TimeoutError, StorageError, Refusal)


class Announcer:
    def __init__(self, client: discord.Client, core: Core, people: People, in_demo: bool) -> None:
        """The demo may share a real bot's database, so each leaves the other's events alone."""
        self._client, self._core, self._people, self._in_demo = client, core, people, in_demo

    async def announce(self) -> None:
        """An announcement that fails is not tried again: it might have got through, and boards tell the same news."""
        try:
            waiting = await self._core.bulletins.waiting()
        except StorageError as error:
            log.error("Could not look for announcements: %s", error)
            return
        for brain in waiting:
            if (brain.server == LOCAL) != self._in_demo:
                continue
            try:
                await self._post(brain)
            except EXPECTED as error:
                log.warning("Could not post an announcement in server %s: %s", brain.server, error)
            except Exception:
                log.exception("An announcement failed in server %s", brain.server)

    async def _post(self, brain: BrainRef) -> None:
        core = self._core
        if not (bulletin := await core.bulletins.take(brain)):
            return
        look = Look(Person(0, brain.server), await core.servers.settings(brain.server))
        progress = await core.reports.progress(brain)
        screen = reports.announcement(look, bulletin, progress, await drawn(core, charts.learning_curve, progress))
        channel = self._client.get_partial_messageable(bulletin.channel, guild_id=brain.server)
        await post(channel, await self._people.named(self._client, brain.server, screen))
