"""Posts news of brains and mysteries in the channel that a server has chosen. This is all that the bot says unasked."""

import logging
from functools import partial

import discord

from bot import charts
from bot.chat.outgoing.audience import server_language
from bot.chat.outgoing.gallery import Gallery
from bot.chat.outgoing.people import People
from bot.chat.outgoing.reply import UNDELIVERED, post
from bot.chat.screens import mystery, reports
from bot.chat.screens.parts import Look, Screen
from bot.core.refusals import Refusal
from bot.core.servers import LOCAL, Person
from bot.core.wiring import Core
from bot.words.catalogue import Language
from bot.words.language import speaking
from storage.brains import BrainRef
from storage.errors import StorageError

log = logging.getLogger(__name__)

EXPECTED = (*UNDELIVERED, discord.RateLimited, TimeoutError, StorageError, Refusal)


class Announcer:
    def __init__(self, client: discord.Client, core: Core, people: People, in_demo: bool) -> None:
        """The demo may share a real bot's database, so each leaves the other's events alone."""
        self._client, self._core, self._people, self._in_demo = client, core, people, in_demo
        self._gallery = Gallery(core.foreground)

    async def announce(self) -> None:
        """An announcement that fails is not tried again: it might have got through, and boards tell the same news."""
        try:
            posts = [(brain.server, partial(self._post, brain)) for brain in await self._core.bulletins.waiting()]
            seasons = await self._core.seasons.with_news()
        except StorageError as error:
            log.error("Could not look for announcements: %s", error)
            return
        posts += [(server, partial(self._post_mystery, server, number)) for server, number in seasons]
        for server, send in posts:
            if (server == LOCAL) != self._in_demo:
                continue
            try:
                with speaking(await self._language(server)):
                    await send()
            except EXPECTED as error:
                log.warning("Could not post an announcement in server %s: %s", server, error)
            except Exception:
                log.exception("An announcement failed in server %s", server)

    async def _language(self, server: int) -> Language:
        guild = self._client.get_guild(server)
        settings = await self._core.servers.settings(server)
        return server_language(settings.language, guild.preferred_locale if guild else None)

    async def _post(self, brain: BrainRef) -> None:
        core = self._core
        if not (bulletin := await core.bulletins.take(brain)):
            return
        look = Look(Person(0, brain.server), await core.servers.settings(brain.server))
        progress = await core.reports.progress(brain)
        screen = reports.announcement(
            look, bulletin, progress, await self._gallery.picture(charts.learning_curve, progress)
        )
        await self._send(brain.server, bulletin.channel, screen)

    async def _post_mystery(self, server: int, number: int) -> None:
        settings = await self._core.servers.settings(server)
        if (season := await self._core.seasons.take_news(server, number)) and settings.announcements:
            await self._send(server, settings.announcements, mystery.news(Look(Person(0, server), settings), season))

    async def _send(self, server: int, channel: int, screen: Screen) -> None:
        destination = self._client.get_partial_messageable(channel, guild_id=server)
        try:
            await post(destination, await self._people.named(self._client, server, screen))
        except (discord.Forbidden, discord.NotFound):
            await self._core.servers.change(server, announcing_failed=True)
            raise
        if (await self._core.servers.settings(server)).announcing_failed:
            await self._core.servers.change(server, announcing_failed=False)
