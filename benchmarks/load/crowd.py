"""People who play without a pause. They treat both bots alike."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from tests.faults import boards
from tests.loopback.interactions import Unanswered
from tests.loopback.server import Loopback
from tests.loopback.waiting import TIMEOUT

FREE = (*boards.FREE, "⬜")


@dataclass
class Seat:
    user: Any
    guild: Any
    game: str | None = None
    board: Any = None


@dataclass
class Clicks:
    seconds: list[float] = field(default_factory=list)
    """From sending each click until its new board arrived."""
    ended: list[bool] = field(default_factory=list)
    """Whether each of those ended its match."""
    late: int = 0
    """Clicks that Discord heard nothing of, not even that it should wait, within three seconds."""
    missed: int = 0
    """Clicks that got no new board, or none within three seconds."""
    elapsed: float = 0

    def percentile(self, share: float) -> float:
        return sorted(self.seconds)[int(share * (len(self.seconds) - 1))]

    def those(self, ended: bool) -> "Clicks":
        return Clicks([seconds for seconds, last in zip(self.seconds, self.ended, strict=True) if last == ended])

    @property
    def rate(self) -> float:
        return len(self.seconds) / self.elapsed


class Crowd:
    def __init__(self, discord: Loopback, seats: Sequence[Seat], endings: float = 0) -> None:
        """The bare bot's boards never end, so after that share of its clicks the person starts a new one."""
        self._discord, self._rng, self._endings = discord, Random(0), endings
        self._waiting = deque(seats)

    async def sit_down(self) -> None:
        for seat in self._waiting:
            await self._challenge(seat)

    async def at_rate(self, per_second: int, seconds: float) -> Clicks:
        """Clicks go out by the clock, however slowly they are answered."""
        clicks, start = Clicks(), time.monotonic()
        async with asyncio.TaskGroup() as group:
            for number in range(int(per_second * seconds)):
                await asyncio.sleep(start + number / per_second - time.monotonic())
                group.create_task(self._click(clicks))
        clicks.elapsed = time.monotonic() - start
        return clicks

    async def flat_out(self, total: int, at_once: int = 50) -> Clicks:
        clicks, start, numbers = Clicks(), time.monotonic(), iter(range(total))

        async def keep_clicking() -> None:
            for _ in numbers:
                await self._click(clicks)

        await asyncio.gather(*(keep_clicking() for _ in range(at_once)))
        clicks.elapsed = time.monotonic() - start
        return clicks

    async def _click(self, clicks: Clicks) -> None:
        seat = self._waiting.popleft()
        click = self._discord.click(seat.board, self._rng.choice(_free(seat.board)), plant=False)
        try:
            shown = await click.reply()
        except Unanswered:
            shown = None
        if shown is seat.board:
            clicks.seconds.append(click.reply_latency)
            clicks.ended.append(not _free(seat.board))
        clicks.late += click.latency is None or click.latency > 3
        clicks.missed += shown is not seat.board or click.reply_latency > 3
        # Starting the next match is work for the bot too, though it counts as no click.
        if not _free(seat.board) or (self._endings and self._rng.random() < self._endings):
            await self._challenge(seat)
        if len(clicks.seconds) % 1000 == 0:
            self._discord.forget(older_than=TIMEOUT)
        self._waiting.append(seat)

    async def _challenge(self, seat: Seat) -> None:
        options = {"game": seat.game} if seat.game else {}
        seat.board = await self._discord.slash(seat.user, "ttt challenge", guild=seat.guild, **options).reply()


def _free(board: Any) -> list[Any]:
    return [button for button in board.buttons if button.emoji in FREE and not button.disabled]
