"""What lessons can do to a brain, and that forgetting them takes it back."""

from random import Random

import pytest

from learner.exam.skills import report_card
from learner.games.board import Side, trace
from learner.games.rules import built_in
from learner.training.brain import Brain
from learner.training.practice import practice_game
from tests.learner.training import CLASSIC, practise, schooled, teach

LOST_AS_X = (14, 6, 12, 11, 10, 7, 0, 9, 13, 15, 8, 1, 3, 4, 2, 5)


def mind(learner):
    return {name: array.tolist() for name, array in learner.dump().items()}


@pytest.mark.parametrize(("game", "lesson"), [("classic", (0, 3, 1, 4, 8, 5)), ("4x4", LOST_AS_X)])
def test_a_young_brain_forgets_lessons_as_if_they_had_never_been(game, lesson):
    rules, rng = built_in(game), Random(0)
    brain, never_taught = Brain(rules, "discovery"), Brain(rules, "discovery").learner
    for _ in range(4):
        teach(brain, Side.X, lesson)
        for _ in range(5):
            never_taught.learn(brain.practise(rng))
    assert brain.learner.weights() != never_taught.weights()

    learner = Brain.restore(rules, "discovery", brain.snapshot()).learner
    learner.forget(range(1, 5))
    assert mind(learner) == mind(never_taught)


def test_a_brain_that_has_outgrown_its_diary_forgets_the_habits_and_proofs_of_lessons():
    rules, rng = built_in("4x4"), Random(0)
    brain = Brain(rules, "discovery", tuning={"gradient_steps": 0, "diary": 30, "generalise": False})
    learner = brain.learner
    while learner.diary.whole:
        learner.learn(practice_game(rules, learner, rng))
    thoughts = [learner.think(position) for position in trace(LOST_AS_X)[:-1]]

    teach(brain, Side.X, LOST_AS_X, times=5)
    assert [learner.think(position) for position in trace(LOST_AS_X)[:-1]] != thoughts
    learner.forget(range(1, 6))
    assert [learner.think(position) for position in trace(LOST_AS_X)[:-1]] == thoughts


@pytest.mark.slow
def test_undo_costs_a_master_none_of_its_proof():
    brain = Brain(CLASSIC, "discovery")
    teach(brain, Side.X, (4, 0, 8, 2, 1, 7, 3, 5, 6))
    while not brain.learner.claims_unbeatable():
        practise(brain, 100, seed=brain.games)
    assert brain.learner.diary.whole
    brain.learner.forget([1])
    assert brain.learner.claims_unbeatable()


def test_150_lost_lessons_cost_it_no_skill():
    brain = schooled()
    before = report_card(brain.rules, brain.candidate())
    teach(brain, Side.X, LOST_AS_X, times=150)
    assert report_card(brain.rules, brain.candidate()) == pytest.approx(before, abs=0.03)


def test_saying_it_again_teaches_a_young_network_nothing_more():
    brain = Brain(CLASSIC, "discovery")
    teach(brain, Side.X, (0, 3, 1, 4, 8, 5))
    weights = brain.learner.weights()
    teach(brain, Side.X, (0, 3, 1, 4, 8, 5), times=20)
    assert brain.learner.weights() == weights
