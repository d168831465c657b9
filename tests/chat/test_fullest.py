"""Every screen at its fullest, against Discord's limits. The simulator checks the limits of each answer."""

import re
from dataclasses import replace
from random import Random

import pytest

from bot.base.games import unborn
from bot.base.notes import News
from bot.base.refusals import Reason
from bot.base.servers import Person, ServerSettings
from bot.base.timekeeper import month_of
from bot.chat import actions
from bot.chat.cards import Look
from bot.features.reports.logic import Reports
from bot.features.reports.screens import stats
from bot.school.progress import QuietSpell, Rungs
from bot.school.story import Event
from bot.school.study import RANKED_AGES
from bot.words.refusals import TEXTS
from learner.games.board import Side, set_of
from learner.games.opponents import random_player
from learner.games.patterns import Design
from learner.games.rules import built_in, play
from learner.training.brain import Brain
from storage import brains, duels, inventions, ladder, pace, pupils, records, seasons, sleuths
from storage.events import Defeat
from storage.records import Tally
from tests import cores
from tests.chat.every_language import check
from tests.loopback import components, limits

FIVE = built_in("5x5")
LONGEST_MARKS = tuple(f"<a:{letter * 32}:{9 * 10**18 + n}>" for n, letter in enumerate("xo"))


def long_wins(count):
    rng, player, games = Random(0), random_player(FIVE), []
    while len(games) < count:
        game = play(FIVE, player, player, rng)
        if len(game.moves) == 25 and game.outcome.score(Side.X) > 0:
            games.append(game.moves)
    return games


@pytest.fixture
async def crowded(server):
    await server.configure(marks=LONGEST_MARKS, lesson_cap=0)
    await server.practise(200, rules=FIVE)
    return server


async def test_the_largest_boards(crowded):
    board = await crowded.slash(crowded.ada, "challenge", game="5x5", side="O")
    await crowded.press(crowded.ada, board, "Why?")
    assert [part["type"] for part in board.payload["components"]].count(components.ROW) >= 5  # in no frame
    assert len(re.findall("^# ", board.text, re.M)) == 6  # Its rows of buttons may wrap.
    while not board.over:
        free = [n for n, square in enumerate(board.squares) if "id" not in square["emoji"] or not square["emoji"]["id"]]
        await crowded.move(crowded.ada, board, free[0])
    review = await crowded.press(crowded.ada, board, "Review")
    [moves] = long_wins(1)
    lesson = await crowded.teach(crowded.ada, moves, times=3, game="5x5", side="X")
    assert [len(screen.squares) for screen in (board, review, lesson)] == [0, 25, 0]
    assert all(screen.text.count("\n# ") >= 5 for screen in (board, review, lesson))


async def test_the_longest_lists(crowded):
    # Habits late in a game, on boards full of marks, each with many teachers.
    teachers = [Person(crowded.join("*" * 32).id, crowded.guild.id) for _ in range(12)]
    for moves in long_wins(2):
        for teacher in teachers:
            await cores.teach(crowded.core, teacher, moves, side=Side.X, rules=FIVE)
        for ply in range(0, 20, 2):  # losses cure its earlier moves
            await _lose_after(crowded, teachers[0], moves[: ply + 1])
    ref = await crowded.core[Reports].brain(crowded.guild.id, FIVE)
    for teacher in teachers:
        await crowded.core.db.write(records.add_result, ref.id, teacher.id, 1, 10**9)
        await crowded.core.db.write(records.add_ambush, ref.id, teacher.id)
        await crowded.core.db.write(records.add_to_month, ref.id, teacher.id, month_of(crowded.core.clock()), 1, 10**9)
        await crowded.core.db.write(ladder.save, ref, ladder.Seat(teacher.id, 2000, 9), crowded.core.clock())
        await crowded.core.db.write(duels.add_result, ref, teacher.id, crowded.ada.id, 1)

    habits = await crowded.slash(crowded.ada, "habits", game="5x5")
    pages = [habits.text]
    for _ in range(10):
        pages.append((habits := await crowded.press(crowded.ada, habits, "Next")).text)
    assert all("Taught by" in page for page in pages)
    assert ["Cured" in page for page in pages[:6]] == [False] * 5 + [True]
    assert pages.count(pages[0]) == 2
    assert (await crowded.slash(crowded.ada, "leaderboard", game="5x5")).text.count("…") == 10
    assert (await crowded.points(crowded.ada, game="5x5")).count("…") == 9
    assert "Against a casual player" in (await crowded.page(crowded.ada, "Figures", game="5x5")).text


async def _lose_after(server, person, opening):
    rng, player = Random(0), random_player(FIVE)

    def scripted(position, rng):
        turn = position.bit_count()
        return opening[turn] if turn < len(opening) else player(position, rng)

    for _ in range(200):
        game = play(FIVE, scripted, scripted, rng)
        if game.outcome.score(Side.X) < 0:
            await cores.teach(server.core, person, game.moves, times=2, side=Side.X, rules=FIVE)
            return


async def test_the_longest_stats(server):
    await server.practise(3000)
    await server.teach(server.ada, cores.BAIT, times=3)
    person, many = server.join("*" * 32).id, Tally(10**6, 10**6, 10**6)
    progress = await server.progress()
    progress = replace(
        progress,
        brain=progress.brain._replace(generation=100),
        record=many,
        lately=Tally(10, 0, 10),
        resting=True,
        events={feat: Event(feat, 1, True, person) for feat in progress.milestones},
        last_defeat=Defeat(person, 2e9),
        last_spell=QuietSpell(News(10**4, 8, 0, 12, tuple(progress.milestones), tuple(progress.skills)), 2e9),
    )
    look = Look(Person(0, server.guild.id), ServerSettings())
    screens = stats.stats(look, progress, Rungs([0, 9], 2), []), stats.skills(progress), stats.figures(progress)
    assert not [problem for screen in (*screens, stats.milestones(look, progress)) for problem in check(screen)]
    assert str(stats.milestones(look, progress).card.children[0].content).count("<@") == 5


async def test_the_fullest_settings(server):
    channels = [server.guild.create_text_channel(f"room-{n}") for n in range(25)]
    await server.configure(marks=LONGEST_MARKS, teachers="role", teacher_role=server.admins.id)
    panel = await server.slash(server.admin, "admin settings")
    await server.choose(server.admin, panel, actions.SET_CHANNELS, channels)
    await server.fill(server.admin, panel, x=LONGEST_MARKS[1], o=LONGEST_MARKS[0], cap="1,000")
    assert "1,000 a person" in panel.text
    assert (await server.slash(server.ada, "stats")).text.count("<#") == 5


async def test_the_fullest_pupils_mysteries_and_house_games(server):
    core, guild, ada = server.core, server.guild.id, server.ada
    await server.configure(marks=LONGEST_MARKS, inventors="role", inventor_role=server.admins.id)
    people = [server.join("*" * 32).id for _ in range(25)]
    sprawl = Design(5, set_of((0, 4, 21)), turns=True, wins=True).rules()

    def fill(db):
        for number in range(1, 21):
            inventions.add(db, inventions.Invention(0, guild, people[0], f"{number:*>20}", sprawl.key, False))
        for person in people:
            pupil = brains.create_like(db, unborn(guild, FIVE, "discovery", person), core.clock())
            pupils.rename(db, pupil.id, "*" * 19 + "a")
            pace.note_ending(db, pupil.id, core.clock(), 1, False)
            brains.save_snapshot(db, pupil.id, brains.Snapshot(Brain(FIVE, "discovery").snapshot(), 1))
            for age in RANKED_AGES:
                pupils.add_grade(db, pupil.id, age, 100)
        for number in range(1, 8):
            season = seasons.SeasonRow(guild, number, sprawl.key, "*" * 20, people[0], 0, 2**33, solved_in=1000)
            seasons.begin(db, season)
            for person in people[number : number + 5]:
                sleuths.save(db, guild, number, sleuths.Sleuth(person, (7,), True, 20, 1.0, True))
            if number < 7:
                seasons.end(db, season, core.clock())
                sleuths.award_places(db, guild, number)

    await core.db.write(fill)
    card = await server.pick(ada, await server.slash(ada, "pupil"), "5×5")
    assert len(card.options) == 25
    await server.finish(ada, await server.press(ada, card, "Play"))
    await server.press(ada, await server.press(ada, card, "My pupil"), "Ranking")
    assert card.text.count("…") == 9
    await server.press(ada, await server.press(ada, card, "My pupil"), "Bout")
    assert len(card.options) == 24

    mystery = await server.slash(ada, "mystery")
    assert (await server.press(ada, mystery, "Hall of fame")).text.count("🥉") == 1
    board = await server.finish(ada, await server.press(ada, mystery, "Play"))
    assert len((await server.press(ada, board, "Guess")).squares) == 25
    assert len((await server.slash(server.admin, "admin games")).options) == 5 + 3 + 20
    assert len(await ada.autocomplete(server.channel, "ttt stats", "game", "")) == 25


async def test_the_command_tree(server):
    tree = server.env.bot.tree
    commands = [await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()]
    assert {"de", "es-ES", "fr", "pt-BR", "ru", "tr"} <= set(commands[0]["description_localizations"])
    assert not limits.check_commands(commands)


def test_every_action_has_a_handler_and_every_refusal_has_words():
    assert all(button.handler for button in actions.BUTTONS.values())
    assert set(TEXTS) == set(Reason)
