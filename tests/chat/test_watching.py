import re

import pytest

from bot.base.refusals import Reason
from bot.words.refusals import TEXTS
from learner.games.rules import built_in
from learner.training.brain import METHODS
from storage.records import Tally

PNG, GIF = b"\x89PNG", b"GIF"


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("game", ["classic", "5x5"])
async def test_every_method_shows_what_it_has(server, method, game):
    await server.configure(method=method)
    newborn = await server.slash(server.ada, "brain", game=game)
    await server.practise(30, rules=built_in(game), method=method)
    older = await server.slash(server.ada, "brain", game=game)
    assert (await newborn.picture()).startswith(GIF)
    assert await older.picture() != await newborn.picture()
    beliefs = await server.press(server.ada, older, "What I believe")
    assert ("told the shapes" in beliefs.text) == (method == "linear")
    assert bool(beliefs.source.attachments) == (method != "table")

    stats = await server.slash(server.ada, "stats", game=game)
    assert (await stats.picture()).startswith(PNG)
    assert "30 games: 0 with people, 30 in practice" in (await server.press(server.ada, stats, "Figures")).text
    assert re.match(r"### In \d+ games, (my wins against|I have gone from)", stats.text)
    assert ("keeps no habits" in (await server.slash(server.ada, "habits", game=game)).text) == (method != "discovery")

    board = await server.slash(server.ada, "challenge", game=game, side="O")
    why = await server.press(server.ada, board, "Why?")
    assert why.private
    assert why.text.split("```")[1].count(">") == 1


async def test_stats_make_sense_at_zero_games(server):
    stats = await server.slash(server.ada, "stats")
    assert "No ranked matches yet" in stats.text
    milestones, skills = [await server.press(server.ada, stats, page) for page in ("Milestones", "Skills")]
    assert "Still to come: first shape, all shapes, unbeatable" in milestones.text
    assert (skills.private, "Blocks" in skills.text, await skills.picture() != await stats.picture()) == (True,) * 3
    assert (await stats.picture()).startswith(PNG)
    assert "No ranked matches yet" in (await server.slash(server.ada, "stats", player=server.bob)).text
    assert "Nobody yet" in (await server.slash(server.ada, "leaderboard")).text


async def test_a_persons_record(server):
    await server.play(server.ada, await server.slash(server.ada, "challenge"))
    board = await server.slash(server.ada, "challenge")
    await server.move(server.ada, board, 0)
    await server.resign(server.ada, board)
    key = await server.press(server.bob, await server.page(server.bob, "Figures"), "Explain")
    assert "My record counts ranked matches, finished or not" in key.text
    assert "1 won, 0 drawn, 1 lost: 50% won" in (await server.slash(server.bob, "stats", player=server.ada)).text
    assert "I have won **50%** of 2 matches with people" in (await server.slash(server.bob, "stats")).text


async def test_why_tells_what_it_thought_at_the_time(server):
    board = await server.slash(server.ada, "challenge", side="O")
    then = (await server.press(server.ada, board, "Why?")).text
    assert "guess" in then
    await server.practise(3000)
    assert (await server.press(server.ada, board, "Why?")).text == then
    await server.move(server.ada, board, board.board.index("."))
    assert "**Memory** decided" in (await server.press(server.ada, board, "Why?")).text


async def test_review_steps_through_and_marks_the_mistake(server):
    review = await server.press(server.admin, await server.duel((4, 1, 0, 8, 6, 3, 2)), "Review")
    assert (review.private, review.board) == (True, ".O..X....")
    assert (await server.press(server.admin, review, "Back")).board == "....X...."
    await server.press(server.admin, review, "Next mistake")
    assert "**This is the move that lost.** Playing the top left" in review.text
    await server.press(server.admin, review, "Next")
    assert (review.board, "⚠️" in review.text) == ("XO..X....", False)
    await server.press(server.admin, review, "Back")
    assert "Move 2 of 7" in review.text


async def test_review_points_at_a_missed_block_on_a_large_board(server):
    board = await server.duel((0, 5, 1, 6, 2, 7, 3), game="5x5")
    assert "Look at move 6." in (await server.press(server.ada, board, "Review")).text


async def test_a_game_that_changes_nothing_still_says_where_it_turned(server):
    await server.practise(3000)
    assert "bob could have saved the game on move 2." in (await server.duel((0, 3, 1, 4, 2))).text


async def test_a_milestone_reached_in_a_match_is_announced(server):
    boards = [await server.duel(moves) for moves in ((0, 3, 1, 4, 2), (1, 3, 2, 4, 0), (0, 3, 2, 4, 1))]
    game = (await server.progress()).now.milestones["first shape"]
    boards = [await server.more(server.ada, board) for board in boards]
    assert ["first real shape" in board.text for board in boards] == [number == game for number in (1, 2, 3)]


async def test_watch_is_one_message_with_a_replay_of_one_counted_game(server):
    sent = len(server.env.http_requests)
    with server.time_stopped():
        show = await server.slash(server.ada, "watch")
        assert (await server.slash(server.ada, "watch")).text == TEXTS[Reason.SHOW_COOLDOWN].format(n=15)
    await server.wait(15)
    assert "PATCH" not in [request.method for request in server.env.http_requests[sent:]]
    assert ("That was game 1." in show.text, show.private, (await show.picture())[:3]) == (True, False, GIF)
    assert await server.games() == 1

    await server.configure(frozen=True)
    assert "frozen" in (await server.slash(server.bob, "watch")).text
    assert await server.games() == 1


async def test_younger_selves_are_unranked_and_teach_nothing(server):
    refused = await server.slash(server.ada, "challenge", level="flawless")
    assert refused.text == TEXTS[Reason.LEVEL_NOT_REACHED].format(choices="easy or newborn")
    await server.practise(3000)
    easy = await server.play(server.ada, await server.slash(server.ada, "challenge", level="newborn"))
    hard = await server.play(server.ada, await server.slash(server.ada, "challenge", level="flawless"))
    assert f"{server.ada.name} **wins" in easy.text
    assert "A draw" in hard.text
    assert "It had just become flawless" in (await server.press(server.ada, hard, "Rematch")).text
    now = await server.progress()
    assert (now.now.games, now.record) == (3000, Tally())


async def test_help_names_every_command(server):
    page = await server.slash(server.ada, "help")
    [ttt] = server.env.bot.tree.get_commands()
    assert page.private
    listed = (await server.pick(server.ada, page, "Commands")).text + "/ttt help"
    assert not [command.name for command in ttt.commands if f"/ttt {command.name}" not in listed]
    assert (await server.press(server.ada, page, "Play")).squares
