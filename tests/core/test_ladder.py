"""Ratings, what limits them, and how long a board waits."""

import shutil
from itertools import permutations

import pytest

from bot.base.match import CutShort, Status
from bot.base.notes import Limited, Rise
from bot.base.servers import Person
from bot.features.admin.logic import Admin, Stake
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from bot.features.reports.logic import Reports
from bot.school import story
from learner.games.board import Side
from learner.games.rules import built_in
from storage import ladder
from storage.ladder import BRAIN, Seat
from storage.pace import DAY
from storage.sessions import Session, Writer
from tests.cores import BAIT, CLASSIC, play_out, practise, running_core, teach
from tests.fixtures import write

ADA, BOB, CAT, DAN = (Person(number, 7) for number in range(100, 104))
FOUR = built_in("7x6")
X_WINS, DRAWN = (0, 3, 1, 4, 2), (0, 4, 8, 1, 7, 6, 2, 5, 3)


async def duel(core, x, o, moves=(0, 1), rules=CLASSIC):
    match = await core[Lobby].invite(x, o.id, rules, Side.X)
    match = await core[Matches].accept(o, match.id, match.revision)
    for turn, square in enumerate(moves):
        match = await core[Matches].move((x, o)[turn % 2], match.id, match.revision, square)
    return match


async def thrown(core, clock, winner, loser):
    clock.now += 60
    match = await duel(core, winner, loser)
    return await core[Matches].resign(loser, match.id, match.revision)


async def ranked(core, person, moves, side=Side.X):
    """A ranked match that went so, whatever the brain would have played."""
    match = await core[Lobby].challenge(person, CLASSIC, side)
    return await core[Matches].commit(match.changed(moves=bytes(moves)))


async def ratings(core, server=7, rules=CLASSIC):
    board = await core[Reports].leaderboard(await core[Reports].brain(server, rules))
    return {person: rated.rating for person, rated in board.ladder}


async def seat(core, *rungs, method="discovery"):
    await core[Admin].configure(7, frozen=True)  # Learning has no part in this, and takes time.
    ref = await core.brains.find_or_create(7, CLASSIC, method)
    for rung in rungs:
        await core.db.write(ladder.save, ref, rung, core.clock())
    return ref


async def test_duels_and_ranked_matches_move_one_rating_and_ties_share_a_place(core):
    await seat(core, Seat(ADA.id, 1000, 5), Seat(BOB.id, 1000, 5), Seat(CAT.id, 1016, 5))
    won = (await ranked(core, ADA, X_WINS)).notes.ratings
    assert [rated[:5] for rated in won] == [(1016, 16, 1, 3, False), (998, -2, 0, 0, True)]
    lost = (await duel(core, BOB, ADA, X_WINS)).notes.ratings
    assert [rated[:3] for rated in lost] == [(1017, 17, 1), (999, -17, 3)]
    assert (await ranked(core, DAN, X_WINS)).notes.ratings[0][:5] == (1032, 32, 0, 0, True)


async def test_thirty_thrown_duels_give_fifty_and_the_next_day_gives_no_more(core, clock):
    for _ in range(30):
        match = await thrown(core, clock, ADA, BOB)
    assert (await ratings(core))[ADA.id] == 1050
    clock.now += 2 * DAY
    match = await thrown(core, clock, ADA, BOB)
    assert [(rated.change, rated.limited) for rated in match.notes.ratings] == [(0, Limited.RIVAL), (0, None)]
    assert (await thrown(core, clock, ADA, CAT)).notes.ratings[0].change > 0


async def test_neither_many_friends_nor_one_who_is_forgotten_give_more(core, clock):
    for number in range(200, 210):
        await thrown(core, clock, ADA, Person(number, 7))
        await core.forgetting.forget(number)
        clock.now += DAY * (number > 205)
    assert (await ratings(core))[ADA.id] == 1050
    assert not await core.db.read(Session.all, "SELECT 1 FROM gains WHERE person >= 200 OR rival >= 200")


async def test_one_trick_with_small_changes_gives_fifty_and_a_repeat_nothing(core):
    await seat(core)
    assert (await ranked(core, ADA, X_WINS)).notes.ratings[0].change == 32
    assert (await ranked(core, ADA, X_WINS)).notes.ratings[0][1:] == (0, 0, 0, True, Limited.REPEAT)
    for first, second in permutations(range(3, 9), 2):
        await ranked(core, ADA, (0, first, 1, second, 2))
    assert (await ratings(core))[ADA.id] == 1050


async def test_a_frozen_brain_gives_two_hundred_in_a_month_and_old_gains_are_dropped(core, clock):
    await seat(core)
    for first, second in permutations(range(3, 9), 2):
        clock.now += DAY / 2
        match = await ranked(core, ADA, (0, first, 1, second, 2))
    assert match.notes.ratings[0][::5] == (1200, Limited.BRAIN)
    clock.now += 32 * DAY
    await core.do_chores()
    assert not await core.db.read(ladder.oldest_gain)


async def test_where_marks_fall_neither_a_habit_from_matches_nor_a_taught_opening_is_an_ambush(core):
    async def played(person, columns):
        match = await core[Lobby].challenge(person, FOUR, Side.X)
        squares = [35 + column - 7 * columns[:turn].count(column) for turn, column in enumerate(columns)]
        return await core[Matches].commit(match.changed(moves=bytes(squares)))

    for _ in range(3):
        await played(ADA, (1, 6, 2, 6, 3, 6, 1, 6))
        await teach(core, BOB, (37, 41, 30, 34, 23, 27, 35, 20), rules=FOUR)
    await seat(core)
    assert (await played(ADA, (1, 6, 2, 6, 3, 6, 4))).notes.ratings[0].limited is None
    honest = await played(BOB, (2, 6, 1, 1, 3, 3, 4))
    assert (honest.notes.ratings[0].limited, honest.teachers) == (None, ())


async def test_a_repeated_draw_and_ones_own_ambush_give_nothing(core):
    await teach(core, ADA, BAIT, times=3)
    await seat(core, Seat(BRAIN, 1400, 50))
    assert [(await ranked(core, BOB, DRAWN)).notes.ratings[0].change for _ in range(2)] == [26, 0]
    ambush = (await ranked(core, ADA, (0, 1, 3, 4, 6))).notes.ratings[0]
    assert (ambush.change, ambush.limited) == (0, Limited.OWN_BAIT)


async def test_nobody_lifts_the_brain_by_throwing_games(core):
    await seat(core)
    for _ in range(30):
        await ranked(core, ADA, X_WINS, Side.O)
    assert (await ratings(core))[BRAIN] < 1010


async def test_passing_a_settled_member_and_first_place_are_told_once(core):
    settled = [Seat(ADA.id, 1100, 9), Seat(BOB.id, 1001, 9), Seat(CAT.id, 900, 9)]
    ref = await seat(core, Seat(BRAIN, 1000, 9), *settled, Seat(DAN.id, 1001, 1))
    await core[Admin].configure(7, announcements=5)
    match = await ranked(core, ADA, X_WINS, Side.O)
    assert (match.passed, match.notes.climbs) == ((BOB.id,), (Rise.PASSED,))
    assert (await core[Matches].get(ADA, match.id)).passed == (BOB.id,)
    told = [(await core[Lobby].challenge(BOB, CLASSIC, Side.X)).notes.events for _ in range(2)]
    assert told == [(Rise.PASSED,), ()]

    await seat(core, Seat(BRAIN, 1000, 9), Seat(ADA.id, 1002, 9))
    match = await ranked(core, ADA, X_WINS, Side.O)
    assert (match.passed, match.notes.climbs) == ((ADA.id,), (Rise.PASSED, Rise.FIRST))
    await seat(core, Seat(BRAIN, 1000, 9), Seat(ADA.id, 1002, 9))
    assert Rise.FIRST not in (await ranked(core, ADA, X_WINS, Side.O)).notes.climbs
    assert [event.feat for event in await core.db.read(story.history, ref.id) if event.feat in set(Rise)] == [
        Rise.FIRST
    ]


async def test_a_lead_from_the_start_and_a_loss_on_time_are_told_too(core, clock):
    await seat(core, Seat(BRAIN, 1100, 9), Seat(ADA.id, 1000, 4), Seat(BOB.id, 1000, 9), Seat(CAT.id, 1000, 9))
    assert (await ranked(core, ADA, X_WINS, Side.O)).notes.climbs == (Rise.FIRST,)
    await seat(core, Seat(ADA.id, 1105, 9))
    match = await core[Lobby].challenge(ADA, CLASSIC, Side.X)
    await core[Matches].move(ADA, match.id, match.revision, 0)
    clock.now += DAY
    await core.do_chores()
    assert (await core[Lobby].challenge(ADA, CLASSIC, Side.X)).notes.events == (Rise.PASSED,)


async def test_a_newborn_starts_afresh_among_the_same_members(core):
    await ranked(core, ADA, X_WINS)
    await core[Admin].reset(7, (await core[Reports].brain(7, CLASSIC)).id, Stake())
    assert await ratings(core) == {ADA.id: 1032, BRAIN: 1000}
    await core[Admin].restore(7, CLASSIC)
    assert await ratings(core) == {ADA.id: 1032, BRAIN: 998}


async def test_a_long_climb_is_thinned_evenly(core):
    ref = await seat(core, *(Seat(BRAIN, 1000 + games, games) for games in range(1, 302)))
    assert await core.db.read(ladder.climb, ref) == {games: 1000 + games for games in (*range(0, 301, 4), 301)}


async def test_stored_duel_ratings_carry_over(path, clock):
    shutil.copyfile(write.FOLDER / "schema-4-snapshot-2.db", path)
    async with running_core(path, clock) as core:
        assert await ratings(core, write.SERVER, write.CUSTOM) == {write.ADA.id: 1016, BRAIN: 1000, write.BOB.id: 984}


async def test_duels_and_large_boards_wait_a_day_and_classic_an_hour(core, clock):
    await core.do_chores()
    boards = [await duel(core, ADA, BOB)]
    for rules in FOUR, CLASSIC:
        match = await core[Lobby].challenge(ADA, rules, Side.X)
        boards.append(await core[Matches].move(ADA, match.id, match.revision, rules.size - 1))

    async def after(hours):
        clock.now += hours * 3600
        await core.do_chores()
        return [await core[Matches].get(ADA, match.id) for match in boards]

    assert [match.live for match in await after(23.9)] == [True, True, False]
    ended = await after(0.2)
    assert [(match.status, match.notes.ratings[0].change < 0) for match in ended] == [(Status.EXPIRED, True)] * 3


@pytest.mark.parametrize("resigns", [False, True], ids=["both are played out", "the worse is given up"])
async def test_copying_the_brains_moves_between_two_boards_gives_nothing(core, resigns):
    await core[Admin].configure(7, method="table")
    await seat(core, Seat(BRAIN, 1300, 9), method="table")
    for _ in range(12):
        ahead, behind = [await core[Lobby].challenge(ADA, CLASSIC, side) for side in (Side.O, Side.X)]
        while behind.live:
            behind = await core[Matches].move(ADA, behind.id, behind.revision, ahead.moves[len(behind.moves)])
            ahead, behind = behind, ahead
            if resigns and behind.live and not ahead.live and ahead.winner is ahead.host_side:
                behind = await core[Matches].resign(ADA, behind.id, behind.revision)
        assert [(bool(m.notes.points), m.notes.ratings[0].change > 0) for m in (ahead, behind)] == [(False, False)] * 2


async def test_copying_from_mirrored_boards_that_are_thrown_away_is_noticed(core, clock):
    await seat(core)
    match = await core[Lobby].challenge(ADA, CLASSIC, Side.X)
    for _ in range(2):
        clock.now += 5
        square = CLASSIC.legal_moves(match.position)[0]
        scrap = await core[Lobby].challenge(ADA, CLASSIC, Side.O, "hard")
        scrap = await core[Matches].commit(scrap.changed(moves=bytes(8 - move for move in (*match.moves, square))))
        await core[Matches].resign(ADA, scrap.id, scrap.revision)
        match = await play_out(core, ADA, match, [square])
    assert match.notes.in_step == 2


async def test_two_different_games_that_are_played_in_turn_are_not_copies(core):
    await seat(core)
    first, second = [await core[Lobby].challenge(ADA, CLASSIC, side) for side in Side]
    await core[Matches].commit(second.changed(moves=bytes([4])))
    first = await play_out(core, ADA, first, [0])
    await core[Matches].commit((await core[Matches].stored(second.id)).changed(moves=bytes([4, 1, 7])))
    assert not (await play_out(core, ADA, first, CLASSIC.legal_moves(first.position)[:1])).notes.in_step


async def test_nobody_has_a_place_while_provisional_or_away_and_their_rating_waits(core, clock):
    async def places():
        await core.do_chores()
        return {person: rated.place for person, rated in (await core[Reports].leaderboard(ref)).ladder if rated.place}

    ref = await seat(core, Seat(ADA.id, 1200, 9))
    clock.now += 29 * DAY
    await seat(core, Seat(BOB.id, 900, 9), Seat(CAT.id, 968, 1))
    assert await places() == {ADA.id: 1, BOB.id: 2}
    clock.now += DAY
    assert await places() == {BOB.id: 1}
    assert (await ranked(core, ADA, X_WINS)).notes.ratings[0][:3] == (1208, 8, 1)


async def test_a_damaged_brain_costs_nobody_a_game(path, clock):
    async with running_core(path, clock) as core:
        await practise(core, 7, 1)
        won = await duel(core, ADA, BOB, X_WINS[:-1])
        begun = await play_out(core, CAT, await core[Lobby].challenge(CAT, CLASSIC, Side.X), [4])
        await core.db.write(Writer.run, "UPDATE snapshots SET data = substr(data, 100)")
    async with running_core(path, clock) as core:
        await play_out(core, ADA, won, X_WINS[-1:])
        with pytest.raises(CutShort):
            await play_out(core, CAT, begun, CLASSIC.legal_moves(begun.position)[:1])
        clock.now += 2 * DAY
        await core[Matches].expire_abandoned()
        assert await ratings(core) == {ADA.id: 1032, BRAIN: 1000, BOB.id: 968}
