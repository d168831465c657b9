"""Discovery knows only what counted games have shown it. import-linter holds that it cannot see the rules."""

import sys
from dataclasses import dataclass, field, replace
from random import Random

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from learner import exam
from learner.games.board import Outcome, Position, after, legal_moves, squares_in, trace
from learner.games.opponents import random_player
from learner.games.rules import Rules, built_in
from learner.methods.base import Proof
from learner.methods.discovery import Discovery
from learner.training.brain import Brain, Milestone, newborn
from learner.training.practice import practice_game
from tests.learner.training import CLASSIC, play_match, raised, rules_of


@dataclass(frozen=True, eq=False)
class CountingRules(Rules):
    """It notes each position that it is asked about, and who reads anything but the board."""

    asked: list[Position] = field(default_factory=list)
    readers: set[str] = field(default_factory=set)

    def outcome(self, position: Position) -> Outcome | None:
        self.asked.append(position)
        return super().outcome(position)

    def __getattribute__(self, name: str):
        if name in ("shapes", "completing_wins"):
            super().__getattribute__("readers").add(sys._getframe(1).f_code.co_name)
        return super().__getattribute__(name)


@pytest.mark.parametrize(
    ("name", "age"), [pytest.param("classic", None, marks=pytest.mark.slow), ("classic", 110), ("5x5", 30), ("7x6", 30)]
)
def test_results_come_only_from_counted_games(name: str, age: int | None) -> None:
    """Through experiments, sparring and matches. With no age, until it has its own proof."""
    real, rng, games = built_in(name), Random(0), []
    rules = CountingRules(real.rows, real.columns, real.shapes, True, falls=real.falls)
    assert rules == real
    rules.readers.clear()  # That made its key.
    tuning = {} if real.small else {"calm_games_per_square": 0, "layers": 1, "batch_size": 16}
    learner = newborn("discovery", rules, tuning=tuning)
    while len(games) != age and not learner.claims_unbeatable():
        assert len(games) < 1200
        if age and len(games) % 10 == 9:
            games.append(practice_game(rules, learner, rng, random_player(real))._replace(match=len(games)))
        else:
            games.append(practice_game(rules, learner, rng))
        learner.learn(games[-1])
        learner.think(trace(games[-1].moves)[2])

    assert rules.asked == [position for game in games for position in trace(game.moves)[1:]]
    assert rules.readers == {"outcome"}
    remembered = [trace(game.moves) for game in games if real.small or game.match is not None]
    assert set(learner.memory.facts) == {position for line in remembered for position in line}
    assert {position for position, facts in learner.memory.facts.items() if facts.finished} == {
        line[-1] for line in remembered
    }

    # The records of those games are all that it took: a twin that was born to other rules, and only reads them, ends
    # up the same.
    twin = newborn("discovery", replace(real, shapes=(0b11,), completing_wins=False), tuning=tuning)
    for game in games:
        twin.learn(game)
    assert all(np.array_equal(twin.dump()[name], array) for name, array in learner.dump().items())


def test_a_newborn_is_a_random_player() -> None:
    learner, (values, finished) = Discovery(9), exam.solve(CLASSIC)
    assert all(tuple(learner.options(p)) == legal_moves(p, 9) for p in values.keys() - finished)


def test_a_newborn_has_no_tactics_even_when_it_is_shown_every_shape() -> None:
    learner = Discovery(9)
    learner.shapes.believed = frozenset(CLASSIC.shapes)
    assert tuple(learner.options(CLASSIC.position("XX.OO...."))) == (2, 5, 6, 7, 8)


def test_it_assumes_no_symmetry() -> None:
    learner = Discovery(9)
    learner.learn(CLASSIC.game((0, 3, 1, 4, 2)))
    mirrored = trace((2, 5, 1, 4))[-1]
    assert not any(rating.proof for rating in learner.think(mirrored).ratings)


@pytest.mark.slow
def test_the_same_code_learns_misere() -> None:
    brain = raised(Milestone.FLAWLESS, 1500, rules=built_in("misere"))
    assert brain.learner.options(0) == [4]
    assert [belief.wins for belief in brain.learner.beliefs()] == [False] * 8


@pytest.mark.slow
def test_the_same_code_learns_scrambled_squares_as_quickly() -> None:
    order = Random(0).sample(range(9), 9)
    rules = rules_of(3, 3, [[order[square] for square in squares_in(shape)] for shape in CLASSIC.shapes])
    assert rules.shapes != CLASSIC.shapes
    assert raised(Milestone.FLAWLESS, 1200, rules=rules).milestones[Milestone.UNBEATABLE] <= 300


@pytest.mark.slow
@settings(derandomize=True, database=None, deadline=None, max_examples=10, phases=[Phase.generate])
@given(st.lists(st.sets(st.integers(0, 8), min_size=2, max_size=5), min_size=3, max_size=10), st.booleans())
def test_the_same_code_learns_invented_rules_and_proves_only_what_is_true(shapes: list[set[int]], wins: bool) -> None:
    rules = rules_of(3, 3, [sorted(shape) for shape in shapes], wins)
    learner = raised(Milestone.FLAWLESS, 2500, rules=rules).learner
    values, finished = exam.solve(rules)
    results = {Proof.WINS: {1}, Proof.SAFE: {0, 1}, Proof.LOSES: {-1}, None: {-1, 0, 1}}
    for position in sorted(values.keys() - finished)[::5]:
        for rating in learner.think(position).ratings:
            assert -values[after(position, rating.square)] in results[rating.proof]


@pytest.mark.parametrize("name", ["classic", "misere"])
@pytest.mark.slow
def test_its_own_claim_never_outruns_the_exam(name: str) -> None:
    brain, rng, claims = Brain(built_in(name), "discovery"), Random(0), 0
    while claims < 25:
        assert brain.games < 5000
        brain.practise(rng)
        if brain.practice_games % 5 == 0:
            play_match(brain, "random", rng)
        if brain.learner.claims_unbeatable():
            assert brain.meets("unbeatable")
            claims += 1
    assert brain.milestones[Milestone.UNBEATABLE] <= brain.milestones[Milestone.OWN_PROOF]
