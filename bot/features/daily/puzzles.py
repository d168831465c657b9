"""The daily puzzle: one for the whole server, which each member solves in private."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import NamedTuple

from bot.base.limits import Once
from bot.base.refusals import Reason, Refusal
from bot.base.servers import DIRECT_MESSAGES, Person
from bot.core import Core, Part
from bot.features.daily import posing
from bot.features.daily.calendar import Calendar
from bot.features.daily.posing import RULES
from bot.school.pool import Urgency
from bot.school.saving import damage_refused, is_foreign
from storage import days, puzzles, servers
from storage.days import Day
from storage.pace import WEEK
from storage.puzzles import Attempt, Puzzle
from storage.sessions import Session, Writer

TRIES = 3


class Sitting(NamedTuple):
    """One person, at one day's puzzle."""

    day: Day
    puzzle: Puzzle
    attempt: Attempt
    brain_record: tuple[int, int]
    """How many the brain has solved, and how many it has sat."""
    streak: int
    former_streak: int
    """Theirs, as it stood when they sat down, and at its latest length before today."""

    @property
    def solved(self) -> bool:
        return self.attempt.streak > 0

    @property
    def over(self) -> bool:
        return self.solved or self.attempt.failed >= TRIES

    @property
    def step(self) -> int:
        """It grows with each move, so that a stale click shows."""
        return self.attempt.failed * RULES.size + len(self.attempt.line)


class Puzzles(Part):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._posing = Once[Puzzle]()

    async def of_day(self, day: Day) -> Puzzle:
        """It is found, and the brain sits it, when it is first wanted."""
        return await self._db.look_up(puzzles.of_day, day) or await self._posing.join(day[:2], partial(self._pose, day))

    async def _pose(self, day: Day) -> Puzzle:
        server, seed = day.server, f"{day.server} {day.number}"
        most = 0 if server == DIRECT_MESSAGES else posing.RECENT_GAMES  # There, games are private.
        recent = await self._db.read(puzzles.unused_games, server, RULES.key, self._clock() - WEEK, most)
        puzzle = await self._pool.run(server, Urgency.WANTED, posing.find, posing.LENGTHS[day.weekday], recent, seed)
        brain = await self._brains.find(server, RULES, await self._servers.method(server))
        # A brain that is damaged, or whose method cannot play this game, costs nobody their puzzle.
        with suppress(Refusal), damage_refused(brain):
            sit = partial(posing.solved_by, await self._brains.stored(brain), puzzle, seed)
            solved = await self._pool.run(server, Urgency.WANTED, sit, foreign=is_foreign(brain))
            puzzle = puzzle._replace(solved=solved)
        await self._db.write(puzzles.add, day, puzzle)
        return await self._db.read(puzzles.of_day, day) or puzzle

    async def sit_down(self, person: Person) -> Sitting:
        day = await self._core[Calendar].today(person.server)
        return await self._db.read(_sitting, day, await self.of_day(day), person.id)

    async def move(self, person: Person, number: int, step: int, square: int) -> Sitting:
        """A click on a board that is out of date changes nothing."""
        sitting = await self.sit_down(person)
        puzzle, was = sitting.puzzle, sitting.attempt
        if sitting.over or (number, step) != (sitting.day.number, sitting.step):
            return sitting
        if square not in RULES.legal_moves(posing.position_in(puzzle, was.line)):
            raise Refusal(Reason.TAKEN)
        if line := posing.continued(puzzle, was.line, square):
            attempt = was._replace(line=line, wrong=b"")
        else:
            last = was.failed + 1 == TRIES
            shown = posing.solution(puzzle) if last else b""
            attempt = was._replace(failed=was.failed + 1, line=shown, wrong=was.line + bytes([square]))
        return await self._db.write(_advance, sitting, attempt, self._clock())

    @asynccontextmanager
    async def sharing(self, person: Person, number: int) -> AsyncIterator[Sitting]:
        """A result counts as shared from now on, unless the block fails to post it."""
        sitting = await self.sit_down(person)
        if number != sitting.day.number or not sitting.over:
            raise Refusal(Reason.PUZZLE_OVER)
        if sitting.attempt.shared:
            raise Refusal(Reason.ALREADY_SHARED)
        shared = await self._db.write(_advance, sitting, sitting.attempt._replace(shared=True), self._clock())
        try:
            yield sitting
        except Exception:
            await self._db.write(_advance, shared, sitting.attempt, self._clock())
            raise

    async def streak(self, server: int, person: int) -> int:
        day = await self._core[Calendar].glance(server)
        stumped = (await self._db.read(puzzles.attempt, day, person)).failed >= TRIES
        return 0 if stumped else await self._db.read(puzzles.streak, day, person)


def _sitting(db: Session, day: Day, puzzle: Puzzle, person: int) -> Sitting:
    streaks = puzzles.streak(db, day, person), puzzles.former_streak(db, day, person, TRIES)
    return Sitting(day, puzzle, puzzles.attempt(db, day, person), puzzles.brain_record(db, day.server), *streaks)


def _advance(db: Writer, sitting: Sitting, attempt: Attempt, now: float) -> Sitting:
    day = sitting.day
    if puzzles.attempt(db, day, attempt.person) != sitting.attempt:  # They have it open twice.
        raise Refusal(Reason.STALE)
    won = RULES.outcome(posing.position_in(sitting.puzzle, attempt.line)) and attempt.failed < TRIES
    if won and not sitting.solved:
        attempt = attempt._replace(streak=puzzles.streak(db, day, attempt.person) + 1)
        days.extend_streak(db, day)
    puzzles.save(db, day, attempt)
    servers.note_play(db, day.server, now)
    return sitting._replace(attempt=attempt)
