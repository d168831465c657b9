"""Things that happen at the same moment."""

import asyncio

import pytest

from bot.base.refusals import Reason
from bot.chat import actions
from tests.faults import boards
from tests.faults.ledger import Ledger
from tests.faults.stage import ignored, refused
from tests.loopback.faults import CALLBACK
from tests.loopback.waiting import until

MANAGE_SERVER = 1 << 5

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_the_winning_click_twice_is_one_result(stage):
    board, _ = await stage.duel(0, 3, 1, 4)
    await ignored(stage.move(board, 2), stage.move(board, 2))
    match = stage.stored(board)
    assert (match["moves"], match["winner"], match["learned"]) == (bytes([0, 3, 1, 4, 2]), 0, 1)
    assert stage.ledger.brain(stage.guild)["logged"] == 1
    assert stage.is_true(board)


async def test_every_click_of_a_ranked_match_twice_is_counted_once(stage):
    board, clicks = await stage.challenge(), 0
    while boards.free(board):
        await ignored(stage.move(board), stage.move(board))
        clicks += 1
        assert stage.stored(board)["revision"] == clicks
    [record] = stage.ledger.run("SELECT won + drawn + lost AS games FROM records WHERE person = ?", board.user.id)
    assert (stage.stored(board)["learned"], record["games"]) == (1, 1)


async def test_two_squares_at_once_are_one_move(stage):
    board = await stage.challenge()
    first, second = stage.move(board, 0), stage.move(board, 8)
    await first
    await refused(second, Reason.STALE)
    moves = stage.stored(board)["moves"]
    assert (len(moves), moves[0]) == (2, 0)
    assert stage.is_true(board)


async def test_only_the_guest_accepts_and_only_once(stage):
    host, guest, stranger = (stage.discord.add_user() for _ in range(3))
    board = await stage.invite(host, guest)
    clicks = [stage.press(board, actions.ACCEPT, user) for user in (stranger, host, guest, guest)]
    await refused(clicks[0], Reason.ONLOOKER)
    await refused(clicks[1], Reason.NOT_YOUR_INVITATION)
    await ignored(*clicks[2:])
    [match] = stage.ledger.matches(stage.guild)
    assert (match["status"], match["guest"], match["revision"]) == ("open", guest.id, 1)
    assert len(boards.free(board)) == 9


async def test_both_players_asking_for_a_rematch_get_one(stage):
    board, guest = await stage.duel(0, 3, 1, 4, 2)
    first, second = stage.press(board, actions.REMATCH), stage.press(board, actions.REMATCH, guest)
    await first
    await second
    assert [match["status"] for match in stage.ledger.matches(stage.guild)][1:] == ["open"]
    await refused(stage.press(board, actions.REMATCH), Reason.ALREADY_REMATCHED)


async def test_an_event_that_is_delivered_twice_is_answered_once(stage):
    command = stage.discord.redeliver(stage.slash("challenge"))
    board = await command.reply()
    click = await stage.discord.redeliver(stage.move(board))
    await stage.play_out(board)
    assert len(stage.ledger.matches(stage.guild)) == 1
    assert (len(command.shown), len(click.shown)) == (1, 1)


async def test_fifty_matches_end_during_selfplay_and_a_backup(stage, tmp_path):
    selfplay = await stage.selfplay()
    games = [await stage.challenge(game="4x4") for _ in range(50)]
    copies = []

    async def back_up_throughout():
        while not copies or any(map(boards.free, games)):
            copies.append(tmp_path / f"{len(copies)}.db")
            assert (await stage.ttt("backup", copies[-1]))[0] == 0

    async def play_in_turn(some):
        for board in some:
            await stage.play_out(board)

    await asyncio.gather(back_up_throughout(), *(play_in_turn(games[n::10]) for n in range(10)))
    await until(lambda: stage.ledger.brain(stage.guild)["absorbed"] == 50, "the school to learn the matches")
    await stage.stop_practice(selfplay)
    assert sorted(match["learned"] for match in stage.ledger.matches(stage.guild)) == list(range(1, 51))
    for copy in map(Ledger, copies):
        copy.audit()
        assert len(copy.matches(stage.guild)) == 50


async def test_a_reset_during_selfplay_stays(stage):
    await stage.selfplay()
    old_board = await stage.challenge(game="4x4")
    question = await stage.admin("admin reset", game="4x4").reply()
    first = stage.press(question, actions.RESET_OVER)
    second = stage.press(question, actions.RESET_OVER, stage.discord.add_user(), permissions=MANAGE_SERVER)
    await first
    await refused(second, Reason.ALREADY_CHANGED)
    retired = stage.ledger.practised(stage.guild, "previous")
    await stage.play_out(old_board)

    # The school takes runs in turn, so the old run would have been stored again before this one ends.
    again = await stage.admin("selfplay", games=3, game="4x4")
    await until(lambda: not boards.buttons(again.message, actions.STOP), "the new run to end")
    new = stage.ledger.brain(stage.guild)
    assert (new["generation"], new["logged"], stage.ledger.practised(stage.guild)) == (2, 0, 3)
    assert stage.ledger.practised(stage.guild, "previous") == retired > 0


async def test_a_puzzle_is_shared_once_from_two_channels_and_again_if_discord_refused_it(stage):
    ada = stage.discord.add_user()
    await stage.press(await stage.slash("puzzle", ada).reply(), actions.PUZZLE_MOVE)
    stage.ledger.run("UPDATE attempts SET failed = 3, line = x'00' WHERE person = ?", ada.id)
    cards = [await stage.slash("puzzle", ada, channel=stage.guild.add_channel()).reply() for _ in "12"]
    stage.discord.fail(CALLBACK, 403, code=50013)
    assert (await stage.press(cards[0], actions.PUZZLE_SHARE).reply()).ephemeral
    answers = await asyncio.gather(*(stage.press(card, actions.PUZZLE_SHARE).reply() for card in cards))
    assert sorted(answer.ephemeral for answer in answers) == [False, True]
