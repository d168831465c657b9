"""Discord fails to take an answer, or the place for it is gone."""

import pytest

from bot.base.refusals import Reason
from bot.chat import actions, funnel
from bot.chat.cards import DEFAULT_MARKS
from tests.faults import boards
from tests.faults.stage import refused, told
from tests.loopback.faults import ALWAYS, CALLBACK, CHANNELS, EDIT
from tests.loopback.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="module")

PASSING = {
    "429": {"status": 429},
    "429 for too long": {"status": 429, "retry_after": 20},
    "500": {"status": 500},
    "500 twice": {"status": 500, "times": 2},
    "500 after it took effect": {"status": 500, "after": True},
    "40060": {"code": 40060},
    "no answer": {"delay": 20},
}


@pytest.mark.parametrize("fault", PASSING.values(), ids=PASSING)
async def test_a_passing_fault_still_shows_the_move(stage, fault):
    board = await stage.challenge()
    injected = stage.discord.fail(CALLBACK, **fault)
    click = await stage.move(board, 4)
    assert injected.hits
    assert click.message is board
    assert (stage.stored(board)["revision"], len(boards.marks(board))) == (1, 2)
    await stage.play_out(board)


@pytest.mark.parametrize("fault", [{"code": 10062}, {"status": 429, "via": False}], ids=["10062", "banned"])
async def test_after_a_move_that_was_not_shown_the_next_click_shows_the_truth(stage, fault):
    board = await stage.challenge()
    lasting = stage.discord.fail(CALLBACK, times=ALWAYS, **fault)
    lost = stage.move(board, 4)
    lasting.when = lambda request: request.interaction is lost
    await stage.bot.logged(f"{lost.payload['id']} could not be answered")
    moves = stage.stored(board)["moves"]
    assert (len(moves), boards.marks(board)) == (2, {})
    await refused(stage.move(board, 4), Reason.STALE)
    assert boards.marks(board) == boards.marks_after(moves)
    assert stage.stored(board)["moves"] == moves
    await stage.play_out(board)


async def test_a_result_that_was_not_shown_is_not_learned_again(stage):
    board, _ = await stage.duel(0, 3, 1, 4)
    stage.discord.fail(CALLBACK, code=10062)
    await stage.move(board, 2).until(lambda click: click.errors)
    await refused(stage.move(board, 2), Reason.OVER)
    assert stage.is_true(board)
    assert (boards.free(board), stage.ledger.brain(stage.guild)["logged"]) == ([], 1)


async def test_a_new_board_whose_receipt_is_lost_is_posted_once(stage):
    old = await stage.play()
    stage.discord.fail(CALLBACK, 500, after=True)
    rematch = await stage.press(old, actions.REMATCH).until(lambda click: len(click.shown) == 2)
    assert {shown.id for shown in rematch.shown} == {rematch.message.id}
    await stage.play_out(rematch.message)


async def test_a_private_answer_never_fills_a_public_placeholder(stage):
    stage.discord.fail(CALLBACK, code=40060)
    lesson = await stage.slash("teach").until(lambda command: any(map(boards.free, command.shown)))
    assert [shown.ephemeral for shown in lesson.shown if shown.buttons] == [True]


async def test_a_click_after_every_token_has_expired(stage):
    board = await stage.challenge()
    await stage.move(board)
    stage.discord.expire_tokens()
    await stage.play_out(board)


@pytest.mark.parametrize("loss", ["token", "message", "channel"])
async def test_selfplay_outlasts_its_message(stage, loss):
    await stage.admin("help").until(lambda first: len(first.shown) == 2)  # with the offer of a home
    channel = stage.guild.add_channel()
    command = await stage.admin("selfplay", games=200_000, game="4x4", channel=channel)
    if loss == "token":
        command.expire()
    elif loss == "message":
        stage.discord.delete_message(command.message)
    else:
        stage.discord.delete_channel(channel)
    await command.until(lambda _: command.errors)
    await stage.practises()
    kept = stage.ledger.practised(stage.guild)
    if loss == "token":
        await stage.stop_practice(command)
    else:
        await stage.stop_practice(await refused(stage.admin("selfplay"), Reason.ALREADY_PRACTISING))
    assert stage.ledger.practised(stage.guild) >= kept
    assert len(command.errors) == 1
    assert [message for message in stage.discord.messages if message.channel is channel] == [command.message]


async def test_the_last_frame_of_selfplay_is_sent_until_it_is_taken(stage):
    fault = stage.discord.fail(EDIT, 429, via=False, when=lambda request: "ttt:play" in str(request.body))
    command = await stage.admin("selfplay", games=5)
    await until(lambda: boards.buttons(command.message, actions.PLAY), "the result")
    assert (fault.hits, stage.ledger.practised(stage.guild)) == (1, 5)


@pytest.mark.parametrize("place", ["deleted board", "archived thread"])
async def test_a_board_that_cannot_be_edited_gets_a_successor(stage, place):
    thread = stage.guild.channel.add_thread()
    board = await stage.challenge(channel=thread)
    board.deleted, thread.archived = place == "deleted board", place == "archived thread"
    successor = await stage.move(board, 4).reply()
    assert successor is not board
    assert (boards.number(successor), successor.ephemeral) == (boards.number(board), False)
    await stage.play_out(successor)


async def test_a_locked_thread_is_explained_and_the_match_waits(stage):
    thread = stage.guild.channel.add_thread()
    board = await stage.challenge(channel=thread)
    thread.locked = True
    await told(stage.move(board, 4), funnel.NOT_SHOWN)
    thread.locked = False
    await refused(stage.move(board, 4), Reason.STALE)
    await stage.play_out(board)


async def test_a_click_from_a_channel_that_is_deleted_meanwhile(stage):
    channel = stage.guild.add_channel()
    board = await stage.challenge(channel=channel)
    click = stage.move(board)
    stage.discord.delete_channel(channel)
    await stage.bot.logged(f"Interaction {click.payload['id']} could not be answered")
    assert click.errors == [10003]
    await stage.play(board.user)


async def test_everything_works_with_no_permissions_at_all(stage):
    forbidden = stage.discord.fail(CHANNELS, code=50001, times=ALWAYS)
    channel = stage.guild.add_channel(app_permissions=0)
    await stage.play(channel=channel)
    board, _ = await stage.duel(0, 3, 1, 4, 2, channel=channel)
    assert stage.stored(board)["status"] == "finished"
    for line in ("stats", "brain"):
        command = await stage.slash(line, channel=channel)
        assert "discovery" in command.text
        assert not command.message.files
    assert forbidden.hits == 1  # It has tried once to delete the invitation's ping.


@pytest.mark.parametrize("code", [50013, 40005])
async def test_stats_fall_back_to_text_when_the_file_is_refused(stage, code):
    with_chart = await stage.slash("stats")
    await with_chart.picture()
    refusal = stage.discord.fail("*", code=code, times=ALWAYS, when=lambda request: request.uploads)
    without = await stage.slash("stats")
    assert refusal.hits == 1
    assert (without.text, without.message.files, without.ephemeral) == (with_chart.text, {}, False)


async def test_a_mark_that_discord_starts_refusing_is_dropped(stage):
    emoji = 1_300_000_000_000_000_001
    panel = await stage.admin("admin settings").reply()
    await stage.discord.submit(await stage.press(panel, actions.OPEN_FORM), {"x": f"<:cross:{emoji}>"})
    board = await stage.challenge()
    await stage.move(board, 4)
    assert boards.squares(board)[4].emoji == "cross"
    stage.discord.delete_emoji(emoji)
    await told(stage.move(board), funnel.LOST_MARK)
    await refused(stage.move(board), Reason.STALE)
    assert boards.squares(board)[4].emoji == DEFAULT_MARKS[0]
    await stage.play_out(board)
