"""Messages that outlive what they showed, and things that outlive their messages."""

import re

from bot.base.refusals import Reason
from bot.chat import actions
from bot.features.invent.house import House
from bot.words.refusals import TEXTS
from storage import inventions
from tests.chat.test_house_games import design, offered
from tests.cores import BAIT


async def test_the_messages_of_a_removed_game_say_so_and_lose_their_buttons(server):
    ada = server.ada
    launch = await server.name(ada, await design(server, ada, (0, 1, 2)), "Publish", "Rows")
    board = await server.press(ada, launch, "Play")
    [game] = await server.core.db.read(inventions.of_server, server.guild.id)
    await server.core[House].remove(server.guild.id, game.id)
    await server.move(ada, board, 0)
    await server.press(ada, launch, "Play")
    assert (board.text, board.labels, board.squares) == (TEXTS[Reason.GONE], [], [])
    assert ("has been removed" in launch.text, launch.labels) == (True, [])


async def test_the_board_of_a_deleted_pupil_leads_to_the_next(server):
    ada = server.ada
    lesson = await server.press(ada, await server.slash(ada, "pupil"), "Lesson")
    await server.draw(ada, lesson, BAIT)
    await server.press(ada, lesson, "Play")
    card = await server.slash(ada, "pupil")
    await server.press(ada, await server.press(ada, card, "Start again"), "Start again")
    await server.wait(16)
    await server.move(ada, lesson, lesson.free[0])
    assert ("`/ttt pupil`" in lesson.text, lesson.squares) == (True, [])


async def test_the_invitation_that_two_rematches_leave_behind_is_no_second_board(server):
    duel = await server.duel((0, 3, 1, 4, 2))
    invitation = await server.press(server.ada, duel, "Rematch")
    board = await server.press(server.bob, duel, "Rematch")
    await server.press(server.bob, invitation, "Accept")
    assert ("began in a new message" in invitation.text, invitation.labels, invitation.squares) == (True, [], [])
    await server.move(server.bob, board, 4)
    assert board.board == "....X...."


async def test_a_dismissed_lesson_comes_back_in_private_and_can_be_dropped_at_no_cost(server):
    await server.teach(server.ada, BAIT[:3])
    listing = await server.slash(server.ada, "boards")
    [number] = {option["value"] for part in listing.parts for option in part.get("options", ())}
    assert listing.options[0] == "Classic: a lesson, after 3 moves"
    lesson = await server.choose(server.ada, listing, actions.BRING_BACK, [number])
    assert (lesson.private, lesson.board) == (True, "XO.X.....")
    await server.choose(server.ada, listing, actions.GIVE_UP, [number])
    assert listing.text.startswith("That one is called off.")


async def test_a_drawing_is_kept_for_its_inventor_until_it_is_named(server):
    ada = server.ada
    await design(server, ada, (0, 1, 2))
    assert "My last drawing" not in (await server.slash(server.bob, "invent")).labels
    card = await server.press(ada, await server.slash(ada, "invent"), "My last drawing")
    assert card.free == list(range(3, 16))
    await server.name(ada, await server.press(ada, card, "Try it out"), "Publish", "Rows")
    assert "My last drawing" not in (await server.slash(ada, "invent")).labels


async def test_forget_me_takes_a_drawing_too(server):
    ada = server.ada
    await design(server, ada, (0, 1, 2))
    await server.press(ada, await server.slash(ada, "forget-me"), "Forget me")
    assert "My last drawing" not in (await server.slash(ada, "invent")).labels


async def test_names_are_told_apart_and_found_in_their_own_scripts(server):
    ada, light = server.ada, "I\u015f\u0131k"
    card = await design(server, ada, (0, 1, 2))
    for built_in in "Klassisch", "vier in einer reihe", "Connect-4":
        assert (await server.name(ada, card, "Publish", built_in)).text == TEXTS[Reason.NAME_TAKEN]
    await server.name(ada, card, "Publish", "किला")
    await server.name(ada, await design(server, ada, (0, 1, 4)), "Publish", "केला")
    await server.name(ada, await design(server, ada, (0, 1, 4), "It wins"), "Publish", light)
    for typed, name in ("किला", "किला"), ("केला", "केला"), ("\u0131\u015f\u0131k", light), ("isik", light):
        assert await offered(server, typed) == [name]
        assert f"The ladder: {name}" in (await server.slash(ada, "leaderboard", game=typed)).text


async def test_every_answer_is_shown_when_an_admin_ends_a_mystery_and_can_be_looked_up(server):
    admin = server.admin
    await server.slash(admin, "mystery")
    panel = await server.slash(admin, "admin games")
    for number in range(1, 7):
        await server.press(admin, await server.press(admin, panel, "End it now"), "End it")
        assert f"**The answer to Mystery {number}**" in panel.text
    fame = await server.press(server.ada, await server.slash(server.ada, "mystery"), "Hall of fame")
    for number in "65432":
        assert re.findall(r"Mystery (\d)\*\*\nThis pattern", fame.text) == [number]
        await server.press(server.ada, fame, "Older")
    assert (re.findall(r"Mystery (\d)\*\*\nThis pattern", fame.text), "Older" in fame.labels) == (["1"], False)


async def test_a_list_that_said_that_nobody_loses_resigns_nothing(server):
    board = await server.duel((0,))
    stale = await server.slash(server.ada, "boards")
    await server.move(server.bob, board, 4)
    for listing, said in (stale, "changed nothing"), (await server.slash(server.ada, "boards"), "You resigned"):
        *_, value = (option["value"] for part in listing.parts for option in part.get("options", ()))
        assert said in (await server.choose(server.ada, listing, actions.GIVE_UP, [value])).text
