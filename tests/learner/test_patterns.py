"""Patterns, the playtest, and the mysteries that come of them."""

from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.pupils.teachers import careless, grades, thoughtful
from learner.games import mysteries
from learner.games.board import set_of
from learner.games.opponents import random_player
from learner.games.patterns import EDGES, Design, forms_of, pattern_in
from learner.games.playtest import Flaw, playtest
from learner.games.rules import Rules, built_in, play


def rules(edge, squares, turns=True, wins=True):
    return Design(edge, set_of(squares), turns, wins).rules()


def test_known_totals():
    assert len(rules(4, (0, 1, 4)).shapes) == 4 * 9
    assert len(rules(4, (0, 1, 4), turns=False).shapes) == 9
    assert len(rules(5, (0, 1, 2, 5)).shapes) == 8 * 12
    assert {*rules(3, (0, 1, 2)).shapes, *rules(3, (0, 4, 8)).shapes} == set(built_in("classic").shapes)


@settings(derandomize=True, max_examples=60)
@given(st.data(), st.sampled_from(EDGES), st.booleans())
def test_drawing_any_of_its_shapes_gives_the_same_rules(data, edge, turns):
    squares = data.draw(st.sets(st.integers(0, edge * edge - 1), min_size=3, max_size=5))
    game = rules(edge, squares, turns)
    assert set_of(squares) in game.shapes
    assert Design(edge, data.draw(st.sampled_from(game.shapes)), turns, True).rules() == game
    assert turns or len(forms_of(game)) == 1


def test_the_playtest_names_each_flaw():
    assert playtest(rules(4, (0, 1, 2))).flaw() is None
    assert playtest(rules(4, (0, 3, 12, 15))).flaw() is Flaw.DRAWN
    assert playtest(rules(3, (0, 1))).flaw() is Flaw.OVER_AT_ONCE
    any_five = tuple(shape for shape in range(512) if shape.bit_count() == 5)
    assert playtest(Rules(3, 3, (0b111, *any_five), True)).flaw() is Flaw.ONE_SIDED


@cache
def a_year_of_mysteries():
    """As many as the shortest season needs."""
    met = []
    for seed in range(123):
        met.append(mysteries.generate(seed, [game.key for game in met]))
    return met


def test_a_year_of_mysteries_are_all_different_and_fair():
    year = a_year_of_mysteries()
    assert len(set(year)) == len(year)
    assert {game.rows for game in year} == set(EDGES)
    assert {game.completing_wins for game in year} == {True, False}
    assert {shape.bit_count() for game in year for shape in game.shapes} == {3, 4}
    for test in map(playtest, year):
        assert test.drawn <= 1 / 3
        assert min(test.x_won, test.o_won) >= 0.2
        assert test.over_at_once <= 0.3


def test_a_seed_gives_the_same_mystery_and_when_all_are_met_the_earliest_returns():
    first = mysteries.generate(0)
    assert first == a_year_of_mysteries()[0]
    everything = [first.key, *(game.key for game in mysteries.candidates() if game != first)]
    assert mysteries.generate(1, everything) == first


@pytest.mark.slow
def test_good_lessons_beat_random_ones():
    good, bad = (
        [grades(teacher, built_in("classic"), (25,), seed)[0] for seed in range(3)]
        for teacher in (thoughtful, careless)
    )
    assert min(good) > max(bad)


def test_an_ending_rules_out_wrong_guesses_and_never_a_right_one():
    rng, kinds = Random(0), set()
    for seed in range(10):
        rules = mysteries.generate(seed)
        for _ in range(10):
            game = play(rules, random_player(rules), random_player(rules), rng)
            for drawing in *rules.shapes, *(set_of(rng.sample(range(rules.size), 3)) for _ in range(10)):
                found = mysteries.against(drawing, game.moves, game.outcome.winner is not None, rules.columns)
                assert found is None or drawing not in rules.shapes
                assert not found or pattern_in(found, rules.columns) == pattern_in(drawing, rules.columns)
                kinds.add(found and True)
    assert kinds == {None, 0, True}
