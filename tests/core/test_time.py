"""Downtime, and clocks that jump."""

import sqlite3
from contextlib import closing

import pytest

from bot.base.limits import RateLimit
from bot.base.refusals import Refusal
from bot.base.servers import LOCAL, Person
from bot.features.admin.logic import Admin
from bot.features.daily import skipping
from bot.features.mystery.seasons import Seasons
from bot.features.play.allowances import MAX_OPEN_MATCHES
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from bot.features.pupil.pupils import Pupils
from bot.features.reports.logic import Reports
from learner.games.board import Side
from storage.matches import Status
from storage.pace import DAY
from storage.sessions import Session
from tests import cores
from tests.cores import BAIT, CLASSIC

SERVER, LEFT = 7, 8
ADA = Person(100, SERVER)
HOUR, YEAR = 3600, 365 * DAY


class Wall(cores.Clock):
    """A clock that can be set, beside a stopwatch that only counts the time that passes."""

    lived = 0.0

    def wait(self, seconds):
        self.now += seconds
        self.lived += seconds

    def stopwatch(self):
        return self.lived


@pytest.fixture
def clock():
    return Wall()


def running(path, clock):
    return cores.running_core(path, clock, stopwatch=clock.stopwatch)


async def begun(core):
    return await cores.play_out(core, ADA, await core[Lobby].challenge(ADA, CLASSIC, Side.X), [4])


async def status(core, match):
    return (await core[Matches].current(ADA, match.row.id)).row.status


async def with_things_to_lose(core):
    await cores.teach_pupil(core, ADA, BAIT)
    await core[Seasons].look(SERVER)
    await core[Admin].configure(LEFT, lesson_cap=5)
    await core.servers.note_membership({SERVER, LEFT}, lambda id: True)
    await core.servers.note_membership({SERVER}, lambda id: True)
    await chores(core)


async def chores(core):
    core.servers.membership_known = True
    await core.do_chores()
    await cores.rested(core, SERVER)


async def nothing_is_lost(core):
    return (await core[Pupils].find(ADA, CLASSIC)).id and (await core.servers.settings(LEFT)).lesson_cap == 5


async def test_downtime_costs_nobody_a_match_and_then_the_hour_starts_again(path, clock):
    async with running(path, clock) as core:
        match = await begun(core)
    clock.wait(5 * HOUR)
    async with running(path, clock) as core:
        await chores(core)
        clock.wait(HOUR - 1)
        await chores(core)
        assert await status(core, match) is Status.OPEN
        clock.wait(1)
        await chores(core)
        assert (await core[Matches].get(ADA, match.row.id)).row.status is Status.EXPIRED


async def test_a_jump_ahead_and_back_ends_deletes_and_locks_nothing(path, clock):
    async with running(path, clock) as core:
        await core[Admin].configure(SERVER, pace="fast", lesson_cap=2)
        await with_things_to_lose(core)
        match, start = await begun(core), clock.now

        clock.now += YEAR
        assert await status(core, match) is Status.OPEN  # Even before any chore has run.
        assert (await core[Seasons].look(SERVER))[0].ends_at == pytest.approx(clock.now + 7 * DAY)
        await chores(core)
        await cores.teach(core, ADA, BAIT, times=2)
        await cores.play(core, ADA)
        await core.practice.watch(SERVER, CLASSIC)

        clock.now -= YEAR
        await chores(core)
        assert await nothing_is_lost(core)
        assert (await core[Seasons].running(SERVER, 1)).ends_at == pytest.approx(start + 7 * DAY)
        assert (await core[Reports].leaderboard(match.row.brain)).this_month
        before = (await core.practice.watch(SERVER, CLASSIC)).practised.after.practice_games
        clock.wait(DAY + 1)
        await chores(core)
        assert (await core.brains.get(match.row.brain)).practice_games > before
        await cores.teach(core, ADA, BAIT)


async def test_a_start_with_the_clock_a_year_ahead_deletes_nothing(path, clock):
    async with running(path, clock) as core:
        await with_things_to_lose(core)
    for jump in YEAR, -YEAR:
        clock.now += jump
        async with running(path, clock) as core:
            await chores(core)
            assert await nothing_is_lost(core)
            assert (await core[Seasons].look(SERVER))[0].ends_at == pytest.approx(clock.now + 7 * DAY)


def test_a_limit_survives_a_clock_that_is_put_back(clock):
    limit = RateLimit(1, 45, clock)
    clock.now += YEAR
    limit.spend("ada")
    clock.now -= YEAR
    limit.spend("ada")
    with pytest.raises(Refusal) as refused:
        limit.spend("ada")
    assert refused.value.detail == 45


async def test_the_lesson_cap_comes_back_after_a_day(path, clock):
    async with running(path, clock) as core:
        await core[Admin].configure(SERVER, lesson_cap=1)
        await cores.teach(core, ADA, BAIT)
        clock.wait(DAY - 1)
        with pytest.raises(Refusal):
            await cores.teach(core, ADA, BAIT)
        clock.wait(2)
        assert (await cores.teach(core, ADA, BAIT)).row.learned == 2


async def test_a_day_without_discord_costs_no_match_no_day_of_a_mystery_and_no_day_of_grace(path, clock):
    async with running(path, clock) as core:
        await with_things_to_lose(core)
        match, before = await begun(core), await core.db.read(Session.value, "SELECT max(left_at) FROM servers")
        core.timekeeper.lose_touch(0)
        for _ in range(26):
            clock.wait(HOUR)
            await chores(core)
        await core.timekeeper.regain_touch(0)
        await chores(core)
        assert await status(core, match) is Status.OPEN
        assert (await core[Seasons].look(SERVER))[0].ends_at == pytest.approx(clock.now + 7 * DAY, abs=1)
        assert await core.db.read(Session.value, "SELECT max(left_at) FROM servers") == before + 26 * HOUR
        clock.wait(HOUR)
        assert await status(core, match) is Status.EXPIRED


async def test_skipping_a_day_ages_open_boards_too(core):
    match = await core[Lobby].challenge(ADA._replace(server=LOCAL), CLASSIC, Side.X)
    await skipping.skip_a_day(core)
    assert (await core[Matches].stored(match.id)).status is Status.EXPIRED


async def test_boards_that_outlast_downtime_still_count_towards_the_limit(path, clock):
    async with running(path, clock) as core:
        for _ in range(MAX_OPEN_MATCHES):
            await core[Lobby].challenge(ADA, CLASSIC, Side.X)
    clock.wait(5 * HOUR)
    async with running(path, clock) as core:
        await chores(core)
        with pytest.raises(Refusal):
            await core[Lobby].challenge(ADA, CLASSIC, Side.X)


async def test_an_hour_in_which_nothing_can_be_stored_costs_no_match(path, clock):
    async with running(path, clock) as core:
        match = await begun(core)
        await chores(core)
        with closing(sqlite3.connect(path, isolation_level=None)) as other:
            other.execute("ALTER TABLE upkeep RENAME TO out_of_reach")
            for _ in range(70):
                clock.wait(60)
                await core.do_chores()
            other.execute("ALTER TABLE out_of_reach RENAME TO upkeep")
        await chores(core)
        assert await status(core, match) is Status.OPEN
