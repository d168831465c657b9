"""When a brain sits the exam."""

from random import Random

import pytest

from bot.school import batches
from bot.school.batches import PracticeJob, Stored, run_batch
from bot.school.checkups import UNEXAMINED, measured
from learner.games.board import Side
from learner.games.rules import built_in
from storage.brains import BrainRef
from tests.cores import BAIT, CLASSIC, CORNER


@pytest.mark.every_checkup
def test_each_recent_match_has_a_checkup_however_slow_the_machine_is(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_SECONDS", 0)
    log = [CLASSIC.game(BAIT)._replace(side=Side.O, match=number) for number in range(1, 5)]
    checkups = batches.examined(Stored(BrainRef(1, 1, CLASSIC.key, "table", 1), None, log))
    assert [checkup.games for checkup in checkups] == [0, 1, 2, 3, 4]


@pytest.mark.every_checkup
def test_a_large_brain_is_examined_again_when_it_has_grown_or_practised_on_request():
    stored, curve = Stored(BrainRef(1, 1, built_in("4x4").key, "table", 1), None), []
    for games, asked in (40, True), (10, False), (5, False), (5, False), (2, True):
        job = PracticeJob(games, rng=Random(games), only_if_wanted=not asked)
        while not job.finished:
            job, _, checkpoint = run_batch(stored, job)
            stored = stored._replace(snapshot=checkpoint.snapshot.data, latest=checkpoint.checkups[-1])
        curve.append(stored.latest)
    assert [(c.games, c.examined_at) for c in curve] == [(40, None), (50, 40), (55, 40), (60, None), (62, None)]
    assert [checkup.games for checkup in measured(curve[:3])] == [40, 55]


@pytest.mark.every_checkup
def test_the_next_batch_does_not_take_an_exam_off_the_curve(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_SECONDS", 3600)
    rules = built_in("4x4")
    stored = Stored(BrainRef(1, 1, rules.key, "table", 1), None)
    first = run_batch(stored, PracticeJob(2)).checkpoint
    match = rules.game((0, 8, 1, 9, 2, 10, 3))._replace(side=Side.O, match=1)
    later = batches.examined(Stored(stored.ref, first.snapshot.data, [match], first.checkups[-1]))
    assert {checkup.games: checkup.examined_at for checkup in later} == {2: None, 3: 2}


@pytest.mark.every_checkup
def test_a_mysterys_rival_sits_no_exam():
    rival = Stored(BrainRef(1, 1, CORNER.rules().key, "discovery", 1, season=1), None)
    assert {checkup.report for checkup in run_batch(rival, PracticeJob(2)).checkpoint.checkups} == {UNEXAMINED}
