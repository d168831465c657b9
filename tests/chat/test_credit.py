"""Events, and the people who get the credit."""

import discord
import pytest

from bot.chat import actions
from storage import records
from tests import cores
from tests.chat.simulator import QUIET_SPELL

TOP_ROW, MIDDLE_ROW = (0, 3, 1, 4, 2), (3, 0, 4, 1, 5)


async def test_whoever_shows_it_a_shape_is_named_on_the_card_and_in_its_portrait(server):
    first = await server.duel(TOP_ROW)
    assert "ada showed me" in first.text
    assert "ada showed me, and it's the only shape I have" in (await server.more(server.bob, first)).text
    assert "showed me" not in (await server.duel(TOP_ROW, side="O")).text
    second = await server.more(server.bob, await server.duel(MIDDLE_ROW, side="O"))
    assert "bob showed me, and I now have 2 shapes" in second.text
    await server.duel((0, 1, 3, 2, 7, 5, 6))  # a column, and a spare square
    await server.practise(60)
    assert "showed me shapes: ada (2) and bob (1)" in (await server.slash(server.admin, "brain")).text


@pytest.mark.real_network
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
    assert "First shape at game 1, with bob" in (await server.page(server.admin, "Milestones")).text


async def test_an_invitation_keeps_the_news_for_a_board_that_shows_it(server):
    await server.practise(200)
    await server.press(server.admin, await server.slash(server.admin, "challenge", anyone=True), "Withdraw")
    for board in await server.slash(server.admin, "challenge"), await server.duel(()):
        assert board.text.startswith("📣 In case you missed it: I became flawless.\n")
    assert "📣" not in (await server.slash(server.bob, "challenge")).text


async def test_a_line_is_found_once_whatever_squares_lie_around_it(server):
    for moves, side in ((0, 1, 3, 2, 7, 5, 6), "X"), ((0, 1, 3, 2, 8, 4, 6), "O"):
        assert "showed me" not in (await server.more(server.ada, await server.duel(moves, side=side))).text
    await server.practise(60)
    assert "showed me shapes: ada (1)." in (await server.slash(server.admin, "brain")).text


async def test_a_shape_that_was_undone_can_be_found_again(server):
    await server.teach(server.ada, TOP_ROW)
    await server.undo(server.ada)
    assert "You showed me" in (await server.teach(server.bob, TOP_ROW)).text
    assert "showed me shapes: bob (1)." in (await server.slash(server.admin, "brain")).text


async def test_a_frozen_bots_help_does_not_say_that_it_learns(server):
    await server.configure(frozen=True)
    text = (await server.slash(server.ada, "help")).text
    assert ("learn nothing" in text, "I learn" in text) == (True, False)


async def test_stats_tell_of_quiet_spells_and_the_last_defeat(server):
    await server.play(server.bob, await server.slash(server.bob, "challenge"))
    await server.wait(QUIET_SPELL)
    await server.slash(server.ada, "challenge")
    await server.practise(200)
    assert "The last person to beat me was bob" in (await server.slash(server.ada, "stats")).text
    stats = (await server.page(server.ada, "Milestones")).text
    assert ") I practised 2 games." in stats
    assert "First shape at game 1, with bob" in stats
    assert ", in practice" in stats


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


async def test_people_with_equal_points_share_a_medal(server):
    ref = await server.core.brains.find_or_create(server.guild.id, cores.CLASSIC, "discovery")
    for who, points in (server.admin, 3), (server.bob, 5), (server.ada, 5):
        await server.core.db.write(records.add_result, ref.id, who.id, 1, points)
    assert "🥇 ada and bob **5 points**\n🥉 admin **3 points**" in await server.points(server.ada)
