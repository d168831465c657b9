"""All that the bot does unasked. Features say what is due, and each job runs by itself until it is done."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable, Mapping
from typing import TypeAlias

import discord
from cachetools import LRUCache

from bot.base.refusals import Refusal
from bot.base.servers import DIRECT_MESSAGES, LOCAL, Person
from bot.chat.audience import server_language
from bot.chat.cards import Look, Screen
from bot.chat.gallery import Gallery
from bot.chat.people import People
from bot.chat.reply import UNDELIVERED, is_for_good, post, redraw
from bot.core import Core
from bot.words.language import speaking
from storage.boards import Posted
from storage.errors import StorageError

log = logging.getLogger(__name__)

Job: TypeAlias = Callable[[Look], Awaitable[None]]
Source: TypeAlias = Callable[["Announcer"], Awaitable[Mapping[tuple[int, int], Job]]]
"""It lists the jobs that are due, each by its server and a number."""

SOURCES: list[Source] = []
EXPECTED = (*UNDELIVERED, discord.RateLimited, TimeoutError, StorageError, Refusal)
AT_ONCE = 25
CALL_SECONDS = 60
LONGEST_PAUSE_SECONDS = 90
"""Between two tries. Discord knows a nonce again only for a few minutes."""


class Announcer:
    def __init__(
        self,
        client: discord.Client,
        core: Core,
        people: People,
        gallery: Gallery,
        on_screen: LRUCache[object, object],
        in_demo: bool,
    ) -> None:
        """The demo may share a real bot's database, so each leaves the other's events alone."""
        self.client, self.core, self._people, self._in_demo = client, core, people, in_demo
        self.on_screen, self._gallery, self._room = on_screen, gallery, asyncio.Semaphore(AT_ONCE)
        self._running: dict[Hashable, asyncio.Task[None]] = {}
        self._failing: LRUCache[Hashable, tuple[float, float]] = LRUCache(10_000)
        """When each job first failed, and when it last did."""

    async def announce(self) -> None:
        """Start each job that is due, and wait for none. A job stays due until it has been done, or cannot be."""
        try:
            jobs = {(*key, source): job for source in SOURCES for key, job in (await source(self)).items()}
        except StorageError as error:
            log.error("Could not look for announcements: %s", error)
            return
        for key, job in jobs.items():
            first, last = self._failing.get(key, (0, 0))
            rested = not 0 <= self.core.clock() - last < min(last - first, LONGEST_PAUSE_SECONDS)
            if rested and key not in self._running and (key[0] == LOCAL) == self._in_demo:
                self._running[key] = asyncio.create_task(self._attempt(key, key[0], job))

    def close(self) -> None:
        for task in self._running.values():
            task.cancel()

    async def _attempt(self, key: Hashable, server: int, job: Job) -> None:
        try:
            settings, guild = await self.core.servers.settings(server), self.client.get_guild(server)
            with speaking(server_language(settings.language, guild.preferred_locale if guild else None)):
                async with self._room:
                    await job(Look(Person(0, server), settings))
        except Exception as error:
            expected, now = isinstance(error, EXPECTED), self.core.clock()
            level = logging.WARNING if expected else logging.ERROR
            log.log(level, "An announcement failed in server %s: %s", server, error, exc_info=not expected)
            self._failing[key] = self._failing.get(key, (now,))[0], now
        else:
            self._failing.pop(key, None)
        finally:
            del self._running[key]

    def has_left(self, server: int) -> bool:
        return server != DIRECT_MESSAGES and not self.client.get_guild(server)

    async def post(self, channel: int, look: Look, screen: Screen, nonce: str) -> None:
        there = self.client.get_partial_messageable(channel, guild_id=look.viewer.server)
        screen = await self._gallery.drawn(look.viewer.server, screen)
        async with asyncio.timeout(CALL_SECONDS):
            await post(there, await self._named(look, screen), nonce)

    async def edit(self, posted: Posted, look: Look, screen: Screen) -> None:
        """A message that is deleted, or out of reach, is left."""
        message = self.client.get_partial_messageable(posted.channel).get_partial_message(posted.message)
        try:
            async with asyncio.timeout(CALL_SECONDS):
                await redraw(message, await self._named(look, screen))
        except discord.HTTPException as error:
            if not is_for_good(error):
                raise

    async def _named(self, look: Look, screen: Screen) -> Screen:
        return await self._people.named(self.client, look.viewer.server, screen)
