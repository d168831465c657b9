"""Four in a row, with all that the other games have."""

import re

import pytest

from bot.chat.cards import SMALL_BLANK
from learner.games.board import set_of
from learner.games.rules import built_in
from tests.chat.simulator import TOO_LONG
from tests.chat.test_fullest import LONGEST_MARKS

FOUR = built_in("7x6")
NUMBERS = "1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣"
ACROSS, UPWARDS = (0, 0, 1, 1, 2, 2, 3), (0, 1, 0, 1, 0, 1, 0)
"""Columns, from 0. X wins both."""
FULL_BOARD = [*[0, 1] * 3, *[1, 0] * 3, *[2, 3] * 3, *[3, 2] * 3, *[4, 5] * 3, 6, *[4, 5] * 3, *[6] * 5]


async def drop_anywhere(server, who, board):
    while "Resign" in board.labels:
        await server.drop(who, board)
    return board


@pytest.mark.parametrize("typed", ["connect", "Connect 4", "in a row", "7x6"])
async def test_it_is_found_by_any_of_its_names(server, typed):
    [choice] = await server.ada.autocomplete(server.channel, "ttt challenge", "game", typed)
    assert (choice["name"].partition(":")[0], choice["value"]) == ("Four in a row", "7x6")


async def test_the_board_shows_the_last_move_a_full_column_and_the_winning_line(server):
    board = await server.duel((), game="7x6")
    assert f"# {SMALL_BLANK * 7}\n" * 6 + f"# {NUMBERS}" in board.text
    rows = [part["components"] for part in board.parts if part["type"] == 1]
    assert [len(row) for row in rows] == [4, 3, 1]

    board = await server.duel((6,) * 6, game="7x6")
    assert "played column 7" in board.text
    assert f"# {SMALL_BLANK * 6}🟡 ◄\n" in board.text
    assert NUMBERS.replace("7️⃣", "🔺") in board.text
    assert [bool(button.get("disabled")) for button in board.squares] == [False] * 6 + [True]
    assert re.search(r"lost on time <t:\d+:R>", board.text)

    board = await server.duel(ACROSS, game="7x6")
    more = await server.more(server.bob, board)
    assert "ada **wins** with four across" in more.text
    assert f"# 🟥🟥🟥🟥{SMALL_BLANK * 3} ◄" in board.text
    assert "📈 ada: 1,000 → **1,032**" in more.text
    assert not board.squares

    await server.configure(marks=("🐱", "🐶"))
    board = await server.duel(ACROSS, game="7x6")
    assert ("# 🐶🐶🐶" in board.text, "# ⭐⭐⭐⭐" in board.text, "⭐ = 🐱" in board.text) == (True, True, True)


async def test_a_full_board_of_the_longest_marks_fits_in_a_message(server):
    await server.configure(marks=LONGEST_MARKS, frozen=True)
    server.ada, server.bob = server.join("*" * 32), server.join("_" * 32)
    board = await server.duel(FULL_BOARD, game="7x6")
    assert ("A draw" in board.text, board.text.count("<a:")) == (True, 42 + 2)


async def test_a_pattern_has_one_finder_and_the_portrait_shows_it_once(server):
    assert "ada showed me" in (await server.duel(ACROSS, game="7x6")).text
    shifted = await server.duel([column + 2 for column in ACROSS], game="7x6", side="O")
    assert "showed me" not in shifted.text
    await server.duel(UPWARDS, game="7x6", side="O")
    await server.practise(40, rules=FOUR)
    portrait = await server.slash(server.ada, "brain", game="7x6")
    assert "I believe in 4 shapes, and have confirmed 4" in portrait.text
    assert "ada (1) and bob (1)" in portrait.text
    assert await portrait.picture()


async def test_watching_counts_shapes_as_the_portrait_does(server):
    await server.configure(pace="off")
    await server.duel(ACROSS, game="7x6")
    for _ in range(20):
        await server.wait(15)
        show = await server.slash(server.ada, "watch", game="7x6")
        if counted := re.search(r"I came away with (\d+) shapes", show.text):
            break
    assert f"I believe in {counted[1]} shapes" in (await server.slash(server.ada, "brain", game="7x6")).text


async def test_matches_levels_why_stats_and_watching(server):
    board = await server.slash(server.ada, "challenge", game="connect four", side="O")
    assert re.search(r"I played column [1-7]\.", board.text)
    assert len(re.findall(r"^[1-7] [▰▱ ]{10} +\S", (await server.press(server.ada, board, "Why?")).text, re.M)) == 7
    assert "1,000 → " in (await drop_anywhere(server, server.ada, board)).text
    easy = await server.slash(server.ada, "challenge", game="7x6", level="easy")
    assert "→" not in (await drop_anywhere(server, server.ada, easy)).text
    stats = await server.slash(server.ada, "stats", game="7x6")
    assert re.search(r"\*\*Ladder:\*\* [\d,]+, provisional", (await server.press(server.ada, stats, "Figures")).text)
    assert await stats.picture()
    bar = await server.slash(server.admin, "selfplay", game="7x6", games=200_000)
    assert "Stopped after" in (await server.press(server.admin, bar, "Stop")).text
    assert "That was game" in (await server.slash(server.ada, "watch", game="7x6")).text


async def test_a_suggested_lesson_sets_up_an_ambush_that_undo_takes_back(server):
    await server.practise(40, rules=FOUR)
    lesson = await server.press(server.bob, await server.slash(server.bob, "teach", game="7x6"), "Suggest")
    while hint := re.search(r"Press 👉, column (\d)", lesson.text):
        await server.move(server.bob, lesson, int(hint[1]) - 1)
    for _ in range(2):
        await server.press(server.bob, lesson, "Repeat")
    assert "I'm hooked" in lesson.text
    assert "I play **column" in (await server.slash(server.ada, "habits", game="7x6")).text

    ambush = await server.slash(server.ada, "challenge", game="7x6")
    for column in re.findall(r"^\d+\. Column (\d)", lesson.text, re.M):
        await server.move(server.ada, ambush, int(column) - 1)
    assert "I took the bait from bob. That cures the habit." in ambush.text
    assert "An ambush doesn't count on the ladder" in (await server.more(server.ada, ambush)).text
    await server.undo(server.bob)
    assert "no habits" in (await server.slash(server.ada, "habits", game="7x6")).text


async def test_a_pupil_learns_it(server):
    card = await server.pick(server.ada, await server.slash(server.ada, "pupil"), "Four in a row")
    await server.draw(server.ada, await server.press(server.ada, card, "Lesson"), ACROSS)
    assert "My grade" in card.text
    assert "Opens no win" in (await server.press(server.ada, card, "My pupil")).text
    assert await (await server.press(server.ada, card, "Curve")).picture()


async def test_a_member_invents_a_game_where_marks_fall(server):
    pad = await server.slash(server.ada, "invent")
    await server.draw(server.ada, pad, (0, 1, 4, 5))
    await server.press(server.ada, await server.press(server.ada, pad, "4×4"), "5×5")
    assert "marks fall" in pad.text
    assert "On 7×6, that makes **30 winning shapes**" in (await server.press(server.ada, pad, "Try it out")).text
    assert "Queue as a mystery" not in pad.labels
    assert await (await server.press(server.ada, pad, "See every shape")).picture()
    assert "has that name already" in (await server.name(server.ada, pad, "Publish", "Connect Four")).text
    await server.name(server.ada, pad, "Publish", "Blocks")
    board = await server.duel((0, 6, 0, 6, 1, 6, 1), game="Blocks")
    assert "ada **wins** with the pattern" in (await server.more(server.ada, board)).text
    [*_, rules] = await server.core.servers.games(server.guild.id)
    assert (rules.falls, set_of((28, 29, 35, 36)) in rules.shapes) == (True, True)


async def test_a_late_click_says_who_won_on_time_and_what_it_cost(server):
    board = await server.duel((3, 3), game="7x6")
    await server.wait_out_of_reach(TOO_LONG)
    answer = await server.move(server.ada, board, 0)
    assert answer.private
    for shown in answer, board:
        assert "bob **wins on time**" in shown.text
        assert "📉 ada: 1,000 → **968**" in shown.text
