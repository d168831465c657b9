"""Days, their puzzles, streaks and news."""

from datetime import UTC, datetime

import pytest

from bot.base.notes import Rise
from bot.base.refusals import Reason, Refusal
from bot.base.servers import DIRECT_MESSAGES, Person
from bot.features.admin.logic import Admin
from bot.features.daily import posing
from bot.features.daily.calendar import Calendar
from bot.features.daily.digest import Digests
from bot.features.daily.posing import RULES
from bot.features.daily.puzzles import Puzzles
from bot.features.mystery.seasons import Seasons
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from bot.features.reports.logic import Reports
from learner.games.board import EMPTY, Side, after
from learner.games.forcing import Search
from storage import ladder, records, servers
from storage.ladder import BRAIN, Seat
from storage.pace import DAY
from storage.puzzles import Played, Source
from tests import cores

ADA, BOB, CAT = (Person(number, 7) for number in (100, 200, 300))
MONDAY = datetime(2027, 1, 18, 12, tzinfo=UTC).timestamp()
HOUR = 3600
FORK_MISSED = (2, 2, 3, 3, 6, 2, 6, 2, 6, 0, 6)
"""Columns, from 0. On move 5, X passes over two moves that would each have made three with both ends open."""


@pytest.fixture(autouse=True)
def on_a_monday(clock):
    clock.now = MONDAY


def squares(columns):
    moves, position = [], EMPTY
    for column in columns:
        [square] = [square for square in RULES.legal_moves(position) if square % 7 == column]
        moves.append(square)
        position = after(position, square)
    return bytes(moves)


async def step(core, person, right=True):
    sitting = await core[Puzzles].sit_down(person)
    puzzle, line = sitting.puzzle, sitting.attempt.line
    answers = Search(RULES).winning_moves(position := posing.position_in(puzzle, line), posing.moves_left(puzzle, line))
    square = next(square for square in RULES.legal_moves(position) if (square in answers) == right)
    return await core[Puzzles].move(person, sitting.day.number, sitting.step, square)


async def solve(core, person):
    while not (sitting := await step(core, person)).over:
        pass
    return sitting


async def share(core, person):
    async with core[Puzzles].sharing(person, 1) as sitting:
        return sitting


async def next_day(core, clock, days=1):
    for _ in range(days):
        clock.now += DAY
        await core.do_chores()
    return await core[Digests].of(await core[Calendar].glance(7))


@pytest.mark.parametrize("length", [2, 3, 4])
def test_a_puzzle_takes_just_so_many_moves_against_the_longest_defence(length):
    for seed in posing.SURE_SEED, "a", "b":
        puzzle = posing.find(length, [], seed)
        assert Search(RULES).shortest_win(posing.position_in(puzzle), 4) == length
        assert len(line := posing.solution(puzzle)) == 2 * length - 1
        assert RULES.outcome(posing.position_in(puzzle, line)).winner == len(puzzle.moves) % 2


def test_every_winning_move_is_accepted_and_no_other():
    puzzle = posing.find(2, [Played(squares(FORK_MISSED), None, 1.0)], "")
    legal = RULES.legal_moves(posing.position_in(puzzle))
    assert sorted(square % 7 for square in legal if posing.continued(puzzle, b"", square)) == [1, 4]


def test_the_brains_own_miss_comes_before_a_members():
    games = [Played(squares(FORK_MISSED), side, at) for side, at in ((Side.O, 2.0), (Side.X, 1.0))]
    found = [posing.find(2, recent, "")[2:4] for recent in (games, games[:1], [])]
    assert found == [(Source.BRAIN_MISSED, 1.0), (Source.MEMBER_MISSED, 2.0), (Source.SEEDED, None)]


@pytest.mark.parametrize(("server", "source"), [(7, Source.MEMBER_MISSED), (DIRECT_MESSAGES, Source.SEEDED)])
async def test_a_public_game_gives_one_puzzle(core, clock, server, source):
    players = [person._replace(server=server, in_company=True) for person in (ADA, BOB)]
    duel = await core[Lobby].invite(players[0], BOB.id, RULES, Side.X)
    duel = await core[Matches].accept(players[1], duel.id, duel.revision)
    for turn, square in enumerate(squares(FORK_MISSED)):
        duel = await core[Matches].move(players[turn % 2], duel.id, duel.revision, square)
    assert (await core[Puzzles].sit_down(players[0])).puzzle.source is source
    clock.now += DAY
    assert (await core[Puzzles].sit_down(players[0])).puzzle.source is Source.SEEDED


async def test_it_is_the_same_for_all_and_after_a_restart_and_harder_through_the_week(path, clock):
    week = []
    for _ in range(7):
        async with cores.running_core(path, clock) as core:
            week.append((await core[Puzzles].sit_down(ADA)).puzzle)
            if len(week) == 1:
                await cores.play(core, CAT, rules=RULES)
        async with cores.running_core(path, clock, seed=1) as core:
            assert (await core[Puzzles].sit_down(BOB)).puzzle == week[-1]
        clock.now += DAY
    assert [puzzle.length for puzzle in week] == [2, 2, 3, 3, 3, 4, 4]
    assert len({puzzle.moves for puzzle in week}) == 7


async def test_three_tries_and_a_stale_click_costs_none(core):
    first = await step(core, ADA, right=False)
    assert (await core[Puzzles].move(ADA, 1, 0, first.attempt.wrong[-1])).attempt == first.attempt
    with pytest.raises(Refusal) as refused:
        await share(core, ADA)
    assert refused.value.reason is Reason.PUZZLE_OVER
    await step(core, ADA)
    assert (await step(core, ADA, right=False)).attempt[1:3] == (2, b"")
    last = await step(core, ADA, right=False)
    assert (last.over, last.solved, last.attempt.line) == (True, False, posing.solution(last.puzzle))
    assert not (await share(core, ADA)).solved
    assert await core[Puzzles].streak(7, ADA.id) == 0


async def test_the_brain_sits_each_and_learns_nothing(core, clock):
    await cores.practise(core, 7, 40, RULES)
    ref = await core[Reports].brain(7, RULES)
    before, results = (await core.brains.get(ref)).snapshot(), []
    for _ in range(32):
        sitting = await core[Puzzles].sit_down(ADA)
        results.append(sitting.puzzle.solved)
        clock.now += DAY if sitting.day.weekday < 1 else 6 * DAY
    assert set(results) == {True, False}
    assert sitting.brain_record == (sum(results[-30:]), 30)
    assert (await core.brains.get(ref)).snapshot() == (await core.brains.stored(ref)).open().snapshot() == before


async def test_a_damaged_brain_costs_nobody_the_puzzle(core):
    await cores.practise(core, 7, 1, RULES)
    await core.db.write(lambda db: db.run("UPDATE snapshots SET data = x'00'"))
    sitting = await solve(core, ADA)
    assert (sitting.solved, sitting.puzzle.solved, sitting.brain_record) == (True, None, (0, 0))


async def test_streaks_grow_break_and_are_forgotten(core, clock):
    told = []
    for solvers in [ADA, BOB], [ADA], [BOB, ADA], [], [BOB]:
        streaks = [(await solve(core, person)).attempt.streak for person in solvers]
        digest = await next_day(core, clock)
        told.append((streaks, digest.streak, len(digest.solvers)))
    assert told == [([1, 1], 1, 2), ([2], 2, 1), ([1, 3], 3, 2), ([], 0, 0), ([1], 1, 1)]
    assert [await core[Puzzles].streak(7, person.id) for person in (ADA, BOB)] == [0, 1]
    await cores.play(core, BOB)
    await core.forgetting.forget(BOB.id)
    digest = await core[Digests].of(await core[Calendar].glance(7))
    assert (await core[Puzzles].streak(7, BOB.id), digest.solvers, digest.streak) == (0, (), 1)


async def test_a_clock_that_is_put_back_a_year_holds_up_no_puzzle(core, clock):
    await core.do_chores()
    await solve(core, ADA)
    clock.now -= 365 * DAY
    await core.do_chores()
    assert (await next_day(core, clock)).number == 2


async def posts_in(core, clock, hours):
    posts = []
    for _ in range(hours):
        clock.now += HOUR
        await core.do_chores()
        for day in await core[Calendar].to_post():
            await core[Calendar].close_post(day)
            posts.append(clock.now)
    return [f"{datetime.fromtimestamp(at, UTC):%d %H}" for at in posts]


async def test_one_post_a_day_at_the_hour_until_nobody_has_played_for_a_week(core, clock):
    await core[Admin].configure(7, announcements=5)  # Nobody has played yet.
    assert await posts_in(core, clock, 48) == ["19 09", "20 09"]
    await core[Admin].configure(7, home_hour=13)
    assert await posts_in(core, clock, 10 * 24) == ["21 13", "22 13", "23 13", "24 13", "25 13", "26 13"]
    clock.now += 6 * HOUR
    await solve(core, ADA)
    assert await posts_in(core, clock, 24) == ["31 13"]


@pytest.mark.parametrize(
    ("up", "down", "posts", "streak"),
    [
        (0, 28, ["19 17", "20 09"], 2),
        (0, 67, ["21 09", "22 09"], 2),  # It is back an hour before a day ends.
        (21, 25, ["20 11", "21 09"], 2),  # It went down as Tuesday began.
        (40, 25, ["21 09", "22 09"], 1),  # Ada let most of Tuesday go by.
    ],
)
async def test_downtime_breaks_no_streak_and_posts_go_back_to_the_hour(path, clock, up, down, posts, streak):
    async with cores.running_core(path, clock) as core:
        await core[Admin].configure(7, announcements=5)
        await core.do_chores()
        await solve(core, ADA)
        await posts_in(core, clock, up)
    clock.now += down * HOUR
    async with cores.running_core(path, clock) as core:
        sent = await posts_in(core, clock, 5)
        assert (await solve(core, ADA)).attempt.streak == streak
        assert sent + await posts_in(core, clock, 24) == posts


async def test_changing_the_hour_and_changing_it_back_ends_no_day_early(core, clock):
    await core[Admin].configure(7, announcements=5)
    await core.do_chores()
    await core[Admin].configure(7, home_hour=8)
    assert await posts_in(core, clock, 42) == []
    await core[Admin].configure(7, home_hour=9)
    assert await posts_in(core, clock, 5) == ["20 09"]


async def test_old_news_is_not_told_as_yesterdays(core, clock):
    await core[Seasons].look(7)
    await solve(core, ADA)
    ref = (await cores.play(core, ADA)).brain
    await core.db.write(records.add_to_month, ref.id, ADA.id, 202701, 1, 5)
    digest = await next_day(core, clock, days=50)
    assert (digest.champions, digest.solvers, digest.rise, digest.learned, digest.mystery.answer) == (
        (),
        (),
        None,
        None,
        None,
    )


async def test_the_news_is_of_yesterday_alone(core, clock):
    await core[Admin].configure(7, frozen=True)
    ref = await core.brains.find_or_create(7, cores.CLASSIC, "discovery")
    for rung in Seat(BRAIN, 1000, 9), Seat(ADA.id, 1002, 9), Seat(BOB.id, 1001, 9), Seat(CAT.id, 900, 9):
        await core.db.write(ladder.save, ref, rung, clock.now)
    await core[Calendar].today(7)
    match = await core[Lobby].challenge(ADA, cores.CLASSIC, Side.O)
    match = await cores.play_out(core, ADA, match, match.rules.legal_moves(match.position)[:1])
    await core[Matches].resign(ADA, match.id, match.revision)
    digest = await next_day(core, clock)
    assert (digest.rise[1][:3], set(digest.passed)) == ((1002, 2, 1), {ADA.id, BOB.id})
    assert digest.learned == (ref, Rise.FIRST, ADA.id)
    digest = await next_day(core, clock)
    assert (digest.rise, digest.passed, digest.learned) == (None, (), None)


async def test_a_month_ends_with_its_champions_even_if_they_have_played_since(core, clock):
    clock.now = datetime(2027, 1, 30, 12, tzinfo=UTC).timestamp()
    classic, four = [await core.brains.find_or_create(7, rules, "discovery") for rules in (cores.CLASSIC, RULES)]
    for brain, person, month, points in (
        (classic, ADA, 202701, 5), (four, ADA, 202701, 5), (classic, BOB, 202701, 9), (classic, ADA, 202702, 1),
        (classic, CAT, 202701, 10), (classic, CAT, 202702, 30),
    ):  # fmt: skip
        await core.db.write(records.add_result, brain.id, person.id, 1, points)
        await core.db.write(records.add_to_month, brain.id, person.id, month, 1, points)
    await core.db.write(servers.note_play, 7, clock.now)
    await core.do_chores()
    assert [(await next_day(core, clock)).champions for _ in range(3)] == [(), (ADA.id, CAT.id), ()]
