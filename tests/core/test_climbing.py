"""Rungs, and what a result does to a climber."""

import asyncio
from itertools import pairwise

import pytest

from bot.base.match import Kind
from bot.base.servers import Person
from bot.features.admin import brain_files
from bot.features.admin.transfers import Transfers
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from bot.features.reports.logic import Reports
from bot.school import trials
from learner import exam
from learner.games.board import Side, after
from storage import catches, climbers, selves
from storage.records import Tally
from storage.selves import ITSELF, NEWBORN
from storage.sessions import Writer
from tests import cores
from tests.cores import BAIT, CLASSIC, practise, progress, teach, with_rungs

pytestmark = [pytest.mark.trials, pytest.mark.real_network]
ADA = Person(100, 7)


def worst_move(position):
    values = exam.solve(CLASSIC).values
    return max(CLASSIC.legal_moves(position), key=lambda square: values[after(position, square)])


async def climb(core, strategy=cores.best_move):
    match = await core[Lobby].climb(ADA, CLASSIC)
    while match.live:
        match = await core[Matches].move(ADA, match.id, match.revision, strategy(match.position))
    return await cores.studied(core, match)


@pytest.fixture
async def ref(core):
    """A flawless brain that has kept only the selves of its milestones, and still has its diary."""
    await practise(core, ADA.server, 100)
    found = await core[Reports].brain(ADA.server, CLASSIC)
    await core.db.write(Writer.run, "DELETE FROM younger_selves WHERE name GLOB '[0-9]*'")
    return found


async def test_a_grown_brain_recalls_its_past_and_each_rung_beats_the_one_below(core, ref):
    rungs = await with_rungs(core, ADA.server)
    assert {"5", "20", "80"} < set(await core.db.read(selves.names, ref.id))
    assert (rungs[0].name, rungs[-1].name, rungs[-1].unbeatable) == (NEWBORN, ITSELF, True)
    assert 4 <= len(rungs) < len(await core.db.read(selves.names, ref.id))
    brains = [await core.brains.get(ref, rung.name) for rung in rungs]
    assert [brain.games for brain in brains] == [rung.games for rung in rungs]
    for lower, upper in pairwise(brains):
        rates = exam.mean(exam.series(CLASSIC, lower.candidate(), 100, 1, upper.candidate(), seed=100))
        assert rates.win + rates.draw / 2 > 0.55
    for rung, brain in zip(rungs, brains, strict=True):
        assert not rung.feat or rung.feat in {*brain.skills, *brain.milestones}


async def test_a_brain_without_its_diary_offers_what_it_has(core):
    await practise(core, ADA.server, 3000)
    await core.db.write(Writer.run, "DELETE FROM younger_selves WHERE name GLOB '[0-9]*'")
    rungs = await with_rungs(core, ADA.server)
    assert len(rungs) > 2
    assert not any(rung.name.isdecimal() for rung in rungs)


async def test_rungs_stay_as_they_are_while_it_grows_and_after_an_undo(core):
    await teach(core, ADA, BAIT)
    await practise(core, ADA.server, 19)
    ref, early = await core[Reports].brain(ADA.server, CLASSIC), (await with_rungs(core, ADA.server))[:-1]
    kept = [await core.db.read(selves.get, ref.id, rung.name) for rung in early]
    await cores.take_back(core, ADA.server, ADA.id)
    await practise(core, ADA.server, 60)
    later = await with_rungs(core, ADA.server)
    assert 1 < len(early) < len(later) - 1
    assert later[: len(early)] == early
    assert [await core.db.read(selves.get, ref.id, rung.name) for rung in early] == kept


async def test_a_perfect_player_reaches_the_top_where_a_draw_is_enough(core, ref):
    top, matches = len(await with_rungs(core, ADA.server)), [await climb(core)]
    while not (matches[-1].notes.rung == top and matches[-1].notes.cleared):
        assert len(matches) < 2 * top
        matches.append(await climb(core))
    assert (matches[0].level, matches[-1].level, matches[-1].host_score) == (NEWBORN, None, 0)
    assert [match.notes.rung for match in matches[1:]] == [match.notes.reached for match in matches[:-1]]
    assert [match.host_side for match in matches[:2]] == [Side.X, Side.O]

    lost = await climb(core, worst_move)
    assert (lost.host_score, lost.notes.reached, lost.notes.new_best) == (-1, top - 1, False)
    tally = Tally.of(*(match.host_score for match in (*matches, lost)))
    assert await core.db.read(climbers.get, ref.id, ADA.id) == (top - 1, top, False, tally)


async def test_only_a_second_draw_in_a_row_passes_a_beatable_self(core, monkeypatch):
    reached = []
    for score in -1, 0, -1, 0, 0:
        match = await core[Lobby].climb(ADA, CLASSIC)
        moves = bytes((0, 1, 2, 4, 3, 5, 7, 6, 8) if not score else (0, 3, 1, 4, 2))
        moves = bytes((0, 3, 1, 4, 8, 5)) if score and match.host_side is Side.X else moves
        reached.append((await core[Matches].commit(match.changed(moves=moves))).notes.reached)
    assert reached == [1, 1, 1, 1, 2]


async def test_it_learns_by_watching_and_no_rating_moves(core):
    matches = [await climb(core) for _ in range(4)]
    ref, now = matches[0].brain, await progress(core, ADA.server)
    assert {match.kind for match in matches} == {Kind.CLIMB}
    assert (now.now.people_games, now.record, now.standing) == (4, Tally(), None)
    assert now.now.shapes
    assert not (await core.brains.get(ref)).learner.history.journal
    assert not await core.db.read(catches.of_brain, ref.id)
    assert (await core[Reports].career(ref, ADA.id)).standing is None


async def test_a_person_has_one_climb_open_and_leaving_it_is_a_loss(core):
    assert (await climb(core)).notes.reached == 2
    match, again = await asyncio.gather(*(core[Lobby].climb(ADA, CLASSIC) for _ in range(2)))
    assert match.id == again.id
    match = await core[Matches].move(ADA, match.id, match.revision, cores.best_move(match.position))
    assert (await core[Matches].resign(ADA, match.id, match.revision)).notes.reached == 1


async def test_the_levels_pick_ever_older_selves(core, ref):
    assert (await core[Lobby].levels(ADA.server, CLASSIC))[:2] == ["easy", "newborn"]
    rungs = await with_rungs(core, ADA.server)
    faced = [(await core[Lobby].challenge(ADA, CLASSIC, Side.X, level)).notes.faced for level in ("easy", "hard")]
    assert rungs.index(faced[0]) < rungs.index(faced[1]) == len(rungs) - 2


async def test_selves_without_a_rung_or_a_milestone_make_room(core, ref, monkeypatch):
    monkeypatch.setattr(trials, "MOST_BYTES", 0)
    await with_rungs(core, ADA.server)
    needed = {rung.name for rung in await core.db.read(selves.rungs, ref.id)} - {NEWBORN}
    assert set(await core.db.read(selves.names, ref.id)) == needed | set((await core.brains.get(ref)).milestones)


async def test_a_damaged_self_earns_no_rung_and_stops_no_other(core, ref):
    await core.db.write(selves.add, ref.id, "5", b"junk")
    names = [rung.name for rung in await with_rungs(core, ADA.server)]
    assert ("5" in names, len(names) > 2) == (False, True)


async def test_an_exported_brain_takes_its_selves_along(core, ref):
    rungs = await with_rungs(core, ADA.server)
    await core[Transfers].unpack(8, brain_files.read(brain_files.write(await core[Transfers].pack(ref))))
    assert await with_rungs(core, 8) == rungs
