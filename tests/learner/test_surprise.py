"""What a match teaches a grown network depends on how much it surprised it."""

from random import Random

import pytest

from learner.games.board import Side
from learner.games.opponents import casual
from learner.games.rules import play
from learner.methods.discovery.agent import DULL
from learner.training.brain import Brain
from tests.learner.training import schooled


def sorted_games(brain):
    """From the least surprising to the most."""
    rng, person = Random(0), casual(brain.rules)
    return sorted({play(brain.rules, person, person, rng) for _ in range(60)}, key=brain.learner.instinct.surprise)


@pytest.mark.parametrize("side", [Side.X, Side.O, None])
def test_a_surprising_match_or_duel_teaches_a_grown_brain_once(side):
    brain = schooled()
    instinct, game = brain.learner.instinct, sorted_games(brain)[-1]._replace(side=side)
    before = instinct.surprise(game)
    brain.learn(game._replace(match=1))
    assert instinct.surprise(game) < 0.8 * before

    weights = brain.learner.weights()
    brain.learn(game._replace(match=2))
    assert (brain.learner.weights(), instinct.replay.matches()) == (weights, {1})


def test_games_that_it_saw_coming_take_no_room_in_its_replay_and_do_not_age_it():
    brain = schooled()
    instinct = brain.learner.instinct
    dull = [game for game in sorted_games(brain) if instinct.surprise(game) < DULL]
    before = brain.learner.weights(), instinct.games, len(instinct.replay)
    for number, game in enumerate(dull, 1):
        brain.learn(game._replace(match=number))
    assert len(dull) > 10
    assert (brain.learner.weights(), instinct.games, len(instinct.replay)) == before
    assert not brain.learner.positions()


def test_a_brain_past_its_diary_gives_up_a_duel_and_admits_to_a_trace():
    brain = schooled()
    assert not brain.learner.keeps_traces()
    brain.learner.diary.close()
    duel, weights = sorted_games(brain)[-1]._replace(match=7), brain.learner.weights()
    brain.learn(duel)

    learner = Brain.restore(brain.rules, "discovery", brain.snapshot()).learner
    assert (learner.remembered(), duel in learner.instinct.replay) == ({7}, True)
    learner.forget([7])
    assert (learner.remembered(), duel in learner.instinct.replay, learner.positions()) == (set(), False, 0)
    assert learner.weights() != weights
    assert learner.keeps_traces()


def test_an_exported_replay_names_no_match_of_its_new_server():
    brain = schooled()
    brain.learner.diary.close()
    brain.learn(sorted_games(brain)[-1]._replace(match=7))
    brain.learner.emigrate()
    assert brain.learner.remembered() == {-2}
