"""Study, practice, and the rest of what the bot does by the clock, through failures."""

from contextlib import ExitStack, contextmanager

import pytest

from bot.base.refusals import Reason
from bot.base.servers import Pace
from bot.chat import actions
from bot.school.rations import RATIONS
from tests.cores import BAIT
from tests.faults import boards
from tests.faults.stage import THINKING, refused, staged, words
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
    assert len(stage.bot.children()) == 1
    assert f"practised {stage.ledger.practised(stage.guild)} games (selfplay, stopped)" in stage.log


async def test_a_step_that_fails_ends_only_its_own_run(stage):
    other = stage.discord.add_guild()
    doomed, healthy = await stage.selfplay(), await stage.selfplay(other)
    brain = stage.ledger.brain(stage.guild)["id"]
    stage.ledger.run(
        f"CREATE TRIGGER rot AFTER INSERT ON snapshots WHEN new.brain = {brain} BEGIN"
        f" UPDATE snapshots SET data = x'00' WHERE brain = {brain}; END"
    )
    await until(lambda: not boards.buttons(doomed.message, actions.STOP), "the run to give up")
    assert "(selfplay, failed)" in stage.log
    await stage.practises(other)
    await stage.stop_practice(healthy)
    stage.ledger.run("DROP TRIGGER rot")
    stage.ledger.run("DELETE FROM snapshots WHERE brain = ?", brain)
    await stage.stop_practice(await stage.selfplay())


@contextmanager
def school_halted(stage):
    with ExitStack() as stack:
        for worker in stage.bot.workers():
            worker.suspend()
            stack.callback(worker.resume)
        yield


@pytest.mark.posix("SIGSTOP")
async def test_the_result_is_shown_at_once_and_what_it_learned_is_edited_in(stage):
    await stage.play(game="4x4")
    with school_halted(stage):
        board, _ = await stage.duel(0, 3, 1, 4, 2)
        for part in "**wins", "1,032", THINKING:
            assert part in board.text
        assert THINKING in (await stage.press(board, actions.MORE)).text
    await stage.noted(board)
    assert "1,032" in board.text
    assert "I suspect that three across the top wins" in board.text


@pytest.mark.posix("SIGSTOP")
async def test_a_note_is_not_drawn_over_the_card_that_has_taken_its_boards_place(stage):
    await stage.play(game="4x4")
    card = await stage.press(await stage.slash("pupil").reply(), actions.PUPIL_LESSON).reply()
    with school_halted(stage):
        for square in 0, 3, 1, 4, 2:
            await stage.move(card, square)
        await stage.discord.click(card, actions.PUPIL_RANKING.id(0))
    versions = len(card.history)
    await stage.play()
    assert not stage.ledger.run("SELECT 1 FROM brains WHERE logged > absorbed")
    assert len(card.history) == versions


@pytest.mark.posix("SIGSTOP")
async def test_after_a_kill_the_note_still_reaches_its_board_and_practice_goes_on(tmp_path):
    async with staged(tmp_path, TTT_QUIET_MINUTES=0.005) as stage:
        bar = await stage.selfplay()
        [worker] = stage.bot.workers()
        worker.suspend()
        board, _ = await stage.duel(0, 3, 1, 4, 2)
        assert THINKING in board.text
        await stage.bot.restart()
        await stage.noted(board)
        await stage.practises()
        await stage.stop_practice(bar)
        assert f"Stopped after {stage.ledger.practised(stage.guild):,} games" in bar.message.text


async def test_a_lesson_and_an_undo_are_reported_when_a_failed_step_has_been_tried_again(tmp_path):
    async with staged(tmp_path, TTT_QUIET_MINUTES=0.005) as stage:

        @contextmanager
        def no_snapshot_stored():
            stage.ledger.run("CREATE TRIGGER full BEFORE INSERT ON snapshots BEGIN SELECT RAISE(ABORT, 'full'); END")
            yield
            stage.ledger.run("DROP TRIGGER full")

        stage.expected.append("failed (full)")
        lesson = await stage.admin("teach").reply()
        with no_snapshot_stored():
            for square in BAIT:
                await stage.move(lesson, square)
            await stage.bot.logged("The match of brain 1 failed")
        await stage.noted(lesson)
        card = await stage.admin("admin undo", member=stage.guild.owner).reply()
        with no_snapshot_stored():
            await stage.press(card, actions.TAKE_BACK)
            await stage.bot.logged("The undo of brain 1 failed")
        await until(lambda: "I've taken back **1 game**" in card.text, "its report")


@pytest.mark.posix("SIGSTOP")
async def test_a_board_whose_brain_is_deleted_before_its_study_stops_waiting(stage):
    await stage.play(game="4x4")
    with school_halted(stage):
        board, _ = await stage.duel(0, 3, 1, 4, 2)
        stage.ledger.run("UPDATE brains SET state = 'discarded' WHERE id = ?", stage.stored(board)["brain"])
    await until(lambda: words(Reason.GONE) in board.text, "the board to say so")


async def test_stop_on_another_card_ends_the_bar_too(stage):
    bar = await stage.selfplay()
    await stage.stop_practice(await stage.admin("selfplay"))
    await until(lambda: "Stopped after" in bar.message.text, "the bar's last frame")


async def test_three_reconnects_leave_one_school(stage):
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
        requests, ration = len(stage.discord.requests), RATIONS[Pace.NORMAL].in_childhood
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
