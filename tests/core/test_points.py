import shutil
import sqlite3
from contextlib import closing
from itertools import permutations

from bot.base.notes import Limited
from bot.base.servers import Person
from bot.features.admin.logic import Admin
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from bot.features.reports.logic import Reports
from learner.games.board import Side
from learner.games.rules import built_in
from storage import ladder
from storage.ladder import Seat
from storage.records import Tally
from storage.sessions import Writer
from tests.core.test_ladder import DRAWN, ranked, seat
from tests.cores import BAIT, CLASSIC, best_move, practise, running_core, teach
from tests.fixtures import write

ADA, BOB = Person(100, 7), Person(101, 7)
DAY = 86_400


async def best_play(core, person, opening=None):
    match = await core[Lobby].challenge(person, CLASSIC, Side.X)
    while match.live:
        square = best_move(match.position) if match.row.moves or opening is None else opening
        match = await core[Matches].move(person, match.row.id, match.row.revision, square)
    return match


async def leaderboard(core, server=7):
    return await core[Reports].leaderboard(await core[Reports].brain(server, CLASSIC))


async def test_points_stop_at_the_ratings_limits(core, clock):
    ref, days = await seat(core), []
    lines = iter((a, o, b, p, c) for a, b, c in permutations((0, 1, 2)) for o, p in permutations(range(3, 9), 2))
    for _ in range(6):
        await core.db.write(ladder.save, ref, Seat(ADA.id, 2000, 9), clock.now)  # So high that no win raises it.
        wins = [(await ranked(core, ADA, next(lines))).notes for _ in range(18)]
        days.append((sum(notes.points for notes in wins), wins[-1].ratings[0].limited))
        clock.now += DAY
    assert days == [(50, Limited.TODAY)] * 3 + [(50, Limited.BRAIN), (0, Limited.BRAIN), (0, Limited.BRAIN)]


async def test_a_draw_scores_once(core):
    await seat(core)
    assert [(await ranked(core, ADA, DRAWN)).notes.points for _ in range(2)] == [1, 0]


async def test_a_win_is_worth_more_the_more_skills_it_had(core):
    await practise(core, 7, 3000)
    match = await core[Lobby].challenge(ADA, CLASSIC, Side.X)
    assert (await core[Matches].commit(match.changed(moves=bytes((0, 3, 1, 4, 2))))).notes.points == 3 + 2 * 4


async def test_a_trap_scores_nothing_for_its_teacher_or_for_whoever_springs_it(core):
    await practise(core, 7, 3000)
    await teach(core, ADA, BAIT, times=20)
    own, other = [(await best_play(core, person, BAIT[0])).notes for person in (ADA, BOB)]
    assert [(notes.points, notes.ratings[0].limited) for notes in (own, other)] == [
        (0, Limited.OWN_BAIT),
        (0, Limited.BAIT),
    ]


async def test_ones_own_trap_scores_nothing_under_a_method_without_habits(core):
    await core[Admin].configure(7, method="table")
    await teach(core, ADA, BAIT)
    assert (await best_play(core, ADA, BAIT[0])).notes.ratings[0].limited is Limited.OWN_BAIT


async def test_lessons_that_it_lost_set_no_trap(core):
    match = await core[Lobby].challenge(ADA, CLASSIC, Side.X)
    await teach(core, ADA, (0, 3, 1, 8, 2))
    assert (await core[Matches].commit(match.changed(moves=bytes((0, 3, 1, 4, 2))))).notes.points == 3


async def test_a_new_month_starts_level_and_all_time_goes_on(core, clock):
    await best_play(core, ADA)
    clock.now += 31 * DAY
    assert not (await leaderboard(core)).this_month
    await best_play(core, ADA, 4)
    board = await leaderboard(core)
    assert (board.this_month[0].points, board.players[0].points) == (3, 6)


async def test_schema_1_brings_its_month_its_last_defeat_and_its_duels(path, clock, hasty_conversion):
    shutil.copyfile(write.FOLDER / "schema-1-snapshot-1.db", path)
    with closing(sqlite3.connect(path)) as old, old:
        Writer(old).run("UPDATE matches SET status = 'finished', winner = host_side WHERE kind = 'duel'")
    async with running_core(path, clock) as core:
        board = await leaderboard(core, write.SERVER)
        assert [record[:3] for record in board.this_month] == [record[:3] for record in board.players] != []
        assert (await core[Reports].progress(board.brain)).last_defeat.person == write.ADA.id
        career = await core[Reports].career(await core[Reports].brain(write.SERVER, built_in("misere")), write.BOB.id)
        assert (career.standing.rating, career.rivals) == (1000, {write.ADA.id: Tally(lost=1)})
        await practise(core, write.SERVER, 1)
        assert not await core.db.read(Writer.all, "SELECT * FROM events")  # what it had reached long ago is no news
