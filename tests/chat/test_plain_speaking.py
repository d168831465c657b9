"""Cards that must agree with each other, and with what happened."""

import re
from random import Random

import pytest

from bot.base.games import unborn
from bot.base.match import Kind, Match, Status
from bot.base.notes import Notes
from bot.base.servers import DIRECT_MESSAGES, Person, ServerSettings
from bot.chat.cards import Look
from bot.features.reports.logic import Reports
from bot.school.checkups import check_up
from bot.school.saving import Checkpoint, Stored
from bot.words.learning import closing_line
from learner.games.board import Side
from learner.games.rules import built_in
from learner.training.brain import Milestone
from storage.matches import MatchRow
from tests import cores
from tests.chat.simulator import QUIET_SPELL
from tests.cores import BAIT, CLASSIC

UNNAMED = Look(Person(0, DIRECT_MESSAGES), ServerSettings())


def finished(moves, kind=Kind.DUEL, side=Side.X, level=None):
    brain, winner = unborn(7, CLASSIC, "discovery"), CLASSIC.game(moves).outcome.winner
    return Match(MatchRow(1, brain, kind, 1, 2, side, level, Status.FINISHED, bytes(moves), 9, 0, winner), Notes())


async def ambush(server, who, moves=(0, 3, 6)):
    board = await server.slash(who, "challenge")
    await server.draw(who, board, moves)
    assert "**wins" in board.text
    return board


async def as_if_from_matches(server):
    """The log then says that the lessons so far were ranked matches, which their person lost."""
    await server.core.db.write(lambda db: db.run("UPDATE matches SET kind = 'ranked' WHERE kind = 'lesson'"))


async def test_beating_a_habit_that_came_from_ones_own_losses_is_an_honest_win(server):
    await server.teach(server.ada, BAIT, times=3)
    await as_if_from_matches(server)
    assert "Picked up in matches" in (await server.slash(server.ada, "habits")).text
    board = await ambush(server, server.ada)
    assert re.search(r"1,000 → \*\*1,0\d\d", board.text)
    assert "trap" not in board.text
    assert "bait" not in board.text
    assert "Bad influences\nNobody is on this list." in await server.points(server.ada)


async def test_a_lesson_shows_only_its_blunder_up_to_ready_and_says_what_is_at_stake(server):
    lesson = await server.teach(server.ada, BAIT)
    assert re.findall(r"[▰▱]+ (.*)", lesson.text) == ["50% the top middle (a blunder)"]
    for _ in range(4):
        await server.press(server.ada, lesson, "Repeat")
    assert re.findall(r"[▰▱]+ (.*)", lesson.text) == ["ready: the top middle (a blunder)"]
    assert "An ambush moves no rating" in lesson.text


async def test_a_grown_brain_has_one_status_and_its_relapse_and_recovery_are_news(server):
    news = server.guild.create_text_channel("news")
    await server.practise(3000)
    await server.configure(announcements=news.id, pace="off")
    stats = (await server.slash(server.ada, "stats")).text
    first, [since] = (
        (await server.progress()).milestones[Milestone.FLAWLESS],
        re.findall(r"Flawless since game (\d+)", stats),
    )
    for card in stats, (await server.page(server.ada, "Milestones")).text:
        assert (f"Flawless at game {first}, and again at game {since}, after a relapse." in card) == (
            first != int(since)
        )
    assert "▰" not in (await server.page(server.ada, "Skills")).text
    await server.teach(server.ada, BAIT, times=3)
    await server.wait(16)
    await server.skip_days(1)
    assert "I became beatable again." in (await server.slash(server.bob, "challenge")).text
    await server.undo(server.ada)
    await server.skip_days(1)
    assert "I became unbeatable again." in server.posted(news)[-1].text


async def test_no_skill_is_news_once_it_is_flawless(server):
    await server.practise(3000)
    now = (await server.progress()).now
    assert len(now.skills) == 4
    assert max(now.skills.values()) <= now.milestones[Milestone.FLAWLESS]


def relapses(ref):
    """About every other newborn has one, soon after it is first unbeatable."""
    for seed in range(20):
        brain, rng = Stored(ref, None).open(), Random(seed)
        for _ in range(80):
            brain.practise(rng)
            if Milestone.UNBEATABLE in brain.milestones and not brain.meets("unbeatable"):
                yield Checkpoint.of(brain, [check_up(brain)])


async def test_habits_admits_a_relapse_that_no_habit_explains(server):
    ref = await server.core.brains.find_or_create(server.guild.id, CLASSIC, "discovery")
    await server.core.school.save(ref, next(relapses(ref)))
    assert "Beatable again." in (await server.slash(server.ada, "stats")).text
    assert "**I am beatable again,**" in (await server.slash(server.ada, "habits")).text


async def test_undo_asks_first_counts_what_habits_listed_and_takes_the_medal(server):
    await server.teach(server.ada, BAIT, times=3)
    await ambush(server, server.bob)
    await server.teach(server.ada, BAIT, times=3)
    assert "I have 1 bad habit." in (await server.slash(server.ada, "habits")).text
    question = await server.slash(server.admin, "admin undo", member=server.ada)
    assert question.text.startswith("**Take back what ada taught me?**")
    assert "🥇 ada cost me" in await server.points(server.bob)
    await server.press(server.admin, question, "Take it back")
    assert "That ended **1 bad habit**.\nada is off my list of bad influences." in question.text
    assert "ada" not in await server.points(server.bob)


async def test_teaching_is_not_suggested_where_it_is_barred_and_the_cap_says_when_it_lifts(server):
    await server.configure(lesson_cap=1)
    with server.time_stopped():
        await server.teach(server.ada, BAIT)
        lifts = int(server.core.timekeeper.now()) + 86_400
    assert (await server.slash(server.ada, "teach")).text.endswith(f"You can teach again <t:{lifts}:R>.")
    await server.configure(teachers="nobody")
    assert "/ttt teach" not in (await server.slash(server.ada, "habits")).text + await server.points(server.ada)


async def test_a_line_becomes_a_habit_in_the_news_only_once(server):
    ada, said = Person(server.ada.id, server.guild.id), []
    await cores.teach_pupil(server.core, ada, (0, 1, 3, 4, 2, 7))
    for _ in range(5):
        lesson = await server.press(server.ada, await server.slash(server.ada, "pupil"), "Lesson")
        if "I am 🅾️" not in lesson.text:
            await server.draw(server.ada, lesson, (4, 0, 8, 2, 1, 7, 6, 3, 5))
            await server.press(server.ada, lesson, "Lesson")
        await server.draw(server.ada, lesson, BAIT)
        said.append("It's a habit now" in lesson.text)
    assert sum(said) == 1


async def test_news_of_a_shape_that_did_not_end_the_game_says_how_it_follows(server):
    ada, rising, drawn = Person(server.ada.id, server.guild.id), (2, 0, 4, 1, 6), (4, 0, 8, 2, 1, 7, 6, 3, 5)
    news = [
        closing_line(await cores.teach_pupil(server.core, ada, moves)) for moves in (rising, (2, 0, 6, 1, 4), drawn)
    ]
    assert news[0].startswith("I suspect that three on the rising diagonal wins.")
    assert news[2].startswith("This game ruled out some of my guesses. I'm now sure that three on the rising diagonal")


@pytest.mark.parametrize("game", ["classic", "4x4"])
async def test_a_pupils_curve_has_every_game(server, game):
    ada, rules = Person(server.ada.id, server.guild.id), built_in(game)
    for _ in range(3):
        match = await cores.teach_pupil(server.core, ada, BAIT if game == "classic" else (0, 8, 1, 9, 2, 10, 3), rules)
    await server.wait(QUIET_SPELL)
    assert [checkup.games for checkup in (await server.core[Reports].progress(match.brain)).curve] == [0, 1, 2, 3]
