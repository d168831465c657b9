"""One scripted server, living through the real core on a real database, with a clock that jumps."""

import asyncio
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.half_year.members import FOUR, visitor
from bot.base.servers import Person
from bot.core import Core
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from bot.features.reports.logic import Reports
from tests import cores

SERVER, FIRST_ID, MATCHES_A_DAY = 7, 1000, 15
DAY, WAKING_HOURS, CHORES_AFTER = 86_400, 16 * 3600, 15


class Day(NamedTuple):
    winners: list[int]
    """One entry for each match that a person won."""
    place: int
    out_of: int
    strength: int
    seconds: float
    """Of CPU, without the members' own thinking."""


class Life(NamedTuple):
    days: list[Day]
    finders: int
    """How many patterns `/ttt brain` credits to a person."""


def live(days: int, seed: int, keep: Path | None = None) -> Life:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_live(Path(keep or folder, f"half-year-{seed}.db"), days, seed))


async def _live(path: Path, days: int, seed: int) -> Life:
    clock, rng, lived = cores.Clock(), Random(seed), []
    born = clock.now
    async with cores.running_core(path, clock, seed) as core:
        for day in range(days):
            winners, seconds = [], Counter(bot=-time.process_time())
            for second in sorted(rng.uniform(0, WAKING_HOURS) for _ in range(MATCHES_A_DAY)):
                await _chores(core, clock, born + day * DAY + second)
                number, player, side = visitor(rng)
                person = Person(FIRST_ID + number, SERVER)
                match = await core[Lobby].challenge(person, FOUR, side)
                while match.live:
                    start, square = time.process_time(), player(match.position, rng)
                    seconds["members"] += time.process_time() - start
                    match = await core[Matches].move(person, match.id, match.revision, square)
                winners += [number] * (match.host_score == 1)
                await _chores(core, clock, clock.now + CHORES_AFTER)
            progress = await core[Reports].progress(match.brain)
            standing, cpu = progress.ascent.standing, seconds["bot"] + time.process_time() - seconds["members"]
            lived.append(Day(winners, standing.place, standing.out_of, progress.now.report.strength, cpu))
        finders = (await core[Reports].mind(match.brain)).finders
    return Life(lived, sum(patterns for person, patterns in finders if person))


async def _chores(core: Core, clock: cores.Clock, at: float) -> None:
    clock.now = max(clock.now, at)
    await core.do_chores()
    await cores.rested(core, SERVER)
