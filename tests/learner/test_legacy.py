"""The learner of released brains, and the names and settings that came with it."""

import json
import pickle
import sqlite3
from contextlib import closing
from itertools import combinations
from random import Random

import numpy as np
import pytest

from learner.games.board import EMPTY, Side, set_of, squares_in, trace
from learner.games.opponents import random_player
from learner.games.rules import built_in, from_key, play
from learner.legacy.adam import Adam
from learner.legacy.book import Book
from learner.legacy.graph import Graph
from learner.legacy.instinct import Instinct
from learner.legacy.method import Discovery as Released
from learner.legacy.network import Network
from learner.legacy.replay import GOES_ON, Replay
from learner.legacy.sparring import LostGame
from learner.legacy.symmetry import symmetries
from learner.legacy.tuning import TUNING
from learner.methods.discovery import Discovery
from learner.methods.discovery.settings import SETTINGS
from learner.methods.discovery.shapes import Shapes
from learner.methods.settings import flat
from learner.training import archive
from learner.training.brain import Brain
from tests.fixtures.write import FOLDER
from tests.learner.training import CLASSIC, position_after, practise, rules_of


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
    brain, rng = Brain(built_in("4x4")), Random(0)
    brain.learner = Released(16)
    learner, lost = practise(brain, 300).learner, (5, 0, 6, 3, 9, 12, 10)
    learner.sparring.lost_games = [LostGame(), LostGame()]
    assert learner.instinct.games % 4 == 0
    brain.learn(brain.rules.game(lost))
    assert learner.sparring.lost_games[Side.O] == (lost, TUNING.large.rematches)

    games = [brain.practise(rng) for _ in range(4 * TUNING.large.rematches)]
    assert [game.moves[0] for game in games[1::4]] == [5] * TUNING.large.rematches
    assert len({game.moves[0] for game in games[3::4]}) > 1
    assert learner.sparring.lost_games[Side.O].moves != lost or not learner.sparring.lost_games[Side.O].rematches


@pytest.mark.parametrize("fixture", ["schema-2-snapshot-2.db", "schema-4-snapshot-2.db"])
def test_a_released_brain_keeps_every_array_and_goes_on_learning(fixture):
    sql = "SELECT rules, data FROM snapshots JOIN brains ON id = brain WHERE method = 'discovery' AND data NOT NULL"
    with closing(sqlite3.connect(f"{(FOLDER / fixture).as_uri()}?immutable=1", uri=True)) as db:
        stored = db.execute(sql).fetchall()
    assert len(stored) > 3
    for key, snapshot in stored:
        brain = Brain.restore(from_key(key), "discovery", snapshot)
        assert plain(brain.snapshot()) == plain(snapshot)
        again = Brain.restore(brain.rules, "discovery", practise(brain, 3).snapshot())
        assert plain(practise(again, 2).snapshot()) == plain(practise(brain, 2).snapshot()) != plain(snapshot)


def plain(snapshot):
    return {name: (array.dtype, array.tolist()) for name, array in archive.unpack(snapshot).items()}


def test_a_newborn_uses_none_of_it():
    brain = practise(Brain(CLASSIC), 2)
    assert type(Brain.restore(CLASSIC, "discovery", brain.snapshot()).learner) is Discovery


class Heir(Discovery):
    name = "heir"

    def positions(self):
        return -1


def test_a_subclass_of_discovery_opens_what_it_stored_with_the_release():
    old = Released(9)
    old.learn(CLASSIC.game((0, 3, 1, 4, 2)))
    about = json.loads(str(Brain(CLASSIC, Heir).arrays()["about"])) | {"format": 2, "practice_games": 1}
    brain = Brain.restore(CLASSIC, Heir, archive.pack({"about": np.array(json.dumps(about)), **old.dump()}))
    learner = pickle.loads(pickle.dumps(brain)).learner
    assert (learner.weights(), learner.positions()) == (old.weights(), -1)


def test_every_retired_setting_is_accepted_with_a_note():
    for name, value in flat(TUNING).items():
        notes = Brain(CLASSIC, tuning={name: value}).notes
        assert [note.partition(" is retired")[0] for note in notes] == ([] if name in flat(SETTINGS) else [name])


def test_a_retired_setting_sets_its_successor_until_that_is_set():
    brain = Brain(CLASSIC, tuning={"small.rate": 0.5, "large.book": 0})
    assert brain.notes == [
        "small.rate is retired, and sets learning_rate",
        "large.book is retired, and has no effect on this brain",
    ]
    assert brain.learner.tuning.learning_rate == 0.5
    brain.tune({"learning_rate": SETTINGS.learning_rate})
    assert brain.learner.tuning == SETTINGS
