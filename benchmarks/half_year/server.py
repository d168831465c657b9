"""One scripted server, living through the real core on a real database, with a clock that jumps."""

import asyncio
import tempfile
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.half_year.members import FOUR, MEMBERS, careless, visitor
from bot.base.match import Match
from bot.base.servers import Person
from bot.core import Core
from bot.features.play import climbing
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from bot.features.reports.logic import Reports
from learner import exam
from learner.exam.judges import judge_for
from learner.exam.strength import OPENING
from learner.games.board import Player
from storage import pace, selves
from storage.brains import BrainRef
from tests import cores

SERVER, FIRST_ID = 7, 1000
DAY, SITTINGS, SITTING, CLIMBS = 86_400, 3, 5, 2 / 3
"""Each day has so many sittings of so many matches, and this share of those are climbs."""
WAKING_HOURS, QUIET = 16 * 3600, 301
NEWCOMER_DAY, NEWCOMER = 120, Person(1, SERVER)


class Played(NamedTuple):
    sort: str
    climb: bool
    score: int


class Day(NamedTuple):
    matches: list[Played]
    rungs: int
    strength: int
    practice_seconds: float


class Life(NamedTuple):
    days: list[Day]
    finders: int
    """How many patterns `/ttt brain` credits to a person."""
    newcomer: int | None
    """How many climbs a careless one needed for a first win."""
    steps: list[float]
    """At the end: each rung's score against the one below, in 200 games that no trial has seen."""
    strength: int
    games: int
    stored: int
    """In bytes, of its younger selves."""


def live(days: int, seed: int, keep: Path | None = None) -> Life:
    """The judge is switched off. It changes no brain, and would take a third of the time."""
    with tempfile.TemporaryDirectory() as folder, patch.object(type(judge_for(FOUR)), "slip", return_value=None):
        return asyncio.run(_live(Path(keep or folder, f"half-year-{seed}.db"), days, seed))


async def _live(path: Path, days: int, seed: int) -> Life:
    clock, rng, lived, newcomer = cores.Clock(), Random(seed), [], None
    born = clock.now = clock.now // DAY * DAY
    async with cores.running_core(path, clock, seed) as core:
        for day in range(1, days + 1):
            played = []
            for second in sorted(rng.uniform(0, WAKING_HOURS) for _ in range(SITTINGS)):
                clock.now = max(clock.now, born + (day - 1) * DAY + second)
                played += [await _visit(core, rng) for _ in range(SITTING)]
                await _quiet_spell(core, clock)
            if day == NEWCOMER_DAY:
                newcomer = await _first_win(core, rng)
            ref = await core[Reports].brain(SERVER, FOUR)
            rungs, progress = await core.db.read(climbing.rungs, ref), await core[Reports].progress(ref)
            spent = await core.db.read(pace.seconds_spent, SERVER, clock.now)
            lived.append(Day(played, len(rungs), progress.now.report.strength, spent))
        finders = sum(patterns for person, patterns in (await core[Reports].mind(ref)).finders if person)
        last = (await core.school.exams.check_up(ref, afresh=True))[-1]
        stored = await core.db.read(selves.size, ref.id)
        return Life(lived, finders, newcomer, await _steps(core, ref), last.report.strength, last.games, stored)


async def _visit(core: Core, rng: Random) -> Played:
    number, player, side = visitor(rng)
    person, climb = Person(FIRST_ID + number, SERVER), rng.random() < CLIMBS
    match = await (core[Lobby].climb(person, FOUR) if climb else core[Lobby].challenge(person, FOUR, side))
    return Played(MEMBERS[number], climb, await play_out(core, person, match, player, rng))


async def _first_win(core: Core, rng: Random) -> int:
    climbs = 1
    while await play_out(core, NEWCOMER, await core[Lobby].climb(NEWCOMER, FOUR), careless, rng) < 1:
        climbs += 1
    return climbs


async def play_out(core: Core, person: Person, match: Match, player: Player, rng: Random) -> int:
    while match.live:
        match = await core[Matches].move(person, match.id, match.revision, player(match.position, rng))
    await cores.rested(core, SERVER)
    return match.host_score


async def _quiet_spell(core: Core, clock: cores.Clock) -> None:
    clock.now += QUIET
    await core.do_chores()
    await cores.rested(core, SERVER)


async def _steps(core: Core, ref: BrainRef) -> list[float]:
    brains = [await core.brains.get(ref, rung.name) for rung in await core.db.read(climbing.rungs, ref)]
    results = (
        exam.mean(exam.series(FOUR, lower.candidate(), 100, OPENING, upper.candidate(), seed=100))
        for lower, upper in pairwise(brains)
    )
    return [rates.win + rates.draw / 2 for rates in results]
