"""What a finished game tells its players: the move that lost it, as a puzzle for a person and a catch for the brain."""

import re

import pytest

from bot.base.match import Kind
from bot.base.servers import Person, ServerSettings
from bot.chat.cards import Look
from bot.features.admin.logic import Admin, Stake
from bot.features.play.lobby import Lobby
from bot.features.play.screens import review
from bot.features.play.screens.match import draw
from bot.school.saving import Checkpoint
from bot.school.study import judged
from bot.words.learning import closing_line
from learner.games.board import Side
from learner.games.rules import built_in
from storage import catches, people
from storage.catches import Catch
from storage.sessions import Session
from tests import cores, grown
from tests.chat.test_plain_speaking import finished
from tests.chat.test_truth import text_of
from tests.cores import BAIT, CLASSIC
from tests.learner.training import dropped

FOUR = built_in("7x6")
FORK = (3, 3, 2, 2, 4, 1, 5)
"""Columns, from 0. O's second move lets in a fork."""


async def test_the_loser_gets_a_puzzle_and_sees_a_wrong_answer_punished(server):
    await server.practise(40, rules=FOUR)
    bob, board = server.bob, await server.duel(FORK, game="7x6")
    assert "🔍 bob could have held out on move 4." in board.text
    assert "column 2" not in board.text + (await server.more(bob, board)).text
    await server.restart()
    card = await server.press(bob, board, "Review")
    assert card.private
    assert card.text.startswith("🔍 Back to move 4. You are 🟡.\n**2 columns hold out.** Find one.")

    await server.move(bob, card, 0)
    assert re.match(r"❌ \*\*Playing column 1 loses.*\n🔴 played column \d. It made two threats at once.", card.text)
    assert "It blocked a win." in (await server.press(bob, card, "Next")).text
    assert "It made four across." in (await server.press(bob, card, "Next")).text
    await server.move(bob, await server.press(bob, card, "Try again"), 4)
    assert card.text.startswith("✅ **Playing column 5 holds out.** In the game, it was column 3.")
    assert "Playing column 2 or column 5 would have held out." in (await server.press(bob, card, "See the game")).text
    assert "⚠️" not in (await server.press(bob, await server.press(bob, card, "Next"), "Next")).text
    assert (await server.press(server.ada, board, "Review")).text.startswith("**Move 4 of 7.**")


async def test_a_draw_asks_for_the_win_that_was_let_go(server):
    board = await server.duel((0, 3, 1, 4, 5, 2, 6, 7, 8))
    assert "ada could have forced a win on move 5." in board.text
    card = await server.press(server.ada, board, "Review")
    assert "forces no quick win" in (await server.move(server.ada, card, 8)).text
    assert "**Playing the top right forces a win.**" in (await server.move(server.ada, card, 2)).text


async def test_a_game_that_teaches_the_brain_nothing_is_judged_all_the_same(server):
    await server.configure(frozen=True)
    board = await server.duel((0, 1, 4, 2, 8))
    assert "I am frozen here, so I learned nothing.\n🔍 Look at move 2." in board.text
    assert "**One square saves you.** Find it." in (await server.press(server.bob, board, "Review")).text
    assert "❄️ I am frozen here" in (await server.slash(server.ada, "stats")).text


async def test_a_misere_board_always_gives_the_reason(server):
    board = await server.duel((0, 3, 1, 5, 2), game="misere")
    assert "bob **wins**: ada made three across the top." in board.text


async def lose_to(server, who, moves, rules=CLASSIC):
    """A ranked match in which the brain has made the moves of O."""
    person = Person(who.id, server.guild.id)
    lobby = server.core[Lobby]
    draft = await lobby._draft(person, Kind.RANKED, rules, Side.X)
    return await cores.play_out(
        server.core, person, await lobby._start(person, draft.changed(moves=bytes(moves[:-1]))), moves[-1:]
    )


async def caught(server):
    return await server.core.db.read(Session.all, "SELECT person, is_right FROM catches ORDER BY id")


async def test_a_catch_that_it_still_cannot_see_is_put_right_later_and_the_post_names_the_member(server):
    home = server.guild.create_text_channel("news")
    await server.configure(announcements=home.id, pace="off")
    await server.wait(16)
    match = await lose_to(server, server.ada, (0, 1, 4, 2, 8))
    assert "You caught me on move 2, and I still don't see it." in closing_line(match)
    assert "caught 1 time, and have put 0 right" in (await server.slash(server.bob, "stats")).text
    await server.skip_days(1)
    assert "🏆 Yesterday I lost to ada." in server.posted(home)[-1].text
    assert "put right" not in server.posted(home)[-1].text

    (adult := grown.brain(CLASSIC, 3000)).people_games = 1
    await server.core.school.save(match.brain, Checkpoint.of(adult))
    assert "caught 1 time, and have put 1 right" in (await server.slash(server.bob, "stats")).text
    await server.skip_days(1)
    assert "💡 I have put right a move on which I was caught by ada." in server.posted(home)[-1].text
    await server.skip_days(1)
    assert "put right" not in server.posted(home)[-1].text


async def test_a_catch_that_it_puts_right_at_once_has_show_me(server):
    await server.practise(3000)
    match = await lose_to(server, server.ada, (0, 1, 4, 2, 8))
    look = Look(Person(server.ada.id, server.guild.id), ServerSettings())
    board = draw(look, match, 0)
    assert "You caught me on move 2. I played the top middle; now I'd play the centre." in text_of(board)
    assert "Show me" in [getattr(part, "label", None) for part in board.card.walk_children()]
    assert "**Playing the centre saves the game.**" in text_of(review.opening(look, match))


async def test_a_newborns_board_keeps_the_catch_beside_its_first_shape(server):
    match = await lose_to(server, server.ada, (0, 1, 4, 2, 8))
    board = text_of(draw(Look(Person(server.ada.id, server.guild.id), ServerSettings()), match, 0))
    assert re.search("falling diagonal wins.*You caught me on move 2.*1,032", board, re.DOTALL)


def test_a_match_from_before_the_judge_is_no_catch():
    assert judged(finished((0, 1, 4, 2, 8), Kind.RANKED).noted(instead=(4,))).catch is None


async def test_catches_are_credit_like_any_other(server):
    core, guild = server.core, server.guild.id
    for who, moves in (server.ada, (0, 1, 4, 2, 8)), (server.bob, (0, 1, 4, 3, 8)), (server.bob, (8, 7, 4, 6, 0)):
        match = await lose_to(server, who, moves)
    assert [person for person, _ in await caught(server)] == [server.ada.id, server.bob.id]
    assert len((await core.db.read(people.kept, server.ada.id))["catches"]) == 1

    await core[Admin].reset(guild, match.brain.id, Stake())
    assert "caught" not in (await server.slash(server.ada, "stats")).text
    await core[Admin].restore(guild, CLASSIC)
    await server.undo(server.bob)
    await core.db.write(people.erase, server.ada.id, core.clock())
    assert [person for person, _ in await caught(server)] == [None]


async def test_only_the_latest_catches_are_kept(server):
    ref = await server.core.brains.find_or_create(server.guild.id, CLASSIC, "discovery")

    def fill(db):
        for number in range(catches.KEPT + 5):
            catches.add(db, ref, Catch(bytes([number]), b"", is_right=number < 10), number, None)

    await server.core.db.write(fill)
    assert await server.core.db.read(catches.count, ref.id) == (catches.KEPT, 5)


async def test_an_ambush_is_no_catch_and_cures_the_habit_which_keeps_its_cost(server):
    home = server.guild.create_text_channel("news")
    await server.practise(3000)
    await server.configure(announcements=home.id, pace="off")
    await server.wait(16)
    for cost in "1 game", "2 games":
        await server.teach(server.ada, BAIT, times=3)
        board = await server.play(
            server.bob, await server.slash(server.bob, "challenge"), lambda at: cores.best_move(at) if at else 0
        )
        assert "🪤 I took the bait from ada. That cures the habit." in board.text
        assert "cures my habit of playing the top middle on move 2" in (await server.more(server.bob, board)).text
        habits = (await server.slash(server.bob, "habits")).text
        assert re.search(
            f"I have no bad habits.*Cured:.*the top middle.*Taught by ada · has cost me {cost}", habits, re.DOTALL
        )
        assert "📈" not in board.text
    assert not await caught(server)
    await server.skip_days(1)
    assert "🪤 I was ambushed by bob." in server.posted(home)[-1].text
    assert "I lost to" not in server.posted(home)[-1].text


async def test_a_sound_opening_is_never_announced_as_a_habit(server):
    ada, won = Person(server.ada.id, server.guild.id), dropped("14142464")
    lessons = [await cores.teach(server.core, ada, won, rules=FOUR) for _ in range(4)]
    assert (await server.core.brains.get(lessons[0].brain)).learner.habits()
    assert "habit" not in " ".join(map(closing_line, lessons))
    assert closing_line(lessons[-1]) == ""
    assert "showed me" not in closing_line(await cores.teach(server.core, ada, dropped("112233774"), rules=FOUR))


@pytest.mark.parametrize("level", ["easy", None])
async def test_it_boasts_of_being_unbeatable_only_on_a_board_where_it_is(server, level):
    await server.practise(3000)
    if not level:
        await server.teach(server.ada, BAIT, times=3)
        await server.core.db.write(Session.all, "DELETE FROM events WHERE feat = 'relapsed'")
    board = await server.slash(server.bob, "challenge", **({"level": level} if level else {}))
    assert not re.search("unbeatable|flawless|never lose", board.text)
