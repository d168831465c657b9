"""Turns the mentions on a screen into names.

A mention that pings nobody shows as a raw ID to anyone whose client has not met that person. Names are looked up as a
screen is sent, held in memory for a few minutes, and never stored.
"""

import asyncio
import logging
import re
from contextlib import suppress
from dataclasses import replace

import aiohttp
import discord
from cachetools import LRUCache
from discord import ui

from bot.base.limits import Clock
from bot.chat.cards import Screen
from bot.words.markup import as_text

log = logging.getLogger(__name__)

MENTION = re.compile(r"<@([0-9]+)>")
FRESH_SECONDS = 300
WAIT_SECONDS = 2
"""After that, whoever is still unknown stays a mention. The look-up goes on, for the next screen."""


class People:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._names: LRUCache[tuple[int, int], tuple[str, float]] = LRUCache(5000)
        self._lookups: dict[tuple[int, int], asyncio.Task[None]] = {}

    def meet(self, server: int, user: discord.abc.User) -> None:
        """Every interaction carries its person's name, so a match needs no look-up."""
        self._names[server, user.id] = user.display_name, self._clock()

    async def named(self, client: discord.Client, server: int, screen: Screen) -> Screen:
        """The same screen with names, but for the one person whom it pings."""
        parts = [part for part in screen.card.children if isinstance(part, ui.TextDisplay)] if screen.card else []
        texts = [screen.text, *(part.content for part in parts)]
        people = {int(found) for text in texts for found in MENTION.findall(text)} - {screen.ping or 0}
        if lookups := [self._lookup(client, server, person) for person in people if not self._fresh(server, person)]:
            await asyncio.wait(lookups, timeout=WAIT_SECONDS)
        names = {str(person): as_text(known[0]) for person in people if (known := self._names.get((server, person)))}

        def spelled(text: str) -> str:
            return MENTION.sub(lambda mention: names.get(mention[1], mention[0]), text)

        for part in parts:
            part.content = spelled(part.content)
        return replace(screen, text=spelled(screen.text))

    def close(self) -> None:
        for lookup in self._lookups.values():
            lookup.cancel()

    def _fresh(self, server: int, person: int) -> bool:
        known = self._names.get((server, person))
        return known is not None and 0 <= self._clock() - known[1] < FRESH_SECONDS

    def _lookup(self, client: discord.Client, server: int, person: int) -> asyncio.Task[None]:
        if (server, person) not in self._lookups:
            self._lookups[server, person] = lookup = asyncio.create_task(self._fetch(client, server, person))
            lookup.add_done_callback(lambda _: self._lookups.pop((server, person)))
        return self._lookups[server, person]

    async def _fetch(self, client: discord.Client, server: int, person: int) -> None:
        member = None
        try:
            if guild := client.get_guild(server):
                with suppress(discord.NotFound):  # That member has left the server.
                    member = await guild.fetch_member(person)
            self.meet(server, member or await client.fetch_user(person))
        except discord.NotFound:
            self._names[server, person] = "", self._clock()
        except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
            log.info("A name could not be looked up in server %s: %s", server, type(error).__name__)
