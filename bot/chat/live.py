"""Messages that keep changing after they are posted, at a rate that Discord allows."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

import discord

from bot.chat.cards import Screen
from bot.chat.reply import UNDELIVERED, Reply
from bot.chat.steady import SteadyLoop
from bot.words.language import speaking, spoken

log = logging.getLogger(__name__)

FRAME = timedelta(seconds=1.5)
TOKEN_LIFE = timedelta(minutes=14)
"""A minute short of Discord's, which leaves time for a last frame that says so."""
LAST_FRAME_SECONDS = 0.5

NextFrame = Callable[[bool], tuple[Screen | None, bool]]
"""Given whether this is the last chance, returns the screen (None if unchanged) and whether more will follow."""


class Animation:
    def __init__(self, reply: Reply, next_frame: NextFrame) -> None:
        self._reply, self._next_frame = reply, next_frame
        self._deadline = asyncio.get_running_loop().time() + TOKEN_LIFE.total_seconds()
        self._unshown: Screen | None = None
        self._language = spoken()
        self.loop = SteadyLoop(self._tick, FRAME.total_seconds())

    async def _tick(self) -> None:
        # The first frame is on screen already.
        if self.loop.current_loop and not await self.advance(asyncio.get_running_loop().time() >= self._deadline):
            self.loop.stop()

    async def advance(self, last_chance: bool) -> bool:
        """Show the next frame, or again one that Discord failed to take. Returns whether to go on."""
        with speaking(self._language):
            return await self._advance(last_chance)

    async def _advance(self, last_chance: bool) -> bool:
        screen, more = self._next_frame(last_chance)
        self._unshown = screen or self._unshown
        try:
            if self._unshown:
                await self._reply.edit(self._unshown)
                self._unshown = None
        except UNDELIVERED as error:
            log.info("A live message could not be updated: %s", error)
            # Asking again for a message or a token that is gone would count against the bot.
            more = not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status == 429
        return more and not last_chance


class LiveMessages:
    def __init__(self) -> None:
        self._animations: dict[int, Animation] = {}

    def animate(self, number: int, reply: Reply, next_frame: NextFrame) -> None:
        self._stop(number)
        animation = self._animations[number] = Animation(reply, next_frame)

        def forget(_: asyncio.Task[None]) -> None:
            if self._animations.get(number) is animation:
                del self._animations[number]

        animation.loop.start().add_done_callback(forget)

    def _stop(self, number: int) -> None:
        if animation := self._animations.pop(number, None):
            animation.loop.cancel()

    def stop_all(self) -> None:
        for number in list(self._animations):
            self._stop(number)

    async def finish(self) -> None:
        """Give each message a last frame, so that no progress bar is left standing when the bot stops."""
        animations = list(self._animations.values())
        self.stop_all()
        with suppress(TimeoutError):
            async with asyncio.timeout(LAST_FRAME_SECONDS):
                await asyncio.gather(*(animation.advance(last_chance=True) for animation in animations))
