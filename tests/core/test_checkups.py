"""When a brain sits the exam."""

import pytest

from bot.base.servers import Person
from bot.features.admin.logic import Admin
from bot.school import exams
from bot.school.checkups import UNEXAMINED, check_up, measured
from bot.school.saving import curve
from learner.games.rules import built_in
from tests import cores
from tests.cores import BAIT, CORNER

ADA, LARGE = Person(100, 7), built_in("4x4")


async def test_the_curve_starts_at_birth_and_each_match_adds_to_it(core):
    lesson = await cores.teach(core, ADA, BAIT, times=4)
    assert [checkup.games for checkup in await core.db.read(curve, lesson.brain)] == [0, 1, 2, 3, 4]


async def test_a_large_brain_is_examined_again_when_it_has_grown_or_practised_on_request(core):
    await core[Admin].configure(ADA.server, method="table")
    await cores.practise(core, ADA.server, 2, LARGE, "table")
    for _ in range(10):
        ref = (await cores.play(core, ADA, rules=LARGE)).brain
    await cores.practise(core, ADA.server, 2, LARGE, "table")
    checkups = await core.db.read(curve, ref)
    assert [checkup.games for checkup in checkups if not checkup.examined_at] == [0, 2, 11, 14]
    assert [checkup.games for checkup in measured(checkups[:5])] == [0, 2, 5]


@pytest.mark.parametrize("game", ["4x4", "7x6"])
async def test_an_exam_in_steps_comes_to_what_it_would_in_one_piece(core, game, monkeypatch):
    steps, sit = [], exams._sit
    monkeypatch.setattr(exams, "_sit", lambda *given: steps.append(len(given[-1])) or sit(*given))
    ref = await core.brains.find_or_create(ADA.server, built_in(game), "discovery")
    assert await core.school.exams.check_up(ref) == [check_up(await core.brains.get(ref))]
    assert steps == list(range(5 if game == "7x6" else 3))


async def test_a_mysterys_rival_sits_no_exam(core):
    await cores.plant_mystery(core, ADA.server, CORNER.rules())
    rival = (await cores.play_mystery(core, ADA)).brain
    assert [checkup.report for checkup in await core.db.read(curve, rival)] == [UNEXAMINED] * 2
