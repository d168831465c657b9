from functools import cache

import pytest
from discord import ButtonStyle

from bot.base.refusals import Reason
from bot.chat.funnel import NOT_SHOWN, OUR_FAULT
from bot.words.refusals import TEXTS
from learner.games.board import Outcome, Side, after, legal_moves, mover, set_of
from storage.records import Tally
from storage.sessions import Writer
from tests.chat.simulator import TOO_LONG, first_free
from tests.cores import CLASSIC, progress


def steering(side, wanted):
    """Plays for an ending that `wanted` accepts, against someone who moves at random."""

    @cache
    def chance(position):
        if outcome := CLASSIC.outcome(position):
            return float(wanted(outcome, position))
        chances = [chance(after(position, square)) for square in legal_moves(position, 9)]
        return max(chances) if mover(position) is side else sum(chances) / len(chances)

    return lambda position: max(legal_moves(position, 9), key=lambda square: chance(after(position, square)))


@pytest.mark.parametrize(
    ("side", "outcome", "full", "headline"),
    [
        (Side.X, Outcome.X_WINS, False, "**wins"),
        (Side.O, Outcome.O_WINS, False, "**wins"),
        (Side.X, Outcome.O_WINS, False, "**I win"),
        (Side.O, Outcome.X_WINS, False, "**I win"),
        (Side.X, Outcome.DRAW, True, "**A draw.**"),
        (Side.O, Outcome.DRAW, True, "**A draw.**"),
        (Side.X, Outcome.X_WINS, True, "**wins"),
        (Side.O, Outcome.X_WINS, True, "**I win"),
    ],
)
async def test_every_ending_from_both_sides(server, side, outcome, full, headline):
    await server.configure(frozen=True)  # so that it goes on moving at random

    def wanted(result, position):
        return result is outcome and (position.bit_count() == 9) == full

    scores = []
    for _ in range(20):
        board = await server.slash(server.ada, "challenge", side=side.name)
        await server.play(server.ada, board, steering(side, wanted))
        scores.append(CLASSIC.outcome(board.position).score(side.other))
        if wanted(CLASSIC.outcome(board.position), board.position):
            break
    else:
        pytest.fail("that ending never came")
    assert headline in board.text
    bright = [number for number, square in enumerate(board.squares) if not square["disabled"]]
    assert bright == (board.styled(ButtonStyle.success) or list(range(9)))
    assert (await server.move(server.ada, board, bright[0])).text == TEXTS[Reason.ONLY_A_PICTURE]
    assert (set_of(board.styled(ButtonStyle.success)) in CLASSIC.shapes) == (outcome is not Outcome.DRAW)
    assert (await server.progress()).record == Tally.of(*scores)


async def test_the_answer_comes_in_the_same_update_and_stands_out(server):
    board = await server.slash(server.ada, "challenge")
    assert (board.board, board.private) == (".........", False)
    await server.move(server.ada, board, 4)
    assert sorted(board.board) == sorted("XO.......")
    assert board.styled(ButtonStyle.primary) == [board.board.index("O")]
    assert "I played the" in board.text
    assert (await server.move(server.ada, board, 4)).text == TEXTS[Reason.TAKEN]


@pytest.mark.parametrize("side", "XO")
async def test_resigning_is_a_loss_and_teaches_nothing(server, side):
    board = await server.slash(server.ada, "challenge", side=side)
    await server.move(server.ada, board, first_free(board.position))
    await server.resign(server.ada, board)
    assert "resigned" in board.text
    now = await server.progress()
    assert (now.record, now.lately, now.now.games) == (Tally(won=1), Tally(won=1), 0)


@pytest.mark.parametrize("side", "XO")
async def test_resigning_an_untouched_board_is_no_loss(server, side):
    board = await server.slash(server.ada, "challenge", side=side)
    await server.resign(server.ada, board)
    assert "Nobody loses" in board.text
    assert (await server.progress()).record == Tally()


@pytest.mark.parametrize("side", "XO")
async def test_an_abandoned_match_expires(server, side):
    board = await server.slash(server.ada, "challenge", side=side)
    untouched = await server.slash(server.bob, "challenge", side=side)
    await server.move(server.ada, board, first_free(board.position))
    await server.wait_out_of_reach(TOO_LONG, boards=2)
    now = await server.progress()
    assert (now.record, now.now.games) == (Tally(won=1), 0)

    lost = "**I win on time**: ada didn't move.\n📉 1,000 → **968**, provisional"
    for who, message, said in (server.ada, board, lost), (server.bob, untouched, TEXTS[Reason.TIMED_OUT]):
        before = message.board
        answer = await server.move(who, message, first_free(message.position))
        assert (answer.private, answer.text) == (True, said)
        assert (message.board, message.over) == (before, True)


async def test_a_rematch_swaps_sides_once(server):
    board = await server.play(server.ada, await server.slash(server.ada, "challenge", game="classic"))
    assert (await server.press(server.bob, board, "Rematch")).text == TEXTS[Reason.ONLOOKER]
    rematch = await server.press(server.ada, board, "Rematch")
    assert f"🅾️ {server.ada.name}" in rematch.text
    assert rematch.board.count("X") == 1
    assert (await server.press(server.ada, board, "Rematch")).text == TEXTS[Reason.ALREADY_REMATCHED]


async def test_boards_and_learning_survive_a_restart(server):
    await server.play(server.ada, await server.slash(server.ada, "challenge"))
    board = await server.slash(server.ada, "challenge")
    await server.move(server.ada, board, 4)
    before = (await server.progress()).now
    assert before.positions > 0

    await server.restart()
    assert (await server.progress()).now == before
    await server.play(server.ada, board)
    assert await server.games() == 2


async def test_many_matches_share_a_channel_and_onlookers_change_nothing(server):
    boards = [(who, await server.slash(who, "challenge")) for who in (server.ada, server.bob, server.ada)]
    for act in (server.move(server.bob, boards[0][1], 0), server.press(server.bob, boards[0][1], "Resign")):
        answer = await act
        assert (answer.private, answer.text) == (True, TEXTS[Reason.ONLOOKER])
    for square, (who, board) in enumerate(boards):
        await server.move(who, board, square)
    assert [board.board.index("X") for _, board in boards] == [0, 1, 2]


async def test_all_dms_share_one_brain_and_name_no_stranger(server):
    one, two = server.env.create_user("one"), server.env.create_user("two")
    for user in (one, two):
        await server.play(user, await server.slash(user, "challenge"))
    assert (await progress(server.core, 0)).now.games == 2
    assert await server.games() == 0
    leaderboard = await server.slash(one, "leaderboard")
    assert one.name in leaderboard.text
    assert str(two.id) not in leaderboard.text
    assert " two " not in leaderboard.text
    assert (await server.slash(one, "selfplay")).text == TEXTS[Reason.NOT_OWNER]
    assert (await server.slash(one, "challenge", opponent=two)).text == TEXTS[Reason.DUEL_IN_DM]


@pytest.mark.parametrize(("game", "size"), [("misere", 9), ("4x4", 16), ("5x5", 25)])
async def test_the_other_games_are_played_to_the_end(server, game, size):
    board = await server.slash(server.ada, "challenge", game=game)
    assert len(board.squares) == size
    while not board.over:
        await server.move(server.ada, board, board.board.index("."))
    assert "1 game: 1 with people" in (await server.page(server.ada, "Figures", game=game)).text
    assert await server.games() == 0


async def test_open_matches_are_limited(server):
    boards = [await server.slash(server.ada, "challenge") for _ in range(11)]
    assert (boards[-1].private, boards[-1].text) == (True, TEXTS[Reason.TOO_MANY_MATCHES].format(n=10))
    await server.resign(server.ada, boards[0])
    assert (await server.slash(server.ada, "challenge")).squares


async def test_a_failure_of_ours_is_still_answered(server, caplog):
    board = await server.slash(server.ada, "challenge")
    await server.core.db.write(Writer.run, "UPDATE matches SET notes = 'not JSON'")
    answer = await server.move(server.ada, board, 0)
    assert (answer.private, answer.text) == (True, OUR_FAULT)
    assert [record.exc_info is not None for record in caplog.records if record.levelname == "ERROR"] == [True]
    caplog.clear()


async def test_a_rematch_that_was_stored_and_not_shown_comes_with_the_next_click(server):
    board = await server.play(server.ada, await server.slash(server.ada, "challenge"))
    server.env.inject_error("POST", "/interactions/*/callback", status=400)
    assert (await server.press(server.ada, board, "Rematch")).text == NOT_SHOWN
    assert (await server.press(server.ada, board, "Rematch")).board.count("X") == 1
    assert (await server.press(server.ada, board, "Rematch")).text == TEXTS[Reason.ALREADY_REMATCHED]
