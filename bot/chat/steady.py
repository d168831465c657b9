"""A repeating job whose pause is counted from the end of each run."""

from collections.abc import Callable, Coroutine
from datetime import datetime, timedelta
from typing import Any

import discord
from discord.ext import tasks

Job = Callable[[], Coroutine[Any, Any, None]]


class SteadyLoop(tasks.Loop[Job]):
    """discord.py's own loop keeps to a timetable, so it stalls or races after a slow run or a change of the clock.

    A plain task would serve Discord, but simcord takes only this class's pause for being idle.
    """

    def __init__(self, job: Job, seconds: float) -> None:
        super().__init__(job, seconds, 0, 0, discord.utils.MISSING, count=None, reconnect=True, name=None)
        self._pause = timedelta(seconds=seconds)

    def _try_sleep_until(self, dt: datetime) -> Any:
        return super()._try_sleep_until(discord.utils.utcnow() + self._pause)
