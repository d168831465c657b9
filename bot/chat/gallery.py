"""Gets pictures drawn, without keeping anyone's text waiting for them."""

import asyncio
import hashlib
import logging
from collections.abc import Callable
from functools import partial

import discord

from bot import charts
from bot.base.limits import Reused
from bot.chat.cards import Screen
from bot.chat.reply import Reply
from bot.school.pool import Pool, Urgency
from bot.words.catalogue import Language
from bot.words.language import spoken

log = logging.getLogger(__name__)

KEPT_BYTES = 10_000_000
TEXT_FIRST_SECONDS = 2.5
GIVE_UP_SECONDS = 30


class Gallery:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._pictures: Reused[bytes] = Reused(KEPT_BYTES, len)

    async def drawn(self, server: int, screen: Screen) -> Screen:
        """With its picture, unless that cannot be drawn, or not in time."""
        if not screen.picture:
            return screen
        draw = screen.picture.draw
        key = spoken(), hashlib.sha256(repr(draw).encode()).digest()
        try:
            return screen.showing(await self._pictures.get(key, partial(self._draw, server, spoken(), draw)))
        except TimeoutError:
            log.warning("A picture was left out, since too many were waiting")
        except Exception:
            log.exception("A picture could not be drawn")
        return screen

    async def send(self, reply: Reply, screen: Screen, private: bool | None = None) -> None:
        """If the picture takes long, the text goes first, and the picture is added to it."""
        drawing = asyncio.create_task(self.drawn(reply.server, screen))
        try:
            in_time, _ = await asyncio.wait([drawing], timeout=TEXT_FIRST_SECONDS)
            await reply.send(drawing.result() if in_time else screen, private)
            if not in_time and (illustrated := await drawing) is not screen:
                try:
                    await reply.edit(illustrated)
                except discord.HTTPException as error:
                    log.info("A picture could not be added: %s", error)
        finally:
            drawing.cancel()

    async def _draw(self, server: int, language: Language, draw: Callable[[], bytes]) -> bytes:
        async with asyncio.timeout(GIVE_UP_SECONDS):
            return await self._pool.run(server, Urgency.PICTURE, charts.drawn_in, language, draw)
