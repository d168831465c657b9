"""Inventing a game, playing it, and taking it away again."""

from bot.base.refusals import Reason
from bot.chat import actions
from bot.words.refusals import TEXTS
from tests.chat.test_mysteries import guess, investigate

NAME, AS_TEXT = "`$^$` **{L}** @here", "\\`$^$\\` \\*\\*{L}\\*\\* @\u200bhere"
CORNER = (0, 1, 4)


async def design(server, who, squares, *switches):
    card = await server.slash(who, "invent")
    await server.draw(who, card, squares)
    for label in switches:
        await server.press(who, card, label)
    return await server.press(who, card, "Try it out")


async def offered(server, typed=""):
    return [choice["value"] for choice in await server.ada.autocomplete(server.channel, "ttt stats", "game", typed)]


async def test_the_story_of_a_house_game(server):
    ada, bob, admin = server.ada, server.bob, server.admin
    card = await design(server, ada, (0, 3, 12, 15))
    assert "not playable" in card.text
    assert "were drawn. Try a larger board" in card.text
    assert "Publish" not in card.labels
    await server.press(ada, card, "Change it")
    await server.draw(ada, card, (3, 12, 15, 1, 5, 8))
    await server.press(ada, card, "4×4")
    assert len(card.free) == 25 - 4
    await server.press(ada, card, "It wins")
    await server.press(ada, card, "Try it out")
    assert "**96 losing shapes**" in card.text
    assert "too hard to guess" in card.text
    assert await (await server.press(ada, card, "See every shape")).picture()

    card, twin = await design(server, ada, (0, 1, 2)), await design(server, bob, (7, 11, 15))
    await server.restart()
    assert (await server.name(ada, card, "Publish", "MISÈRE")).text == TEXTS[Reason.NAME_TAKEN]
    launch = await server.name(ada, card, "Publish", NAME)
    assert not launch.private
    assert (await server.name(bob, twin, "Publish", "Other")).text == TEXTS[Reason.ALREADY_PUBLISHED]
    assert await offered(server) == ["classic", "misere", "4x4", "5x5", "7x6", NAME]
    assert await offered(server, "HER") == [NAME]

    board = await server.press(bob, launch, "Play")
    assert f"{AS_TEXT}: its pattern wins anywhere, also turned or mirrored\n-# 🟨🟨🟨" in board.text
    await server.finish(bob, board)
    assert AS_TEXT in (await server.press(bob, board, "Rematch")).text
    for command in "stats", "brain", "habits", "leaderboard", "watch", "teach":
        shown = await server.slash(bob, command, game="l here")
        assert AS_TEXT in shown.text
        assert NAME not in shown.text
        if command in ("stats", "brain"):
            assert await shown.picture()
    assert "bob" in (await server.slash(ada, "leaderboard", game=NAME)).text
    assert "Nobody yet" in (await server.slash(ada, "leaderboard", game="4x4: four in a line or a 2×2 block wins")).text
    await server.press(admin, await server.slash(admin, "admin reset", game=NAME), "Reset")
    assert "is back" in (await server.slash(admin, "admin restore", game=NAME)).text
    pupil = await server.pick(bob, await server.slash(bob, "pupil"), NAME)
    assert "🟨🟨🟨" in (await server.press(bob, pupil, "Lesson")).text

    elsewhere = server.env.create_user("dee")
    assert (await server.slash(elsewhere, "challenge", game=NAME)).text == TEXTS[Reason.NO_SUCH_GAME]
    assert (await server.slash(elsewhere, "invent")).text == TEXTS[Reason.INVENT_IN_DM]

    panel = await server.slash(admin, "admin games")
    assert f"Remove {AS_TEXT}, by ada?" in (await server.pick(admin, panel, NAME)).text
    assert "**House games:** 0" in (await server.press(admin, panel, "Remove")).text
    assert "has been removed" in (await server.press(bob, launch, "Play")).text
    assert NAME not in await offered(server)
    assert "Classic" in (await server.slash(bob, "pupil")).text
    await server.wait(20)


async def test_a_queued_mystery_is_secret_until_it_ends_and_its_inventor_cannot_win(server):
    ada, bob = server.ada, server.bob
    await server.slash(bob, "mystery")
    card = await design(server, ada, CORNER, "It wins")
    assert (await server.name(ada, card, "Queue as a mystery", "Elbow")).private
    assert "Elbow" not in await offered(server)
    assert (await server.slash(server.admin, "admin games")).options[-1] == "Queued mystery 1"

    await server.skip_days(7)
    mystery = await server.slash(bob, "mystery")
    assert "ada invented this one" in mystery.text
    assert "Elbow" not in mystery.text
    assert TEXTS[Reason.OWN_MYSTERY] in (await investigate(server, ada, mystery, matches=1)).text
    await guess(server, bob, await investigate(server, bob, mystery, matches=1), CORNER)
    await server.skip_days(7)
    assert "ada invented it, and called it Elbow" in (await server.slash(bob, "mystery")).text
    again = await design(server, ada, CORNER, "It wins")
    assert (await server.name(ada, again, "Queue as a mystery", "Elbow")).text == TEXTS[Reason.RECENT_MYSTERY]


async def test_admins_choose_who_may_invent(server):
    card, panel = await design(server, server.ada, (0, 1, 2)), await server.slash(server.admin, "admin games")
    await server.choose(server.admin, panel, actions.SET_INVENTORS, ["role"])
    await server.choose(server.admin, panel, actions.SET_INVENTOR_ROLE, [server.admins])
    assert (await server.press(server.ada, card, "Publish")).text == TEXTS[Reason.MAY_NOT_INVENT]
    assert "room for 3 more" in (await server.slash(server.admin, "invent")).text


async def test_no_brain_is_called_unbeatable_where_one_side_can_force_a_win(server):
    card = await server.slash(server.ada, "invent")
    for label in "4×4", "5×5", "7×6":
        await server.press(server.ada, card, label)
    await server.draw(server.ada, card, (0, 2, 4))
    assert "With perfect play, X always wins." in (await server.press(server.ada, card, "Try it out")).text
    await server.name(server.ada, card, "Publish", "Elbow")
    await server.practise(600, rules=(await server.core.servers.games(server.guild.id))[-1])
    stats = await server.slash(server.ada, "stats", game="Elbow")
    assert "but X can force a win" in stats.text
    board = await server.finish(server.ada, await server.slash(server.ada, "challenge", game="Elbow", side="O"))
    assert "with the pattern." in board.text
    assert "nbeatable" not in stats.text + board.text
