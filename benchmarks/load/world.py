"""The stand-in Discord that every part starts from."""

import gc
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.school.practice import MAX_SELFPLAY
from tests.loopback.server import Loopback

# 500 people stand in for many thousands, so each clicks faster than anyone is allowed to.
UNLIMITED = {"TTT_CLICKS_PER_MINUTE": "100000", "TTT_COMMANDS_PER_MINUTE": "100000"}
MB = 1_000_000


@asynccontextmanager
async def world(servers: int) -> AsyncIterator[tuple[Loopback, Path]]:
    async with Loopback(check=False, record=False) as discord:
        for _ in range(servers - 1):
            discord.add_guild()
        gc.freeze()  # or the stand-in's own pauses would be charged to the bot
        with tempfile.TemporaryDirectory() as folder:
            yield discord, Path(folder)


async def start_selfplay(discord: Loopback) -> None:
    bar = await discord.slash(discord.guild.owner, "ttt selfplay", games=MAX_SELFPLAY, game="5x5")
    await bar.until(lambda bar: len(bar.shown) > 1 and " 0 of" not in bar.text)
