"""A real core on a real database, with a clock that the test moves and its heavy work done in place."""

import math
from contextlib import asynccontextmanager
from functools import cache
from random import Random

from bot.core.batches import Drill, Stored, Workout
from bot.core.trainer import Purpose
from bot.core.wiring import Core
from bot.core.workers import Inline
from bot.settings import Settings
from learner.board import Side, after, legal_moves
from learner.opponents import minimax_options
from learner.rules import built_in
from storage.brains import BrainRef
from storage.database import open_for_writing

CLASSIC = built_in("classic")

# O answers a corner with the edge beside it, which loses by force, and is then allowed to win.
BAIT = (0, 1, 3, 4, 8, 7)
# The same blunder on another edge.
OTHER_BAIT = (8, 7, 5, 4, 0, 1)


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


@asynccontextmanager
async def running_core(path, clock, seed=0, **settings):
    async with open_for_writing(path) as db:
        core = Core(db, Settings(db=path, **settings), Inline(), Inline(), clock, Random(seed))
        async with core.training():
            yield core


async def practise(core, server, games, rules=CLASSIC, method="discovery"):
    drill = Drill(games, rng=Random(0))
    ref = await core.practice.prepare(server, rules, method, drill)
    if games >= 100 and not (await core.brains.get(ref)).games:
        await core.brains.save(ref, _raised(rules, method, games))
    else:
        await core.trainer.submit(ref, Purpose.SELFPLAY, drill).ended.wait()


@cache
def _raised(rules, method, games):
    """Many tests start from the same long run of practice, so it is played once."""
    workout = Workout(Stored(BrainRef(0, 0, rules.key, method, 1), None), Drill(games, rng=Random(0)))
    workout.practise(math.inf)
    return workout.harvest()


async def rested(core, server):
    """Wait until the trainer has nothing more to do for a server."""
    while runs := core.trainer.runs(server):
        await runs[0].ended.wait()


async def progress(core, server, rules=CLASSIC, method=None):
    return await core.reports.progress(await core.reports.brain(server, rules, method))


async def teach(core, person, moves, times=1, side=Side.O, rules=CLASSIC):
    for _ in range(times):
        match = await core.lobby.start_lesson(person, rules, side)
        for square in moves:
            match = await core.matches.move(person, match.row.id, match.row.revision, square)
    return match


def best_move(position):
    options = minimax_options(CLASSIC, position)
    return next((square for square in options if CLASSIC.outcome(after(position, square))), options[0])


async def play(core, person, side=Side.X, rules=CLASSIC):
    """A whole match, in which the person takes the first free square."""
    match = await core.lobby.challenge(person, rules, side)
    while match.live:
        square = legal_moves(match.position, rules.size)[0]
        match = await core.matches.move(person, match.row.id, match.row.revision, square)
    return match
