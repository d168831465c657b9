"""The snapshot and the log."""

import pytest

from bot.base.limits import weighed
from bot.base.refusals import Reason, Refusal
from bot.base.servers import LOCAL, Person
from bot.features.admin.logic import Admin, Stake
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from bot.features.reports.logic import Reports
from bot.school.checkups import MOST_KEPT
from learner.games.board import Side
from learner.games.rules import built_in, parse
from learner.training.curve import is_due
from storage import brains
from storage.errors import StorageError
from storage.sessions import Writer
from tests.cores import BAIT, CLASSIC, play, practise, progress, running_core, take_back, teach
from tests.fixtures.write import moves_of

ADA = Person(100, 7)
DAY = 86_400


async def live(core):
    return await core.brains.get(await core[Reports].brain(ADA.server, CLASSIC))


async def test_undo_takes_back_lessons_that_it_lost(core):
    await practise(core, ADA.server, 20)
    before = moves_of(await live(core))
    await teach(core, ADA, (0, 3, 1, 4, 2), times=3)
    assert moves_of(await live(core)) != before
    await take_back(core, ADA.server, ADA.id)
    assert moves_of(await live(core)) == before


async def test_the_report_after_an_undo_is_of_the_brain_without_the_lessons(core):
    await practise(core, ADA.server, 3000)
    await teach(core, ADA, BAIT, times=3)
    taught = (await progress(core, ADA.server)).now
    assert (len(taught.bad_habits), taught.report.unbeatable) == (1, False)
    await take_back(core, ADA.server, ADA.id)
    undone = (await progress(core, ADA.server)).now
    assert (undone.games, len(undone.bad_habits), undone.report.unbeatable) == (taught.games, 0, True)


async def test_a_match_that_cannot_be_stored_is_not_learned(core):
    match = await teach(core, ADA, BAIT[:-1])
    await core.db.write(
        Writer.run, "CREATE TRIGGER jam BEFORE UPDATE ON brains BEGIN SELECT raise(ABORT, 'jammed'); END"
    )
    with pytest.raises(StorageError):
        await core[Matches].move(ADA, match.row.id, match.row.revision, BAIT[-1])
    assert (await live(core)).games == 0
    assert (await core[Matches].get(ADA, match.row.id)).row.moves == bytes(BAIT[:-1])


async def test_a_brain_belongs_to_the_content_of_its_rules(core):
    text = 'rows = 2\ncolumns = 2\nshapes = [[0, 1], [2, 3]]\ncompleting = "wins"'
    await practise(core, 7, 9, parse(text))
    assert (await progress(core, 7, parse(text.replace("[0, 1], [2, 3]", "[3, 2], [0, 1]")))).now.games == 9
    assert (await progress(core, 7, parse(text.replace("wins", "loses")))).now.games == 0


async def test_a_game_can_end_with_the_brains_opening_move(core):
    match = await play(core, ADA, Side.O, parse('rows = 1\ncolumns = 1\nshapes = [[0]]\ncompleting = "wins"'))
    assert (match.row.winner, match.row.learned) == (Side.X, 1)


async def test_a_damaged_brain_is_refused_and_can_be_reset(path, clock):
    async with running_core(path, clock) as core:
        await practise(core, ADA.server, 10)
        await core.db.write(Writer.run, "UPDATE snapshots SET data = substr(data, 1, 200)")
    async with running_core(path, clock) as core:
        with pytest.raises(Refusal) as refused:
            await play(core, ADA)
        assert refused.value.reason is Reason.DAMAGED
        assert (await play(core, ADA, rules=built_in("misere"))).outcome
        await core[Admin].reset(ADA.server, (await core[Admin].plan_reset(ADA.server, CLASSIC)).current.id, Stake())
        assert (await play(core, ADA)).row.learned == 1


async def test_one_server_cannot_reach_anothers_brain_or_match(core):
    match = await core[Lobby].challenge(ADA, CLASSIC, Side.X)
    with pytest.raises(Refusal, match="ALREADY_CHANGED"):
        await core[Admin].reset(8, match.row.brain.id, Stake())
    with pytest.raises(Refusal, match="UNKNOWN"):
        await core[Matches].move(ADA._replace(server=8), match.row.id, match.row.revision, 0)


async def test_the_curve_is_thinned_and_keeps_its_ends_and_its_turning_point(core):
    rules = parse('rows = 2\ncolumns = 2\nshapes = [[0, 1], [0, 2]]\ncompleting = "wins"')
    await practise(core, ADA.server, 200, rules)
    since = (await progress(core, ADA.server, rules)).since("flawless")
    for _ in range(MOST_KEPT + 20):
        await practise(core, ADA.server, 1, rules)
    after = await progress(core, ADA.server, rules)
    games = [checkup.games for checkup in after.curve]
    assert len(games) < MOST_KEPT / 2
    assert (games[:3], games[-3:]) == ([0, 1, 2], [418, 419, 420])
    assert after.since("flawless") == since == after.now.milestones["flawless"]


def test_checkups_fall_ever_further_apart():
    assert [games for games in range(1, 100) if is_due(games)] == [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96]


def test_the_cache_drops_what_was_used_longest_ago():
    cache = weighed(10, lambda value: 4)
    for key in "abc":
        cache[key] = key
        cache.get("a")
    assert [cache.get(key) for key in "abc"] == ["a", None, "c"]


async def test_a_servers_data_goes_thirty_days_after_the_bot_leaves(core, clock):
    async def servers_after(days):
        clock.now += days * DAY
        for _ in range(3):
            await core.do_chores()
        return sorted(ref.server for ref in await core.db.read(brains.kept))

    for server in (LOCAL, 7, 8, 9):
        await core[Admin].configure(server, pace="off")
        await play(core, Person(100, server))
    await core.servers.note_membership({7, 8}, lambda server: True)
    await core.servers.note_membership(set(), lambda server: True)
    assert await servers_after(29) == [LOCAL, 7, 8, 9]
    await core.servers.note_membership({8}, lambda server: False)
    assert await servers_after(2) == [LOCAL, 7, 8, 9]  # it has not yet seen where it is now
    core.servers.membership_known = True
    assert await servers_after(0) == [LOCAL, 8, 9]
    for table in ("brains", "matches", "records", "snapshots"):
        assert await core.db.read(Writer.value, f"SELECT count(*) FROM {table}") == 3
