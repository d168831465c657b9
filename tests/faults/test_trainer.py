"""Practice, and the rest of what the bot does by the clock, through failures."""

import pytest

from bot.base.refusals import Reason
from bot.base.servers import Pace
from bot.chat import actions
from bot.school.practice import RATIONS
from tests.faults import boards
from tests.faults.stage import refused, staged
from tests.loopback.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_practice_resumes_each_time_the_worker_dies(stage):
    selfplay = await stage.selfplay()
    for _ in range(2):
        [worker] = stage.bot.workers()
        worker.kill()
        await until(lambda dead=worker: stage.bot.workers() not in ([], [dead]), "a new worker")
        await stage.practises()
    await stage.stop_practice(selfplay)
    assert len(stage.bot.workers()) == 1
    assert f"practised {stage.ledger.practised(stage.guild)} games (selfplay, stopped)" in stage.log


async def test_a_batch_that_raises_ends_only_its_own_run(stage):
    stage.expected += ["A batch failed", "Traceback"]
    other = stage.discord.add_guild()
    doomed, healthy = await stage.selfplay(), await stage.selfplay(other)
    # A match in the log with a square that no board has: the worker fails as it learns from it.
    stage.ledger.run(
        "INSERT INTO matches (brain, kind, host_side, status, moves, revision, moved_at, winner, learned, notes)"
        " VALUES (?, 'duel', 0, 'finished', x'fffefdfcfb', 1, 0, 7, 1, '{}')",
        stage.ledger.brain(stage.guild)["id"],
    )
    await until(lambda: not boards.buttons(doomed.message, actions.STOP), "the run to give up")
    assert "(selfplay, failed)" in stage.log
    await stage.practises(other)
    await stage.stop_practice(healthy)
    stage.ledger.run("DELETE FROM matches WHERE moves = x'fffefdfcfb'")
    await stage.stop_practice(await stage.selfplay())


async def test_three_reconnects_leave_one_trainer(stage):
    gateway, syncs = stage.discord.gateway, stage.discord.commands.syncs
    board, selfplay = await stage.challenge(game="4x4"), await stage.selfplay()
    for drop in (gateway.reconnect, gateway.invalidate, gateway.close):
        drop()
        await gateway.ready()
        await stage.move(board)
    await stage.practises()
    await stage.stop_practice(selfplay)
    assert len(boards.marks(board)) == 6
    assert (gateway.connections, stage.discord.commands.syncs, len(stage.bot.workers())) == (4, syncs, 1)
    assert stage.log.count(f"practised {stage.ledger.practised(stage.guild)} games") == 1


async def test_a_server_that_removes_the_bot_and_adds_it_again_keeps_all_but_its_open_boards(stage):
    def has_left():
        rows = stage.ledger.run("SELECT left_at FROM servers WHERE id = ?", stage.guild.id)
        return rows[0]["left_at"] is not None if rows else None

    await stage.play()
    board = await stage.challenge()
    stage.discord.outage(stage.guild)
    await stage.move(board)
    stage.discord.outage(stage.guild, over=True)
    assert has_left() is False
    stage.discord.kick(stage.guild)
    await until(has_left, "the removal to be noted")
    stage.discord.join(stage.guild)
    await until(lambda: not has_left(), "the return to be noted")
    assert stage.stored(board)["status"] == "called off"
    assert stage.stored(await stage.play())["learned"] == 2


async def test_a_quiet_spell_brings_its_ration_once_and_posts_nothing(tmp_path):
    async with staged(tmp_path, TTT_QUIET_MINUTES=0.005) as stage:
        # A gateway session that starts again must not start a second clock.
        stage.discord.gateway.invalidate()
        await stage.discord.gateway.ready()
        await stage.play()
        requests, ration = len(stage.discord.requests), RATIONS[Pace.NORMAL].per_match
        await stage.bot.logged("(quiet, finished)")
        brain = stage.ledger.brain(stage.guild)
        assert (stage.ledger.practised(stage.guild), brain["practice_due"], brain["unpractised"]) == (ration, 0, 0)
        assert not [request for request in stage.discord.requests[requests:] if request.method != "GET"]
        assert '"news"' in stage.stored(await stage.challenge())["notes"]


async def test_a_match_whose_board_is_gone_expires_by_itself(tmp_path):
    async with staged(tmp_path, TTT_QUIET_MINUTES=0.005, TTT_MATCH_MINUTES=0.05) as stage:
        deleted, forgotten = await stage.challenge(), await stage.challenge()
        stage.discord.delete_message(deleted)
        await until(lambda: {match["status"] for match in stage.ledger.matches(stage.guild)} == {"expired"})
        await refused(stage.move(forgotten), Reason.TIMED_OUT)
        assert not boards.free(forgotten)
