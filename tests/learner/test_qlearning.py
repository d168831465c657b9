"""The network, its optimiser, and what Q-learning makes of them."""

from itertools import combinations
from random import Random

import numpy as np
import pytest

from learner.games.board import EMPTY, Grid, Side, halves, legal_moves, set_of, squares_in, trace
from learner.games.opponents import casual, random_player
from learner.games.rules import built_in, play
from learner.methods.discovery import gnn, muon
from learner.methods.discovery.encoding import Graph
from learner.methods.discovery.habits import REWARDS
from learner.methods.discovery.qlearning import SHYNESS, QLearner
from learner.methods.discovery.settings import SETTINGS
from learner.methods.discovery.shapes import Shapes
from learner.training.brain import Brain
from learner.training.vetting import vetted
from tests.learner.training import CLASSIC, match_against, practise, rules_of, schooled, teach


def encoded(grid, shapes, moves):
    return Graph(grid, shapes).encode(*np.array(list(map(halves, trace(moves)))).T, np.float64)


def rated(weights, batch):
    """By position and square."""
    return dict(zip(zip(*batch.moves, strict=True), gnn.forward(weights, batch).values, strict=True))


def random_weights(layers):
    return np.random.default_rng(0).normal(0, 0.12, gnn.blank(layers, 20).shape)


@pytest.mark.parametrize(("game", "layers"), [("classic", 1), ("4x4", 3), ("7x6", 2)])
def test_the_gradient_of_every_matrix_is_the_slope_of_the_loss(game, layers):
    rules, weights, rng = built_in(game), random_weights(layers), np.random.default_rng(1)
    moves = play(rules, random_player(rules), random_player(rules), Random(0)).moves
    batch = encoded(rules.grid, rules.shapes, moves[:-1])
    targets = rng.uniform(-1, 1, batch.legal.shape)

    def loss(weights):
        values = gnn.forward(weights, batch).values
        return -((1 + targets) * np.log(1 + values) + (1 - targets) * np.log(1 - values)).sum() / 2

    done = gnn.forward(weights, batch)
    gradient = gnn.gradient(weights, batch, done, done.values - targets)
    for number in range(len(weights)):
        nudge = np.zeros_like(weights)
        nudge[number] = rng.normal(0, 1e-8, weights[number].shape)
        slope = (loss(weights + nudge) - loss(weights - nudge)) / 2
        assert (gradient * nudge).sum() == pytest.approx(slope, rel=1e-3, abs=1e-13)
    assert gradient.any((1, 2)).sum() == len(weights) - (0 if rules.falls else 2 * layers)


def test_renumbering_the_squares_only_renumbers_the_values():
    order, weights, moves = Random(0).sample(range(9), 9), random_weights(3), (4, 0, 8, 5)
    shapes = [set_of(order[square] for square in squares_in(shape)) for shape in CLASSIC.shapes]
    plain = rated(weights, encoded(Grid(1, 9), CLASSIC.shapes, moves))
    renumbered = rated(weights, encoded(Grid(1, 9), shapes, [order[square] for square in moves]))
    assert renumbered == pytest.approx({(turn, order[square]): value for (turn, square), value in plain.items()})
    assert len(set(plain.values())) > 1


def test_a_position_is_rated_alike_whatever_shares_its_batch():
    rules, weights = built_in("7x6"), random_weights(2)
    moves = play(rules, casual(rules), casual(rules), Random(0)).moves[:-1]
    together, graph = rated(weights, encoded(rules.grid, rules.shapes, moves)), Graph(rules.grid, rules.shapes)
    for turn, position in enumerate(trace(moves)):
        alone = rated(weights, graph.encode(*np.array([halves(position)]).T, np.float64))
        assert alone == pytest.approx({(0, square): together[turn, square] for square in rules.legal_moves(position)})


def test_a_position_that_shuts_every_unit_of_the_output_still_teaches_it():
    weights, batch = np.abs(random_weights(1)), encoded(Grid(1, 9), CLASSIC.shapes, ())
    weights[1 : gnn.OUTPUT] *= -1
    done = gnn.forward(weights, batch)
    assert (done.hidden < 0).all()
    assert gnn.gradient(weights, batch, done, np.ones(9))[0].any()


def test_muon_moves_as_far_along_a_gentle_slope_as_along_a_steep_one():
    weights = np.zeros((1, 2, 2))
    muon.step(weights, np.zeros_like(weights), np.diag([100.0, 2.0])[None], rate=1)
    assert np.diag(weights[0]) == pytest.approx([-1, -1], abs=0.35)


def test_a_result_is_worth_less_the_further_off_it_is():
    # Any two squares win, so X always does, on move 3.
    rules, rng, shapes = rules_of(2, 2, list(combinations(range(4), 2))), Random(0), Shapes()
    shapes.believed = frozenset(rules.shapes)
    instinct = QLearner(Grid(1, 4), shapes, SETTINGS._replace(gamma=0.8, buffer_size=50, layers=1), small=False)
    for _ in range(150):
        instinct.learn(play(rules, random_player(rules), random_player(rules), rng), effort=1)
    values = [values[3] for values in instinct.survey(trace((0, 1)))]
    assert values == pytest.approx([0.64, -0.8, 1], abs=0.05)
    assert len(instinct.replay) == 50


def test_a_random_move_in_the_start_of_an_old_game_leads_to_no_illegal_one():
    brain, rng = schooled(), Random(0)
    brain.tune({"branching": 1, "gradient_steps": 0})
    assert all(brain.rules.grid.allows(brain.practise(rng, explore=0.3).moves) for _ in range(60))


def test_a_shape_that_it_wrongly_believes_in_leaves_it_moves_to_rate():
    brain = practise(Brain(CLASSIC), 2)
    brain.learner.shapes.believed = frozenset([set_of([0])])
    assert [rating.square for rating in brain.learner.think(trace([0])[-1]).ratings] == list(range(1, 9))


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
    brain.tune({"gradient_steps": 0})
    teach(brain, Side.X, game.moves)
    after = brain.learner.think(EMPTY).ratings
    assert after[favourite].value == pytest.approx(before[favourite].value + SHYNESS * REWARDS[-1])
    assert [after[square] for square in rest] == [before[square] for square in rest]
    assert favourite not in brain.learner.options(EMPTY)


def test_a_network_that_grows_keeps_its_values_and_all_that_is_new_has_a_slope():
    rules, young = built_in("7x6"), random_weights(4)
    batch = encoded(rules.grid, rules.shapes, (38, 31, 37, 39, 30))
    grown = gnn.grown(young, gnn.initial(gnn.larger(young), np.random.default_rng(0)).astype(np.float64))
    done = gnn.forward(grown, batch)
    assert grown.shape == gnn.blank(6, 30).shape
    assert done.values == pytest.approx(gnn.forward(young, batch).values, abs=0.01)
    slopes = gnn.gradient(grown, batch, done, np.ones_like(done.values))
    assert all(layer.any() for layer in slopes[len(young) :])
    assert slopes[1 : gnn.ENDS, 20:].any((1, 2)).all()


def test_it_grows_once_and_is_stored_and_imported_at_either_size():
    rules, rng, shapes = built_in("4x4"), Random(0), []
    brain = Brain(rules, tuning={"grows_at": 3, "layers": 2, "hidden_size": 20})
    for _ in range(6):
        brain.practise(rng)
        brain = vetted(brain.arrays(), rules, "discovery", False)
        shapes.append(brain.arrays()["network"].shape)
    assert shapes == [gnn.blank(2, 20).shape] * 3 + [gnn.blank(3, 30).shape] * 3
