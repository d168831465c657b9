import io
import json
import pickle
from random import Random
from statistics import fmean

import numpy as np
import pytest

from learner.games.board import Side, trace
from learner.games.opponents import random_player
from learner.games.rules import built_in, play
from learner.methods.discovery.settings import SETTINGS
from learner.training import archive
from learner.training.brain import AGES, METHODS, Brain, Milestone, Role, SnapshotError, milestones_for
from tests import grown
from tests.learner.training import CLASSIC, finished, practise, raised, teach


def test_a_brain_that_is_given_no_method_learns_as_discovery_does() -> None:
    unnamed, named = practise(Brain(CLASSIC), 3), practise(Brain(CLASSIC, "discovery"), 3)
    assert unnamed.snapshot() == named.snapshot()
    assert unnamed.learner.beliefs()


def test_matches_and_practice_are_counted_apart() -> None:
    brain = practise(Brain(CLASSIC, "table"), 3)
    teach(brain, Side.X, (0, 3, 1, 4, 2), times=2)
    assert (brain.games, brain.people_games, brain.practice_games) == (5, 2, 3)


@pytest.mark.slow
def test_each_milestone_arrives_once_with_the_brain_as_it_then_stood() -> None:
    brain = practise(Brain(CLASSIC, "discovery"), 1200)
    arrivals = {arrival.name: arrival for arrival in brain.take_arrivals() if not arrival.name.isdecimal()}
    assert {milestone: arrival.game for milestone, arrival in arrivals.items()} == brain.milestones
    assert set(arrivals) == set(Milestone)
    assert brain.take_arrivals() == []
    for milestone, arrival in arrivals.items():
        younger = Brain.restore(CLASSIC, "discovery", arrival.snapshot)
        assert younger.games == younger.milestones[milestone] == arrival.game


def test_a_milestone_is_the_first_game_at_which_the_exam_agreed() -> None:
    brain = raised(Milestone.UNBEATABLE, 450)
    assert brain.meets("unbeatable")
    assert not practise(Brain(CLASSIC, "discovery"), brain.games - 1).meets("unbeatable")


def test_only_the_milestones_that_can_be_reached_are_offered() -> None:
    large = built_in("5x5")
    assert milestones_for("linear", CLASSIC) == [Milestone.UNBEATABLE, Milestone.FLAWLESS]
    assert milestones_for("table", CLASSIC) == []
    assert milestones_for("discovery", large) == [Milestone.FIRST_SHAPE, Milestone.ALL_SHAPES]
    assert not Brain(large, "discovery").meets("unbeatable")


def test_a_damaged_snapshot_is_refused() -> None:
    snapshot = practise(Brain(CLASSIC, "discovery"), 50).snapshot()
    middle = len(snapshot) // 2
    for bad in b"", snapshot[:middle], snapshot[:middle] + bytes(200) + snapshot[middle + 200 :]:
        with pytest.raises(SnapshotError, match="damaged"):
            Brain.restore(CLASSIC, "discovery", bad)


@pytest.mark.parametrize(
    ("game", "method", "cause"),
    [("misere", "discovery", r"other rules \(classic\)"), ("classic", "linear", r"another method \(discovery\)")],
)
def test_a_snapshot_refuses_to_load_as_another_game_or_method(game: str, method: str, cause: str) -> None:
    with pytest.raises(SnapshotError, match=cause):
        Brain.restore(built_in(game), method, finished().snapshot())


def test_a_snapshot_from_a_newer_release_is_refused() -> None:
    file = io.BytesIO()
    np.savez(file, about=np.array(json.dumps({"format": 99})))
    with pytest.raises(SnapshotError, match="newer"):
        Brain.restore(CLASSIC, "discovery", file.getvalue())


@pytest.mark.parametrize("method", METHODS)
def test_a_brain_can_be_sent_to_another_process(method):
    brain = practise(Brain(CLASSIC, method), 5)
    assert pickle.loads(pickle.dumps(brain)).snapshot() == brain.snapshot()


def test_a_shared_brain_keeps_a_self_at_set_ages_and_a_pupil_none() -> None:
    shared, pupil = (practise(Brain(CLASSIC, "table", role), 41) for role in (Role.SHARED, Role.PUPIL))
    assert [arrival[:2] for arrival in shared.arrivals] == [(str(age), age) for age in (5, 10, 15, 20, 30, 40)]
    assert pupil.arrivals == []


@pytest.mark.parametrize(("game", "games"), [("classic", 40), ("4x4", 700)])
def test_a_self_is_smaller_than_its_brain_and_plays_alike(game, games) -> None:
    brain = grown.brain(rules := built_in(game), games)
    kept = archive.pack(brain.arrays(for_play=True))
    younger, anyone = Brain.restore(rules, "discovery", kept), random_player(rules)
    positions = [p for seed in range(30) for p in trace(play(rules, anyone, anyone, Random(seed)).moves)[:-1]]
    alike = [set(a) == set(b) for a, b in zip(*(b.learner.survey(positions) for b in (brain, younger)), strict=True)]
    assert fmean(alike) >= (1 if rules.small else 0.95)
    assert younger.learner.beliefs() == brain.learner.beliefs()
    assert len(kept) < len(brain.snapshot()) / (2 if rules.small else 4)


def test_all_the_selves_of_four_in_a_row_fit_in_three_megabytes() -> None:
    brain, rng, sizes = Brain(built_in("7x6"), tuning={"grows_at": 2, "sparring": 0}), Random(0), []
    for _ in range(2):
        brain.practise(rng)
        brain.practise(rng)
        sizes.append(len(archive.pack(brain.arrays(for_play=True))))
    ages = [0, 0, *(age for age in AGES if age <= 100_000)]  # With its two milestones.
    assert sizes[0] < sizes[1]
    assert sum(sizes[age > SETTINGS.grows_at] for age in ages) < 3_000_000
