"""Brains from snapshot format 1. That they open and play the same moves is in tests/storage/."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from learner import exam
from learner.games.board import Side
from learner.games.rules import built_in
from learner.legacy.stand_in import NAMES, describe
from learner.training.brain import Brain
from tests.cores import BAIT
from tests.fixtures.write import FOLDER, moves_of
from tests.learner.training import CLASSIC, play_match, practise, teach


def released(milestone, rules=CLASSIC):
    """A younger self from the released database."""
    sql = "SELECT data FROM younger_selves JOIN brains ON id = brain WHERE rules = ? AND milestone = ? ORDER BY id DESC"
    with closing(sqlite3.connect(f"{(FOLDER / 'schema-1-snapshot-1.db').as_uri()}?immutable=1", uri=True)) as db:
        return Brain.restore(rules, "discovery", db.execute(sql, (rules.key, milestone)).fetchone()[0])


def test_it_keeps_its_stand_in_and_its_moves_in_the_new_format():
    brain = released("all shapes")
    again = Brain.restore(CLASSIC, "discovery", brain.snapshot())
    assert list(again.learner.weights()) == list(NAMES)
    assert moves_of(again) == moves_of(brain)
    assert practise(again, 20).snapshot() == practise(brain, 20).snapshot()


def test_a_released_log_replays_to_the_weights_that_the_release_had():
    brain = Brain(CLASSIC, "discovery")
    for number, moves in enumerate([(0, 3, 1, 4, 2), (0, 4, 1, 8, 2), (4, 0, 3, 1, 5)], 1):
        brain.catch_up(CLASSIC.game(moves)._replace(side=Side.O, match=number))
    at_2a5c571 = [0.8676, -0.3074, -0.3074, 0, 0, -0.1621, 0, 0, 0, 0]
    assert list(brain.learner.weights().values()) == pytest.approx(at_2a5c571, abs=1e-4)


def test_skills_that_it_already_had_are_no_news():
    brain = released("own proof")
    play_match(brain, "casual", Random(0))
    assert set(brain.skills.values()) == {0}


def test_on_a_small_board_it_stays_unbeatable_while_the_network_takes_over():
    brain, rng = released("own proof"), Random(0)
    while brain.learner.stand_in:
        assert brain.games < 2000
        assert brain.learner.claims_unbeatable()
        assert brain.games % 50 or brain.meets("unbeatable")
        brain.practise(rng)
    assert brain.learner.claims_unbeatable()
    assert exam.examine(CLASSIC, brain.candidate()).flawless


def test_on_a_large_board_the_network_takes_over_only_by_winning_its_trials():
    brain, rng = released("first shape", built_in("5x5")), Random(0)
    learner, stand_in = brain.learner, brain.learner.stand_in
    stand_in.tuning = stand_in.tuning._replace(apprenticeship=0, trial_every=1, trial_games=20)
    for results, overtaken in ([1] * 19, False), ([1, 1, -1, 0] * 5, False), ([1] * 16 + [0, 0, 0, -1], True):
        stand_in.trials = results
        assert stand_in.is_overtaken(learner.instinct, learner.memory) is overtaken

    stand_in.trials = []
    for side in Side:
        game = brain.practise(rng)
        assert stand_in.trials[side] == game.outcome.score(side)
    stand_in.trials = [1] * 20
    brain.practise(rng)
    assert learner.stand_in is None


def test_undo_takes_it_back_to_the_day_of_the_upgrade():
    brain = released("all shapes")
    moves = moves_of(brain)
    teach(brain, Side.O, BAIT, times=3)
    assert moves_of(brain) != moves
    brain.learner.forget([1, 2, 3])
    assert moves_of(brain) == moves


@pytest.mark.parametrize(
    ("position", "square", "flag"),
    [
        ("XX.OO....", 2, "I complete a shape"),
        ("XX.OO....", 8, "you can complete one"),
        ("XO..X...O", 6, "I have a fork"),
        ("X...O...X", 1, "you can make a fork"),
    ],
)
def test_its_features_describe_the_board_after_the_move(position, square, flag):
    features = describe(frozenset(CLASSIC.shapes), 9, CLASSIC.position(position))[square]
    assert {name for name, value in zip(NAMES[:5], features, strict=False) if value} - {NAMES[1]} == {flag}
