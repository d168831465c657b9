"""Messages that keep changing after they are posted, at a rate that Discord allows."""

import asyncio
import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any

import discord
from discord.ext import tasks

from bot.chat.reply import Reply
from bot.chat.screens.parts import Screen
from bot.core.limits import Recent
from bot.core.trainer import Run

log = logging.getLogger(__name__)

FRAME = timedelta(seconds=1.5)
TOKEN_LIFE = timedelta(minutes=14)
"""A minute short of Discord's, which leaves time for a last frame that says so."""

NextFrame = Callable[[bool], tuple[Screen | None, bool]]
"""Given whether this is the last chance, returns the screen (None if unchanged) and whether more will follow."""


class LiveMessages:
    def __init__(self) -> None:
        self.selfplays: Recent[Run] = Recent(1000)
        """Runs by the number on their buttons."""
        self._loops: dict[int, tasks.Loop[Any]] = {}

    def animate(self, number: int, reply: Reply, next_frame: NextFrame) -> None:
        self.stop(number)
        deadline = discord.utils.utcnow() + TOKEN_LIFE

        @tasks.loop(seconds=FRAME.total_seconds())
        async def loop() -> None:
            if loop.current_loop == 0:
                return  # the first frame is on screen
            last_chance = discord.utils.utcnow() >= deadline
            screen, more = next_frame(last_chance)
            try:
                if screen:
                    await reply.update(screen)
            except discord.HTTPException as error:
                # Asking again for a message or a token that is gone would count against the bot.
                log.info("A live message could not be updated: %s", error)
                more = more and (error.status >= 500 or error.status == 429)
            if last_chance or not more:
                loop.stop()

        def forget(_: asyncio.Task[None]) -> None:
            if self._loops.get(number) is loop:
                del self._loops[number]

        self._loops[number] = loop
        loop.start().add_done_callback(forget)

    def stop(self, number: int) -> None:
        if loop := self._loops.pop(number, None):
            loop.cancel()

    def stop_all(self) -> None:
        for number in list(self._loops):
            self.stop(number)
