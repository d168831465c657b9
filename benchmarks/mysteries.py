"""A scripted solver races the bot through week-long mysteries, in the real core: `python -m benchmarks.mysteries`."""

import asyncio
import tempfile
from collections import deque
from functools import partial
from itertools import combinations
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.learning.raising import each
from bot.base.servers import Person
from bot.core import Core
from bot.features.mystery.seasons import Seasons
from bot.features.mystery.sleuthing import Sleuthing
from bot.features.play.matches import Matches
from bot.terminal.racing import spread
from learner.games.board import Squares, set_of
from learner.games.mysteries import SQUARES
from learner.games.patterns import Pattern, extent, pattern_in, turnings
from storage.pace import DAY
from tests import cores

SERVER, SOLVER, FIRST_ID = 7, 99, 1000
SEASONS, DAYS, TICKS_A_DAY, MATCHES_A_DAY = range(30), 7, 4, 2
NOTICES, REMEMBERED = 0.5, 3
"""The solver's chance of seeing a pattern each time that it looks at an ending, and the endings that it looks at."""


class Race(NamedTuple):
    """A day is None if it never came."""

    matches: int | None
    solver_day: int | None
    rival_day: int | None
    solver_first: bool


class Solver:
    """Moves at random, never peeks, and reads only its own latest endings, in which it overlooks things.

    After each match it guesses the most compact pattern that, turned somehow, it has noticed through the last move of
    them all. It makes no use of draws, or of the marks that did not end a game.
    """

    def __init__(self, edge: int, rng: Random) -> None:
        self._edge, self._rng = edge, rng
        self._endings: deque[dict[Pattern, Squares]] = deque(maxlen=REMEMBERED)
        self._tried: set[Pattern] = set()

    def see(self, moves: bytes) -> None:
        last, *others = moves[::-2]
        drawings = (set_of((last, *rest)) for count in SQUARES for rest in combinations(others, count - 1))
        self._endings.append({pattern_in(drawing, self._edge): drawing for drawing in drawings})

    def guess(self) -> Squares | None:
        noticed = [{p: at for p, at in seen.items() if self._rng.random() < NOTICES} for seen in self._endings]
        latest = noticed[-1] if noticed else {}
        fits = [p for p in latest if p not in self._tried and all(turnings(p) & seen.keys() for seen in noticed)]
        if not fits:
            return None
        best = min(fits, key=lambda p: (-sum(p in seen for seen in noticed), sum(extent(p)), len(p), p))
        self._tried.add(best)
        return latest[best]


def race(others_a_day: int, seed: int) -> Race:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_race(Path(folder, "noughty.db"), others_a_day, seed))


async def _race(path: Path, others_a_day: int, seed: int) -> Race:
    clock, rng, found, rival_day = cores.Clock(), Random(seed), None, None
    async with cores.running_core(path, clock, seed) as core:
        season, _ = await core[Seasons].look(SERVER)
        solver, person, start = Solver(season.rules.rows, Random(seed)), Person(SOLVER, SERVER), clock.now
        for tick in range(DAYS * TICKS_A_DAY):
            day, clock.now = 1 + tick // TICKS_A_DAY, start + (tick + 0.01) * DAY / TICKS_A_DAY
            await core.do_chores()
            await cores.rested(core, SERVER)
            if tick % TICKS_A_DAY == 2:  # Everyone plays in the evening, and the solver last of all.
                for other in range(others_a_day if not rival_day else 0):
                    await _play(core, Person(FIRST_ID + other, SERVER), rng)
                for _ in range(MATCHES_A_DAY):
                    if not found and (sleuth := await _investigate(core, person, solver, rng)):
                        found = sleuth, day
            if not rival_day and (await core[Seasons].running(SERVER, 1)).solved_in:
                rival_day = day
            if found and rival_day:
                break
    return Race(found[0].matches, found[1], rival_day, found[0].first) if found else Race(None, None, rival_day, False)


async def _investigate(core: Core, person: Person, solver: Solver, rng: Random):
    if (match := await _play(core, person, rng)).row.winner is not None:
        solver.see(match.row.moves)
    while not (await core[Sleuthing].notebook(person, 1)).obstacle and (drawing := solver.guess()):
        if (sleuth := (await core[Sleuthing].guess(person, 1, drawing)).sleuth).matches:
            return sleuth
    return None


async def _play(core: Core, person: Person, rng: Random):
    match = await core[Sleuthing].sit_down(person, 1)
    while match.live:
        square = rng.choice(match.rules.legal_moves(match.position))
        match = await core[Matches].move(person, match.row.id, match.row.revision, square)
    return await cores.studied(core, match)


def main() -> None:
    print("| Others' matches | Solver's matches | Solver's day | Bot's day | Bot in time | Bot first | Solver first |")
    print("|---" * 7 + "|")
    for others in 0, 15:
        matches, solver_days, rival_days, firsts = zip(*each(partial(race, others), SEASONS), strict=True)
        figures = [spread(matches, DAYS * MATCHES_A_DAY), spread(solver_days, DAYS), spread(rival_days, DAYS)]
        ahead = [day and not first for day, first in zip(rival_days, firsts, strict=True)]
        counts = [f"{sum(map(bool, column))} of {len(SEASONS)}" for column in (rival_days, ahead, firsts)]
        print(f"| {others} | {' | '.join(figures + counts)} |", flush=True)


if __name__ == "__main__":
    main()
