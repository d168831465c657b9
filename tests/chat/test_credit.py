"""Events, announcements, and the people who get the credit."""

import discord
import pytest

from bot.chat import actions
from learner.games.board import Side
from tests.chat.simulator import QUIET_SPELL, first_free

TOP_ROW, MIDDLE_ROW = (0, 3, 1, 4, 2), (3, 0, 4, 1, 5)


async def test_whoever_shows_it_a_shape_is_named_on_the_card_and_in_its_portrait(server):
    assert "ada showed me, and it's the only shape I have" in (await server.duel(TOP_ROW)).text
    assert "showed me" not in (await server.duel(TOP_ROW, side="O")).text
    assert "bob showed me, and I now have 2 shapes" in (await server.duel(MIDDLE_ROW, side="O")).text
    await server.duel((0, 1, 3, 2, 7, 5, 6))  # a column, and a spare square
    await server.practise(60)
    assert "showed me shapes: ada (2) and bob (1)" in (await server.slash(server.admin, "brain")).text


async def test_everyones_next_board_mentions_an_event_once(server):
    await server.duel(TOP_ROW)
    await server.restart()
    for who, news in (server.admin, True), (server.admin, False), (server.bob, False), (server.ada, False):
        assert ("I found my first real shape" in (await server.slash(who, "challenge")).text) == news

    await server.practise(200)
    for who in server.admin, server.ada:
        board = (await server.slash(who, "challenge")).text
        assert ("I became flawless." in board, "first real shape" in board) == (True, False)
        assert "📣" not in (await server.slash(who, "challenge")).text


async def test_an_event_in_a_duel_goes_to_whoever_earned_it(server):
    await server.duel(TOP_ROW, side="O")
    assert "First shape at game 1, with bob" in (await server.slash(server.admin, "stats")).text


async def test_an_invitation_keeps_the_news_for_a_board_that_shows_it(server):
    await server.practise(200)
    await server.press(server.admin, await server.slash(server.admin, "challenge", anyone=True), "Withdraw")
    assert "I learned to block." in (await server.slash(server.admin, "challenge")).text
    assert "I learned to block." in (await server.duel(())).text
    assert "📣" not in (await server.slash(server.bob, "challenge")).text


async def test_a_line_is_found_once_whatever_squares_lie_around_it(server):
    assert "ada showed me" in (await server.duel((0, 1, 3, 2, 7, 5, 6))).text
    assert "showed me" not in (await server.duel((0, 1, 3, 2, 8, 4, 6), side="O")).text


async def test_a_shape_that_was_undone_can_be_found_again(server):
    await server.teach(server.ada, TOP_ROW)
    await server.undo(server.ada)
    assert "You showed me" in (await server.teach(server.bob, TOP_ROW)).text
    assert "showed me shapes: bob (1)." in (await server.slash(server.admin, "brain")).text


@pytest.mark.parametrize(
    ("settings", "truth", "untruth"),
    [
        ({"frozen": True}, "learn nothing", "I learn from"),
        ({"method": "linear"}, "I was told the shapes", "not knowing"),
        ({"pace": "off"}, "I learn from", "I practise a little"),
    ],
)
async def test_help_keeps_to_the_settings(server, settings, truth, untruth):
    await server.configure(**settings)
    text = (await server.slash(server.ada, "help")).text
    assert (truth in text, untruth in text) == (True, False)


async def test_a_level_that_was_called_off_is_offered_again(server):
    board = await server.slash(server.ada, "challenge", level="hard")
    await server.press(server.ada, board, "Resign")
    assert "Play hard" in board.labels


async def test_stats_tell_of_quiet_spells_and_the_last_defeat(server):
    await server.play(server.bob, await server.slash(server.bob, "challenge"))
    await server.wait(QUIET_SPELL)
    await server.slash(server.ada, "challenge")
    await server.practise(200)
    stats = (await server.slash(server.ada, "stats")).text
    assert "The last person to beat me was bob" in stats
    assert ") I practised 2 games." in stats
    assert "First shape at game 1, with bob" in stats
    assert ", in practice" in stats


@pytest.fixture
async def news(server):
    channel = server.guild.create_text_channel("news")
    await server.choose(
        server.admin, await server.slash(server.admin, "admin settings"), actions.SET_ANNOUNCEMENTS, [channel]
    )
    return channel


async def test_an_event_is_announced_once_with_the_curve_and_the_teachers(server, news):
    await server.configure(pace="off")
    await server.duel(TOP_ROW)
    await server.wait(QUIET_SPELL)
    await server.restart()
    await server.wait(QUIET_SPELL)
    [post] = server.posted(news)
    assert "Game 1: I found my first real shape. That game was with ada." in post.text
    assert "Thank you to my teachers: ada." in post.text
    assert len(post.source.attachments) == 1
    assert server.pinged() == [server.bob.id]


async def test_nothing_is_announced_unasked_or_late(server):
    await server.configure(pace="off")
    await server.duel(TOP_ROW)
    await server.wait(QUIET_SPELL)
    await server.configure(announcements=server.channel.id)
    await server.wait(QUIET_SPELL)
    assert len(server.posted()) == 1  # the duel


async def test_an_announcement_that_fails_harms_nothing(server, news):
    await server.configure(pace="off")
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    await server.duel(TOP_ROW)
    await server.wait(QUIET_SPELL)
    assert not server.posted(news)
    assert "first real shape" in (await server.slash(server.admin, "challenge")).text
    assert "Discord refused my last post" in (await server.slash(server.admin, "admin settings")).text
    await server.practise(200)
    await server.wait(QUIET_SPELL)
    [post] = server.posted(news)
    assert ("I became unbeatable" in post.text, "first real shape" in post.text) == (True, False)
    assert "⚠️" not in (await server.slash(server.admin, "admin settings")).text


async def test_choosing_a_channel_in_which_it_may_not_post_is_warned_of(server):
    muted = {server.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    panel = await server.slash(server.admin, "admin settings")
    for channel, warned in (server.guild.create_text_channel("rules", overwrites=muted), True), (server.channel, False):
        await server.choose(server.admin, panel, actions.SET_ANNOUNCEMENTS, [channel])
        assert ("I can't post there" in panel.text) is warned


async def test_names_are_looked_up_and_stay_text(server):
    loud = server.join("**@everyone** <@1>")
    await server.play(loud, await server.slash(loud, "challenge"))
    await server.restart()
    leaderboard = await server.points(server.ada)
    assert "🥇 \\*\\*@\u200beveryone\\*\\* \\<@\u200b1\\> **3 points**" in leaderboard


async def test_a_name_that_cannot_be_looked_up_stays_a_mention(server):
    await server.play(server.bob, await server.slash(server.bob, "challenge"))
    await server.restart()
    server.env.inject_error("GET", "/guilds/*/members/*", status=403, code=50001)
    assert server.bob.mention in (await server.slash(server.ada, "leaderboard")).text


async def test_a_finished_card_offers_what_fits(server):
    async def play(strategy=first_free, **options):
        return await server.play(server.ada, await server.slash(server.ada, "challenge", **options), strategy)

    assert "Show me a new one" in (await play(game="misere")).text
    await server.practise(3000)
    lost = await play(side=Side.O.name)
    assert "**I win**" in lost.text
    easy = await server.press(server.ada, lost, "Play easy")
    assert "me (easy)" in easy.text
    await server.play(server.ada, easy)
    assert ("Play medium" in easy.labels) == ("ada **wins**" in easy.text)

    drawn = await server.play(server.ada, await server.slash(server.ada, "challenge"))
    assert drawn.labels[-3:] == ["Four in a row", "Teach me", "Raise a pupil"]
    assert len((await server.press(server.ada, drawn, "Four in a row")).squares) == 7
    await server.configure(teachers="nobody")
    assert "Teach me" not in (await server.play(server.ada, await server.slash(server.ada, "challenge"))).labels
    assert (await server.progress()).record.games == 3
