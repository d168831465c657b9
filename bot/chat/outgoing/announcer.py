"""All that the bot does unasked: the daily post, and keeping its mystery cards and its boards up to date."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from typing import TypeAlias

import discord
from cachetools import LRUCache

from bot.base.refusals import Refusal
from bot.base.servers import DIRECT_MESSAGES, LOCAL, Person
from bot.chat.outgoing.audience import server_language
from bot.chat.outgoing.people import People
from bot.chat.outgoing.reply import UNDELIVERED, delete, is_for_good, post, redraw
from bot.chat.screens import daily, mystery
from bot.chat.screens import match as match_screen
from bot.chat.screens.parts import Look, Screen
from bot.core.daily.calendar import MOSTLY, Calendar
from bot.core.daily.digest import Digests
from bot.core.daily.puzzles import Puzzles
from bot.core.newborns.seasons import Seasons
from bot.core.play.matches import Matches
from bot.core.wiring import Core
from bot.words.language import speaking
from storage import boards
from storage.boards import Posted
from storage.days import Day
from storage.errors import StorageError

log = logging.getLogger(__name__)

Job: TypeAlias = Callable[[Look], Awaitable[None]]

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
        on_screen: LRUCache[object, object],
        in_demo: bool,
    ) -> None:
        """The demo may share a real bot's database, so each leaves the other's events alone."""
        self._client, self._core, self._people, self._in_demo = client, core, people, in_demo
        self._on_screen, self._room = on_screen, asyncio.Semaphore(AT_ONCE)
        self._running: dict[Hashable, asyncio.Task[None]] = {}
        self._failing: LRUCache[Hashable, tuple[float, float]] = LRUCache(10_000)
        """When each job first failed, and when it last did."""

    async def announce(self) -> None:
        """Start each job that is due, and wait for none. A job stays due until it has been done, or cannot be."""
        core = self._core
        try:
            jobs: dict[tuple[int, str, int], Job] = {
                **{(d.server, "post", d.number): partial(self._post, d) for d in await core[Calendar].to_post()},
                **{(s, "cards", n): partial(self._redraw_cards, n) for s, n in await core[Seasons].with_news()},
                **{(s, "board", n): partial(self._close_board, n) for s, n in await self._boards_to_close()},
            }
        except StorageError as error:
            log.error("Could not look for announcements: %s", error)
            return
        for key, job in jobs.items():
            first, last = self._failing.get(key, (0, 0))
            rested = not 0 <= core.clock() - last < min(last - first, LONGEST_PAUSE_SECONDS)
            if rested and key not in self._running and (key[0] == LOCAL) == self._in_demo:
                self._running[key] = asyncio.create_task(self._attempt(key, key[0], job))

    async def _boards_to_close(self) -> list[tuple[int, int]]:
        """Most have been redrawn by the click that ended them, and are only to be struck off."""
        ended = await self._core.db.read(boards.ended)
        shown = {end.match for end in ended if self._on_screen.get(end.board) == (end.match, end.revision, False)}
        if shown:
            await self._core.db.write(boards.drop, *shown)
        return [(end.server, end.match) for end in ended if end.match not in shown or end.pinged]

    def close(self) -> None:
        for task in self._running.values():
            task.cancel()

    async def _attempt(self, key: Hashable, server: int, job: Job) -> None:
        try:
            settings, guild = await self._core.servers.settings(server), self._client.get_guild(server)
            with speaking(server_language(settings.language, guild.preferred_locale if guild else None)):
                async with self._room:
                    await job(Look(Person(0, server), settings))
        except Exception as error:
            expected, now = isinstance(error, EXPECTED), self._core.clock()
            level = logging.WARNING if expected else logging.ERROR
            log.log(level, "An announcement failed in server %s: %s", server, error, exc_info=not expected)
            self._failing[key] = self._failing.get(key, (now,))[0], now
        else:
            self._failing.pop(key, None)
        finally:
            del self._running[key]

    def _has_left(self, server: int) -> bool:
        return server != DIRECT_MESSAGES and not self._client.get_guild(server)

    async def _post(self, day: Day, look: Look) -> None:
        core, home, failed = self._core, look.settings.announcements, False
        if not await core[Calendar].is_still_to_post(day):  # An earlier try has ended since the list was read.
            return
        if home and not self._has_left(day.server):
            try:
                screen = daily.post(look, await core[Digests].of(day), await core[Puzzles].of_day(day))
                channel = self._client.get_partial_messageable(home, guild_id=day.server)
                async with asyncio.timeout(CALL_SECONDS):
                    await post(channel, await self._named(look, screen), nonce=f"{home:x}.{day.number}")
            except Exception as error:
                if not is_for_good(error) and core.clock() < day.began_at + MOSTLY:
                    raise
                log.warning("Could not post in server %s, and will not try again today: %s", day.server, error)
                failed = not self._has_left(day.server)
        await core[Calendar].close_post(day)
        if failed != look.settings.announcing_failed:
            await core.servers.change(day.server, announcing_failed=failed)

    async def _redraw_cards(self, number: int, look: Look) -> None:
        server, seasons = look.viewer.server, self._core[Seasons]
        if self._has_left(server) or not (season := await seasons.take_news(server, number)):
            return
        _, ended = await seasons.as_they_stand(server)
        edits = [
            self._edit(Posted(*card), look, mystery.news(look, season, ended)) for card in await seasons.cards(season)
        ]
        if errors := [error for error in await asyncio.gather(*edits, return_exceptions=True) if error]:
            await seasons.redraw_later(season)  # An edit does no harm twice.
            raise errors[0]

    async def _close_board(self, number: int, look: Look) -> None:
        """Of a match that timed out, was ended from elsewhere, or whose ending or note a restart cut off."""
        db = self._core.db
        if self._has_left(look.viewer.server):
            return
        if board := await db.look_up(boards.of_match, number):
            match = await self._core[Matches].stored(number)
            if match and self._on_screen.get(board.message) != match.version:
                await self._edit(board, look, match_screen.draw(look, match, 0))
            await db.write(boards.drop, number)
        if ping := await db.look_up(boards.ping, number):
            await delete(self._client, ping[0])
            await db.write(boards.drop_ping, number, ping[0])

    async def _edit(self, posted: Posted, look: Look, screen: Screen) -> None:
        """A message that is deleted, or out of reach, is left."""
        message = self._client.get_partial_messageable(posted.channel).get_partial_message(posted.message)
        try:
            async with asyncio.timeout(CALL_SECONDS):
                await redraw(message, await self._named(look, screen))
        except discord.HTTPException as error:
            if not is_for_good(error):
                raise

    async def _named(self, look: Look, screen: Screen) -> Screen:
        return await self._people.named(self._client, look.viewer.server, screen)
