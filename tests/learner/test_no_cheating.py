"""Discovery knows only what counted games have shown it. import-linter holds that it cannot see the rules."""

from dataclasses import dataclass, field
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from learner import exam
from learner.games.board import Outcome, Position, after, legal_moves, squares_in, trace
from learner.games.rules import Rules, built_in
from learner.methods.base import Proof
from learner.methods.discovery import Discovery
from learner.training.brain import Brain, Milestone
from learner.training.practice import practice_game
from tests.learner.training import CLASSIC, play_match, raised, rules_of


@dataclass(frozen=True)
class CountingRules(Rules):
    asked: list[Position] = field(default_factory=list, compare=False)

    def outcome(self, position: Position) -> Outcome | None:
        self.asked.append(position)
        return super().outcome(position)


def test_results_come_only_from_counted_games() -> None:
    rules, learner, rng = CountingRules(3, 3, CLASSIC.shapes, True), Discovery(9), Random(0)
    games = []
    while not learner.claims_unbeatable():
        assert len(games) < 1200
        games.append(practice_game(rules, learner, rng))
        learner.learn(games[-1])

    assert rules.asked == [position for game in games for position in trace(game.moves)[1:]]
    assert set(learner.memory.facts) == {0, *rules.asked}
    ended = {position for position, facts in learner.memory.facts.items() if facts.finished}
    assert ended == {trace(game.moves)[-1] for game in games}

    # The records of those games are all that it took: a twin that only reads them ends up the same.
    twin = Discovery(9)
    for game in games:
        twin.learn(game)
    assert all((twin.dump()[name] == array).all() for name, array in learner.dump().items())


def test_a_newborn_is_a_random_player() -> None:
    learner, (values, finished) = Discovery(9), exam.solve(CLASSIC)
    assert all(tuple(learner.options(p)) == legal_moves(p, 9) for p in values.keys() - finished)


def test_a_newborn_has_no_tactics_even_when_it_is_shown_every_shape() -> None:
    learner = Discovery(9)
    learner.shapes.believed = frozenset(CLASSIC.shapes)
    assert learner.stand_in is None
    assert tuple(learner.options(CLASSIC.position("XX.OO...."))) == (2, 5, 6, 7, 8)


def test_it_assumes_no_symmetry() -> None:
    learner = Discovery(9)
    learner.learn(CLASSIC.game((0, 3, 1, 4, 2)))
    mirrored = trace((2, 5, 1, 4))[-1]
    assert not any(rating.proof for rating in learner.think(mirrored).ratings)


def test_the_same_code_learns_misere() -> None:
    brain = raised(Milestone.FLAWLESS, 1500, rules=built_in("misere"))
    assert brain.learner.options(0) == [4]
    assert [belief.wins for belief in brain.learner.beliefs()] == [False] * 8


def test_the_same_code_learns_scrambled_squares_as_quickly() -> None:
    order = Random(0).sample(range(9), 9)
    rules = rules_of(3, 3, [[order[square] for square in squares_in(shape)] for shape in CLASSIC.shapes])
    assert rules.shapes != CLASSIC.shapes
    assert raised(Milestone.FLAWLESS, 1200, rules=rules).milestones[Milestone.UNBEATABLE] <= 300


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
