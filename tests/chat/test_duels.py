import pytest
from discord import ButtonStyle

from bot.base.refusals import Reason
from bot.words.refusals import TEXTS
from storage.records import Tally
from tests.chat.simulator import TOO_LONG

X_WINS = (0, 3, 1, 4, 2)


@pytest.mark.parametrize("side", "XO")
@pytest.mark.parametrize(
    ("moves", "winner", "shape"),
    [
        ((0, 3, 1, 4, 2), "X", [0, 1, 2]),
        ((0, 3, 1, 4, 8, 5), "O", [3, 4, 5]),
        ((0, 1, 2, 3, 4, 5, 7, 6, 8), "X", [0, 4, 8]),
        ((0, 4, 8, 1, 7, 6, 2, 5, 3), None, []),
    ],
)
async def test_the_brain_learns_by_watching_a_duel(server, side, moves, winner, shape):
    board = await server.duel(moves, side=side)
    person = server.ada if winner == side else server.bob
    assert (f"{person.name} **wins" if winner else "A draw") in board.text
    assert board.styled(ButtonStyle.success) == shape
    now = await server.progress()
    assert (now.now.people_games, now.record) == (1, Tally())
    assert now.now.positions >= len(moves)
    assert server.pinged() == [server.bob.id]


async def test_only_the_guest_accepts_and_turns_are_kept(server):
    board = await server.slash(server.ada, "challenge", opponent=server.bob)
    assert (await server.press(server.ada, board, "Accept")).text == TEXTS[Reason.NOT_YOUR_INVITATION]
    assert (await server.press(server.admin, board, "Accept")).text == TEXTS[Reason.ONLOOKER]
    await server.press(server.bob, board, "Accept")
    answer = await server.move(server.bob, board, 0)
    assert (answer.private, answer.text, board.board) == (True, TEXTS[Reason.NOT_YOUR_TURN], ".........")
    await server.move(server.ada, board, 0)
    await server.move(server.bob, board, 1)
    await server.resign(server.bob, board)
    assert f"{server.ada.name} **wins" in board.text


@pytest.mark.parametrize(("who", "word"), [("ada", "called off"), ("bob", "bob declined")])
async def test_either_can_call_an_invitation_off(server, who, word):
    board = await server.slash(server.ada, "challenge", opponent=server.bob)
    await server.press(getattr(server, who), board, "Decline")
    assert (word in board.text, board.labels) == (True, [])


async def test_an_invitation_expires_by_itself_and_takes_its_ping_along(server):
    board = await server.slash(server.ada, "challenge", opponent=server.bob)
    await server.wait(TOO_LONG)
    assert ("expired" in board.text, board.labels) == (True, [])
    assert not [message for message in server.posted() if message.is_a_ping]


async def test_invitations_are_limited_and_never_block_their_target(server):
    answers = [await server.slash(server.ada, "challenge", opponent=server.bob) for _ in range(4)]
    assert answers[-1].text == TEXTS[Reason.TOO_MANY_INVITATIONS].format(n=3)
    assert (await server.slash(server.bob, "challenge")).squares
    assert "Accept" in (await server.slash(server.bob, "challenge", opponent=server.ada)).labels


async def test_a_duel_rematch_is_an_invitation_with_the_sides_swapped(server):
    board = await server.duel((0, 3, 1, 4, 2))
    rematch = await server.press(server.bob, board, "Rematch")
    await server.press(server.ada, rematch, "Accept")
    assert f"❎ {server.bob.name}" in rematch.text
    assert server.pinged() == [server.bob.id, server.ada.id]


async def test_a_rematch_starts_when_both_ask_and_can_be_offered_again(server):
    board = await server.duel(X_WINS)
    await server.press(server.ada, await server.press(server.bob, board, "Rematch"), "Decline")
    assert "Accept" in (await server.press(server.bob, board, "Rematch")).labels
    await server.wait(TOO_LONG)
    assert "Accept" in (await server.press(server.bob, board, "Rematch")).labels
    assert (await server.press(server.bob, board, "Rematch")).text == TEXTS[Reason.ALREADY_INVITED]
    rematch = await server.press(server.ada, board, "Rematch")
    await server.move(server.bob, rematch, 4)
    assert rematch.board == "....X...."


async def test_anyone_may_accept_an_open_challenge_but_only_one(server):
    board = await server.slash(server.ada, "challenge", anyone=True)
    assert "ada **challenges anyone**" in board.text
    assert (await server.press(server.ada, board, "Accept")).text == TEXTS[Reason.SELF_DUEL]
    assert (await server.press(server.bob, board, "Withdraw")).text == TEXTS[Reason.ONLOOKER]
    await server.restart()
    await server.press(server.bob, board, "Accept")
    assert (await server.move(server.admin, board, 0)).text == TEXTS[Reason.ONLOOKER]
    for turn, square in enumerate(X_WINS):
        await server.move((server.ada, server.bob)[turn % 2], board, square)
    assert "bob: 1,000 → **968**" in (await server.more(server.bob, board)).text

    another = await server.pick(server.bob, await server.slash(server.bob, "help"), "Duel anyone")
    await server.press(server.bob, another, "Withdraw")
    assert another.text == "The challenge from bob was called off."
    assert not server.pinged()


async def test_duels_keep_ratings_and_records_that_outlast_a_reset(server):
    await server.duel(X_WINS)
    await server.press(server.admin, await server.slash(server.admin, "admin reset"), "Reset")
    assert "ada: 1,032 → **1,050**" in (await server.duel(X_WINS)).text
    upset = await server.more(server.bob, await server.duel(X_WINS, side="O"))
    assert "bob: 950 → **991**" in upset.text
    assert "Head to head: ada 2, bob 1, and 0 drawn" in upset.text
    assert "Against ada: 1 won, 0 drawn, 2 lost" in (await server.slash(server.ada, "stats", player=server.bob)).text
    ladder = "▫️ **1,009?** ada ◄\n▫️ **1,000?** 🤖 **Me**\n▫️ **991?** bob"
    assert ladder in (await server.slash(server.ada, "leaderboard")).text
    assert "Nobody yet" in (await server.slash(server.ada, "leaderboard", game="4x4")).text


async def test_a_move_that_makes_two_lines_shows_both(server):
    board = await server.duel((1, 4, 2, 5, 3, 7, 6, 8, 0))
    assert board.styled(ButtonStyle.success) == [0, 1, 2, 3, 6]
    assert "three across the top and three down the left" in (await server.more(server.ada, board)).text


async def test_naming_the_bot_plays_it_and_others_get_a_private_no(server):
    assert (await server.slash(server.ada, "challenge", opponent=server.itself)).squares
    for options, reason in (
        ({"opponent": server.ada}, Reason.SELF_DUEL),
        ({"opponent": server.join("robot", bot=True)}, Reason.BOT_DUEL),
        ({"opponent": server.bob, "level": "newborn"}, Reason.LEVEL_IN_DUEL),
        ({"anyone": True, "level": "easy"}, Reason.LEVEL_IN_DUEL),
        ({"anyone": True, "opponent": server.bob}, Reason.TWO_OPPONENTS),
    ):
        answer = await server.slash(server.ada, "challenge", **options)
        assert (answer.private, answer.text) == (True, TEXTS[reason])
