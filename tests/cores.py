"""A real core on a real database, with a clock that the test moves and its heavy work done in place."""

import asyncio
from contextlib import aclosing, asynccontextmanager
from random import Random

from bot.app import assemble
from bot.base.games import unborn
from bot.base.settings import Settings
from bot.features.admin.logic import Admin
from bot.features.mystery.sleuthing import Sleuthing
from bot.features.play import climbing
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from bot.features.pupil.pupils import Pupils
from bot.features.reports.logic import Reports
from bot.school.pool import Pool
from bot.school.practice import Run
from bot.school.school import Course, Purpose
from bot.school.sparring import PracticeJob
from bot.school.study import RANKED_AGES
from bot.school.workers import Runner
from learner.games.board import Side, after
from learner.games.opponents import minimax_options
from learner.games.patterns import Design
from learner.games.rules import built_in
from storage import brains, pupils, seasons
from storage.database import open_for_writing
from storage.matches import Kind
from storage.pace import DAY
from tests import grown

CLASSIC = built_in("classic")

# O answers a corner with the edge beside it, which loses by force, and is then allowed to win.
BAIT = (0, 1, 3, 4, 8, 7)
# The same blunder on another edge.
OTHER_BAIT = (8, 7, 5, 4, 0, 1)
# Three squares round a corner, turned any way.
CORNER = Design(edge=4, drawing=0b1_0011, turns=True, wins=True)


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


@asynccontextmanager
async def running_core(path, clock, seed=0, stopwatch=None, worker=Runner, **settings):
    async with (
        open_for_writing(path) as db,
        aclosing(assemble(db, Settings(db=path, **settings), Pool(worker), clock, Random(seed), stopwatch)) as core,
    ):
        yield core


async def practise(core, server, games, rules=CLASSIC, method="discovery"):
    ref = await core.practice.prepare(server, rules, method, job := PracticeJob(games, rng=Random(0)))
    await rested(core, server)
    if games >= 30 and not (await core.brains.get(ref)).games:
        await core.school.save(ref, grown.checkpoint(rules, method, games))
    else:
        await run_out(core, ref, job)


async def run_out(core, ref, job):
    """An admin's run, with the test's own seed and brain."""
    await core.practice.wait_for(core.practice._start(Run(ref, Purpose.SELFPLAY, job, number=-1)))


async def rested(core, server):
    """Wait until the school has nothing more to do for a server."""
    while tasks := [task for course, task in core.school.courses.items() if course[0] == server]:
        await asyncio.wait(tasks)


async def with_rungs(core, server, rules=CLASSIC):
    """For a test with the mark `trials`."""
    await core.trials.resume()
    await rested(core, server)
    return await core.db.read(climbing.rungs, await core[Reports].brain(server, rules))


async def studied(core, match):
    """With its notes, and with the checkup that follows them."""
    match = await core.school.studied(match)
    if checkup := core.school.courses.get(Course.of(match.brain, Purpose.CHECKUP)):
        await asyncio.wait([checkup])
    return match


async def take_back(core, server, teacher):
    return await (await core[Admin].take_back(server, teacher))


async def progress(core, server, rules=CLASSIC, method=None):
    return await core[Reports].progress(await core[Reports].brain(server, rules, method))


async def teach(core, person, moves, times=1, side=Side.O, rules=CLASSIC):
    for _ in range(times):
        match = await play_out(core, person, await core[Lobby].start_lesson(person, rules, side), moves)
    return match


async def play_out(core, person, match, moves):
    for square in moves:
        match = await core[Matches].move(person, match.row.id, match.row.revision, square)
    return await studied(core, match)


async def teach_pupil(core, person, moves, rules=CLASSIC):
    return await play_out(core, person, await core[Pupils].sit_down(person, rules, Kind.LESSON), moves)


async def play_mystery(core, person, season=1):
    """A whole match, in which the person takes the first free square."""
    return await _take_first_squares(core, person, await core[Sleuthing].sit_down(person, season))


def enrol_crowd(db, server, count):
    """Other people's pupils, each with all its grades. For `Database.write`."""
    for person in range(10_000, 10_000 + count):
        pupil = brains.create_like(db, unborn(server, CLASSIC, "discovery", person), Clock.now)
        for age in RANKED_AGES:
            pupils.add_grade(db, pupil.id, age, person * age % 101)


async def plant_mystery(core, server, rules):
    """A first season with these rules."""
    now = core.clock()
    await core.db.write(seasons.begin, seasons.SeasonRow(server, 1, rules.key, "", None, now, now + 7 * DAY))


def best_move(position):
    options = minimax_options(CLASSIC, position)
    return next((square for square in options if CLASSIC.outcome(after(position, square))), options[0])


async def play(core, person, side=Side.X, rules=CLASSIC):
    """A whole match, in which the person takes the first free square."""
    return await _take_first_squares(core, person, await core[Lobby].challenge(person, rules, side))


async def _take_first_squares(core, person, match):
    while match.live:
        square = match.rules.legal_moves(match.position)[0]
        match = await core[Matches].move(person, match.row.id, match.row.revision, square)
    return await studied(core, match)
