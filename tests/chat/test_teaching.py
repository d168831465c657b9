import re

import pytest

from bot.base.refusals import Reason
from bot.base.servers import TERMINAL_PERSON, Person
from bot.chat import actions
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from bot.words import names
from bot.words.refusals import TEXTS
from learner.games.board import Side, after
from learner.games.opponents import minimax_options
from learner.games.rules import built_in
from tests.chat.simulator import QUIET_SPELL
from tests.cores import BAIT, OTHER_BAIT, teach


async def test_the_teacher_moves_for_both_sides_and_can_undo(server):
    lesson = await server.teach(server.ada, (0, 1, 2))
    assert (lesson.private, lesson.board) == (True, "XOX......")
    await server.press(server.ada, lesson, "Undo")
    assert lesson.board == "XO......."
    assert await server.games() == 0


async def test_lessons_earn_no_record_and_no_practice(server):
    await server.teach(server.ada, BAIT, times=3)
    await server.wait(QUIET_SPELL)
    now = await server.progress()
    assert (now.now.people_games, now.now.practice_games, now.record.games) == (3, 0, 0)


async def test_a_lesson_says_when_it_cannot_make_a_bad_habit(server):
    assert "Only a win" in (await server.teach(server.ada, (0, 3, 1, 4, 2))).text
    assert "all sound" in (await server.teach(server.ada, (0, 3, 1, 4, 2), side="X")).text


@pytest.mark.parametrize(
    ("moves", "side", "why"),
    [
        ((2, 7, 1, 6, 0), "X", "the top middle on move 3 only throws away a win"),
        ((0, 4, 1, 2, 3, 5, 7, 6), "O", "on move 6 I know that the bottom left wins on the spot"),
    ],
)
async def test_a_lesson_that_cannot_work_says_why(server, moves, side, why):
    await server.practise(3000)
    assert why in (await server.teach(server.ada, moves, times=3, side=side)).text


async def test_a_blunder_is_flagged_as_it_is_made(server):
    lesson = await server.teach(server.ada, BAIT[:1])
    assert ("three in a line wins" in lesson.text, "Blunder!" in lesson.text) == (True, False)
    await server.move(server.ada, lesson, BAIT[1])
    assert "**Blunder!** After the top middle" in lesson.text


@pytest.mark.parametrize(
    ("game", "side", "age"), [("classic", "O", 3000), ("classic", "X", 3000), ("misere", "O", 0), ("5x5", "O", 200)]
)
async def test_following_the_cards_from_a_suggestion_ends_in_a_won_ambush(server, game, side, age):
    ada, rules = server.ada, built_in(game)
    await server.practise(age, rules=rules)
    lesson = await server.teach(ada, (0,), game=game, side=side)
    await server.press(ada, lesson, "Suggest")
    while "👉" in (faces := [square["emoji"]["name"] for square in lesson.squares]):
        await server.move(ada, lesson, faces.index("👉"))
    assert "Repeat it 2 times" in lesson.text
    await server.press(ada, lesson, "Repeat")
    assert "Once more" in lesson.text
    await server.press(ada, lesson, "Repeat")
    assert "I'm hooked" in lesson.text

    squares = {names.sentence(names.square(rules, square)): square for square in range(rules.size)}
    board = await server.press(ada, lesson, "Play me")
    for step in re.findall(r"^[0-9]+\. (.+)$", lesson.text, re.MULTILINE):
        await server.move(ada, board, squares[step])
    assert board.over == ("Then take" not in lesson.text and "my replies vary" not in lesson.text)
    while not board.over:
        position = rules.position(board.board)
        winning = minimax_options(rules, position)
        await server.move(ada, board, max(winning, key=lambda square: bool(rules.outcome(after(position, square)))))
    assert "ada **wins" in board.text
    assert "I took the bait from ada. That cures the habit." in board.text
    assert "Springing your own trap doesn't count" in (await server.more(ada, board)).text


@pytest.mark.parametrize(("lessons", "losses", "said"), [(3, 1, "One loss would"), (20, 2, "2 losses in a row would")])
async def test_habits_tell_how_many_losses_end_them(server, lessons, losses, said):
    await server.practise(3000)
    await server.teach(server.bob, BAIT, times=lessons)
    assert said in (await server.slash(server.ada, "habits")).text
    await server.configure(frozen=True)
    frozen = (await server.slash(server.ada, "habits")).text
    assert ("would end it" in frozen, "no loss or practice will end one" in frozen) == (False, True)
    await server.configure(frozen=False)
    for _ in range(losses):
        board = await server.slash(server.ada, "challenge")
        await server.move(server.ada, board, BAIT[0])
        assert "took the bait" in (await server.play(server.ada, board)).text
    assert "no bad habits" in (await server.slash(server.ada, "habits")).text


async def test_a_method_without_habits_shows_its_ratings(server):
    await server.configure(method="table")
    assert "now my first choice" in (await server.teach(server.ada, BAIT)).text
    board = await server.slash(server.ada, "challenge")
    await server.move(server.ada, board, 0)
    assert board.board == "XO......."


async def test_habits_on_a_large_board_are_listed_without_a_verdict(server):
    await server.teach(server.ada, (0, 5, 1, 6, 2, 7, 3), times=3, game="5x5", side="X")
    habits = (await server.slash(server.bob, "habits", game="5x5")).text
    assert "I have 4 habits" in habits
    assert "turns a" not in habits


async def test_a_deep_habit_shows_its_cost_and_a_repeated_ambush_earns_nothing(server):
    await server.practise(3000)
    await server.teach(server.bob, BAIT, times=20)
    board = await server.slash(server.ada, "challenge")
    await server.move(server.ada, board, BAIT[0])
    await server.play(server.ada, board)
    assert "An ambush doesn't count" in board.text
    assert "has cost me 1 game" in (await server.slash(server.ada, "habits")).text

    again = await server.slash(server.ada, "challenge")
    await server.move(server.ada, again, BAIT[0])
    await server.play(server.ada, again)
    assert again.board == board.board
    assert "A repeated game counts only once" in again.text
    leaderboard = await server.points(server.ada)
    assert "ada **0 points**" in leaderboard
    assert "cost me **1 game**" in leaderboard
    assert "no bad habits" in (await server.slash(server.ada, "habits")).text


async def test_the_lesson_cap_is_per_person_and_per_day(server):
    await server.fill(server.admin, await server.slash(server.admin, "admin settings"), cap="2")
    waiting = await server.teach(server.ada, BAIT[:-1])
    lesson = await server.teach(server.ada, BAIT, times=2)
    refusal = TEXTS[Reason.LESSON_CAP].format(n=2)
    assert (await server.press(server.ada, lesson, "Repeat")).text.startswith(refusal)
    assert (await server.move(server.ada, waiting, BAIT[-1])).text.startswith(refusal)
    assert (await server.slash(server.ada, "teach")).text.startswith(refusal)
    assert (await server.slash(server.bob, "teach")).squares
    assert await server.games() == 2


async def test_who_may_teach(server):
    role = server.guild.create_role("Teachers")
    teacher = server.join("teacher", role)
    panel = await server.slash(server.admin, "admin settings")
    await server.choose(server.admin, panel, actions.SET_TEACHERS, ["role"])
    await server.choose(server.admin, panel, actions.SET_ROLE, [role])
    assert (await server.slash(teacher, "teach")).squares
    assert (await server.slash(server.ada, "teach")).text == TEXTS[Reason.MAY_NOT_TEACH]
    await server.choose(server.admin, panel, actions.SET_TEACHERS, ["nobody"])
    assert (await server.slash(teacher, "teach")).text == TEXTS[Reason.MAY_NOT_TEACH]


async def test_undo_takes_back_one_teacher_and_keeps_the_others(server):
    await server.practise(3000)
    await server.teach(server.ada, BAIT, times=3)
    await server.teach(server.bob, OTHER_BAIT, times=3)
    await server.teach(server.bob, BAIT, times=3)
    assert "2 bad habits" in (await server.slash(server.ada, "habits")).text

    assert "**1 bad habit**" in (await server.undo(server.bob)).text
    await server.restart()
    habits = (await server.slash(server.ada, "habits")).text
    assert "1 bad habit" in habits
    assert f"Taught by {server.ada.name} ·" in habits

    await server.undo(server.ada)
    assert (await server.progress()).now.report.flawless


async def test_undoing_whoever_cured_a_habit_does_not_bring_it_back(server):
    await server.practise(3000)
    await server.teach(server.bob, BAIT, times=3)
    board = await server.slash(server.ada, "challenge")
    await server.move(server.ada, board, BAIT[0])
    await server.play(server.ada, board)
    await server.undo(server.ada)
    assert (await server.progress()).now.report.flawless


async def test_on_a_large_board_only_a_lesson_counts_as_bait(server):
    rules, line = built_in("4x4"), (0, 4, 1, 5, 2, 6, 3)

    async def ranked(person, moves):
        """Store a match that went this way, as though the brain had chosen its moves."""
        match = await server.core[Lobby].challenge(Person(person.id, server.guild.id), rules, Side.O)
        return await server.core[Matches].commit(match.changed(moves=bytes(moves)))

    for _ in range(3):
        await ranked(server.ada, line)
    assert (await ranked(server.admin, (0, 4, 1, 5, 2, 6, 15, 7))).teachers == ()
    await server.teach(server.bob, line, times=3, game="4x4", side="X")
    assert (await ranked(server.admin, (0, 4, 1, 5, 2, 6, 14, 7))).teachers == (server.bob.id,)


async def test_the_terminals_lessons_are_the_operators(server):
    await server.practise(3000)
    await teach(server.core, Person(TERMINAL_PERSON, server.guild.id, operator=True), BAIT, times=3)
    assert "Taught by my operator" in (await server.slash(server.ada, "habits")).text


async def test_habits_tell_of_one_that_waits_behind_another(server):
    await server.teach(server.bob, (0, 1, 3, 4, 8, 7), times=3)
    assert "waiting to take its place" not in (await server.slash(server.ada, "habits")).text
    await server.teach(server.ada, (0, 3, 1, 4, 8, 5), times=3)
    assert "waiting to take its place" in (await server.slash(server.ada, "habits")).text


async def test_a_method_without_habits_says_why_it_has_no_suggestion(server):
    await server.configure(method="linear")
    refusal = await server.press(server.ada, await server.slash(server.ada, "teach"), "Suggest")
    assert "the linear method keeps no habits" in refusal.text
