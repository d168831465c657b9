import subprocess
import sys
from collections import namedtuple
from random import Random
from typing import get_type_hints

import numpy as np
import pytest
from pydantic import TypeAdapter

import learner
from learner import Board, Brain, TuningError, built_in, train
from learner.methods.settings import flat, tuned
from learner.registry import find
from learner.training import race
from tests.learner.training import CLASSIC, play_match, practise, teach


def test_it_needs_neither_discord_nor_matplotlib():
    code = "import sys; from learner import *; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "numpy" in loaded
    assert not {"discord", "matplotlib", "bot", "storage"} & set(loaded)


def test_a_board_prints_as_a_grid():
    assert str(Board(CLASSIC, CLASSIC.position("X...O...X"))) == "X . .\n. O .\n. . X"


def test_a_wrong_name_lists_the_right_ones():
    for wrong, right in (lambda: built_in("chess"), "misere"), (lambda: learner.opponent("me", CLASSIC), "casual"):
        with pytest.raises((learner.RulesError, KeyError), match=right):
            wrong()
    with pytest.raises(learner.MethodError, match="discovery, table, linear"):
        Brain(CLASSIC, "tabel")


def test_a_curve_runs_from_the_brain_as_it_was_to_the_brain_as_it_is():
    brain = Brain(CLASSIC, "linear")
    assert [row["games"] for row in train(brain, 5, "random", seed=0)] == [0, 1, 2, 3, 4, 5]
    rows = train(brain, 5, seed=0)
    assert [row["games"] for row in rows] == [5, 6, 8, 10]
    assert rows[-1]["weak_spots"] == learner.examine(CLASSIC, brain.candidate()).weak_spots < 3191


@pytest.mark.parametrize(("method", "opponent"), [("discovery", None), ("linear", "casual")])
def test_a_racer_is_the_brain_that_the_same_seed_gives(method, opponent):
    heat = race.run(race.racer(method, CLASSIC, 3, opponent=opponent), CLASSIC, 3)
    assert heat.rows == train(Brain(CLASSIC, method), 3, opponent, seed=3)


@pytest.mark.parametrize(
    ("method", "tuning"),
    [
        ("linear", {"rate": 0.001}),
        ("table", {"fading": 0.9}),
        ("discovery", {"learning_rate": 0.1}),
        ("discovery", {"hidden_size": 20}),
        ("discovery", {"trusts_suspects": True}),
    ],
)
def test_tuning_changes_what_is_learned_and_is_kept_in_the_snapshot(method, tuning):
    def learned(brain):
        return {name: array.tolist() for name, array in brain.learner.dump().items()}

    changed = practise(Brain(CLASSIC, method, tuning=tuning), 4)
    assert learned(changed) != learned(practise(Brain(CLASSIC, method), 4))
    restored = Brain.restore(CLASSIC, method, changed.snapshot())
    assert restored.tuning == tuning
    assert learned(practise(restored, 4)) == learned(practise(changed, 4))


def test_tuning_decides_how_soon_a_habit_fades():
    brains = Brain(CLASSIC), Brain(CLASSIC, tuning={"half_life": "1"})
    for brain in brains:
        teach(brain, learner.Side.O, (0, 1, 3, 4, 8, 7), times=3)
    assert [bool(practise(brain, 1).learner.habits()) for brain in brains] == [True, False]


def test_a_method_may_nest_its_settings_and_leave_them_untyped():
    Inner = namedtuple("Inner", "rate name", defaults=(0.5, "plain"))
    tuning = tuned(namedtuple("Outer", "inner")(Inner()), {" Inner.Rate": "0.25", "inner.name": 7})
    assert flat(tuning) == {"inner.rate": 0.25, "inner.name": "7"}
    with pytest.raises(TuningError, match=r"inner\.rate must be a number, not 'inf'"):
        tuned(tuning, {"inner.rate": "inf"})


@pytest.mark.parametrize(
    ("tuning", "cause"),
    [
        ({"rate": 0.1}, "The settings are layers, "),
        ({"learningrate": 0.1}, "Did you mean learning_rate"),
        ({"gamma": "nan"}, "a number from 0 to 1"),
        ({"small.rate": 0.1}, "no setting called 'small.rate'.* learning_rate,"),
        ({"strong": 1}, "no setting called 'strong'"),
        ({"hidden_size": 20.5}, "a whole number from 20 to 128"),
        ({"generalise": "perhaps"}, "true or false"),
    ],
)
def test_wrong_tuning_is_refused(tuning, cause):
    with pytest.raises(TuningError, match=cause):
        Brain(CLASSIC, tuning=tuning)


def test_a_network_cannot_be_resized_once_it_has_learned():
    brain = practise(Brain(CLASSIC), 1)
    before = brain.snapshot()
    with pytest.raises(TuningError, match="use a newborn"):
        brain.tune({"hidden_size": 28})
    assert brain.snapshot() == before


@pytest.mark.parametrize(
    ("method", "name"), [(method, name) for method in learner.METHODS for name in flat(find(method).default_tuning)]
)
def test_no_setting_at_its_least_breaks_a_method(method, name):
    declared = get_type_hints(type(find(method).default_tuning), include_extras=True)[name]
    least = False if declared is bool else TypeAdapter(declared).json_schema()["minimum"]
    with pytest.raises(TuningError, match=name):
        Brain(CLASSIC, method, tuning={name: least - 1})
    brain = Brain(CLASSIC, method, tuning={name: least})
    assert flat(brain.learner.tuning)[name] == least
    play_match(practise(brain, 2), "random", Random(0))
    assert all(np.isfinite(array).all() for array in brain.learner.dump().values() if array.dtype.kind == "f")
    position = CLASSIC.position("X...O....")
    thought = brain.learner.think(position)
    assert set() < set(thought.options) <= set(CLASSIC.legal_moves(position))
    assert Brain.restore(CLASSIC, method, brain.snapshot()).learner.think(position) == thought


@pytest.mark.parametrize("method", learner.METHODS)
def test_learning_openly_is_learning(method):
    shown, silent = (practise(Brain(CLASSIC, method), 5).learner for _ in range(2))
    game = CLASSIC.game((0, 3, 1, 4, 2))
    updates = shown.learn_openly(game)
    silent.learn(game)
    assert all((array == silent.dump()[name]).all() for name, array in shown.dump().items())
    assert any(update.before != update.after for update in updates)
