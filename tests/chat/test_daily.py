"""The puzzle, the home channel and the home screen, as members meet them."""

import re
from itertools import product

import discord
import pytest

from bot.base.notes import Rated
from bot.base.refusals import Reason
from bot.base.servers import Person, ServerSettings
from bot.chat import actions
from bot.chat.cards import Look
from bot.features.daily import posing
from bot.features.daily.digest import Digest, Gain
from bot.features.daily.puzzles import Puzzles
from bot.features.daily.screens import home as home_screens
from bot.features.daily.screens import news as news_screens
from bot.features.mystery.seasons import Seasons
from bot.features.reports.logic import Reports
from bot.words.budget import words_in
from bot.words.refusals import TEXTS
from learner.exam.skills import Skill
from learner.games.forcing import Search
from storage import ladder
from storage.climbers import Best
from tests import cores

TOP_ROW = (0, 3, 1, 4, 2)


async def move(server, who, card, right=True):
    sitting = await server.core[Puzzles].sit_down(Person(who.id, server.guild.id))
    puzzle, line = sitting.puzzle, sitting.attempt.line
    position = posing.position_in(puzzle, line)
    answers = Search(posing.RULES).winning_moves(position, posing.moves_left(puzzle, line))
    square = next(square for square in posing.RULES.legal_moves(position) if (square in answers) == right)
    return await server.move(who, card, square % 7)


async def solve(server, who):
    card = await server.slash(who, "puzzle")
    while card.squares:
        await move(server, who, card)
    return card


@pytest.fixture
async def home(server):
    channel = server.guild.create_text_channel("news")
    panel = await server.slash(server.admin, "admin settings")
    await server.choose(server.admin, panel, actions.SET_ANNOUNCEMENTS, [channel])
    await server.configure(pace="off")
    return channel


async def test_a_puzzle_is_solved_in_private_and_shared_without_a_spoiler(server):
    ada, card = server.ada, await server.slash(server.ada, "puzzle")
    assert (card.private, "try 1 of 3" in card.text) == (True, True)
    await move(server, ada, card, right=False)
    assert re.search("forces no win in time.*try 2 of 3", card.text, re.DOTALL)
    await server.restart()
    assert "That works. I answer column" in (await move(server, ada, card)).text
    await move(server, ada, card, right=False)
    assert re.search("failed on move 2.*start again.*try 3 of 3", (await server.slash(ada, "puzzle")).text, re.DOTALL)
    card = await solve(server, ada)
    assert ("❌❌✅ **Solved!**" in card.text, "🤖" in card.text) == (True, True)
    shared = await server.press(ada, card, "Share")
    assert (shared.private, shared.text) == (False, "🧩 ada **solved puzzle 1.**\n❌❌✅")
    assert (await server.press(ada, card, "Share")).text == TEXTS[Reason.ALREADY_SHARED]

    bobs = await server.press(server.bob, shared, "Today's puzzle")
    assert (bobs.private, "try 1 of 3" in bobs.text) == (True, True)
    for _ in range(3):
        await move(server, server.bob, bobs, right=False)
    assert "These columns win" in bobs.text
    assert re.search("Puzzle 1\n.+ played column", (await server.press(server.bob, bobs, "Solution")).text)
    while "It made four" not in bobs.text:
        await server.press(server.bob, bobs, "Next")
    assert "No tries are left" in (await server.press(server.bob, bobs, "My result")).text
    assert "🧩" not in (await server.slash(server.bob, "help")).text

    late = await server.slash(server.admin, "puzzle")
    await server.skip_days(1)
    assert (await server.drop(server.admin, late)).text == TEXTS[Reason.PUZZLE_OVER]
    assert ("Puzzle 2" in late.text, "try 1 of 3" in late.text) == (True, True)
    second = await solve(server, ada)
    assert ("**2 days**" in second.text, "of the last 2." in second.text) == (True, True)
    assert "**2 days**" in (await server.slash(server.bob, "stats", player=ada)).text


@pytest.mark.parametrize("days_missed", [0, 1])
async def test_a_member_sees_their_streak_before_they_solve_and_when_it_ends(server, days_missed):
    for _ in range(2):
        await solve(server, server.ada)
        await server.skip_days(1)
    for _ in range(days_missed):
        await solve(server, server.bob)
        await server.skip_days(1)
    card = await server.slash(server.ada, "puzzle")
    assert ("Your streak of 2 days has ended." if days_missed else "Puzzle streak: **2 days**") in card.text
    for _ in range(3):
        await move(server, server.ada, card, right=False)
    assert "Your streak of 2 days has ended." in card.text
    assert "streak" not in (await server.slash(server.bob, "stats", player=server.ada)).text
    await server.skip_days(1)
    assert "streak" not in (await server.slash(server.ada, "puzzle")).text


async def test_the_first_admin_is_offered_a_home_once_where_it_can_post(server):
    await server.configure(home_offered=False)
    muted = {server.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    muted[server.admins] = discord.PermissionOverwrite(send_messages=True)
    rules = server.guild.create_text_channel("rules", overwrites=muted)
    for who, channel in (server.ada, server.channel), (server.admin, rules):
        assert "my home" not in (await server.slash(who, "leaderboard", channel)).text
    assert (await server.slash(server.admin, "challenge")).squares  # The offer would push the board up.
    offer = await server.slash(server.admin, "leaderboard")
    assert (offer.private, "Make this channel my home?" in offer.text) == (True, True)
    assert "my home" not in (await server.slash(server.admin, "leaderboard")).text

    await server.press(server.admin, offer, "Make it my home")
    await server.pick(server.admin, offer, "Daily at 18:00 UTC")
    assert int(re.search("<t:([0-9]+)", offer.text)[1]) % 86_400 == 18 * 3600
    assert (await server.core.servers.settings(server.guild.id)).announcements == server.channel.id


async def test_a_days_post_appears_once_with_yesterdays_news(server, home):
    await cores.plant_mystery(server.core, server.guild.id, cores.CORNER.rules())
    for who in server.ada, server.bob:
        await solve(server, who)
    ref = await server.core.brains.find_or_create(server.guild.id, cores.CLASSIC, "discovery")
    await server.core.db.write(ladder.save, ref, ladder.Seat(ladder.BRAIN, 1000, 9), 0)
    await server.duel(TOP_ROW)
    await server.play(server.bob, await server.slash(server.bob, "challenge"))
    await server.wait(16)
    assert not server.posted(home)
    await server.skip_days(1)
    await server.restart()
    await server.wait(50)
    [post] = server.posted(home)
    help_page = await server.slash(server.admin, "help")
    for news in "fell to ada and bob", "**1 day**", "Classic: my rating fell by", "first real shape", "still unsolved":
        assert news in post.text
    assert re.search("I'm Noughty.*\n🧩.*\n.*first real shape.*$", help_page.text)
    assert ("That game was with ada" in post.text, "Today's puzzle: win in" in help_page.text) == (True, True)
    assert "Puzzle 2" in (await server.press(server.admin, post, "Today's puzzle")).text
    assert server.pinged() == [server.bob.id]


async def test_with_no_home_nothing_is_posted_and_the_home_screen_has_it(server):
    await solve(server, server.ada)
    await server.skip_days(1)
    await server.configure(announcements=server.channel.id)
    await server.wait(50)
    assert not server.posted()
    assert "fell to ada" in (await server.slash(server.bob, "help")).text


async def test_a_post_whose_picture_is_refused_has_emoji(server, home):
    await solve(server, server.ada)
    await server.skip_days(1)
    [post] = server.posted(home)
    assert ("\n# " in post.text, (await post.picture())[1:4]) == (False, b"PNG")
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await server.skip_days(1)
    _, post = server.posted(home)
    assert ("Puzzle 3" in post.text, post.text.count("\n# "), post.source.attachments) == (True, 7, [])


async def test_a_post_that_fails_harms_nothing(server, home):
    await solve(server, server.ada)
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    await server.skip_days(1)
    assert not server.posted(home)
    assert "didn't get through" in (await server.slash(server.admin, "admin settings")).text
    await server.skip_days(1)
    [post] = server.posted(home)
    assert "Puzzle 3" in post.text
    assert "⚠️" not in (await server.slash(server.admin, "admin settings")).text


async def test_all_on_the_home_screen_leads_somewhere_and_leaves_it_standing(server):
    await server.practise(200)
    page = await server.slash(server.ada, "help")
    assert page.labels == ["Play", "Four in a row", "Climb", "Puzzle", "Teach"]
    assert all(option["description"] for part in page.parts for option in part.get("options", ()))
    for act, label in [*product([server.press], page.labels), *product([server.pick], page.options)]:
        answer = await act(server.ada, page, label)
        assert answer.text
        assert answer.text not in TEXTS.values()
        assert (page.text.startswith("**I'm Noughty"), answer.source.id != page.source.id) == (True, True)


async def test_the_fullest_day_fits_the_home_screen_and_the_post(server):
    season, _ = await server.core[Seasons].look(server.guild.id)
    four, look = await server.core[Reports].brain(server.guild.id, posing.RULES), Look(Person(1, 7), ServerSettings())
    digest = Digest(
        400, 4, 365, None, season._replace(solvers=9), tuple(range(2, 12)), (four, Rated(1200, 12, 14, 230)), (2, 3),
        Gain(four, Skill.BLOCK, 2), Best(four, 9, (2, 3, 4, 5)), (4, 5), (6,), (7,), (3,),
    )  # fmt: skip
    page = home_screens.help_page(look, digest, posing.RULES, None, None).card.children[0].content
    assert [line[0] for line in page.splitlines()] == ["*", "🧩", "👑"]
    post = news_screens.post(look, digest, posing.find(2, [], ""))
    assert [sign for sign in "🧩👑✅🏅🧗💡🏆🪤" if sign not in post.text] == []
    tied = news_screens.post(look, digest._replace(champions=(3, 4)), posing.find(2, [], ""))
    assert "<@3> and <@4> share last month's title" in tied.text


def test_words_are_counted_as_a_reader_would():
    assert words_in("### 🏆 <@1> **wins** · 1,000 → **1,032?**\n-# Ends <t:5:R>.\n1️⃣2️⃣🔺 <:x:1>\n```\n+12 ±0\n```") == 8
