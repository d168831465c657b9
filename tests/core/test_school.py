"""The result comes first, and the school does the learning afterwards."""

import asyncio
import threading
from collections import Counter

import pytest

from bot.base.games import rules_in
from bot.base.match import CutShort, Outdated
from bot.base.refusals import Reason, Refusal
from bot.base.servers import Person
from bot.features.admin.logic import Admin
from bot.features.admin.screens import selfplay
from bot.features.daily.puzzles import Puzzles
from bot.features.invent.house import House
from bot.features.mystery.seasons import Seasons
from bot.features.mystery.sleuthing import Sleuthing
from bot.features.play.allowances import MAX_OPEN_MATCHES
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from bot.features.play.tutor import Tutor
from bot.features.pupil.bouts import Bouts
from bot.features.pupil.pupils import Pupils
from bot.features.reports.logic import Reports
from bot.school import sparring, undoing
from bot.school.pool import Urgency
from bot.school.practice import Ending
from learner.games.board import Side
from learner.games.rules import built_in
from learner.training.brain import METHODS, Brain
from storage import brains, runs
from storage.matches import Kind, Status
from storage.sessions import Session, Writer
from tests import cores, methods
from tests.cores import BAIT, CLASSIC, OTHER_BAIT, running_core
from tests.loopback.waiting import until

SERVER = 7
ADA, BOB = Person(100, SERVER), Person(101, SERVER)


def school_is_busy(core):
    return core.pool.turn(99, Urgency.MATCH)


async def hurry_through(core, person, match, moves):
    """With no wait for the school."""
    for square in moves:
        mover = Person(match.person_on(match.turn), person.server)
        match = await core[Matches].move(mover, match.id, match.revision, square)
    return match


async def lesson(core, moves=BAIT, person=ADA):
    return await hurry_through(core, person, await core[Lobby].start_lesson(person, CLASSIC, Side.O), moves)


async def duel(core, moves=(0, 3, 1, 4, 2)):
    invitation = await core[Lobby].invite(ADA, BOB.id, CLASSIC, Side.X)
    return await hurry_through(core, ADA, await core[Matches].accept(BOB, invitation.id, invitation.revision), moves)


async def test_a_result_is_stored_and_rated_before_anything_is_learned(core):
    async with school_is_busy(core):
        ended = await duel(core)
        assert (ended.status, ended.row.learned, ended.notes.studying) == (Status.FINISHED, 1, True)
        assert ended.notes.ratings[0].change > 0
        assert (await core.brains.get(ended.brain)).games == 0
    noted = await core.school.studied(ended)
    assert (noted.notes.studying, noted.notes.shapes, noted.notes.ratings) == (False, 1, ended.notes.ratings)
    assert (await core.brains.get(ended.brain)).games == 1


async def test_a_repeat_and_a_report_wait_for_the_newest_brain_and_a_new_match_does_not(core):
    async with school_is_busy(core):
        first = await lesson(core)
        waiting = map(asyncio.create_task, (core[Reports].mind(first.brain), core[Lobby].repeat_lesson(ADA, first.id)))
        mind, repeat = waiting
        assert (await core[Lobby].challenge(BOB, CLASSIC, Side.O)).live
        assert not mind.done()
        assert not repeat.done()
    assert (await mind).games >= 1
    assert (await repeat).row.learned == 2


@pytest.mark.parametrize("method", METHODS)
async def test_each_match_is_learned_once_and_in_order_through_a_restart(path, clock, method, monkeypatch):
    learned, learn, expected = [], Brain.learn, Brain(CLASSIC, method)
    monkeypatch.setattr(Brain, "learn", lambda brain, game: learned.append(game) or learn(brain, game))
    async with running_core(path, clock) as core:
        await core[Admin].configure(SERVER, method=method, pace="off")
        await cores.play(core, ADA)
        await cores.progress(core, SERVER)
        async with school_is_busy(core):
            waiting = [await lesson(core), await duel(core), await lesson(core, OTHER_BAIT)]
            await core.aclose()
    async with running_core(path, clock) as core:
        await core.do_chores()
        await cores.rested(core, SERVER)
        assert not [match for match in waiting if (await core[Matches].stored(match.id)).notes.studying]
        assert (await cores.progress(core, SERVER)).now.games == 4
        assert [game.match for game in learned] == [1, 2, 3, 4]
        for game in learned:
            learn(expected, game)
        assert (await core.brains.get(waiting[0].brain)).snapshot() == expected.snapshot()


async def test_someone_who_is_forgotten_before_their_match_is_studied_gets_no_credit(core):
    async with school_is_busy(core):
        ended = await duel(core)
        await core.forgetting.forget(ADA.id)
    await core.school.studied(ended)
    assert await core.db.read(Session.all, "SELECT person FROM finds UNION SELECT person FROM events") == [(None,)]


async def test_a_damaged_brain_only_watches_duels(path, clock):
    async with running_core(path, clock) as core:
        await cores.practise(core, SERVER, 3)
        await core.db.write(Writer.run, "UPDATE snapshots SET data = substr(data, 1, 200)")
    async with running_core(path, clock) as core:
        async with school_is_busy(core):
            duels = [await duel(core), await duel(core, (8, 3, 7, 4, 6))]
        for ended in duels:
            noted = await core.school.studied(ended)
            assert (noted.winner, noted.notes.method_failed, noted.was_learned) == (Side.X, True, False)
            assert noted.notes.ratings[0].change > 0
        assert not await core.db.read(brains.behind_the_log)


async def test_a_match_against_a_damaged_mystery_is_called_off(core):
    await core[Seasons].look(SERVER)
    await cores.play_mystery(core, ADA)
    match = await core[Sleuthing].sit_down(ADA, 1)
    match = await hurry_through(core, ADA, match, match.rules.legal_moves(match.position)[:1])
    await cores.rested(core, SERVER)
    await core.db.write(Writer.run, "UPDATE snapshots SET data = substr(data, 1, 200)")
    core.brains.replaced(match.brain)
    with pytest.raises(CutShort):
        await hurry_through(core, ADA, match, match.rules.legal_moves(match.position)[:1])
    assert (await core[Matches].stored(match.id)).status is Status.CALLED_OFF


async def test_a_match_that_its_method_fails_on_leaves_the_log_and_the_next_is_learned(core, monkeypatch, tmp_path):
    def fussy(learner, game):
        learner.games += 1 // (game.moves != BAIT)

    monkeypatch.setattr(methods.First, "learn", fussy)
    with methods.installed(monkeypatch, tmp_path, first="First"):
        await core[Admin].configure(SERVER, method="first")
        async with school_is_busy(core):
            lessons = [await lesson(core, moves) for moves in (OTHER_BAIT, BAIT, OTHER_BAIT)]
        await cores.rested(core, SERVER)
        assert [(await core[Matches].stored(match.id)).row.learned for match in lessons] == [1, None, 2]
        assert (await core.brains.get(lessons[0].brain)).games == 2


async def test_a_method_that_thinks_for_long_holds_up_no_other_server(core, monkeypatch, tmp_path):
    thinking, done, think = threading.Event(), threading.Event(), methods.First.think
    with methods.installed(monkeypatch, tmp_path, first="First"):
        await core[Admin].configure(8, method="first")
        slow = await core[Lobby].challenge(far := Person(5, 8), CLASSIC, Side.X)
        monkeypatch.setattr(methods.First, "think", lambda *given: (thinking.set(), done.wait(20), think(*given))[-1])
        move = asyncio.create_task(core[Matches].move(far, slow.id, slow.revision, 4))
        await until(thinking.is_set)
        assert (await cores.play(core, ADA)).outcome
        assert not move.done()
        done.set()
        assert len((await move).moves) == 2


@pytest.fixture
def short_steps(monkeypatch):
    for module in undoing, sparring:
        monkeypatch.setattr(module, "STEP_SECONDS", 0)


def draft_age(db):
    return db.value("SELECT relived FROM undoings") or 0


async def test_an_undo_goes_on_through_matches_and_a_restart_and_ends_as_in_one_piece(path, clock, short_steps):
    async with running_core(path, clock) as core:
        await cores.practise(core, SERVER, 25)
        ref = (taught := await cores.teach(core, ADA, BAIT)).brain
        report = await core[Admin].take_back(SERVER, ADA.id)
        while not await core.db.read(draft_age):
            pass
        await core.school.studied(await lesson(core, OTHER_BAIT, BOB))
        assert 0 < await core.db.read(draft_age) < 25
        expected = (await core.brains.stored(ref)).open()
        report.cancel()
    expected.learner.forget({taught.id})
    async with running_core(path, clock) as core:
        await core.do_chores()
        await cores.rested(core, SERVER)
        assert (await core.brains.get(ref)).snapshot() == expected.snapshot()
        assert expected.learner.remembered() == {taught.id + 1}
        assert not await core.db.read(runs.with_undoings)


async def test_its_own_servers_puzzle_suggestion_and_bout_do_not_wait_for_an_undo(core, monkeypatch):
    await cores.teach(core, ADA, BAIT)
    wanted, unlearn = True, undoing._unlearn
    monkeypatch.setattr(undoing, "_unlearn", lambda stored, job: (None, job) if wanted else unlearn(stored, job))
    report = await core[Admin].take_back(SERVER, ADA.id)
    board = await core[Lobby].start_lesson(BOB, CLASSIC, Side.O)
    async with asyncio.timeout(60):
        await core[Puzzles].sit_down(BOB)
        await core[Tutor].suggest(BOB, board.id, board.revision)
        await core[Bouts].hold(BOB, CLASSIC)
    assert not report.done()
    wanted = False
    assert (await report).games == 1


async def test_two_undos_of_one_brain_both_hold(core, short_steps):
    await cores.practise(core, SERVER, 5)
    ref = (await cores.teach(core, ADA, BAIT)).brain
    await cores.teach(core, BOB, OTHER_BAIT, times=2)
    reports = await asyncio.gather(*(cores.take_back(core, SERVER, person.id) for person in (ADA, BOB)))
    assert [report.games for report in reports] == [1, 2]
    assert not (await core.brains.get(ref)).learner.remembered()


async def test_an_admins_practice_goes_on_after_a_restart(path, clock, short_steps):
    async with running_core(path, clock) as core:
        await core[Admin].configure(SERVER, method="table")
        run = await core.practice.selfplay(SERVER, CLASSIC, 60, "linear")
        await until(lambda: run.job.played)
    assert run.job.played < 60
    async with running_core(path, clock) as core:
        await core.do_chores()
        await cores.rested(core, SERVER)
        resumed = await core.practice.numbered(SERVER, run.number)
        assert (resumed.ending, resumed.before.games, resumed.after.games) == (Ending.FINISHED, 0, 60)
        assert not await core.db.read(runs.under_way)


async def endless_run(core, rules=CLASSIC):
    await core[Admin].configure(SERVER, method="table")
    run = await core.practice.selfplay(SERVER, rules, 200_000, "self")
    await until(lambda: run.job.played)
    return run


async def test_a_run_that_is_being_stopped_is_not_resumed(core, short_steps):
    run = await endless_run(core)
    stopping = asyncio.create_task(core.practice.stop(SERVER, bool))
    while not stopping.done():
        await core.practice.resume()
        await asyncio.sleep(0)
    await asyncio.wait_for(cores.rested(core, SERVER), 30)
    assert run.ending is Ending.STOPPED


@pytest.mark.parametrize("change", ["freeze", "reset"])
async def test_a_run_stops_by_itself_if_a_freeze_or_a_reset_has_missed_it(core, short_steps, change):
    run = await endless_run(core)
    if change == "freeze":
        await core.servers.change(SERVER, frozen=True)
    else:
        await core.db.write(brains.set_state, run.brain.id, "previous")
    assert await until(lambda: run.ending) is Ending.STOPPED
    assert not await core.db.read(runs.under_way)


async def test_a_run_ends_with_its_game(core, short_steps):
    game = await core[House].add(ADA, cores.CORNER, "Corners", queued=False)
    run = await endless_run(core, rules_in(game))
    await core[House].remove(SERVER, game.id)
    await until(lambda: run.ending)
    assert "This game has been removed" in str(selfplay.selfplay(run).card.to_component_dict())


async def test_an_ambush_that_is_sprung_during_an_undo_leaves_its_teacher_off_the_list(core, monkeypatch):
    ref = (await cores.teach(core, ADA, BAIT, times=6)).brain
    wanted, unlearn = True, undoing._unlearn
    monkeypatch.setattr(undoing, "_unlearn", lambda stored, job: (None, job) if wanted else unlearn(stored, job))
    report, match = await core[Admin].take_back(SERVER, ADA.id), await core[Lobby].challenge(BOB, CLASSIC, Side.X)
    while match.live:
        match = await hurry_through(core, BOB, match, [cores.best_move(match.position) if match.moves else 0])
    assert (await core[Reports].leaderboard(ref)).teachers
    wanted = False
    await report
    assert not (await core[Reports].leaderboard(ref)).teachers


async def test_no_estimate_is_made_from_the_slow_games_that_prove_a_small_board(core, monkeypatch):
    monkeypatch.setattr("bot.school.practice.FEWEST_TIMED_SECONDS", 0)
    monkeypatch.setattr(sparring, "STEP_SECONDS", 0.01)
    await cores.practise(core, 8, 3000)
    for server, estimated in (SERVER, False), (8, True):
        run = await core.practice.selfplay(server, CLASSIC, 200_000, "self")
        await until(lambda run=run: run.job.played > 3)
        assert (run.seconds_left is not None) == estimated
        await core.practice.stop(server, bool)


# Races, which only the transactions decide


async def outcomes(*acts):
    results = await asyncio.gather(*acts, return_exceptions=True)
    assert all(isinstance(result, Refusal) for result in results if isinstance(result, BaseException)), results
    return Counter(getattr(result, "reason", "done") for result in results), results


async def count(core, table):
    return await core.db.read(Session.value, f"SELECT count(*) FROM {table}")


async def test_of_two_moves_on_one_revision_the_second_is_shown_the_first(core):
    board = await core[Lobby].challenge(ADA, CLASSIC, Side.X)
    _, (first, second) = await outcomes(*(core[Matches].move(ADA, board.id, 0, square) for square in (0, 8)))
    assert isinstance(second, Outdated)
    assert second.match.moves == first.moves


async def test_a_win_and_a_resignation_at_once_are_one_result(core):
    match = await duel(core, (0, 3, 1, 4))
    ids = match.id, match.revision
    counted, _ = await outcomes(core[Matches].move(ADA, *ids, 2), core[Matches].resign(ADA, *ids))
    assert counted == {"done": 1, Reason.OVER: 1}
    assert await core.db.read(Session.value, "SELECT sum(won + drawn + lost) FROM duellists") == 2


async def test_matches_that_start_at_once_keep_to_the_limit(core):
    counted, _ = await outcomes(*(core[Lobby].challenge(ADA, CLASSIC, Side.O) for _ in range(2 * MAX_OPEN_MATCHES)))
    assert counted == {"done": MAX_OPEN_MATCHES, Reason.TOO_MANY_MATCHES: MAX_OPEN_MATCHES}


async def test_lessons_that_end_at_once_keep_to_the_cap(core):
    await core[Admin].configure(SERVER, lesson_cap=2)
    boards = [await lesson(core, BAIT[:-1]) for _ in range(4)]
    counted, _ = await outcomes(*(hurry_through(core, ADA, board, BAIT[-1:]) for board in boards))
    assert counted == {"done": 2, Reason.LESSON_CAP: 2}


async def test_rematches_repeats_and_seats_that_are_asked_for_at_once_are_one_each(core):
    match, taught, duelled = await cores.play(core, ADA), await cores.teach(core, ADA, BAIT), await duel(core)
    for acts, expected in (
        ([core[Lobby].rematch(ADA, match.id) for _ in "12"], {"done": 1, Reason.ALREADY_REMATCHED: 1}),
        ([core[Lobby].repeat_lesson(ADA, taught.id) for _ in "12"], {"done": 1, Reason.STALE: 1}),
        ([core[Lobby].rematch(person, duelled.id) for person in (ADA, BOB)], {"done": 2}),
        ([core[Pupils].sit_down(ADA, CLASSIC, Kind.LESSON) for _ in "12"], {"done": 2}),
    ):
        before = await count(core, "matches")
        assert (await outcomes(*acts))[0] == expected
        assert await count(core, "matches") == before + 1


async def test_a_season_a_puzzle_and_a_run_that_are_asked_for_at_once_are_one_each(core):
    await outcomes(*(core[Seasons].look(SERVER) for _ in "123"), *(core[Puzzles].sit_down(who) for who in (ADA, BOB)))
    assert (await count(core, "seasons"), await count(core, "puzzles")) == (1, 1)
    assert (await outcomes(*(core[Seasons].turn(SERVER, 1) for _ in "12")))[0] == {"done": 1, Reason.SEASON_OVER: 1}
    counted, _ = await outcomes(
        *(core.practice.selfplay(SERVER, built_in(game), 9999, "self") for game in ("classic", "4x4"))
    )
    assert counted == {"done": 1, Reason.ALREADY_PRACTISING: 1}
