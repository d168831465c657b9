"""A mystery from its first match to the hall of fame."""

import re

import pytest
from discord import ButtonStyle

from bot.base.refusals import Reason
from bot.base.servers import Person, ServerSettings
from bot.chat.cards import Look
from bot.features.mystery.sleuthing import Sleuthing
from bot.features.reports.screens import beliefs
from bot.words.refusals import TEXTS
from tests import cores

ROW_OF_THREE, TURNED_AND_MOVED = (0, 1, 2), (11, 14, 15)


async def investigate(server, who, public_card, matches):
    """Play some matches, and open the grid."""
    board = public_card
    for _ in range(matches):
        board = await server.finish(who, await server.press(who, board, "Play"))
    return await server.press(who, board, "Guess")


async def guess(server, who, grid, squares):
    await server.draw(who, grid, squares)
    return await server.press(who, grid, "That's it")


async def test_the_story_of_a_season(server):
    ada, bob, cat = server.ada, server.bob, server.join("cat")
    await cores.plant_mystery(server.core, server.guild.id, cores.CORNER.rules())
    card = await server.slash(ada, "mystery")
    assert not card.private
    assert "4×4" in card.text
    assert TEXTS[Reason.NO_GUESS_EARNED] in (await server.press(ada, card, "Guess")).text

    board = await server.finish(ada, await server.press(ada, card, "Play"))
    assert board.private
    assert "**I win.**" in board.text or "**wins.**" in board.text
    assert "Match 1" in (await server.press(ada, board, "Notebook")).text
    assert "It's empty" in (await server.press(bob, card, "Notebook")).text
    grid = await server.press(ada, board, "Guess")
    await guess(server, ada, grid, ROW_OF_THREE)
    assert "not it" in grid.text
    assert (grid.styled(ButtonStyle.primary), "You have tried:\n-# 🟨🟨🟨" in grid.text) == (list(ROW_OF_THREE), True)
    assert re.search("Your match 1 rules it out.*\n-# ", grid.text)

    await server.restart()
    grid = await investigate(server, ada, card, matches=2)
    assert (await guess(server, ada, grid, (5, 6, 7))).text == TEXTS[Reason.ALREADY_GUESSED]
    await server.draw(ada, grid, (5, 6, 7))
    assert "2 guesses in hand" in grid.text
    cheer = await guess(server, ada, grid, TURNED_AND_MOVED)
    assert not cheer.private
    assert "ada **has solved Mystery 1** in 3 matches" in cheer.text
    assert "🟨" not in cheer.text
    await server.wait(16)
    assert "🥇 ada needed 3 matches" in card.text
    assert "solved 1 mystery, and won 0" in (await server.slash(bob, "stats", player=ada)).text

    await guess(server, bob, await investigate(server, bob, card, matches=2), (0, 1, 4))
    warning = await server.press(cat, card, "Peek")
    assert "rank behind" in warning.text
    assert await (await server.press(cat, warning, "Peek")).picture()
    await guess(server, cat, await investigate(server, cat, card, matches=1), (0, 1, 5))

    await server.skip_days(1)
    assert "I haven't solved it yet" in card.text
    await server.skip_days(5.9)
    assert "I solved it in" in card.text

    unfinished, private = await server.press(ada, card, "Play"), await server.press(ada, card, "Notebook")
    await server.core.db.write(lambda db: db.run("UPDATE seasons SET ends_at = ?", server.core.clock()))
    await server.restart()
    await server.wait(20)
    following = await server.slash(bob, "mystery")
    for shown in card, following:
        assert "This pattern won, also turned or mirrored:\n-# 🟨🟨\n-# 🟨🔹" in shown.text
        assert "🥇 bob needed 2 matches. ⚡\n🥈 ada needed 3 matches. ⚡\n🥉 cat needed 1 match. ⚡👀" in shown.text
    assert "Mystery 2" in following.text
    assert "bob has won **1 mystery**" in (await server.press(ada, following, "Hall of fame")).text
    assert (await server.press(ada, private, "Play")).text == TEXTS[Reason.SEASON_OVER]
    await server.move(ada, unfinished, unfinished.free[0])
    assert "Called off" in unfinished.text
    assert await server.games() == 0


async def test_admins_set_the_length_end_one_early_and_switch_it_off(server):
    assert (await server.slash(server.ada, "admin games")).text == TEXTS[Reason.NOT_ADMIN]
    await server.slash(server.ada, "mystery")
    panel, stale = [await server.slash(server.admin, "admin games") for _ in range(2)]
    await server.pick(server.admin, panel, "3 days")
    for question in panel, stale:
        await server.press(server.admin, question, "End it now")
    assert "Mystery 2 ends" in (await server.press(server.admin, panel, "End it")).text
    assert (await server.press(server.admin, stale, "End it")).text == TEXTS[Reason.SEASON_OVER]
    await server.skip_days(3)
    assert "Mystery 3 ends" in (await server.slash(server.admin, "admin games")).text

    await server.pick(server.admin, panel, "Off")
    card = await server.slash(server.ada, "mystery")
    assert TEXTS[Reason.MYSTERIES_OFF] in card.text
    assert "The answer to Mystery 3" in card.text
    assert "Mystery" not in (await server.slash(server.ada, "help")).labels
    assert "Mystery 4 ends" in (await server.pick(server.admin, panel, "14 days")).text


async def test_the_notebook_turns_its_pages_and_keeps_the_drawing(server):
    await cores.plant_mystery(server.core, server.guild.id, cores.CORNER.rules())
    grid = await investigate(server, server.ada, await server.slash(server.ada, "mystery"), matches=4)
    await server.draw(server.ada, grid, (0, 5))
    assert "Match 4" in (await server.press(server.ada, grid, "Notebook")).text
    assert (await server.press(server.ada, grid, "Older")).text.count("**Match") == 1
    assert "Older" not in grid.labels
    assert len((await server.press(server.ada, grid, "Guess")).free) == 14


async def test_only_a_peek_shows_the_rivals_mind_and_it_works_wherever_the_card_does(server):
    await cores.plant_mystery(server.core, server.guild.id, cores.CORNER.rules())
    card = await server.slash(server.ada, "mystery")
    board = await server.finish(server.ada, await server.press(server.ada, card, "Play"))
    assert "```" not in (await server.why(server.ada, board)).text
    await server.configure(channels=[server.guild.create_text_channel("elsewhere").id])
    peek = await server.press(server.ada, await server.press(server.ada, card, "Peek"), "Peek")
    assert "I believe in" in peek.text
    mind = await server.core[Sleuthing].peek(Person(server.ada.id, server.guild.id), 1, True)
    look = Look(Person(server.ada.id, server.guild.id), ServerSettings())
    assert beliefs.mind(look, mind).full_text.count("🟨") == mind.beliefs[0].shape.bit_count()


@pytest.mark.parametrize(("status", "first_is_redrawn"), [(400, False), (503, True)])
async def test_one_card_that_cannot_be_edited_holds_up_no_other(server, status, first_is_redrawn):
    other = server.guild.create_text_channel("other")
    cards = [await server.slash(server.ada, "mystery", channel) for channel in (server.channel, other)]
    server.env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=50083)
    await server.skip_days(7)
    await server.wait(32)
    assert ["The answer to Mystery 1" in card.text for card in cards] == [first_is_redrawn, True]
