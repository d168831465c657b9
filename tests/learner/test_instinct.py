"""The network, the book, and what they learn between them."""

from itertools import combinations
from random import Random

import numpy as np
import pytest

from learner.board import EMPTY, Side, legal_moves, set_of, squares_in, trace
from learner.brain import Brain
from learner.methods.discovery.adam import Adam
from learner.methods.discovery.book import Book
from learner.methods.discovery.graph import Graph
from learner.methods.discovery.instinct import Instinct
from learner.methods.discovery.network import Network
from learner.methods.discovery.replay import GOES_ON, Replay
from learner.methods.discovery.shapes import Shapes
from learner.methods.discovery.sparring import Grudge
from learner.methods.discovery.symmetry import symmetries
from learner.methods.discovery.tuning import TUNING
from learner.opponents import casual, random_player
from learner.practice import play
from learner.rules import built_in
from tests.learner.training import CLASSIC, match_against, position_after, practise, rules_of, schooled, teach


def some_positions(rules, games=2):
    rng, player = Random(0), random_player(rules)
    return np.array([position for _ in range(games) for position in trace(play(rules, player, player, rng).moves)[:-1]])


def random_network(rounds):
    size = len(Network(rounds, 5).weights)
    return Network(rounds, 5, np.random.default_rng(0).normal(0, 0.2, size))


@pytest.mark.parametrize(("game", "rounds"), [("classic", 1), ("classic", 3), ("4x4", 2)])
def test_the_gradient_of_every_weight_is_the_slope_of_the_loss(game, rounds):
    rules, network, rng = built_in(game), random_network(rounds), np.random.default_rng(1)
    boards = Graph(rules.size, rules.shapes).boards(some_positions(rules), np.float64)
    targets = rng.uniform(-1, 1, boards.free.shape)

    def loss():
        values = network.forward(boards).values
        return -(boards.free * ((1 + targets) * np.log(1 + values) + (1 - targets) * np.log(1 - values))).sum() / 2

    def slope(number, step=1e-6):
        network.weights[number] += step
        above = loss()
        network.weights[number] -= 2 * step
        below = loss()
        network.weights[number] += step
        return (above - below) / (2 * step)

    forward = network.forward(boards)
    gradient = network.gradient(forward, boards.free * (forward.values - targets))
    assert gradient == pytest.approx([slope(number) for number in range(len(gradient))], rel=1e-4, abs=1e-6)
    assert all(layer.any() for layer in network.with_weights(gradient).layers)


def test_renumbering_the_squares_only_renumbers_the_values():
    order, network = Random(0).sample(range(9), 9), random_network(3)
    shapes = [set_of(order[square] for square in squares_in(shape)) for shape in CLASSIC.shapes]

    def values(shapes, moves):
        return network.forward(Graph(9, shapes).boards(np.array(trace(moves)), np.float64)).values

    moves = (4, 0, 8, 5)
    assert values(shapes, [order[square] for square in moves])[:, order] == pytest.approx(values(CLASSIC.shapes, moves))


def test_adam_finds_the_bottom_of_a_narrow_valley():
    weights, adam, steepness = np.array([1.0, -1.0]), Adam(np.zeros(2), np.zeros(2)), np.array([1000, 0.001])
    for _ in range(300):
        adam.step(weights, steepness * weights, rate=0.02)
    assert abs(weights).max() < 0.01


def test_replay_keeps_the_latest_moves_and_draws_the_misjudged_most():
    replay, game = Replay(capacity=4), CLASSIC.game((0, 3, 1, 4, 2))
    replay.add(game, trace(game.moves), np.array([9, 0, 0, 0.9, 0]))
    assert (replay.squares.tolist(), replay.results.tolist()) == ([3, 1, 4, 2], [GOES_ON] * 3 + [1])
    drawn = np.bincount(replay.draw(np.random.default_rng(0), 2600, least_priority=0.1))
    assert drawn == pytest.approx([200, 200, 2000, 200], abs=50)


@pytest.mark.parametrize("game", ["classic", "4x4", "5x5"])
def test_it_works_out_the_symmetries_of_its_beliefs(game):
    rules = built_in(game)
    found = symmetries(rules.size, frozenset(rules.shapes))
    assert len(set(found)) == 8
    for images in found:
        assert {set_of(images[square] for square in squares_in(shape)) for shape in rules.shapes} == set(rules.shapes)


def test_with_few_beliefs_it_assumes_no_symmetry():
    assert symmetries(25, frozenset([set_of([0, 1, 2, 3])])) == [tuple(range(25))]


def test_the_book_files_a_move_under_what_it_leaves_and_keeps_only_surprises():
    book = Book(9, capacity=2, tolerance=0.1)

    def key(*moves):
        return int(book.keys(np.array([position_after(*moves[:-1])]))[0, moves[-1]])

    assert key(0, 4, 1) == key(1, 4, 0) != key(8, 4, 7)
    book.assume(symmetries(9, frozenset(CLASSIC.shapes)))
    assert key(0, 4, 1) == key(8, 4, 7) != key(0, 4, 2)

    for square in 0, 1, 4:
        book.write(key(square), 0.5, guess=0)
    book.write(key(4), 0.5, guess=0.45)
    assert book.correct(book.keys(np.array([EMPTY])), np.zeros((1, 9))).tolist() == [[0, 0.5] * 4 + [0]]


def test_a_result_is_worth_less_the_further_off_it_is():
    # Any two squares win, so X always does, on move 3.
    rules, rng = rules_of(2, 2, list(combinations(range(4), 2))), Random(0)
    shapes = Shapes()
    shapes.believed = frozenset(rules.shapes)
    instinct = Instinct(4, shapes)
    for _ in range(200):
        game = play(rules, random_player(rules), random_player(rules), rng)
        instinct.learn(game, trace(game.moves))
    values = [instinct.values(position, [3])[3] for position in trace((0, 1))]
    assert values == pytest.approx([0.81, -0.9, 1], abs=0.03)


def test_a_line_that_it_loses_in_self_play_is_played_again_until_it_holds():
    brain, rng = schooled(), Random(0)
    learner, lost = brain.learner, (5, 0, 6, 3, 9, 12, 10)
    learner.sparring.grudges = [Grudge(), Grudge()]
    assert learner.instinct.games % 4 == 0
    brain.learn(brain.rules.game(lost))
    assert learner.sparring.grudges[Side.O] == (lost, TUNING.large.rematches)

    games = [brain.practise(rng) for _ in range(4 * TUNING.large.rematches)]
    assert [game.moves[0] for game in games[1::4]] == [5] * TUNING.large.rematches
    assert len({game.moves[0] for game in games[3::4]}) > 1
    assert learner.sparring.grudges[Side.O].moves != lost or not learner.sparring.grudges[Side.O].rematches


def test_a_grown_instinct_learns_only_from_practice():
    brain, rng = schooled(), Random(0)
    weights = brain.learner.weights()
    for _ in range(5):
        teach(brain, Side.X, play(brain.rules, random_player(brain.rules), casual(brain.rules), rng).moves)
    assert brain.learner.weights() == weights != practise(brain, 1).learner.weights()


def test_on_a_large_board_it_turns_off_a_line_that_has_beaten_it():
    brain, rng = practise(Brain(built_in("4x4"), "discovery"), 30), Random(0)
    person, known = casual(brain.rules), {}

    def repeater(position, rng):
        return known.get(position, person(position, rng))

    wins = []
    for _ in range(40):
        game = match_against(brain, repeater, Side.O, rng)
        if game.outcome.score(Side.X) > 0:
            known |= dict(zip(trace(game.moves)[::2], game.moves[::2], strict=False))
            wins.append(game.moves)
    assert wins
    assert len(wins) == len(set(wins))


def test_moves_of_a_lost_match_lose_a_little_of_their_appeal():
    brain = schooled()
    (favourite, *_), before = brain.learner.options(EMPTY), brain.learner.think(EMPTY).ratings
    rest = [square for square in legal_moves(EMPTY, 16) if square != favourite]
    rng, person = Random(0), casual(brain.rules)

    def careless(position, rng):
        return favourite if position == EMPTY else random_player(brain.rules)(position, rng)

    while (game := play(brain.rules, careless, person, rng)).outcome.score(Side.X) >= 0:
        pass
    teach(brain, Side.X, game.moves)
    after = brain.learner.think(EMPTY).ratings
    assert after[favourite].value == pytest.approx(before[favourite].value + TUNING.large.shyness * TUNING.loss)
    assert [after[square] for square in rest] == [before[square] for square in rest]
    assert favourite not in brain.learner.options(EMPTY)
