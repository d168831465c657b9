"""Gets pictures drawn, without keeping anyone's text waiting for them."""

import asyncio
import hashlib
import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import discord

from bot import charts
from bot.base.limits import Reused
from bot.chat.cards import Screen
from bot.chat.reply import Reply
from bot.school.pool import Pool, Urgency
from bot.words.catalogue import Language
from bot.words.language import spoken

log = logging.getLogger(__name__)

Subject = TypeVar("Subject")

KEPT_BYTES = 10_000_000
TEXT_FIRST_SECONDS = 2.5
GIVE_UP_SECONDS = 30


class Gallery:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._pictures: Reused[bytes] = Reused(KEPT_BYTES, len)

    async def picture(self, server: int, draw: Callable[[Subject], bytes], subject: Subject) -> bytes | None:
        """None if it cannot be drawn, or not in time."""
        key = draw, spoken(), hashlib.sha256(repr(subject).encode()).digest()
        try:
            return await self._pictures.get(key, partial(self._draw, server, spoken(), draw, subject))
        except TimeoutError:
            log.warning("A picture was left out, since too many were waiting")
        except Exception:
            log.exception("A picture could not be drawn")
        return None

    async def send(
        self,
        reply: Reply,
        draw: Callable[[Subject], bytes],
        subject: Subject,
        screen: Callable[[bytes | None], Screen],
        private: bool | None = None,
    ) -> None:
        """If the picture takes long, the text goes first, and the picture is added to it."""
        drawing = asyncio.create_task(self.picture(reply.server, draw, subject))
        try:
            in_time, _ = await asyncio.wait([drawing], timeout=TEXT_FIRST_SECONDS)
            await reply.send(screen(drawing.result() if in_time else None), private)
            if not in_time and (png := await drawing):
                try:
                    await reply.edit(screen(png))
                except discord.HTTPException as error:
                    log.info("A picture could not be added: %s", error)
        finally:
            drawing.cancel()

    async def _draw(self, server: int, language: Language, draw: Callable[[Subject], bytes], subject: Subject) -> bytes:
        async with asyncio.timeout(GIVE_UP_SECONDS):
            return await self._pool.run(server, Urgency.PICTURE, charts.drawn_in, language, draw, subject)
