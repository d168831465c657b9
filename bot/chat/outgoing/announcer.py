"""All that the bot does unasked: the daily post in its home, and keeping a mystery's posted cards up to date."""

import logging
from functools import partial

import discord

from bot.chat.outgoing.audience import server_language
from bot.chat.outgoing.people import People
from bot.chat.outgoing.reply import UNDELIVERED, post, redraw
from bot.chat.screens import daily, mystery
from bot.chat.screens.parts import Look, Screen
from bot.core.refusals import Refusal
from bot.core.servers import LOCAL, Person
from bot.core.turns import on_behalf_of
from bot.core.wiring import Core
from bot.words.language import speaking
from storage.days import Day
from storage.errors import StorageError

log = logging.getLogger(__name__)

EXPECTED = (*UNDELIVERED, discord.RateLimited, TimeoutError, StorageError, Refusal)


class Announcer:
    def __init__(self, client: discord.Client, core: Core, people: People, in_demo: bool) -> None:
        """The demo may share a real bot's database, so each leaves the other's events alone."""
        self._client, self._core, self._people, self._in_demo = client, core, people, in_demo

    async def announce(self) -> None:
        """A post that fails is not tried again: it might have got through, and the home screen tells the same."""
        try:
            jobs = [(day.server, partial(self._post, day)) for day in await self._core.calendar.to_post()]
            seasons = await self._core.seasons.with_news()
        except StorageError as error:
            log.error("Could not look for announcements: %s", error)
            return
        jobs += [(server, partial(self._redraw_cards, number)) for server, number in seasons]
        for server, job in jobs:
            if (server == LOCAL) != self._in_demo:
                continue
            try:
                on_behalf_of.set(server)
                settings, guild = await self._core.servers.settings(server), self._client.get_guild(server)
                with speaking(server_language(settings.language, guild.preferred_locale if guild else None)):
                    await job(Look(Person(0, server), settings))
            except EXPECTED as error:
                log.warning("Could not post an announcement in server %s: %s", server, error)
            except Exception:
                log.exception("An announcement failed in server %s", server)

    async def _post(self, day: Day, look: Look) -> None:
        core, home = self._core, look.settings.announcements
        screen = daily.post(look, await core.digests.of(day), await core.puzzles.of_day(day))
        if await core.calendar.take_post(day) and home:
            await self._send(day.server, home, screen)

    async def _redraw_cards(self, number: int, look: Look) -> None:
        server, client = look.viewer.server, self._client
        if not (season := await self._core.seasons.take_news(server, number)):
            return
        _, ended = await self._core.seasons.as_they_stand(server)
        for channel, message in await self._core.seasons.cards(season):
            card = client.get_partial_messageable(channel).get_partial_message(message)
            try:
                await redraw(card, await self._people.named(client, server, mystery.news(look, season, ended)))
            except EXPECTED as error:
                # A card that is deleted, or out of reach, is left. An edit does no harm twice.
                if not 400 <= getattr(error, "status", 0) < 500:
                    await self._core.seasons.redraw_later(season)

    async def _send(self, server: int, channel: int, screen: Screen) -> None:
        destination = self._client.get_partial_messageable(channel, guild_id=server)
        try:
            await post(destination, await self._people.named(self._client, server, screen))
        except (discord.Forbidden, discord.NotFound):
            await self._core.servers.change(server, announcing_failed=True)
            raise
        if (await self._core.servers.settings(server)).announcing_failed:
            await self._core.servers.change(server, announcing_failed=False)
