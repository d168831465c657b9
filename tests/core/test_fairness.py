"""Nobody's work holds up everyone's, and nobody sees or changes what is not theirs."""

import pytest

from bot.base.refusals import Refusal
from bot.base.servers import DIRECT_MESSAGES, Person
from bot.features.admin.logic import Admin
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from bot.features.play.scores import look_back
from bot.school.practice import Ending
from learner.games.board import Side
from learner.training.brain import Brain
from storage import matches
from storage.pace import DAY
from tests import cores
from tests.cores import BAIT, CLASSIC

ADA, BOB = Person(100, 7), Person(101, 7)


async def test_a_long_history_of_lessons_adds_no_work_to_another(core, clock):
    """Counted in steps of SQLite's virtual machine."""

    async def work():
        steps = []
        for connection in core.db._reads.connection, core.db._writes.connection, core.db._direct._connection:
            connection.set_progress_handler(lambda: steps.append(1), 10)
        await cores.studied(core, await core[Lobby].repeat_lesson(ADA, (await cores.teach(core, ADA, BAIT)).row.id))
        assert not await core.db.read(matches.has_rewarded, 1, ADA.id, Side.X, bytes([8]))
        return len(steps)

    def fill(db):
        db.run(
            "WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < 5000)"
            " INSERT INTO matches (brain, kind, host, host_side, status, moves, revision, moved_at, winner, learned,"
            " notes) SELECT 1, 'lesson', ?, 0, 'finished', ?, 6, ?, 1, -n, '{}' FROM counted",
            *(ADA.id, bytes(BAIT), clock.now - 2 * DAY),
        )

    await work()
    few = await work()
    await core.db.write(fill)
    assert await work() < 1.2 * few


async def test_lessons_and_dms_are_private_and_servers_are_apart(core):
    alone, stranger = ADA._replace(server=DIRECT_MESSAGES), BOB._replace(server=DIRECT_MESSAGES)
    public = await core[Lobby].challenge(ADA, CLASSIC, Side.X)
    assert await core[Matches].get(BOB, public.row.id)
    for person, match in (
        (BOB, await core[Lobby].start_lesson(ADA, CLASSIC, Side.O)),
        (stranger, in_dm := await core[Lobby].challenge(alone, CLASSIC, Side.X)),
        (stranger._replace(in_company=True), in_dm),
        (stranger, await core[Lobby].invite(alone._replace(in_company=True), None, CLASSIC, Side.X)),
        (ADA._replace(server=8), public),
    ):
        with pytest.raises(Refusal):
            await core[Matches].get(person, match.row.id)


async def test_a_match_is_stored_only_over_the_revision_before_it(core):
    row = (await core[Lobby].challenge(ADA, CLASSIC, Side.X)).to_store()
    assert [await core.db.write(matches.update, row._replace(revision=1, moves=bytes([n]))) for n in (3, 5)] == [
        True,
        False,
    ]
    assert (await core[Matches].get(ADA, row.id)).row.moves == bytes([3])


async def test_freezing_stops_practice_that_is_running_or_earned(core, clock):
    await core[Admin].configure(7, pace="fast", method="table")
    ref = (await cores.play(core, ADA)).row.brain
    run = await core.practice.selfplay(7, CLASSIC, 200_000, "self")
    await core[Admin].configure(7, frozen=True)
    assert run.ending is Ending.STOPPED
    clock.now += DAY
    await core.do_chores()
    await cores.rested(core, 7)
    assert (await core.brains.get(ref)).practice_games == run.job.played


async def test_only_a_habit_that_had_taken_over_counts_as_bait(core):
    lost = (await core[Lobby].challenge(ADA, CLASSIC, Side.X)).changed(moves=bytes([0, 1, 3, 4, 6]), winner=Side.X)
    brain, baits = Brain(CLASSIC, "discovery"), []
    for lesson in 1, 2, 3:
        brain.learn(CLASSIC.game(BAIT)._replace(side=Side.O, match=lesson))
        baits.append(look_back(lost, brain).baited_in)
    assert baits == [(), (), (1, 2, 3)]
