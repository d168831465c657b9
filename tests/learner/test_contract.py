"""What every method promises, on every game."""

import pickle
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from learner import exam
from learner.games.board import EMPTY, trace
from learner.games.rules import BUILT_IN, Rules, built_in
from learner.training.brain import METHODS, Brain
from tests.learner.training import CLASSIC, play_match, practise, rules_of

pytestmark = pytest.mark.usefixtures("tiny_network")
every_method = pytest.mark.parametrize("method", METHODS)
every_game = pytest.mark.parametrize("rules", [built_in(name) for name in BUILT_IN], ids=BUILT_IN)


def live(brain: Brain, seed: int) -> Brain:
    """A bit of everything: self-play, practice against an opponent, and matches."""
    rng = Random(seed)
    practise(brain, 12 if brain.rules.solvable else 8, seed)
    practise(brain, 4, seed, against="casual")
    for _ in range(6):
        play_match(brain, "random", rng)
    return brain


@every_method
@every_game
def test_a_brain_that_is_sent_to_a_worker_carries_on_alike(rules, method):
    brain = live(Brain(rules, method), 0)
    sent = pickle.loads(pickle.dumps(brain))
    assert live(sent, 1).snapshot() == live(brain, 1).snapshot()


@every_method
@every_game
def test_the_same_seed_gives_the_same_brain_and_a_restored_one_carries_on_alike(rules: Rules, method: str) -> None:
    brain = live(Brain(rules, method), seed=1)
    snapshot = brain.snapshot()
    assert snapshot == live(Brain(rules, method), seed=1).snapshot()
    assert snapshot != live(Brain(rules, method), seed=2).snapshot()

    restored = Brain.restore(rules, method, snapshot)
    assert restored.snapshot() == snapshot
    assert live(restored, seed=3).snapshot() == live(brain, seed=3).snapshot()


@every_method
@every_game
def test_choosing_changes_nothing_and_rates_every_legal_move(rules: Rules, method: str) -> None:
    brain, rng = live(Brain(rules, method), seed=1), Random(0)
    game, _ = play_match(brain, "casual", rng)
    learner, snapshot = brain.learner, brain.snapshot()
    for position in trace(game.moves)[:-1]:
        thought, free = learner.think(position), rules.legal_moves(position)
        assert tuple(rating.square for rating in thought.ratings) == free
        assert all(rating.value is None or -1 <= rating.value <= 1 for rating in thought.ratings)
        assert list(thought.options) == list(learner.options(position))
        assert learner.choose(position, rng) in thought.options
        assert learner.decide(position, rng)[0] in free
        assert learner.self_play()[position.bit_count() % 2](position, rng) in free
    assert brain.snapshot() == snapshot


@every_method
@every_game
def test_a_newborn_has_no_preference_and_survives_a_snapshot(rules: Rules, method: str) -> None:
    brain = Brain.restore(rules, method, Brain(rules, method).snapshot())
    assert list(brain.learner.options(EMPTY)) == list(rules.legal_moves(EMPTY))
    assert brain.learner.wants_practice()
    assert not brain.learner.claims_unbeatable()


ODD_RULES = {
    "1x1": rules_of(1, 1, [[0]]),
    "1x1 that loses": rules_of(1, 1, [[0]], wins=False),
    "1x5": rules_of(1, 5, [[0, 1], [3, 4]]),
    "single squares": rules_of(3, 3, [[0], [8]], wins=False),
    "too large to complete": rules_of(3, 3, [range(9)]),
    "too large on 5x5": rules_of(5, 5, [range(25)]),
    "O is lost": rules_of(2, 3, list(combinations(range(6), 2))),
    "X is lost": rules_of(2, 3, list(combinations(range(6), 2)), wins=False),
    "one column that falls": replace(rules_of(7, 1, [[0, 2], [4, 6]]), falls=True),
    "3x3 that falls": replace(CLASSIC, falls=True),
    "falls and loses": replace(built_in("4x4"), completing_wins=False, falls=True),
    "7x7": rules_of(7, 7, [range(42, 49), range(0, 49, 8), [0, 48, 24]]),
    "200 shapes": rules_of(5, 5, [Random(n).sample(range(25), 4 + n % 9) for n in range(200)]),
}


@every_method
@pytest.mark.parametrize("rules", list(ODD_RULES.values()), ids=list(ODD_RULES))
def test_odd_rules_break_nothing(rules: Rules, method: str) -> None:
    brain = Brain.restore(rules, method, live(Brain(rules, method), seed=0).snapshot())
    assert brain.games == (22 if rules.solvable else 18)
    assert len(brain.learner.think(EMPTY).ratings) == len(rules.legal_moves(EMPTY))
    assert brain.learner.footprint() > 0
    if rules.solvable:
        report = exam.examine(rules, brain.learner.options)
        assert report.unbeatable or not brain.learner.claims_unbeatable()
