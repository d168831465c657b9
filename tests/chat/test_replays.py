"""Replays, the film of a brain growing up, and what stands in for a picture."""

import io

import discord
import pytest
from PIL import Image, ImageColor, ImageSequence

from bot.charts.palette import GREEN, RED, YELLOW
from bot.features.reports.logic import Reports
from learner.games.board import trace
from tests import cores
from tests.chat.test_four_in_a_row import FOUR
from tests.chat.test_pupils import LINES, give_lessons
from tests.chat.test_review import FORK


async def frames(message):
    film = Image.open(io.BytesIO(await message.picture()))
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(film)]


def area(frame, colour):
    return {rgb: count for count, rgb in frame.getcolors(10**6)}.get(ImageColor.getrgb(colour), 0)


async def replay(server, who, board):
    return await server.press(who, await server.more(who, board), "Post a replay")


async def test_a_replay_opens_with_the_whole_game_and_marks_the_move_that_lost(server):
    show = await replay(server, server.bob, await server.duel(FORK, game="7x6"))
    summary, *moves = await frames(show)
    assert (show.private, len(moves)) == (False, len(FORK))
    assert all(area(summary, colour) > 2 * area(moves[1], colour) for colour in (RED, YELLOW))
    assert [bool(area(frame, GREEN)) for frame in (summary, *moves)] == [n in (0, 4) for n in range(len(FORK) + 1)]
    [attachment] = show.source.attachments
    assert attachment.description == "A replay of a game of 7 moves. Red wins. Move 4 let in a forced win."


async def test_lessons_climbs_and_a_pupils_games_have_replays(server):
    card = await server.slash(server.ada, "pupil")
    await give_lessons(server, server.ada, card, LINES[:1])
    assert "your pupil rates" in (await replay(server, server.ada, card)).text.lower()
    lesson = await server.teach(server.bob, cores.BAIT)
    assert len(await frames(await server.press(server.bob, lesson, "Post a replay"))) == 1 + len(cores.BAIT)
    climb = await server.finish(server.admin, await server.slash(server.admin, "climb"))
    assert "how Noughty as a newborn rates" in (await server.press(server.admin, climb, "Post a replay")).text


async def test_a_mysterys_replay_is_private_and_has_no_ratings(server):
    await cores.plant_mystery(server.core, server.guild.id, cores.CORNER.rules())
    card = await server.slash(server.ada, "mystery")
    board = await server.finish(server.ada, await server.press(server.ada, card, "Play"))
    show = await server.press(server.ada, await server.more(server.ada, board), "Replay")
    assert (show.private, "bars" in show.text) == (True, False)


@pytest.mark.parametrize("command", ["watch", "brain"])
async def test_without_attach_files_the_board_is_emoji(server, command):
    barred = {server.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = server.guild.create_text_channel("plain", overwrites=barred)
    shown = await server.slash(server.ada, command, channel, game="7x6")
    assert (shown.source.attachments, shown.text.count("\n# ")) == ([], FOUR.rows + 1)


async def test_the_brain_grows_up_in_a_position_where_a_member_caught_it(server):
    while not (await server.progress()).catches.caught:
        await server.play(server.ada, await server.slash(server.ada, "challenge"))
    await server.practise(300)
    shown = await server.slash(server.bob, "brain")
    grown, _ = await server.core[Reports].growth((await server.progress()).brain)
    assert "I was once caught here by ada." in shown.text
    assert grown.puzzle.position == trace(grown.catch.moves)[-1]
    assert len({rating.value for rating in grown.thoughts[0].ratings}) == 1
    assert set(grown.today.options) <= grown.puzzle.answers
    assert len(await frames(shown)) == len(grown.thoughts) > 3


async def test_five_by_five_can_be_played_where_its_buttons_wrap(server):
    board = await server.duel((0, 9), game="5x5")
    assert "# ❎🔹🔹🔹🔹\n# 🔹🔹🔹🔹🅾️ ◄\n" in board.text
    assert "".join(square["emoji"]["name"][0] for square in board.squares[:15]) == "❎2345" + "1234🅾" + "12345"
