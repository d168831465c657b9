from random import Random

import pytest

from learner.games.board import EMPTY, Game, Outcome, Side, set_of, squares_in, trace
from learner.games.opponents import random_player
from learner.games.rules import BUILT_IN, built_in, play
from learner.methods.base import Belief, Change, ChangeKind
from learner.methods.discovery.shapes import Shapes
from learner.training.brain import Brain, Role, newborn
from learner.training.practice import practice_game
from tests.learner.training import CLASSIC, rules_of, teach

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
    assert any(rules.shapes_in(shape) for shape in shapes.believed)


def shapes_found(rules, seed, limit, **more):
    """The games of self-play after which it believes in all the shapes and no others. The network plays no part."""
    learner, rng = newborn("discovery", rules, tuning={"gradient_steps": 0, "layers": 1}, **more), Random(seed)
    for games in range(limit):
        if learner.shapes.believed == set(rules.shapes):
            return games
        learner.learn(practice_game(rules, learner, rng))
    return None


@pytest.mark.parametrize("seed", range(3))
def test_it_finds_all_69_lines_from_a_few_of_them(seed):
    assert shapes_found(built_in("7x6"), seed, limit=69)


@pytest.mark.parametrize("seed", range(2))
def test_it_still_learns_a_board_whose_squares_are_scrambled(seed):
    order = Random(seed).sample(range(25), 25)
    shapes = [[order[square] for square in squares_in(shape)] for shape in built_in("5x5").shapes]
    assert shapes_found(rules_of(5, 5, shapes), seed, limit=600)


def test_a_shape_that_counts_in_only_some_places_is_not_believed_in_the_others():
    assert shapes_found(rules_of(4, 4, [[0, 1, 2], [5, 6, 7], [8, 12], [9, 13], [10, 14], [11, 15]]), 0, limit=400)


@pytest.mark.parametrize(("role", "believed"), [(Role.SHARED, 1), (Role.PUPIL, 1), (Role.RIVAL, 3)])
def test_on_3x3_only_a_mystery_is_generalised(role, believed):
    brain = Brain(CLASSIC, role=role)
    for moves in (0, 3, 1, 4, 2), (2, 3, 1, 4, 0), (0, 3, 2, 4, 1):
        changes = teach(brain, None, moves)
    assert len(brain.learner.beliefs()) == believed
    assert changes[0] == Change(ChangeKind.SHAPE_CONFIRMED, TOP_ROW, amount=believed - 1)


def test_a_pattern_is_announced_by_the_copy_that_ended_the_game():
    brain, rng = Brain(built_in("5x5"), tuning={"gradient_steps": 0}), Random(0)
    told = 0
    for _ in range(40):
        game = play(brain.rules, random_player(brain.rules), random_player(brain.rules), rng)
        first = next(iter(teach(brain, None, game.moves)), None)
        if first and first.kind is ChangeKind.SHAPE_CONFIRMED and first.amount:
            assert set(squares_in(first.shape)) <= set(game.moves[::-2])
            told += 1
    assert told >= 3


def test_games_that_contradict_each_other_leave_it_able_to_learn_and_to_be_stored():
    brain = Brain(CLASSIC, "discovery")
    for moves in (0, 3, 1, 4, 2), (0, 3, 1), (0, 3, 1, 4, 2, 5), (0,):
        brain.learn(Game(moves, Outcome.X_WINS, Side.O, match=1))
    assert brain.learner.shapes.believed <= brain.learner.shapes.endings.keys()
    for moves in (6, 3, 7, 4, 8), (8, 3, 7, 4, 6), (6, 3, 8, 4, 7):
        teach(brain, None, moves)
    assert Belief(set_of([6, 7, 8]), True, True) in brain.learner.beliefs()
    restored = Brain.restore(CLASSIC, "discovery", brain.snapshot()).learner
    assert (restored.beliefs(), restored.think(EMPTY)) == (brain.learner.beliefs(), brain.learner.think(EMPTY))
