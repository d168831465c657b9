from itertools import count
from types import SimpleNamespace

import pytest

from bot.base.servers import Person
from bot.features.admin.logic import Admin
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from bot.school import sparring
from bot.school.rations import DAILY_SECONDS
from learner.games.board import Side
from learner.games.rules import built_in
from tests.cores import BAIT, CLASSIC, play, practise, progress, rested, running_core, teach

ADA = Person(100, 7)
MINUTE, DAY = 60, 86_400


async def practised_after(core, clock, seconds):
    clock.now += seconds
    await core.do_chores()
    await rested(core, ADA.server)
    return (await progress(core, ADA.server)).now.practice_games


@pytest.fixture(autouse=True)
async def fast(path, clock):
    """Most of these tests are about when it practises, which is the same at any pace."""
    async with running_core(path, clock) as core:
        await core[Admin].configure(ADA.server, pace="fast")


@pytest.mark.parametrize(("pace", "games"), [("off", 0), ("slow", 1), ("normal", 2), ("fast", 20)])
async def test_a_first_visit_earns_practice_once_it_is_quiet(core, clock, pace, games):
    await core[Admin].configure(ADA.server, pace=pace)
    await play(core, ADA)
    await play(core, ADA)
    await teach(core, ADA, BAIT)
    assert await practised_after(core, clock, 5 * MINUTE - 1) == 0
    assert await practised_after(core, clock, 1) == games
    assert await practised_after(core, clock, 60 * MINUTE) == games


async def test_matches_earn_practice_only_after_the_first_fortnight(core, clock):
    await core[Admin].configure(ADA.server, pace="normal", method="table")
    totals = []
    for _ in range(15):
        await play(core, ADA)
        await play(core, ADA)
        totals.append(await practised_after(core, clock, 10 * MINUTE))
        clock.now += DAY
    assert totals == [*range(2, 29, 2), 28 + 2 * 4 + 20]


async def test_four_in_a_row_has_the_same_pace(core, clock):
    await core[Admin].configure(ADA.server, pace="normal", method="table")
    totals = []
    for wait in 0, 14 * DAY:
        clock.now += wait
        await play(core, ADA, rules=built_in("7x6"))
        await practised_after(core, clock, 5 * MINUTE)
        totals.append((await progress(core, ADA.server, built_in("7x6"))).now.practice_games)
    assert totals == [2, 2 + 4 + 20]


async def test_a_server_gets_its_share_of_cpu_a_day_and_takes_none_of_anothers(core, clock, monkeypatch):
    monkeypatch.setattr(sparring, "STEP_SECONDS", 0)  # So a step is one game,
    monkeypatch.setattr(sparring, "time", SimpleNamespace(process_time=count().__next__))  # and takes a second.
    bob, misere = Person(101, 8), built_in("misere")
    for server in ADA.server, bob.server:
        await core[Admin].configure(server, pace="fast", method="table")
    for person, rules in [(ADA, CLASSIC), (ADA, misere)] * 3 + [(bob, CLASSIC)]:
        await play(core, person, rules=rules)
    for days in 1, 2:
        for _ in range(2):
            classic = await practised_after(core, clock, 5 * MINUTE)
        other = (await progress(core, ADA.server, misere)).now.practice_games
        assert (classic + other, abs(classic - other) <= days) == (days * DAILY_SECONDS, True)
        await rested(core, bob.server)
        assert (await progress(core, bob.server)).now.practice_games == (10, 25)[days - 1]
        clock.now += DAY


async def test_any_move_breaks_the_quiet(core, clock):
    await play(core, ADA)
    match = await core[Lobby].challenge(ADA, CLASSIC, Side.X)
    clock.now += 4 * MINUTE
    await core[Matches].move(ADA, match.row.id, match.row.revision, 0)
    assert await practised_after(core, clock, 4 * MINUTE) == 0
    assert await practised_after(core, clock, MINUTE) == 10


async def test_daily_practice_lasts_a_week(core, clock):
    await play(core, ADA)
    totals = [await practised_after(core, clock, DAY) for _ in range(9)]
    assert totals == [60, 110, 160, 210, 260, 310, 310, 310, 310]


async def test_earned_practice_survives_a_restart_and_is_news_once(path, clock):
    async with running_core(path, clock) as core:
        await play(core, ADA)
    async with running_core(path, clock) as core:
        assert await practised_after(core, clock, 5 * MINUTE) == 10
        assert await practised_after(core, clock, DAY) == 60
    async with running_core(path, clock) as core:
        news = (await play(core, ADA)).notes.news
        assert news.games == 60
        assert (await play(core, ADA)).notes.news is None


async def test_it_rests_until_there_is_a_habit_to_heal(core, clock):
    await practise(core, ADA.server, 3000)
    await play(core, ADA)
    assert await practised_after(core, clock, DAY) == 3000
    assert (await play(core, ADA)).notes.news is None

    await teach(core, ADA, BAIT, times=3)
    assert await practised_after(core, clock, DAY) > 3000
    assert (await progress(core, ADA.server)).now.bad_habits
    await practise(core, ADA.server, 200)
    totals = [await practised_after(core, clock, DAY) for _ in range(4)]
    assert totals[-1] == totals[-2]
    assert (await progress(core, ADA.server)).now.report.flawless
    assert (await play(core, ADA)).notes.news.habits_healed == 1


async def test_practice_that_it_had_no_use_for_is_not_saved_up(core, clock):
    await practise(core, ADA.server, 3000)
    await play(core, ADA)
    assert await practised_after(core, clock, DAY) == 3000
    await core[Admin].configure(ADA.server, pace="slow")
    await teach(core, ADA, BAIT, times=3)
    assert await practised_after(core, clock, 5 * MINUTE) == 3000
    assert await practised_after(core, clock, DAY) == 3001


async def test_an_expiry_neither_breaks_the_quiet_nor_hastens_it(core, clock):
    await core[Lobby].challenge(ADA, CLASSIC, Side.X)
    clock.now += 59 * MINUTE
    await play(core, ADA)
    assert await practised_after(core, clock, 2 * MINUTE) == 0
    assert await practised_after(core, clock, 3 * MINUTE) == 10
