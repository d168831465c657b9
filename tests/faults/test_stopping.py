"""The bot is killed, or asked to stop."""

import signal

import pytest

from benchmarks.kills import survive
from bot.chat import actions, funnel
from tests.faults.stage import staged, told
from tests.loopback.faults import ALWAYS
from tests.loopback.waiting import until

PROMISED_SECONDS = 5


async def test_sigkill_loses_nothing(tmp_path):
    counts = await survive(tmp_path, kills=3, seed=0)
    assert counts["matches learned exactly once"]
    assert counts["boards that went on after a restart"]
    assert counts["practice games kept"]


async def stops_cleanly(stage, how="SIGTERM"):
    stage.bot.interrupt() if how == "Ctrl-C" else stage.bot.signal(signal.SIGTERM)
    assert await stage.bot.wait(PROMISED_SECONDS) == 0
    assert not stage.bot.children()


@pytest.mark.posix("signals that one process can send another")
@pytest.mark.parametrize("how", ["SIGTERM", "Ctrl-C"])
async def test_a_stop_during_practice_saves_it_and_it_goes_on_afterwards(tmp_path, how):
    async with staged(tmp_path) as stage:
        board = await stage.challenge(game="4x4")
        await stage.move(board)
        selfplay = await stage.selfplay(game="4x4")
        before = stage.ledger.practised(stage.guild)
        await stops_cleanly(stage, how)
        assert not stage.bot.database.with_name("ttt.db-wal").exists()
        kept = stage.ledger.practised(stage.guild)
        assert kept >= before
        assert f"{kept:,}" in selfplay.text
        await stage.bot.restart()
        await stage.practises()
        await stage.press(selfplay.message, actions.REFRESH)
        await stage.stop_practice(selfplay)
        await stage.play_out(board)


@pytest.mark.posix("signals that one process can send another")
async def test_ctrl_c_while_a_worker_is_starting(tmp_path):
    async with staged(tmp_path) as stage:
        stage.admin("selfplay", games=200_000)
        await until(stage.bot.workers, "a worker")
        await stops_cleanly(stage, "Ctrl-C")
        assert "new worker" not in stage.log


@pytest.mark.posix("signals that one process can send another")
async def test_a_stop_waits_for_neither_storage_nor_discord_nor_a_frozen_worker(tmp_path):
    async with staged(tmp_path) as stage:
        board = await stage.challenge(game="5x5")
        selfplay = await stage.selfplay(game="5x5")
        for worker in stage.bot.workers():
            worker.suspend()
        stage.discord.fail("*", delay=60, times=ALWAYS, when=lambda request: request.interaction is selfplay)
        with stage.ledger.stalled():
            click = await stage.move(board).acknowledged()
            await stops_cleanly(stage)
        await told(click, funnel.RESTARTING)
        assert stage.stored(board)["moves"] == b""
