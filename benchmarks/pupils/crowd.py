"""The core's time for a click, in a server with one pupil and in one with a thousand."""

import asyncio
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from statistics import median

from bot.base.servers import Person
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from bot.features.pupil.pupils import Pupils
from learner.games.board import Side
from storage.matches import Kind
from tests import cores

PUPILS, ROUNDS = 1000, 200
OWNER = Person(5, 7)


def measure() -> dict[str, tuple[float, float]]:
    """Median milliseconds, alone and in the crowd."""
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_measure(Path(folder, "quiet.db"), Path(folder, "crowded.db")))


async def _measure(*paths: Path) -> dict[str, tuple[float, float]]:
    async with (
        cores.running_core(paths[0], cores.Clock()) as quiet,
        cores.running_core(paths[1], cores.Clock()) as crowded,
    ):
        await crowded.db.write(cores.enrol_crowd, OWNER.server, PUPILS)
        times: dict[str, tuple[list[float], list[float]]] = {}

        async def timed(name: str, seat: int, click: Callable[[], Awaitable[object]]) -> object:
            start, result = time.perf_counter(), await click()
            times.setdefault(name, ([], []))[seat].append(1000 * (time.perf_counter() - start))
            return result

        async def click_around(seat: int, core) -> None:
            for name, start in (
                ("A move against the shared brain", lambda: core[Lobby].challenge(OWNER, cores.CLASSIC, Side.X)),
                ("A move against a pupil", lambda: core[Pupils].sit_down(OWNER, cores.CLASSIC, Kind.PRIVATE)),
            ):
                row = (await start()).row
                square = 0 if 0 not in row.moves else 1
                row = (
                    await timed(name, seat, lambda r=row, s=square: core[Matches].move(OWNER, r.id, r.revision, s))
                ).row
                await core[Matches].resign(OWNER, row.id, row.revision)
            await timed("A pupil's card", seat, lambda: core[Pupils].report(OWNER, cores.CLASSIC))
            await timed("The ranking", seat, lambda: core[Pupils].ranking(OWNER, cores.CLASSIC))

        for core in quiet, crowded:
            for _ in range(10):
                await cores.teach_pupil(core, OWNER, cores.BAIT)
            await cores.rested(core, OWNER.server)
        for _ in range(ROUNDS):
            for seat, core in enumerate((quiet, crowded)):
                await click_around(seat, core)
    return {name: (median(alone), median(among)) for name, (alone, among) in times.items()}
