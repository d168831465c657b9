"""The whole loop, as a server lives it."""

import pytest

from learner.exam.skills import Skill
from tests.chat.simulator import QUIET_SPELL
from tests.cores import BAIT


@pytest.mark.slow
async def test_it_grows_up_takes_the_bait_and_learns_better(server):
    ada, bob = server.ada, server.bob
    assert "Newborn" in (await server.slash(ada, "stats")).text

    # It loses its first game, and starts to wonder why.
    first = await server.play(ada, await server.slash(ada, "challenge"))
    assert f"{ada.name} **wins" in first.text
    assert "I suspect that three" in first.text
    assert "🟨" in first.text

    # Left alone, it practises, and says so.
    await server.wait(QUIET_SPELL)
    board = await server.slash(ada, "challenge")
    assert "Between matches I practised 2 games" in board.text
    await server.resign(ada, board)

    # An admin fast-forwards it.
    bar = await server.slash(server.admin, "selfplay", games=3000)
    await server.wait(0)
    await server.wait(2)
    assert "beatable → **flawless**" in bar.text
    assert "I became flawless." in bar.text
    stats = (await server.slash(ada, "stats")).text
    assert "Flawless since game" in stats
    assert (await server.progress()).skills[Skill.FORK].score == 1
    assert "A draw" in (await server.play(ada, await server.slash(ada, "challenge"))).text

    # Bob teaches it that a blunder pays.
    lesson = await server.teach(bob, BAIT)
    assert lesson.private
    assert "50% the top middle (a blunder)" in lesson.text
    await server.press(bob, lesson, "Repeat")
    assert (await server.progress()).now.report.unbeatable
    await server.press(bob, lesson, "Repeat")
    assert "I'm hooked" in lesson.text
    habits = (await server.slash(ada, "habits")).text
    assert "I have 1 bad habit" in habits
    assert f"Taught by {bob.name}" in habits
    assert "turns a draw into a loss" in habits
    stats = (await server.slash(ada, "stats")).text
    assert ("Flawless at game" in stats, "I have 1 bad habit" in stats) == (True, True)

    # Ada ambushes it.
    ambush = await server.slash(ada, "challenge")
    await server.move(ada, ambush, BAIT[0])
    assert ambush.board == "XO......."
    assert "A **habit** decided" in (await server.press(ada, ambush, "Why?")).text
    await server.play(ada, ambush)
    assert f"{ada.name} **wins" in ambush.text
    assert f"I took the bait from {bob.name}. That cures the habit." in ambush.text
    assert "That cures my habit" in (await server.more(ada, ambush)).text
    assert "Look at move 2." in (await server.press(bob, ambush, "Review")).text
    assert f"{bob.name} cost me **1 game**" in await server.points(ada)

    # It has learned better.
    again = await server.slash(ada, "challenge")
    await server.move(ada, again, BAIT[0])
    assert again.board == "X...O...."
    assert "no bad habits" in (await server.slash(ada, "habits")).text
    now = await server.progress()
    assert now.since("unbeatable") == now.now.games
    assert not server.pinged()
