import asyncio
from datetime import timedelta

import discord
import pytest

from bot.chat.steady import SteadyLoop


@pytest.mark.parametrize("run_seems_to_take", [timedelta(days=365), -timedelta(days=365)])
async def test_the_pause_is_the_same_however_long_a_run_seemed_to_take(monkeypatch, run_seems_to_take):
    events, pauses = asyncio.get_running_loop(), asyncio.Queue()
    call_later, then = events.call_later, discord.utils.utcnow()

    async def job():
        monkeypatch.setattr(discord.utils, "utcnow", lambda: then + run_seems_to_take)
        monkeypatch.setattr(
            discord.utils, "compute_timedelta", lambda due: (due - discord.utils.utcnow()).total_seconds()
        )
        monkeypatch.setattr(
            events, "call_later", lambda delay, *rest: pauses.put_nowait(delay) or call_later(delay, *rest)
        )

    loop = SteadyLoop(job, 15)
    loop.start()
    try:
        assert await pauses.get() == 15
    finally:
        loop.cancel()
