"""Raising a pupil, as its owner and their neighbours see it."""

from bot.base.refusals import Reason
from bot.base.servers import Person
from bot.chat import actions
from bot.features.pupil.pupils import Pupils
from bot.words.refusals import TEXTS
from tests import cores

# Each of the eight lines, with no spare mark.
LINES = [
    (0, 3, 1, 4, 2), (3, 0, 4, 1, 5), (6, 0, 7, 1, 8), (0, 1, 3, 2, 6),
    (1, 0, 4, 2, 7), (2, 0, 5, 1, 8), (0, 1, 4, 2, 8), (2, 0, 4, 1, 6),
]  # fmt: skip


async def give_lessons(server, who, card, lessons):
    for moves in lessons:
        await server.press(who, card, "Lesson")
        await server.draw(who, card, moves)


async def test_the_story_of_a_pupil(server):
    ada, bob = server.ada, server.bob
    card = await server.slash(ada, "pupil")
    assert card.private
    assert "ranked exam is at 10 games" in card.text
    await server.name(ada, card, "Name me", "  Pip  ")
    await give_lessons(server, ada, card, LINES[:1])
    assert "A lesson for Pip" in card.text
    assert "three across the top wins" in card.text
    assert "I still lack some shapes" in (await server.more(ada, card)).text
    await give_lessons(server, ada, card, LINES[1:])
    # Three lessons ended on one square, and none went on after it.
    for shown in await server.more(ada, card), await server.slash(ada, "pupil"):
        assert "jumped to the conclusion that the bottom right alone ends the game" in shown.text
    await give_lessons(server, ada, card, [(8, 0, 7, 1, 6)])
    assert "I know every shape there is" in card.text

    await server.press(ada, card, "Play")
    await server.move(ada, card, 4)
    begun = card.board
    await server.restart()
    card = await server.slash(ada, "pupil")  # The private board was dismissed, and the card leads back to it.
    assert (await server.press(ada, card, "Play")).board == begun
    await server.finish(ada, card)
    assert "goes into the server's ranking" in (await server.more(ada, card)).text
    on_the_board = card.text
    await server.press(ada, card, "My pupil")
    grade = int(card.text.split("**Grade ")[1].split("**")[0])
    assert grade > 40
    assert f" {grade}.**" in on_the_board
    assert f"At 10 games: grade {grade}, place 1 of 1." in card.text
    boast = await server.press(ada, card, "Share")
    assert (boast.private, f"Pip (ada)\n-# Classic\n**Grade {grade}**" in boast.text) == (False, True)
    assert "too quickly" in (await server.press(ada, card, "Share")).text
    for label in "Beliefs", "Curve":
        shown = await server.press(ada, card, label)
        assert shown.private
        assert (await shown.picture()).startswith(b"\x89PNG")

    # Many lessons that all say the same lose to a few good ones.
    for _ in range(10):
        await cores.teach_pupil(server.core, Person(bob.id, server.guild.id), LINES[0])
    ranking = (await server.press(ada, card, "Ranking")).text
    assert ranking.index(f"🥇 **{grade}** Pip (ada)") < ranking.index("bob's pupil")

    await server.press(ada, card, "My pupil")
    await server.press(ada, card, "Bout")
    bout = await server.choose(ada, card, actions.BOUT, [bob], 0, 2)
    assert not bout.private
    assert "Pip (ada) **takes the bout,**" in bout.text
    assert (await bout.picture()).startswith(b"GIF")
    assert "only just had a replay" in (await server.press(ada, card, "Noughty itself")).text
    await server.wait(20)
    bout = await server.press(ada, card, "Noughty itself")
    assert "the bout" in bout.text

    # It has learned nothing from the bouts, it never practises, and the server's brain is none the wiser.
    await server.skip_days(2)
    assert "after 10 games" in (await server.press(ada, card, "My pupil")).text
    assert await server.games() == 0
    assert "Nobody yet" in (await server.slash(ada, "leaderboard")).text

    await server.press(ada, card, "Start again")
    assert "after 10 games" in (await server.press(ada, card, "Cancel")).text
    stale = await server.press(ada, await server.slash(ada, "pupil"), "Start again")
    await server.press(ada, await server.press(ada, card, "Start again"), "Start again")
    assert "Your pupil" in card.text
    await give_lessons(server, ada, card, LINES[:1])
    assert (await server.press(ada, stale, "Start again")).text == TEXTS[Reason.PUPIL_REPLACED]
    assert "after 1 game" in (await server.press(ada, card, "My pupil")).text
    assert "Pip" not in (await server.press(ada, card, "Ranking")).text


async def test_each_game_has_its_own_and_the_card_opens_on_the_latest(server):
    card = await server.slash(server.ada, "pupil")
    await server.name(server.ada, card, "Name me", "Small")
    assert "Your pupil" in (await server.pick(server.ada, card, "4×4")).text
    assert len((await server.press(server.ada, card, "Lesson")).squares) == 16
    card = await server.slash(server.ada, "pupil")
    assert "4×4" in card.text
    assert "Small" in (await server.pick(server.ada, card, "Classic")).text


async def test_a_name_stays_text_and_a_bad_one_changes_nothing(server):
    card = await server.slash(server.ada, "pupil")
    await server.name(server.ada, card, "Name me", "$^$ @here **{x}** 猫")
    assert "$^$ @\u200bhere \\*\\*{x}\\*\\* 猫" in card.text
    for name in "\u202e", "***":
        assert "needs a letter or a digit" in (await server.name(server.ada, card, "Rename", name)).text
    await give_lessons(server, server.ada, card, LINES[:1])
    assert "\\*\\*{x}" in card.text
    await server.press(server.ada, card, "My pupil")
    assert await (await server.press(server.ada, card, "Curve")).picture()
    await server.name(server.ada, card, "Rename", "$^$ {x}")
    assert await (await server.press(server.ada, card, "Beliefs")).picture()


async def test_in_dms_strangers_and_their_names_stay_out_of_sight(server):
    ada, stranger = server.env.create_user("ada"), Person(77, 0)
    await server.core[Pupils].rename(stranger, cores.CLASSIC, "Rude")
    for _ in range(10):
        await cores.teach_pupil(server.core, stranger, LINES[0])
    card = await server.slash(ada, "pupil")
    await give_lessons(server, ada, card, LINES[:1])
    await server.press(ada, card, "My pupil")
    assert not (await server.press(ada, card, "Bout")).options
    await server.press(ada, card, "My pupil")
    assert "someone's pupil" in (await server.press(ada, card, "Ranking")).text
    assert "Rude" not in card.text


async def test_a_servers_limits_on_lessons(server):
    await server.configure(teachers="nobody", lesson_cap=1)
    card = await server.slash(server.ada, "pupil")
    await give_lessons(server, server.ada, card, LINES[:1])
    assert "lesson cap" in (await server.press(server.ada, card, "Lesson")).text
    await server.configure(frozen=True)
    await server.finish(server.ada, await server.press(server.ada, card, "Play"))
    assert "I learned nothing" in card.text
    assert "after 1 game" in (await server.press(server.ada, card, "My pupil")).text
