"""One scripted server, living through the real core on a real database, with a clock that jumps."""

import asyncio
import tempfile
from collections.abc import Iterable
from datetime import timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.month.members import CLASSIC, Members
from bot.base.servers import Person
from bot.core import Core
from bot.features.admin.logic import Admin
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from bot.features.reports.logic import Reports
from learner.games.board import Squares, trace
from learner.training.brain import Milestone
from tests import cores

SERVER, FIRST_ID = 7, 1000
DAY, WAKING_HOURS, QUIET = 86_400, 16 * 3600, 301
MONTH, LAST_DAY = 30, 45


class Month(NamedTuple):
    """The counts are of the first 30 days. A day is None if it had not come by the 45th."""

    wins: int
    winners: int
    lines_seen_in_matches: int
    unbeatable: int | None
    flawless: int | None


def live(matches_a_day: int, seed: int, pace: str = "normal") -> Month:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_live(Path(folder, "noughty.db"), matches_a_day, seed, pace))


async def _live(path: Path, matches_a_day: int, seed: int, pace: str) -> Month:
    clock, rng, members = cores.Clock(), Random(seed), Members()
    born, winners, first_seen, days = clock.now, [], {}, {}

    def see(shapes: Iterable[Squares], in_match: bool) -> None:
        for shape in shapes:
            first_seen.setdefault(shape, in_match)

    async with cores.running_core(path, clock, seed) as core:
        await core[Admin].configure(SERVER, pace=pace)
        for day in range(1, LAST_DAY + 1):
            for second in sorted(rng.uniform(0, WAKING_HOURS) for _ in range(matches_a_day)):
                start = born + (day - 1) * DAY + second
                if start > clock.now + QUIET:
                    await _quiet_spell(core, clock, start)
                    see(await _lines_met(core), in_match=False)
                clock.now = start
                number, member, side = members.visitor(rng)
                person = Person(FIRST_ID + number, SERVER)
                match = await core[Lobby].challenge(person, CLASSIC, side)
                while match.live:
                    square = member.move(match.position, rng)
                    match = await core[Matches].move(person, match.row.id, match.row.revision, square)
                await core.school.studied(match)
                see(CLASSIC.ending_shapes(trace(match.row.moves)[-1]), in_match=True)
                if match.row.winner == side:
                    member.won(match.row.moves, side)
                    winners += [number] * (day <= MONTH)
            days = dict.fromkeys((await core.brains.get(match.row.brain)).milestones, day) | days
            if day >= MONTH and Milestone.FLAWLESS in days:
                break
    reached = days.get(Milestone.UNBEATABLE), days.get(Milestone.FLAWLESS)
    return Month(len(winners), len(set(winners)), sum(first_seen.values()), *reached)


async def _quiet_spell(core: Core, clock: cores.Clock, until: float) -> None:
    """Of the chores, only practice: the others change no brain."""
    clock.now = until
    await core.practice.use_quiet_spells(timedelta(minutes=core.settings.quiet_minutes))
    await cores.rested(core, SERVER)


async def _lines_met(core: Core) -> set[Squares]:
    brain = await core.brains.get(await core[Reports].brain(SERVER, CLASSIC))
    return {line for ending in brain.learner.shapes.endings for line in CLASSIC.shapes_in(ending)}
