"""Pupils, mysteries and house games: what is whose, what is bounded, and what is deleted."""

import asyncio
from itertools import combinations
from random import Random

import pytest

from bot.base.games import number_of, rules_in, rules_of
from bot.base.refusals import Reason, Refusal
from bot.base.servers import KEPT_AFTER_LEAVING, Person
from bot.features.admin.logic import Admin, Stake
from bot.features.invent.house import OWN_QUOTA, SERVER_QUOTA, House
from bot.features.mystery.seasons import Seasons, practice_by
from bot.features.mystery.sleuthing import MOST_GUESSES, Sleuthing
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from bot.features.pupil.pupils import Pupils
from bot.school.saving import Checkpoint
from bot.school.sparring import PracticeJob
from bot.school.study import RANKED_AGES
from learner.games.board import Side, set_of
from learner.games.patterns import Design, pattern_in
from learner.training.brain import Brain, Role
from storage import inventions, pupils
from storage.database import is_sound
from storage.matches import Kind
from storage.pace import DAY
from storage.sessions import Session
from tests import cores
from tests.cores import BAIT, CLASSIC, CORNER, take_back

SERVER = 7
ADA, BOB = Person(800_000_000_000_000_001, SERVER), Person(800_000_000_000_000_002, SERVER)
LINE = Design(4, 0b111, turns=True, wins=True)


async def reason(awaitable):
    with pytest.raises(Refusal) as refused:
        await awaitable
    return refused.value.reason


async def count(core, table):
    return await core.db.read(Session.value, f"SELECT count(*) FROM {table}")


def test_every_game_trains_a_pupil_even_a_repeat_that_it_won():
    game = CLASSIC.game(BAIT)._replace(side=Side.O)
    for role, still_learns in (Role.PUPIL, True), (Role.SHARED, False):
        brain = Brain(CLASSIC, "discovery", role)
        for match in range(1, 10):
            brain.learn(game._replace(match=match))
        brain = Brain.restore(CLASSIC, "discovery", brain.snapshot(), role)
        before = brain.learner.weights()
        brain.learn(game._replace(match=10))
        assert (brain.learner.weights() != before) is still_learns


async def test_a_pupil_is_the_same_brain_after_renaming_and_a_restart(path, clock):
    async with cores.running_core(path, clock) as core:
        for name in "A", "B", "A":
            await core[Pupils].rename(ADA, CLASSIC, name)
            pupil = (await cores.teach_pupil(core, ADA, BAIT)).row.brain
        snapshot = (await core.brains.get(pupil)).snapshot()
    async with cores.running_core(path, clock) as core:
        assert (await core.brains.get(pupil)).games == 3
        assert (await core.brains.get(pupil)).snapshot() == snapshot


async def test_a_double_click_opens_one_board_and_only_its_owner_can_see_it(core):
    first, second = await asyncio.gather(*(core[Pupils].sit_down(ADA, CLASSIC, Kind.PRIVATE) for _ in range(2)))
    assert first.row == second.row
    assert await count(core, "brains") == 1
    assert await reason(core[Matches].get(BOB, first.row.id)) is Reason.UNKNOWN
    assert not (await core[Pupils].find(ADA._replace(server=8), CLASSIC)).id


async def test_of_pupils_with_equal_grades_the_one_that_was_better_earlier_is_ahead(core):
    young, old = RANKED_AGES[:2]
    for person, first_grade in (ADA, 30), (BOB, 40):
        await core[Pupils].rename(person, CLASSIC, "Pip")
        pupil = await core[Pupils].find(person, CLASSIC)
        for age, grade in (young, first_grade), (old, 60):
            await core.db.write(pupils.add_grade, pupil.id, age, grade)
    ranking = await core[Pupils].ranking(BOB, CLASSIC)
    assert [(ranked.pupil.owner, ranked.grade) for ranked in ranking.best[old]] == [(BOB.id, 60), (ADA.id, 60)]
    assert ranking.results[old] == pupils.Result(grade=60, place=1, out_of=2)


async def test_the_shared_brains_buttons_and_commands_leave_owned_ones_alone(core):
    lesson = await cores.teach_pupil(core, ADA, BAIT)
    await core[Seasons].look(SERVER)
    match = await cores.play_mystery(core, ADA)
    assert await reason(core[Lobby].repeat_lesson(ADA, lesson.row.id)) is Reason.UNKNOWN
    assert await reason(core[Lobby].rematch(ADA, match.row.id)) is Reason.UNKNOWN
    for owned in lesson, match:
        assert await reason(core[Admin].reset(SERVER, owned.row.brain.id, Stake())) is Reason.ALREADY_CHANGED
    assert (await take_back(core, SERVER, ADA.id)).games == 0
    assert not await core.db.read(Session.all, "SELECT * FROM events")


async def test_an_idle_pupil_stays_for_as_long_as_its_servers_data(core, clock):
    await cores.teach_pupil(core, ADA, BAIT)
    clock.now += 400 * 86_400
    await core.do_chores()
    assert (await core.brains.get(await core[Pupils].find(ADA, CLASSIC))).games == 1


async def test_forget_me_leaves_no_id_and_no_pupil(core, path):
    await core[Pupils].rename(ADA, CLASSIC, "Zqxjk")
    await cores.teach_pupil(core, ADA, BAIT)
    await core[House].add(ADA, LINE, "Line", queued=False)
    await core[House].add(ADA, CORNER._replace(wins=False), "Elbow", queued=True)
    await cores.plant_mystery(core, SERVER, CORNER.rules())
    await cores.play_mystery(core, ADA)
    await core[Sleuthing].guess(ADA, 1, CORNER.drawing)
    await core[Seasons].turn(SERVER, cut_short=1)
    await core.forgetting.forget(ADA.id)
    stored = path.read_bytes()
    assert ADA.id.to_bytes(8) not in stored
    assert b"Zqxjk" not in stored
    assert [game.title for game in await core.db.read(inventions.of_server, SERVER)] == ["Line"]
    await core.do_chores()
    assert not await core.db.read(Session.all, "SELECT 1 FROM brains WHERE owner")
    assert await core.db.read(is_sound)


async def test_a_thousand_pupils_add_no_work_to_a_move_or_to_the_chores(core):
    """Counted in steps of SQLite's virtual machine."""

    async def work():
        steps = []
        for lane in core.db._reads, core.db._writes:
            lane.connection.set_progress_handler(lambda: steps.append(1), 10)
        for start in core[Lobby].challenge(ADA, CLASSIC, Side.X), core[Pupils].sit_down(BOB, CLASSIC, Kind.LESSON):
            match = await start
            person = ADA if match.brain_traits.public else BOB
            match = await cores.play_out(core, person, match, [4])
            await core[Matches].resign(person, match.row.id, match.row.revision)
        await core.do_chores()
        return len(steps)

    await work()
    alone = await work()
    await core.db.write(cores.enrol_crowd, SERVER, 1000)
    assert await work() < 1.2 * alone


async def test_guesses_are_earned_one_at_a_time_and_run_out(core):
    secret = CORNER.rules()
    await cores.plant_mystery(core, SERVER, secret)
    drawings = (set_of(squares) for squares in combinations(range(16), 4))
    wrong = iter({pattern_in(drawing, 4): drawing for drawing in drawings}.values())

    resigned = await cores.play_out(core, ADA, await core[Sleuthing].sit_down(ADA, 1), [0])
    await core[Matches].resign(ADA, resigned.row.id, resigned.row.revision)
    assert await reason(core[Sleuthing].guess(ADA, 1, next(wrong))) is Reason.NO_GUESS_EARNED
    await core[Admin].configure(SERVER, frozen=True)
    for _ in range(MOST_GUESSES):
        await cores.play_mystery(core, ADA)
        assert await reason(core[Sleuthing].guess(ADA, 1, 0b11)) is Reason.BAD_GUESS
        at_once = await asyncio.gather(
            *(core[Sleuthing].guess(ADA, 1, next(wrong)) for _ in range(3)), return_exceptions=True
        )
        assert [isinstance(answer, Refusal) for answer in at_once].count(False) == 1
    await cores.play_mystery(core, ADA)
    assert await reason(core[Sleuthing].guess(ADA, 1, CORNER.drawing)) is Reason.NO_GUESS_LEFT


async def test_a_pattern_that_does_not_turn_must_be_drawn_its_own_way_up_and_every_match_begun_counts(core):
    await cores.plant_mystery(core, SERVER, CORNER._replace(turns=False).rules())
    for _ in range(2):
        await cores.play_mystery(core, ADA)
    await cores.play_out(core, ADA, await core[Sleuthing].sit_down(ADA, 1), [0])
    assert (await core[Sleuthing].guess(ADA, 1, set_of((0, 1, 5)))).sleuth.matches is None
    assert (await core[Sleuthing].guess(ADA, 1, set_of((10, 11, 14)))).sleuth.matches == 3
    assert await reason(core[Sleuthing].guess(ADA, 1, CORNER.drawing)) is Reason.ALREADY_SOLVED


async def test_only_a_guess_made_before_the_rival_solved_it_is_first(core):
    await cores.plant_mystery(core, SERVER, CORNER.rules())
    for person in ADA, BOB:
        await cores.play_mystery(core, person)
    assert (await core[Sleuthing].guess(ADA, 1, CORNER.drawing)).sleuth.first
    rival = (await core[Seasons].running(SERVER, 1)).rival
    await cores.run_out(core, rival, PracticeJob(100, rng=Random(0)))
    await core.do_chores()
    assert (await core[Seasons].running(SERVER, 1)).solved_in
    late = (await core[Sleuthing].guess(BOB, 1, CORNER.drawing)).sleuth
    assert (late.matches, late.first) == (1, False)


async def test_seasons_follow_by_themselves_never_repeat_and_keep_two_brains(core, clock):
    await core[Seasons].look(SERVER)
    for days in [7] * 20 + [100]:
        clock.now += days * DAY
        await core.do_chores()
    running, ended = await core[Seasons].as_they_stand(SERVER)
    assert (running.number, running.ends_at, running.answer, ended.number) == (22, clock.now + 7 * DAY, None, 21)
    assert await core.db.read(Session.value, "SELECT count(DISTINCT rules) FROM seasons") == 22
    assert await count(core, "brains") == 2
    assert not await core[Seasons].with_news()  # Nobody played them.


async def test_a_copy_of_the_running_secret_is_accepted_and_waits_for_a_year(core, clock):
    design = CORNER._replace(wins=False)
    await cores.plant_mystery(core, SERVER, design.rules())
    await core[House].add(ADA, design, "Copy", queued=True)
    for days, inventor in (7, None), (367, ADA.id):
        clock.now += days * DAY
        assert (await core[Seasons].look(SERVER))[0].inventor == inventor


@pytest.mark.parametrize(
    ("played", "settings", "games"), [(1, {}, practice_by(0.5)), (0, {}, 0), (1, {"pace": "off"}, 0)]
)
async def test_the_rival_practises_by_the_calendar_once_somebody_has_played(core, clock, played, settings, games):
    await core[Admin].configure(SERVER, **settings)
    await cores.plant_mystery(core, SERVER, CORNER.rules())
    for _ in range(played):
        await cores.play_mystery(core, ADA)
    for days in 1, 2.5, 0.01:
        clock.now += days * DAY
        await core.do_chores()
        await cores.rested(core, SERVER)
    assert (await core.brains.get((await core[Seasons].running(SERVER, 1)).rival)).practice_games == games


async def test_seasons_do_not_keep_a_server_that_the_bot_left_alive(core, clock):
    await core[Seasons].look(SERVER)
    await core[House].add(ADA, LINE, "Line", queued=False)
    await core.servers.note_membership({SERVER}, lambda id: True)
    await core.servers.note_membership(set(), lambda id: True)
    core.servers.membership_known = True
    for _ in range(KEPT_AFTER_LEAVING.days + 1):
        clock.now += DAY
        await core.do_chores()
    assert [await count(core, table) for table in ("brains", "seasons", "inventions")] == [0, 0, 0]


async def test_quotas_hold_against_double_clicks(core):
    tries = [
        core[House].add(ADA, Design(5, drawing, True, True), f"G{drawing}", False) for drawing in (7, 69, 15, 99, 39)
    ]
    answers = await asyncio.gather(*tries, return_exceptions=True)
    assert len(await core.db.read(inventions.of_server, SERVER)) == OWN_QUOTA
    assert Reason.OWN_QUOTA in [answer.reason for answer in answers if isinstance(answer, Refusal)]
    for number in range(SERVER_QUOTA - OWN_QUOTA):
        await core.db.write(
            inventions.add, inventions.Invention(0, SERVER, None, f"N{number}", LINE.rules().key, False)
        )
    assert await reason(core[House].admit(BOB)) is Reason.SERVER_QUOTA
    assert len(await core.servers.games(SERVER)) <= 25


async def test_a_house_game_is_its_servers_own_and_goes_with_all_that_it_has(core):
    assert (
        await reason(core[House].add(ADA, Design(4, set_of((0, 3, 15)), False, True), "Dull", False))
        is Reason.UNPLAYABLE
    )
    game = await core[House].add(ADA, LINE, "Line", queued=False)
    rules = rules_in(game)
    assert rules_of((await cores.play(core, BOB, rules=rules)).row.brain).title == "Line"
    await core[Pupils].sit_down(BOB, rules, Kind.PRIVATE)
    assert await reason(core.servers.game(8, number_of(rules))) is Reason.NO_SUCH_GAME
    assert await reason(core[House].remove(8, game.id)) is Reason.NO_SUCH_GAME
    await core[House].remove(SERVER, game.id)
    assert await reason(cores.play(core, BOB, rules=rules)) is Reason.NO_SUCH_GAME
    await core.do_chores()
    assert [await count(core, table) for table in ("brains", "matches", "records")] == [0, 0, 0]


@pytest.mark.parametrize("part", ["played", "peeked", "invented"])
async def test_being_forgotten_is_no_fresh_start_at_a_mystery(core, part):
    if part == "invented":
        await core[House].add(ADA, CORNER._replace(wins=False), "Elbow", queued=True)
    else:
        await cores.plant_mystery(core, SERVER, CORNER.rules())
    await core[Seasons].look(SERVER)
    if part == "played":
        await cores.play_mystery(core, ADA)
    if part == "peeked":
        await core[Sleuthing].peek(ADA, 1, agreed=True)
    for person in ADA, BOB:
        await core.forgetting.forget(person.id)
        await cores.play_mystery(core, person)
    assert await reason(core[Sleuthing].guess(ADA, 1, CORNER.drawing)) is Reason.BENCHED
    assert (await core[Sleuthing].guess(BOB, 1, CORNER.drawing)).sleuth.matches == 1
    await core[Seasons].turn(SERVER, cut_short=1)
    assert await count(core, "benched") == 0


async def test_the_runner_up_becomes_champion_when_the_winner_is_forgotten(core):
    await cores.plant_mystery(core, SERVER, CORNER.rules())
    for person in ADA, BOB, BOB:
        await cores.play_mystery(core, person)
    for person in ADA, BOB:
        await core[Sleuthing].guess(person, 1, CORNER.drawing)
    await core[Seasons].turn(SERVER, cut_short=1)
    await core.forgetting.forget(ADA.id)
    assert (await core[Seasons].fame(SERVER)).champions == [(BOB.id, 1)]


async def test_a_queued_mystery_that_has_been_published_leaves_the_queue(core):
    await core[House].add(ADA, CORNER._replace(wins=False), "Secret", queued=True)
    await core[House].add(BOB, CORNER._replace(wins=False), "Public", queued=False)
    assert (await core[Seasons].look(SERVER))[0].inventor is None
    assert [game.title for game in await core.db.read(inventions.of_server, SERVER)] == ["Public"]


async def test_work_on_a_pupil_that_has_gone_meanwhile_is_dropped(core):
    pupil = (await cores.teach_pupil(core, ADA, BAIT)).row.brain
    checkpoint = Checkpoint.of(await core.brains.get(pupil))
    await core[Pupils].start_again(ADA, CLASSIC, pupil.id)
    await core.do_chores()
    with pytest.raises(Refusal, match="GONE"):
        await core.school.save(pupil, checkpoint)
    assert await count(core, "snapshots") == 0
