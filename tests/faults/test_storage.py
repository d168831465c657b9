"""Storage stalls, fills up or is damaged."""

import asyncio
from contextlib import contextmanager

import psutil
import pytest

from bot.base.exits import Exit
from bot.base.refusals import Reason
from bot.chat import actions, funnel
from tests.faults import boards
from tests.faults.stage import refused, staged, told
from tests.loopback.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="module")

STALL_SECONDS = 4


@contextmanager
def disk_full(stage, room=0):
    """Let no file of the bot's grow more than `room` bytes past the size of its write-ahead log."""
    if not hasattr(psutil, "RLIMIT_FSIZE"):
        pytest.skip("this system cannot limit another process's files")
    stage.expected += ["free some space"]
    process = psutil.Process(stage.bot.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (stage.bot.database.with_name("ttt.db-wal").stat().st_size + room, usual[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize("room", [0, 6000], ids=["at once", "half way through a write"])
async def test_a_full_disk_leaves_nothing_half_written(tmp_path, room):
    async with staged(tmp_path) as stage:
        duel, _ = await stage.duel(0, 3, 1, 4)
        before = stage.ledger.matches(stage.guild)
        with disk_full(stage, room):
            await told(stage.move(duel, 2), funnel.NOT_SAVED)
            command = await told(stage.slash("challenge"), funnel.NOT_SAVED)
            assert command.ephemeral
            assert not (await stage.slash("leaderboard")).ephemeral
        assert stage.ledger.matches(stage.guild) == before
        await stage.move(duel, 2)
        # A brain that had kept the failed attempt in memory would make this its second game.
        assert stage.stored(duel)["learned"] == 1


async def test_a_full_disk_holds_practice_up_until_there_is_room(stage):
    selfplay = await stage.selfplay()
    kept = stage.ledger.practised(stage.guild)
    with disk_full(stage):
        await until(lambda: "The selfplay of brain" in stage.log, "practice to be held up")
    assert stage.ledger.practised(stage.guild) >= kept
    await stage.practises()
    await stage.stop_practice(selfplay)


async def test_a_stall_of_four_seconds_only_delays(stage):
    board, panel = await stage.challenge(), await stage.admin("admin settings").reply()
    with stage.ledger.stalled():
        waiting = [stage.move(board, 4), stage.slash("challenge"), stage.slash("teach")]
        change, form = stage.discord.select(panel, "ttt:pace", ["off"]), stage.press(panel, actions.OPEN_FORM)
        assert not (await stage.slash("leaderboard", guild=stage.discord.guild)).ephemeral
        await asyncio.gather(asyncio.sleep(STALL_SECONDS), *(each.acknowledged() for each in (*waiting, change, form)))
        assert not any(each.shown for each in waiting)
    click, challenge, lesson = await asyncio.gather(*waiting)
    assert (click.message, len(boards.marks(board))) == (board, 2)
    assert (challenge.ephemeral, lesson.ephemeral) == (False, True)
    assert len(boards.free(challenge.message)) == len(boards.free(lesson.message)) == 9
    # A form cannot follow an acknowledgement, so the person is asked to click again.
    await told(form, funnel.NOT_SHOWN)


async def test_a_stall_that_lasts_is_reported_in_private_to_all_who_wait(stage):
    stage.expected += ["another program is holding"]
    games = [await stage.challenge() for _ in range(6)]
    with stage.ledger.stalled():
        command = stage.slash("challenge")
        await asyncio.gather(*(told(each, funnel.NOT_SAVED) for each in (command, *map(stage.move, games))))
    await until(lambda: command.message.deleted, "the public placeholder to go")
    assert [match["moves"] for match in stage.ledger.matches(stage.guild)] == [b""] * 6
    await stage.play_out(games[0])


async def test_a_corrupt_snapshot_stops_only_its_own_brain(tmp_path):
    async with staged(tmp_path) as stage:
        board = await stage.challenge()
        await stage.bot.stop()
        assert (await stage.ttt("train", "--games", 5, "--server", stage.guild.id))[0] == 0
        damaged = stage.ledger.brain(stage.guild)["data"][:-100]
        whole = stage.ledger.brain(stage.guild)["data"]
        stage.ledger.run("UPDATE snapshots SET data = ?", damaged)
        await stage.bot.restart()

        for attempt in (stage.move(board), stage.slash("challenge"), stage.slash("stats"), stage.admin("selfplay")):
            await refused(attempt, Reason.DAMAGED)
        assert stage.stored(board)["moves"] == b""
        await stage.play(game="misere")
        await stage.play(guild=stage.discord.add_guild())
        code, output = await stage.ttt("doctor")
        assert (code, str(stage.guild.id) in output) == (Exit.STORAGE, True)

        await stage.press(await stage.admin("admin reset").reply(), actions.RESET_OVER)
        await stage.play()
        previous = stage.ledger.brain(stage.guild, "previous")
        assert previous["data"] == damaged
        stage.ledger.run("UPDATE snapshots SET data = ? WHERE brain = ?", whole, previous["id"])
