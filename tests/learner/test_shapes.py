from random import Random

import pytest

from learner.board import EMPTY, Game, Outcome, Side, set_of, trace
from learner.brain import Brain
from learner.methods.base import Belief, Change, ChangeKind
from learner.methods.discovery.shapes import Shapes
from learner.opponents import random_player
from learner.practice import play
from learner.rules import BUILT_IN, built_in
from tests.learner.training import CLASSIC, teach

TOP_ROW = set_of([0, 1, 2])


def shown(*games):
    shapes = Shapes()
    for moves in games:
        shapes.learn(CLASSIC.game(moves), trace(moves)[-1])
    return shapes


def test_it_believes_the_whole_ending_while_its_suspect_grows():
    brain = Brain(CLASSIC, "discovery")
    assert Change(ChangeKind.SHAPE_SUSPECTED, TOP_ROW) in teach(brain, None, (0, 3, 1, 4, 2))
    assert list(brain.learner.shapes.suspects) == [set_of([2])]
    teach(brain, None, (2, 3, 1, 4, 0))
    assert list(brain.learner.shapes.suspects) == [set_of([0, 2])]
    assert brain.learner.beliefs() == [Belief(TOP_ROW, False, True)]
    assert Change(ChangeKind.SHAPE_CONFIRMED, TOP_ROW) in teach(brain, None, (0, 3, 2, 4, 1))
    assert brain.learner.beliefs() == [Belief(TOP_ROW, True, True)]


def test_a_smaller_ending_takes_the_place_of_one_that_contains_it():
    assert shown((8, 3, 0, 4, 1, 7, 2)).believed == {set_of([0, 1, 2, 8])}
    assert shown((8, 3, 0, 4, 1, 7, 2), (0, 3, 1, 4, 2)).believed == {TOP_ROW}


def test_of_the_smallest_suspects_it_takes_the_one_that_explains_most_endings():
    # The second game acquits {2}. Of the pairs with 2 in the first ending, only 0 and 1 are in the second too.
    shapes = shown((8, 3, 0, 4, 1, 7, 2), (2, 3, 5, 4, 1, 7, 0))
    assert list(shapes.suspects) == [set_of([0, 2])]


def test_a_suspect_that_has_foretold_nothing_is_not_confirmed():
    # These endings share just the top row, but it is suspected only after the last of them.
    games = [(4, 2, 5, 8, 6, 1, 7, 0), (4, 6, 8, 1, 5, 0, 7, 2), (6, 7, 0, 5, 2, 3, 1)]
    assert shown(*games).suspects[TOP_ROW] == (0, TOP_ROW)
    for foretold in (3, 4, 0, 5, 1, 7, 2), (7, 4, 0, 5, 1, 6, 2):
        assert not shown(*games).confirmed(TOP_ROW)
        games.append(foretold)
    assert shown(*games).confirmed(TOP_ROW)


@pytest.mark.parametrize("name", BUILT_IN)
def test_an_ending_that_it_believes_in_always_ends_a_game(name):
    rules, rng, shapes = built_in(name), Random(0), Shapes()
    for _ in range(150):
        game = play(rules, random_player(rules), random_player(rules), rng)
        shapes.learn(game, trace(game.moves)[-1])
        assert all(rules.shapes_in(shape) for shape in shapes.believed if shape in shapes.endings)
    assert shapes.believed & set(rules.shapes)


def test_games_that_contradict_each_other_do_no_harm():
    brain = Brain(CLASSIC, "discovery")
    for moves in (0, 3, 1, 4, 2), (0, 3, 1), (0, 3, 1, 4, 2, 5), (0,):
        brain.learn(Game(moves, Outcome.X_WINS, Side.O, match=1))
    assert brain.learner.options(EMPTY)
